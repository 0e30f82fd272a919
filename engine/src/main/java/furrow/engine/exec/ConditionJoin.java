package furrow.engine.exec;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.function.Combining;
import furrow.engine.function.Pairing.Side;
import furrow.engine.join.Condition;
import furrow.engine.join.Condition.Operator;
import furrow.engine.join.Join;
import furrow.engine.join.PairTest;
import furrow.engine.join.Roll;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.Tables;
import furrow.engine.plan.Criteria;
import furrow.engine.plan.Criteria.Comparison;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Plans;
import furrow.engine.syntax.Place;
import furrow.engine.table.Table;
import furrow.engine.value.Builder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Runs a join that has conditions instead of keys: by the equalities among them, then by ranges, then pair by pair. */
final class ConditionJoin {
    /** With no more partners than this for a key, testing each is quicker than sorting them. */
    private static final int FEW_PARTNERS = 8;

    private final PlanRunner runner;
    private final Operators operators;
    private final Builder builder;
    private final Plan.Join join;
    private final Criteria criteria;
    private final List<Condition> conditions = new ArrayList<>();

    /** What the rows of a side that all stay must pass to have a partner. */
    private final Map<Side, List<Formula>> flags = new EnumMap<>(Side.class);

    private Table left;
    private Table right;

    ConditionJoin(PlanRunner runner, Builder builder, Plan.Join join, Table left, Table right) {
        this.runner = runner;
        this.builder = builder;
        this.join = join;
        this.left = left;
        this.right = right;
        operators = runner.operators();
        criteria = Criteria.of(join.conditions(), left.width());
    }

    Table run() {
        left = passing(left, criteria.ofLeft(), Side.LEFT);
        right = passing(right, criteria.ofRight(), Side.RIGHT);
        boolean ranges = join.matches() == Join.Matches.NEAREST
                || (!criteria.inequalities().isEmpty() && hasManyPartners());
        List<Comparison> searched = Plans.concat(criteria.equalities(), ranges ? criteria.inequalities() : List.of());
        List<Formula> others = new ArrayList<>(criteria.others());
        if (!ranges) {
            criteria.inequalities().forEach(inequality -> others.addFirst(inequality.written()));
        }
        compare(searched);
        if (join.matches() == Join.Matches.ANY && others.isEmpty() && conditions.size() == 1 && !ranges) {
            return members(conditions.getFirst());
        }
        if (conditions.isEmpty()) {
            conditions.add(new Condition(always(right), Operator.EQUAL, always(left)));
        }
        return join.pairing().run(builder.job(), left, right, search(), others.isEmpty() ? null : test(others));
    }

    private boolean hasManyPartners() {
        List<Formula> keys =
                criteria.equalities().stream().map(Comparison::right).toList();
        return keys.isEmpty() || right.rows() > FEW_PARTNERS * operators.distinctKeys(keys, right);
    }

    /** Drops the rows of a side that can have no partner. If those must stay, passing is made a key. */
    private Table passing(Table rows, List<Formula> tests, Side side) {
        if (tests.isEmpty()) {
            return rows;
        }
        Formula test = Formula.joined("&", tests);
        if (side == Side.LEFT ? !join.pairing().keepsLeft() : !join.pairing().keepsRight()) {
            return operators.filter(rows, test);
        }
        flags.put(side, Plans.concat(flags.getOrDefault(side, List.of()), tests));
        return rows;
    }

    /** The engine's joins match missing values with each other, so those on the right are kept from any partner. */
    private void compare(List<Comparison> searched) {
        List<Column> lefts = operators.columns(
                builder, searched.stream().map(Comparison::left).toList(), left);
        List<Column> unconverted = operators.columns(
                builder, searched.stream().map(Comparison::right).toList(), right);
        List<Condition> pairs = IntStream.range(0, searched.size())
                .mapToObj(k -> Combining.condition(
                        builder, unconverted.get(k), searched.get(k).operator(), lefts.get(k)))
                .toList();
        List<Column> rights = pairs.stream().map(pair -> ordered(pair.x())).toList();
        List<Formula> present = new ArrayList<>();
        for (int k = 0; k < searched.size(); k++) {
            if (!searched.get(k).matchesMissing() && mayBeMissing(rights.get(k))) {
                Formula key =
                        new Formula.Reference(right.width() + k, rights.get(k).type(), join.place());
                present.add(Formula.test("!", join.place(), Formula.test("is.na", join.place(), key)));
            }
        }
        int width = right.width();
        Table keyed = passing(
                new Table(Collections.nCopies(width + rights.size(), ""), Plans.concat(right.columns(), rights)),
                present,
                Side.RIGHT);
        right = new Table(right.names(), keyed.columns().subList(0, width));
        flags.forEach((side, tests) -> {
            Column passes = operators
                    .columns(builder, List.of(Formula.joined("&", tests)), side == Side.LEFT ? left : keyed)
                    .getFirst();
            conditions.add(
                    side == Side.LEFT
                            ? new Condition(always(right), Operator.EQUAL, passes)
                            : new Condition(passes, Operator.EQUAL, always(left)));
        });
        for (int k = 0; k < searched.size(); k++) {
            conditions.add(new Condition(
                    keyed.column(width + k),
                    pairs.get(k).operator(),
                    ordered(pairs.get(k).i())));
        }
    }

    /** Doubles as integers in the same order, since to SQL NaN is a value, and the greatest. */
    private Column ordered(Column values) {
        Kernel order =
                Loops.unary(bits -> Bounds.ordered(Double.doubleToLongBits(Double.longBitsToDouble(bits) + 0.0)));
        return values.type().isDouble()
                ? Columns.copy(builder.job(), DerivedColumn.of(DataType.INTEGER, order, values))
                : values;
    }

    private Join search() {
        Condition last = conditions.getLast();
        boolean keepsLeft = join.pairing().keepsLeft();
        if (join.matches() != Join.Matches.NEAREST
                || last.operator().isStrict()
                || last.x().type().isText()) {
            return new Join(conditions, null, join.matches(), keepsLeft, true, null);
        }
        boolean back = last.operator().isUpperLimit();
        conditions.set(conditions.size() - 1, new Condition(last.x(), Operator.EQUAL, last.i()));
        Roll roll = new Roll(back ? Roll.Direction.PREVIOUS : Roll.Direction.NEXT, null);
        return new Join(conditions, roll, back ? Join.Matches.LAST : Join.Matches.FIRST, keepsLeft, true, null);
    }

    private Table members(Condition key) {
        Place place = join.place();
        Formula among =
                Formula.among(new Formula.Reference(left.width(), key.i().type(), place), key.x(), place);
        return operators
                .filter(left.beside(new Table(List.of(""), List.of(key.i()))), among)
                .withoutColumns(List.of(left.width()));
    }

    private PairTest test(List<Formula> others) {
        Formula condition = Formula.joined("&", others);
        return pairs -> {
            Table both = new Table(
                    Plans.concat(left.names(), right.names()),
                    Plans.concat(Tables.gathered(left, pairs.iRows()), Tables.gathered(right, pairs.xRows())));
            return runner.apart().operators().lazily(condition, both);
        };
    }

    private boolean mayBeMissing(Column values) {
        return Columns.bounds(builder.job(), RelabelledColumn.plus(values, 0)).missing();
    }

    private static Column always(Table rows) {
        return ConstantColumn.of(DataType.LOGICAL, 1).repeated(rows.rows());
    }
}
