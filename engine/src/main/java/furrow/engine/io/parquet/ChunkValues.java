package furrow.engine.io.parquet;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.TextBuffer;
import furrow.engine.column.TextPool;
import furrow.engine.task.Monitor;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Holds one column of a row group as its pages will: which rows are missing, and the values of the others, or their
 * codes into a dictionary if that is smaller. It belongs to one thread, and is used over and over.
 */
final class ChunkValues {
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    final long[] missing;

    /** The present values of a column of numbers, or else its dictionary. */
    final long[] numbers;

    /** The same for a column of bytes. */
    TextBuffer texts = new TextBuffer();

    /** How many numbers or texts there are. */
    int entries;

    int present;

    /** The entry of each present row. Null if each has its own. */
    int @Nullable [] codes;

    private final Monitor monitor;
    private final long mostTextBytes;
    private final Batch batch = new Batch();
    private final Numbering byKey;
    private final Numbering byText;
    private TextBuffer spare = new TextBuffer();

    ChunkValues(int mostRows, long mostTextBytes, Monitor monitor) {
        this.monitor = monitor;
        this.mostTextBytes = mostTextBytes;
        missing = new long[Math.ceilDiv(mostRows, Long.SIZE)];
        numbers = new long[mostRows];
        byKey = new Numbering(mostRows);
        byText = new Numbering(mostRows);
    }

    /** Returns false if the rows have too much text for one row group. */
    boolean read(ParquetField field, Column column, long from, int rows) {
        present = 0;
        codes = null;
        texts.clear();
        TextPool pool = column.pool();
        for (int done = 0; done < rows; done += Batch.ROWS) {
            monitor.checkCancelled();
            column.read(from + done, Math.min(Batch.ROWS, rows - done), batch);
            System.arraycopy(batch.missing, 0, missing, done / Long.SIZE, batch.words());
            if (!field.hasBytes() || pool != null) {
                takeNumbers();
            } else if (takeTexts(rows, rows)) {
                present = texts.size();
            } else {
                return false;
            }
        }
        if (field.isRequired() && present < rows) {
            throw new IllegalArgumentException("`" + field.name() + "` is required, and has a missing value");
        }
        entries = present;
        if (field.hasBytes()) {
            return settleTexts(field, pool, rows);
        }
        settleNumbers(field);
        return true;
    }

    private void takeNumbers() {
        if (!batch.hasMissing) {
            System.arraycopy(batch.values, 0, numbers, present, batch.size);
            present += batch.size;
            return;
        }
        int count = present;
        for (int i = 0; i < batch.size; i++) {
            numbers[count] = batch.values[i];
            count += (int) (~batch.missing[i >>> 6] >>> i) & 1;
        }
        present = count;
    }

    /** Takes the batch, which is a part of so many texts for so many rows. */
    private boolean takeTexts(int rows, int count) {
        TextBuffer more = batch.texts();
        if (rows > 1 && texts.start(texts.size()) + (long) more.start(batch.size) > mostTextBytes) {
            return false;
        }
        if (texts.size() == 0) {
            texts.expect(Math.min(mostTextBytes, (long) more.start(batch.size) * count / batch.size));
        }
        if (!batch.hasMissing && more.size() == batch.size) {
            texts.addAll(more);
            return true;
        }
        for (int i = 0; i < batch.size; i++) {
            if (!batch.isMissing(i)) {
                texts.add(more.bytes(), more.start(i), more.end(i));
            }
        }
        return true;
    }

    private void settleNumbers(ParquetField field) {
        if (field.physical() == PhysicalType.INT32) {
            // An unsigned number comes with a sign if it was read just as it is stored.
            long mask = field.isUnsigned() ? 0xFFFF_FFFFL : -1;
            boolean declared = field.logical() instanceof LogicalType.IntType;
            for (int i = 0; i < present; i++) {
                numbers[i] = declared ? numbers[i] & mask : Math.toIntExact(numbers[i]);
            }
        }
        if (field.physical() != PhysicalType.BOOLEAN && present > 0) {
            codeNumbers(mostEntries(field.width()));
        }
    }

    /** The largest dictionary that is, with its codes, smaller than plain values of this many bytes. */
    private int mostEntries(double width) {
        return (int) (present * (1 - PageBuffer.codeWidth(present) / (Byte.SIZE * width)));
    }

    private void codeNumbers(int mostEntries) {
        if (byKey.number(numbers, present, mostEntries)) {
            entries = byKey.size;
            codes = byKey.codes;
            for (int entry = 0; entry < entries; entry++) {
                numbers[entry] = numbers[byKey.firsts[entry]];
            }
        }
    }

    /** A text that repeats its code in the pool is fetched only once. */
    private boolean settleTexts(ParquetField field, @Nullable TextPool pool, int rows) {
        if (pool != null && present > 0) {
            codeNumbers(mostEntries(Long.BYTES));
            for (int done = 0; done < entries; done += Batch.ROWS) {
                monitor.checkCancelled();
                batch.reset(Math.min(Batch.ROWS, entries - done));
                System.arraycopy(numbers, done, batch.values, 0, batch.size);
                batch.pool = pool;
                if (!takeTexts(rows, entries)) {
                    return false;
                }
            }
        }
        for (int entry = 0; field.length() > 0 && entry < entries; entry++) {
            if (texts.length(entry) != field.length()) {
                throw new IllegalArgumentException("`" + field.name() + "` takes " + field.length() + " bytes a value");
            }
        }
        if (codes != null && pool != null && pool.isDistinct()) {
            return true;
        }
        if (codes != null || (field.categories() != null && field.categories().needsDictionary())) {
            codeTexts(entries);
        } else if (present > 0) {
            codeTexts(mostEntries((double) texts.start(present) / present + (field.length() > 0 ? 0 : Integer.BYTES)));
        }
        return true;
    }

    private void codeTexts(int mostEntries) {
        hashTexts();
        if (!byText.number(numbers, entries, mostEntries)) {
            return;
        }
        spare.clear();
        for (int entry = 0; entry < byText.size; entry++) {
            spare.add(texts.bytes(), texts.start(byText.firsts[entry]), texts.end(byText.firsts[entry]));
        }
        separateCollisions();
        if (codes == null) {
            codes = byText.codes;
        } else {
            for (int i = 0; i < present; i++) {
                codes[i] = byText.codes[codes[i]];
            }
        }
        TextBuffer dictionary = spare;
        spare = texts;
        texts = dictionary;
        entries = texts.size();
    }

    private void hashTexts() {
        for (int entry = 0; entry < entries; entry++) {
            numbers[entry] = HASHER.hashBytesToLong(texts.bytes(), texts.start(entry), texts.length(entry));
        }
    }

    /** A text that only shares its hash with an entry gets one of its own. */
    private void separateCollisions() {
        for (int entry = 0; entry < entries; entry++) {
            int code = byText.codes[entry];
            if (!Arrays.equals(
                    texts.bytes(),
                    texts.start(entry),
                    texts.end(entry),
                    spare.bytes(),
                    spare.start(code),
                    spare.end(code))) {
                byText.codes[entry] = spare.size();
                spare.add(texts.bytes(), texts.start(entry), texts.end(entry));
            }
        }
    }
}
