package furrow.app.chart;

import furrow.app.text.CellFormat;
import furrow.app.text.Figures;
import furrow.app.text.NumberStyle;
import furrow.app.text.Visible;
import furrow.engine.chart.Interval;
import furrow.engine.chart.Period;
import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How charts and summaries word values, intervals and shares. */
public final class Wording {
    private static final int LONGEST_TEXT = 200;
    private static final int EXACT_DIGITS = 15;
    private static final int LONG_NAME = 28;

    private Wording() {}

    /** An exact value, with the thousands of a long number marked. Years and other short numbers stay bare. */
    public static String value(DataType type, @Nullable String exact) {
        if (exact != null && type.isQuantity() && exact.matches("-?\\d{5,}(\\.\\d+)?")) {
            return NumberStyle.THOUSANDS.write(exact);
        }
        return "".equals(exact)
                ? "\"\""
                : Visible.cut(new CellFormat(type, 0, NumberStyle.EXACT).show(exact), LONGEST_TEXT);
    }

    /** The values of one column. Dates that all start a month, a quarter or a year are named as such. */
    static List<String> values(DataType type, List<@Nullable String> exact) {
        List<String> present = exact.stream().flatMap(Stream::ofNullable).toList();
        Optional<Period> period =
                type.is(DataType.Kind.DATE) ? Optional.of(TickLabels.commonPeriod(present)) : Optional.empty();
        int shared = type.isText() ? sharedStart(present) : 0;
        return exact.stream()
                .map(own -> period.flatMap(
                                common -> own == null ? Optional.empty() : TickLabels.period(type, common, own))
                        .orElseGet(() -> own == null || shared == 0
                                ? value(type, own)
                                : Visible.ELLIPSIS + value(type, own.substring(shared))))
                .toList();
    }

    /** The length of the words that long texts all start with. Cut at their ends, such texts would all look alike. */
    private static int sharedStart(List<String> texts) {
        if (texts.size() < 2 || texts.stream().allMatch(text -> text.length() <= LONG_NAME)) {
            return 0;
        }
        String first = texts.getFirst();
        int common = texts.stream()
                .mapToInt(text -> Arrays.mismatch(first.toCharArray(), text.toCharArray()))
                .filter(length -> length >= 0)
                .min()
                .orElse(0);
        int words = Math.max(first.lastIndexOf(' ', common - 1), first.lastIndexOf('/', common - 1)) + 1;
        return words >= LONG_NAME / 2 ? words : 0;
    }

    /** A computed figure, to two places or to seven digits, whichever says more. */
    static String number(double value) {
        return rounded(value, 7, 2);
    }

    /** A figure for a legend, to the whole number or to three digits, and more where the legend spans little. */
    static String brief(double value, double spread) {
        int shared = spread > 0 ? (int) Math.log10(Math.abs(value) / spread) : 0;
        return rounded(value, 3 + Math.clamp(shared, 0, EXACT_DIGITS - 3), 0);
    }

    private static String rounded(double value, int digits, int places) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? CellFormat.MISSING : ValueText.of(value);
        }
        BigDecimal exact = BigDecimal.valueOf(value);
        int whole = exact.precision() - exact.scale();
        if (whole > EXACT_DIGITS || whole < -digits) {
            return ValueText.of(exact.round(new MathContext(digits)).doubleValue());
        }
        BigDecimal round = exact.setScale(Math.max(places, digits - whole), RoundingMode.HALF_UP)
                .stripTrailingZeros();
        // Large amounts line up as money does.
        int shown = round.scale() > 0 && whole >= digits - places ? places : Math.max(0, round.scale());
        return String.format(Locale.ROOT, "%,." + shown + "f", round);
    }

    public static String interval(DataType type, Interval values) {
        String from = value(type, values.from());
        return values.holdsOneValue()
                ? from
                : from + (values.closed() ? " to " : " to under ") + value(type, values.to());
    }

    /** A share that never reads as none or all unless it is. */
    public static String percent(long part, long whole) {
        double percent = 100.0 * part / Math.max(1, whole);
        if (part == 0 || part == whole) {
            return part == 0 ? "0%" : "100%";
        }
        return percent < 0.1
                ? "<0.1%"
                : percent > 99.9
                        ? ">99.9%"
                        : String.format(Locale.ROOT, percent < 9.95 || percent >= 99.5 ? "%.1f%%" : "%.0f%%", percent);
    }

    /** Such as {@code 1,204 rows (12%)}. */
    public static String rows(long part, long whole) {
        return Figures.count(part, "row") + " (" + percent(part, whole) + ")";
    }
}
