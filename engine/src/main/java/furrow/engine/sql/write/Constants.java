package furrow.engine.sql.write;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.DataType;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.SqlLexer;
import furrow.engine.syntax.Token;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes values as SQL's literals. */
final class Constants {
    /** A literal with more digits than this may be a decimal that is not the nearest double. */
    private static final int DIGITS_OF_A_DOUBLE = 15;

    private static final String[] READERS = {"(", "as.IDate", "as.ITime", "as.POSIXct", "as.decimal"};

    private Constants() {}

    /** Whether a node is a literal, or a list of them, perhaps read as another type. */
    static boolean is(Node node) {
        return switch (node) {
            case Node.Literal _ -> true;
            case Node.Call call
            when call.calls("c") ->
                call.arguments().stream().allMatch(item -> item.value() != null && is(item.value()));
            case Node.Call call ->
                (call.calls(READERS) || call.operandOf("-") != null || isNanoseconds(call)) && is(call.operand(0));
            default -> false;
        };
    }

    /** The exact texts of such a node's values, with null for a missing one. */
    static List<@Nullable String> texts(Node node) {
        List<@Nullable String> texts = new ArrayList<>();
        if (node instanceof Node.Literal(Token token, Place _)) {
            texts.add(token.kind() == Token.Kind.CONSTANT && token.value().matches("NA(_.*)?") ? null : token.value());
        } else if (node instanceof Node.Call call && call.calls("c")) {
            call.arguments().forEach(item -> texts.addAll(texts(requireNonNull(item.value()))));
        } else if (node instanceof Node.Call call) {
            for (String text : texts(call.operand(0))) {
                texts.add(
                        text == null || call.calls(READERS)
                                ? text
                                : call.calls("-")
                                        ? "-" + text
                                        : new BigDecimal(text).movePointLeft(9).toPlainString());
            }
        }
        return texts;
    }

    /** A value, given as its exact text, as it is written beside an operand of a type. */
    static Sql of(DataType type, @Nullable String exact) {
        if (exact == null) {
            return Sql.atom("NULL");
        }
        return switch (type.kind()) {
            case LOGICAL, INTEGER, DECIMAL -> Sql.atom(exact);
            case DOUBLE -> ofDouble(exact);
            case DURATION ->
                Sql.atom("INTERVAL " + SqlLexer.quoteText(new BigDecimal(exact).toPlainString() + " seconds"));
            case DATE -> Sql.atom("DATE " + SqlLexer.quoteText(exact));
            case INSTANT, CLOCK -> Sql.text(exact.replace('T', ' '));
            case TEXT, TIME -> Sql.text(exact);
        };
    }

    private static Sql ofDouble(String exact) {
        if (exact.matches("-?Inf|NaN")) {
            return Sql.text(exact.replace("Inf", "Infinity")).cast("DOUBLE");
        }
        return Sql.atom(exact.length() > DIGITS_OF_A_DOUBLE && exact.matches("[-.\\d]+") ? exact + "e0" : exact);
    }

    private static boolean isNanoseconds(Node.Call call) {
        return call.calls("*")
                && call.operand(1) instanceof Node.Name unit
                && unit.name().equals("NANOSECOND");
    }
}
