package furrow.engine.io.csv;

import furrow.engine.cache.Cells;
import furrow.engine.column.Batch;
import furrow.engine.simd.Words;

/**
 * Reads the commonest cells of all, integers of up to eight digits and doubles of up to seven and eight, if a whole batch is such.
 * The loops that fetch the digits are short enough to keep their state in registers, and the others simple enough for vector
 * instructions. Like {@link PlainNumbers}, it reads no cell that would narrow the column's readings.
 */
final class ShortNumbers {
    private static final long ZEROS = '0' * Words.ONES;
    private static final long EIGHT_PLACES = 100_000_000;

    /** The bytes of a word that a fraction takes, by its length with the mark. */
    private static final long[] FRACTION_BYTES = new long[2 * Long.BYTES];

    static {
        for (int places = 1; places <= Long.BYTES; places++) {
            FRACTION_BYTES[places + 1] = -1L >>> (-8 * places);
        }
    }

    private final long[] fractions = new long[Batch.ROWS];

    /** For each cell, twice its length without a sign, plus 1 if it has one. */
    private final long[] shapes = new long[Batch.ROWS];

    /** For integers without a sign. */
    static boolean readIntegers(Cells cells) {
        return fetchIntegers(cells) && toNumbers(cells.batch.values, cells.batch.size);
    }

    private static boolean fetchIntegers(Cells cells) {
        byte[] text = cells.text;
        long[] values = cells.batch.values;
        for (int i = 0, size = cells.batch.size; i < size; i++) {
            int from = cells.from(i);
            int length = cells.to(i) - from;
            long digits = Words.at(text, from) ^ ZEROS;
            if (length < 1 || length > Long.BYTES || startsOddly(digits, length)) {
                return false;
            }
            values[i] = digits << (-8 * length);
        }
        return true;
    }

    /** Whether a whole part starts with a needless zero, or with no digit at all. */
    private static boolean startsOddly(long digits, int length) {
        int first = (int) digits & 0xFF;
        return first > 9 || ((first - 1) & (1 - length)) < 0;
    }

    /** For a column in which the mark cannot be one between thousands. */
    boolean readDoubles(Cells cells, char mark) {
        Batch batch = cells.batch;
        if (!fetchWords(cells, fractions, shapes)
                || !splitAtMarks(batch.values, fractions, shapes, mark * Words.ONES, batch.size)
                || !toNumbers(batch.values, batch.size)
                || !toNumbers(fractions, batch.size)) {
            return false;
        }
        divide(batch.values, fractions, shapes, batch.doubles(), batch.size);
        batch.adoptDoubles();
        return true;
    }

    /** Takes the two words that follow each cell's sign. */
    private static boolean fetchWords(Cells cells, long[] seconds, long[] shapes) {
        byte[] text = cells.text;
        long[] firsts = cells.batch.values;
        for (int i = 0, size = cells.batch.size; i < size; i++) {
            int negative = PlainNumbers.isMinus(text[cells.from(i)]);
            int from = cells.from(i) + negative;
            int length = cells.to(i) - from;
            if (length < 1 || length > 2 * Long.BYTES) {
                return false;
            }
            firsts[i] = Words.at(text, from);
            seconds[i] = Words.at(text, from + Long.BYTES);
            shapes[i] = 2L * length + negative;
        }
        return true;
    }

    /** Turns those words into the digits of the whole part, and of a fraction of eight places. */
    private static boolean splitAtMarks(long[] firsts, long[] seconds, long[] shapes, long marks, int size) {
        for (int i = 0; i < size; i++) {
            long word = firsts[i];
            int shape = (int) shapes[i];
            int whole = Math.min(shape >> 1, Long.numberOfTrailingZeros(Words.zeros(word ^ marks)) >>> 3);
            int rest = (shape >> 1) - whole;
            // Only a zero with a mark keeps its sign.
            boolean minusZero = (shape << 8 | ((int) word & 0xFF)) == (3 << 8 | '0');
            if (whole < 1 || whole > 7 || rest == 1 || rest > 9 || minusZero || startsOddly(word ^ ZEROS, whole)) {
                return false;
            }
            long fraction = word >>> 8 >>> (8 * whole) | seconds[i] << (56 - 8 * whole);
            firsts[i] = (word ^ ZEROS) << (-8 * whole);
            seconds[i] = (fraction ^ ZEROS) & FRACTION_BYTES[rest & 15];
        }
        return true;
    }

    private static boolean toNumbers(long[] words, int size) {
        long nonDigits = 0;
        for (int i = 0; i < size; i++) {
            nonDigits |= Words.nonDigits(words[i]);
            words[i] = Words.decimal(words[i]);
        }
        return nonDigits == 0;
    }

    /** With at most 15 digits, both numbers are exact as doubles, so their quotient is rounded correctly. */
    private static void divide(long[] wholes, long[] fractions, long[] shapes, double[] quotients, int size) {
        for (int i = 0; i < size; i++) {
            long scale = EIGHT_PLACES - (-(shapes[i] & 1) & (2 * EIGHT_PLACES));
            quotients[i] = (double) (wholes[i] * EIGHT_PLACES + fractions[i]) / (double) scale;
        }
    }
}
