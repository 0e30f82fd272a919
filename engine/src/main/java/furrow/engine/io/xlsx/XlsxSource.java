package furrow.engine.io.xlsx;

import furrow.engine.io.ChannelView;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.ImportRequest;
import furrow.engine.io.Malformed;
import furrow.engine.io.Problems;
import furrow.engine.io.Staged;
import furrow.engine.io.typed.ChunkWriter;
import furrow.engine.io.typed.Chunks;
import furrow.engine.io.typed.ColumnCells;
import furrow.engine.io.typed.Fields;
import furrow.engine.io.typed.JavaValues;
import furrow.engine.io.typed.TypedImport;
import furrow.engine.store.Stage;
import furrow.engine.time.Days;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;

/** Reads one sheet of a workbook. Formulas give the values that they were saved with. */
public final class XlsxSource implements Chunks {
    /** The setting that lists a workbook's sheets, a line each. */
    public static final String SHEETS = "sheets";

    private static final int LOOKED_AT_ROWS = 50;
    private static final Set<String> GAPS = Set.of("", "NA", "N/A", "#N/A", "n/a", "null", "NULL");

    private final Sheet sheet;
    private final Fields fields;
    private final Map<String, Clock> formats = new HashMap<>();
    private final long expectedRows;
    private int firstRow;
    private int firstColumn;
    private int width;

    /** What a number format makes of a number. */
    private enum Clock {
        NONE,
        DATE,
        TIMESTAMP,
        TIME,
        ELAPSED
    }

    private XlsxSource(Sheet sheet, Fields fields, long expectedRows) {
        this.sheet = sheet;
        this.fields = fields;
        this.expectedRows = expectedRows;
    }

