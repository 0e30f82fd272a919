package furrow.engine.plan;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Argument;
import furrow.engine.function.Builtin;
import furrow.engine.function.Caller;
import furrow.engine.function.Nesting;
import furrow.engine.function.Registry;
import furrow.engine.group.Groups;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.value.Builder;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes formulas of built-ins. A call gets its type from the function itself, by being made on no rows.
 *
 * @param typist makes calls that leave no trace in the profile
 */
public record Composer(Caller typist) {
    private static final Groups NO_ROWS = Groups.single(0);

    /** A built-in of the bracket language, on arguments in their order. */
    public Formula call(String function, Place place, Formula... arguments) {
        return call(requireNonNull(Registry.function(function)), place, arguments);
    }

    public Formula call(Builtin function, Place place, Formula... arguments) {
        return call(function, Collections.nCopies(arguments.length, ""), List.of(arguments), place);
    }

    /** A call that works row by row is made at once if all its arguments are fixed. */
    public Formula call(Builtin function, List<String> names, List<Formula> arguments, Place place) {
        try {
            if (function.reach() != Builtin.Reach.GROUP
                    && function.nature() == Builtin.Nature.PURE
                    && arguments.stream().allMatch(Formula.Fixed.class::isInstance)) {
                List<Vector> values = arguments.stream()
                        .map(argument -> ((Formula.Fixed) argument).value())
                        .toList();
                Vector result = (Vector) apply(function, names, values, place);
                return new Formula.Fixed(Vector.of(builder(place).scalar(result)), place);
            }
            return new Formula.Call(
                    function, names, arguments, requireNonNull(typeOf(function, names, arguments, place)), place);
        } catch (FurrowException e) {
            throw QueryException.at(place, e);
        }
    }

    /** What nested values have under some keys. */
    public Formula field(Formula nested, List<String> keys, Place place) {
        Stream<Formula> path = keys.stream().map(key -> new Formula.Fixed(Vector.of(key), place));
        return call(Nesting.FIELD, place, Stream.concat(Stream.of(nested), path).toArray(Formula[]::new));
    }

    /** Null if the call turns out to give no value for each row or group. */
    public @Nullable DataType typeOf(Builtin function, List<String> names, List<Formula> arguments, Place place) {
        List<Vector> stands = arguments.stream()
                .map(formula -> formula instanceof Formula.Fixed fixed
                        ? shortened(fixed)
                        : Vector.of(ConstantColumn.missing(formula.type()).repeated(0), NO_ROWS))
                .toList();
        return apply(function, names, stands, place) instanceof Vector result
                        && result.rows() == (function.reach() == Builtin.Reach.GROUP ? 1 : 0)
                ? result.type()
                : null;
    }

    public Builder builder(Place place) {
        return new Builder(typist.planner(), typist.zone(), "", place, 0);
    }

    private Value apply(Builtin function, List<String> names, List<Vector> values, Place place) {
        List<Argument> arguments = IntStream.range(0, values.size())
                .mapToObj(k -> new Argument(names.get(k), null, () -> values.get(k)))
                .toList();
        return typist.call(function, arguments, place);
    }

    /** A long set would be indexed in vain. Three values are still too many for a range. */
    private Vector shortened(Formula.Fixed fixed) {
        Vector value = fixed.value();
        return value.rows() <= 3
                ? value
                : Vector.of(GatheredColumn.slice(builder(fixed.place()).column(value), 0, 3));
    }
}
