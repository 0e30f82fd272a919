package furrow.engine.time;

import java.util.List;

/**
 * Reads dates and times as people spell them: {@code 2024/3/7}, {@code 07.03.2024}, {@code 7-Mar-24}, {@code Thu,
 * March 7th, 2024}, each with an optional {@code 1:20[:28[.5]] [PM] [UTC | +01:00]}. It keeps the last value read, so
 * each thread needs its own.
 */
public final class SpelledReader {
    /** In place of a day that does not exist. */
    public static final long NO_DAY = Long.MIN_VALUE;

    private static final List<String> MONTHS = List.of(
            "january february march april may june july august september october november december".split(" ", -1));
    private static final List<String> WEEKDAYS =
            List.of("monday tuesday wednesday thursday friday saturday sunday".split(" ", -1));
    private static final int FIRST_SHORT_YEAR = 1969;

    private byte[] text = new byte[0];
    private int at;
    private int end;
    private int digits;
    private long dayFirst;
    private long monthFirst;
    private boolean shortYear;
    private long seconds;
    private int nanos;

    /** Days since 1970 if the day comes before the month. Where the spelling tells, both orders give the same. */
    public long dayFirst() {
        return dayFirst;
    }

    public long monthFirst() {
        return monthFirst;
    }

    /** Whether the year had two digits, and was taken to lie from 1969 to 2068. */
    public boolean hadShortYear() {
        return shortYear;
    }

    /** Seconds since the day began, less any offset. */
    public long seconds() {
        return seconds;
    }

    public int nanos() {
        return nanos;
    }

    public IsoReader.Form read(byte[] bytes, int from, int to) {
        begin(bytes, from, to);
        if (!date() || (dayFirst == NO_DAY && monthFirst == NO_DAY)) {
            return IsoReader.Form.INVALID;
        }
        if (at == end) {
            return IsoReader.Form.DATE;
        }
        skip(',');
        if (!((skipSpaces() || skip('T') || skip('t')) && time())) {
            return IsoReader.Form.INVALID;
        }
        if (at == end) {
            return IsoReader.Form.CLOCK;
        }
        return offset() && at == end ? IsoReader.Form.INSTANT : IsoReader.Form.INVALID;
    }

    /** Reads a time of day alone. */
    public boolean readTime(byte[] bytes, int from, int to) {
        begin(bytes, from, to);
        return time() && at == end;
    }

    private void begin(byte[] bytes, int from, int to) {
        text = bytes;
        at = from;
        end = to;
        seconds = 0;
        nanos = 0;
        shortYear = false;
    }

    private boolean date() {
        if (name(WEEKDAYS) > 0) {
            skip(',');
            skipSpaces();
        }
        int month = name(MONTHS);
        if (month > 0) {
            skipGap();
            int day = day();
            return day > 0 && skipGap() && certain(year(), month, day);
        }
        int start = at;
        int first = number(4);
        if (digits == 4) {
            return yearFirst(first);
        }
        at = start;
        first = day();
        return first > 0 && yearLast(first);
    }

    private boolean yearFirst(int year) {
        int mark = peek();
        if (!isMark(mark) || !skip(mark)) {
            return false;
        }
        int month = name(MONTHS);
        month = month > 0 ? month : number(2);
        return year >= 1000 && skip(mark) && certain(year, month, number(2));
    }

    private boolean yearLast(int first) {
        int firstDigits = digits;
        int mark = peek();
        int afterFirst = at;
        skipGap();
        int month = name(MONTHS);
        if (month > 0) {
            skipGap();
            return certain(year(), month, first);
        }
        at = afterFirst;
        if (!isMark(mark) || !skip(mark)) {
            return false;
        }
        int second = number(2);
        boolean padded = firstDigits == 2 && digits == 2;
        int year = skip(mark) ? year() : -1;
        // 1.2.10 is a version, and 20-11-24 a code or a date that starts with its year.
        if (year < 0 || (shortYear && mark != '/' && !(mark == '.' && padded))) {
            return false;
        }
        dayFirst = days(year, second, first);
        monthFirst = days(year, first, second);
        return true;
    }

