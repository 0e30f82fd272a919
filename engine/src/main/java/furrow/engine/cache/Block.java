package furrow.engine.cache;

import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import furrow.engine.column.Encoding;
import furrow.engine.simd.Words;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One column of a {@link Piece}: its values, then its missing mask if it needs one, then its plain text if any. A
 * sparse one has only the values that are present, and then their rows.
 *
 * @param present how many rows have a value
 * @param offset where it starts in the piece
 * @param tag the reader's note of how it read the values
 * @param places how many decimal places its doubles have
 */
public record Block(Form form, DataType type, Bounds bounds, int column, int present, int offset, int tag, int places) {
    /** The size of an entry in a piece's directory. */
    static final int BYTES = 40;

    /** How a sparse block holds its rows. */
    static final Encoding ROW_NUMBERS = new Encoding(2, 0);

    static final Block ABSENT = new Block(Form.MISSING, DataType.LOGICAL, Bounds.NONE.orMissing(true), -1, 0, 0, 0, 0);

    private static final int ROWS_A_SPARSE_VALUE = 32;
    private static final Form[] FORMS = Form.values();
    private static final DataType.Kind[] KINDS = DataType.Kind.values();

    /** What the values stand for. */
    public enum Form {
        /** There are none: every row is missing. */
        MISSING,
        VALUES,
        /** Codes in the column's first dictionary. */
        CODED,
        /** Codes in its second dictionary. */
        RECODED,
        /** Where each row's text ends. */
        PLAIN
    }

    static Block read(byte[] entry) {
        long place = Words.at(entry, 16);
        Bounds bounds = new Bounds(Words.at(entry, 0), Words.at(entry, 8), entry[27] != 0);
        long counts = Words.at(entry, 32);
        return new Block(
                FORMS[entry[24]],
                type(entry[25], entry[26]),
                bounds,
                (int) counts,
                (int) (counts >> 32),
                (int) place,
                (int) (place >> 32),
                entry[28]);
    }

    static int columnAt(ByteBuffer directory, int entry) {
        return Integer.reverseBytes(directory.getInt(entry + 32));
    }

    static DataType type(int kind, int places) {
        return DataType.of(KINDS[kind], places);
    }

    void write(byte[] directory, int at) {
        Words.put(directory, at, bounds.min());
        Words.put(directory, at + 8, bounds.max());
        Words.put(directory, at + 16, (long) tag << 32 | offset);
        directory[at + 24] = (byte) form.ordinal();
        directory[at + 25] = (byte) type.kind().ordinal();
        directory[at + 26] = (byte) type.places();
        directory[at + 27] = (byte) (bounds.missing() ? 1 : 0);
        directory[at + 28] = (byte) places;
        Words.put(directory, at + 32, (long) present << 32 | column);
    }

    /** Whether it is text coded by this dictionary, or for null, plain text. */
    public boolean isTextIn(@Nullable Dictionary dictionary) {
        return form == (dictionary == null ? Form.PLAIN : dictionary.form);
    }

    boolean isSparse(int rows) {
        return present * ROWS_A_SPARSE_VALUE <= rows && form != Form.PLAIN;
    }

    Encoding encoding() {
        return Packing.encoding(type, bounds, places);
    }

    int maskOffset(int rows) {
        return offset + rows * encoding().width();
    }

    int textOffset(int rows) {
        return maskOffset(rows) + (bounds.missing() ? 8 * Math.ceilDiv(rows, 64) : 0);
    }
}
