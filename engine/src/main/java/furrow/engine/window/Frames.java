package furrow.engine.window;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ColumnWriter;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.column.TextPool;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.Morsels;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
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
 * @param sliding whether the edges mostly move forward from one frame to the next
 */
public record Frames(Window window, List<Column> edges, boolean sliding) {
    Frames(Window window, List<Column> edges) {
        this(window, edges, true);
    }

    /** Any number of frames in any order, over so many rows that are their own positions. Results go by frame. */
    public static Frames ofStretches(Job job, long rows, Column starts, Column ends) {
        return inAnyOrder(new Window(job, Groups.single(rows), List.of()), starts, ends);
    }

    /** Frames of as many rows as each position asks for, of which a share lies after the row itself. */
    public static Frames ofLengths(Window window, Column lengths, double shareAhead) {
        Column own = new SequenceColumn(0, window.rows());
        Kernel next = Loops.binary((position, length) ->
                position + Math.max(1, Math.min(length, (long) (length * shareAhead) + 1)));
        Column capped = DerivedColumn.of(
                DataType.INTEGER, Loops.unary(length -> Math.min(length, 2 * RowNumbers.LIMIT)), lengths);
        Column end = DerivedColumn.of(DataType.INTEGER, next, own, capped);
        Column start = DerivedColumn.of(DataType.INTEGER, Loops.binary((last, length) -> last - length), end, capped);
        Cuts parts = window.parts();
        return inAnyOrder(
                window, within(start, parts.firsts(), parts.ends()), within(end, parts.firsts(), parts.ends()));
    }

    /** For each position, the rows whose key is after its limit and not after its own key. */
    public static Frames after(Window window, Column keys, Column limits) {
        Job job = window.job();
        Column start = Columns.copy(job, ValueEdge.of(window, keys, limits, true));
        return new Frames(window, List.of(start, window.peers().ends()));
    }

    private static Frames inAnyOrder(Window window, Column starts, Column ends) {
        Job job = window.job();
        List<Column> edges = List.of(Columns.flatten(job, starts), Columns.flatten(job, ends));
        return new Frames(window, edges, edges.stream().allMatch(edge -> Sort.isAscending(job, edge)));
    }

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
            end = positions(Loops.binary(Math::max), window.rows(), start, end);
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
        return positions(
                Loops.ternary((own, least, most) -> Math.max(least, Math.min(most, own))),
                position.rows(),
                position,
                from,
                to);
    }

    private static Column positions(Kernel kernel, long rows, Column... inputs) {
        return DerivedColumn.of(DataType.INTEGER, kernel.bounded(_ -> Bounds.ofRows(rows + 1, false)), inputs);
    }

    /** The same frames, for inputs and results that go by position. */
    public Frames byPosition() {
        return new Frames(new Window(window.job(), Groups.single(window.rows()), List.of()), edges, sliding);
    }

    public long count() {
        return edges.getFirst().rows();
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
        return positions(size, window.rows(), edges.toArray(Column[]::new));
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
        return byRow(readByFrame(type, pool, newReader));
    }

    /**
     * Like {@link #read}, for readers that pay for each step that an edge moves. Frames in no order are taken by blocks of
     * their starts, and within one by their ends, which bounds the steps of both.
     */
    Column readNearby(DataType type, @Nullable TextPool pool, Supplier<Reader> newReader) {
        if (sliding) {
            return read(type, pool, newReader);
        }
        Job job = window.job();
        long block = 1 + (long) ((double) window.rows() / Math.sqrt((double) count()));
        Column blocks = positions(Loops.unary(start -> start / block), window.rows(), edges.getFirst());
        Column order = Sort.order(job, SortKey.ascending(List.of(blocks, edges.getLast())));
        Frames sorted = new Frames(
                window,
                edges.stream().map(edge -> GatheredColumn.of(edge, order)).toList());
        return byRow(
                GatheredColumn.of(sorted.readByFrame(type, pool, newReader), RowNumbers.invert(job, order, count())));
    }

    private Column byRow(Column byFrame) {
        return count() == window.rows() ? window.byRow(byFrame) : byFrame;
    }

    private Column readByFrame(DataType type, @Nullable TextPool pool, Supplier<Reader> newReader) {
        Job job = window.job();
        long rows = count();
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
        return writer.finish();
    }
}
