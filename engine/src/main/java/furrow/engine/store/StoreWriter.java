package furrow.engine.store;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.util.Objects.requireNonNull;

import furrow.engine.column.Batch;
import furrow.engine.column.Blocks;
import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import furrow.engine.column.Encoding;
import furrow.engine.column.StoredColumn;
import furrow.engine.task.Job;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.IntConsumer;

/** Lays staged columns out flat, and writes them in parallel, one block of one column at a time. */
final class StoreWriter {
    private static final int ALIGNMENT = 64;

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

    List<ColumnLayout> write(StoreFile file, DoubleConsumer progress) {
        job.forEachWith(Math.multiplyExact(blocks, columns.size()), () -> new Worker(file, progress));
        return layouts;
    }

    private long[] measureText(StagedColumn column) {
        long[] before = new long[blocks + 1];
        Batch scratch = new Batch(1);
        for (int block = 0; block < blocks; block++) {
            before[block + 1] = before[block];
            long end = Math.min(rows, (block + 1L) * Blocks.ROWS);
            for (long row = (long) block * Blocks.ROWS; row < end; ) {
                int count = (int) Math.min(end - row, column.restOfPiece(row));
                before[block + 1] += column.plainText(row, count, scratch).byteSize();
                row += count;
            }
        }
        return before;
    }

    private ColumnLayout layOut(int index, Bounds range) {
        StagedColumn column = columns.get(index);
        Encoding encoding = Encoding.of(column.type(), range);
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
        Encoding encoding = Encoding.of(DataType.INTEGER, new Bounds(0, bytes, false));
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

    private final class Worker implements IntConsumer {
        private final StoreFile file;
        private final DoubleConsumer progress;
        private final Batch batch = new Batch();
        private final byte[] bytes = new byte[StoreFile.LONGEST_EXTENT];
        private final MemorySegment buffer = MemorySegment.ofArray(bytes);
        private final long[] mask = new long[Blocks.ROWS / 64 + 2];
        private long textPosition;
        private int textLength;

        Worker(StoreFile file, DoubleConsumer progress) {
            this.file = file;
            this.progress = progress;
        }

        @Override
        public void accept(int task) {
            int index = task / blocks;
            int block = task % blocks;
            StagedColumn column = columns.get(index);
            ColumnLayout layout = layouts.get(index);
            long from = (long) block * Blocks.ROWS;
            int count = (int) Math.min(Blocks.ROWS, rows - from);
            writeValues(column, layout, from, count);
            Dictionary.View dictionary = column.dictionary();
            if (column.isPlainText()) {
                writePlainText(column, requireNonNull(layout.pool()), from, count, textBefore[index][block]);
            } else if (dictionary != null && block == 0) {
                writeDictionary(dictionary, requireNonNull(layout.pool()));
            }
            progress.accept((double) task / blocks / columns.size());
        }

        private void writeValues(StagedColumn column, ColumnLayout layout, long from, int count) {
            boolean masked = layout.mask() != ColumnLayout.NO_MASK;
            int maskWords = count < Blocks.ROWS ? (int) StoredColumn.maskBytes(count) / 8 : count / 64;
            Arrays.fill(mask, 0, masked ? maskWords : 0, 0);
            for (int done = 0; done < count; done += batch.size) {
                column.readPart(from + done, count - done, batch);
                if (column.isPlainText()) {
                    number(from + done);
                }
                pack(layout, from, done);
                for (int word = 0, at = done >>> 6; batch.hasMissing && word < batch.words(); word++, at++) {
                    mask[at] |= batch.missing[word] << done;
                    mask[at + 1] |= batch.missing[word] >>> 1 >>> (63 - done);
                }
            }
            flushValues(layout, from, count);
            if (masked) {
                MemorySegment.copy(mask, 0, buffer, JAVA_LONG_UNALIGNED, 0, maskWords);
                file.writeExtent(layout.mask() + from / 8, bytes, 8 * maskWords);
            }
        }

        private void number(long first) {
            for (int i = 0; i < batch.size; i++) {
                batch.values[i] = first + i;
            }
        }

        private void writePlainText(StagedColumn column, ColumnLayout.Pool pool, long from, int count, long before) {
            List<MemorySegment> texts = new ArrayList<>();
            long position = before;
            for (int done = 0; done < count; done += batch.size) {
                int part = Math.min(count - done, column.restOfPiece(from + done));
                MemorySegment text = column.plainText(from + done, part, batch);
                column.readPart(from + done, part, batch);
                endsToStarts(position, text.byteSize());
                pack(pool.starts(), from, done);
                position += text.byteSize();
                texts.add(text);
            }
            boolean last = count < Blocks.ROWS;
            if (last) {
                batch.reset(1);
                batch.values[0] = position;
                pack(pool.starts(), from, count);
            }
            flushValues(pool.starts(), from, last ? count + 1 : count);
            writeTexts(pool.bytes() + before, texts);
        }

        /** Turns where texts end in their piece into where they start in the pool. */
        private void endsToStarts(long position, long length) {
            long[] values = batch.values;
            batch.reset(batch.size);
            if (length == 0) {
                Arrays.fill(values, 0, batch.size, position);
                return;
            }
            long shift = position + length - values[batch.size - 1];
            System.arraycopy(values, 0, values, 1, batch.size - 1);
            for (int i = 1; i < batch.size; i++) {
                values[i] += shift;
            }
            values[0] = position;
        }

        private void writeDictionary(Dictionary.View dictionary, ColumnLayout.Pool pool) {
            int[] starts = dictionary.ends();
            for (int from = 0; from <= dictionary.size(); from += Batch.ROWS) {
                batch.reset(Math.min(Batch.ROWS, dictionary.size() + 1 - from));
                for (int i = 0; i < batch.size; i++) {
                    batch.values[i] = starts[from + i];
                }
                pack(pool.starts(), from, 0);
                flushValues(pool.starts(), from, batch.size);
            }
            writeTexts(
                    pool.bytes(),
                    List.of(MemorySegment.ofArray(dictionary.bytes()).asSlice(0, pool.byteCount())));
        }

        private void pack(ColumnLayout layout, long firstRow, int done) {
            layout.blocks().add(firstRow + done, batch, layout.type());
            layout.encoding().pack(batch, buffer, done);
        }

        private void flushValues(ColumnLayout layout, long firstRow, int count) {
            int width = layout.encoding().width();
            file.writeExtent(layout.values() + firstRow * width, bytes, count * width);
        }

        private void writeTexts(long position, List<MemorySegment> texts) {
            textPosition = position;
            for (MemorySegment text : texts) {
                for (long done = 0; done < text.byteSize(); ) {
                    int count = (int) Math.min(text.byteSize() - done, bytes.length - textLength);
                    MemorySegment.copy(text, JAVA_BYTE, done, bytes, textLength, count);
                    done += count;
                    textLength += count;
                    if (textLength == bytes.length) {
                        flushText();
                    }
                }
            }
            flushText();
        }

        private void flushText() {
            job.monitor().checkCancelled();
            file.writeExtent(textPosition, bytes, textLength);
            textPosition += textLength;
            textLength = 0;
        }
    }
}
