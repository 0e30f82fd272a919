package furrow.app.filter;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Lexer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads dates and times as people type them. */
final class TypedTime {
    private static final Pattern CLOCK = Pattern.compile(
            "(?i)(?:(.+?)[T ]+)??(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(\\.\\d{1,9})?)? ?([ap]m)? ?(Z|[-+]\\d\\d(?::?\\d\\d){0,2})?");
    private static final List<DateTimeFormatter> DATES = Stream.of(
                    "uuuu[ M[ d]]",
                    "uuuuMMdd",
                    "d M uuuu",
                    "M d uuuu",
                    "[d ]MMMM uuuu",
                    "[d ]MMM uuuu",
                    "MMMM d uuuu",
                    "MMM d uuuu")
            .map(pattern -> new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .toFormatter(Locale.ENGLISH)
                    .withResolverStyle(ResolverStyle.STRICT))
            .toList();

    private TypedTime() {}

    /** A time with seconds is one value if {@code exact}, and else that whole second. */
    static Extent read(String text, DataType type, boolean exact) {
        try {
            Matcher clock = CLOCK.matcher(text);
            if (clock.matches() && !type.is(DataType.Kind.DATE)) {
                return clock(clock, type, exact);
            }
            if (!type.is(DataType.Kind.TIME)) {
                return days(text, type);
            }
        } catch (DateTimeException noSuchTime) {
            // The same message serves.
        }
        throw Comparisons.unreadable(text, "a " + type, type);
    }

    private static Extent clock(Matcher clock, DataType type, boolean exact) {
        int hour = Integer.parseInt(clock.group(2));
        String half = clock.group(6);
        hour = half == null || hour > 12 ? hour : hour % 12 + (half.equalsIgnoreCase("pm") ? 12 : 0);
        String seconds = clock.group(4);
        LocalTime time =
                LocalTime.of(hour, Integer.parseInt(clock.group(3)), seconds == null ? 0 : Integer.parseInt(seconds));
        String fraction = Objects.toString(clock.group(5), "");
        String offset = Objects.toString(clock.group(7), "").toUpperCase(Locale.ROOT);
        boolean isPoint = !fraction.isEmpty() || (exact && seconds != null);
        int length = seconds == null ? 60 : 1;
        if (clock.group(1) == null && offset.isEmpty()) {
            LocalTime next = time.plusSeconds(length);
            String end = next.isBefore(time) ? "" : DateTimeFormatter.ISO_LOCAL_TIME.format(next);
            return new Extent(
                    DateTimeFormatter.ISO_LOCAL_TIME.format(time) + fraction,
                    isPoint ? null : end,
                    false,
                    type.isTimestamp());
        }
        if (clock.group(1) == null || !type.isTimestamp()) {
            throw new DateTimeException("a date is needed for an offset, and has no place in a time of day");
        }
        LocalDateTime start =
                LocalDate.parse(days(clock.group(1), type).start()).atTime(time);
        DateTimeFormatter iso = DateTimeFormatter.ISO_LOCAL_DATE_TIME;
        return new Extent(
                iso.format(start) + fraction + offset,
                isPoint ? null : iso.format(start.plusSeconds(length)) + offset,
                false,
                false);
    }

    private static Extent days(String text, DataType type) {
        String words = text.replaceAll("[-/.,\\s]+", " ");
        List<Extent> readings = DATES.stream()
                .flatMap(format -> reading(words, format, type))
                .distinct()
                .toList();
        if (readings.size() > 1) {
            throw FurrowException.value(Lexer.quoteText(text) + " may be "
                    + readings.get(0).start() + " or " + readings.get(1).start() + ". Write it with the year first.");
        }
        return readings.stream().findFirst().orElseThrow(() -> new DateTimeException("no format fits"));
    }

    private static Stream<Extent> reading(String words, DateTimeFormatter format, DataType type) {
        try {
            TemporalAccessor read = format.parse(words);
            boolean hasMonth = read.isSupported(ChronoField.MONTH_OF_YEAR);
            boolean hasDay = read.isSupported(ChronoField.DAY_OF_MONTH);
            LocalDate start = LocalDate.of(
                    read.get(ChronoField.YEAR),
                    hasMonth ? read.get(ChronoField.MONTH_OF_YEAR) : 1,
                    hasDay ? read.get(ChronoField.DAY_OF_MONTH) : 1);
            Period length = hasDay ? Period.ofDays(1) : hasMonth ? Period.ofMonths(1) : Period.ofYears(1);
            return Stream.of(
                    hasDay && type.is(DataType.Kind.DATE)
                            ? Extent.point(start.toString())
                            : new Extent(start.toString(), start.plus(length).toString(), true, false));
        } catch (DateTimeException doesNotFit) {
            return Stream.empty();
        }
    }
}
