package furrow.engine.store;

import static java.util.Objects.requireNonNullElseGet;

import furrow.engine.column.Blocks;
import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import furrow.engine.column.Encoding;
import furrow.engine.column.StoredColumn;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.DoubleConsumer;

/** Lays staged columns out flat, and writes them in parallel, one block of one column at a time. */
final class StoreWriter {
    private static final int ALIGNMENT = 64;
    private static final int BLOCKS_A_ROUND = 16;

    private final List<StagedColumn> columns;
    private final Job job;
    private final long rows;

    /** The blocks of a column. The last may have no rows; it closes the mask and the pool. */
    private final int blocks;

    /** For each plain text column, how many bytes come before each block, and last, how many there are. */
    private final long[][] textBefore;

    private final List<ColumnLayout> layouts = new ArrayList<>();
    private long size;

    StoreWriter(List<StagedColumn> columns, Job job) {
        this.columns = columns;
        this.job = job;
        rows = columns.getFirst().rows();
        blocks = Math.toIntExact(rows / Blocks.ROWS + 1);
        textBefore = new long[columns.size()][];
        Bounds[] ranges = new Bounds[columns.size()];
        job.forEach(columns.size(), column -> {
            ranges[column] = columns.get(column).range();
            if (columns.get(column).isPlainText()) {
                textBefore[column] = measureText(columns.get(column));
            }
        });
        for (int column = 0; column < ranges.length; column++) {
            layouts.add(layOut(column, ranges[column]));
        }
    }

    /** The bytes of column data. */
    long size() {
        return size;
    }

    /** It uses the columns up: the memory of the rows that are written goes to the system, which needs it for the file. */
    List<ColumnLayout> write(StoreFile file, DoubleConsumer progress) {
        Queue<BlockWriter> idle = new ConcurrentLinkedQueue<>();
        int round = Math.max(BLOCKS_A_ROUND, job.threads());
        for (int done = 0; done < blocks; done += round) {
            int first = done;
            int count = Math.min(round, blocks - first);
            job.forEach(count * columns.size(), task -> {
                BlockWriter writer = requireNonNullElseGet(idle.poll(), () -> new BlockWriter(file, job.monitor()));
                int column = task / count;
                int block = first + task % count;
                long before = columns.get(column).isPlainText() ? textBefore[column][block] : 0;
                writer.write(columns.get(column), layouts.get(column), (long) block * Blocks.ROWS, before);
                idle.add(writer);
                progress.accept((first + (double) task / columns.size()) / blocks);
            });
            if (first + count < blocks) {
                columns.getFirst().releaseBefore((long) (first + count) * Blocks.ROWS);
            }
        }
        return layouts;
    }

    private long[] measureText(StagedColumn column) {
        long[] before = new long[blocks + 1];
        for (int block = 0; block < blocks; block++) {
            before[block + 1] = before[block];
            long end = Math.min(rows, (block + 1L) * Blocks.ROWS);
            for (long row = (long) block * Blocks.ROWS; row < end; ) {
                Part part = column.part(row, end - row);
                before[block + 1] += part.text().remaining();
                row += part.count();
            }
        }
        return before;
    }

    private ColumnLayout layOut(int index, Bounds range) {
        StagedColumn column = columns.get(index);
        Encoding encoding = Packing.encoding(column.type(), range);
        long values = claim(rows * encoding.width());
        long mask = range.missing() ? claim(StoredColumn.maskBytes(rows)) : ColumnLayout.NO_MASK;
        Dictionary.View dictionary = column.dictionary();
        ColumnLayout.Pool pool = null;
        if (dictionary != null) {
            pool = layOutPool(dictionary.size(), dictionary.byteCount(), true);
        } else if (column.isPlainText()) {
            pool = layOutPool(rows, textBefore[index][blocks], false);
        }
        return new ColumnLayout(column.type(), rows, encoding, values, mask, Blocks.forRows(rows), pool);
    }

    private ColumnLayout.Pool layOutPool(long entries, long bytes, boolean distinct) {
        long count = entries + 1;
        Encoding encoding = Packing.encoding(DataType.INTEGER, new Bounds(0, bytes, false));
        long values = claim(count * encoding.width());
        ColumnLayout starts = new ColumnLayout(
                DataType.INTEGER, count, encoding, values, ColumnLayout.NO_MASK, Blocks.forRows(count), null);
        return new ColumnLayout.Pool(starts, claim(bytes), bytes, distinct);
    }

    private long claim(long bytes) {
        long start = size;
        size += (bytes + ALIGNMENT - 1) & -ALIGNMENT;
        return start;
    }
}
