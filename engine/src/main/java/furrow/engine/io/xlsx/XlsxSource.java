package furrow.engine.io.xlsx;

import furrow.engine.cache.Stage;
import furrow.engine.io.ChannelView;
import furrow.engine.io.Evidence;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.ImportRequest;
import furrow.engine.io.Problems;
import furrow.engine.io.Staged;
import furrow.engine.io.csv.SpelledValues;
import furrow.engine.io.typed.ChunkWriter;
import furrow.engine.io.typed.Chunks;
import furrow.engine.io.typed.JavaValues;
import furrow.engine.io.typed.TypedImport;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;

/** Reads one sheet of a workbook. Formulas give the values that they were saved with. */
public final class XlsxSource implements Chunks {
    /** The setting that lists a workbook's sheets, a line each. */
    public static final String SHEETS = "sheets";

    private final ImportRequest request;
    private final Sheet sheet;
    private final SheetLayout layout;
    private final List<SpelledValues> spelled;
    private final CellValues values = new CellValues();
    private final boolean strips;

    /** The first cell of each loss. */
    private final Map<Loss, Cell> losses = new LinkedHashMap<>();

    private final boolean ours;
    private final long expectedRows;
    private List<Cell> lastRow = List.of();

    /** A column with formulas that have no value, or else with texts that were stripped. */
    private record Loss(int column, boolean formula) {}

    private XlsxSource(ImportRequest request, Sheet sheet, SheetLayout layout, boolean ours) throws IOException {
        this.ours = ours;
        this.request = request;
        this.sheet = sheet;
        this.layout = layout;
        expectedRows = request.channel().size() / 50;
        ImportOptions options = request.options();
        strips = options.stripWhite() && (!ours || options.arguments().containsKey("strip.white"));
        boolean spellingGiven = options.decimalComma() != null || options.dayFirst() != null || options.yearFirst();
        spelled = IntStream.range(0, layout.names().size())
                .mapToObj(at -> new SpelledValues(options, layout.names().get(at), at, ours && !spellingGiven))
                .toList();
    }

    /** Takes whether Furrow wrote the workbook, whose texts are then just what they should be. */
    public static Staged read(ImportRequest request, Stage stage, boolean ours) throws IOException {
        ReadingOptions withFormats = new ReadingOptions(true, true);
        try (ReadableWorkbook book = new ReadableWorkbook(new ChannelView(request.channel()).stream(), withFormats)) {
            List<Sheet> sheets = book.getSheets().toList();
            List<String> names = sheets.stream().map(Sheet::getName).toList();
            Sheet sheet = sheets.get(request.options().part(names, "sheet", true));
            Problems problems = request.newProblems();
            SheetLayout layout = SheetLayout.of(sheet, request.options(), ours, problems);
            Map<String, String> settings = new LinkedHashMap<>();
            settings.put("format", "Excel workbook");
            settings.put("sheet", sheet.getName());
            settings.put(SHEETS, String.join("\n", names));
            settings.put("header", layout.header() ? "yes" : "no");
            if (sheets.size() > 1 && !request.options().choosesPart()) {
                problems.add(
                        0,
                        "",
                        String.join(", ", names),
                        "only the first of " + sheets.size() + " sheets was read; sheet = chooses another");
            }
            return new XlsxSource(request, sheet, layout, ours).stage(stage, settings, problems);
        }
    }

    /** Only a sheet with values typed as text is read twice: the whole column must be seen before they are converted. */
    private Staged stage(Stage stage, Map<String, String> settings, Problems problems) {
        Staged first = readAll(stage, settings);
        Staged staged = SpelledValues.settle(spelled) ? readAll(stage, settings) : first;
        problems.addAll(staged.problems(), 0);
        for (int at = 0; at < spelled.size(); at++) {
            spelled.get(at).report(staged.names().get(at), problems);
        }
        if (lastRow.size() > 1) {
            problems.addIfTotal(
                    SheetLayout.line(lastRow.getFirst()),
                    lastRow.getFirst().getText().strip());
        }
        losses.forEach((loss, cell) -> report(loss, cell, staged, problems));
        List<Integer> readings = spelled.stream().map(SpelledValues::candidates).toList();
        return new Staged(
                staged.names(),
                staged.columns(),
                settings,
                problems,
                new Evidence(Evidence.SHEET, layout.header(), layout.firstCells(), readings));
    }

    private static void report(Loss loss, Cell cell, Staged staged, Problems problems) {
        String column = staged.names().get(loss.column);
        if (loss.formula) {
            problems.add(
                    SheetLayout.line(cell),
                    column,
                    "=" + cell.getFormula(),
                    "this formula was saved without its value, so it and others like it are missing; open and save the workbook in a spreadsheet program");
        } else if (staged.columns().get(loss.column).type().isText()) {
            problems.add(
                    SheetLayout.line(cell),
                    column,
                    cell.getText(),
                    "this text and others like it lost their outer spaces; strip.white = FALSE keeps them");
        }
    }

    private Staged readAll(Stage stage, Map<String, String> settings) {
        TypedImport typed = new TypedImport(request, stage);
        layout.names().forEach(name -> typed.fields().add(name, null));
        return typed.read(this, settings, request.newProblems());
    }

    @Override
    public int count() {
        return 1;
    }

    @Override
    public long expectedRows() {
        return expectedRows;
    }

    @Override
    public void read(int chunk, ChunkWriter out) throws IOException {
        try (Stream<Row> rows = sheet.openStream()) {
            int next = layout.firstRow();
            for (Iterator<Row> all = rows.iterator(); all.hasNext(); ) {
                Row row = all.next();
                if (row.getRowNum() < layout.firstRow()) {
                    continue;
                }
                List<Cell> cells = SheetLayout.filled(row);
                if (cells.size() < row.getPhysicalCellCount()) {
                    noteFormulas(row);
                }
                if (cells.isEmpty() && !ours) {
                    continue;
                }
                // Furrow leaves no row empty for the looks, and in one column an empty cell is all that a missing value
                // has.
                for (; next < row.getRowNum() && (ours || spelled.size() == 1); next++) {
                    out.advance(1);
                }
                next = row.getRowNum() + 1;
                out.atLine(row.getRowNum());
                cells.forEach(cell -> set(cell, out));
                lastRow = cells;
                out.advance(1);
            }
        }
    }

    private void noteFormulas(Row row) {
        for (Cell cell : row) {
            int at = cell == null ? -1 : cell.getColumnIndex() - layout.firstColumn();
            if (at >= 0 && at < spelled.size() && cell.getValue() == null && cell.getFormula() != null) {
                losses.putIfAbsent(new Loss(at, true), cell);
            }
        }
    }

    private void set(Cell cell, ChunkWriter out) {
        int at = cell.getColumnIndex() - layout.firstColumn();
        Object value = values.of(cell);
        if (at < 0 || at >= spelled.size()) {
            // Cells beside the table go into added columns.
            JavaValues.set(out.column("V" + (cell.getColumnIndex() + 1) + "_outside"), out.row(), value);
        } else if (value instanceof String text) {
            String kept = strips ? text.strip() : text;
            if (kept.length() < text.length()) {
                losses.putIfAbsent(new Loss(at, false), cell);
            }
            spelled.get(at).set(out.column(at), out.row(), SheetLayout.line(cell), kept);
        } else {
            spelled.get(at).seeValue(CellValues.kindOf(value));
            JavaValues.set(out.column(at), out.row(), value);
        }
    }
}
