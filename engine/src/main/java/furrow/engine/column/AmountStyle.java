package furrow.engine.column;

import furrow.engine.api.Api;
import furrow.engine.error.FurrowException;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a file wrote a column of amounts or per cents.
 *
 * @param symbol the currency, or {@code %}; empty for values that came from columns with different ones
 * @param positive what stands around a number, with {@link #DIGITS} in its place
 * @param negative the same for a number below zero, with its sign
 * @param group what stands between groups of digits, or empty
 * @param lakhs whether the groups before the last have two digits, as in India
 * @param places the fewest decimal places that are written
 */
@Api
public record AmountStyle(
        String symbol, String positive, String negative, String mark, String group, boolean lakhs, int places) {
    public static final String PERCENT = "%";
    public static final String DIGITS = "#";

    /** That of a column whose values came from several with different symbols, or with none. */
    public static final AmountStyle MIXED = new AmountStyle("", DIGITS, "-" + DIGITS, ".", "", false, 0);

    /** The style of a column that has the values of two. Either may have none. */
    public static @Nullable AmountStyle common(@Nullable AmountStyle one, @Nullable AmountStyle other) {
        return one == null ? other : other == null || other.symbol.equals(one.symbol) ? one : MIXED;
    }

    /** Reads {@link #stored} back. */
    public static AmountStyle ofStored(String text) {
        String[] parts = text.split("\n", -1);
        return new AmountStyle(
                parts[0],
                parts[1],
                parts[2],
                parts[3],
                parts[4],
                Boolean.parseBoolean(parts[5]),
                Integer.parseInt(parts[6]));
    }

    public String stored() {
        return String.join(
                "\n", List.of(symbol, positive, negative, mark, group, String.valueOf(lakhs), String.valueOf(places)));
    }

    public boolean isPercent() {
        return symbol.equals(PERCENT);
    }

    public AmountStyle withPlaces(int count) {
        return new AmountStyle(symbol, positive, negative, mark, group, lakhs, count);
    }

    /** The number that stands in the text of a value: 5 for 0.05, if these are per cents. */
    public BigDecimal figure(BigDecimal value) {
        return (isPercent() ? value.movePointRight(2) : value).stripTrailingZeros();
    }

    /** A value with all its digits, given as its exact text. What is not finite stays as it is. */
    public String write(String exact) {
        return Character.isDigit(exact.charAt(exact.length() - 1)) ? write(new BigDecimal(exact)) : exact;
    }

    public String write(BigDecimal value) {
        BigDecimal size = figure(value).abs();
        String plain = size.setScale(Math.max(places, size.scale())).toPlainString();
        int point = plain.contains(".") ? plain.indexOf('.') : plain.length();
        StringBuilder digits = new StringBuilder(plain.replace(".", mark));
        for (int at = point - 3; at > 0; at -= lakhs ? 2 : 3) {
            digits.insert(at, group);
        }
        return (value.signum() < 0 ? negative : positive).replace(DIGITS, digits);
    }

    /** Text of these numbers would differ from the file's, which a script that asks for it most likely expects. */
    public FurrowException notText() {
        BigDecimal example = isPercent() ? new BigDecimal("0.05") : BigDecimal.valueOf(5);
        return FurrowException.type("this uses " + (isPercent() ? "per cents" : "amounts")
                + " as text, but they are now read as numbers"
                + (symbol.isEmpty() ? "" : ": " + write(example) + " is " + example)
                + ". Use them as they are, write as.numeric(x) or CAST(x AS DOUBLE) to make text of the plain number,"
                + " or keep the file's text with the import setting strip.symbols = FALSE.");
    }
}
