package furrow.engine.io.typed;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.cache.Cells;
import furrow.engine.cache.PieceBuilder;
import furrow.engine.column.Batch;
import furrow.engine.column.DataType;
import furrow.engine.column.Shape;
import furrow.engine.column.ValueText;
import furrow.engine.io.Malformed;
import furrow.engine.simd.Words;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One column's cells in the batch that a reader is filling. A cell that is not set is missing. */
public final class ColumnCells {
    /** The most bytes in one cell. */
    public static final int LONGEST = 64 << 20;

    private final Field field;
    private final ChunkWriter writer;
    private final long[] present = new long[Batch.ROWS / 64 + 1];
    private long[] values = new long[64];
    private byte[] text = new byte[Cells.PADDING];
    private int length;
    private @Nullable DataType type;
    private boolean used;
    private @Nullable Finding finding;

    ColumnCells(Field field, ChunkWriter writer) {
        this.field = field;
        this.writer = writer;
        type = field.type();
    }

    /** Whether the column is text, so that a reader that has a value's own characters should give those. */
    public boolean isText() {
        return type != null && type.isText();
    }

    /** Where a reader notes what the column's nested values hold. */
    public Finding finding() {
        if (finding == null) {
            finding = new Finding();
        }
        return finding;
    }

    /** The cells in which to store a field of this column, or null if it is to be parsed whenever it is used. */
    public @Nullable ColumnCells inner(List<String> keys) {
        return writer.inner(field, keys);
    }

    @Nullable
    Shape declared() {
        return field.declared();
    }

    void handInFinding() {
        if (finding != null) {
            field.absorb(finding, writer.chunk());
        }
    }

    /** Sets a value of any type but text. */
    @SuppressWarnings("ReferenceEquality") // A fast path: equal types that are not the same object take the slow one.
    public void set(int row, DataType own, long value) {
        if (own == type) {
            put(row, value);
        } else {
            convert(row, own, value);
        }
    }

    /** Sets a batch of values of any type but text, from a row on. */
    public void setAll(int row, DataType own, Batch batch) {
        if (own.equals(type)) {
            putAll(row, batch);
            return;
        }
        for (int i = 0; i < batch.size; i++) {
            if (!batch.isMissing(i)) {
                set(row + i, own, batch.values[i]);
            }
        }
    }

    /**
     * Sets a batch of texts, each given as its start in the bytes times 2^32, plus its length. Bytes that are not UTF-8
     * are spelled out. It overwrites the values of the batch.
     */
    public void setTexts(int row, byte[] bytes, Batch places) {
        places.fillMissing(0);
        long first = Integer.MAX_VALUE;
        long last = 0;
        long total = 0;
        for (int i = 0; i < places.size; i++) {
            long start = places.values[i] >>> 32;
            int size = (int) places.values[i];
            first = Math.min(first, size == 0 ? first : start);
            last = Math.max(last, start + size);
            total += size;
        }
        // One copy serves all if they lie close together, as in a page or in a small dictionary.
        int span = (int) (last - first);
        if (isText()
                && span > 0
                && span <= 4 * total
                && total <= LONGEST
                && Words.isAscii(bytes, (int) first, (int) last)) {
            long shift = (append(bytes, (int) first, span) - first) << 32;
            for (int i = 0; i < places.size; i++) {
                places.values[i] = (int) places.values[i] == 0 ? 0 : places.values[i] + shift;
            }
            writer.countBytes(Math.max(0, total - span));
            putAll(row, places);
            return;
        }
        for (int i = 0; i < places.size; i++) {
            if (!places.isMissing(i)) {
                int start = (int) (places.values[i] >>> 32);
                JavaValues.setBytes(this, row + i, bytes, start, start + (int) places.values[i]);
            }
        }
    }

    public void setText(int row, String value) {
        byte[] bytes = value.getBytes(UTF_8);
        setText(row, bytes, 0, bytes.length);
    }

    /** Sets UTF-8 text. */
    public void setText(int row, byte[] bytes, int from, int to) {
        int size = to - from;
        requireLength(field.name, size);
        if (!isText()) {
            turnToText(row, new String(bytes, from, Math.min(size, 1000), UTF_8));
        }
        put(row, (long) append(bytes, from, size) << 32 | size);
    }

    static void requireLength(String column, int bytes) {
        if (bytes > LONGEST) {
            throw new Malformed("a cell of `" + column + "` is longer than 64 MB, which is the limit");
        }
    }

