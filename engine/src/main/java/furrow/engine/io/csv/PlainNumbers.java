package furrow.engine.io.csv;

import static furrow.engine.simd.Words.powerOfTen;
import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.cache.Cells;
import furrow.engine.simd.Words;
import java.util.stream.Stream;

/**
 * Reads runs of plainly written integers and logicals, eight digits at a time. Each method stops at the first cell that needs a
 * {@link CellReader}, and returns its index. A cell that it reads would not have narrowed the column's readings.
 */
final class PlainNumbers {
    static final int LONG_DIGITS = 19;

    static final long LOWER_CASE = 0x20 * Words.ONES;

    /** The two words, each in the last bytes of a {@code long}. */
    private static final long[] LOGICALS = Stream.of("\0\0\0\0true", "\0\0\0false")
            .mapToLong(word -> Words.at(word.getBytes(UTF_8), 0))
            .toArray();

    private PlainNumbers() {}

    /** 1 for a minus sign and else 0, without a branch. */
    static int isMinus(byte character) {
        return (((character & 0xFF) ^ '-') - 1) >>> 31;
    }

    static int readLogicals(Cells cells, int first) {
        byte[] text = cells.text;
        long[] values = cells.batch.values;
        int size = cells.batch.size;
        for (int i = first; i < size; i++) {
            int extra = cells.to(i) - cells.from(i) - 4;
            long letters = (Words.at(text, cells.from(i)) | LOWER_CASE) << (32 - 8 * extra);
            if (extra >>> 1 != 0 || letters != LOGICALS[extra]) {
                return i;
            }
            values[i] = 1L - extra;
        }
        return size;
    }

    /** Takes whether the column may still turn out to be double, which long integers would rule out. */
    static int readIntegers(Cells cells, int first, boolean perhapsDouble) {
        byte[] text = cells.text;
        long[] values = cells.batch.values;
        int size = cells.batch.size;
        int mostDigits = perhapsDouble ? NumberReader.SAFE_DIGITS : LONG_DIGITS;
        for (int i = first; i < size; i++) {
            int negative = isMinus(text[cells.from(i)]);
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

    /** Whether digits were read and had no leading zero. */
    static boolean isUnpadded(long value, int count) {
        return value >= 0 && (value | 1) >= powerOfTen(count - 1);
    }

    /** The value of 1 to 24 digits; negative if one is no digit, or the value does not fit. */
    static long digits(byte[] text, int from, int count) {
        if (count <= 8) {
            return Words.digits(Words.at(text, from), count);
        }
        // Always three words, some of them perhaps empty: a loop of varying length would mispredict.
        int highCount = Math.max(0, count - 16);
        long high = Words.alignDigits(Words.at(text, from), highCount) & (-highCount >> 31);
        long middle = Words.alignDigits(Words.at(text, from + highCount), count - 8 - highCount);
        long low = Words.alignDigits(Words.at(text, from + count - 8), 8);
        long top = Words.decimal(high);
        if ((Words.nonDigits(high) | Words.nonDigits(middle) | Words.nonDigits(low)) != 0 || top >= 1000) {
            return -1;
        }
        return (top * 100_000_000 + Words.decimal(middle)) * 100_000_000 + Words.decimal(low);
    }
}
