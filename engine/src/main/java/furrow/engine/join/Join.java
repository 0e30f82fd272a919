package furrow.engine.join;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Accumulators;
import furrow.engine.group.Aggregate;
import furrow.engine.group.Aggregation;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.memory.Region;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks up the rows of x that match each row of i.
 *
 * @param roll how the last condition fills in, if this is an as-of join
 * @param keepUnmatched whether a row of i without a match is kept, paired with a missing row
 * @param allowMany whether the result may be longer than both tables together
 * @param index x's rows sorted by the columns of the conditions, if that order is at hand
 */
public record Join(
        List<Condition> conditions,
        @Nullable Roll roll,
        Matches matches,
        boolean keepUnmatched,
        boolean allowMany,
        @Nullable Column index) {

    /** Binary search in an index pays when i has this many times fewer rows than x. */
    private static final int INDEX_ADVANTAGE = 32;

    /** Which of several matches are kept. */
    public enum Matches {
        ALL,
        FIRST,
        LAST,
        /** Whichever one is found soonest. */
        ANY,
        /** The one that is closest to the limit of the only inequality. */
        NEAREST
    }

    /**
     * Pairs of rows, in the order of i and then of x.
     *
     * @param xRows the row of x in each pair, missing if there is no match
     * @param iRows the row of i in each pair
     */
    public record Pairs(Column xRows, Column iRows) {
        Pairs at(Job job, Column some) {
            return new Pairs(
                    Columns.flatten(job, GatheredColumn.of(xRows, some)),
                    Columns.flatten(job, GatheredColumn.of(iRows, some)));
        }

        void regions(Consumer<Region> visitor) {
            xRows.regions(visitor);
            iRows.regions(visitor);
        }
    }

    public Pairs run(Job job) {
        return run(job, null);
    }

    /** With a test, only the pairs that pass it, and so no row of i without a match. Their order may be another. */
    public Pairs run(Job job, @Nullable PairTest test) {
        try (Job.Step step = job.step("join")) {
            Pairs pairs = job.scoped(() -> match(job, step, test), Pairs::regions);
            step.rows(xCount() + iCount(), pairs.xRows.rows());
            return pairs;
        }
    }

    /**
     * If the one key of i is unique, the same pairs by looking x up in i, and so in the order of x; else null. Rows of i
     * without a match are left out.
     */
    public @Nullable Pairs turnedRound(Job job, @Nullable PairTest test) {
        if (conditions.size() != 1
                || conditions.getFirst().operator() != Condition.Operator.EQUAL
                || matches != Matches.ALL) {
            return null;
        }
        Condition key = conditions.getFirst();
        Column direct = key.x().type().isText() ? null : DirectLookup.rows(job, key.i(), key.x());
        if (direct == null) {
            return null;
        }
        try (Job.Step step = job.step("join")) {
            step.note("direct array, turned round");
            Pairs turned =
                    new Join(List.of(key.reversed()), null, Matches.ALL, false, true, null).oneEach(job, direct, null);
            step.rows(xCount() + iCount(), turned.xRows.rows());
            Pairs pairs = new Pairs(turned.iRows, turned.xRows);
            return test == null ? pairs : test.keep(job, pairs);
        }
    }

    /** The matches of each row of i, if the inequalities, of which there is one at least, are all on one column; else null. */
    public static @Nullable Partners partners(Job job, List<Condition> conditions) {
        List<Condition> inequalities = those(conditions, false);
        Condition first = inequalities.getFirst();
        if (!inequalities.stream().allMatch(condition -> condition.x().equals(first.x()))) {
            return null;
        }
        try (Job.Step step = job.step("join")) {
            step.note("ranges, without pairs");
            step.rows(first.x().rows() + first.i().rows(), first.i().rows());
            SharedKeys keys = SharedKeys.of(
                    job, those(conditions, true), first.x().rows(), first.i().rows());
            return RangeJoin.of(job, keys, inequalities).partners(job);
        }
    }

    private static List<Condition> those(List<Condition> conditions, boolean equalities) {
        return conditions.stream()
                .filter(condition -> (condition.operator() == Condition.Operator.EQUAL) == equalities)
                .toList();
    }

    private long xCount() {
        return conditions.getFirst().x().rows();
    }

    private long iCount() {
        return conditions.getFirst().i().rows();
    }

    private Pairs match(Job job, Job.Step step, @Nullable PairTest test) {
        List<Condition> equalities = new ArrayList<>(those(conditions, true));
        List<Condition> inequalities = those(conditions, false);
        if (index != null && inequalities.isEmpty() && iCount() <= xCount() / INDEX_ADVANTAGE + 1) {
            step.note("binary search in the index");
            return expand(job, search(job, index), test);
        }
        Column unique =
                roll == null && inequalities.isEmpty() ? Lookups.ifUnique(job, Condition.sides(conditions)) : null;
        if (unique != null) {
            return oneEach(job, unique, test);
        }

        Condition rolled = roll == null ? null : equalities.removeLast();
        SharedKeys keys = SharedKeys.of(job, equalities, xCount(), iCount());
        if (!inequalities.isEmpty()) {
            step.note("ranges");
            return inRanges(job, RangeJoin.of(job, keys, inequalities), inequalities.getFirst(), test);
        }
        if (rolled == null && keys.areUniqueInX()) {
            step.note("unique keys");
            return oneEach(job, RowNumbers.missingOutside(keys.iIds(), xCount()), test);
        }
        SharedKeys.Layout layout = keys.layOut(job, rolled == null ? null : rolled.x());
        Ranges ranges = layout.ranges();
        if (rolled != null) {
            step.note("as of");
            ranges = ranges.equalTo(job, layout.runs().layOut(job, rolled.x()), rolled.i(), roll, keys.count());
        }
        return expand(job, ranges, test);
    }

    private Pairs inRanges(Job job, RangeJoin range, Condition first, @Nullable PairTest test) {
        Ranges candidates = range.candidates();
        if (test != null || (matches == Matches.ANY && !range.tests().isEmpty())) {
            return sift(
                    job,
                    candidates,
                    Stream.concat(range.tests().stream(), Stream.ofNullable(test))
                            .toList());
        }
        return switch (matches) {
            case ALL -> expand(job, range.inOrderOfX(job), null);
            case FIRST, LAST -> oneEach(job, range.edgeRows(job, matches == Matches.LAST), null);
            case ANY, NEAREST ->
                oneEach(job, candidates.edgeRows(first.operator().isUpperLimit()), null);
        };
    }

    private Pairs sift(Job job, Ranges candidates, List<PairTest> tests) {
        Sieve sieve = new Sieve(job, tests);
        return matches == Matches.ANY ? sieve.oneEach(candidates) : sieve.all(candidates);
    }

    private Ranges search(Job job, Column order) {
        Ranges ranges = Ranges.whole(order, iCount());
        for (int k = 0; k < conditions.size(); k++) {
            Condition condition = conditions.get(k);
            Roll last = k == conditions.size() - 1 ? roll : null;
            ranges = ranges.equalTo(job, GatheredColumn.of(condition.x(), order), condition.i(), last, iCount());
        }
        return ranges;
    }

    /** The pairs when no row of i has more than one match. */
    private Pairs oneEach(Job job, Column matches, @Nullable PairTest test) {
        Column xRows = Columns.stored(job, matches);
        Column iRows =
                keepUnmatched && test == null ? new SequenceColumn(0, iCount()) : IsMissing.presentRows(job, xRows);
        Pairs pairs = new Pairs(Columns.flatten(job, GatheredColumn.of(xRows, iRows)), iRows);
        return test == null ? pairs : test.keep(job, pairs);
    }

    private Pairs expand(Job job, Ranges ranges, @Nullable PairTest test) {
        if (test != null) {
            return sift(job, ranges, List.of(test));
        }
        if (matches != Matches.ALL || Columns.exactBounds(job, ranges.sizes(0)).max() <= 1) {
            return oneEach(job, ranges.edgeRows(matches == Matches.LAST), null);
        }
        Groups pairs =
                pairs(job, ranges.sizes(keepUnmatched ? 1 : 0), allowMany ? RowNumbers.LIMIT : xCount() + iCount());
        return new Pairs(ranges.expand(job, pairs), pairs.ids(job));
    }

    /** Counts the pairs before any is made, so that a runaway join is refused at once. */
    static Groups pairs(Job job, Column sizes, long limit) {
        Column flat = Columns.flatten(job, sizes);
        requireFew(job, flat, limit);
        return Groups.ofSizes(job, flat);
    }

    static void requireFew(Job job, Column sizes, long limit) {
        Aggregate sum = new Aggregate(
                DataType.INTEGER, List.of(sizes), false, slots -> new Accumulators.IntegerSum(slots, true));
        long total = Columns.get(
                Aggregation.run(job, Groups.single(sizes.rows()), List.of(sum)).getFirst(), 0);
        if (total > Math.min(limit, RowNumbers.LIMIT)) {
            String advice = total > RowNumbers.LIMIT
                    ? String.format(
                            Locale.ROOT,
                            "and the limit is %,d. Join on more columns, or filter first.",
                            RowNumbers.LIMIT)
                    : "more than both tables together, because keys repeat on both sides. Join on more columns, or"
                            + " add allow.cartesian = TRUE if you mean it.";
            throw FurrowException.limit(String.format(Locale.ROOT, "this join would give %,d rows, %s", total, advice));
        }
    }
}
