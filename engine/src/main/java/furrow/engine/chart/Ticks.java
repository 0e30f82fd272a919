package furrow.engine.chart;

import furrow.engine.api.Api;
import furrow.engine.column.DataType;
import furrow.engine.time.ZoneClock;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Round values at even steps, from at or below a range's first value to above its last, as far as the type reaches.
 * Times step by the calendar and the clock of a zone. They mark axes and part a histogram's bins.
 *
 * @param grain the unit of time that the step is a multiple of; {@code FOREVER} for plain numbers
 */
@Api
public record Ticks(long[] keys, ChronoUnit grain) {
    private static final List<String> TENTHS = List.of("1", "1.25", "1.6", "2", "2.5", "3.15", "4", "5", "6.3", "8");
    private static final List<String> THIRDS = List.of("1", "2", "5");

    /** The finest ticks of which at most about {@code most} steps span the range. */
    public static Ticks over(Range range, int most, ZoneId zone) {
        if (!Period.suits(range)) {
            return new Ticks(decimal(range, most), ChronoUnit.FOREVER);
        }
        return Period.fitting(range, most)
                .map(period -> every(range, period, zone))
                .orElseGet(() -> new Ticks(decimal(range, most), ChronoUnit.NANOS));
    }

    /** The starts of the periods, for a range that {@linkplain Period#suits suits} them. */
    public static Ticks every(Range range, Period period, ZoneId zone) {
        return new Ticks(
                calendar(range, period, range.type().is(DataType.Kind.INSTANT) ? zone : ZoneOffset.UTC), period.unit());
    }

    /** Ticks at even ratios over positive numbers. Fine ones may be less round, with ten steps to a power of ten. */
    public static Ticks byPowers(Range range, int most, boolean fine) {
        double start = Math.log10(range.roughly(range.first()));
        double powers = Math.log10(range.roughly(range.last())) - start;
        List<String> factors = fine && 10 * powers <= most ? TENTHS : 3 * powers <= most ? THIRDS : List.of("1");
        int stride = (int) Math.ceil(powers / Math.max(1, most));
        long[] keys = powers < 1
                ? decimal(range, fine ? most : most / 2 + 1)
                : until(
                        range,
                        index -> new BigDecimal(factors.get((int) index % factors.size()))
                                .scaleByPowerOfTen((int) Math.floor(start) + stride * ((int) index / factors.size())));
        long below =
                LongStream.of(keys).filter(key -> key <= range.first()).max().orElseThrow();
        return new Ticks(
                LongStream.concat(
                                LongStream.of(below > 0 ? below : range.first()),
                                LongStream.of(keys).filter(key -> key > range.first()))
                        .toArray(),
                ChronoUnit.FOREVER);
    }

    private static long[] decimal(Range range, int most) {
        BigDecimal leastStep = range.width().divide(BigDecimal.valueOf(Math.max(1, most)), MathContext.DECIMAL64);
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

    private static long[] calendar(Range range, Period step, ZoneId zone) {
        DataType type = range.type();
        ZoneClock clock = ZoneClock.of(zone);
        long first = Period.seconds(type, range.number(range.first()))
                .setScale(0, RoundingMode.FLOOR)
                .longValue();
        int offset = clock.offsetAt(first);
        LocalDateTime start = step.floor(first + offset);
        return until(range, index -> {
            long reading = start.plus(index * step.count(), step.unit()).toEpochSecond(ZoneOffset.UTC);
            // Short steps run on evenly through an hour that the clocks repeat.
            long instant = step.seconds() <= 3600 ? reading - offset : clock.instantOf(reading);
            return BigDecimal.valueOf(instant).divide(Period.seconds(type, BigDecimal.ONE), 0, RoundingMode.FLOOR);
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
}
