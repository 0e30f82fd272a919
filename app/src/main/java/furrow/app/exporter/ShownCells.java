package furrow.app.exporter;

import furrow.app.grid.CellRange;
import furrow.app.grid.GridModel;
import furrow.app.grid.Outline;
import furrow.app.grid.Sheet;
import furrow.app.text.CellFormat;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.io.xlsx.SheetLook;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some of a grid's cells and their looks, taken on the window's thread for an export in the background. */
final class ShownCells implements AutoCloseable {
    /** A spreadsheet's column needs a margin, and its bold digits are wider. */
    private static final int MARGIN = 2;

    private static final int TIMESTAMP_WIDTH = "2024-03-04 09:30:00.000".length();
    private static final int TIME_WIDTH = "09:30:00.000".length();

    private final Sheet sheet;
    private final CellRange range;
    private final boolean whole;
    private final List<String> hidden;
    private final int frozen;
    private final List<Shown> columns;

    /** {@code fitted} says that the user has not chosen the width. */
    private record Shown(int position, Outline.Head head, CellFormat format, int width, boolean fitted) {}

    ShownCells(GridModel grid, CellRange range, boolean whole) {
        this.range = range;
        this.whole = whole;
        hidden = grid.arrangement().hidden();
        frozen = whole ? grid.frozenColumns() : 0;
        columns = IntStream.range(range.firstColumn(), range.endColumn())
                .mapToObj(column -> new Shown(
                        grid.position(column),
                        grid.head(column),
                        grid.format(column),
                        grid.width(column),
                        grid.arrangement().style(grid.name(column)).width() <= 0))
                .toList();
        sheet = grid.sheet().orElseThrow().share();
    }

    /** The cells as they stand in the grid. */
    Table table() {
        return sheet.table()
                .withColumns(columns.stream().map(Shown::position).toList())
                .slice(range.firstRow(), range.rows());
    }

    /** The cells without a pivot's totals, which a program would add to the rest. Of a whole pivot, also the folded ones. */
    Snapshot data(Session session, Monitor monitor) {
        Outline outline = sheet.outline().orElse(null);
        if (outline == null) {
            return new Snapshot(table());
        }
        boolean folded = whole && outline.heads().stream().anyMatch(Outline.Head::folded);
        List<Integer> positions = (folded
                        ? IntStream.range(0, sheet.table().width())
                                .filter(at ->
                                        !hidden.contains(sheet.table().names().get(at)))
                                .boxed()
                        : columns.stream().map(Shown::position))
                .filter(at -> !outline.heads().get(at).total())
                .toList();
        if (positions.isEmpty()) {
            throw FurrowException.value(
                    "not exported: these are only totals. Export them as an Excel workbook, or copy them.");
        }
        if (whole) {
            return new Snapshot(outline.leaves().withColumns(positions));
        }
        Table part = sheet.table().withColumns(positions);
        Table marked = numbered(outline.depths().beside(part)).slice(range.firstRow(), range.rows());
        try (Snapshot leaves = session.ask(marked, "DT[c0 == " + outline.keys() + "]", monitor)) {
            return new Snapshot(new Table(part.names(), leaves.table().columns().subList(1, marked.width())));
        }
    }

    /** Whether {@link #data} leaves anything out. */
    boolean hasTotals() {
        return sheet.outline().filter(Outline::hasTotals).isPresent();
    }

    SheetLook look(Session session, Monitor monitor) {
        return new SheetLook(titles(), widths(session, monitor), frozen, this::cells);
    }

    @Override
    public void close() {
        sheet.close();
    }

    private List<SheetLook.Title> titles() {
        int levels = columns.stream()
                .mapToInt(column -> column.head().bands().size())
                .max()
                .orElse(0);
        List<SheetLook.Title> titles = new ArrayList<>();
        for (int level = 0; level < levels; level++) {
            int first = 0;
            for (int at = 0; at < columns.size(); at++) {
                Optional<Outline.Band> band = band(at, level);
                if (at + 1 == columns.size() || !band.equals(band(at + 1, level))) {
                    if (band.isPresent() && !band.get().label().isEmpty()) {
                        titles.add(
                                new SheetLook.Title(level, first, at, band.get().label(), false));
                    }
                    first = at + 1;
                }
            }
        }
        for (int at = 0; at < columns.size(); at++) {
            Shown column = columns.get(at);
            titles.add(new SheetLook.Title(
                    levels, at, at, column.head().title(), column.format().isNumeric()));
        }
        return titles;
    }

    private Optional<Outline.Band> band(int column, int level) {
        return columns.get(column).head().bands().stream().skip(level).findFirst();
    }

    /** The grid widens a column as it is scrolled. A spreadsheet would show ### for the numbers that it has not met. */
    private List<Integer> widths(Session session, Monitor monitor) {
        List<Integer> numeric = IntStream.range(0, columns.size())
                .filter(at ->
                        columns.get(at).fitted() && columns.get(at).format().isNumeric() && range.rows() > 0)
                .boxed()
                .toList();
        int[] widths = columns.stream().mapToInt(ShownCells::width).toArray();
        if (!numeric.isEmpty()) {
            try (Snapshot ends = session.ask(
                    numbered(table().withColumns(numeric)),
                    "DT[, lapply(.SD, function(x) range(x, na.rm = TRUE))]",
                    monitor)) {
                for (int i = 0; i < numeric.size(); i++) {
                    int at = numeric.get(i);
                    widths[at] =
                            Math.max(widths[at], columns.get(at).format().width(ends.cells(i, 0, 2, sheet.zone())));
                }
            }
        }
        return IntStream.of(widths).map(width -> width + MARGIN).boxed().toList();
    }

    private static int width(Shown column) {
        DataType type = column.format().type();
        int least = type.isTimestamp() ? TIMESTAMP_WIDTH : type.is(DataType.Kind.TIME) ? TIME_WIDTH : 0;
        return column.fitted() ? Math.max(least, column.width()) : column.width();
    }

    private IntFunction<SheetLook.Cell> cells(int at, long from, int count) {
        Shown column = columns.get(at);
        Outline outline = sheet.outline().orElse(null);
        if (outline == null) {
            SheetLook.Cell all = new SheetLook.Cell(column.format().spreadsheetFormat("0"), false, null);
            return _ -> all;
        }
        int[] depths = sheet.depths(range.firstRow() + from, count);
        @Nullable
        String[] values = sheet.snapshot().cells(column.position(), range.firstRow() + from, count, sheet.zone());
        return row -> {
            String exact = values[row];
            return new SheetLook.Cell(
                    exact == null ? "" : column.format().spreadsheetFormat(exact),
                    column.head().total() || outline.isTotal(depths[row]),
                    outline.label(column.position(), depths[row]));
        };
    }

    private static Table numbered(Table table) {
        return new Table(
                IntStream.range(0, table.width()).mapToObj(at -> "c" + at).toList(), table.columns());
    }
}
