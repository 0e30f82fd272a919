package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import furrow.engine.simd.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * Reads a number in any usual spelling under one decimal mark, and refuses one that would lose a digit. It keeps the
 * last value read.
 */
public final class NumberReader {
    /** A decimal of this many digits always survives being a double. */
    public static final int SAFE_DIGITS = 15;

    /** Programs print doubles with up to this many. */
    private static final int PRINTED_DIGITS = 17;

    private static final int LONGEST = 400;
    private static final int PHONE_DIGITS = 8;

    long integer;
    double real;

    private final byte mark;
    private final byte groupMark;

    /** The number as Java spells it. */
    private final byte[] plain = new byte[LONGEST + 2];

    private int length;
    private byte[] text = plain;
    private int at;
    private int end;

    public NumberReader(char mark, char groupMark) {
        this.mark = (byte) mark;
        this.groupMark = (byte) groupMark;
    }

    /**
     * Gives {@link Readings#INTEGER}, {@link Readings#DOUBLE}, both or neither.
     *
     * @param forced whether to drop leading zeros and round long numbers, rather than refuse them
     */
    int read(byte[] bytes, int from, int to, boolean forced) {
        if (to - from > LONGEST) {
            return 0;
        }
        text = bytes;
        boolean bracketed = bytes[from] == '(' && bytes[to - 1] == ')';
        boolean trailingMinus = bytes[to - 1] == '-';
        at = bracketed ? from + 1 : from;
        end = bracketed || trailingMinus ? to - 1 : to;
        boolean negative = bracketed || trailingMinus || skip('-') || skip(0xE2, 0x88, 0x92);
        boolean plus = !negative && skip('+');
        plain[0] = (byte) (negative ? '-' : '+');
        length = 1;
        int whole = wholeDigits();
        if (whole < 0 || (whole > 1 && plain[1] == '0' && !forced)) {
            return 0;
        }
        if (at == end) {
            return whole == 0 || (plus && whole >= PHONE_DIGITS && !forced) ? 0 : readWhole(whole, forced);
        }
        boolean marked = skip(mark);
        plain[length++] = '.';
        int places = marked ? digits() : 0;
        int digitsEnd = length;
        if (whole + places == 0 || !exponent(marked || whole == 1 || forced) || at != end) {
            return 0;
        }
        boolean exact = readReal(digitsEnd, places);
        if (forced && exact && real == Math.rint(real) && Math.abs(real) < 1e15) {
            integer = (long) real;
            return Readings.INTEGER | Readings.DOUBLE;
        }
        return exact || forced ? Readings.DOUBLE : 0;
    }

    /** Whether a double gives every digit of a number back. */
    public boolean fitsDouble(String number) {
        byte[] bytes = number.getBytes(ISO_8859_1);
        return Readings.has(read(bytes, 0, bytes.length, false), Readings.DOUBLE);
    }

    private int readWhole(int digits, boolean forced) {
        // Counted downwards, since the least long has no positive twin.
        long negated = 0;
        boolean fits = true;
        for (int i = 1; i < length && fits; i++) {
            long next = 10 * negated - (plain[i] - '0');
            fits = negated >= Long.MIN_VALUE / 10 && next <= 0;
            negated = next;
        }
        integer = plain[0] == '-' ? negated : -negated;
        if (!fits || (negated == Long.MIN_VALUE && plain[0] != '-')) {
            boolean exact = readReal(length, 0);
            return forced || (exact && significantDigits(length) <= SAFE_DIGITS) ? Readings.DOUBLE : 0;
        }
        real = (double) integer;
        boolean exact = digits <= SAFE_DIGITS
                || (integer < 1L << 53 && integer > -(1L << 53))
                || significantDigits(length) <= SAFE_DIGITS;
        return Readings.INTEGER | (exact || forced ? Readings.DOUBLE : 0);
    }

