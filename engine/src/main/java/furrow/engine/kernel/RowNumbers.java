package furrow.engine.kernel;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Batch;
import furrow.engine.column.Blocks;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.Encoding;
import furrow.engine.column.SequenceColumn;
import furrow.engine.column.StoredColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.memory.Region;
import furrow.engine.task.Job;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** Row numbers that operators scatter into memory, four bytes each. */
public final class RowNumbers {
    /** The most rows that can be sorted, joined or laid out by group. */
    public static final long LIMIT = Integer.MAX_VALUE;

    private static final Encoding FOUR_BYTES = new Encoding(4, 0);

    private RowNumbers() {}

    public static Region allocate(Job job, long count) {
        return job.allocate(4L * checked(count));
    }

    public static int checked(long count) {
        if (count > LIMIT) {
            throw FurrowException.limit(String.format(
                    Locale.ROOT,
                    "this step takes at most %,d rows, not %,d. Filter or aggregate first.",
                    LIMIT,
                    count));
        }
        return (int) count;
    }

    /** At most so many rows, one from each equal stretch. Their places within those vary, in case the data has a period. */
    public static Column sample(long rows, int most) {
        SplittableRandom random = new SplittableRandom(most);
        long[] chosen = new long[(int) Math.min(rows, most)];
        Arrays.setAll(chosen, k -> k * (rows / chosen.length) + random.nextLong(rows / chosen.length));
        return ArrayColumn.of(DataType.INTEGER, chosen);
    }

    /** The whole region as a column of numbers below the limit. */
    public static StoredColumn column(Region region, long limit) {
        long count = region.segment().byteSize() / 4;
        Blocks blocks = Blocks.within(count, Bounds.ofRows(limit, false));
        return new StoredColumn(
                DataType.INTEGER, count, FOUR_BYTES, region.segment(), null, blocks, null, List.of(region));
    }

    /** For distinct numbers below a limit, the position at which each stands. The others get 0. */
    public static Column invert(Job job, Column numbers, long limit) {
        if (numbers instanceof SequenceColumn(long first, long rows) && first == 0 && rows == limit) {
            return numbers;
        }
        Region positions = Scatter.fill(
                job,
                limit,
                numbers.rows() < limit ? 0 : null,
                target -> Morsels.scan(job, numbers, (from, batch) -> scatter(from, batch, target)));
        return column(positions, numbers.rows());
    }

    /** For each of {@code rows} rows, its last position among the row numbers, or a missing value. */
    public static Column positions(Job job, Column rowNumbers, long rows) {
        // In order, because the last of several equal row numbers must win.
        return positions(job, rowNumbers, rows, action -> Morsels.scanInOrder(job, rowNumbers, action));
    }

    /** Like {@link #positions}, but in parallel: of several equal row numbers, any may win. */
    public static Column positionsOfDistinct(Job job, Column rowNumbers, long rows) {
        return positions(job, rowNumbers, rows, action -> Morsels.scan(job, rowNumbers, action));
    }

    private static Column positions(Job job, Column rowNumbers, long rows, Consumer<Morsels.BatchAction> scan) {
        Region positions =
                Scatter.fill(job, rows, -1, target -> scan.accept((from, batch) -> scatter(from, batch, target)));
        return missingOutside(column(positions, checked(rowNumbers.rows())), rowNumbers.rows());
    }

    /** The same numbers, but missing where they are not rows of a column of this length. */
    public static Column missingOutside(Column numbers, long rows) {
        Kernel kernel = (in, out) -> {
            System.arraycopy(in[0].values, 0, out.values, 0, out.size);
            long[] inside = in[0].values;
            in[0].within(0, rows - 1, inside);
            for (int word = 0; word < out.words(); word++) {
                out.missing[word] |= ~inside[word];
            }
            out.clipMask(out.missing);
            out.hasMissing = true;
        };
        return DerivedColumn.of(DataType.INTEGER, kernel.bounded(_ -> Bounds.ofRows(rows, true)), numbers);
    }

    private static void scatter(long firstPosition, Batch rows, Scatter positions) {
        for (int i = 0; i < rows.size; i++) {
            if (!rows.hasMissing || !rows.isMissing(i)) {
                positions.set(rows.values[i], (int) (firstPosition + i));
            }
        }
    }
}
