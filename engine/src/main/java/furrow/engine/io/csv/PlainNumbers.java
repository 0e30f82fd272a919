package furrow.engine.io.csv;

import static furrow.engine.simd.Words.powerOfTen;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import furrow.engine.simd.Words;
import furrow.engine.store.Cells;

/**
 * Reads runs of plainly written numbers, eight digits at a time. Each method stops at the first cell that needs a
 * {@link CellReader}, and returns its index. A cell that it reads would not have narrowed the column's readings.
 */
final class PlainNumbers {
    private static final int LONG_DIGITS = 18;

    private PlainNumbers() {}

    /**
     * Reads the commonest cells of all, up to eight digits without a sign, if the whole batch is such. The second loop
     * is simple enough for the compiler to use vector instructions.
     */
    static boolean readSmallIntegers(Cells cells) {
        byte[] text = cells.text;
        long[] values = cells.batch.values;
        int size = cells.batch.size;
        for (int i = 0; i < size; i++) {
            int from = cells.from(i);
            int extraDigits = cells.to(i) - from - 1;
            long word = Words.at(text, from);
            // Negative for what sorts before 1, such as a sign or a leading zero, unless that is the whole cell.
            int oddStart = (((int) word & 0xFF) - '1') & -extraDigits;
            if ((oddStart | extraDigits | (7 - extraDigits)) < 0) {
                return false;
            }
            values[i] = Words.alignDigits(word, extraDigits + 1);
        }
        return toDecimal(values, size);
    }

    private static boolean toDecimal(long[] values, int size) {
        long nonDigits = 0;
        for (int i = 0; i < size; i++) {
            nonDigits |= Words.nonDigits(values[i]);
            values[i] = Words.decimal(values[i]);
        }
        return nonDigits == 0;
    }

    /** Takes whether the column may still turn out to be double, which long integers would rule out. */
    static int readIntegers(Cells cells, int first, boolean perhapsDouble) {
        byte[] text = cells.text;
        long[] values = cells.batch.values;
        int size = cells.batch.size;
        int mostDigits = perhapsDouble ? NumberReader.SAFE_DIGITS : LONG_DIGITS;
        for (int i = first; i < size; i++) {
            int negative = text[cells.from(i)] == '-' ? 1 : 0;
            int from = cells.from(i) + negative;
            int count = cells.to(i) - from;
            long value = count < 1 || count > mostDigits ? -1 : digits(text, from, count);
            if (!isUnpadded(value, count)) {
                return i;
            }
            values[i] = (value ^ -negative) + negative;
        }
        return size;
    }

    /** Takes whether the mark may still turn out to be one between thousands. */
    static int readDoubles(Cells cells, int first, char mark, boolean perhapsGroups) {
        byte[] text = cells.text;
        long[] values = cells.batch.values;
        int size = cells.batch.size;
        for (int i = first; i < size; i++) {
            int negative = text[cells.from(i)] == '-' ? 1 : 0;
            long bits = unsignedDouble(text, cells.from(i) + negative, cells.to(i), mark, perhapsGroups);
            // Whether a minus zero keeps its sign depends on its spelling.
            if (bits < negative) {
                return i;
            }
            values[i] = bits | (long) negative << 63;
        }
        return size;
    }

    /** The bits of the number, or -1. */
    private static long unsignedDouble(byte[] text, int from, int to, char mark, boolean perhapsGroups) {
        int length = to - from;
        int marked = Long.numberOfTrailingZeros(Words.zeros(Words.at(text, from) ^ (mark * Words.ONES))) >>> 3;
        int wholeDigits = Math.min(length, marked);
        int places = length - wholeDigits - 1;
        long whole = wholeDigits < 1 ? -1 : Words.digits(Words.at(text, from), wholeDigits);
        if (!isUnpadded(whole, wholeDigits)) {
            return -1;
        }
        if (places < 0) {
            return Double.doubleToRawLongBits((double) whole);
        }
        if (places == 0 || places > LONG_DIGITS || text[from + wholeDigits] != mark) {
            return -1;
        }
        long fraction = digits(text, to - places, places);
        if (fraction < 0 || (perhapsGroups && (places != 3 || wholeDigits > 3 || whole == 0))) {
            return -1;
        }
        if (wholeDigits + places <= NumberReader.SAFE_DIGITS) {
            // Both numbers are exact as doubles, so their quotient is rounded correctly.
            return Double.doubleToRawLongBits(
                    (double) (whole * powerOfTen(places) + fraction) / (double) powerOfTen(places));
        }
        boolean printed = whole == 0
                ? fraction < powerOfTen(NumberReader.PRINTED_DIGITS)
                : wholeDigits + places <= NumberReader.PRINTED_DIGITS;
        if (!printed || mark != '.') {
            return -1;
        }
        double size = JavaDoubleParser.parseDouble(text, from, length);
        return NumberReader.roundsTo(size, places, whole * powerOfTen(places) + fraction)
                ? Double.doubleToRawLongBits(size)
                : -1;
    }

    /** Whether digits were read and had no leading zero. */
    private static boolean isUnpadded(long value, int count) {
        return value >= 0 && (value | 1) >= powerOfTen(count - 1);
    }

    /** The value of 1 to 18 digits, or -1. */
    static long digits(byte[] text, int from, int count) {
        if (count <= 8) {
            return Words.digits(Words.at(text, from), count);
        }
        int leading = ((count - 1) & 7) + 1;
        long value = Words.digits(Words.at(text, from), leading);
        for (int at = leading; at < count && value >= 0; at += 8) {
            long next = Words.digits(Words.at(text, from + at), 8);
            value = next < 0 ? -1 : value * 100_000_000 + next;
        }
        return value;
    }
}