    private boolean certain(int year, int month, int day) {
        dayFirst = days(year, month, day);
        monthFirst = dayFirst;
        return year >= 0;
    }

    private static long days(int year, int month, int day) {
        return Days.isValid(year, month, day) ? Days.of(year, month, day) : NO_DAY;
    }

    private int day() {
        int day = number(2);
        boolean _ = day > 0 && (word("st") || word("nd") || word("rd") || word("th"));
        return day;
    }

    private int year() {
        int year = number(4);
        shortYear = digits == 2;
        if (shortYear) {
            return FIRST_SHORT_YEAR + Math.floorMod(year - FIRST_SHORT_YEAR, 100);
        }
        return year >= 1000 ? year : -1;
    }

    private boolean time() {
        int hour = number(2);
        int minute = hour >= 0 && skip(':') ? pair() : -1;
        int second = 0;
        if (skip(':')) {
            second = pair();
            if ((skip('.') || skip(',')) && !fraction()) {
                return false;
            }
        }
        skipSpaces();
        boolean afternoon = word("pm") || word("p.m.");
        if (afternoon || word("am") || word("a.m.")) {
            hour = hour >= 1 && hour <= 12 ? hour % 12 + (afternoon ? 12 : 0) : -1;
            skipSpaces();
        }
        seconds = 3600L * hour + 60L * minute + second;
        return (hour | minute | second) >= 0 && hour <= 23 && minute <= 59 && second <= 59;
    }

    private boolean fraction() {
        nanos = number(9);
        for (int place = digits; place < 9; place++) {
            nanos *= 10;
        }
        return digits > 0;
    }

    private boolean offset() {
        if ((word("z") || word("utc") || word("gmt")) && at == end) {
            return true;
        }
        int sign = skip('+') ? 1 : skip('-') ? -1 : 0;
        int hours = number(2);
        int minutes = skip(':') || at < end ? pair() : 0;
        seconds -= sign * (3600L * hours + 60L * minutes);
        return sign != 0 && (hours | minutes) >= 0 && hours <= 18 && minutes <= 59;
    }

    private int pair() {
        int value = number(2);
        return digits == 2 ? value : -1;
    }

    /** Reads up to so many digits, or gives -1 if there is none. */
    private int number(int most) {
        int value = 0;
        for (digits = 0; digits < most && peek() >= '0' && peek() <= '9'; digits++) {
            value = 10 * value + text[at++] - '0';
        }
        return digits == 0 ? -1 : value;
    }

    /** Reads three or more first letters of a name, and gives its place counted from 1, or 0. */
    private int name(List<String> names) {
        int length = 0;
        while (at + length < end && (text[at + length] | 0x20) >= 'a' && (text[at + length] | 0x20) <= 'z') {
            length++;
        }
        for (int i = 0; length >= 3 && i < names.size(); i++) {
            if (length <= names.get(i).length() && startsWith(names.get(i), length)) {
                at += length;
                return i + 1;
            }
        }
        return 0;
    }

    private boolean word(String word) {
        boolean found = at + word.length() <= end && startsWith(word, word.length());
        at += found ? word.length() : 0;
        return found;
    }

    private boolean startsWith(String lowerCase, int length) {
        for (int i = 0; i < length; i++) {
            if ((text[at + i] | 0x20) != lowerCase.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private boolean skipGap() {
        boolean marked = (isMark(peek()) || peek() == ',') && skip(peek());
        return skipSpaces() || marked;
    }

    private boolean skipSpaces() {
        int start = at;
        while (peek() == ' ') {
            at++;
        }
        // Newer systems put a narrow no-break space before AM and PM.
        if (at + 2 < end && text[at] == (byte) 0xE2 && text[at + 1] == (byte) 0x80 && text[at + 2] == (byte) 0xAF) {
            at += 3;
        }
        return at > start;
    }

    private boolean skip(int character) {
        boolean found = at < end && text[at] == character;
        at += found ? 1 : 0;
        return found;
    }

    private int peek() {
        return at < end ? text[at] : 0;
    }

    private static boolean isMark(int character) {
        return character == '-' || character == '/' || character == '.';
    }
}
