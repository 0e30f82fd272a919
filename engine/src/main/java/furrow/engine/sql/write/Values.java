package furrow.engine.sql.write;

import furrow.engine.column.DataType;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.Token;

/** Writes the formulas that give each row a value. */
final class Values {
    private final Input input;

    Values(Input input) {
        this.input = input;
    }

    Sql of(Node node) {
        if (Constants.is(node)) {
            return Constants.of(input.typeOf(node), Constants.texts(node).getFirst());
        }
        if (node instanceof Node.Name name && input.has(name.name())) {
            return Sql.name(name.name());
        }
        if (!(node instanceof Node.Call call) || call.arguments().isEmpty()) {
            throw Sql.none(node);
        }
        Sql first = of(call.operand(0));
        return switch (call.function() + "/" + call.arguments().size()) {
            case "(/1" -> first;
            case "+/2", "-/2", "*/2", "//2" -> first.arithmetic(call.function(), of(call.operand(1)));
            case "%%/2" -> remainder(call.operand(0), call.operand(1));
            case "year/1", "quarter/1", "month/1", "hour/1" -> Sql.call(call.function(), first);
            case "wday/1" -> Sql.call("dayofweek", first).arithmetic("+", Sql.atom("1"));
            case "as.IDate/1" -> input.typeOf(call.operand(0)).is(DataType.Kind.DATE) ? first : first.cast("DATE");
            case "as.ITime/1" ->
                (input.typeOf(call.operand(0)).places() > 0 ? Bins.truncated("second", first) : first).cast("TIME");
            case "as.ITime/2" -> timeOfDay(call, first);
            case "format/2" -> formatted(call, first);
            case "lowerBin/2" -> new Bins(input, this, call).write();
            default -> throw Sql.none(call);
        };
    }

    /** The value with NULL for NaN, which is how brackets compare it and leave it out. */
    Sql withoutNan(Node node) {
        Sql value = of(node);
        return input.mayHaveNan(node)
                ? Sql.atom("CASE WHEN NOT isnan(" + value.text() + ") THEN " + value.text() + " END")
                : value;
    }

    /** In SQL it has the sign of the dividend, and in brackets that of the divisor. */
    Sql remainder(Node dividend, Node divisor) {
        Sql by = of(divisor);
        Sql plain = of(dividend).arithmetic("%", by);
        return input.mayHave("(" + dividend.place().text() + ") < 0 | ("
                        + divisor.place().text() + ") < 0")
                ? plain.arithmetic("+", by).arithmetic("%", by)
                : plain;
    }

    private static Sql timeOfDay(Node.Call call, Sql value) {
        if (!call.arguments().getLast().place().text().equals("ms = \"keep\"")) {
            throw Sql.none(call);
        }
        return value.cast("TIME");
    }

    private static Sql formatted(Node.Call call, Sql value) {
        if (call.operand(1) instanceof Node.Literal(Token format, Place _)
                && format.value().matches("(?:%[Ymd]|[^%])*")) {
            return Sql.call("strftime", value, Sql.text(format.value()));
        }
        throw Sql.none(call);
    }
}
