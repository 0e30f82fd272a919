package furrow.engine.group;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.Batch;
import furrow.engine.error.FurrowException;

/** Combines each value with the result before it. From a group's first missing value on, all are missing. */
public final class Running implements Runs.GroupScan {
    private final Step step;
    private final boolean doubles;
    private long state;
    private boolean broken;

    /** How two values combine. A product is only of doubles. */
    public enum Step {
        SUM,
        PRODUCT,
        MIN,
        MAX
    }

    public Running(Step step, boolean doubles) {
        this.step = step;
        this.doubles = doubles;
    }

    @Override
    public void run(Batch batch, int from, int to, boolean startsGroup) {
        int end = broken && !startsGroup ? from : batch.nextMissing(from, to);
        state = startsGroup ? batch.values[from] : state;
        int first = startsGroup ? from + 1 : from;
        state = doubles ? runDoubles(batch.values, first, end) : runIntegers(batch.values, first, end);
        broken = end < to;
        for (int row = end; row < to; row++) {
            batch.setMissing(row);
        }
    }

    private long runDoubles(long[] values, int from, int to) {
        double result = longBitsToDouble(state);
        for (int i = from; i < to; i++) {
            double value = longBitsToDouble(values[i]);
            result = switch (step) {
                case SUM -> result + value;
                case PRODUCT -> result * value;
                case MIN -> Math.min(result, value);
                case MAX -> Math.max(result, value);
            };
            values[i] = doubleToRawLongBits(result);
        }
        return doubleToRawLongBits(result);
    }

    private long runIntegers(long[] values, int from, int to) {
        long result = state;
        for (int i = from; i < to; i++) {
            result = step == Step.SUM
                    ? add(result, values[i])
                    : step == Step.MIN ? Math.min(result, values[i]) : Math.max(result, values[i]);
            values[i] = result;
        }
        return result;
    }

    private static long add(long total, long value) {
        long sum = total + value;
        if (((total ^ sum) & (value ^ sum)) < 0) {
            throw FurrowException.value("the running total does not fit a 64-bit integer. Use as.numeric() first.");
        }
        return sum;
    }
}
