package furrow.engine.kernel;

import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.column.StoredColumn;
import furrow.engine.column.TextPool;
import furrow.engine.error.FurrowException;
import furrow.engine.memory.Region;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A column that is computed from others each time it is read. Nested ones make a pipeline that stays in cache. */
public final class DerivedColumn implements Column {
    private static final long GATHERING = -1;

    /** Fetching up to this share of a batch's rows one by one is faster than reading them all. */
    private static final int SPARSE_SHARE = 16;

    private static final int SPARSE_SHARE_OF_PACKED = 64;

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

    /** Like {@link Column#read}, in a form of the caller's choice. */
    public static void read(Column column, Form form, long from, int count, Batch out) {
        if (column instanceof DerivedColumn derived) {
            out.reset(count);
            derived.compute(from, out, form, false);
        } else if (column instanceof LazyColumn lazy) {
            lazy.read(form, from, count, out);
        } else if (column instanceof GatheredColumn(Column source, SequenceColumn slice)) {
            read(source, form, slice.first() + from, count, out);
        } else if (form == Form.PACKED && column instanceof StoredColumn stored) {
            stored.readPacked(from, count, out);
        } else if (form == Form.DOUBLES && column instanceof StoredColumn stored) {
            stored.readDoubles(from, count, out);
        } else if (form == Form.DOUBLES && column instanceof ConstantColumn constant && !constant.missing()) {
            out.reset(count);
            Arrays.fill(out.doubles(), 0, count, longBitsToDouble(constant.value()));
        } else {
            column.read(from, count, out);
            Form.VALUES.convert(out, form);
        }
    }

    /** Reads a mask of where a condition is true. Missing counts as false, which lets a conjunction stop sooner. */
    static void readTrue(Column condition, long from, int count, Batch out) {
        if (condition instanceof DerivedColumn derived && derived.isConjunction()) {
            out.reset(count);
            derived.compute(from, out, Form.MASK, true);
        } else {
            read(condition, Form.MASK, from, count, out);
            out.reset(count);
        }
    }

    private static boolean isSparse(Batch mask, Column condition) {
        int set = 0;
        for (int word = 0; word < mask.words(); word++) {
            set += Long.bitCount(mask.values[word]);
        }
        boolean quick = condition instanceof DerivedColumn test
                && test.kernel.inputForm() == Form.PACKED
                && test.inputs.getFirst() instanceof StoredColumn;
        return set <= mask.size / (quick ? SPARSE_SHARE_OF_PACKED : SPARSE_SHARE);
    }

    /** Like {@link #readTrue}, but only for the rows of a mask. The others count as false. */
    private static void gatherTrue(Column condition, long from, Batch mask, Batch out) {
        Batch some = out.child(0);
        some.reset(0);
        for (int word = 0; word < mask.words(); word++) {
            some.size = RowSet.expandWord(mask.values[word], from + 64L * word, some.values, some.size);
        }
        condition.gather(some);
        some.fillMissing(0);
        out.reset(mask.size);
        for (int word = 0, next = 0; word < mask.words(); word++) {
            long kept = 0;
            for (long rest = mask.values[word]; rest != 0; rest &= rest - 1) {
                kept |= Long.lowestOneBit(rest) & -some.values[next++];
            }
            out.values[word] = kept;
        }
    }

    /** Whether a condition has a part that must hold, and fails on columns that keep one value in these rows. */
    static boolean failsThroughout(Column condition, long from, long to, Batch scratch) {
        if (condition instanceof DerivedColumn derived && derived.isConjunction()) {
            return derived.inputs.stream().anyMatch(part -> failsThroughout(part, from, to, scratch));
        }
        if (!isLevel(condition, from, to)) {
            return false;
        }
        try {
            readTrue(condition, from, 1, scratch);
            return scratch.values[0] == 0;
        } catch (FurrowException e) {
            // It is for the rows themselves to fail, if the parts before this one let any through.
            return false;
        }
    }

    private static boolean isLevel(Column column, long from, long to) {
        if (column instanceof DerivedColumn derived) {
            return derived.inputs.stream().allMatch(input -> isLevel(input, from, to));
        }
        Bounds bounds = column.bounds(from, to);
        return bounds != null && (bounds.isEmpty() || (bounds.min() == bounds.max() && !bounds.missing()));
    }

    private boolean isConjunction() {
        return kernel instanceof Kernel.Connective connective && connective.isConjunction();
    }

    @Override
    public long pieceEnd(long row) {
        long end = NO_PIECES;
        for (Column input : inputs) {
            end = Math.min(end, input.pieceEnd(row));
        }
        return end;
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
        read(this, Form.VALUES, from, count, out);
    }

    @Override
    public void gather(Batch batch) {
        compute(GATHERING, batch, Form.VALUES, false);
    }

    private void compute(long from, Batch out, Form wanted, boolean onlyTruth) {
        Batch[] in = new Batch[inputs.size()];
        for (int k = 0; k < in.length; k++) {
            in[k] = out.child(k);
            if (onlyTruth && k > 0 && isSparse(in[0], inputs.get(k))) {
                gatherTrue(inputs.get(k), from, in[0], in[k]);
            } else if (onlyTruth) {
                readTrue(inputs.get(k), from, out.size, in[k]);
            } else {
                readInput(inputs.get(k), from, out, in[k]);
            }
            if (k == 0 && from != GATHERING && kernel instanceof Kernel.Connective c && c.isSettledBy(in[0])) {
                System.arraycopy(in[0].values, 0, out.values, 0, out.words());
                Form.MASK.convert(out, wanted);
                return;
            }
        }
        for (int k = 0; k < in.length && !kernel.seesMissing(); k++) {
            out.addMissing(in[k]);
        }
        out.pool = pool;
        runner.run(kernel, in, out);
        if (kernel.outputForm() == Form.MASK) {
            Form.tidyMask(out);
        }
        kernel.outputForm().convert(out, wanted);
    }

    private void readInput(Column input, long from, Batch rowNumbers, Batch out) {
        if (from == GATHERING) {
            out.copyFrom(rowNumbers);
            input.gather(out);
            Form.VALUES.convert(out, kernel.inputForm());
        } else {
            read(input, kernel.inputForm(), from, rowNumbers.size, out);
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
            Bounds bounds = kernel instanceof DoublesWithin ? input.boundsOfNumbers(from, to) : input.bounds(from, to);
            known.add(bounds != null ? bounds : Bounds.ANY);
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

    @Override
    public long unreadBytes(long from, long to, long enough) {
        return inputs.stream()
                .mapToLong(input -> input.unreadBytes(from, to, enough))
                .sum();
    }
}
