package furrow.engine.io.typed;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.ColumnWriter;
import furrow.engine.column.TextBuffer;
import furrow.engine.column.TextPool;
import furrow.engine.memory.Region;
import furrow.engine.simd.Words;
import furrow.engine.task.Job;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Writes the pool of one piece from a file's bytes. Entries that are not UTF-8 are spelled out. */
public final class PoolWriter {
    private final Job job;
    private final String column;
    private Region bytes;
    private long[] starts;
    private int size;
    private byte[] notAscii = {};

    /** It takes more entries and bytes than expected too, at the price of a copy. */
    public PoolWriter(Job job, String column, int expectedEntries, long expectedBytes) {
        this.job = job;
        this.column = column;
        bytes = job.allocate(expectedBytes);
        starts = new long[expectedEntries + 1];
    }

    public int size() {
        return size;
    }

    public void addAll(TextBuffer given) {
        for (int i = 0; given.start(given.size()) > ColumnCells.LONGEST && i < given.size(); i++) {
            ColumnCells.requireLength(column, given.length(i));
        }
        TextBuffer texts = areUtf8(given) ? given : spelled(given);
        int count = texts.size();
        long used = starts[size];
        int length = texts.start(count);
        if (used + length > bytes.segment().byteSize()) {
            Region larger = job.allocate(2 * used + length);
            MemorySegment.copy(bytes.segment(), 0, larger.segment(), 0, used);
            job.free(bytes);
            bytes = larger;
        }
        MemorySegment.copy(texts.bytes(), 0, bytes.segment(), JAVA_BYTE, used, length);
        if (size + count >= starts.length) {
            starts = Arrays.copyOf(starts, 2 * size + count + 1);
        }
        for (int i = 1; i <= count; i++) {
            starts[size + i] = used + texts.start(i);
        }
        size += count;
    }

    public TextPool finish() {
        ColumnWriter writer = ColumnWriter.ofRowNumbers(job, size + 1, starts[size] + 1);
        Batch batch = new Batch(size + 1);
        for (int from = 0; from <= size; from += batch.size) {
            batch.reset(Math.min(Batch.ROWS, size + 1 - from));
            System.arraycopy(starts, from, batch.values, 0, batch.size);
            writer.write(from, batch, new Bounds(starts[from], starts[from + batch.size - 1], false));
        }
        return new TextPool(writer.finish(), bytes.segment().asSlice(0, starts[size]), false, List.of(bytes));
    }

    /** Entries are all valid if they are so back to back, and each starts with a character. */
    private boolean areUtf8(TextBuffer texts) {
        int length = texts.start(texts.size());
        if (Words.isAscii(texts.bytes(), 0, length)) {
            return true;
        }
        for (int i = 0; i < texts.size(); i++) {
            if (texts.length(i) > 0 && !TextBuffer.startsCharacter(texts.bytes()[texts.start(i)])) {
                return false;
            }
        }
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        notAscii = notAscii.length < texts.bytes().length ? new byte[texts.bytes().length] : notAscii;
        ByteBuffer in = ByteBuffer.wrap(notAscii, 0, Words.dropAscii(texts.bytes(), 0, length, notAscii));
        CharBuffer sink = CharBuffer.allocate(Batch.ROWS);
        CoderResult result;
        do {
            result = decoder.decode(in, sink.clear(), true);
        } while (result.isOverflow());
        return !result.isError();
    }

    private static TextBuffer spelled(TextBuffer texts) {
        TextBuffer spelled = new TextBuffer();
        for (int i = 0; i < texts.size(); i++) {
            spelled.add(JavaValues.text(Arrays.copyOfRange(texts.bytes(), texts.start(i), texts.end(i))));
        }
        return spelled;
    }
}
