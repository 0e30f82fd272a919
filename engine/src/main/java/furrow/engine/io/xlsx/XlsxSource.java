package furrow.engine.io.xlsx;

import furrow.engine.column.DataType.Kind;
import furrow.engine.io.ChannelView;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.ImportRequest;
import furrow.engine.io.Problems;
import furrow.engine.io.Staged;
import furrow.engine.io.csv.SpelledValues;
import furrow.engine.io.typed.ChunkWriter;
import furrow.engine.io.typed.Chunks;
import furrow.engine.io.typed.JavaValues;
import furrow.engine.io.typed.TypedImport;
import furrow.engine.store.Stage;
import furrow.engine.time.Days;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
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
    private final Map<String, Clock> formats = new HashMap<>();
    private final boolean ours;
    private final long expectedRows;
    private List<Cell> lastRow = List.of();

    /** What a number format makes of a number. */
    private enum Clock {
        NONE,
        DATE,
        TIMESTAMP,
        TIME,
        ELAPSED
    }

    private XlsxSource(ImportRequest request, Sheet sheet, SheetLayout layout, boolean ours) throws IOException {
        this.ours = ours;
        this.request = request;
        this.sheet = sheet;
        this.layout = layout;
        expectedRows = request.channel().size() / 50;
        ImportOptions options = request.options();
        spelled = IntStream.range(0, layout.names().size())
                .mapToObj(at -> new SpelledValues(
                        options, options.wantsText(layout.names().get(at), at), ours))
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
            SheetLayout layout = SheetLayout.of(sheet, request.options(), problems);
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
        Staged staged = readAll(stage, settings);
        if (SpelledValues.settle(spelled)) {
            staged = readAll(stage, settings);
        }
        problems.addAll(staged.problems(), 0);
        for (int at = 0; at < spelled.size(); at++) {
            spelled.get(at).report(staged.names().get(at), problems);
        }
        if (lastRow.size() > 1) {
            problems.addIfTotal(
                    SheetLayout.line(lastRow.getFirst()),
                    lastRow.getFirst().getText().strip());
        }
        return new Staged(staged.names(), staged.columns(), settings, problems);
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
            rows.filter(row -> row.getRowNum() >= layout.firstRow()).forEachOrdered(row -> {
                List<Cell> cells = SheetLayout.filled(row);
                if (!cells.isEmpty()) {
                    out.atLine(row.getRowNum());
                    cells.forEach(cell -> set(cell, out));
                    lastRow = cells;
                    out.advance(1);
                }
            });
        }
    }

    private void set(Cell cell, ChunkWriter out) {
        int at = cell.getColumnIndex() - layout.firstColumn();
        Object value = valueOf(cell);
        if (at < 0 || at >= spelled.size()) {
            // Cells beside the table go into added columns.
            JavaValues.set(out.column("V" + (cell.getColumnIndex() + 1) + "_outside"), out.row(), value);
        } else if (value instanceof String text) {
            spelled.get(at).set(out.column(at), out.row(), SheetLayout.line(cell), text);
        } else {
            spelled.get(at).seeValue(kindOf(value));
            JavaValues.set(out.column(at), out.row(), value);
        }
    }

    private Object valueOf(Cell cell) {
        if (cell.getValue() instanceof BigDecimal number) {
            return valueOf(cell, number.doubleValue());
        }
        if (cell.getValue() instanceof Boolean flag) {
            return flag;
        }
        String text = Escapes.unescape(cell.getText());
        return request.options().stripWhite() && !ours ? text.strip() : text;
    }

    private Object valueOf(Cell cell, double number) {
        Clock clock = formats.computeIfAbsent(
                Objects.requireNonNullElse(cell.getDataFormatString(), ""), XlsxSource::clockOf);
        if (clock == Clock.NONE || number < 0 || number > 3e6) {
            return number == Math.rint(number) && Math.abs(number) < 0x1p53 ? (Object) (long) number : (Object) number;
        }
        Duration elapsed = Duration.ofMillis(Math.round(number * Days.SECONDS * 1000));
        if (clock == Clock.ELAPSED || (clock == Clock.TIME && elapsed.toDays() == 0)) {
            return clock == Clock.ELAPSED ? elapsed : LocalTime.MIDNIGHT.plus(elapsed);
        }
        LocalDateTime moment = cell.asDate();
        return clock == Clock.DATE && number == Math.rint(number) ? moment.toLocalDate() : moment;
    }

    private static Kind kindOf(Object value) {
        return switch (value) {
            case Boolean _ -> Kind.LOGICAL;
            case Number _ -> Kind.DOUBLE;
            case Duration _ -> Kind.DURATION;
            case LocalTime _ -> Kind.TIME;
            default -> Kind.CLOCK;
        };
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
