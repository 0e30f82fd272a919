package furrow.app.grid;

import furrow.app.text.CellFormat;
import furrow.app.text.Figures;
import furrow.app.text.RowBlock;
import furrow.engine.Snapshot;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Cells for the clipboard, in two forms with the exact values. Spreadsheets take the HTML, which marks text as text,
 * so that they neither run {@code =1+1} nor turn {@code 007} into 7; other programs take the tab-separated lines.
 */
public record CopiedCells(String plain, String html) {
    private static final int MOST_CELLS = 1_000_000;
    private static final int MOST_CHARACTERS = 20_000_000;
    private static final int SPREADSHEET_DIGITS = 15;
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[\t\r\n\"]");

    // The first attribute is for Excel, the second for LibreOffice.
    private static final String TEXT_CELL = "<td style='mso-number-format:\"\\@\"' sdnum='1033;0;@'>";

    /** Starts reading the selected cells of a grid; the work that it returns is to be run once, in the background. */
    public static Function<Monitor, CopiedCells> of(
            Sheet sheet, CellRange range, List<Integer> positions, boolean withNames) {
        Snapshot snapshot = new Snapshot(sheet.table().withColumns(positions));
        return monitor -> {
            try (snapshot) {
                return read(snapshot, sheet.zone(), range, withNames, monitor);
            }
        };
    }

    private static CopiedCells read(
            Snapshot snapshot, ZoneId zone, CellRange range, boolean withNames, Monitor monitor) {
        Table table = snapshot.table();
        refuseIf(range.rows() > MOST_CELLS / table.width(), Figures.count(MOST_CELLS, "cell"));
        CopiedCells.Builder copied = new Builder(range.rows() == 1 && table.width() == 1 && !withNames);
        if (withNames) {
            copied.row(table.names().toArray(new @Nullable String[0]), _ -> DataType.TEXT);
        }
        for (RowBlock block : RowBlock.covering(range.firstRow(), range.endRow(), table.width())) {
            monitor.checkCancelled();
            for (@Nullable String[] row : block.rows(snapshot, 0, table.width(), zone)) {
                copied.row(row, column -> table.column(column).type());
            }
        }
        return copied.build();
    }

    private static void refuseIf(boolean tooMuch, String limit) {
        if (tooMuch) {
            throw FurrowException.limit(
                    "the clipboard takes at most " + limit + ". Select less, or write a file with fwrite().");
        }
    }

    private static final class Builder {
        private final boolean singleCell;
        private final StringBuilder plain = new StringBuilder();
        private final StringBuilder html = new StringBuilder("<meta charset='utf-8'><table>");

        Builder(boolean singleCell) {
            this.singleCell = singleCell;
        }

        void row(@Nullable String[] cells, IntFunction<DataType> types) {
            html.append("<tr>");
            for (int column = 0; column < cells.length; column++) {
                String cell = cells[column];
                plain.append(column == 0 ? "" : "\t").append(cell == null ? "" : quoted(cell));
                html.append(cell != null && staysText(cell, types.apply(column)) ? TEXT_CELL : "<td>");
                html.append(cell == null ? "" : escaped(cell)).append("</td>");
            }
            plain.append(singleCell ? "" : "\n");
            html.append("</tr>");
            refuseIf(plain.length() > MOST_CHARACTERS, Figures.count(MOST_CHARACTERS, "character"));
        }

        CopiedCells build() {
            return new CopiedCells(plain.toString(), html.append("</table>").toString());
        }

        private String quoted(String cell) {
            boolean quote =
                    !singleCell && (cell.isEmpty() || NEEDS_QUOTES.matcher(cell).find());
            return quote ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
        }

        /** A spreadsheet would round a long number or a fine time, so those go as text too. */
        private static boolean staysText(String cell, DataType type) {
            if (CellFormat.isFiniteNumber(type, cell)) {
                return new BigDecimal(cell).precision() > SPREADSHEET_DIGITS;
            }
            return !type.is(DataType.Kind.LOGICAL) && !type.is(DataType.Kind.DATE);
        }

        private static String escaped(String cell) {
            return cell.replace("&", "&amp;")
                    .replace("<", "&lt;")
                    .replace("\n", "<br style='mso-data-placement:same-cell'>");
        }
    }
}
