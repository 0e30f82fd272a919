package furrow.engine.plan;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.function.Builtin;
import furrow.engine.function.Registry;
import furrow.engine.group.Groups;
import furrow.engine.syntax.Junctions;
import furrow.engine.syntax.Place;
import furrow.engine.value.Vector;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An expression of a plan, whose names are resolved and whose type is known. */
public sealed interface Formula {
    DataType type();

    /** Where it is written. */
    Place place();

    /** A column of the node's input. */
    record Reference(int position, DataType type, Place place) implements Formula {}

    /** What uses no column, already computed: one value, or the set of a lookup such as {@code %in%}. */
    record Fixed(Vector value, Place place) implements Formula {
        @Override
        public DataType type() {
            return value.type();
        }
    }

    /** The number of rows in a group. */
    record Count(Place place) implements Formula {
        @Override
        public DataType type() {
            return DataType.INTEGER;
        }
    }

    /** A built-in that works row by row, or that sums up a group. An argument without a name has an empty one. */
    record Call(Builtin function, List<String> names, List<Formula> arguments, DataType type, Place place)
            implements Formula {}

    /** In a subquery, a value of the query around it. Parameters are the same if they have the same identity. */
    record Outer(Object identity, DataType type, Place place) implements Formula {}

    /** Whether a plan has rows, or else its one value, when each of its parameters has the value of an argument. */
    record Subquery(Plan plan, boolean testsExistence, List<Outer> parameters, List<Formula> arguments, Place place)
            implements Formula {
        /** A parameter without an argument here is one of a query further out, and is handed on. */
        public static Subquery value(Plan plan, Map<Outer, Formula> arguments, Place place) {
            return of(plan, false, arguments, place);
        }

        /** Like {@link #value}. The nodes that cannot change whether there is a row are left out. */
        public static Subquery exists(Plan plan, Map<Outer, Formula> arguments, Place place) {
            boolean idle = plan instanceof Plan.Project
                    || plan instanceof Plan.Sort
                    || (plan instanceof Plan.Limit limit && limit.skipped() == 0 && limit.rows() > 0)
                    || (plan instanceof Plan.Aggregate groups && !groups.keys().isEmpty());
            return idle ? exists(((Plan.Unary) plan).input(), arguments, place) : of(plan, true, arguments, place);
        }

        private static Subquery of(Plan plan, boolean testsExistence, Map<Outer, Formula> arguments, Place place) {
            List<Outer> parameters = plan.parameters().distinct().toList();
            return new Subquery(
                    Plan.Shared.ifPossible(plan),
                    testsExistence,
                    parameters,
                    parameters.stream()
                            .map(parameter -> arguments.getOrDefault(parameter, parameter))
                            .toList(),
                    place);
        }

        @Override
        public DataType type() {
            return testsExistence ? DataType.LOGICAL : plan.schema().column(0).type();
        }
    }

    /** A built-in that gives a logical, on arguments in their order. */
    static Formula test(String function, Place place, Formula... arguments) {
        return of(function, DataType.LOGICAL, place, arguments);
    }

    /** Whether a value is among those of a column. A missing one may be. */
    static Formula among(Formula value, Column set, Place place) {
        return test("%in%", place, value, new Fixed(Vector.of(set, Groups.single(set.rows())), place));
    }

    /** A built-in whose type is known, on arguments in their order. */
    static Formula of(String function, DataType type, Place place, Formula... arguments) {
        return new Call(
                requireNonNull(Registry.function(function)),
                Collections.nCopies(arguments.length, ""),
                List.of(arguments),
                type,
                place);
    }

    /** One or more conditions, joined by {@code &} or {@code |}. */
    static Formula joined(String operator, List<Formula> conditions) {
        return Junctions.of(conditions, (left, right) -> test(operator, left.place(), left, right));
    }

    /** The conditions that {@code &} or {@code |} joins in this one; just itself if there are no others. */
    default List<Formula> split(String operator) {
        return this instanceof Call call
                        && call.function.name().equals(operator)
                        && call.arguments.stream().allMatch(part -> part.type().equals(DataType.LOGICAL))
                ? call.arguments.stream()
                        .flatMap(part -> part.split(operator).stream())
                        .toList()
                : List.of(this);
    }

    /** Those of a call or a subquery. */
    default List<Formula> arguments() {
        return List.of();
    }

    /** All that is in it, itself first. The plan of a subquery is not. */
    default Stream<Formula> parts() {
        return arguments().isEmpty()
                ? Stream.of(this)
                : Stream.concat(Stream.of(this), arguments().stream().flatMap(Formula::parts));
    }

    /** The positions of the columns that it reads. */
    default IntStream columns() {
        return parts().filter(Reference.class::isInstance).mapToInt(part -> ((Reference) part).position);
    }

    /** The same, with something else for each column. */
    default Formula replacing(Function<Reference, Formula> change) {
        return map(part -> part instanceof Reference column ? change.apply(column) : null);
    }

    /** The same, on rows that have so many more columns in front. */
    default Formula shifted(int by) {
        return by == 0 ? this : replacing(column -> new Reference(column.position + by, column.type, column.place));
    }

    /** The same, with something else for the outermost parts that {@code change} does not give null for. */
    default Formula map(Function<Formula, @Nullable Formula> change) {
        Formula other = change.apply(this);
        if (other != null || arguments().isEmpty()) {
            return other == null ? this : other;
        }
        List<Formula> changed =
                arguments().stream().map(part -> part.map(change)).toList();
        return switch (this) {
            case Call call -> new Call(call.function, call.names, changed, call.type, call.place);
            case Subquery query ->
                new Subquery(query.plan, query.testsExistence, query.parameters, changed, query.place);
            default -> this;
        };
    }

    /** Whether another is sure to have the same values, wherever it is written. */
    default boolean sameAs(Formula other) {
        boolean alike = switch (this) {
            case Reference column -> other instanceof Reference that && that.position == column.position;
            case Fixed fixed -> other instanceof Fixed that && fixed.value.hasSameValuesAs(that.value);
            case Count _ -> other instanceof Count;
            case Outer _ -> equals(other);
            case Call call ->
                other instanceof Call that
                        && call.function.equals(that.function)
                        && call.names.equals(that.names)
                        && (call.function.nature() != Builtin.Nature.RANDOM || call.place.equals(that.place));
            case Subquery query ->
                other instanceof Subquery that
                        && query.place.equals(that.place)
                        && (!query.testsExistence || query.plan.equals(that.plan));
        };
        return alike
                && arguments().size() == other.arguments().size()
                && IntStream.range(0, arguments().size())
                        .allMatch(
                                k -> arguments().get(k).sameAs(other.arguments().get(k)));
    }

    default boolean isCorrelated() {
        return parts().anyMatch(Outer.class::isInstance);
    }

    default boolean isRandom() {
        return parts().anyMatch(part -> part instanceof Call call && call.function.nature() == Builtin.Nature.RANDOM);
    }

    /** Whether a query stands in it whose answer differs from row to row. */
    default boolean hasSubquery() {
        return parts().anyMatch(
                        part -> part instanceof Subquery && !part.arguments().isEmpty());
    }

    /**
     * Whether it may run on more rows than it was written for. A conversion may not, since it reports what it loses, and
     * nor may a subquery that costs more than looking one key up.
     */
    default boolean isMovable() {
        return parts().noneMatch(part -> switch (part) {
            case Call call ->
                call.function.reach() == Builtin.Reach.CONVERSION || call.function.nature() == Builtin.Nature.RANDOM;
            case Subquery query -> query.arguments.size() > (query.testsExistence ? 1 : 0);
            default -> false;
        });
    }
}