    public static Staged read(ImportRequest request, Stage stage) throws IOException {
        ReadingOptions withFormats = new ReadingOptions(true, true);
        try (ReadableWorkbook book = new ReadableWorkbook(new ChannelView(request.channel()).stream(), withFormats)) {
            List<Sheet> sheets = book.getSheets().toList();
            List<String> names = sheets.stream().map(Sheet::getName).toList();
            Sheet sheet = sheets.get(request.options().part(names, "sheet", true));
            TypedImport typed = new TypedImport(request, stage);
            XlsxSource source =
                    new XlsxSource(sheet, typed.fields(), request.channel().size() / 50);
            Problems problems = request.newProblems();
            Map<String, String> settings = new LinkedHashMap<>();
            settings.put("format", "Excel workbook");
            settings.put("sheet", sheet.getName());
            settings.put(SHEETS, String.join("\n", names));
            settings.put("header", source.findTable(request.options(), problems) ? "yes" : "no");
            if (sheets.size() > 1 && !request.options().choosesPart()) {
                problems.add(
                        0,
                        "",
                        String.join(", ", names),
                        "only the first of " + sheets.size() + " sheets was read; sheet = chooses another");
            }
            return typed.read(source, settings, problems);
        }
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
            rows.filter(row -> row.getRowNum() >= firstRow).forEachOrdered(row -> {
                List<Cell> cells = filled(row);
                for (Cell cell : cells) {
                    set(column(cell.getColumnIndex(), out), out.row(), cell);
                }
                out.advance(cells.isEmpty() ? 0 : 1);
            });
        }
    }

    /** Cells beside the table go into added columns. */
    private ColumnCells column(int sheetColumn, ChunkWriter out) {
        return sheetColumn >= firstColumn && sheetColumn < firstColumn + width
                ? out.column(sheetColumn - firstColumn)
                : out.column("V" + (sheetColumn + 1) + "_outside");
    }

    /** Skips the titles above the table, adds its columns, and tells whether it has a header. */
    private boolean findTable(ImportOptions options, Problems problems) throws IOException {
        long skip = Objects.requireNonNullElse(options.skip(), 0L);
        List<List<Cell>> rows;
        try (Stream<Row> all = sheet.openStream()) {
            rows = all.filter(row -> row.getRowNum() > skip)
                    .map(XlsxSource::filled)
                    .filter(cells -> !cells.isEmpty())
                    .limit(LOOKED_AT_ROWS)
                    .toList();
        }
        if (rows.isEmpty()) {
            throw new Malformed("the sheet " + sheet.getName() + " is empty. Choose another with sheet =.");
        }
        int widest = rows.stream().mapToInt(List::size).max().orElseThrow();
        int top = 0;
        for (;
                options.skip() == null
                        && rows.get(top).size() == 1
                        && widest > 2
                        && isText(rows.get(top).getFirst());
                top++) {
            problems.add(
                    number(rows.get(top)),
                    "",
                    rows.get(top).getFirst().getText(),
                    "this row is above the table and was skipped; skip = 0 keeps it");
        }
        List<Cell> first = rows.get(top);
        List<Cell> below = rows.subList(top + 1, rows.size()).stream()
                .flatMap(List::stream)
                .toList();
        boolean header = Objects.requireNonNullElse(
                options.header(),
                first.stream().allMatch(XlsxSource::isText)
                        || first.stream()
                                .anyMatch(cell -> isText(cell)
                                        && below.stream()
                                                .noneMatch(other -> other.getColumnIndex() == cell.getColumnIndex()
                                                        && isText(other))));
        IntSummaryStatistics columns = Stream.concat(first.stream(), below.stream())
                .mapToInt(Cell::getColumnIndex)
                .summaryStatistics();
        firstColumn = columns.getMin();
        width = columns.getMax() - firstColumn + 1;
        firstRow = number(first) + (header ? 1 : 0);
        String[] names = new String[width];
        Arrays.fill(names, "");
        first.stream()
                .filter(_ -> header)
                .forEach(cell -> names[cell.getColumnIndex() - firstColumn] =
                        Escapes.unescape(cell.getText()).strip());
        Stream.of(names).forEach(name -> fields.add(name, null));
        return header;
    }

    private static int number(List<Cell> row) {
        return row.getFirst().getAddress().getRow() + 1;
    }

    private static boolean isText(Cell cell) {
        return cell.getValue() instanceof String;
    }

    private static List<Cell> filled(Row row) {
        return row.stream()
                .filter(cell -> cell != null && cell.getType() != CellType.EMPTY && cell.getValue() != null)
                .toList();
    }

    private void set(ColumnCells cells, int row, Cell cell) {
        if (cell.getValue() instanceof BigDecimal number) {
            setNumber(cells, row, cell, number.doubleValue());
        } else if (cell.getValue() instanceof Boolean flag) {
            JavaValues.set(cells, row, flag);
        } else if (GAPS.contains(cell.getText())) {
            cells.setGap(row, cell.getText());
        } else {
            cells.setText(row, Escapes.unescape(cell.getText()));
        }
    }

    private void setNumber(ColumnCells cells, int row, Cell cell, double number) {
        Clock clock = formats.computeIfAbsent(
                Objects.requireNonNullElse(cell.getDataFormatString(), ""), XlsxSource::clockOf);
        Duration elapsed = Duration.ofMillis(Math.round(number * Days.SECONDS * 1000));
        if (clock == Clock.NONE || number < 0 || number > 3e6) {
            JavaValues.set(
                    cells,
                    row,
                    number == Math.rint(number) && Math.abs(number) < 0x1p53
                            ? (Object) (long) number
                            : (Object) number);
        } else if (clock == Clock.ELAPSED || (clock == Clock.TIME && elapsed.toDays() == 0)) {
            JavaValues.set(cells, row, clock == Clock.ELAPSED ? elapsed : LocalTime.MIDNIGHT.plus(elapsed));
        } else {
            LocalDateTime moment = cell.asDate();
            JavaValues.set(
                    cells, row, clock == Clock.DATE && number == Math.rint(number) ? moment.toLocalDate() : moment);
        }
    }

    private static Clock clockOf(String format) {
        String codes =
                format.toLowerCase(Locale.ROOT).replaceAll("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general", "");
        boolean time = codes.matches(".*[hs].*");
        if (codes.contains("[")) {
            return Clock.ELAPSED;
        }
        if (codes.matches(".*[dy].*") || (!time && codes.contains("m"))) {
            return time ? Clock.TIMESTAMP : Clock.DATE;
        }
        return time ? Clock.TIME : Clock.NONE;
    }
}
