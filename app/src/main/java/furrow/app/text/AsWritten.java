package furrow.app.text;

import furrow.engine.column.AmountStyle;
import furrow.engine.column.DataType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Amounts and per cents as their file wrote them.
 *
 * @param most the places to which numbers are rounded, unless they would then be zero
 * @param seen the most places of any value so far. A spreadsheet has one count for a whole column
 */
public record AsWritten(AmountStyle style, int most, int seen) implements Notation {
    /** No one writes more, so further digits are left over from a calculation. */
    private static final int WRITTEN_PLACES = 10;

    private static final int CENTS = 2;
    private static final MathContext TWO_DIGITS = new MathContext(2);

    /**
     * Nothing unless the values of this type are amounts of one kind.
     *
     * @param computed whether it is for figures that are calculated from those, such as means
     */
    public static Optional<Notation> of(DataType type, boolean computed) {
        return Optional.ofNullable(type.style())
                .filter(style -> !style.symbol().isEmpty())
                .map(style -> new AsWritten(
                        style, Math.max(style.places(), computed ? CENTS : WRITTEN_PLACES), style.places()));
    }

    @Override
    public String write(String exact) {
        return style.write(rounded(exact));
    }

    @Override
    public String spreadsheetFormat(String exact) {
        int places = Math.max(seen, placesOf(exact));
        String digits = (style.group().isEmpty() ? "0" : "#,##0") + (places == 0 ? "" : "." + "0".repeat(places));
        return section(style.positive(), digits) + ";" + section(style.negative(), digits);
    }

    @Override
    public Notation withMorePlaces(int more) {
        int places = Math.clamp((long) style.places() + more, 0, DataType.MOST_PLACES);
        return new AsWritten(style.withPlaces(places), places, places);
    }

    @Override
    public Notation widenedFor(@Nullable String[] values) {
        int places = seen;
        for (String value : values) {
            places = value != null && CellFormat.isFiniteNumber(DataType.DOUBLE, value)
                    ? Math.max(places, placesOf(value))
                    : places;
        }
        return new AsWritten(style, most, places);
    }

    private int placesOf(String exact) {
        return style.figure(rounded(exact)).scale();
    }

    private BigDecimal rounded(String exact) {
        BigDecimal value = new BigDecimal(exact);
        BigDecimal near = value.setScale(most + (style.isPercent() ? 2 : 0), RoundingMode.HALF_UP);
        return near.signum() == 0 ? value.round(TWO_DIGITS) : near;
    }

    /** All but the digits and the per cent sign, which a spreadsheet must understand, stands between quotes. */
    private static String section(String template, String digits) {
        return template.replaceAll("[^#%]+", "\"$0\"").replace(AmountStyle.DIGITS, digits);
    }
}
