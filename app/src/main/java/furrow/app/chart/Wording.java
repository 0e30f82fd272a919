package furrow.app.chart;

import furrow.app.text.CellFormat;
import furrow.app.text.Figures;
import furrow.app.text.NumberStyle;
import furrow.app.text.Visible;
import furrow.engine.chart.Interval;
import furrow.engine.column.DataType;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How charts and summaries word values, intervals and shares. */
public final class Wording {
    private static final int LONGEST_TEXT = 200;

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
