package furrow.engine.plan;

import furrow.engine.column.DataType;
import furrow.engine.function.Pairing;
import furrow.engine.join.Join.Matches;
import furrow.engine.remote.RemoteTable;
import furrow.engine.syntax.Place;
import furrow.engine.table.Table;
import furrow.engine.window.WindowFunction;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A table that is yet to be made. Formulas refer to the columns of a node's input by position. */
public sealed interface Plan {
    /** A table with the names and the types of the result, and with any key that it may have. Its rows mean nothing. */
    Table schema();

    /** Rows that are here: in memory, in the cache, or in files that are decoded as they are read. */
    record Scan(Table schema) implements Plan {}

    /** Rows on a server. */
    record Remote(RemoteTable table, Table schema) implements Plan {}

    /** A plan that may stand at several places, and is then run only once. Rules do not look inside. */
    final class Shared implements Plan {
        private final Plan plan;

        public Shared(Plan plan) {
            this.plan = plan;
        }

        /** A server should see all of a query, and a subquery's parameters make its rows differ. */
        public static Plan ifPossible(Plan plan) {
            return plan instanceof Shared || plan instanceof Scan || plan.isRemote() || plan.isCorrelated()
                    ? plan
                    : new Shared(plan);
        }

        public Plan plan() {
            return plan;
        }

        @Override
        public Table schema() {
            return plan.schema();
        }
    }

    /** The rows of one input after those of another. All have the same types, and the first gives the names. */
    record Union(List<Plan> inputs) implements Plan {
        @Override
        public Table schema() {
            return inputs.getFirst().schema().keyedBy(List.of());
        }
    }

    /** A node with one input. */
    sealed interface Unary extends Plan {
        Plan input();

        Plan over(Plan other);

        @Override
        default Table schema() {
            return input().schema();
        }
    }

    /** The rows for which a condition is true, in their order. */
    record Filter(Plan input, Formula condition) implements Unary {
        @Override
        public Plan over(Plan other) {
            return new Filter(other, condition);
        }
    }

    /** A column for each formula. */
    record Project(Plan input, List<Formula> values, Table schema, Place place) implements Unary {
        @Override
        public Plan over(Plan other) {
            return new Project(other, values, schema, place);
        }
    }

    /**
     * A row for each group, with its keys and then its values.
     *
     * @param sorted whether the groups are in the order of their keys, and not as they first appear
     * @param evenIfEmpty without keys, whether no rows are a group too
     */
    record Aggregate(
            Plan input,
            List<Formula> keys,
            List<Formula> values,
            boolean sorted,
            boolean evenIfEmpty,
            Table schema,
            Place place)
            implements Unary {
        @Override
        public Plan over(Plan other) {
            return new Aggregate(other, keys, values, sorted, evenIfEmpty, schema, place);
        }
    }

    /** A stable sort. */
    record Sort(Plan input, List<Key> keys, Place place) implements Unary {
        /** One of the values to sort by. NaN is the greatest number in SQL, and else goes beside the missing values. */
        public record Key(Formula value, boolean descending, boolean missingFirst, boolean nanGreatest) {
            public Key(Formula value, boolean descending, boolean missingFirst) {
                this(value, descending, missingFirst, false);
            }

            public Key by(Formula other) {
                return new Key(other, descending, missingFirst, nanGreatest);
            }
        }

        @Override
        public Plan over(Plan other) {
            return new Sort(other, keys, place);
        }
    }

    /** The rows in their order, with the input's columns and then one for each call. */
    record Window(
            Plan input,
            List<Formula> partition,
            List<Sort.Key> order,
            List<WindowCall> calls,
            Table schema,
            Place place)
            implements Unary {
        /** The new columns have no names. */
        public static Window of(
                Plan input, List<Formula> partition, List<Sort.Key> order, List<WindowCall> calls, Place place) {
            Table added = Schemas.of(
                    Collections.nCopies(calls.size(), ""),
                    calls.stream().map(WindowCall::type).toList());
            return new Window(
                    input, partition, order, calls, Schemas.of(input.schema()).beside(added), place);
        }

        /** Adds the number of each row in its partition. */
        public static Window numbering(Plan input, List<Formula> partition, List<Sort.Key> order, Place place) {
            WindowCall number = WindowCall.unframed(WindowFunction.ROW_NUMBER, List.of(), DataType.INTEGER, place);
            return of(input, partition, order, List.of(number), place);
        }

        @Override
        public Plan over(Plan other) {
            return new Window(other, partition, order, calls, schema, place);
        }
    }

    /**
     * The first rows after some that are skipped. With groups it keeps at least the first rows of each, and what follows
     * must look at no others.
     */
    record Limit(Plan input, long skipped, long rows, List<Integer> groups) implements Unary {
        /** The number of the last row that is kept, counted from 1. */
        public static long end(long skipped, long rows) {
            return skipped + Math.min(rows, Long.MAX_VALUE - skipped);
        }

        @Override
        public Plan over(Plan other) {
            return new Limit(other, skipped, rows, groups);
        }
    }

    /** At least those rows that a sort by a column could put among the first of their group, in their order so far. */
    record Contenders(
            Plan input, int column, boolean descending, boolean nanFirst, int rows, List<Integer> groups, Place place)
            implements Unary {
        @Override
        public Plan over(Plan other) {
            return new Contenders(other, column, descending, nanFirst, rows, groups, place);
        }
    }

