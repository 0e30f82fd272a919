package furrow.engine.kernel;

import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import java.math.BigDecimal;
import java.util.Arrays;

/**
 * Tests whether two values of one type differ. Missing equals missing, and NaN equals NaN.
 *
 * @param tolerance how far apart two numbers may be; it means nothing for other types
 */
public record Unequal(DataType type, double tolerance) implements Kernel.Test {
    /** For each row, whether two columns differ in it. */
    public static Column between(Column one, Column other, double tolerance) {
        return DerivedColumn.of(DataType.LOGICAL, new Unequal(one.type(), tolerance), one, other);
    }

    @Override
    public boolean seesMissing() {
        return true;
    }

    @Override
    public void apply(Batch[] in, Batch out) {
        Batch left = in[0];
        Batch right = in[1];
        Arrays.fill(out.values, 0, out.words(), 0);
        if (type.isText()) {
            markTexts(left.texts(), right.texts(), out);
        } else {
            left.fillMissing(0);
            right.fillMissing(0);
            markValues(left.values, right.values, out);
        }
        for (int word = 0; word < out.words(); word++) {
            long either = left.missing[word] | right.missing[word];
            out.values[word] = (out.values[word] & ~either) | (left.missing[word] ^ right.missing[word]);
        }
    }

    private static void markTexts(TextBuffer left, TextBuffer right, Batch out) {
        for (int i = 0; i < out.size; i++) {
            boolean same = Arrays.equals(
                    left.bytes(), left.start(i), left.end(i), right.bytes(), right.start(i), right.end(i));
            out.values[i >>> 6] |= same ? 0 : 1L << i;
        }
    }

    /** Most values are the same bits, and those are skipped many at a time. */
    private void markValues(long[] left, long[] right, Batch out) {
        long ticks = type.isQuantity() && !type.isDouble() && tolerance > 0 ? ticks() : 0;
        for (int i = 0, skipped; (skipped = Arrays.mismatch(left, i, out.size, right, i, out.size)) >= 0; i++) {
            i += skipped;
            boolean near = type.isDouble()
                    ? areNear(longBitsToDouble(left[i]), longBitsToDouble(right[i]))
                    : Long.compareUnsigned(Math.max(left[i], right[i]) - Math.min(left[i], right[i]), ticks) <= 0;
            out.values[i >>> 6] |= near ? 0 : 1L << i;
        }
    }

    private long ticks() {
        return BigDecimal.valueOf(tolerance)
                .movePointRight(type.places())
                .min(BigDecimal.valueOf(Long.MAX_VALUE))
                .longValue();
    }

    private boolean areNear(double left, double right) {
        if (tolerance == 0 || !Double.isFinite(left) || !Double.isFinite(right)) {
            return left == right || (Double.isNaN(left) && Double.isNaN(right));
        }
        // 1.11 and 1.1 are within 0.01 as they are written, though their doubles are a little further apart.
        double beyond = Math.abs(left - right) - tolerance;
        return beyond <= 0
                || (beyond <= Math.ulp(left) + Math.ulp(right)
                        && BigDecimal.valueOf(left)
                                        .subtract(BigDecimal.valueOf(right))
                                        .abs()
                                        .compareTo(BigDecimal.valueOf(tolerance))
                                <= 0);
    }
}
