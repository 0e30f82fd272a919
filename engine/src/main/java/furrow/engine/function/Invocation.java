package furrow.engine.function;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Groups;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Place;
import furrow.engine.table.Table;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call of a built-in: its arguments, read as the types that the function needs. */
public final class Invocation extends Builder {
    private final Caller caller;
    private final Builtin function;
    private final Matching arguments;

    public Invocation(Caller caller, Builtin function, List<Argument> arguments, Place place) {
        super(caller.planner(), caller.zone(), function.name(), place, rowsOf(caller.frame()));
        this.caller = caller;
        this.function = function;
        this.arguments = Matching.of(function.name(), function.parameters(), arguments);
    }

    private static long rowsOf(@Nullable Groups frame) {
        return frame == null ? 0 : frame.rows();
    }

    Caller caller() {
        return caller;
    }

    /** What another built-in gives for these arguments, as a part of this call. */
    Vector builtin(String other, Vector... operands) {
        return (Vector) builtin(other, Arrays.stream(operands).map(Argument::of).toList());
    }

    Value builtin(String other, List<Argument> given) {
        return caller.call(requireNonNull(Registry.function(other)), given, place());
    }

    /** What this function gives with other values for some of its arguments. */
    Value again(Map<String, Value> others) {
        List<Argument> given = new ArrayList<>(rest());
        arguments
                .named()
                .forEach((name, argument) ->
                        given.add((others.containsKey(name) ? Argument.of(others.get(name)) : argument).as(name)));
        return caller.call(function, given, place());
    }

    /** Whether the caller gave this argument. */
    boolean has(String parameter) {
        return arguments.named().containsKey(parameter);
    }

    boolean isNull(String parameter) {
        return value(parameter) == Value.Nothing.NULL;
    }

    Argument argument(String parameter) {
        Argument given = arguments.named().get(parameter);
        if (given != null) {
            return given;
        }
        for (Node.Argument declared : function.parameters()) {
            Node fallback = declared.value();
            if (declared.name().equals(parameter) && fallback != null) {
                return new Argument(parameter, fallback, () -> caller.evaluate(fallback));
            }
        }
        throw FurrowException.type(name() + " needs `" + parameter + "`. Write " + function.usage() + ".");
    }

    Value value(String parameter) {
        return argument(parameter).value();
    }

    /** The arguments that {@code ...} took, named or not. */
    List<Argument> rest() {
        return arguments.rest();
    }

    /** The arguments that {@code ...} took: at least one, and none named, since a name would be a mistyped option. */
    List<Argument> positionalRest() {
        for (Argument argument : rest()) {
            if (!argument.name().isEmpty()) {
                throw Matching.unexpected(
                        name(),
                        argument,
                        function.parameters().stream().map(Node.Argument::name).toList());
            }
        }
        if (rest().isEmpty()) {
            throw FurrowException.type(name() + " needs a value. Write " + function.usage() + ".");
        }
        return rest();
    }

    List<Vector> restVectors() {
        return positionalRest().stream()
                .map(argument -> Values.vector(name(), argument.value()))
                .toList();
    }

    Vector vector(String parameter) {
        return Values.vector(name(), value(parameter));
    }

    /** An integer or a double; a logical counts as an integer. */
    Vector number(String parameter) {
        return Casts.number(this, vector(parameter));
    }

    Vector doubles(String parameter) {
        return Casts.to(this, number(parameter), DataType.DOUBLE);
    }

    /** Text, to which any other type is converted. */
    Vector textVector(String parameter) {
        return Casts.to(this, vector(parameter), DataType.TEXT);
    }

    Table table(String parameter) {
        if (value(parameter) instanceof Value.Nothing
                || value(parameter) instanceof Value.Callable
                || value(parameter) instanceof Vector) {
            throw FurrowException.type(name() + " needs a table as `" + parameter + "`, not "
                    + value(parameter).describe());
        }
        return Values.table(this, value(parameter));
    }

    /** A setting: one value, the same for all rows, and not missing. */
    Constant option(String parameter) {
        Vector vector = known(parameter);
        if (!vector.isScalar() || scalar(vector).missing()) {
            throw FurrowException.type(name() + " needs a single value as `" + parameter + "`");
        }
        return scalar(vector);
    }

    boolean flag(String parameter) {
        return option(parameter, DataType.LOGICAL, "TRUE or FALSE").bits() != 0;
    }

    String text(String parameter) {
        return option(parameter, DataType.TEXT, "text").text();
    }

    long integer(String parameter) {
        option(parameter);
        return integers(parameter)[0];
    }

    /** A setting that must be one of some words. */
    String choice(String parameter, String... allowed) {
        String chosen = text(parameter);
        if (!Arrays.asList(allowed).contains(chosen)) {
            throw FurrowException.type("`" + parameter + "` must be one of: " + String.join(", ", allowed));
        }
        return chosen;
    }

    /** Like {@link #choice}, for a setting of which R also takes the start. */
    String abbreviation(String parameter, String... allowed) {
        String start = text(parameter);
        List<String> words =
                Stream.of(allowed).filter(word -> word.startsWith(start)).toList();
        return words.size() == 1 ? words.getFirst() : choice(parameter, allowed);
    }

    /** So many flags, given one by one or once for all. */
    boolean[] flags(String parameter, int count) {
        return Values.flags(this, parameter, known(parameter), count);
    }

    long[] integers(String parameter) {
        return Values.bits(this, Casts.wholeNumber(this, known(parameter)));
    }

    double[] numbers(String parameter) {
        known(parameter);
        return Arrays.stream(Values.bits(this, doubles(parameter)))
                .mapToDouble(Double::longBitsToDouble)
                .toArray();
    }

    List<String> texts(String parameter) {
        return Values.texts(this, known(parameter));
    }

    /** The positions of the columns that an argument gives by name or number. */
    List<Integer> columnsOf(Table table, String parameter) {
        return Values.positions(this, table, known(parameter));
    }

    /** The columns of one argument that another names, or if that is NULL, all. */
    Value.Items someColumns(String table, String which) {
        Value.Items all = Values.items(value(table));
        return isNull(which) ? all : all.select(columnsOf(Values.header(all), which));
    }

    /** A vector whose values, not only its type, decide what the call does. */
    Vector known(String parameter) {
        caller.requireKnown(value(parameter));
        return vector(parameter);
    }

    private Constant option(String parameter, DataType type, String wanted) {
        if (!vector(parameter).type().equals(type)) {
            throw FurrowException.type(name() + " needs " + wanted + " as `" + parameter + "`, not "
                    + vector(parameter).describe());
        }
        return option(parameter);
    }
}
