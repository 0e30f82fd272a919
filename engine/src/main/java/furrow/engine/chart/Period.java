package furrow.engine.chart;

import furrow.engine.api.Api;
import furrow.engine.column.DataType;
import furrow.engine.time.Days;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A round length of time, such as five minutes or a month. Weeks start on Monday. */
@Api
public record Period(ChronoUnit unit, long count) {
    /** From the shortest to the longest. */
    public static final List<Period> ALL = Stream.of(
                    several(ChronoUnit.SECONDS, 1, 2, 5, 10, 15, 30),
                    several(ChronoUnit.MINUTES, 1, 2, 5, 10, 15, 30),
                    several(ChronoUnit.HOURS, 1, 2, 3, 6, 12),
                    several(ChronoUnit.DAYS, 1, 2, 7, 14),
                    several(ChronoUnit.MONTHS, 1, 2, 3, 6),
                    several(ChronoUnit.YEARS, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 10_000, 1_000_000))
            .flatMap(List::stream)
            .toList();

    /** About 300,000 years, well within what a calendar can name. */
    private static final BigDecimal CALENDAR_SECONDS = BigDecimal.TEN.pow(13);

    private static final long FIRST_MONDAY = 4L * Days.SECONDS;

    /** The period that {@link #toString} calls so. */
    public static Optional<Period> named(String name) {
        return ALL.stream().filter(period -> period.toString().equals(name)).findFirst();
    }

    /** Whether the values are dates or times that a calendar can name. */
    public static boolean suits(Range range) {
        DataType type = range.type();
        BigDecimal farthest =
                range.number(range.first()).abs().max(range.number(range.last()).abs());
        return Range.isMoment(type) && seconds(type, farthest).compareTo(CALENDAR_SECONDS) <= 0;
    }

    /** The shortest period of which at most so many span a range, unless half a second would do. */
    public static Optional<Period> fitting(Range range, int most) {
        BigDecimal step = range.width().divide(BigDecimal.valueOf(Math.max(1, most)), MathContext.DECIMAL64);
        double seconds = seconds(range.type(), step.max(BigDecimal.ONE)).doubleValue();
        return seconds <= 0.5
                ? Optional.empty()
                : ALL.stream()
                        .filter(period -> period.seconds() >= seconds)
                        .findFirst()
                        .or(() -> Optional.of(ALL.getLast()));
    }

    public long seconds() {
        return count * unit.getDuration().toSeconds();
    }

    /** The last round reading of a clock that is not after this one. */
    LocalDateTime floor(long reading) {
        if (unit.compareTo(ChronoUnit.MONTHS) < 0) {
            return clock(reading - Math.floorMod(reading - FIRST_MONDAY, seconds()));
        }
        long months = clock(reading).getLong(ChronoField.PROLEPTIC_MONTH);
        long round = months - Math.floorMod(months, unit == ChronoUnit.YEARS ? 12 * count : count);
        return LocalDate.of(0, 1, 1).plusMonths(round).atStartOfDay();
    }

    /** Such as {@code 5 minutes}, {@code week} or {@code quarter}. */
    @Override
    public String toString() {
        String units = unit.name().toLowerCase(Locale.ROOT);
        String name = count == 1 ? units.substring(0, units.length() - 1) : count + " " + units;
        return switch (name) {
            case "7 days" -> "week";
            case "3 months" -> "quarter";
            default -> name;
        };
    }

    static BigDecimal seconds(DataType type, BigDecimal ticks) {
        return type.is(DataType.Kind.DATE)
                ? ticks.multiply(BigDecimal.valueOf(Days.SECONDS))
                : ticks.movePointLeft(type.places());
    }

    private static LocalDateTime clock(long reading) {
        return LocalDateTime.ofEpochSecond(reading, 0, ZoneOffset.UTC);
    }

    private static List<Period> several(ChronoUnit unit, long... counts) {
        return LongStream.of(counts).mapToObj(count -> new Period(unit, count)).toList();
    }
}
