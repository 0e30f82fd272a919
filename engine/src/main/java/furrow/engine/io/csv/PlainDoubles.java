package furrow.engine.io.csv;

import static furrow.engine.io.csv.PlainNumbers.LONG_DIGITS;
import static furrow.engine.io.csv.PlainNumbers.LOWER_CASE;
import static furrow.engine.io.csv.PlainNumbers.digits;
import static furrow.engine.io.csv.PlainNumbers.isMinus;
import static furrow.engine.io.csv.PlainNumbers.isUnpadded;
import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import furrow.engine.cache.Cells;
import furrow.engine.simd.Words;

/** Does for doubles of up to 19 digits, with or without an exponent, what {@link PlainNumbers} does for integers. */
final class PlainDoubles {
    /** The most places of a number below 1, whose leading zeros do not count as digits. */
    private static final int MOST_PLACES = 24;

    private PlainDoubles() {}

    /** Takes whether the mark may still turn out to be one between thousands. */
    static int read(Cells cells, int first, char mark, boolean perhapsGroups) {
        for (int i = first; i < cells.batch.size; i++) {
            int negative = isMinus(cells.text[cells.from(i)]);
            long bits = doubleToRawLongBits(
                    unsigned(cells.text, cells.from(i) + negative, cells.to(i), mark, perhapsGroups));
            // Whether a minus zero keeps its sign depends on its spelling.
            if (bits < negative || Double.isNaN(longBitsToDouble(bits))) {
                return i;
            }
            cells.batch.values[i] = bits | (long) negative << 63;
        }
        return cells.batch.size;
    }

    /** NaN for a cell that is not plain. */
    private static double unsigned(byte[] text, int from, int to, char mark, boolean perhapsGroups) {
        int end = exponentStart(text, from, to);
        int marked = Words.indexOf(Words.at(text, from), mark);
        marked += marked < 8 ? 0 : Words.indexOf(Words.at(text, from + 8), mark);
        int wholeDigits = Math.min(end - from, marked);
        long whole = wholeDigits < 1 || wholeDigits > NumberReader.SAFE_DIGITS ? -1 : digits(text, from, wholeDigits);
        if (!isUnpadded(whole, wholeDigits)) {
            return Double.NaN;
        }
        int places = 0;
        long fraction = 0;
        if (from + wholeDigits < end) {
            places = end - from - wholeDigits - 1;
            boolean fits = places > 0 && places <= (whole == 0 ? MOST_PLACES : LONG_DIGITS - wholeDigits);
            fraction = fits ? digits(text, end - places, places) : -1;
            if (fraction < 0 || (perhapsGroups && (places != 3 || wholeDigits > 3 || whole == 0 || end < to))) {
                return Double.NaN;
            }
        } else if (end < to && wholeDigits > 1) { // A letter between digits may make a code.
            return Double.NaN;
        }
        long all = whole * Words.powerOfTen(Math.min(places, LONG_DIGITS - 1)) + fraction;
        return FaithfulDouble.of(all, (end == to ? 0 : exponent(text, end + 1, to)) - places);
    }

    /** Where a letter e stands among the last five characters, or else the end. */
    private static int exponentStart(byte[] text, int from, int to) {
        int start = Math.max(from, to - 5);
        return Math.min(to, start + Words.indexOf(Words.at(text, start) | LOWER_CASE, 'e'));
    }

    /** Its value, or one that is far too large if it is not a number. */
    private static int exponent(byte[] text, int from, int to) {
        int negative = isMinus(text[from]);
        int first = negative == 1 || text[from] == '+' ? from + 1 : from;
        int value = first < to ? (int) digits(text, first, to - first) : -1;
        return value < 0 ? Short.MAX_VALUE : (value ^ -negative) + negative;
    }
}
