package furrow.engine.window;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.kernel.ClassCopies;
import furrow.engine.sort.TextSort;
import furrow.engine.task.Job;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Statistics of moving frames, by row. Their cost does not grow with the length of a frame. */
public final class Moving {
    private static final ClassCopies SLIDERS = new ClassCopies(MethodHandles.lookup(), Slider.class);

    private Moving() {}

    /** One piece of the frames, on one thread. */
    interface Piece {
        /** Makes it start afresh, since the last digits of a sum depend on where it started. */
        void forget();

        /** The states for a batch of frames, together with those of any other pieces. */
        long[] slide(Batch starts, Batch ends, long @Nullable [] others);

        /** The results for the last batch. */
        void finish(Batch out);
    }

    /**
     * What the threads share.
     *
     * @param inputs one or two, by position
     * @param leafShift the power of two of the rows in the smallest node
     */
    record Task(
            Job job,
            Fold fold,
            List<Column> inputs,
            long frames,
            long fewest,
            int longestTail,
            int leafShift,
            AtomicReferenceArray<long @Nullable []> nodes) {
        long rows() {
            return inputs.getFirst().rows();
        }

        /** The first batch is missing wherever either is. */
        void read(long from, Batch[] batches) {
            job.monitor().checkCancelled();
            for (int k = 0; k < inputs.size(); k++) {
                inputs.get(k).read(from, (int) Math.min(Batch.ROWS, rows() - from), batches[k]);
            }
            batches[0].addMissing(batches[1]);
        }
    }

    /**
     * A count, sum, mean, product, extreme or measure of spread. Rows with a missing input are left out.
     *
     * @param inputs by row. A product and the measures of spread take doubles
     * @param fewest the result is missing if a frame has fewer rows left
     */
    public static Column of(Frames frames, WindowFunction function, List<Column> inputs, long fewest) {
        Column x = inputs.getFirst();
        DataType type = x.type();
        boolean mean = function == WindowFunction.AVG;
        boolean greatest = function == WindowFunction.MAX;
        List<Column> arranged = inputs.stream().map(frames.window()::arranged).toList();
        return switch (function) {
            case COUNT -> slide(frames, new Folds.Count(), DataType.INTEGER, arranged, fewest);
            case SUM, AVG ->
                slide(
                        frames,
                        sum(x, mean),
                        mean ? DataType.DOUBLE : type.equals(DataType.LOGICAL) ? DataType.INTEGER : type,
                        arranged,
                        fewest);
            case PRODUCT -> slide(frames, new Folds.Product(), DataType.DOUBLE, arranged, fewest);
            case MIN, MAX ->
                type.isText()
                        ? GatheredColumn.of(x, rowOfExtreme(frames, x, greatest))
                        : slide(frames, new Folds.Extreme(greatest, type.isDouble()), type, arranged, fewest);
            default -> slide(frames, new Spread(function, inputs.size() == 2), DataType.DOUBLE, arranged, fewest);
        };
    }

    private static Fold sum(Column x, boolean mean) {
        if (x.type().isDouble()) {
            return new Folds.DoubleSum(mean);
        }
        double unit = Math.pow(10, x.type().scale());
        Bounds bounds = Objects.requireNonNullElse(x.bounds(), Bounds.ANY);
        return Math.max(-(double) bounds.min(), (double) bounds.max()) * (double) x.rows() < 0x1p62
                ? new Folds.SmallSum(mean, unit)
                : new Folds.LargeSum(mean, unit);
    }

    /** The first row of each frame that has its least or its greatest value. */
    public static Column rowOfExtreme(Frames frames, Column values, boolean greatest) {
        Window window = frames.window();
        Column ordered = values.type().isText() ? TextSort.ranks(window.job(), values) : values;
        Fold fold =
                new Folds.PositionOf(new Folds.Extreme(greatest, values.type().isDouble()));
        List<Column> inputs = List.of(window.arranged(ordered), new SequenceColumn(0, window.rows()));
        return window.runs().rowsAt(slide(frames, fold, DataType.INTEGER, inputs, 1));
    }

    private static Column slide(Frames frames, Fold fold, DataType type, List<Column> inputs, long fewest) {
        if (!frames.sliding()) {
            return Jumping.of(frames, fold, type, inputs, fewest);
        }
        Job job = frames.window().job();
        long rows = frames.window().rows();
        int tail = job.tuning().morselRows() / 16;
        int shift = Integer.numberOfTrailingZeros(Integer.highestOneBit(Math.max(2, tail / 16)));
        Task task = new Task(
                job,
                fold,
                inputs,
                frames.count(),
                fewest,
                (int) Math.min(rows, tail),
                shift,
                new AtomicReferenceArray<>((int) ((2 * rows) >>> shift) + 1));
        return frames.read(
                type,
                null,
                () -> new Sliding(Stream.generate(() -> (Piece) SLIDERS.create(fold, task))
                        .limit(frames.edges().size() / 2)
                        .toList()));
    }

    private record Sliding(List<Piece> pieces) implements Frames.Reader {
        @Override
        public void startMorsel() {
            pieces.forEach(Piece::forget);
        }

        @Override
        public void read(Batch[] edges, Batch out) {
            long[] states = null;
            for (int k = 0; k < pieces.size(); k++) {
                states = pieces.get(k).slide(edges[2 * k], edges[2 * k + 1], states);
            }
            pieces.getLast().finish(out);
        }
    }
}
