package furrow.engine.plan;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.DataType;
import furrow.engine.function.Builtin;
import furrow.engine.function.Registry;
import furrow.engine.syntax.Place;
import furrow.engine.value.Vector;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

    /** A built-in that gives a logical, on arguments in their order. */
    static Formula test(String function, Place place, Formula... arguments) {
        return new Call(
                requireNonNull(Registry.function(function)),
                Collections.nCopies(arguments.length, ""),
                List.of(arguments),
                DataType.LOGICAL,
                place);
    }

    /** One or more conditions, joined by {@code &} or {@code |}. */
    static Formula joined(String operator, List<Formula> conditions) {
        return conditions.stream()
                .reduce((left, right) -> test(operator, left.place(), left, right))
                .orElseThrow();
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

    /** All that is in it, itself first. */
    default Stream<Formula> parts() {
        return this instanceof Call call
                ? Stream.concat(Stream.of(this), call.arguments.stream().flatMap(Formula::parts))
                : Stream.of(this);
    }

    /** The positions of the columns that it reads. */
    default IntStream columns() {
        return parts().filter(Reference.class::isInstance).mapToInt(part -> ((Reference) part).position);
    }

    /** The same, with something else for each column. */
    default Formula replacing(Function<Reference, Formula> change) {
        return switch (this) {
            case Reference column -> change.apply(column);
            case Call call ->
                new Call(
                        call.function,
                        call.names,
                        call.arguments.stream()
                                .map(part -> part.replacing(change))
                                .toList(),
                        call.type,
                        call.place);
            case Fixed _, Count _ -> this;
        };
    }

    /** Whether it may run on more rows than it was written for. A conversion may not, since it reports what it loses. */
    default boolean isMovable() {
        return parts().noneMatch(
                        part -> part instanceof Call call && call.function.reach() == Builtin.Reach.CONVERSION);
    }
}
