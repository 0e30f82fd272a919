package furrow.engine.exec;

import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.function.Pairing;
import furrow.engine.plan.Criteria;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Plans;
import furrow.engine.plan.UsedColumns;
import furrow.engine.syntax.Place;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Runs a tree of inner joins that owes no order. It looks at the tables themselves, and always joins next the two that
 * promise the fewest pairs.
 */
final class JoinOrder {
    /** The share of all pairs that a condition other than an equality is taken to keep. */
    private static final double LOOSE = 0.3;

    private final Operators operators;
    private final Plan.Join root;
    private final BitSet wanted;
    private final List<Part> parts = new ArrayList<>();

    /** On the columns of the whole tree. */
    private final List<Formula> conditions = new ArrayList<>();

    private final Map<List<Part>, Double> estimates = new HashMap<>();

    /** Some tables that are joined already, and which columns of the whole tree they give. */
    private record Part(Table rows, List<Integer> columns) {
        boolean has(Formula formula) {
            return formula.columns().allMatch(columns::contains);
        }
    }

    JoinOrder(Operators operators, Plan.Join root, BitSet wanted) {
        this.operators = operators;
        this.root = root;
        this.wanted = wanted;
    }

    /**
     * The rows of the whole tree.
     *
     * @param isMade whether a join in it is to be taken as one table
     * @param rowsOf gives a table of the tree, of which some columns are used
     */
    Table run(Predicate<Plan> isMade, BiFunction<Plan, BitSet, Table> rowsOf) {
        collect(root, 0, wanted, isMade, rowsOf);
        parts.replaceAll(part -> {
            List<Formula> own = take(part::has, part.columns);
            return own.isEmpty() ? part : new Part(operators.filter(part.rows, Formula.joined("&", own)), part.columns);
        });
        while (parts.size() > 1) {
            List<Part> next = next();
            parts.removeAll(next);
            parts.add(join(next.getFirst(), next.getLast()));
        }
        Part all = parts.getFirst();
        List<Column> columns = new ArrayList<>();
        root.schema()
                .columns()
                .forEach(column ->
                        columns.add(ConstantColumn.missing(column.type()).repeated(all.rows.rows())));
        IntStream.range(0, all.columns.size()).forEach(k -> columns.set(all.columns.get(k), all.rows.column(k)));
        return new Table(root.schema().names(), columns);
    }

    private void collect(
            Plan plan, int first, BitSet used, Predicate<Plan> isMade, BiFunction<Plan, BitSet, Table> rowsOf) {
        if (plan instanceof Plan.Join join && join.isFree() && !isMade.test(join)) {
            collect(join.left(), first, UsedColumns.of(join, Pairing.Side.LEFT, used), isMade, rowsOf);
            collect(
                    join.right(),
                    first + join.left().schema().width(),
                    UsedColumns.of(join, Pairing.Side.RIGHT, used),
                    isMade,
                    rowsOf);
            join.conditions().forEach(condition -> conditions.add(condition.shifted(first)));
        } else {
            // Without any column there would be no rows.
            List<Integer> kept =
                    used.isEmpty() ? List.of(0) : used.stream().boxed().toList();
            parts.add(new Part(
                    rowsOf.apply(plan, used).withColumns(kept),
                    kept.stream().map(column -> first + column).toList()));
        }
    }

    /** Two parts that a condition links, the longer first; failing that, the two shortest. */
    private List<Part> next() {
        parts.sort(Comparator.comparingLong(part -> -part.rows.rows()));
        return parts.size() == 2
                ? List.copyOf(parts)
                : conditions.stream()
                        .map(condition -> parts.stream()
                                .filter(part -> condition.columns().anyMatch(part.columns::contains))
                                .toList())
                        .filter(linked -> linked.size() == 2)
                        .min(Comparator.comparingDouble(linked -> estimates.computeIfAbsent(linked, this::pairs)))
                        .orElse(List.copyOf(parts.subList(parts.size() - 2, parts.size())));
    }

    /** Keys that the other side lacks would only make it fewer. */
    private double pairs(List<Part> linked) {
        Part left = linked.getFirst();
        Part right = linked.getLast();
        List<Integer> columns = Plans.concat(left.columns, right.columns);
        List<Criteria.Comparison> keys = Criteria.of(
                        conditions.stream()
                                .filter(condition -> condition.columns().allMatch(columns::contains))
                                .map(condition -> on(columns, condition))
                                .toList(),
                        left.columns.size())
                .equalities();
        double all = (double) left.rows.rows() * (double) right.rows.rows();
        return keys.isEmpty() || all == 0
                ? LOOSE * all
                : all
                        / Math.min(
                                operators.distinctKeys(
                                        keys.stream()
                                                .map(Criteria.Comparison::left)
                                                .toList(),
                                        left.rows),
                                operators.distinctKeys(
                                        keys.stream()
                                                .map(Criteria.Comparison::right)
                                                .toList(),
                                        right.rows));
    }

    private Part join(Part left, Part right) {
        List<Integer> columns = Plans.concat(left.columns, right.columns);
        List<Formula> own = take(condition -> condition.columns().allMatch(columns::contains), columns);
        BitSet needed = (BitSet) wanted.clone();
        conditions.stream().flatMapToInt(Formula::columns).forEach(needed::set);
        BitSet used = new BitSet();
        IntStream.range(0, columns.size())
                .filter(k -> needed.get(columns.get(k)))
                .forEach(used::set);
        Place place = own.isEmpty() ? root.place() : own.getFirst().place();
        Plan.Join join = Plans.join(new Plan.Scan(left.rows), new Plan.Scan(right.rows), false, false, own, place);
        return new Part(operators.join(join, used, left.rows, right.rows), columns);
    }

    /** Removes some conditions, and gives them on other columns. */
    private List<Formula> take(Predicate<Formula> which, List<Integer> columns) {
        List<Formula> taken = conditions.stream()
                .filter(which)
                .map(condition -> on(columns, condition))
                .toList();
        conditions.removeIf(which);
        return taken;
    }

    private static Formula on(List<Integer> columns, Formula formula) {
        return formula.replacing(
                column -> new Formula.Reference(columns.indexOf(column.position()), column.type(), column.place()));
    }
}
