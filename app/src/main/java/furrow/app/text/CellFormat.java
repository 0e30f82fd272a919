package furrow.app.text;

import furrow.engine.column.DataType;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/**
 * How the cells of one column read.
 *
 * @param decimals the longest fraction seen in the column, by which its decimal points are lined up
 * @param morePlaces how many decimal places the user has added to those of the style, or taken away
 * @param automatic what the automatic style means for this column; null if that is the exact value
 */
public record CellFormat(
        DataType type,
        int decimals,
        NumberStyle style,
        int morePlaces,
        @Nullable Notation automatic) {
    public static final String MISSING = "NA";
    private static final int MOST_ZEROS = 4;

    public CellFormat(DataType type, int decimals, NumberStyle style) {
        this(type, decimals, style, 0, null);
    }

    /** The format that shows these values exactly. */
    public static CellFormat of(DataType type, @Nullable String[] sample) {
        return new CellFormat(type, 0, NumberStyle.EXACT).widenedFor(sample);
    }

    /**
     * The format in which a column of this name, with these among its values, is easiest to read.
     *
     * @param computed whether its doubles are known to be the results of a calculation
     */
    public static CellFormat readable(String name, DataType type, @Nullable String[] sample, boolean computed) {
        CellFormat exact = of(type, sample).in(NumberStyle.AUTOMATIC, 0);
        return exact.isNumeric()
                ? exact.withAutomatic(AsWritten.of(type, computed)
                        .map(written -> written.widenedFor(sample))
                        .orElseGet(() -> Automatic.of(name, type, sample, computed)))
                : exact;
    }

    public CellFormat widenedFor(@Nullable String[] values) {
        int most = decimals;
        for (int i = 0; isNumeric() && i < values.length; i++) {
            String value = values[i];
            most = value == null ? most : Math.max(most, fractionDigits(value));
        }
        return new CellFormat(type, most, style, morePlaces, automatic == null ? null : automatic.widenedFor(values));
    }

    public CellFormat in(NumberStyle other, int more) {
        return new CellFormat(type, decimals, other, more, automatic);
    }

    public CellFormat withAutomatic(@Nullable Notation notation) {
        return new CellFormat(type, decimals, style, morePlaces, notation);
    }

    /** Whether the automatic style rounds, to places that depend on the values that it was given. */
    public boolean rounds() {
        return automatic instanceof Automatic numbers && numbers.rounds();
    }

    /** The value in the column's number style. */
    public String styled(@Nullable String exact) {
        Notation notation = style == NumberStyle.EXACT ? null : notation();
        return notation == null || exact == null || !endsInDigit(exact) ? show(exact) : notation.write(exact);
    }

    /** The code under which a spreadsheet shows a value as {@link #styled} does; empty if the type's own will do. */
    public String spreadsheetFormat(String exact) {
        Notation notation = notation();
        return notation == null ? "" : (style.isExact() ? digitsOfAll() : notation).spreadsheetFormat(exact);
    }

    private Notation digitsOfAll() {
        return new Digits(style == NumberStyle.EXACT ? Digits.Form.BARE : Digits.Form.SEPARATED, decimals, "");
    }

    private @Nullable Notation notation() {
        Notation plain = style == NumberStyle.AUTOMATIC ? automatic : isNumeric() ? style.notation() : null;
        return plain == null || morePlaces == 0 ? plain : plain.withMorePlaces(morePlaces);
    }

    /** Whether the cells are numbers, which stand to the right. */
    public boolean isNumeric() {
        return type.isQuantity() || type.is(DataType.Kind.DURATION);
    }

    /** Whether an exact value is written in digits: it is of a numeric type, and neither infinite nor NaN. */
    public static boolean isFiniteNumber(DataType type, String exact) {
        return new CellFormat(type, 0, NumberStyle.EXACT).isNumeric() && endsInDigit(exact);
    }

    /** The whole value. A text that would pass for a missing value gets quotes. */
    public String show(@Nullable String exact) {
        if (exact == null) {
            return MISSING;
        }
        if (type.isText()) {
            return exact.equals(MISSING) ? '"' + exact + '"' : Visible.of(exact);
        }
        if (type.isTimestamp()) {
            return exact.replace('T', ' ');
        }
        int own = isNumeric() ? fractionDigits(exact) : -1;
        if (own < 0 || own >= decimals) {
            return exact;
        }
        return decimals <= MOST_ZEROS
                ? exact + (own == 0 ? "." : "") + "0".repeat(decimals - own)
                : exact + " ".repeat(decimals - own + (own == 0 ? 1 : 0));
    }

    /** The value in at most so many character cells. A number that is not shown whole says so, and keeps its size. */
    public String fit(@Nullable String exact, int cells) {
        String shown = styled(exact);
        if (exact == null || !isNumeric()) {
            return Visible.cut(shown, cells);
        }
        if (shown.length() <= cells) {
            return shown;
        }
        boolean unchosen = style == NumberStyle.EXACT || style == NumberStyle.AUTOMATIC;
        return unchosen && exact.length() <= cells ? exact : approximate(exact, cells);
    }

    /** The cells that the widest of these values takes. */
    public int width(@Nullable String[] values) {
        int widest = 0;
        for (String value : values) {
            widest = Math.max(widest, Visible.width(styled(value)));
        }
        return widest;
    }

    private static String approximate(String exact, int cells) {
        if (endsInDigit(exact)) {
            BigDecimal value = new BigDecimal(exact);
            for (int digits = Math.min(cells, value.precision()); digits > 0; digits--) {
                BigDecimal rounded = value.round(new MathContext(digits));
                int exponent = Digits.exponent(rounded);
                String plain = rounded.toPlainString();
                String scientific = rounded.movePointLeft(exponent).toPlainString() + "e" + exponent;
                if (plain.length() < cells || scientific.length() < cells) {
                    return "≈" + (plain.length() < cells ? plain : scientific);
                }
            }
        }
        return "#".repeat(Math.max(cells, 0));
    }

    /** The digits after the point, or -1 for a number that cannot be lined up. */
    private static int fractionDigits(String number) {
        if (!endsInDigit(number) || number.indexOf('e') >= 0) {
            return -1;
        }
        int point = number.indexOf('.');
        return point < 0 ? 0 : number.length() - point - 1;
    }

    private static boolean endsInDigit(String number) {
        return Character.isDigit(number.charAt(number.length() - 1));
    }
}
