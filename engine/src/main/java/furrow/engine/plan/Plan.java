package furrow.engine.plan;

import furrow.engine.column.DataType;
import furrow.engine.function.Pairing;
import furrow.engine.remote.RemoteTable;
import furrow.engine.syntax.Place;
import furrow.engine.table.Table;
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
        /** One of the values to sort by. */
        public record Key(Formula value, boolean descending, boolean missingFirst) {}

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
            return of(input, partition, order, List.of(WindowCall.ROW_NUMBER), place);
        }

        public Stream<Formula> formulas() {
            return Stream.of(
                            partition.stream(),
                            order.stream().map(Sort.Key::value),
                            calls.stream().flatMap(WindowCall::formulas))
                    .flatMap(formulas -> formulas);
        }

        @Override
        public Plan over(Plan other) {
            return new Window(other, partition, order, calls, schema, place);
        }
    }

    /** The first rows. With groups it keeps at least the first rows of each, and what follows must look at no others. */
    record Limit(Plan input, long rows, List<Integer> groups) implements Unary {
        @Override
        public Plan over(Plan other) {
            return new Limit(other, rows, groups);
        }
    }

    /** At least those rows that a sort by a column could put among the first of their group, in their order so far. */
    record Contenders(Plan input, int column, boolean descending, int rows, List<Integer> groups, Place place)
            implements Unary {
        @Override
        public Plan over(Plan other) {
            return new Contenders(other, column, descending, rows, groups, place);
        }
    }

    /** The pairs of rows whose keys are equal. Missing keys match each other. */
    record Join(Plan left, Plan right, Pairing pairing, Table schema, Place place) implements Plan {
        public Join over(Plan otherLeft, Plan otherRight) {
            return new Join(otherLeft, otherRight, pairing, schema, place);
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
            case Scan _, Remote _ -> List.of();
        };
    }

    /** The same node, over changed inputs. */
    default Plan mapInputs(UnaryOperator<Plan> change) {
        return switch (this) {
            case Unary node -> node.over(change.apply(node.input()));
            case Join join -> join.over(change.apply(join.left), change.apply(join.right));
            case Scan _, Remote _ -> this;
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
