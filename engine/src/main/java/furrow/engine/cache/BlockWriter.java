package furrow.engine.cache;

import furrow.engine.column.Batch;
import furrow.engine.column.Blocks;
import furrow.engine.column.Bounds;
import furrow.engine.column.Encoding;
import furrow.engine.column.StoredColumn;
import furrow.engine.task.Monitor;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One worker's buffers for writing {@link Blocks#ROWS} rows of a staged column to their place in a cache file. */
final class BlockWriter {
    private final CacheFile file;
    private final Monitor monitor;
    private final long[] values = new long[Batch.ROWS + 1];
    private final byte[] scratch = new byte[Part.SCRATCH_BYTES];
    private final byte[] bytes = new byte[CacheFile.LONGEST_EXTENT + 8];
    private final long[] mask = new long[Blocks.ROWS / 64 + 2];

    BlockWriter(CacheFile file, Monitor monitor) {
        this.file = file;
        this.monitor = monitor;
    }

    /** Takes the block's first row, and for plain text, how many bytes the rows before it have. */
    void write(StagedColumn column, ColumnLayout layout, long from, long textBefore) {
        int count = (int) Math.min(Blocks.ROWS, column.rows() - from);
        List<Part> parts = new ArrayList<>();
        for (int done = 0; done < count; done += parts.getLast().count()) {
            parts.add(column.part(from + done, count - done));
            addValues(parts.getLast(), column.isPlainText(), layout, from, done);
        }
        flush(layout, from, count);
        if (layout.mask() != ColumnLayout.NO_MASK) {
            writeMask(parts, layout.mask() + from / 8, count);
        }
        ColumnLayout.Pool pool = layout.pool();
        if (pool != null && column.isPlainText()) {
            writePlainText(parts, pool, from, textBefore);
        } else if (from == 0) {
            writeDictionary(column, layout);
        }
    }

    private void addValues(Part part, boolean plainText, ColumnLayout layout, long from, int done) {
        Encoding encoding = layout.encoding();
        Bounds bounds = part.bounds();
        long row = from + done;
        if (plainText) {
            number(row, part.count());
            bounds = new Bounds(row, row + part.count() - 1, bounds.missing());
        }
        if (!part.copyValues(encoding, bytes, done * encoding.width())) {
            if (!plainText) {
                part.readValues(values, scratch);
            }
            Packing.pack(encoding, layout.type(), values, part.count(), bytes, done * encoding.width());
        }
        layout.blocks().add(row, part.count(), bounds, bounds.missing() ? 1 : 0);
    }

    private void number(long first, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = first + i;
        }
    }

    private void writeMask(List<Part> parts, long position, int count) {
        int words = count < Blocks.ROWS ? (int) StoredColumn.maskBytes(count) / 8 : count / 64;
        Arrays.fill(mask, 0, words + 1, 0);
        int done = 0;
        for (Part part : parts) {
            part.markMissing(mask, done, scratch);
            done += part.count();
        }
        Packing.pack(Encoding.WIDE, mask, words, bytes, 0);
        file.writeExtent(position, bytes, 8 * words);
    }

    private void writePlainText(List<Part> parts, ColumnLayout.Pool pool, long from, long before) {
        List<ByteBuffer> texts = new ArrayList<>();
        long position = before;
        int done = 0;
        for (Part part : parts) {
            texts.add(part.text());
            int length = texts.getLast().remaining();
            part.readValues(values, scratch);
            endsToStarts(part.count(), position, length);
            addStarts(pool.starts(), from, done, part.count());
            position += length;
            done += part.count();
        }
        if (done < Blocks.ROWS) {
            values[0] = position;
            addStarts(pool.starts(), from, done++, 1);
        }
        flush(pool.starts(), from, done);
        writeTexts(pool.bytes() + before, texts);
    }

    /** Turns where texts end in their block into where they start in the pool. */
    private void endsToStarts(int count, long position, int length) {
        long shift = position + length - values[count - 1];
        for (int i = count - 1; i > 0; i--) {
            values[i] = length == 0 ? position : values[i - 1] + shift;
        }
        values[0] = position;
    }

    /** Writes nothing for a column that has none. */
    void writeDictionary(StagedColumn column, ColumnLayout layout) {
        Dictionary.View dictionary = column.dictionary();
        ColumnLayout.Pool pool = layout.pool();
        if (dictionary == null || pool == null) {
            return;
        }
        for (int from = 0; from <= dictionary.size(); from += Batch.ROWS) {
            int count = Math.min(Batch.ROWS, dictionary.size() + 1 - from);
            for (int i = 0; i < count; i++) {
                values[i] = dictionary.ends()[from + i];
            }
            addStarts(pool.starts(), from, 0, count);
            flush(pool.starts(), from, count);
        }
        writeTexts(pool.bytes(), List.of(ByteBuffer.wrap(dictionary.bytes(), 0, dictionary.byteCount())));
    }

    private void addStarts(ColumnLayout starts, long from, int done, int count) {
        starts.blocks().add(from + done, count, new Bounds(values[0], values[count - 1], false), 0);
        Packing.pack(
                starts.encoding(),
                values,
                count,
                bytes,
                done * starts.encoding().width());
    }

    private void flush(ColumnLayout layout, long from, int count) {
        int width = layout.encoding().width();
        file.writeExtent(layout.values() + from * width, bytes, count * width);
    }

    private void writeTexts(long start, List<ByteBuffer> texts) {
        long position = start;
        int length = 0;
        for (ByteBuffer text : texts) {
            while (text.hasRemaining()) {
                int count = Math.min(text.remaining(), CacheFile.LONGEST_EXTENT - length);
                text.get(bytes, length, count);
                length += count;
                if (length == CacheFile.LONGEST_EXTENT) {
                    monitor.checkCancelled();
                    file.writeExtent(position, bytes, length);
                    position += length;
                    length = 0;
                }
            }
        }
        file.writeExtent(position, bytes, length);
    }
}
