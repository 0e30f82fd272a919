package furrow.engine.group;

import furrow.engine.column.Batch;
import java.util.Arrays;
import java.util.function.LongBinaryOperator;

/** Combines integers by an operation that does not mind their order. */
public final class Folding extends Accumulators.OneNumber {
    private final LongBinaryOperator operation;

    /** {@code none} is the value that the operation changes nothing with. */
    public Folding(int slots, long none, LongBinaryOperator operation) {
        super(slots);
        this.operation = operation;
        Arrays.fill(state, none);
    }

    @Override
    public void add(long[] slots, Batch[] in, int size) {
        for (int i = 0; i < size; i++) {
            state[(int) slots[i]] = combine(state[(int) slots[i]], in[0].values[i]);
        }
    }

    @Override
    long combine(long earlier, long later) {
        return operation.applyAsLong(earlier, later);
    }
}
