package furrow.engine.io.partition;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.TextBuffer;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import furrow.engine.io.parquet.ParquetField;
import furrow.engine.io.typed.ExactCast;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.Morsels;
import furrow.engine.task.Job;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives a column of a new partition the type that its store has, if no value changes by that.
 *
 * @param field how a Parquet store holds the column, or null
 */
record Fitting(String name, DataType type, @Nullable ParquetField field) {

    Column fit(Column given, Job job) {
        // The first stores held durations as decimals of seconds.
        Column column = given.type().is(DataType.Kind.DURATION) && type.isDecimal()
                ? new RelabelledColumn(given, DataType.decimal(given.type().places()), null, 0)
                : given;
        DataType own = column.type();
        DataType target = field == null ? type : field.typeFor(own);
        if (field != null) {
            field.requireCodesFor(column, job);
        }
        if (own.equals(target) && (field == null || (field.narrowType() == null && !field.isRequired()))) {
            return column;
        }
        LongUnaryOperator cast = ExactCast.between(own, target);
        // In order, so that the same row is named each time.
        Morsels.scanInOrder(job, column, (from, batch) -> check(from, batch, own, cast));
        return own.isText() == target.isText() && !Columns.bounds(job, column).isEmpty()
                ? ExactCast.of(column, target)
                : ConstantColumn.missing(target).repeated(column.rows());
    }

    private void check(long from, Batch batch, DataType own, LongUnaryOperator cast) {
        TextBuffer texts = own.isText() ? batch.texts() : null;
        for (int i = 0; i < batch.size; i++) {
            if (batch.isMissing(i)) {
                if (field != null && field.isRequired()) {
                    throw FurrowException.value(String.format(
                            Locale.ROOT,
                            "the store allows no missing value in `%s`, but row %,d has one. Fill it with fcoalesce, or filter the row out.",
                            name,
                            from + i + 1));
                }
            } else if (texts == null ? !takes(batch.values[i], cast) : !takes(texts.string(i))) {
                String value = texts == null
                        ? ValueText.of(own, batch.values[i], ZoneOffset.UTC)
                        : "\"" + texts.string(i) + "\"";
                throw FurrowException.type(String.format(
                        Locale.ROOT,
                        "the store holds `%s` as %s, which cannot keep the %s %.80s of row %,d exactly. %s",
                        name,
                        describe(),
                        own,
                        value,
                        from + i + 1,
                        advice(own)));
            }
        }
    }

    private boolean takes(long value, LongUnaryOperator cast) {
        try {
            long stored = cast.applyAsLong(value);
            return field == null || field.takes(stored);
        } catch (ArithmeticException e) {
            return false;
        }
    }

    private boolean takes(String text) {
        return type.isText() && (field == null || field.takes(text));
    }

    private String describe() {
        String narrow = field == null ? null : field.narrowType();
        return narrow != null
                ? narrow
                : type.hasUnit()
                        ? type + " in " + type.unit().name().toLowerCase(Locale.ROOT)
                        : type.isDecimal() ? "decimal with " + type.places() + " places" : type.toString();
    }

    private String advice(DataType own) {
        String column = name.matches("\\p{L}[\\p{L}\\d._]*") ? name : "`" + name + "`";
        String cast = own.kind() == type.kind() ? rounding() : conversion(type);
        String wider = own.kind() == type.kind() ? null : conversion(own);
        return (cast == null
                        ? "Change the value"
                        : "Cast it, as in x[, " + column + " := " + cast.formatted(column) + "]")
                + ", or write all partitions to a new store"
                + (wider == null ? ", this one first." : ", with " + column + " := " + wider.formatted(column) + ".");
    }

    private @Nullable String rounding() {
        return type.hasUnit()
                ? "lowerBin(%s, " + type.unit().name().replaceFirst("S$", "") + ")"
                : type.isDouble() ? "signif(%s, 6)" : type.isDecimal() ? conversion(type) : null;
    }

    private static @Nullable String conversion(DataType to) {
        return switch (to.kind()) {
            case LOGICAL -> "as.logical(%s)";
            case INTEGER -> "as.integer(%s)";
            case DOUBLE -> "as.numeric(%s)";
            case DECIMAL -> "as.decimal(%s, " + to.places() + ")";
            case TEXT -> "as.character(%s)";
            case DATE -> "as.Date(%s)";
            case TIME -> "as.ITime(%s)";
            case INSTANT -> "as.POSIXct(%s)";
            case DURATION -> "%s * SECOND";
            case CLOCK -> null;
        };
    }
}
