package furrow.engine.io.csv;

import furrow.engine.cache.Cells;
import furrow.engine.column.DataType;
import furrow.engine.simd.Words;
import furrow.engine.time.Days;
import furrow.engine.time.IsoReader;

/**
 * Does for ISO dates and timestamps what {@link PlainNumbers} does for numbers. Neighbouring cells mostly share their
 * day and offset, and dates have few months, so an {@link IsoReader} is seldom asked.
 */
final class PlainTimes {
    private static final int DATE_LENGTH = 10;
    private static final int CLOCK_LENGTH = 19;
    private static final int NANO_DIGITS = 9;
    private static final int MONTH_BITS = 12;

    /** Turns the colons of {@code hh:mm:ss} into zeros. */
    private static final long COLONS = (long) (':' ^ '0') << 16 | (long) (':' ^ '0') << 40;

    private final IsoReader iso = new IsoReader();
    private final int[] nanos;

    /** Some months that have been read: their text, the day before their first, and their latest day so far. */
    private final long[] months = new long[1 << MONTH_BITS];

    private final int[] eves = new int[months.length];
    private final int[] latestDays = new int[months.length];

    /** The text of the last cell but for its time of day, and the seconds that this stood for. */
    private long yearAndMonth;

    private long dayAndOffset = -1;
    private long midnight;

    PlainTimes(int[] nanos) {
        this.nanos = nanos;
    }

    int readDates(Cells cells, int first) {
        byte[] text = cells.text;
        for (int i = first; i < cells.batch.size; i++) {
            int from = cells.from(i);
            long month = Words.at(text, from);
            int slot = (int) ((month * 0x9E37_79B9_7F4A_7C15L) >>> (64 - MONTH_BITS));
            int tens = text[from + 8] - '0';
            int ones = text[from + 9] - '0';
            int day = 10 * tens + ones;
            if (cells.to(i) - from != DATE_LENGTH || (ones | (9 - ones) | (day - 1)) < 0) {
                return i;
            }
            if (months[slot] != month || day > latestDays[slot]) {
                if (iso.read(text, from, from + DATE_LENGTH) != IsoReader.Form.DATE
                        || !CellReader.isNear(Math.abs(iso.seconds()) + 31L * Days.SECONDS)) {
                    return i;
                }
                months[slot] = month;
                latestDays[slot] = day;
                eves[slot] = (int) (iso.seconds() / Days.SECONDS) - day;
            }
            cells.batch.values[i] = (long) eves[slot] + day;
        }
        return cells.batch.size;
    }

    /** Gives seconds and their fractions, which must be whole ticks of the type's unit. */
    int readTimestamps(Cells cells, int first, DataType type) {
        boolean instant = type.is(DataType.Kind.INSTANT);
        int tick = (int) type.unit().nanos();
        dayAndOffset = -1;
        for (int i = first; i < cells.batch.size; i++) {
            if (!readTimestamp(cells, i, instant) || nanos[i] % tick != 0) {
                return i;
            }
        }
        return cells.batch.size;
    }

    private boolean readTimestamp(Cells cells, int i, boolean instant) {
        byte[] text = cells.text;
        int from = cells.from(i);
        int to = cells.to(i);
        if (to - from < CLOCK_LENGTH) {
            return false;
        }
        int offsetLength = instant ? offsetLength(text, to) : 0;
        long time = Words.digits(Words.at(text, from + DATE_LENGTH + 1) ^ COLONS, 8);
        int hour = (int) time / 1_000_000;
        int minute = (int) time / 1000 % 1000;
        int second = (int) time % 1000;
        nanos[i] = fraction(text, from + CLOCK_LENGTH, to - offsetLength);
        boolean joined = text[from + DATE_LENGTH] == 'T' || text[from + DATE_LENGTH] == ' ';
        if (!joined || time < 0 || hour > 23 || minute > 59 || second > 59 || nanos[i] < 0) {
            return false;
        }
        int ofDay = 3600 * hour + 60 * minute + second;
        long offset = Words.at(text, to - offsetLength) & ((1L << (8 * offsetLength)) - 1);
        long key = offset << 16 | (Words.at(text, from + 8) & 0xFFFF);
        if (key != dayAndOffset || Words.at(text, from) != yearAndMonth || key < 0) {
            if (iso.read(text, from, to) != (instant ? IsoReader.Form.INSTANT : IsoReader.Form.CLOCK)) {
                return false;
            }
            dayAndOffset = key;
            yearAndMonth = Words.at(text, from);
            midnight = iso.seconds() - ofDay;
        }
        cells.batch.values[i] = midnight + ofDay;
        return CellReader.isNear(midnight + ofDay);
    }

    private static int offsetLength(byte[] text, int to) {
        if (text[to - 1] == 'Z') {
            return 1;
        }
        return isSign(text[to - 6]) ? 6 : isSign(text[to - 5]) ? 5 : 3;
    }

    private static boolean isSign(byte character) {
        return character == '+' || character == '-';
    }

    /** The nanoseconds of nothing, or of a point and digits; otherwise -1. */
    private static int fraction(byte[] text, int from, int to) {
        int count = to - from - 1;
        if (count < 1 || count > NANO_DIGITS || text[from] != '.') {
            return from == to ? 0 : -1;
        }
        return (int) (PlainNumbers.digits(text, from + 1, count) * Words.powerOfTen(NANO_DIGITS - count));
    }
}
