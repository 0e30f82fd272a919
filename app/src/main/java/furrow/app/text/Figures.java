package furrow.app.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** Counts and times, written for a glance. */
public final class Figures {
    private static final MathContext THREE_DIGITS = new MathContext(3);

    private Figures() {}

    /** A count with its thousands marked: {@code 1,204}. */
    public static String count(long count) {
        return separated(Long.toString(count));
    }

    /** A number without an exponent, with the thousands of its whole part marked. */
    static String separated(String number) {
        StringBuilder digits = new StringBuilder(number);
        int point = number.indexOf('.');
        for (int at = (point < 0 ? number.length() : point) - 3; at > (number.charAt(0) == '-' ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** A count of things: {@code 1 row}, {@code 1,204 rows}. */
    public static String count(long count, String thing) {
        return count(count) + " " + thing + (count == 1 ? "" : "s");
    }

    public static String size(long rows, int columns) {
        return count(rows, "row") + " × " + count(columns, "column");
    }

    /** A size to three digits: {@code 1.50 MB}. */
    public static String bytes(long bytes) {
        return scaled(bytes, List.of("B", "kB", "MB", "GB"));
    }

    /** A time to three digits, in a unit that keeps it from rounding to zero. */
    public static String time(long nanos) {
        return scaled(nanos, List.of("ns", "µs", "ms", "s"));
    }

    private static String scaled(long amount, List<String> units) {
        BigDecimal rounded = new BigDecimal(amount, THREE_DIGITS);
        int thousands = Math.min(3, (rounded.precision() - rounded.scale() - 1) / 3);
        return rounded.movePointLeft(3 * thousands).toPlainString() + " " + units.get(thousands);
    }
}
