package furrow.app.filter;

import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.ZoneId;
import java.util.stream.LongStream;

/** What lies along a range slider: round values between a column's least and greatest, which are given as bits. */
record Scale(DataType type, long least, long greatest, ZoneId zone) {
    private static final int STOPS = 100;

    /** The filter text for two places of the slider, from 0 to 1. A thumb at its end sets no limit. */
    String typed(double low, double high) {
        return low <= 0 && high >= 1 ? "" : (low <= 0 ? "" : at(low)) + ".." + (high >= 1 ? "" : at(high));
    }

    String at(double place) {
        if (place <= 0 || place >= 1) {
            return FilterText.term(type, ValueText.of(type, place <= 0 ? least : greatest, zone));
        }
        BigDecimal span = number(greatest).subtract(number(least));
        BigDecimal step = step(span.divide(BigDecimal.valueOf(STOPS), MathContext.DECIMAL64));
        BigDecimal value = number(least).add(span.multiply(BigDecimal.valueOf(place)));
        BigDecimal round =
                value.subtract(value.remainder(step)).max(number(least)).min(number(greatest));
        return FilterText.term(
                type,
                type.isDouble() ? ValueText.of(round.doubleValue()) : ValueText.of(type, round.longValue(), zone));
    }

    /** The place of a value that {@link #at} gave, or of a number; else the fallback. */
    double placeOf(String text, double fallback) {
        for (int stop = 0; stop <= 10 * STOPS; stop++) {
            double place = stop / (10.0 * STOPS);
            if (at(place).equals(text)) {
                return place;
            }
        }
        if (!type.isQuantity() || !text.matches("-?\\d+\\.?\\d*")) {
            return fallback;
        }
        double from = number(least).doubleValue();
        double value = new BigDecimal(text).movePointRight(type.scale()).doubleValue();
        return Math.clamp((value - from) / (number(greatest).doubleValue() - from), 0, 1);
    }

    private BigDecimal step(BigDecimal most) {
        if (type.hasUnit()) {
            long second = type.unit().perSecond();
            return BigDecimal.valueOf(LongStream.of(3600 * second, 60 * second, second)
                    .filter(ticks -> ticks <= most.doubleValue())
                    .findFirst()
                    .orElse(1));
        }
        BigDecimal power = BigDecimal.ONE.scaleByPowerOfTen(most.precision() - most.scale() - 1);
        return type.isDouble() ? power : type.isQuantity() ? power.max(BigDecimal.ONE) : BigDecimal.ONE;
    }

    private BigDecimal number(long bits) {
        return type.isDouble() ? BigDecimal.valueOf(Double.longBitsToDouble(bits)) : BigDecimal.valueOf(bits);
    }
}
