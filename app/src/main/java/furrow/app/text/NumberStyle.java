package furrow.app.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.stream.Stream;

/** The ways in which a column's numbers can be written. None of them shows a number that is not zero as zero. */
@SuppressWarnings("ImmutableEnumChecker") // The format is only used under the lock.
public enum NumberStyle {
    EXACT("Exact", ""),
    THOUSANDS("Exact with Separators", "#,##0.###"),
    WHOLE("Whole Number", "#,##0"),
    TWO_DECIMALS("Two Decimals", "#,##0.00"),
    FOUR_DECIMALS("Four Decimals", "#,##0.0000"),
    PERCENT("Percent", "#,##0.0%"),
    SCIENTIFIC("Scientific", "0.000E0");

    private final String label;
    private final DecimalFormat format;

    NumberStyle(String label, String pattern) {
        this.label = label;
        DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(Locale.ROOT);
        symbols.setExponentSeparator("e");
        format = new DecimalFormat(pattern, symbols);
        format.setRoundingMode(RoundingMode.HALF_UP);
        if (pattern.endsWith("#")) {
            format.setMaximumFractionDigits(Integer.MAX_VALUE);
        }
    }

    /** The style that is stored under this name; exact for an unknown one. */
    public static NumberStyle named(String name) {
        return Stream.of(values())
                .filter(style -> style.name().equals(name))
                .findFirst()
                .orElse(EXACT);
    }

    public String label() {
        return label;
    }

    /** Writes a finite number, given as its exact text. */
    public synchronized String write(String exact) {
        if (this == EXACT
                || (this != SCIENTIFIC && exact.contains("e+"))
                || (this == THOUSANDS && exact.contains("e"))) {
            return exact;
        }
        BigDecimal number = new BigDecimal(exact);
        String written = format.format(number);
        if (number.signum() == 0 || written.chars().anyMatch(c -> c >= '1' && c <= '9')) {
            return written;
        }
        BigDecimal small = (this == PERCENT ? number.movePointRight(2) : number).round(new MathContext(2));
        return small.stripTrailingZeros().toString().replace('E', 'e') + (this == PERCENT ? "%" : "");
    }
}
