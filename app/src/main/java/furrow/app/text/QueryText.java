package furrow.app.text;

import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import furrow.engine.syntax.Lexer;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes names and values into a query so that it reads them back exactly. A value is given as its exact text, the one
 * that a snapshot's cells have, with null for a missing one. An operand is query text: a written name, or a call.
 */
public final class QueryText {
    private static final int DIGITS_OF_A_DOUBLE = 15;

    private QueryText() {}

    public static String name(String name) {
        return Visible.of(Lexer.quoteName(name));
    }

    /** A value as it is written beside an operand of its type. Dates and times go between quotes. */
    public static String literal(DataType type, @Nullable String exact) {
        if (exact == null) {
            return "NA";
        }
        return switch (type.kind()) {
            case LOGICAL, INTEGER -> exact;
            // So long a number would be read as an integer, which need not be this double.
            case DOUBLE -> exact.length() > DIGITS_OF_A_DOUBLE && exact.matches("-?\\d+") ? exact + ".0" : exact;
            case DURATION ->
                exact.length() > DIGITS_OF_A_DOUBLE && exact.contains(".")
                        ? new BigDecimal(exact).movePointRight(9).toPlainString() + " * NANOSECOND"
                        : exact;
            case DECIMAL ->
                exact.length() > DIGITS_OF_A_DOUBLE
                        ? "as.decimal(" + Lexer.quoteText(exact) + ", " + type.places() + ")"
                        : exact;
            case INSTANT, CLOCK -> Lexer.quoteText(exact.replace('T', ' '));
            case TEXT, DATE, TIME -> Visible.of(Lexer.quoteText(exact));
        };
    }

    /** Like {@link #literal(DataType, String)}, for the 64 bits of a present value of any type but text. */
    public static String literal(DataType type, long bits, ZoneId zone) {
        return literal(type, ValueText.of(type, bits, zone));
    }

    /** Some texts as one vector. */
    public static String texts(List<String> texts) {
        return vector(texts.stream().map(text -> literal(DataType.TEXT, text)).toList());
    }

    /** Written values as one vector. */
    public static String vector(List<String> values) {
        return values.size() == 1 ? values.getFirst() : "c(" + String.join(", ", values) + ")";
    }

    /** The condition that an operand has just this value. Missing and NaN are told apart, as groups tell them. */
    public static String equalTo(String operand, DataType type, @Nullable String exact) {
        if (exact == null) {
            return "is.na(" + operand + ")" + (type.isDouble() ? " & !is.nan(" + operand + ")" : "");
        }
        return type.isDouble() && exact.equals("NaN")
                ? "is.nan(" + operand + ")"
                : operand + " == " + literal(type, exact);
    }

    /** The condition that an operand has one of these values. It is never missing, so it can be negated. */
    public static String among(String operand, DataType type, List<@Nullable String> exact) {
        List<String> values =
                exact.stream().map(value -> literal(type, value)).distinct().toList();
        if (values.equals(List.of("NA"))) {
            return equalTo(operand, type, null);
        }
        String set = vector(values);
        return switch (type.kind()) {
            case LOGICAL, INTEGER, DOUBLE, TEXT -> operand + " %in% " + set;
            case DATE -> operand + " %in% as.IDate(" + set + ")";
            case TIME -> operand + " %in% as.ITime(" + set + (set.contains(".") ? ", ms = \"keep\")" : ")");
            case INSTANT -> operand + " %in% as.POSIXct(" + set + ")";
            // No function reads these from a list of literals without a zone or a rounding.
            case CLOCK, DURATION, DECIMAL ->
                "fcoalesce("
                        + any(exact.stream()
                                .map(value -> equalTo(operand, type, value))
                                .toList()) + ", FALSE)";
        };
    }

    /** The condition that all of these hold. */
    public static String all(List<String> conditions) {
        return conditions.stream()
                .map(condition -> conditions.size() > 1 && hasLooseOr(condition) ? "(" + condition + ")" : condition)
                .collect(Collectors.joining(" & "));
    }

    /** The condition that one of these holds. Many are bracketed in halves, since a query may nest only so deep. */
    public static String any(List<String> conditions) {
        int count = conditions.size();
        return count <= 16
                ? String.join(" | ", conditions)
                : "(" + any(conditions.subList(0, count / 2)) + ") | (" + any(conditions.subList(count / 2, count))
                        + ")";
    }

    private static boolean hasLooseOr(String condition) {
        int depth = 0;
        for (var token : Lexer.tokens(condition)) {
            String text = token.place().text();
            depth += text.equals("(") ? 1 : text.equals(")") ? -1 : 0;
            if (depth == 0 && text.startsWith("|")) {
                return true;
            }
        }
        return false;
    }
}
