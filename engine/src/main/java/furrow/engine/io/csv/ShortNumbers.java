package furrow.engine.io.csv;

import furrow.engine.cache.Cells;
import furrow.engine.column.Batch;
import furrow.engine.simd.Words;

/**
 * Reads the commonest cells of all, integers of up to eight digits and doubles of up to seven and eight, if a whole batch is such.
 * One loop without branches fetches the digits, and a second is simple enough for vector instructions. Like {@link
 * PlainNumbers}, it reads no cell that would narrow the column's readings.
 */
final class ShortNumbers {
    private final long[] fractions = new long[Batch.ROWS];

    /** For each cell, ten to the power of its places, with the cell's sign. */
    private final long[] scales = new long[Batch.ROWS];

    /** For integers without a sign. */
    static boolean readIntegers(Cells cells) {
        return fetchIntegers(cells) && toNumbers(cells.batch.values, cells.batch.size);
    }

    private static boolean fetchIntegers(Cells cells) {
        byte[] text = cells.text;
        long[] values = cells.batch.values;
        for (int i = 0, size = cells.batch.size; i < size; i++) {
            int from = cells.from(i);
            int extraDigits = cells.to(i) - from - 1;
            long word = Words.at(text, from);
            if (isOdd(word, extraDigits)) {
                return false;
            }
            values[i] = Words.alignDigits(word, extraDigits + 1);
        }
        return true;
    }

    /** Whether a whole part has no digits or over eight, or starts with a needless zero or with no digit at all. */
    private static boolean isOdd(long word, int extraDigits) {
        int first = (int) word & 0xFF;
        return (((first - '1') & -extraDigits) | ('9' - first) | extraDigits | (7 - extraDigits)) < 0;
    }

    /** For a column in which the mark cannot be one between thousands. */
    boolean readDoubles(Cells cells, char mark) {
        Batch batch = cells.batch;
        if (!fetchDoubles(cells, mark) || !toNumbers(batch.values, batch.size) || !toNumbers(fractions, batch.size)) {
            return false;
        }
        divide(batch.values, fractions, scales, batch.doubles(), batch.size);
        batch.adoptDoubles();
        return true;
    }

    private boolean fetchDoubles(Cells cells, char mark) {
        byte[] text = cells.text;
        long[] values = cells.batch.values;
        int size = cells.batch.size;
        for (int i = 0; i < size; i++) {
            int negative = PlainNumbers.isMinus(text[cells.from(i)]);
            int from = cells.from(i) + negative;
            int length = cells.to(i) - from;
            long word = Words.at(text, from);
            int wholeDigits = Math.min(Math.min(length, 7), Words.indexOf(word, mark));
            int unmarked = (length - wholeDigits - 1) >> 31;
            int places = (length - wholeDigits - 1) & ~unmarked;
            // Of the cells without a mark, only those that start with -0 are odd: that zero has no sign.
            int minusZero = -negative & (((int) word & 0xFF) - '1');
            int oddFraction = (places - 1) | (8 - places) | -((text[from + wholeDigits] & 0xFF) ^ mark);
            if (isOdd(word, wholeDigits - 1) || ((minusZero & unmarked) | (oddFraction & ~unmarked)) < 0) {
                return false;
            }
            values[i] = Words.alignDigits(word, wholeDigits);
            fractions[i] = Words.alignDigits(Words.at(text, from + wholeDigits + 1), places) & ~unmarked;
            scales[i] = (Words.powerOfTen(places) ^ -negative) + negative;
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
    private static void divide(long[] wholes, long[] fractions, long[] scales, double[] quotients, int size) {
        for (int i = 0; i < size; i++) {
            quotients[i] = (double) (wholes[i] * Math.max(scales[i], -scales[i]) + fractions[i]) / (double) scales[i];
        }
    }
}
