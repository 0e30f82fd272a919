package furrow.engine.store;

import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import furrow.engine.column.Encoding;
import furrow.engine.time.Unit;
import org.jspecify.annotations.Nullable;

/**
 * One column of a {@link Piece}: its values, then its missing mask if it needs one, then its plain text if any.
 *
 * @param offset where it starts in the piece
 * @param tag the reader's note of how it read the values
 */
public record Block(Form form, DataType type, Bounds bounds, long offset, int tag) {
    static final int WORDS = 4;
    static final Block ABSENT = new Block(Form.MISSING, DataType.LOGICAL, Bounds.NONE.orMissing(true), 0, 0);

    private static final Form[] FORMS = Form.values();
    private static final DataType.Kind[] KINDS = DataType.Kind.values();
    private static final Unit[] UNITS = Unit.values();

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

    static Block unpack(long[] words) {
        long flags = words[3];
        return new Block(
                FORMS[(byte) flags],
                type((byte) (flags >> 8), (byte) (flags >> 16)),
                new Bounds(words[1], words[2], (byte) (flags >> 24) != 0),
                words[0],
                (int) (flags >> 32));
    }

    static DataType type(int kind, int unit) {
        return new DataType(KINDS[kind], UNITS[unit]);
    }

    void pack(long[] words, int at) {
        words[at] = offset;
        words[at + 1] = bounds.min();
        words[at + 2] = bounds.max();
        words[at + 3] = (long) tag << 32
                | (bounds.missing() ? 1L << 24 : 0)
                | (long) type.unit().ordinal() << 16
                | (long) type.kind().ordinal() << 8
                | form.ordinal();
    }

    /** Whether it is text coded by this dictionary, or for null, plain text. */
    public boolean isTextIn(@Nullable Dictionary dictionary) {
        return form == (dictionary == null ? Form.PLAIN : dictionary.form);
    }

    Encoding encoding() {
        return Encoding.of(type, bounds);
    }

    long maskOffset(int rows) {
        return offset + (long) rows * encoding().width();
    }

    long textOffset(int rows) {
        return maskOffset(rows) + (bounds.missing() ? 8L * Math.ceilDiv(rows, 64) : 0);
    }
}
