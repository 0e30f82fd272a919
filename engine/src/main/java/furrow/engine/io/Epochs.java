package furrow.engine.io;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.column.TextBuffer;
import furrow.engine.error.FurrowException;
import furrow.engine.io.csv.SpelledValues;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Morsels;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.time.Unit;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads counts of a unit since 1970 as timestamps, without passing through a double. What does not fit becomes missing. */
public record Epochs(DataType from, Unit unit) implements Kernel {
    /** What stands before a unit in the name of a type. */
    public static final String PREFIX = "epoch.";

    private static final List<String> UNITS = List.of("s", "ms", "us", "ns");
    private static final long YEAR_ONE = -62_135_596_800L;
    private static final long YEAR_TEN_THOUSAND = 253_402_300_800L;
    private static final int MOST_DIGITS = 40;

    /** No mark between thousands has so many digits before it. */
    private static final Pattern DECIMAL_COMMA = Pattern.compile("-?\\d{4,},\\d+");

    public Epochs {
        if (!from.isQuantity() && !from.isText() && !from.is(Kind.LOGICAL)) {
            throw FurrowException.type("a time since 1970 must be a number, but this is a " + from);
        }
    }

    /** The unit that a type such as {@code epoch.ms} names, or null for any other type. */
    public static @Nullable Unit unitOf(String type) {
        String name = type.toLowerCase(Locale.ROOT);
        int position = name.startsWith(PREFIX) ? UNITS.indexOf(name.substring(PREFIX.length())) : -1;
        return position < 0 ? null : Unit.values()[position];
    }

    /** Converts the columns for which {@code colClasses} names a unit. */
    static Imported convert(Imported read, Path file, ImportOptions options, Job job) {
        if (!options.hasEpochs()) {
            return read;
        }
        Table table = read.table();
        ColumnSelection converted = options.converted();
        List<Column> columns = new ArrayList<>(table.columns());
        Imported noted = read;
        for (int k = 0; k < table.width(); k++) {
            String name = table.names().get(k);
            Unit unit = options.epochOf(name, k);
            if (unit != null && (converted == null || converted.has(name, k))) {
                Column counts = table.column(k);
                Epochs epochs = new Epochs(counts.type(), unit);
                Column times = Columns.copy(job, DerivedColumn.of(epochs.type(), epochs, counts));
                columns.set(k, times);
                noted = noted.keeping(problem ->
                        !problem.column().equals(name) || !problem.reason().contains(ColumnClasses.STAYS_TEXT));
                long lost = missing(job, times) - missing(job, counts);
                if (lost > 0) {
                    lost = missing(job, times)
                            - missing(job, DerivedColumn.of(DataType.LOGICAL, epochs::markGiven, counts));
                }
                if (lost > 0) {
                    String reason = (lost == 1 ? "1 value is" : lost + " values are") + " no time in "
                            + unit.name().toLowerCase(Locale.ROOT) + " since 1970, and became missing";
                    noted = noted.with(new Problem(file.toString(), 0, name, "", reason));
                }
            }
        }
        return noted.with(new Table(table.names(), columns));
    }

    private static long missing(Job job, Column column) {
        LongAdder count = new LongAdder();
        Morsels.scan(job, column, (_, batch) -> count.add(batch.missingCount()));
        return count.sum();
    }

    /** What may have a fraction needs the finest unit. */
    public DataType type() {
        return new DataType(Kind.INSTANT, from.is(Kind.INTEGER) ? unit : Unit.NANOSECONDS);
    }

    @Override
    public void apply(Batch[] in, Batch out) {
        TextBuffer texts = from.isText() ? in[0].texts() : null;
        boolean whole = from.is(Kind.INTEGER);
        for (int i = 0; i < out.size; i++) {
            long value = in[0].values[i];
            if (whole) {
                long seconds = unit.secondsOf(value);
                out.values[i] = value;
                if (seconds < YEAR_ONE || seconds >= YEAR_TEN_THOUSAND) {
                    out.setMissing(i);
                }
            } else if (!out.isMissing(i)) {
                try {
                    out.values[i] = nanos(
                            texts == null ? exact(value) : exact(texts.string(i).strip()));
                } catch (NumberFormatException | ArithmeticException _) {
                    out.setMissing(i);
                }
            }
        }
    }

    /** Leaves a value only where a count is given, which a text such as {@code NA} is not. */
    public void markGiven(Batch[] in, Batch out) {
        TextBuffer texts = from.isText() ? in[0].texts() : null;
        for (int i = 0; i < out.size; i++) {
            out.values[i] = 1;
            if (texts != null && SpelledValues.isMissingSign(texts.string(i))) {
                out.setMissing(i);
            }
        }
    }

    private static BigDecimal exact(String text) {
        return new BigDecimal(
                text.indexOf(',') >= 0 && DECIMAL_COMMA.matcher(text).matches() ? text.replace(',', '.') : text);
    }

    /** A double stands for its shortest digits, which are those that were written. */
    private BigDecimal exact(long value) {
        if (from.is(Kind.LOGICAL)) {
            throw new NumberFormatException();
        }
        return from.isDouble()
                ? BigDecimal.valueOf(Double.longBitsToDouble(value))
                : BigDecimal.valueOf(value, from.places());
    }

    private long nanos(BigDecimal count) {
        // An exponent such as that of 1e999999999 would take minutes to write out.
        if (Math.abs((long) count.scale()) > MOST_DIGITS) {
            throw new ArithmeticException();
        }
        return count.multiply(BigDecimal.valueOf(unit.nanos()))
                .setScale(0, RoundingMode.HALF_EVEN)
                .longValueExact();
    }
}
