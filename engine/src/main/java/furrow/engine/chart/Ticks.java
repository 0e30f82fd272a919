package furrow.engine.chart;

import furrow.engine.api.Api;
import furrow.engine.column.DataType;
import furrow.engine.time.Days;
import furrow.engine.time.ZoneClock;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Round values at even steps, from at or below a range's first value to above its last, as far as the type reaches.
 * Times step by the calendar and the clock of a zone. They mark axes and part a histogram's bins.
 *
 * @param grain the unit of time that the step is a multiple of; {@code FOREVER} for plain numbers
 */
@Api
public record Ticks(long[] keys, ChronoUnit grain) {
    /** About 300,000 years, well within what a calendar can name. */
    private static final BigDecimal CALENDAR_SECONDS = BigDecimal.TEN.pow(13);

    private static final List<Step> STEPS = Stream.of(
                    steps(ChronoUnit.SECONDS, 1, 2, 5, 10, 15, 30),
                    steps(ChronoUnit.MINUTES, 1, 2, 5, 10, 15, 30),
                    steps(ChronoUnit.HOURS, 1, 2, 3, 6, 12),
                    steps(ChronoUnit.DAYS, 1, 2, 7, 14),
                    steps(ChronoUnit.MONTHS, 1, 2, 3, 6),
                    steps(ChronoUnit.YEARS, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 10_000, 1_000_000))
            .flatMap(List::stream)
            .toList();
    private static final long FIRST_MONDAY = 4L * Days.SECONDS;

    private record Step(ChronoUnit unit, long count) {
        long seconds() {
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
    }

    /** The finest ticks of which at most about {@code most} steps span the range. */
    public static Ticks over(Range range, int most, ZoneId zone) {
        DataType type = range.type();
        BigDecimal step = range.width().divide(BigDecimal.valueOf(Math.max(1, most)), MathContext.DECIMAL64);
        if (type.isQuantity() || type.is(DataType.Kind.DURATION)) {
            return new Ticks(decimal(range, step), ChronoUnit.FOREVER);
        }
        BigDecimal farthest =
                range.number(range.first()).abs().max(range.number(range.last()).abs());
        if (seconds(type, farthest).compareTo(CALENDAR_SECONDS) > 0) {
            return new Ticks(decimal(range, step), ChronoUnit.FOREVER);
        }
        double seconds = seconds(type, step.max(BigDecimal.ONE)).doubleValue();
        if (seconds <= 0.5) {
            return new Ticks(decimal(range, step), ChronoUnit.NANOS);
        }
        Step chosen = STEPS.stream()
                .filter(candidate -> candidate.seconds() >= seconds)
                .findFirst()
                .orElse(STEPS.getLast());
        return new Ticks(calendar(range, chosen, type.is(DataType.Kind.INSTANT) ? zone : ZoneOffset.UTC), chosen.unit);
    }

    private static long[] decimal(Range range, BigDecimal leastStep) {
        BigDecimal wanted =
                range.type().isDouble() && leastStep.signum() > 0 ? leastStep : leastStep.max(BigDecimal.ONE);
        BigDecimal power = BigDecimal.ONE.scaleByPowerOfTen(wanted.precision() - wanted.scale() - 1);
        BigDecimal step = IntStream.of(1, 2, 5, 10)
                .mapToObj(factor -> power.multiply(BigDecimal.valueOf(factor)))
                .filter(candidate -> candidate.compareTo(wanted) >= 0)
                .findFirst()
                .orElseThrow();
        BigDecimal start =
                range.number(range.first()).divide(step, 0, RoundingMode.FLOOR).multiply(step);
        return until(range, index -> start.add(step.multiply(BigDecimal.valueOf(index))));
    }

    private static long[] calendar(Range range, Step step, ZoneId zone) {
        DataType type = range.type();
        ZoneClock clock = ZoneClock.of(zone);
        long first = seconds(type, range.number(range.first()))
                .setScale(0, RoundingMode.FLOOR)
                .longValue();
        int offset = clock.offsetAt(first);
        LocalDateTime start = step.floor(first + offset);
        return until(range, index -> {
            long reading = start.plus(index * step.count, step.unit).toEpochSecond(ZoneOffset.UTC);
            // Short steps run on evenly through an hour that the clocks repeat.
            long instant = step.seconds() <= 3600 ? reading - offset : clock.instantOf(reading);
            return BigDecimal.valueOf(instant).divide(seconds(type, BigDecimal.ONE), 0, RoundingMode.FLOOR);
        });
    }

    private static long[] until(Range range, LongFunction<BigDecimal> tick) {
        long end = Range.all(range.type()).last();
        LongStream.Builder keys = LongStream.builder();
        long key = Math.min(range.first(), range.key(tick.apply(0)));
        keys.add(key);
        for (long index = 1; key <= range.last() && key < end; index++) {
            long next = range.key(tick.apply(index));
            // A step below a double's precision would never get anywhere.
            key = next > key ? next : range.type().isDouble() ? key + 1 : key;
            keys.add(key);
        }
        return keys.build().distinct().toArray();
    }

    private static BigDecimal seconds(DataType type, BigDecimal ticks) {
        return type.is(DataType.Kind.DATE)
                ? ticks.multiply(BigDecimal.valueOf(Days.SECONDS))
                : ticks.movePointLeft(type.places());
    }

    private static LocalDateTime clock(long reading) {
        return LocalDateTime.ofEpochSecond(reading, 0, ZoneOffset.UTC);
    }

    private static List<Step> steps(ChronoUnit unit, long... counts) {
        return LongStream.of(counts).mapToObj(count -> new Step(unit, count)).toList();
    }
}