    /** Returns where the bytes now start. */
    private int append(byte[] bytes, int from, int size) {
        if (length + size + Cells.PADDING > text.length) {
            text = Arrays.copyOf(text, length + size + Math.min(LONGEST / 4, length + size) + Cells.PADDING);
        }
        System.arraycopy(bytes, from, text, length, size);
        length += size;
        writer.countBytes(size);
        return length - size;
    }

    /** Sets a word such as {@code N/A}, which is missing unless the column is text. */
    public void setGap(int row, String word) {
        if (isText()) {
            setText(row, word);
        }
        used = true;
    }

    /** The type in which this chunk wrote the column, or null if it wrote nothing. */
    @Nullable
    DataType writtenAs() {
        return used ? Objects.requireNonNullElse(type, DataType.LOGICAL) : null;
    }

    /** Hands the batch to the store, and starts the next. */
    void flush(int rows, PieceBuilder piece, Cells cells, int[] marks) {
        // One cell far out in a sheet brings thousands of columns that never have a value.
        if (!used && length == 0) {
            piece.addMissing(0);
            return;
        }
        Batch batch = cells.batch;
        batch.reset(rows);
        for (int word = 0; word < batch.words(); word++) {
            batch.missing[word] = ~present[word];
        }
        batch.clipMask(batch.missing);
        batch.hasMissing = true;
        int missing = batch.missingCount();
        batch.hasMissing = missing > 0;
        System.arraycopy(values, 0, batch.values, 0, Math.min(rows, values.length));
        if (type == null || missing == rows) {
            piece.addMissing(0);
        } else if (type.isText()) {
            batch.fillMissing(0);
            mark(batch.values, rows, marks);
            cells.point(text, marks, 0, 2);
            piece.addTexts(cells, field.coder());
        } else {
            piece.addValues(type, batch, 0);
        }
        Arrays.fill(present, 0);
        text = text.length > LONGEST / 16 ? new byte[Cells.PADDING] : text;
        length = 0;
    }

    private static void mark(long[] places, int rows, int[] marks) {
        for (int row = 0; row < rows; row++) {
            int start = (int) (places[row] >>> 32);
            marks[2 * row] = start - 1;
            marks[2 * row + 1] = start + (int) places[row];
        }
    }

    private void putAll(int row, Batch batch) {
        makeRoom(row + batch.size - 1);
        System.arraycopy(batch.values, 0, values, row, batch.size);
        for (int word = 0; word < batch.words(); word++) {
            long bits = ~batch.missing[word] & (-1L >>> Math.max(0, 64 * (word + 1) - batch.size));
            present[(row >>> 6) + word] |= bits << row;
            present[(row >>> 6) + word + 1] |= bits >>> 1 >>> (63 - row);
            used |= bits != 0;
        }
    }

    private void makeRoom(int row) {
        if (row >= values.length) {
            values = Arrays.copyOf(values, 2 * Integer.highestOneBit(row));
        }
    }

    private void put(int row, long value) {
        makeRoom(row);
        values[row] = value;
        present[row >>> 6] |= 1L << row;
        used = true;
    }

    private void convert(int row, DataType own, long value) {
        int step = own.isDecimal() ? 1 : 3;
        if (field.trimmed && own.places() > 0 && value % Math.powExact(10L, step) == 0) {
            convert(row, DataType.of(own.kind(), own.places() - step), value / Math.powExact(10L, step));
            return;
        }
        DataType target = type == null ? field.widen(own) : Field.wider(type, own);
        OptionalLong converted = target.isText() ? OptionalLong.empty() : exactly(own, value, target);
        if (converted.isEmpty()) {
            setText(row, ValueText.of(own, value, ZoneOffset.UTC));
        } else if (target.equals(type) || adopt(field.widen(target)).equals(target)) {
            type = own.equals(target) ? own : target;
            put(row, converted.getAsLong());
        } else {
            convert(row, own, value);
        }
    }

    private static OptionalLong exactly(DataType own, long value, DataType target) {
        try {
            return OptionalLong.of(ExactCast.between(own, target).applyAsLong(value));
        } catch (ArithmeticException e) {
            return OptionalLong.empty();
        }
    }

    private void turnToText(int row, String value) {
        DataType before = field.type();
        if (before == null) {
            field.widen(DataType.TEXT);
        } else {
            field.turnToText(
                    new Field.Turning(writer.chunk(), writer.rowsBefore() + row, writer.line(), value, before));
        }
        adopt(DataType.TEXT);
    }

    /** What was written in another type is dropped; the chunk is then read again. */
    private DataType adopt(DataType wider) {
        if (used && (type != null || wider.isText()) && !wider.equals(type)) {
            writer.markStale();
            Arrays.fill(present, 0);
        }
        type = wider;
        return wider;
    }
}
