package furrow.engine.io.xlsx;

import static java.util.stream.Collectors.joining;

import furrow.engine.io.ImportOptions;
import furrow.engine.io.Malformed;
import furrow.engine.io.NumberedHeader;
import furrow.engine.io.Problems;
import furrow.engine.io.csv.SpelledValues;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;

/**
 * Where the table of a sheet is, judged by its first rows.
 *
 * @param firstRow the first row of data, counted from 1
 * @param firstColumn counted from 0
 * @param firstCells the names, or without a header the first values; one for each column
 */
record SheetLayout(int firstRow, int firstColumn, List<String> firstCells, boolean header) {
    private static final int LOOKED_AT_ROWS = 50;

    /** Takes whether Furrow wrote the sheet, which then starts with its header. */
    static SheetLayout of(Sheet sheet, ImportOptions options, boolean ours, Problems problems) throws IOException {
        List<List<Cell>> rows = firstRows(sheet, Objects.requireNonNullElse(options.skip(), 0L));
        int widest = rows.stream().mapToInt(List::size).max().orElseThrow();
        while (!ours && options.skip() == null && startsWithTitle(rows, widest)) {
            problems.add(
                    line(rows.getFirst().getFirst()),
                    "",
                    text(rows.getFirst()),
                    "this row is above the table and was skipped; skip = 0 keeps it");
            rows = rest(rows);
        }
        List<Cell> first = rows.getFirst();
        IntSummaryStatistics columns = rows.stream()
                .flatMap(List::stream)
                .mapToInt(Cell::getColumnIndex)
                .summaryStatistics();
        CellValues values = new CellValues();
        List<List<String>> texts = rows.stream()
                .map(row -> {
                    String[] cells = new String[columns.getMax() - columns.getMin() + 1];
                    Arrays.fill(cells, "");
                    row.forEach(cell -> cells[cell.getColumnIndex() - columns.getMin()] = ours || !options.stripWhite()
                            ? values.name(cell)
                            : values.name(cell).strip());
                    return List.of(cells);
                })
                .toList();
        boolean header = Objects.requireNonNullElse(options.header(), isAllText(first) || namesValues(rows, values));
        if (!header && options.header() == null) {
            NumberedHeader numbered = new NumberedHeader(texts);
            numbered.report(line(first.getFirst()), problems);
            header = numbered.holds();
        }
        if (header && rows.size() > 2 && isAllText(rows.get(1)) && hasWordsAboveValues(rest(rows))) {
            problems.addSecondHeader(line(rows.get(1).getFirst()), text(rows.get(1)));
        }
        return new SheetLayout(line(first.getFirst()) + (header ? 1 : 0), columns.getMin(), texts.getFirst(), header);
    }

    /** One for each column, empty where there is none. */
    List<String> names() {
        return header ? firstCells : Collections.nCopies(firstCells.size(), "");
    }

    static int line(Cell cell) {
        return cell.getAddress().getRow() + 1;
    }

    static List<Cell> filled(Row row) {
        return row.stream()
                .filter(cell -> cell != null && cell.getType() != CellType.EMPTY && cell.getValue() != null)
                .toList();
    }

    private static List<List<Cell>> firstRows(Sheet sheet, long skip) throws IOException {
        try (Stream<Row> all = sheet.openStream()) {
            List<List<Cell>> rows = all.filter(row -> row.getRowNum() > skip)
                    .map(SheetLayout::filled)
                    .filter(cells -> !cells.isEmpty())
                    .limit(LOOKED_AT_ROWS)
                    .toList();
            if (rows.isEmpty()) {
                throw new Malformed("the sheet " + sheet.getName() + " is empty. Choose another with sheet =.");
            }
            return rows;
        }
    }

    /** A lone text, or a few that stand for groups of columns above a full header. */
    private static boolean startsWithTitle(List<List<Cell>> rows, int widest) {
        List<Cell> first = rows.getFirst();
        if (!isAllText(first) || widest == 1 || rows.size() == 1) {
            return false;
        }
        return (first.size() == 1 && widest > 2)
                || (2 * first.size() <= widest + 1
                        && rows.get(1).size() == widest
                        && isAllText(rows.get(1))
                        && hasWordsAboveValues(rest(rows)));
    }

    /** Whether a text of the first row has no text below it, or a date has only numbers. */
    private static boolean namesValues(List<List<Cell>> rows, CellValues values) {
        return rows.getFirst().stream()
                .anyMatch(cell -> isText(cell)
                        ? below(cell, rows).noneMatch(SheetLayout::isText)
                        : !(values.of(cell) instanceof Number)
                                && below(cell, rows).findAny().isPresent()
                                && below(cell, rows).allMatch(other -> values.of(other) instanceof Number));
    }

    /** Whether the first row has words above a column of values alone. */
    private static boolean hasWordsAboveValues(List<List<Cell>> rows) {
        return rows.getFirst().stream()
                .filter(cell -> SpelledValues.isWords(cell.getText()))
                .anyMatch(cell -> below(cell, rows).findAny().isPresent()
                        && below(cell, rows).noneMatch(SheetLayout::isText));
    }

    private static Stream<Cell> below(Cell top, List<List<Cell>> rows) {
        return rest(rows).stream().flatMap(List::stream).filter(cell -> cell.getColumnIndex() == top.getColumnIndex());
    }

    private static List<List<Cell>> rest(List<List<Cell>> rows) {
        return rows.subList(1, rows.size());
    }

    private static String text(List<Cell> row) {
        return row.stream().map(Cell::getText).collect(joining(", "));
    }

    private static boolean isAllText(List<Cell> row) {
        return row.stream().allMatch(SheetLayout::isText);
    }

    private static boolean isText(Cell cell) {
        return cell.getValue() instanceof String;
    }
}
