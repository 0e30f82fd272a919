package furrow.engine.io.typed;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.column.Column;
import furrow.engine.column.ColumnWriter;
import furrow.engine.column.DataType;
import furrow.engine.column.DistinctTexts;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.TextBuffer;
import furrow.engine.task.Job;
import org.jspecify.annotations.Nullable;

/** Makes a piece of text from one value after the other. Equal ones share an entry, for as long as they are few. */
public final class RowTexts {
    private static final int MOST_SHARED = 1 << 15;
    private static final int MOST_WAITING_BYTES = 1 << 22;

    private final PoolWriter pool;
    private final ColumnWriter codes;
    private final ColumnWriter.Appender appender;

    /** Null once the different texts have been too many. */
    private @Nullable DistinctTexts shared;

    private final TextBuffer waiting;

    public RowTexts(Job job, String column, long rows) {
        shared = new DistinctTexts();
        waiting = shared.entries();
        pool = new PoolWriter(job, column, 0, 0);
        codes = ColumnWriter.ofRowNumbers(job, rows, rows);
        appender = codes.appender(0);
    }

    /** Adds a value as {@link JavaValues#set} would to a text column. It must be no number and no time. */
    public void add(@Nullable Object value) {
        if (value == null) {
            appender.addMissing();
            return;
        }
        byte[] bytes =
                value instanceof byte[] raw ? raw : JavaValues.textOf(value).getBytes(UTF_8);
        if (shared == null) {
            appender.add((long) pool.size() + waiting.size());
            waiting.add(bytes, 0, bytes.length);
        } else {
            appender.add(shared.numberOf(bytes, 0, bytes.length));
        }
        if (waiting.size() == MOST_SHARED || waiting.start(waiting.size()) > MOST_WAITING_BYTES) {
            shared = null;
            pool.addAll(waiting);
            waiting.clear();
        }
    }

    public Column finish() {
        appender.flush();
        pool.addAll(waiting);
        return new RelabelledColumn(codes.finish(), DataType.TEXT, pool.finish(), 0);
    }
}
