package furrow.app.grid;

import static java.util.Objects.requireNonNullElse;

import furrow.app.text.CellFormat;
import furrow.app.text.Figures;
import furrow.app.text.RowBlock;
import furrow.engine.Snapshot;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.io.csv.FormulaGuard;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import org.jspecify.annotations.Nullable;

/**
 * Cells for the clipboard, in three forms.
 *
 * @param plain tab-separated lines, which any program takes
 * @param html what spreadsheets prefer. It marks text as text, so that they neither run {@code =1+1} nor turn {@code
 *     007} into 7
 * @param own tab-separated lines that are never guarded, for Furrow to paste
 * @param guarded how many texts have an apostrophe before them in the plain form
 */
public record CopiedCells(String plain, String html, String own, long guarded) {
    private static final DataFormat OWN = new DataFormat("application/x-furrow-cells");
    private static final int MOST_CELLS = 1_000_000;
    private static final int MOST_CHARACTERS = 20_000_000;
    private static final int SPREADSHEET_DIGITS = 15;
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[\t\r\n\"]|^ | $");

    // The first attribute is for Excel, the second for LibreOffice.
    private static final String TEXT_CELL = "<td style='mso-number-format:\"\\@\"' sdnum='1033;0;@'>";

    /**
     * Starts reading the selected cells of a grid; the work that it returns is to be run once, in the background.
     *
     * @param exact whether the plain form keeps even the texts that a spreadsheet would run
     */
    public static Function<Monitor, CopiedCells> of(
            Sheet sheet, CellRange range, List<Integer> positions, boolean withNames, boolean exact) {
        Sheet held = sheet.share();
        return monitor -> {
            try (held;
                    Snapshot snapshot = new Snapshot(held.table().withColumns(positions))) {
                return read(held, positions, snapshot, range, withNames, exact, monitor);
            }
        };
    }

    /** The text on a clipboard; for cells that Furrow copied, just as they were in the table. */
    public static String textOn(Clipboard clipboard) {
        return clipboard.getContent(OWN) instanceof String own ? own : requireNonNullElse(clipboard.getString(), "");
    }

    public void putOn(Clipboard clipboard) {
        clipboard.setContent(Map.of(DataFormat.PLAIN_TEXT, plain, DataFormat.HTML, html, OWN, own));
    }

    /** The snapshot has the columns of the sheet at these positions. */
    private static CopiedCells read(
            Sheet sheet,
            List<Integer> positions,
            Snapshot snapshot,
            CellRange range,
            boolean withNames,
            boolean exact,
            Monitor monitor) {
        Table table = snapshot.table();
        Outline outline = sheet.outline().orElse(null);
        refuseIf(range.rows() > MOST_CELLS / table.width(), Figures.count(MOST_CELLS, "cell"));
        CopiedCells.Builder copied = new Builder(range.rows() == 1 && table.width() == 1 && !withNames, exact);
        if (withNames) {
            copied.row(
                    positions.stream()
                            .map(at -> sheet.headings().get(at).head().whole())
                            .toList()
                            .toArray(new @Nullable String[0]),
                    _ -> DataType.TEXT);
        }
        for (RowBlock block : RowBlock.covering(range.firstRow(), range.endRow(), table.width())) {
            monitor.checkCancelled();
            int[] depths = sheet.depths(block.from(), block.count());
            int at = 0;
            for (@Nullable String[] row : block.rows(snapshot, 0, table.width(), sheet.zone())) {
                if (outline != null) {
                    nameTotals(row, outline, positions, depths[at++]);
                }
                copied.row(
                        row,
                        column -> Outline.TOTAL.equals(row[column])
                                ? DataType.TEXT
                                : table.column(column).type());
            }
        }
        return copied.build();
    }

    private static void nameTotals(@Nullable String[] row, Outline outline, List<Integer> positions, int depth) {
        for (int column = 0; column < row.length; column++) {
            if (Outline.TOTAL.equals(outline.label(positions.get(column), depth))) {
                row[column] = Outline.TOTAL;
            }
        }
    }

    private static void refuseIf(boolean tooMuch, String limit) {
        if (tooMuch) {
            throw FurrowException.limit(
                    "the clipboard takes at most " + limit + ". Select less, or write a file with fwrite().");
        }
    }

    private static final class Builder {
        private final boolean singleCell;
        private final boolean exact;
        private final FormulaGuard guard = new FormulaGuard();
        private final StringBuilder own = new StringBuilder();
        private final StringBuilder plain = new StringBuilder();
        private final StringBuilder html = new StringBuilder("<meta charset='utf-8'><table>");

        Builder(boolean singleCell, boolean exact) {
            this.exact = exact;
            this.singleCell = singleCell;
        }

        void row(@Nullable String[] cells, IntFunction<DataType> types) {
            html.append("<tr>");
            for (int column = 0; column < cells.length; column++) {
                String cell = cells[column];
                String gap = column == 0 ? "" : "\t";
                plain.append(gap).append(cell == null ? "" : plain(cell, types.apply(column)));
                own.append(gap).append(cell == null ? "" : quoted(cell));
                html.append(cell != null && staysText(cell, types.apply(column)) ? TEXT_CELL : "<td>");
                html.append(cell == null ? "" : escaped(cell)).append("</td>");
            }
            plain.append(singleCell ? "" : "\n");
            own.append('\n');
            html.append("</tr>");
            refuseIf(plain.length() > MOST_CHARACTERS, Figures.count(MOST_CHARACTERS, "character"));
        }

        CopiedCells build() {
            return new CopiedCells(plain.toString(), html.append("</table>").toString(), own.toString(), guard.count());
        }

        /** A single cell is often pasted into a field, so it has quotes only if a spreadsheet would find a formula. */
        private String plain(String cell, DataType type) {
            String text = exact || !type.isText() ? cell : guard.guard(cell);
            String separators = text.startsWith("\"") ? "\t\r\n\"" : "\t\r\n";
            return singleCell && (exact || !FormulaGuard.hasFormulaAfter(separators, text)) ? text : quoted(text);
        }

        private static String quoted(String cell) {
            boolean quote = cell.isEmpty() || NEEDS_QUOTES.matcher(cell).find();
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
