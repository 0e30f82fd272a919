package furrow.engine.window;

import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Groups;
import furrow.engine.group.Runs;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.kernel.RowSet;
import furrow.engine.task.Job;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds, for each row, another row whose value it takes. A row number is missing where there is no such row. */
public final class Picks {
    private static final long MOST_MEMBERS = 1L << 28;

    private Picks() {}

    /** The row that is so many earlier in the partition; later, for a negative distance. */
    public static Column earlier(Window window, long distance) {
        Runs runs = window.runs();
        long back = Math.clamp(distance, -window.rows(), window.rows());
        Column edges = window.partitions()
                .spread(window.job(), GatheredColumn.slice(runs.starts(), back >= 0 ? 0 : 1, runs.count()));
        Kernel earlier =
                Loops.binary((position, edge) -> (position - back >= edge) == (back >= 0) ? position - back : -1);
        return runs.rowsAt(RowNumbers.missingOutside(
                DerivedColumn.of(DataType.INTEGER, earlier, window.positions(), edges), window.rows()));
    }

    /**
     * Like {@link #earlier}, with a distance for each row, which may count the other way.
     *
     * @param counted only rows in which it is present are counted; null for all rows
     */
    public static Column neighbour(Window window, Column distances, boolean later, @Nullable Column counted) {
        long rows = window.rows();
        if (counted == null && distances instanceof ConstantColumn same && !same.missing()) {
            return earlier(window, Math.clamp(same.value(), -rows, rows) * (later ? -1 : 1));
        }
        Column steps = DerivedColumn.of(
                DataType.INTEGER,
                Loops.unary(distance -> Math.clamp(distance, -rows, rows) * (later ? 1 : -1)),
                window.arranged(distances));
        Column own = new SequenceColumn(0, rows);
        // What follows the row, what precedes it, or itself, from which the step picks.
        Kernel start = Loops.ternary((step, position, first) -> step < 0 ? first : position + Long.signum(step));
        Kernel end = Loops.ternary((step, position, last) -> step > 0 ? last : position + 1 + Long.signum(step));
        Column n = DerivedColumn.of(DataType.INTEGER, Loops.unary(step -> step == 0 ? 1 : step), steps);
        Frames sides = new Frames(
                window,
                List.of(
                        DerivedColumn.of(
                                DataType.INTEGER,
                                start,
                                steps,
                                own,
                                window.parts().firsts()),
                        DerivedColumn.of(
                                DataType.INTEGER,
                                end,
                                steps,
                                own,
                                window.parts().ends())));
        return nthByPosition(sides, n, counted);
    }

    /**
     * The n-th row of each frame, from its end if n is negative.
     *
     * @param counted only rows in which it is present are counted; null for all rows
     */
    public static Column nth(Frames frames, Column n, @Nullable Column counted) {
        return nthByPosition(
                frames, n instanceof ConstantColumn ? n : frames.window().arranged(n), counted);
    }

    private static Column nthByPosition(Frames frames, Column n, @Nullable Column counted) {
        Window window = frames.window();
        Job job = window.job();
        Column rows = window.runs().order();
        List<Column> edges = frames.edges();
        if (counted != null) {
            Column present = Columns.copy(
                    job, DerivedColumn.of(DataType.LOGICAL, new IsMissing(false, true), window.arranged(counted)));
            Column before = Columns.offsets(job, present);
            rows = GatheredColumn.of(rows, RowSet.where(job, present));
            edges = edges.stream().map(edge -> GatheredColumn.of(before, edge)).toList();
        }
        return window.byRow(Columns.copy(job, new GatheredColumn(rows, pick(edges, n, rows.rows()))));
    }

    private static Column pick(List<Column> edges, Column n, long limit) {
        Kernel pick = (in, out) -> {
            int count = in.length - 1;
            for (int i = 0; i < out.size; i++) {
                long wanted = in[count].values[i];
                long skip = wanted > 0 ? wanted - 1 : ~wanted;
                long found = -1;
                for (int k = 0; k < count && skip >= 0; k += 2) {
                    int piece = wanted > 0 ? k : count - 2 - k;
                    long from = in[piece].values[i];
                    long to = in[piece + 1].values[i];
                    found = skip >= to - from ? -1 : wanted > 0 ? from + skip : to - 1 - skip;
                    skip -= to - from;
                }
                out.values[i] = found;
            }
        };
        Column[] inputs = Stream.concat(edges.stream(), Stream.of(n)).toArray(Column[]::new);
        return RowNumbers.missingOutside(DerivedColumn.of(DataType.INTEGER, pick, inputs), limit);
    }

    /** The rows of all frames, with a group for each position. */
    public record Members(Column rows, Groups groups) {}

    /** Lists every frame in full, which serves any aggregate but costs as much as the frames are long. */
    public static Members members(Frames frames) {
        Window window = frames.window();
        Job job = window.job();
        Column sizes = Columns.copy(job, frames.sizesByPosition());
        long total = Columns.offsets(job, sizes).get(window.rows());
        if (total > MOST_MEMBERS) {
            throw FurrowException.limit(String.format(
                    Locale.ROOT,
                    "this function goes through every row of every frame, at most %,d in all, and there are %,d."
                            + " Use shorter frames, or fewer rows.",
                    MOST_MEMBERS,
                    total));
        }
        Groups groups = Groups.ofSizes(job, sizes);
        Column positions = pick(
                frames.edges().stream().map(edge -> groups.spread(job, edge)).toList(),
                RelabelledColumn.plus(groups.ranks(job), 1),
                window.rows());
        return new Members(Columns.copy(job, window.runs().rowsAt(positions)), groups);
    }
}
