package furrow.engine.io.xlsx;

import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.Batch;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import furrow.engine.io.RowBatches;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.time.Days;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/**
 * Writes a table as a workbook. Text stays text, and so does every value that a cell's number would round or leave in
 * doubt. A cell has no zone, so it holds what a zone's clock shows at an instant.
 */
public final class XlsxOutput {
    /** The application that our workbooks name as their maker. */
    public static final String MAKER = "Furrow";

    private static final int MOST_ROWS = 1_048_575;
    private static final int MOST_COLUMNS = 16_384;
    private static final int LONGEST_TEXT = 32_767;
    private static final int EXCEL_DIGITS = 15;
    private static final Pattern LOOSE_SPACE = Pattern.compile("^ | $|  |[\t\r\n]");

    /** Excel counts days from here, but only from March 1900 on: it takes 1900 for a leap year. */
    private static final long FIRST_DAY = Days.of(1899, 12, 30);

    private XlsxOutput() {}

    public static void write(Table table, OutputStream out, ZoneId zone, Job job) throws IOException {
        if (table.rows() > MOST_ROWS || table.width() > MOST_COLUMNS) {
            throw FurrowException.limit(String.format(
                    Locale.ROOT,
                    "a sheet holds %,d rows below its header and %,d columns, but this table has %,d and %,d. Filter it, or write CSV or Parquet.",
                    MOST_ROWS,
                    MOST_COLUMNS,
                    table.rows(),
                    table.width()));
        }
        Workbook book = new Workbook(out, MAKER, "1.0");
        Worksheet sheet = book.newWorksheet("Sheet1");
        sheet.freezePane(0, 1);
        for (int k = 0; k < table.width(); k++) {
            sheet.width(
                    k,
                    table.column(k).type().isTimestamp()
                            ? 24
                            : Math.clamp(table.names().get(k).length() + 2, 14, 60));
            text(sheet, 0, k, table.names().get(k));
            sheet.style(0, k).bold().set();
        }
        Batch batch = new Batch();
        RowBatches.forEach(job, table, (from, count) -> {
            for (int k = 0; k < table.width(); k++) {
                table.column(k).read(from, count, batch);
                write(batch, table.column(k).type(), zone, sheet, (int) from + 1, k);
            }
            if (from + count == table.rows()) {
                // Only a row with a cell is written, and the last one tells how many rows there are.
                sheet.style((int) table.rows(), 0).set();
            }
            sheet.flush();
        });
        book.finish();
    }

    private static void write(Batch batch, DataType type, ZoneId zone, Worksheet sheet, int firstRow, int column) {
        TextBuffer texts = type.isText() ? batch.texts() : null;
        for (int i = 0; i < batch.size; i++) {
            if (batch.isMissing(i)) {
                continue;
            }
            Number number = texts == null ? number(type, batch.values[i], zone) : null;
            if (type.is(DataType.Kind.LOGICAL)) {
                sheet.value(firstRow + i, column, batch.values[i] != 0);
            } else if (number == null) {
                text(
                        sheet,
                        firstRow + i,
                        column,
                        texts != null ? texts.string(i) : ValueText.of(type, batch.values[i], zone));
            } else {
                sheet.value(firstRow + i, column, number);
                format(type).ifPresent(format(sheet, firstRow + i, column));
            }
        }
    }

    private static Consumer<String> format(Worksheet sheet, int row, int column) {
        return format -> sheet.style(row, column).format(format).set();
    }

    private static Optional<String> format(DataType type) {
        String time = type.places() == 0 ? "hh:mm:ss" : "hh:mm:ss.000";
        return Optional.ofNullable(
                type.isTimestamp()
                        ? "yyyy-mm-dd " + time
                        : type.is(DataType.Kind.DATE) ? "yyyy-mm-dd" : type.is(DataType.Kind.TIME) ? time : null);
    }

    /** The number that holds a value exactly, if there is one. */
    private static @Nullable Number number(DataType type, long value, ZoneId zone) {
        if (type.isDouble()) {
            return Double.isFinite(longBitsToDouble(value)) ? longBitsToDouble(value) : null;
        }
        if (format(type).isEmpty()) {
            BigDecimal exact = BigDecimal.valueOf(value, type.places());
            return exact.precision() <= EXCEL_DIGITS ? exact : null;
        }
        double days = type.is(DataType.Kind.DATE)
                ? (double) value
                : (double) value / type.unit().perSecond() / Days.SECONDS;
        if (type.is(DataType.Kind.INSTANT) && isInCalendar(days)) {
            LocalDateTime clock =
                    LocalDateTime.ofInstant(Instant.ofEpochSecond(type.unit().secondsOf(value)), zone);
            List<ZoneOffset> offsets = zone.getRules().getValidOffsets(clock);
            // When clocks go back they show each time twice, and only the offset tells which is meant.
            if (offsets.size() > 1) {
                return null;
            }
            days += (double) offsets.getFirst().getTotalSeconds() / Days.SECONDS;
        }
        return isInCalendar(days) && type.unit().nanosOf(value) % 1_000_000 == 0
                ? (Number) (type.is(DataType.Kind.TIME) ? days : days - FIRST_DAY)
                : null;
    }

    private static boolean isInCalendar(double days) {
        return days >= Days.of(1900, 3, 1) && days < Days.of(10_000, 1, 1);
    }

    private static void text(Worksheet sheet, int row, int column, String text) {
        if (text.length() > LONGEST_TEXT) {
            throw FurrowException.limit(String.format(
                    Locale.ROOT,
                    "a cell of a sheet holds %,d characters, but row %,d, column %,d has %,d. Write CSV or Parquet.",
                    LONGEST_TEXT,
                    row,
                    column + 1,
                    text.length()));
        }
        String escaped = Escapes.escape(text);
        if (LOOSE_SPACE.matcher(escaped).find()) {
            // Excel drops such space unless it is marked as meant, which the library does only for rich text.
            sheet.inlineString(
                    row, column, RichText.builder().run(escaped).end().build());
        } else {
            sheet.inlineString(row, column, escaped);
        }
    }
}
