package furrow.engine.time;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Reads {@code 2024-03-07}, or that followed by {@code T} or a space, {@code 13:20[:28[.123456789]]} and optionally
 * {@code Z} or an offset. It keeps the last value read, so each thread needs its own.
 */
public final class IsoReader {
    /** What a text turned out to be. */
    public enum Form {
        INVALID,
        DATE,
        CLOCK,
        INSTANT
    }

    private long seconds;
    private int nanos;

    /** Seconds since 1970: in UTC for an instant, and on the face of the clock otherwise. */
    public long seconds() {
        return seconds;
    }

    public int nanos() {
        return nanos;
    }

    public Form read(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return read(bytes, 0, bytes.length);
    }

    public Form read(byte[] text, int from, int to) {
        if (to - from < 10 || text[from + 4] != '-' || text[from + 7] != '-') {
            return Form.INVALID;
        }
        int century = twoDigits(text, from);
        int year = twoDigits(text, from + 2);
        int month = twoDigits(text, from + 5);
        int day = twoDigits(text, from + 8);
        if ((century | year) < 0 || !Days.isValid(100 * century + year, month, day)) {
            return Form.INVALID;
        }
        seconds = Days.of(100 * century + year, month, day) * Days.SECONDS;
        nanos = 0;
        if (to - from == 10) {
            return Form.DATE;
        }
        int at = text[from + 10] == 'T' || text[from + 10] == ' ' ? addTime(text, from + 11, to) : -1;
        if (at < 0) {
            return Form.INVALID;
        }
        if (at == to) {
            return Form.CLOCK;
        }
        return subtractOffset(text, text[at] == ' ' && at + 1 < to ? at + 1 : at, to) ? Form.INSTANT : Form.INVALID;
    }

    /** Reads a time of day alone, as seconds since midnight. */
    public boolean readTime(byte[] text, int from, int to) {
        seconds = 0;
        nanos = 0;
        return addTime(text, from, to) == to;
    }

    /** Returns where the time ends, or -1. */
    private int addTime(byte[] text, int from, int to) {
        if (to - from < 5 || text[from + 2] != ':') {
            return -1;
        }
        int hour = twoDigits(text, from);
        int minute = twoDigits(text, from + 3);
        boolean hasSeconds = to - from >= 8 && text[from + 5] == ':';
        int second = hasSeconds ? twoDigits(text, from + 6) : 0;
        if ((hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) {
            return -1;
        }
        seconds += 3600L * hour + 60L * minute + second;
        int at = from + (hasSeconds ? 8 : 5);
        if (!hasSeconds || at == to || text[at] != '.') {
            return at;
        }
        int first = ++at;
        int fraction = 0;
        for (; at < to && at - first < 9 && text[at] >= '0' && text[at] <= '9'; at++) {
            fraction = 10 * fraction + text[at] - '0';
        }
        for (int digits = at - first; digits < 9; digits++) {
            fraction *= 10;
        }
        nanos = fraction;
        return at == first ? -1 : at;
    }

    private boolean subtractOffset(byte[] text, int at, int to) {
        int length = to - at;
        if (text[at] == 'Z') {
            return length == 1;
        }
        boolean shaped = length == 3 || length == 5 || (length == 6 && text[at + 3] == ':');
        if (!shaped || (text[at] != '+' && text[at] != '-')) {
            return false;
        }
        int hours = twoDigits(text, at + 1);
        int minutes = length == 3 ? 0 : twoDigits(text, to - 2);
        seconds -= (text[at] == '-' ? -1 : 1) * (3600L * hours + 60L * minutes);
        return (hours | minutes) >= 0 && hours <= 18 && minutes <= 59;
    }

    private static int twoDigits(byte[] text, int at) {
        int tens = text[at] - '0';
        int ones = text[at + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : 10 * tens + ones;
    }
}
