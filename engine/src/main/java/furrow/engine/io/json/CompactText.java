package furrow.engine.io.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import furrow.engine.io.typed.ColumnCells;
import furrow.engine.simd.Words;
import java.io.IOException;
import java.io.StringWriter;

/**
 * Gives a nested value the one form in which it is kept: no spaces between its tokens, and no escape that it can do
 * without. Equal values are then equal texts, however they were written. Numbers keep their own characters.
 */
final class CompactText {
    private static final long HIGH_BITS = Words.ONES << 7;

    private byte[] copy = {};

    /** Sets a cell to an object or a list that the parser has found valid. A word can be read at each of its bytes. */
    void set(ColumnCells cells, int row, byte[] bytes, int from, int to) throws IOException {
        if (!mayNeedWork(bytes, from, to) || isCompact(bytes, from, to)) {
            cells.setText(row, bytes, from, to);
            return;
        }
        copy = copy.length < to - from ? new byte[2 * (to - from)] : copy;
        int length = 0;
        int quoted = 0;
        for (int at = from; at < to; at++) {
            byte next = bytes[at];
            if (next == '\\') {
                cells.setText(row, rewritten(bytes, from, to));
                return;
            }
            quoted ^= next == '"' ? 1 : 0;
            // Always store, then advance by 0 or 1.
            copy[length] = next;
            length += quoted | ((next & 0xFF) > ' ' ? 1 : 0);
        }
        cells.setText(row, copy, 0, length);
    }

    /** Most values have no space and no escape at all. */
    private static boolean mayNeedWork(byte[] bytes, int from, int to) {
        long found = 0;
        int at = from;
        for (; at + Long.BYTES < to; at += Long.BYTES) {
            found |= suspects(Words.at(bytes, at));
        }
        return (found | suspects(Words.at(bytes, at)) << (8 * (at + Long.BYTES - to))) != 0;
    }

    /** The high bit of each byte that is white space or a backslash. */
    private static long suspects(long word) {
        long visible = ((word & ~HIGH_BITS) + (0x7F - ' ') * Words.ONES) | word;
        return (~visible & HIGH_BITS) | Words.zeros(word ^ ('\\' * Words.ONES));
    }

    /** Spaces outside quotes stand beside a bracket, a comma or a colon. A text that has such a one only takes longer. */
    private static boolean isCompact(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            for (long rest = suspects(Words.at(bytes, at)); rest != 0; rest &= rest - 1) {
                int place = at + (Long.numberOfTrailingZeros(rest) >>> 3);
                if (place < to
                        && (bytes[place] != ' '
                                || "{[,:".indexOf(bytes[place - 1]) >= 0
                                || "}],:".indexOf(bytes[place + 1]) >= 0)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static String rewritten(byte[] bytes, int from, int to) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonParser parser = Json.FACTORY.createParser(bytes, from, to - from);
                JsonGenerator out = Json.FACTORY.createGenerator(text)) {
            JsonText.copy(parser, out);
        }
        return text.toString();
    }
}
