package furrow.engine.io.csv;

import static furrow.engine.io.csv.PlainNumbers.powerOfTen;
import static java.nio.charset.StandardCharsets.US_ASCII;

import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import furrow.engine.time.Days;
import furrow.engine.time.Unit;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneOffset;
import java.util.Arrays;

/** Collects CSV cells as bytes. They equal {@link ValueText}, which it calls for all but the common values. */
final class CellOutput {
    private static final int LONGEST_VALUE = 64;
    private static final long FIRST_DAY = Days.of(0, 1, 1);
    private static final long LAST_DAY = Days.of(9999, 12, 31);

    private final byte separator;
    private final boolean separatorInValues;
    private final boolean[] needsQuotes = new boolean[256];
    private byte[] bytes = new byte[1 << 12];
    private int length;

    CellOutput(byte separator) {
        this.separator = separator;
        separatorInValues = Character.isLetterOrDigit(separator) || "+-.:".indexOf(separator) >= 0;
        for (int special : new int[] {separator, '"', '\n', '\r'}) {
            needsQuotes[special] = true;
        }
    }

    void text(byte[] text, int from, int to) {
        reserve(2L * (to - from) + 2);
        // Readers drop the padding of a cell that has no quotes.
        boolean quoted = from == to || Math.min(text[from] & 0xFF, text[to - 1] & 0xFF) <= ' ';
        for (int i = from; i < to; i++) {
            quoted |= needsQuotes[text[i] & 0xFF];
        }
        if (!quoted) {
            System.arraycopy(text, from, bytes, length, to - from);
            length += to - from;
            return;
        }
        put('"');
        for (int i = from; i < to; i++) {
            bytes[length++] = text[i];
            if (text[i] == '"') {
                put('"');
            }
        }
        put('"');
    }

    void value(DataType type, long value) {
        reserve(LONGEST_VALUE);
        boolean written = !separatorInValues
                && switch (type.kind()) {
                    case INTEGER -> integer(value);
                    case DOUBLE -> shortDecimal(Double.longBitsToDouble(value));
                    case DATE -> date(value);
                    case CLOCK, INSTANT -> timestamp(type, value);
                    default -> false;
                };
        if (!written) {
            byte[] text = ValueText.of(type, value, ZoneOffset.UTC).getBytes(US_ASCII);
            text(text, 0, text.length);
        }
    }

    void endCell() {
        reserve(1);
        bytes[length++] = separator;
    }

    void endRow() {
        bytes[length - 1] = '\n';
    }

    void drainTo(OutputStream out) throws IOException {
        out.write(bytes, 0, length);
        length = 0;
    }

    private boolean integer(long value) {
        if (value == Long.MIN_VALUE) {
            return false;
        }
        if (value < 0) {
            put('-');
        }
        digits(Math.abs(value), digitCount(Math.abs(value)));
        return true;
    }

    /** No two decimals of 15 digits share a double, so one that reads back, less its last zeros, is the shortest. */
    private boolean shortDecimal(double value) {
        double size = Math.abs(value);
        if (!(size >= 1e-7 && size < 1e14)) {
            return false;
        }
        long whole = (long) size;
        int wholeDigits = digitCount(whole);
        int places = NumberReader.SAFE_DIGITS - wholeDigits;
        long scaled = (long) (size * powerOfTen(places) + 0.5);
        if (scaled / (double) powerOfTen(places) != size) {
            return false;
        }
        if (value < 0) {
            put('-');
        }
        digits(whole, wholeDigits);
        long fraction = scaled - whole * powerOfTen(places);
        if (fraction != 0) {
            for (; fraction % 10_000 == 0; places -= 4) {
                fraction /= 10_000;
            }
            for (; fraction % 10 == 0; places--) {
                fraction /= 10;
            }
            put('.').digits(fraction, places);
        }
        return true;
    }

    private boolean date(long days) {
        if (days < FIRST_DAY || days > LAST_DAY) {
            return false;
        }
        long civil = Days.civil(days);
        digits(civil >> 9, 4).put('-').digits((civil >> 5) & 15, 2).put('-').digits(civil & 31, 2);
        return true;
    }

    private boolean timestamp(DataType type, long ticks) {
        long seconds = type.unit().secondsOf(ticks);
        if (!date(Math.floorDiv(seconds, Days.SECONDS))) {
            return false;
        }
        int ofDay = Math.floorMod(seconds, Days.SECONDS);
        put('T').digits(ofDay / 3600, 2).put(':').digits(ofDay / 60 % 60, 2);
        put(':').digits(ofDay % 60, 2);
        int nanos = type.unit().nanosOf(ticks);
        if (nanos != 0) {
            Unit unit = Unit.holding(nanos);
            put('.').digits(nanos / unit.nanos(), 3 * unit.ordinal());
        }
        if (type.is(DataType.Kind.INSTANT)) {
            put('Z');
        }
        return true;
    }

    private static int digitCount(long number) {
        int guess = ((64 - Long.numberOfLeadingZeros(number | 1)) * 1233) >>> 12;
        return (number | 1) >= powerOfTen(guess) ? guess + 1 : guess;
    }

    private CellOutput digits(long number, int count) {
        long rest = number;
        for (int at = length + count - 1; at >= length; at--) {
            long tens = rest / 10;
            bytes[at] = (byte) ('0' + rest - 10 * tens);
            rest = tens;
        }
        length += count;
        return this;
    }

    private CellOutput put(char character) {
        bytes[length++] = (byte) character;
        return this;
    }

    private void reserve(long more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.toIntExact(Math.max(length + more, bytes.length * 3L / 2)));
        }
    }
}
