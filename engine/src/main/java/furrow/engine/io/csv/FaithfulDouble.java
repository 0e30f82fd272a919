package furrow.engine.io.csv;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Turns digits into a double and proves that it gives them back, by computing with about twice a double's precision. */
final class FaithfulDouble {
    /** Within these powers of ten, no step overflows or loses precision near zero. */
    private static final int MOST_EXPONENT = 270;

    /** Made on first use. Threads may race to make the same one. */
    private static final @Nullable Power[] POWERS = new Power[2 * MOST_EXPONENT + 1];

    /** A power of ten as the sum of its nearest double and the rest. */
    private record Power(double near, double rest) {
        static Power of(int exponent) {
            BigDecimal exact = BigDecimal.ONE.scaleByPowerOfTen(exponent);
            return new Power(
                    exact.doubleValue(),
                    exact.subtract(new BigDecimal(exact.doubleValue())).doubleValue());
        }
    }

    private FaithfulDouble() {}

    /**
     * The double nearest to {@code digits * 10^exponent}, or NaN unless it is sure that rounding this double to the last
     * of the digits restores them. The digits count without a sign.
     */
    static double of(long digits, int exponent) {
        if (Math.abs(exponent) > MOST_EXPONENT) {
            return Double.NaN;
        }
        Power power = POWERS[exponent + MOST_EXPONENT];
        if (power == null) {
            power = Power.of(exponent);
            POWERS[exponent + MOST_EXPONENT] = power;
        }
        // Digits that a double cannot hold are taken in two parts.
        long lowBits = digits & 0x7FF & (-(digits >>> 53) >> 63);
        double high = digits >= 0 ? (double) (digits - lowBits) : 0x1p11 * (digits >>> 11);
        double rough = high * power.near;
        double correction = Math.fma(high, power.near, -rough) + (high * power.rest + lowBits * power.near);
        double value = rough + correction;
        double error = correction - (value - rough);
        boolean surelyNearest = value + error * (1 + 0x1p-30) == value;
        return surelyNearest && Math.abs(error) < (0.5 - 0x1p-24) * power.near ? value : Double.NaN;
    }
}
