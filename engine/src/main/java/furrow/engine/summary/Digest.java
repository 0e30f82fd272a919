package furrow.engine.summary;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.kernel.Morsels;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/**
 * A hash of a table's names, types, key and cells, in their order, however they are stored. Workspaces hold these, so
 * the same table must have the same digest in every release.
 */
public final class Digest {
    private static final Hasher64 HASHER = Hashing.komihash5_0();
    private static final long MISSING = 0x6D697373696E6721L;

    private Digest() {}

    /** {@code known} remembers the hash of each column. */
    public static String of(Table table, Map<Column, Long> known, Job job) {
        HashStream64 hash = HASHER.hashStream().putLong(table.rows());
        for (int position = 0; position < table.width(); position++) {
            Column column = table.column(position);
            Long cells = known.get(column);
            if (cells == null) {
                cells = cellsOf(column, job);
                known.put(column, cells);
            }
            hash.putByteArray(table.names().get(position).getBytes(UTF_8))
                    .putString(column.type().kind().name())
                    .putInt(column.type().places())
                    .putLong(cells);
        }
        table.key().forEach(hash::putString);
        return HexFormat.of().toHexDigits(hash.getAsLong());
    }

    /** A sum over the rows, which does not depend on how they are shared out. */
    private static long cellsOf(Column column, Job job) {
        LongAdder total = new LongAdder();
        Morsels.scan(job, column, (from, batch) -> total.add(sumOf(column.type(), from, batch)));
        return total.sum();
    }

    private static long sumOf(DataType type, long from, Batch batch) {
        TextBuffer texts = type.isText() ? batch.texts() : null;
        long sum = 0;
        for (int row = 0; row < batch.size; row++) {
            long value;
            if (batch.isMissing(row)) {
                value = MISSING;
            } else if (texts != null) {
                value = HASHER.hashBytesToLong(texts.bytes(), texts.start(row), texts.length(row));
            } else {
                value = type.isDouble() ? Double.doubleToLongBits(batch.doubleAt(row)) : batch.values[row];
            }
            sum += HASHER.hashLongLongToLong(from + row, value);
        }
        return sum;
    }
}
