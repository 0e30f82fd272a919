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
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.BorderSide;
import org.dhatim.fastexcel.BorderStyle;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.StyleSetter;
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

    private static final int MOST_ROWS = 1_048_576;
    private static final int MOST_COLUMNS = 16_384;
    private static final int LONGEST_TEXT = 32_767;
    private static final int EXCEL_DIGITS = 15;
    private static final Pattern LOOSE_SPACE = Pattern.compile("^ | $|  |[\t\r\n]");

    /** Excel counts days from here, but only from March 1900 on: it takes 1900 for a leap year. */
    private static final long FIRST_DAY = Days.of(1899, 12, 30);

    private XlsxOutput() {}

    /** The look of a table that nobody has laid out. */
    public static SheetLook plainLook(Table table) {
        List<SheetLook.Title> titles = new ArrayList<>();
        List<Integer> widths = new ArrayList<>();
        for (int k = 0; k < table.width(); k++) {
            String name = table.names().get(k);
            titles.add(new SheetLook.Title(0, k, k, name, false));
            widths.add(table.column(k).type().isTimestamp() ? 24 : Math.clamp(name.length() + 2, 14, 60));
        }
        return new SheetLook(titles, widths, 0, (_, _, _) -> _ -> SheetLook.Cell.PLAIN);
    }

    /** Throws unless a sheet can hold a table of this size under so many rows of titles. */
    public static void requireRoom(long rows, int columns, int titleRows) {
        if (rows > MOST_ROWS - titleRows || columns > MOST_COLUMNS) {
            throw FurrowException.limit(String.format(
                    Locale.ROOT,
                    "a sheet holds %,d rows below its header and %,d columns, but this table has %,d and %,d. Filter it, or write CSV or Parquet.",
                    MOST_ROWS - titleRows,
                    MOST_COLUMNS,
                    rows,
                    columns));
        }
    }

    public static void write(Table table, SheetLook look, OutputStream out, ZoneId zone, Job job) throws IOException {
        int top = look.titleRows();
        requireRoom(table.rows(), table.width(), top);
        Workbook book = new Workbook(out, MAKER, "1.0");
        Worksheet sheet = book.newWorksheet("Sheet1");
        sheet.freezePane(look.frozenColumns(), top);
        for (int k = 0; k < table.width(); k++) {
            sheet.width(k, Math.min(look.widths().get(k), Worksheet.MAX_COL_WIDTH));
        }
        look.titles().forEach(title -> write(title, sheet));
        Batch batch = new Batch();
        RowBatches.forEach(job, table, (from, count) -> {
            for (int k = 0; k < table.width(); k++) {
                table.column(k).read(from, count, batch);
                write(batch, table.column(k).type(), look.cells().of(k, from, count), zone, sheet, (int) from + top, k);
            }
            if (from + count == table.rows()) {
                // Only a row with a cell is written, and the last one tells how many rows there are.
                sheet.style((int) table.rows() + top - 1, 0).set();
            }
            sheet.flush();
        });
        book.finish();
    }

    private static void write(SheetLook.Title title, Worksheet sheet) {
        text(sheet, title.row(), title.firstColumn(), title.text());
        StyleSetter style = sheet.range(title.row(), title.firstColumn(), title.row(), title.lastColumn())
                .style()
                .bold();
        if (title.lastColumn() > title.firstColumn()) {
            style.merge().borderStyle(BorderSide.BOTTOM, BorderStyle.THIN);
        }
        style.horizontalAlignment(title.atRight() ? "right" : "left").set();
    }

    private static void write(
            Batch batch,
            DataType type,
            IntFunction<SheetLook.Cell> looks,
            ZoneId zone,
            Worksheet sheet,
            int firstRow,
            int column) {
        TextBuffer texts = type.isText() ? batch.texts() : null;
        String usual = format(type).orElse("");
        // A style costs far more than a value, so neighbours that look alike get theirs together.
        SheetLook.Cell running = SheetLook.Cell.PLAIN;
        int start = 0;
        for (int i = 0; i < batch.size; i++) {
            SheetLook.Cell look = looks.apply(i);
            Number number = texts == null && !batch.isMissing(i) ? number(type, batch.values[i], zone) : null;
            String label = look.label();
            if (label != null || batch.isMissing(i)) {
                if (label != null && !label.isEmpty()) {
                    text(sheet, firstRow + i, column, label);
                }
            } else if (type.is(DataType.Kind.LOGICAL)) {
                sheet.value(firstRow + i, column, batch.values[i] != 0);
            } else if (number == null) {
                text(
                        sheet,
                        firstRow + i,
                        column,
                        texts != null ? texts.string(i) : ValueText.of(type, batch.values[i], zone));
            } else {
                sheet.value(firstRow + i, column, number);
            }
            String format = number == null ? "" : look.format().isEmpty() ? usual : look.format();
            if (!format.equals(running.format()) || look.bold() != running.bold()) {
                style(sheet, firstRow + start, firstRow + i, column, running);
                running = new SheetLook.Cell(format, look.bold(), null);
                start = i;
            }
        }
        style(sheet, firstRow + start, firstRow + batch.size, column, running);
    }

    private static void style(Worksheet sheet, int firstRow, int endRow, int column, SheetLook.Cell look) {
        if (endRow > firstRow && !look.equals(SheetLook.Cell.PLAIN)) {
            StyleSetter style =
                    sheet.range(firstRow, column, endRow - 1, column).style();
            if (look.bold()) {
                style.bold();
            }
            if (!look.format().isEmpty()) {
                style.format(look.format());
            }
            style.set();
        }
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
