package furrow.engine.chart;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import furrow.engine.Session;
import furrow.engine.Sessions;
import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.kernel.Columns;
import furrow.engine.task.Job;
import furrow.engine.task.Monitor;
import furrow.engine.task.Tuning;
import furrow.engine.time.Unit;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded columns of every type and awkward kind, with their values as plain lists. */
public final class Samples {
    /** Tiny morsels, so that a few hundred rows take several slices. */
    public static final Tuning SMALL = new Tuning(64, 1 << 21, 1 << 18, 1 << 21, 1 << 18);

    public static final ZoneId ZONE = ZoneId.of("America/New_York");

    private static final double[] ODD_DOUBLES = {
        0.0,
        -0.0,
        Double.NaN,
        -Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.MAX_VALUE,
        -Double.MAX_VALUE,
        Double.MIN_VALUE,
        0.1,
        0.3
    };
    private static final long[] ODD_INTEGERS = {Long.MIN_VALUE, Long.MAX_VALUE, Long.MAX_VALUE - 1, -1, 0};

    private Samples() {}

    /** A column's values, null where missing. */
    public record Sample(DataType type, List<Long> values) {
        /** Stored, so that it has block statistics. */
        public Column column(Job job) {
            BitSet missing = new BitSet();
            IntStream.range(0, values.size())
                    .filter(row -> values.get(row) == null)
                    .forEach(missing::set);
            long[] bits = values.stream()
                    .mapToLong(value -> value == null ? 0 : value)
                    .toArray();
            return Columns.copy(job, new ArrayColumn(type, bits, missing, null));
        }

        /** The key of a row, or null unless it is finite. */
        public Long key(int row) {
            Long value = values.get(row);
            if (value == null || !type.isDouble()) {
                return value;
            }
            return Double.isFinite(longBitsToDouble(value)) ? Long.valueOf(Range.keyOf(longBitsToDouble(value))) : null;
        }

        public List<Long> keys() {
            return IntStream.range(0, values.size())
                    .mapToObj(this::key)
                    .filter(Objects::nonNull)
                    .toList();
        }
    }

    public static int rows(SplittableRandom random) {
        return random.nextInt(4) == 0 ? random.nextInt(3) : random.nextInt(700);
    }

    public static Sample sample(SplittableRandom random, int rows) {
        long spread = 1L << random.nextInt(28);
        DataType nanos = new DataType(DataType.Kind.INSTANT, Unit.NANOSECONDS);
        return switch (random.nextInt(13)) {
            case 0 ->
                of(
                        random,
                        rows,
                        DataType.DOUBLE,
                        () -> doubleToRawLongBits(ODD_DOUBLES[random.nextInt(ODD_DOUBLES.length)]));
            case 1 -> of(random, rows, DataType.DOUBLE, () -> doubleToRawLongBits(random.nextInt(-30, 30) / 10.0));
            case 2 -> of(random, rows, DataType.DOUBLE, () -> doubleToRawLongBits(random.nextGaussian() * spread));
            case 3 -> of(random, rows, DataType.DOUBLE, () -> doubleToRawLongBits(1e15) + random.nextLong(spread));
            case 4 -> of(random, rows, DataType.INTEGER, () -> ODD_INTEGERS[random.nextInt(ODD_INTEGERS.length)]);
            case 5 -> of(random, rows, DataType.INTEGER, () -> Long.MAX_VALUE - random.nextLong(spread));
            case 6 -> of(random, rows, DataType.INTEGER, () -> random.nextLong(-spread, spread));
            case 11 -> of(random, rows, DataType.decimal(2), () -> random.nextLong(-spread, spread));
            case 7 -> of(random, rows, DataType.DATE, () -> random.nextLong(spread) % 2_000_000 - 100);
            // From just before New York's clocks went back in 2024.
            case 8 -> of(random, rows, nanos, () -> 1_730_613_000_000_000_000L + random.nextLong(spread * spread));
            case 9 ->
                of(
                        random,
                        rows,
                        new DataType(DataType.Kind.CLOCK, Unit.SECONDS),
                        () -> random.nextLong(-spread, spread));
            case 10 ->
                of(
                        random,
                        rows,
                        new DataType(DataType.Kind.TIME, Unit.MILLISECONDS),
                        () -> random.nextLong(spread) % 86_400_000);
            default ->
                of(
                        random,
                        rows,
                        new DataType(DataType.Kind.DURATION, Unit.MICROSECONDS),
                        () -> random.nextLong(-spread, spread));
        };
    }

    public static void inJob(Path cache, Tuning tuning, Consumer<Job> test) {
        try (Session session =
                new Session(Sessions.settings(cache).withTuning(tuning).withThreads(3))) {
            session.compute(new Monitor("test"), job -> {
                test.accept(job);
                return true;
            });
        }
    }

    private static Sample of(SplittableRandom random, int rows, DataType type, Supplier<Long> value) {
        double gaps = List.of(0.0, 0.0, 0.0, 0.2, 0.2, 1.0).get(random.nextInt(6));
        return new Sample(
                type,
                Stream.generate(() -> random.nextDouble() < gaps ? null : value.get())
                        .limit(rows)
                        .toList());
    }
}
