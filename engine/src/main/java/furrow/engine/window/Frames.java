package furrow.engine.window;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ColumnWriter;
import furrow.engine.column.DataType;
import furrow.engine.column.TextPool;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.Morsels;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The frames of all rows of a window.
 *
 * @param edges for each piece of a frame, where it starts and where it ends, by position. A frame has one piece, or up
 *     to three if something is excluded. A piece never ends before it starts
 */
public record Frames(Window window, List<Column> edges) {
    /**
     * Finds the edges.
     *
     * @param limits for each edge that goes by value: the window's key, and the limit in the same type, by position
     */
    public static Frames of(Window window, Frame frame, List<Column> limits) {
        Column start = edge(window, frame.start(), false, limits);
        Column end = edge(window, frame.end(), true, limits.subList(Math.max(0, limits.size() - 2), limits.size()));
        if (mayCross(frame.start(), frame.end())) {
            start = Columns.settle(window.job(), start);
            end = positions(Loops.binary(Math::max), start, end);
        }
        if (frame.exclusion() == Frame.Exclusion.NO_OTHERS) {
            return new Frames(window, List.of(start, end));
        }
        Column from = Columns.settle(window.job(), start);
        Column to = Columns.settle(window.job(), end);
        Cuts own = Cuts.everywhere(window.rows());
        Cuts gap = frame.exclusion() == Frame.Exclusion.CURRENT_ROW ? own : window.peers();
        List<Column> edges = new ArrayList<>(List.of(from, within(gap.firsts(), from, to)));
        if (frame.exclusion() == Frame.Exclusion.TIES) {
            edges.addAll(List.of(within(own.firsts(), from, to), within(own.ends(), from, to)));
        }
        edges.addAll(List.of(within(gap.ends(), from, to), to));
        return new Frames(window, edges);
    }

    private static boolean mayCross(Frame.Edge start, Frame.Edge end) {
        return start.step() != Frame.Step.UNBOUNDED
                && end.step() != Frame.Step.UNBOUNDED
                && (start.distance() > end.distance()
                        || start.step() == Frame.Step.VALUE
                        || end.step() == Frame.Step.VALUE);
    }

    private static Column edge(Window window, Frame.Edge edge, boolean isEnd, List<Column> limits) {
        Cuts parts = window.parts();
        long distance = edge.distance() + (isEnd ? 1 : 0);
        return switch (edge.step()) {
            case UNBOUNDED -> isEnd ? parts.ends() : parts.firsts();
            case ROWS -> parts.moved(distance);
            case PEERS -> {
                Column position = window.peers().firstsOfLater(distance);
                yield edge.distance() == 0 ? position : within(position, parts.firsts(), parts.ends());
            }
            case VALUE -> ValueEdge.of(window, limits.get(0), limits.get(1), isEnd);
        };
    }

    private static Column within(Column position, Column from, Column to) {
        return positions(Loops.ternary((own, least, most) -> Math.max(least, Math.min(most, own))), position, from, to);
    }

    private static Column positions(Kernel kernel, Column... inputs) {
        return DerivedColumn.of(
                DataType.INTEGER, kernel.bounded(_ -> Bounds.ofRows(inputs[0].rows() + 1, false)), inputs);
    }

    /** How many rows the frame of each row has. */
    public Column sizes() {
        return window.countsByRow(sizesByPosition());
    }

    Column sizesByPosition() {
        Kernel size = (in, out) -> {
            Arrays.fill(out.values, 0, out.size, 0);
            for (int k = 0; k < in.length; k += 2) {
                for (int i = 0; i < out.size; i++) {
                    out.values[i] += in[k + 1].values[i] - in[k].values[i];
                }
            }
        };
        return positions(size, edges.toArray(Column[]::new));
    }

    /** Works out values for positions from their frames. Each thread has its own. */
    interface Reader {
        /** Is told that the next batch starts a morsel, which must not depend on those that the thread had before. */
        default void startMorsel() {}

        /** {@code out} has its size already. */
        void read(Batch[] edges, Batch out);
    }

    /** The values that readers give, by row. Workers share even one partition. */
    Column read(DataType type, @Nullable TextPool pool, Supplier<Reader> newReader) {
        Job job = window.job();
        long rows = window.rows();
        long morselRows = job.tuning().morselRows();
        ColumnWriter writer = new ColumnWriter(job, type, rows, null, pool);
        job.spread(Morsels.count(job, rows), () -> {
            Reader reader = newReader.get();
            Batch out = new Batch(rows);
            Batch[] batches = edges.stream().map(_ -> new Batch(rows)).toArray(Batch[]::new);
            return morsel -> {
                reader.startMorsel();
                long end = Math.min(rows, (morsel + 1) * morselRows);
                Morsels.scan(job, edges.getFirst(), morsel * morselRows, end, batches[0], (at, first) -> {
                    for (int k = 1; k < batches.length; k++) {
                        edges.get(k).read(at, first.size, batches[k]);
                    }
                    out.reset(first.size);
                    reader.read(batches, out);
                    writer.write(at, out);
                });
            };
        });
        return window.byRow(writer.finish());
    }
}
