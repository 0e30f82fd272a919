package furrow.engine.sql.write;

import furrow.engine.column.DataType;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Place;
import java.util.Map;

/** Writes the formulas that give each group a value. */
final class Aggregates {
    private static final Map<String, String> NAMES =
            Map.of("mean", "avg", "median", "median", "min", "min", "max", "max", "sd", "stddev");

    private final Input input;
    private final Input output;
    private final Values values;
    private final boolean keyed;

    /** Without keys there is one group even of no rows. */
    Aggregates(Input input, Input output, boolean keyed) {
        this.input = input;
        this.output = output;
        this.keyed = keyed;
        values = new Values(input);
    }

    /** The formula makes the output's column of this name. */
    Sql of(Node node, String name) {
        if (node instanceof Node.Name(String count, Place _) && count.equals(".N")) {
            return Sql.atom("count(*)");
        }
        if (!(node instanceof Node.Call call) || call.arguments().isEmpty()) {
            throw Sql.none(node);
        }
        Node operand = call.operand(0);
        if (call.operandOf("as.numeric") != null) {
            // It is to be divided, which in SQL gives a double anyway.
            return of(operand, name);
        }
        if (call.operandOf("first", "last") != null) {
            return Sql.call(call.function(), values.of(operand));
        }
        if (call.arguments().size() != 2
                || !call.arguments().getLast().place().text().equals("na.rm = TRUE")) {
            throw Sql.none(call);
        }
        Sql value = values.withoutNan(operand);
        if (call.calls("uniqueN")) {
            return Sql.atom("count(DISTINCT " + value.text() + ")");
        }
        Sql number = input.typeOf(operand).is(DataType.Kind.LOGICAL) ? value.cast("INTEGER") : value;
        if (call.calls("sum")) {
            Sql sum = Sql.call("sum", number);
            return mayBeEmpty(operand)
                    ? Sql.call(
                            "coalesce",
                            sum,
                            Constants.of(
                                    input.typeOf(operand).is(DataType.Kind.DURATION)
                                            ? input.typeOf(operand)
                                            : DataType.INTEGER,
                                    "0"))
                    : sum;
        }
        if (!NAMES.containsKey(call.function())) {
            throw Sql.none(call);
        }
        Sql figure = Sql.call(NAMES.get(call.function()), number);
        return call.calls("mean") && mayBeEmpty(operand) && output.mayHaveNan(name)
                ? Sql.call("coalesce", figure, Constants.of(DataType.DOUBLE, "NaN"))
                : figure;
    }

    private boolean mayBeEmpty(Node operand) {
        return !keyed || input.mayLack(operand);
    }
}