    /**
     * Pairs of rows. A {@code merge} pairs by the keys of its pairing, of which missing ones match. SQL has conditions
     * instead, which refer to the columns on the left and then to those on the right.
     *
     * @param matches which partners a row on the left gets
     */
    record Join(
            Plan left,
            Plan right,
            Pairing pairing,
            List<Formula> conditions,
            Matches matches,
            Table schema,
            Place place)
            implements Plan {
        public Join over(Plan otherLeft, Plan otherRight) {
            return new Join(otherLeft, otherRight, pairing, conditions, matches, schema, place);
        }

        public Join on(List<Formula> others) {
            return new Join(left, right, pairing, others, matches, schema, place);
        }

        public Join taking(Matches others) {
            return new Join(left, right, pairing, conditions, others, schema, place);
        }

        Join inAnyOrder() {
            return new Join(left, right, pairing.inAnyOrder(), conditions, matches, schema, place);
        }

        /** Whether it gives all pairs that match, and nothing else. */
        public boolean isInner() {
            return pairing.isInner() && matches == Matches.ALL;
        }

        /** Whether it is an inner join of SQL, whose tables may be joined in any order. */
        public boolean isFree() {
            return isInner() && pairing.leftKeys().isEmpty();
        }

        public Plan side(Pairing.Side side) {
            return side == Pairing.Side.LEFT ? left : right;
        }

        /** Where a side has just the values that a column of the join has for its rows; else -1. */
        public int positionOn(Pairing.Side side, int column) {
            Pairing.Origin origin = pairing.layout().get(column);
            if (origin.side() != Pairing.Side.KEY) {
                return origin.side() == side ? origin.position() : -1;
            }
            int position = pairing.keys(side).get(origin.position());
            DataType type = schema.column(column).type();
            // 0 and -0 are one key, and the join shows that of the left.
            return side(side).schema().column(position).type().equals(type)
                            && (side == Pairing.Side.LEFT || !type.isDouble())
                    ? position
                    : -1;
        }
    }

    default List<Plan> inputs() {
        return switch (this) {
            case Unary node -> List.of(node.input());
            case Join join -> List.of(join.left, join.right);
            case Union union -> union.inputs;
            case Scan _, Remote _, Shared _ -> List.of();
        };
    }

    /** The node's own formulas. */
    default Stream<Formula> formulas() {
        return switch (this) {
            case Filter filter -> Stream.of(filter.condition);
            case Project project -> project.values.stream();
            case Aggregate groups -> Stream.concat(groups.keys.stream(), groups.values.stream());
            case Sort sort -> sort.keys.stream().map(Sort.Key::value);
            case Window window ->
                Stream.of(
                                window.partition.stream(),
                                window.order.stream().map(Sort.Key::value),
                                window.calls.stream().flatMap(WindowCall::formulas))
                        .flatMap(formulas -> formulas);
            case Join join -> join.conditions.stream();
            case Scan _, Remote _, Shared _, Union _, Limit _, Contenders _ -> Stream.empty();
        };
    }

    /** The same node, with formulas that have the same types. */
    default Plan mapFormulas(UnaryOperator<Formula> change) {
        UnaryOperator<List<Formula>> all =
                formulas -> formulas.stream().map(change).toList();
        UnaryOperator<List<Sort.Key>> order = keys ->
                keys.stream().map(key -> key.by(change.apply(key.value))).toList();
        return switch (this) {
            case Filter filter -> new Filter(filter.input, change.apply(filter.condition));
            case Project project ->
                new Project(project.input, all.apply(project.values), project.schema, project.place);
            case Aggregate groups ->
                new Aggregate(
                        groups.input,
                        all.apply(groups.keys),
                        all.apply(groups.values),
                        groups.sorted,
                        groups.evenIfEmpty,
                        groups.schema,
                        groups.place);
            case Sort sort -> new Sort(sort.input, order.apply(sort.keys), sort.place);
            case Window window ->
                new Window(
                        window.input,
                        all.apply(window.partition),
                        order.apply(window.order),
                        window.calls.stream().map(call -> call.map(change)).toList(),
                        window.schema,
                        window.place);
            case Join join -> join.on(all.apply(join.conditions));
            case Scan _, Remote _, Shared _, Union _, Limit _, Contenders _ -> this;
        };
    }

    /** The values that it takes from the queries around it. */
    default Stream<Formula.Outer> parameters() {
        return nodes().flatMap(Plan::formulas)
                .flatMap(Formula::parts)
                .filter(Formula.Outer.class::isInstance)
                .map(Formula.Outer.class::cast);
    }

    default boolean isCorrelated() {
        return parameters().findAny().isPresent();
    }

    /** The same node, over changed inputs. */
    default Plan mapInputs(UnaryOperator<Plan> change) {
        return switch (this) {
            case Unary node -> node.over(change.apply(node.input()));
            case Join join -> join.over(change.apply(join.left), change.apply(join.right));
            case Union union -> new Union(union.inputs.stream().map(change).toList());
            case Scan _, Remote _, Shared _ -> this;
        };
    }

    /** All its nodes, itself first. */
    default Stream<Plan> nodes() {
        return Stream.concat(Stream.of(this), inputs().stream().flatMap(Plan::nodes));
    }

    /** Whether any of its rows come from a server. */
    default boolean isRemote() {
        return nodes().anyMatch(Remote.class::isInstance);
    }
}
