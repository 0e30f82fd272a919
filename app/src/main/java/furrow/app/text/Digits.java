package furrow.app.text;

import furrow.engine.column.DataType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * Numbers with a fixed count of decimal places. One that is not zero is never written as zero: it gets two digits of
 * its own.
 *
 * @param currency the sign before the digits, or empty
 */
record Digits(Form form, int places, String currency) implements Notation {
    /** In place of a count: each number keeps the places that it has. */
    static final int OWN_PLACES = -1;

    static final Digits SCIENTIFIC = new Digits(Form.SCIENTIFIC, 3, "");
    private static final MathContext TWO_DIGITS = new MathContext(2);

    enum Form {
        BARE,
        SEPARATED,
        PERCENT,
        SCIENTIFIC
    }

    static Digits separated(int places) {
        return new Digits(Form.SEPARATED, places, "");
    }

    Digits withPlaces(int count) {
        return new Digits(form, count, currency);
    }

    @Override
    public Digits withMorePlaces(int more) {
        return places == OWN_PLACES ? this : withPlaces(Math.clamp((long) places + more, 0, DataType.MOST_PLACES));
    }

    @Override
    public String write(String exact) {
        if (form == Form.SCIENTIFIC) {
            return scientific(new BigDecimal(exact));
        }
        if (exact.contains("e+") || (places == OWN_PLACES && exact.contains("e"))) {
            return places == OWN_PLACES ? exact : SCIENTIFIC.write(exact);
        }
        BigDecimal number = new BigDecimal(exact).movePointRight(form == Form.PERCENT ? 2 : 0);
        return (number.signum() < 0 ? "-" : "") + currency + size(number.abs()) + (form == Form.PERCENT ? "%" : "");
    }

    @Override
    public String spreadsheetFormat(String exact) {
        String fraction = places <= 0 ? "" : "." + "0".repeat(places);
        return switch (form) {
            case BARE -> "0" + fraction;
            case SEPARATED -> (currency.isEmpty() ? "" : '"' + currency + '"') + "#,##0" + fraction;
            case PERCENT -> "#,##0" + fraction + "%";
            case SCIENTIFIC -> "0" + fraction + "E+00";
        };
    }

    private String size(BigDecimal number) {
        BigDecimal rounded =
                places == OWN_PLACES ? number.stripTrailingZeros() : number.setScale(places, RoundingMode.HALF_UP);
        if (rounded.signum() == 0 && number.signum() != 0) {
            return number.round(TWO_DIGITS).stripTrailingZeros().toString().replace('E', 'e');
        }
        return form == Form.BARE ? rounded.toPlainString() : Figures.separated(rounded.toPlainString());
    }

    private String scientific(BigDecimal number) {
        BigDecimal rounded = number.round(new MathContext(places + 1));
        int exponent = exponent(rounded);
        return rounded.movePointLeft(exponent).setScale(places, RoundingMode.HALF_UP) + "e" + exponent;
    }

    /** The power of ten of a number's first digit; 0 for zero. */
    static int exponent(BigDecimal number) {
        return number.signum() == 0 ? 0 : number.precision() - number.scale() - 1;
    }
}
