package furrow.engine.io.xlsx;

import furrow.engine.time.Days;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a cell's format makes of its number. A sheet has no other way to tell a date from a count of days. */
enum NumberFormat {
    NUMBER,
    DATE,
    TIMESTAMP,
    TIME,
    ELAPSED,
    /** A built-in format that is a date in Japan and Korea, and a time of day in China. */
    DATE_OR_TIME;

    private static final long MILLIS_A_DAY = 1000L * Days.SECONDS;
    private static final LocalDate DAY_ZERO = LocalDate.of(1899, 12, 30);

    /** Days are counted as if 1900 had had a 29 February, which would be this one. */
    private static final int FALSE_LEAP_DAY = 60;

    private static final Pattern ISO = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d)?[T ]?(?:(\\d\\d:\\d\\d(?::\\d\\d)?)(\\.\\d+)?)?(Z|[-+]\\d\\d:?\\d\\d)?");

    /** Eras, weekdays and Buddhist years, and the Thai letters for day, month and year. */
    private static final Pattern REGIONAL_CODES = Pattern.compile("[^0#?]*(ge|aaa|bb|[\u0E27\u0E14\u0E1B]).*|e+");

    /** The format that a workbook names only by its number. */
    static NumberFormat builtIn(int id, boolean regional) {
        return switch (id) {
            case 14, 15, 16, 17 -> DATE;
            case 18, 19, 20, 21, 45, 47 -> TIME;
            case 22 -> TIMESTAMP;
            case 46 -> ELAPSED;
            default -> regional ? regional(id) : NUMBER;
        };
    }

    private static NumberFormat regional(int id) {
        return switch (id) {
            case 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58, 71, 72, 73, 74, 81 -> DATE;
            case 32, 33, 75, 76, 78, 80 -> TIME;
            case 34, 35, 55, 56 -> DATE_OR_TIME;
            case 77 -> TIMESTAMP;
            case 79 -> ELAPSED;
            default -> NUMBER;
        };
    }

    static NumberFormat of(String format, boolean regional) {
        String codes =
                format.toLowerCase(Locale.ROOT).replaceAll("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general", "");
        boolean time = codes.matches(".*[hs].*");
        if (codes.contains("[")) {
            return ELAPSED;
        }
        if (codes.matches(".*[dy].*")
                || (!time && codes.contains("m"))
                || (regional && REGIONAL_CODES.matcher(codes).matches())) {
            return time ? TIMESTAMP : DATE;
        }
        return time ? TIME : NUMBER;
    }

    /** The value of a number. A workbook counts its days from 1900 or from 1904. */
    Object value(double number, boolean from1904) {
        if (this == NUMBER || number < 0 || number > 3e6) {
            return number == Math.rint(number) && Math.abs(number) < 0x1p53 ? (Object) (long) number : (Object) number;
        }
        Duration elapsed = Duration.ofMillis(Math.round(number * Days.SECONDS * 1000));
        if (this == ELAPSED || ((this == TIME || this == DATE_OR_TIME) && elapsed.toDays() == 0)) {
            return this == ELAPSED ? elapsed : LocalTime.MIDNIGHT.plus(elapsed);
        }
        long days = (long) number;
        LocalDate day = from1904
                ? LocalDate.of(1904, 1, 1).plusDays(days)
                : DAY_ZERO.plusDays(days <= FALSE_LEAP_DAY ? days + 1 : days);
        return (this == DATE || this == DATE_OR_TIME) && number == days
                ? day
                : day.atStartOfDay().plus(Duration.ofMillis(Math.round((number - days) * MILLIS_A_DAY)));
    }

    /** The value of a cell that spells its date or time by ISO 8601, to the millisecond like any other; else its text. */
    Object value(String iso) {
        Matcher parts = ISO.matcher(iso);
        try {
            if (!parts.matches() || (parts.group(1) == null && parts.group(2) == null)) {
                return Duration.parse(iso);
            }
            LocalDate day = parts.group(1) == null ? DAY_ZERO : LocalDate.parse(parts.group(1));
            LocalDateTime clock = day.atTime(
                            parts.group(2) == null ? LocalTime.MIDNIGHT : LocalTime.parse(parts.group(2)))
                    .plus(millisOf(parts.group(3)));
            ZoneOffset offset = parts.group(4) == null ? ZoneOffset.UTC : ZoneOffset.of(parts.group(4));
            // Programs write Z after what the sheet shows, but any other offset is meant.
            if (parts.group(1) != null && parts.group(2) != null && !offset.equals(ZoneOffset.UTC)) {
                return clock.toInstant(offset);
            }
            if (this == ELAPSED) {
                return Duration.between(DAY_ZERO.atStartOfDay(), clock);
            }
            if (parts.group(1) == null || (this == TIME && day.getYear() == DAY_ZERO.getYear())) {
                return clock.toLocalTime();
            }
            return this != TIMESTAMP && clock.toLocalTime().equals(LocalTime.MIDNIGHT) ? clock.toLocalDate() : clock;
        } catch (DateTimeException _) {
            return iso;
        }
    }

    private static Duration millisOf(@Nullable String fraction) {
        return Duration.ofMillis(fraction == null ? 0 : Math.round(Double.parseDouble(fraction) * 1000));
    }
}
