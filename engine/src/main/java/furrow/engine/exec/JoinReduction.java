package furrow.engine.exec;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.function.Pairing.Side;
import furrow.engine.join.Join;
import furrow.engine.join.KeyBits;
import furrow.engine.plan.Criteria;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.plan.UsedColumns;
import furrow.engine.syntax.Place;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a tree of joins after cutting each of its tables down to the keys that the others have, smallest table first. That
 * gains what a better order of joins would, from exact counts, and leaves a merge's rows in the order that was written.
 */
final class JoinReduction {
    private static final List<Side> SIDES = List.of(Side.LEFT, Side.RIGHT);

    /** A test of keys must be expected to keep at most this share of the rows. */
    private static final double WORTHWHILE = 0.6;

    /** One that keeps less comes before the table's own condition. */
    private static final double SHARP = 0.1;

    private static final int MOST_SCATTERED_KEYS = 1 << 16;

    private final PlanRunner runner;
    private final Plan.Join root;
    private final @Nullable String reason;
    private final IdentityHashMap<Plan, Leaf> leafOf = new IdentityHashMap<>();
    private final IdentityHashMap<Plan, BitSet> usedOf = new IdentityHashMap<>();
    private final List<Leaf> leaves = new ArrayList<>();
    private final List<Link> links = new ArrayList<>();

    /** For each key of a tree of inner joins, all those that must equal it. */
    private final Map<Key, Set<Key>> equals = new LinkedHashMap<>();

    /** A table of the tree. */
    private static final class Leaf {
        final BitSet used;

        /** What is still to be done to make its rows. */
        Plan plan;

        /** How many rows it had before any condition. */
        long total = Long.MAX_VALUE;

        Leaf(Plan plan, BitSet used) {
            this.plan = plan;
            this.used = used;
        }

        boolean isMade() {
            return plan instanceof Plan.Scan;
        }

        /** The rows that its remaining condition, if any, is still to be tested on. */
        Table rows() {
            return plan.schema();
        }
    }

    private record Key(Leaf leaf, int column) {
        Column values() {
            return leaf.rows().column(column);
        }
    }

    /** A row of the target counts only if the source has its key. */
    private static final class Link {
        final Key source;
        final Key target;
        final Place place;
        long lastRows = Long.MAX_VALUE;

        Link(Key source, Key target, Place place) {
            this.source = source;
            this.target = target;
            this.place = place;
        }
    }

    JoinReduction(PlanRunner runner, Plan.Join written, BitSet used, @Nullable String reason) {
        this.runner = runner;
        this.reason = reason;
        Set<Plan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        root = (Plan.Join) written.mapInputs(input -> apart(input, seen));
        collect(root, used);
        equals.forEach((source, targets) -> targets.stream()
                .filter(target -> !target.leaf.equals(source.leaf))
                .forEach(target -> links.add(new Link(source, target, root.place()))));
    }

    /** The tables are told apart by their identity, so one that is joined to itself gets a second. */
    private static Plan apart(Plan plan, Set<Plan> seen) {
        if (plan instanceof Plan.Join || plan instanceof Plan.Filter) {
            return plan.mapInputs(input -> apart(input, seen));
        }
        return seen.add(plan) ? plan : new Plan.Union(List.of(plan));
    }

    Table run() {
        // Between two plain tables, the join itself is the quickest test, unless hardly a row passes.
        if (leaves.size() == 2
                && root.matches() != Join.Matches.ANY
                && leaves.stream().allMatch(Leaf::isMade)) {
            leaves.forEach(leaf -> leaf.total = leaf.rows().rows());
            links.removeIf(link -> share(link) > SHARP);
        }
        leaves.stream().filter(leaf -> !leaf.plan.isRemote()).forEach(this::prepare);
        leaves.stream().sorted(Comparator.comparingLong(leaf -> leaf.total)).forEach(this::make);
        for (boolean cut = true; cut; ) {
            cut = false;
            for (Link link : links) {
                if (share(link) <= WORTHWHILE) {
                    follow(link);
                    cut = true;
                }
            }
        }
        return join(root);
    }

    private void collect(Plan plan, BitSet used) {
        usedOf.put(plan, used);
        if (plan instanceof Plan.Join join && ((usedOf.size() == 1) || isInterior(plan))) {
            SIDES.forEach(side -> collect(join.side(side), UsedColumns.of(join, side, used)));
            for (int key = 0; key < join.pairing().leftKeys().size(); key++) {
                link(
                        join,
                        join.pairing().leftKeys().get(key),
                        join.pairing().rightKeys().get(key));
            }
            for (Criteria.Comparison equality :
                    Criteria.of(join.conditions(), join.left().schema().width()).equalities()) {
                if (equality.left() instanceof Formula.Reference left
                        && equality.right() instanceof Formula.Reference right) {
                    link(join, left.position(), right.position());
                }
            }
        } else if (plan instanceof Plan.Filter filter && isInterior(plan)) {
            collect(filter.input(), UsedColumns.of(filter, used));
        } else {
            leaves.add(new Leaf(plan, used));
            leafOf.put(plan, leaves.getLast());
        }
    }

    /** Below an outer join a row without a partner still shows, so each side is a tree of its own. */
    private boolean isInterior(Plan plan) {
        return root.isInner()
                && !(plan.isRemote() && plan.nodes().noneMatch(Plan.Scan.class::isInstance))
                && (plan instanceof Plan.Filter filter
                        ? isInterior(filter.input())
                        : plan instanceof Plan.Join join && join.isInner());
    }

