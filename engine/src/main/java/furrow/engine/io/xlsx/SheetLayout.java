package furrow.engine.io.xlsx;

import static java.util.stream.Collectors.joining;

import furrow.engine.io.ImportOptions;
import furrow.engine.io.ImportRequest;
import furrow.engine.io.NumberedHeader;
import furrow.engine.io.Problems;
import furrow.engine.io.csv.Asides;
import furrow.engine.io.csv.RowsAsText;
import furrow.engine.io.csv.SpelledValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where the table of a sheet is, judged by its first rows.
 *
 * @param firstRow the first row of data, counted from 1
 * @param firstColumn counted from 0
 * @param firstCells the names, or without a header the first values; one for each column
 * @param below the first rows of data, as {@link #texts} gives them
 */
record SheetLayout(int firstRow, int firstColumn, List<String> firstCells, boolean header, List<List<String>> below) {
    static final int LOOKED_AT_ROWS = 50;

    /** Takes the first rows that have values, and whether Furrow wrote the sheet, which then starts with its header. */
    static SheetLayout of(List<List<Cell>> firstRows, ImportRequest request, boolean ours, Problems problems)
            throws IOException {
        ImportOptions options = request.options();
        List<List<Cell>> rows = firstRows;
        int widest = rows.stream().mapToInt(List::size).max().orElseThrow();
        boolean titled = !ours && options.skip() == null;
        boolean setsAside = !ours && options.setsAside();
        long start = titled && setsAside ? startAsText(rows, widest, request) : 0;
        while (titled && (rows.getFirst().getFirst().line() < start || startsWithTitle(rows, widest))) {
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
                .map(row -> texts(
                        row, columns.getMin(), columns.getMax() - columns.getMin() + 1, !ours && options.stripWhite()))
                .toList();

        boolean header = Objects.requireNonNullElse(options.header(), isAllText(first) || namesValues(rows));
        if (!header && options.header() == null) {
            NumberedHeader numbered = new NumberedHeader(texts);
            numbered.report(first.getFirst().line(), problems);
            header = numbered.holds();
        }
        SheetLayout layout = new SheetLayout(
                first.getFirst().line() + (header ? 1 : 0),
                columns.getMin(),
                texts.getFirst(),
                header,
                texts.stream().skip(header ? 1 : 0).limit(Asides.JUDGED_ROWS).toList());
        if (header
                && rows.size() > 2
                && isAllText(rows.get(1))
                && hasWordsAboveValues(rest(rows))
                && !(setsAside && !layout.asides(options).leading().isEmpty())) {
            problems.addSecondHeader(rows.get(1).getFirst().line(), text(rows.get(1)));
        }
        return layout;
    }

    Asides asides(ImportOptions options) {
        return new Asides(header ? firstCells : List.of(), firstCells.size(), below, options);
    }

    /** A text for each column of the table, or none for a row without cells. */
    List<String> texts(List<Cell> row) {
        return row.isEmpty() ? List.of() : texts(row, firstColumn, firstCells.size(), true);
    }

    private static List<String> texts(List<Cell> row, int firstColumn, int width, boolean stripped) {
        String[] cells = new String[width];
        Arrays.fill(cells, "");
        for (Cell cell : row) {
            if (cell.column() >= firstColumn && cell.column() < firstColumn + width) {
                cells[cell.column() - firstColumn] = stripped ? cell.text().strip() : cell.text();
            }
        }
        return List.of(cells);
    }

    /** The line of the header that these rows would have as delimited text, whose rules know more kinds of preamble. */
    private static long startAsText(List<List<Cell>> rows, int widest, ImportRequest request) throws IOException {
        if (rows.getFirst().size() == widest) {
            return 0;
        }
        // Columns that only a title or a stray cell uses are no part of the table.
        int[] used = rows.stream()
                .filter(row -> row.size() == widest)
                .flatMap(List::stream)
                .mapToInt(Cell::column)
                .toArray();
        int left = IntStream.of(used).min().orElseThrow();
        int width = IntStream.of(used).max().orElseThrow() - left + 1;
        List<List<String>> lines = new ArrayList<>();
        List<Integer> numbers = new ArrayList<>();
        for (List<Cell> row : rows) {
            int line = row.getFirst().line();
            if (!numbers.isEmpty() && line > numbers.getLast() + 1) {
                lines.add(List.of());
                numbers.add(line - 1);
            }
            lines.add(texts(row, left, width, true));
            numbers.add(line);
        }
        int header = RowsAsText.headerOf(lines, request);
        return header < 0 ? 0 : numbers.get(header);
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

    static String text(List<Cell> row) {
        return row.stream().map(Cell::text).collect(joining(", "));
    }

    private static boolean isAllText(List<Cell> row) {
        return row.stream().allMatch(Cell::isText);
    }
}
