package furrow.engine.io.lines;

import static furrow.engine.simd.Words.powerOfTen;
import static java.nio.charset.StandardCharsets.US_ASCII;

import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import furrow.engine.simd.Words;
import furrow.engine.time.Days;
import furrow.engine.time.Unit;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Collects lines as bytes. It spells the common values itself, just as {@link ValueText} does. */
public final class LineBuffer {
    private static final int SAFE_DIGITS = 15;
    private static final int LONGEST_ESCAPE = 6;
    private static final int LONGEST_VALUE = 64;
    private static final long EIGHT_DIGITS = 100_000_000;

    /** Room for reading a word that ends just after the first digit. */
    private static final int START = Long.BYTES;

    /** The digits of each, as a word. */
    private static final long[] SMALL_NUMBERS = IntStream.range(0, 1000)
            .mapToLong(number -> Words.spell(number) >>> (-8 * digitCount(number)))
            .toArray();

    private static final long FIRST_DAY = Days.of(0, 1, 1);
    private static final long LAST_DAY = Days.of(9999, 12, 31);

    private byte[] bytes = new byte[1 << 12];
    private int length = START;

    /** A table of how each ASCII character is written between quotes. */
    public static byte[][] escapes(IntFunction<String> spelling) {
        return IntStream.range(0, 128)
                .mapToObj(c -> spelling.apply(c).getBytes(US_ASCII))
                .toArray(byte[][]::new);
    }

    public void append(String text) {
        byte[] padded = LineWriter.padded(text);
        append(padded, 0, padded.length - Long.BYTES);
    }

    /** Takes text that has eight spare bytes after it. */
    public void append(byte[] text, int from, int to) {
        int count = to - from;
        reserve(count);
        if (count <= Long.BYTES) {
            Words.put(bytes, length, Words.at(text, from));
        } else {
            System.arraycopy(text, from, bytes, length, count);
        }
        length += count;
    }

    /** Writes text in quotes. Control characters, quotes and one more character are looked up in the escapes. */
    public void quote(byte[] text, int from, int to, char special, byte[][] escapes) {
        reserve(1);
        put('"');
        for (int at = from, stop; ; at = stop + 1) {
            stop = Words.findControlOr(text, at, to, '"', special);
            append(text, at, stop);
            reserve(LONGEST_ESCAPE);
            if (stop == to) {
                break;
            }
            for (byte part : escapes[text[stop]]) {
                bytes[length++] = part;
            }
        }
        put('"');
    }

    /** Writes nothing, and returns false, unless it is a common value. */
    boolean value(DataType type, long value, boolean quoted) {
        reserve(LONGEST_VALUE);
        int start = length;
        if (quoted) {
            put('"');
        }
        boolean written = switch (type.kind()) {
            case INTEGER -> integer(value);
            case DOUBLE -> shortDecimal(Double.longBitsToDouble(value));
            case DATE -> date(value);
            case CLOCK, INSTANT -> timestamp(type, value);
            default -> false;
        };
        if (quoted) {
            put('"');
        }
        length = written ? length : start;
        return written;
    }

    public void drainTo(OutputStream out) throws IOException {
        out.write(bytes, START, length - START);
        length = START;
    }

    private boolean integer(long value) {
        if (value >= 0 && value < SMALL_NUMBERS.length) {
            long spelled = SMALL_NUMBERS[(int) value];
            Words.put(bytes, length, spelled);
            length += Long.BYTES - (Long.numberOfLeadingZeros(spelled) >>> 3);
            return true;
        }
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
        int places = SAFE_DIGITS - wholeDigits;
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
            put('.').digits(fraction, places);
            for (int zeros = Long.BYTES; zeros == Long.BYTES; length -= zeros) {
                zeros = Long.numberOfLeadingZeros(Words.at(bytes, length - Long.BYTES) ^ ('0' * Words.ONES)) >>> 3;
            }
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

    private LineBuffer digits(long number, int count) {
        long low = number;
        int last = count;
        if (count > Long.BYTES) {
            long high = number / EIGHT_DIGITS;
            digits(high, count - Long.BYTES);
            low -= high * EIGHT_DIGITS;
            last = Long.BYTES;
        }
        Words.put(bytes, length, Words.spell(low) >>> (-8 * last));
        length += last;
        return this;
    }

    private LineBuffer put(char character) {
        bytes[length++] = (byte) character;
        return this;
    }

    private void reserve(long more) {
        long needed = length + more + Long.BYTES;
        if (needed > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.toIntExact(Math.max(needed, bytes.length * 3L / 2)));
        }
    }
}