    private void link(Plan.Join join, int leftColumn, int rightColumn) {
        for (Key left : origins(join.left(), leftColumn).toList()) {
            for (Key right : origins(join.right(), rightColumn).toList()) {
                DataType type = left.values().type();
                if (!type.equals(right.values().type()) || type.isDouble()) {
                    continue;
                }
                if (join.isInner()) {
                    Set<Key> all = new LinkedHashSet<>(equals.getOrDefault(left, Set.of(left)));
                    all.addAll(equals.getOrDefault(right, Set.of(right)));
                    all.forEach(key -> equals.put(key, all));
                    continue;
                }
                if (!join.pairing().keepsRight()) {
                    links.add(new Link(left, right, join.place()));
                }
                // To cut the left down to the rows with a partner is all that such a join does.
                if (!join.pairing().keepsLeft() && join.matches() != Join.Matches.ANY) {
                    links.add(new Link(right, left, join.place()));
                }
            }
        }
    }

    /** The columns of tables that have just the values of a column of the tree. */
    private Stream<Key> origins(Plan plan, int column) {
        Leaf leaf = leafOf.get(plan);
        if (leaf != null) {
            return Stream.of(new Key(leaf, column));
        }
        return plan instanceof Plan.Join join
                ? SIDES.stream()
                        .filter(side -> join.positionOn(side, column) >= 0)
                        .flatMap(side -> origins(join.side(side), join.positionOn(side, column)))
                : origins(((Plan.Filter) plan).input(), column);
    }

    /** Makes all of a table but its last condition, which may have fewer rows to test later. */
    private void prepare(Leaf leaf) {
        long scanned = leaf.plan
                .nodes()
                .filter(node -> node instanceof Plan.Scan
                        || node instanceof Plan.Aggregate
                        || node.inputs().size() > 1)
                .findFirst()
                .filter(Plan.Scan.class::isInstance)
                .map(scan -> scan.schema().rows())
                .orElse(0L);
        leaf.plan = leaf.plan instanceof Plan.Filter filter
                ? filter.over(new Plan.Scan(runner.run(filter.input(), UsedColumns.of(filter, leaf.used), reason)))
                : new Plan.Scan(runner.run(leaf.plan, leaf.used, reason));
        leaf.total = Math.max(scanned, leaf.rows().rows());
    }

    private void make(Leaf leaf) {
        List<Link> incoming = links.stream()
                .filter(link -> link.target.leaf.equals(leaf) && link.source.leaf.isMade())
                .toList();
        if (leaf.plan.isRemote()) {
            // A server is sent the keys if they are few. If not, they are tested here.
            for (Link link : incoming) {
                runner.noteRewritten();
                link.lastRows = link.source.values().rows();
                leaf.plan = new Plan.Filter(leaf.plan, test(link));
            }
        } else {
            incoming.stream()
                    .filter(link -> share(link) <= SHARP)
                    .sorted(Comparator.comparingDouble(this::share))
                    .toList()
                    .forEach(this::follow);
        }
        leaf.plan = new Plan.Scan(runner.run(leaf.plan, leaf.used, reason));
        leaf.total = leaf.total == Long.MAX_VALUE ? leaf.rows().rows() : leaf.total;
        for (Link link : incoming.stream()
                .sorted(Comparator.comparingDouble(this::share))
                .toList()) {
            if (share(link) <= WORTHWHILE) {
                follow(link);
            }
        }
    }

    /** The share of the target's rows that a link is expected to keep; 1 if it is not worth following, or not again. */
    private double share(Link link) {
        Column keys = link.source.values();
        Column tested = link.target.values();
        if (2 * keys.rows() > Math.min(link.lastRows - 1, tested.rows())
                || (keys.rows() > MOST_SCATTERED_KEYS && !KeyBits.suit(runner.job(), keys, tested.rows()))) {
            return 1;
        }
        double kept = (double) keys.rows() / Math.max(1, link.source.leaf.total);
        // A table that was filtered by an earlier statement shows it only by having few keys for their range.
        Bounds range = tested.type().isText() ? null : tested.bounds();
        return range == null
                ? kept
                : Math.min(
                        kept,
                        4 * keys.rows() / Math.min((double) tested.rows(), (double) range.max() - range.min() + 1));
    }

    private void follow(Link link) {
        runner.noteRewritten();
        link.lastRows = link.source.values().rows();
        Leaf target = link.target.leaf;
        try (Job.Step step = runner.job().step("keep rows with a partner")) {
            Table before = target.rows();
            Plan after = new Plan.Scan(runner.operators().filter(before, test(link)));
            step.note("by " + before.names().get(link.target.column));
            step.rows(before.rows(), after.schema().rows());
            target.plan = target.plan instanceof Plan.Filter own ? own.over(after) : after;
        }
    }

    private static Formula test(Link link) {
        Column keys = link.source.values();
        return Formula.among(new Formula.Reference(link.target.column, keys.type(), link.place), keys, link.place);
    }

    private Table join(Plan plan) {
        Leaf leaf = leafOf.get(plan);
        if (leaf != null) {
            return leaf.rows();
        }
        if (plan instanceof Plan.Join join && join.isFree()) {
            return new JoinOrder(runner.operators(), join, requireNonNull(usedOf.get(join)))
                    .run(leafOf::containsKey, (table, _) -> join(table));
        }
        return plan instanceof Plan.Join join
                ? runner.operators().join(join, requireNonNull(usedOf.get(join)), join(join.left()), join(join.right()))
                : runner.operators().filter(join(((Plan.Filter) plan).input()), ((Plan.Filter) plan).condition());
    }
}
