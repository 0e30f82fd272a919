package furrow.engine.kernel;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.TextPool;
import furrow.engine.memory.Region;
import furrow.engine.simd.Masks;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A column that is computed from others each time it is read. Nested ones make a pipeline that stays in cache. */
public final class DerivedColumn implements Column {
    private static final long GATHERING = -1;

    private final DataType type;
    private final long rows;
    private final @Nullable TextPool pool;
    private final Kernel kernel;
    private final List<Column> inputs;
    private final Runner runner;

    /** Runs the kernel, which lets a caller time it or place its failures. */
    @FunctionalInterface
    public interface Runner {
        void run(Kernel kernel, Batch[] in, Batch out);
    }

    public DerivedColumn(
            DataType type, long rows, @Nullable TextPool pool, Kernel kernel, List<Column> inputs, Runner runner) {
        this.type = type;
        this.rows = rows;
        this.pool = pool;
        this.kernel = kernel;
        this.inputs = inputs;
        this.runner = runner;
    }

    public static Column of(DataType type, Kernel kernel, Column... inputs) {
        return new DerivedColumn(type, inputs[0].rows(), null, kernel, List.of(inputs), Kernel::apply);
    }

    /** Reads a logical column as a mask in the first words of {@code out.values}: set where present and true. */
    public static void readMask(Column logical, long from, int count, Batch out) {
        if (logical instanceof DerivedColumn derived && derived.kernel instanceof Kernel.Test) {
            out.reset(count);
            derived.compute(from, out);
        } else {
            logical.read(from, count, out);
            pack(out);
        }
    }

    @Override
    public DataType type() {
        return type;
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public void read(long from, int count, Batch out) {
        out.reset(count);
        compute(from, out);
        expandMask(out);
    }

    @Override
    public void gather(Batch batch) {
        compute(GATHERING, batch);
        expandMask(batch);
    }

    private void compute(long from, Batch out) {
        Batch[] in = new Batch[inputs.size()];
        for (int k = 0; k < in.length; k++) {
            in[k] = out.child(k);
            readInput(inputs.get(k), from, out, in[k]);
            if (k == 0 && from != GATHERING && kernel instanceof Kernel.Connective c && c.isSettledBy(in[0])) {
                System.arraycopy(in[0].values, 0, out.values, 0, out.words());
                return;
            }
        }
        for (int k = 0; k < in.length && !kernel.seesMissing(); k++) {
            out.addMissing(in[k]);
        }
        out.pool = pool;
        runner.run(kernel, in, out);
        if (kernel instanceof Kernel.Test) {
            tidyMask(out);
        }
    }

    private void readInput(Column input, long from, Batch rowNumbers, Batch out) {
        boolean asMask = kernel instanceof Kernel.Connective;
        if (from == GATHERING) {
            out.copyFrom(rowNumbers);
            input.gather(out);
            if (asMask) {
                pack(out);
            }
        } else if (asMask) {
            readMask(input, from, rowNumbers.size, out);
        } else {
            input.read(from, rowNumbers.size, out);
        }
    }

    private static void pack(Batch logicals) {
        // Word k of the mask overwrites only values that words up to k were made from.
        Masks.within(logicals.values, logicals.words(), 1, 1, logicals.values);
        tidyMask(logicals);
    }

    private static void tidyMask(Batch mask) {
        for (int word = 0; mask.hasMissing && word < mask.words(); word++) {
            mask.values[word] &= ~mask.missing[word];
        }
        mask.clipMask(mask.values);
    }

    private void expandMask(Batch batch) {
        long[] values = batch.values;
        for (int word = kernel instanceof Kernel.Test ? batch.words() - 1 : -1; word >= 0; word--) {
            long bits = values[word];
            for (int bit = 0; bit < 64; bit++) {
                values[64 * word + bit] = bits >>> bit & 1;
            }
        }
    }

    @Override
    public @Nullable TextPool pool() {
        return pool;
    }

    @Override
    public @Nullable Bounds bounds(long from, long to) {
        List<Bounds> known = new ArrayList<>();
        for (Column input : inputs) {
            Bounds bounds = input.bounds(from, to);
            known.add(bounds != null ? bounds : new Bounds(Long.MIN_VALUE, Long.MAX_VALUE, true));
        }
        Bounds bounds = kernel.bounds(known);
        if (bounds != null) {
            return bounds;
        }
        if (pool != null) {
            return Bounds.ofRows(pool.size(), true);
        }
        return type.equals(DataType.LOGICAL) ? new Bounds(0, 1, true) : null;
    }

    @Override
    public void regions(Consumer<Region> visitor) {
        inputs.forEach(input -> input.regions(visitor));
        if (pool != null) {
            pool.regions(visitor);
        }
    }
}
