package furrow.engine.cache;

import static java.util.Objects.requireNonNullElseGet;

import furrow.engine.column.Blocks;
import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import furrow.engine.column.Encoding;
import furrow.engine.column.Places;
import furrow.engine.column.StoredColumn;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;

/** Lays staged columns out flat, and writes them in parallel, one block of one column at a time. A column that
 * is nearly all missing is sparse instead: it takes room only for its values. */
final class CacheWriter {
    private static final int ALIGNMENT = 64;
    private static final int BLOCKS_A_ROUND = 16;
    private static final int ROWS_A_SPARSE_VALUE = 64;
    private static final int FEWEST_SPARSE_ROWS = 1024;

    private final List<StagedColumn> columns;
    private final boolean countsDoubles;
    private final Job job;
    private final long rows;

    /** The blocks of a column. The last may have no rows; it closes the mask and the pool. */
    private final int blocks;

    /** For each plain text column, how many bytes come before each block, and last, how many there are. */
    private final long[][] textBefore;

    private final List<ColumnLayout> layouts = new ArrayList<>();
    private long size;

    /** The flag lets doubles with few places be stored as counts, which the format of saved tables lacks. */
    CacheWriter(List<StagedColumn> columns, boolean countsDoubles, Job job) {
        this.countsDoubles = countsDoubles;
        this.columns = columns;
        this.job = job;
        rows = columns.getFirst().rows();
        blocks = Math.toIntExact(rows / Blocks.ROWS + 1);
        textBefore = new long[columns.size()][];
        StagedColumn.Census[] censuses = new StagedColumn.Census[columns.size()];
        job.forEach(columns.size(), column -> {
            censuses[column] = columns.get(column).census();
            if (columns.get(column).isPlainText()) {
                textBefore[column] = measureText(columns.get(column));
            }
        });
        for (int column = 0; column < censuses.length; column++) {
            layouts.add(layOut(column, censuses[column]));
        }
    }

    /** The bytes of column data. */
    long size() {
        return size;
    }

    boolean hasSparse() {
        return layouts.stream().anyMatch(layout -> layout.places() != null);
    }

    /** It uses the columns up: the memory of the rows that are written goes to the system, which needs it for the file. */
    List<ColumnLayout> write(CacheFile file, DoubleConsumer progress) {
        writeSparse(file);
        int[] flat = IntStream.range(0, columns.size())
                .filter(column -> layouts.get(column).places() == null)
                .toArray();
        Queue<BlockWriter> idle = new ConcurrentLinkedQueue<>();
        int round = Math.max(BLOCKS_A_ROUND, job.threads());
        for (int done = 0; done < blocks; done += round) {
            int first = done;
            int count = Math.min(round, blocks - first);
            job.forEach(count * flat.length, task -> {
                BlockWriter writer = requireNonNullElseGet(idle.poll(), () -> new BlockWriter(file, job.monitor()));
                int column = flat[task / count];
                int block = first + task % count;
                long before = columns.get(column).isPlainText() ? textBefore[column][block] : 0;
                writer.write(columns.get(column), layouts.get(column), (long) block * Blocks.ROWS, before);
                idle.add(writer);
                progress.accept((first + (double) task / flat.length) / blocks);
            });
            if (first + count < blocks) {
                columns.getFirst().releaseBefore((long) (first + count) * Blocks.ROWS);
            }
        }
        return layouts;
    }

    private void writeSparse(CacheFile file) {
        if (!hasSparse()) {
            return;
        }
        job.forEachWith(columns.size(), () -> {
            SparseWriter values = new SparseWriter(file);
            BlockWriter texts = new BlockWriter(file, job.monitor());
            return column -> {
                ColumnLayout layout = layouts.get(column);
                ColumnLayout.Places places = layout.places();
                if (places != null) {
                    values.write(columns.get(column), layout, places.numbers());
                    texts.writeDictionary(columns.get(column), layout);
                }
            };
        });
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

    private ColumnLayout layOut(int index, StagedColumn.Census census) {
        StagedColumn column = columns.get(index);
        boolean sparse =
                rows >= FEWEST_SPARSE_ROWS && census.present() * ROWS_A_SPARSE_VALUE <= rows && !column.isPlainText();
        long count = sparse ? census.present() : rows;
        Encoding encoding =
                Packing.encoding(column.type(), census.range(), countsDoubles ? census.places() : Places.MANY);
        long values = claim(count * encoding.width());
        long mask = census.range().missing() && !sparse ? claim(StoredColumn.maskBytes(rows)) : ColumnLayout.NO_MASK;
        Dictionary.View dictionary = column.dictionary();
        ColumnLayout.Pool pool = null;
        if (dictionary != null) {
            pool = layOutPool(dictionary.size(), dictionary.byteCount(), true);
        } else if (column.isPlainText()) {
            pool = layOutPool(rows, textBefore[index][blocks], false);
        }
        ColumnLayout.Places places = sparse ? new ColumnLayout.Places(layOutNumbers(count, rows), rows) : null;
        return new ColumnLayout(column.type(), count, encoding, values, mask, Blocks.forRows(count), pool, places);
    }

    private ColumnLayout.Pool layOutPool(long entries, long bytes, boolean distinct) {
        return new ColumnLayout.Pool(layOutNumbers(entries + 1, bytes), claim(bytes), bytes, distinct);
    }

    private ColumnLayout layOutNumbers(long count, long greatest) {
        Encoding encoding = Packing.encoding(DataType.INTEGER, new Bounds(0, greatest, false));
        long values = claim(count * encoding.width());
        return new ColumnLayout(
                DataType.INTEGER, count, encoding, values, ColumnLayout.NO_MASK, Blocks.forRows(count), null, null);
    }

    private long claim(long bytes) {
        long start = size;
        size += (bytes + ALIGNMENT - 1) & -ALIGNMENT;
        return start;
    }
}
