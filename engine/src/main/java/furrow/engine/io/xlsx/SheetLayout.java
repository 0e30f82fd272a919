package furrow.engine.io.xlsx;

import static java.util.stream.Collectors.joining;

import furrow.engine.io.ImportOptions;
import furrow.engine.io.NumberedHeader;
import furrow.engine.io.Problems;
import furrow.engine.io.csv.SpelledValues;
import java.util.Arrays;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Where the table of a sheet is, judged by its first rows.
 *
 * @param firstRow the first row of data, counted from 1
 * @param firstColumn counted from 0
 * @param firstCells the names, or without a header the first values; one for each column
 */
record SheetLayout(int firstRow, int firstColumn, List<String> firstCells, boolean header) {
    static final int LOOKED_AT_ROWS = 50;

    /** Takes the first rows that have values, and whether Furrow wrote the sheet, which then starts with its header. */
    static SheetLayout of(List<List<Cell>> firstRows, ImportOptions options, boolean ours, Problems problems) {
        List<List<Cell>> rows = firstRows;
        int widest = rows.stream().mapToInt(List::size).max().orElseThrow();
        while (!ours && options.skip() == null && startsWithTitle(rows, widest)) {
            problems.add(
                    rows.getFirst().getFirst().line(),
                    "",
                    text(rows.getFirst()),
                    "this row is above the table and was skipped; skip = 0 keeps it");
            rows = rest(rows);
        }
        List<Cell> first = rows.getFirst();
        IntSummaryStatistics columns =
                rows.stream().flatMap(List::stream).mapToInt(Cell::column).summaryStatistics();

        List<List<String>> texts = rows.stream()
                .map(row -> {
                    String[] cells = new String[columns.getMax() - columns.getMin() + 1];
                    Arrays.fill(cells, "");
                    row.forEach(cell -> cells[cell.column() - columns.getMin()] = ours || !options.stripWhite()
                            ? cell.text()
                            : cell.text().strip());
                    return List.of(cells);
                })
                .toList();
        boolean header = Objects.requireNonNullElse(options.header(), isAllText(first) || namesValues(rows));
        if (!header && options.header() == null) {
            NumberedHeader numbered = new NumberedHeader(texts);
            numbered.report(first.getFirst().line(), problems);
            header = numbered.holds();
        }
        if (header && rows.size() > 2 && isAllText(rows.get(1)) && hasWordsAboveValues(rest(rows))) {
            problems.addSecondHeader(rows.get(1).getFirst().line(), text(rows.get(1)));
        }
        return new SheetLayout(first.getFirst().line() + (header ? 1 : 0), columns.getMin(), texts.getFirst(), header);
    }

    /** One for each column, empty where there is none. */
    List<String> names() {
        return header ? firstCells : Collections.nCopies(firstCells.size(), "");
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
    private static boolean namesValues(List<List<Cell>> rows) {
        return rows.getFirst().stream()
                .anyMatch(cell -> cell.isText()
                        ? below(cell, rows).noneMatch(Cell::isText)
                        : !(cell.value() instanceof Number)
                                && below(cell, rows).findAny().isPresent()
                                && below(cell, rows).allMatch(other -> other.value() instanceof Number));
    }

    /** Whether the first row has words above a column of values alone. */
    private static boolean hasWordsAboveValues(List<List<Cell>> rows) {
        return rows.getFirst().stream()
                .filter(cell -> SpelledValues.isWords(cell.text()))
                .anyMatch(cell -> below(cell, rows).findAny().isPresent()
                        && below(cell, rows).noneMatch(Cell::isText));
    }

    private static Stream<Cell> below(Cell top, List<List<Cell>> rows) {
        return rest(rows).stream().flatMap(List::stream).filter(cell -> cell.column() == top.column());
    }

    private static List<List<Cell>> rest(List<List<Cell>> rows) {
        return rows.subList(1, rows.size());
    }

    private static String text(List<Cell> row) {
        return row.stream().map(Cell::text).collect(joining(", "));
    }

    private static boolean isAllText(List<Cell> row) {
        return row.stream().allMatch(Cell::isText);
    }
}
