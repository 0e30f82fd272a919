package furrow.engine.io.xlsx;

import furrow.engine.cache.Stage;
import furrow.engine.io.EmptyFile;
import furrow.engine.io.Evidence;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.ImportRequest;
import furrow.engine.io.Malformed;
import furrow.engine.io.Problems;
import furrow.engine.io.Staged;
import furrow.engine.io.Zips;
import furrow.engine.io.csv.SpelledValues;
import furrow.engine.io.typed.ChunkWriter;
import furrow.engine.io.typed.Chunks;
import furrow.engine.io.typed.JavaValues;
import furrow.engine.io.typed.TypedImport;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Reads one sheet of a workbook. Formulas give the values that they were saved with. */
public final class XlsxSource implements Chunks {
    private final ImportRequest request;
    private final Book book;
    private final Book.Sheet sheet;
    private final SheetLayout layout;
    private List<SpelledValues> spelled;
    private final boolean strips;

    /** For each column, the first text that lost its outer spaces. */
    private final Map<Integer, Cell> stripped = new LinkedHashMap<>();

    private final long expectedRows;
    private LostValues lost = new LostValues();
    private List<Cell> lastRow = List.of();

    /** What the last reading of the rows has found. Without setting any aside, it has no {@link DataRows}. */
    private Problems setAside;

    private @Nullable DataRows data;
    private int nextLine;
    private boolean keepsTotal;

    private XlsxSource(ImportRequest request, Book book, Book.Sheet sheet, SheetLayout layout) throws IOException {
        this.request = request;
        this.book = book;
        this.sheet = sheet;
        this.layout = layout;
        setAside = request.newProblems();
        expectedRows = request.channel().size() / 50;
        ImportOptions options = request.options();
        strips = options.stripWhite() && (!book.ours || options.arguments().containsKey("strip.white"));
        spelled = unsettled();
    }

    private List<SpelledValues> unsettled() {
        ImportOptions options = request.options();
        boolean spellingGiven = options.decimalComma() != null || options.dayFirst() != null || options.yearFirst();
        return IntStream.range(0, layout.names().size())
                .mapToObj(at -> new SpelledValues(options, layout.names().get(at), at, book.ours && !spellingGiven))
                .toList();
    }

    public static Staged read(ImportRequest request, Stage stage) throws IOException {
        try (ZipFile zip = Zips.open(request.channel())) {
            Book book = new Book(request, zip);
            SheetChoice choice = new SheetChoice(book, request.options());
            Problems problems = request.newProblems();
            SheetLayout layout = SheetLayout.of(firstRows(request, book, choice.sheet), request, book.ours, problems);
            Map<String, String> settings = new LinkedHashMap<>(Map.of("format", "Excel workbook"));
            choice.report(settings, problems);
            if (book.ours) {
                settings.put(Staged.EXACT_TYPES, "yes");
            }
            settings.put("header", layout.header() ? "yes" : "no");
            return new XlsxSource(request, book, choice.sheet, layout).stage(stage, settings, problems);
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
    }

    private static List<List<Cell>> firstRows(ImportRequest request, Book book, Book.Sheet sheet)
            throws IOException, XMLStreamException {
        try (SheetRows all = book.rows(sheet)) {
            List<List<Cell>> rows =
                    all.filled(Objects.requireNonNullElse(request.options().skip(), 0L), SheetLayout.LOOKED_AT_ROWS);
            if (rows.isEmpty() && all.lost.hasUnsavedFormulas()) {
                throw new Malformed("the sheet " + sheet.name()
                        + " has only formulas that were saved without their values; " + LostValues.REMEDY);
            }
            if (rows.isEmpty()) {
                throw new EmptyFile(
                        request.file(), "the sheet " + sheet.name() + " is empty. Choose another with sheet =.");
            }
            return rows;
        }
    }

    /** Only a sheet with values typed as text is read twice: the whole column must be seen before they are converted. */
    private Staged stage(Stage stage, Map<String, String> settings, Problems problems) {
        Staged first = readAll(stage, settings);
        Staged staged = SpelledValues.settle(spelled) ? readAll(stage, settings) : first;
        boolean whole = staged.columns().getFirst().rows() < request.options().mostRows();
        if (whole
                && !keepsTotal
                && data != null
                && !data.setsTotalAside(staged.columns(), request.job().monitor())) {
            keepsTotal = true;
            spelled = unsettled();
            return stage(stage, settings, problems);
        }
        problems.addAll(setAside, 0);
        problems.addAll(staged.problems(), 0);
        for (int at = 0; at < spelled.size(); at++) {
            spelled.get(at).report(staged.names().get(at), problems);
        }
        if (lastRow.size() > 1) {
            problems.addIfTotal(
                    lastRow.getFirst().line(), lastRow.getFirst().text().strip());
        }
        lost.report(column -> isInTable(column) ? staged.names().get(column - layout.firstColumn()) : "", problems);
        stripped.forEach((at, cell) -> {
            if (staged.columns().get(at).type().isText()) {
                problems.add(
                        cell.line(),
                        staged.names().get(at),
                        cell.text(),
                        "this text and others like it lost their outer spaces; strip.white = FALSE keeps them");
            }
        });

        List<Integer> readings = spelled.stream().map(SpelledValues::candidates).toList();
        return new Staged(
                staged.names(),
                staged.columns(),
                settings,
                problems,
                new Evidence(Evidence.SHEET, layout.header(), layout.firstCells(), readings));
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
        try (SheetRows rows = book.rows(sheet)) {
            lost = rows.lost;
            nextLine = layout.firstRow();
            setAside = request.newProblems();
            data = book.ours || !request.options().setsAside()
                    ? null
                    : new DataRows(
                            layout,
                            request.options(),
                            setAside,
                            row -> write(row, row.getFirst().line(), out));
            for (List<Cell> cells; (cells = rows.next()) != null; ) {
                if (rows.line() < layout.firstRow() || (cells.isEmpty() && !book.ours)) {
                    continue;
                }
                if (data == null) {
                    write(cells, rows.line(), out);
                } else {
                    data.add(cells);
                }
            }
            if (data != null) {
                data.end(keepsTotal);
            }

        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
    }

    private void write(List<Cell> cells, int line, ChunkWriter out) {
        // Furrow leaves no row empty for the looks, and in one column an empty cell is all that a missing value has.
        for (; nextLine < line && (book.ours || spelled.size() == 1); nextLine++) {
            if (data == null || !data.isAside(nextLine)) {
                out.advance(1);
            }
        }
        nextLine = line + 1;
        out.atLine(line);
        cells.forEach(cell -> set(cell, out));
        lastRow = cells;
        out.advance(1);
    }

    private boolean isInTable(int column) {
        return column >= layout.firstColumn() && column < layout.firstColumn() + spelled.size();
    }

    private void set(Cell cell, ChunkWriter out) {
        int at = cell.column() - layout.firstColumn();
        if (!isInTable(cell.column())) {
            // Cells beside the table go into added columns.
            JavaValues.set(out.column("V" + (cell.column() + 1) + "_outside"), out.row(), cell.value());
        } else if (cell.value() instanceof String text) {
            String kept = strips ? text.strip() : text;
            if (kept.length() < text.length()) {
                stripped.putIfAbsent(at, cell);
            }
            spelled.get(at).set(out.column(at), out.row(), cell.line(), kept);
        } else {
            spelled.get(at).seeValue(cell.kind());
            JavaValues.set(out.column(at), out.row(), cell.value());
        }
    }
}
