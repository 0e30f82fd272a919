package furrow.engine.io.typed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import furrow.engine.column.Column;
import furrow.engine.column.ColumnWriter;
import furrow.engine.column.DataType;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.TextBuffer;
import furrow.engine.task.Job;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes a piece of text from one value after the other. Equal ones share an entry, for as long as they are few. */
public final class RowTexts {
    private static final int MOST_SHARED = 1 << 15;
    private static final int MOST_WAITING_BYTES = 1 << 22;
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private final PoolWriter pool;
    private final ColumnWriter codes;
    private final ColumnWriter.Appender appender;
    private final TextBuffer waiting = new TextBuffer();

    /** The waiting entries, counted from 1, by their hash. Null once they have been too many. */
    private int @Nullable [] slots;

    public RowTexts(Job job, String column, long rows) {
        pool = new PoolWriter(job, column, 0, 0);
        codes = ColumnWriter.ofRowNumbers(job, rows, rows);
        appender = codes.appender(0);
        slots = new int[4 * Integer.highestOneBit(Math.clamp(rows, 1, MOST_SHARED))];
    }

    /** Adds a value as {@link JavaValues#set} would to a text column. It must be no number and no time. */
    public void add(@Nullable Object value) {
        if (value == null) {
            appender.addMissing();
            return;
        }
        byte[] bytes =
                value instanceof byte[] raw ? raw : JavaValues.textOf(value).getBytes(UTF_8);
        int entry = slots == null ? waiting.size() : find(slots, bytes);
        appender.add((long) pool.size() + entry);
        if (entry == waiting.size()) {
            waiting.add(bytes, 0, bytes.length);
            if (waiting.size() == MOST_SHARED || waiting.start(waiting.size()) > MOST_WAITING_BYTES) {
                slots = null;
                pool.addAll(waiting);
                waiting.clear();
            }
        }
    }

    /** The waiting entry with these bytes, or else the next one, which it notes. */
    private int find(int[] table, byte[] bytes) {
        for (int slot = (int) HASHER.hashBytesToLong(bytes); ; slot++) {
            int entry = table[slot & (table.length - 1)] - 1;
            if (entry < 0) {
                table[slot & (table.length - 1)] = waiting.size() + 1;
                return waiting.size();
            }
            if (Arrays.equals(waiting.bytes(), waiting.start(entry), waiting.end(entry), bytes, 0, bytes.length)) {
                return entry;
            }
        }
    }

    public Column finish() {
        appender.flush();
        pool.addAll(waiting);
        return new RelabelledColumn(codes.finish(), DataType.TEXT, pool.finish(), 0);
    }
}