    /** Returns whether the double gives the digits back. */
    private boolean readReal(int digitsEnd, int places) {
        real = JavaDoubleParser.parseDouble(plain, 0, length);
        int digits = significantDigits(digitsEnd);
        if (Double.isInfinite(real) || (real == 0 && digits > 0)) {
            return false;
        }
        if (digits == 0 || (digits <= SAFE_DIGITS && Math.abs(real) >= Double.MIN_NORMAL)) {
            return true;
        }
        long all = number(1, digitsEnd);
        long exponent = number(digitsEnd, length) * (digitsEnd < length && plain[digitsEnd + 1] == '-' ? -1 : 1);
        if (all >= 0 && FaithfulDouble.of(all, (int) exponent - places) == Math.abs(real)) {
            return true;
        }
        BigDecimal written = new BigDecimal(new String(plain, 0, length, ISO_8859_1));
        BigDecimal held = new BigDecimal(real).round(new MathContext(digits, RoundingMode.HALF_EVEN));
        return held.compareTo(written) == 0 || BigDecimal.valueOf(real).compareTo(written) == 0;
    }

    /** The value of the digits in a part of the number, or -1 if there are more than a double is printed with. */
    private long number(int from, int to) {
        long value = 0;
        for (int i = from; i < to; i++) {
            value = plain[i] >= '0' && plain[i] <= '9' ? 10 * value + plain[i] - '0' : value;
            if (value >= Words.powerOfTen(PRINTED_DIGITS)) {
                return -1;
            }
        }
        return value;
    }

    private int significantDigits(int digitsEnd) {
        int seen = 0;
        int significant = 0;
        for (int i = 1; i < digitsEnd; i++) {
            seen += plain[i] > '0' || (plain[i] == '0' && seen > 0) ? 1 : 0;
            significant = plain[i] > '0' ? seen : significant;
        }
        return significant;
    }

    /** Copies digits in groups of three, or in India's groups of two and then three. Gives -1 for other groups. */
    private int wholeDigits() {
        int first = digits();
        int total = first;
        int group = 3;
        for (int used = 0, next; first >= 1 && first <= 3 && (next = skipGroupMark()) != 0; used = next) {
            if ((used != 0 && next != used) || (group != 3 && !(group == 2 && used == ',' && first <= 2))) {
                return -1;
            }
            group = digits();
            total += group;
        }
        return group == 3 ? total : -1;
    }

    /** Returns a number for the kind of mark, or 0. */
    private int skipGroupMark() {
        if (at == end || text[at] == mark) {
            return 0;
        }
        if (skip(groupMark)) {
            return groupMark;
        }
        if (skip('\'') || skip(0xE2, 0x80, 0x99)) {
            return '\'';
        }
        return skip(' ') || skip(0xC2, 0xA0) || skip(0xE2, 0x80, 0xAF) ? ' ' : 0;
    }

    /** Without a mark or a sign, as in 2310009E13, a letter between digits is more likely part of a code. */
    private boolean exponent(boolean signOptional) {
        if (!skip('e') && !skip('E')) {
            return true;
        }
        boolean negative = skip('-');
        boolean signed = negative || skip('+');
        plain[length++] = 'e';
        if (negative) {
            plain[length++] = '-';
        }
        int count = digits();
        return count >= 1 && count <= 4 && (signed || signOptional);
    }

    private int digits() {
        int start = at;
        while (at < end && text[at] >= '0' && text[at] <= '9') {
            plain[length++] = text[at++];
        }
        return at - start;
    }

    private boolean skip(int character) {
        boolean found = at < end && text[at] == (byte) character;
        at += found ? 1 : 0;
        return found;
    }

    private boolean skip(int lead, int... rest) {
        boolean found = at + rest.length < end && text[at] == (byte) lead;
        for (int i = 0; found && i < rest.length; i++) {
            found = text[at + 1 + i] == (byte) rest[i];
        }
        at += found ? 1 + rest.length : 0;
        return found;
    }
}
