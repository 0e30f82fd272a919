package furrow.engine.io.csv;

import furrow.engine.cache.Cells;
import furrow.engine.io.ColumnNames;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.NumberedHeader;
import furrow.engine.io.Problems;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Tells titles, comments, the header and the data apart in the first rows of a file. */
final class HeaderFinder {
    static final int MOST_TITLES = 50;

    /** The types of this many columns tell enough. */
    private static final int JUDGED_COLUMNS = 200;

    private final Sample sample;
    private final ImportOptions options;
    private final int rows;
    private final Shape[][] shapes;
    private final int[] filled;

    HeaderFinder(Sample sample, ImportOptions options) {
        this.options = options;
        this.sample = sample;
        rows = sample.rows();
        shapes = new Shape[rows][];
        filled = new int[rows];
        CellReader reader = new CellReader(options);
        for (int row = 0; row < rows; row++) {
            shapes[row] = new Shape[Math.min(JUDGED_COLUMNS, cells(row))];
            for (int column = 0; column < shapes[row].length; column++) {
                shapes[row][column] = shape(row, column, reader);
                filled[row] += shapes[row][column] == Shape.EMPTY ? 0 : 1;
            }
        }
    }

    /** Whether the table has a column of numbers or times. */
    boolean hasValues() {
        int first = firstRow();
        for (int column = 0; column < shapes[first].length; column++) {
            if (usualShapeBelow(first, column).isValue()) {
                return true;
            }
        }
        return false;
    }

    /** Whether the table starts with words above its values. */
    boolean hasSureHeader() {
        return cells(firstRow()) > 1 && isSureHeader(firstRow());
    }

    /** Whether the table's first row is as wide as the rest, and is a sure header or mostly values. */
    boolean startsLikeTable() {
        int first = firstRow();
        return cells(first) == sample.width && (isSureHeader(first) || count(first, Shape.WORDS) < filled[first] / 2.0);
    }

    /** Whether some rows are data from before a table gained columns: they have its first names, or start with values. */
    boolean isEarlierPartOf(HeaderFinder later, int[] earlier) {
        int first = firstRow();
        long values =
                IntStream.of(earlier).filter(row -> shapes[row][0].isValue()).count();
        return (earlier.length > 2 && 3 * values >= 2L * earlier.length)
                || later.texts(later.firstRow(), later.sample.width).containsAll(texts(first, cells(first)));
    }

    /** Takes the line of the first row, and whether comments above that were skipped. */
    Layout layout(long firstLine, boolean commented, Problems problems) {
        int first = options.skip() == null ? firstRow() : firstFilledRow();
        boolean comments = commented;
        for (int row = 0; row < first; row++) {
            comments |= sample.tokens.startsWithHash(row);
            if (filled[row] > 0) {
                problems.add(
                        firstLine + sample.line(row),
                        "",
                        sample.tokens.rowText(row),
                        "a line above the table was skipped; skip = 0 keeps it");
            }
        }
        sample.requireUtf8(first + 1);
        LineCutter cutter = sample.dialect.cutter();
        Boolean given = (options.header() != null || cutter == null) ? options.header() : cutter.header();
        boolean header = given != null ? given : isHeader(first);
        if (given == null && hasNumbersAboveNumbers(first) && !hasQuotedNumbers(first)) {
            numbered(first).report(firstLine + sample.line(first), problems);
        }
        List<String> names = header ? names(first) : unnamed(Math.max(cells(first), sample.width));
        int data = header ? first + 1 : first;
        Repeats repeats = Repeats.NONE;
        Asides asides = options.setsAside() ? asides(first, header, names.size()) : null;
        for (Aside kind : asides == null ? List.<Aside>of() : asides.leading()) {
            while (filled[data] == 0) {
                data++;
            }
            kind.report(firstLine + sample.line(data), sample.tokens.rowText(data), problems);
            repeats = repeats.with(sample.tokens.rowBytes(data++));
        }
        if (asides != null && asides.headerMayRepeat()) {
            repeats = withHeaderAndTitles(repeats, first);
        }
        if (header && data < rows && hasWordsAboveValues(data) && !isAmong(repeats, data)) {
            problems.addSecondHeader(firstLine + sample.line(data), sample.tokens.rowText(data));
        } else {
            reportFirstWords(data, names, repeats, firstLine, problems);
        }

        long bytes = (sample.position(rows) - sample.position(data)) / Math.max(1, rows - data);
        return new Layout(
                sample.dialect,
                names,
                header ? names : texts(first, names.size()),
                decimalCommas(data),
                header,
                comments,
                firstLine + sample.line(first),
                sample.position(data),
                firstLine + sample.line(data),
                (int) Math.max(1, bytes),
                repeats,
                asides);
    }

    private List<String> unnamed(int width) {
        LineCutter cutter = sample.dialect.cutter();
        List<String> names = new ArrayList<>(cutter == null ? List.of() : cutter.names());
        names.addAll(Collections.nCopies(width, ""));
        return List.copyOf(names.subList(0, width));
    }

    private Asides asides(int first, boolean header, int width) {
        List<List<String>> below = new ArrayList<>();
        for (int row = header ? first + 1 : first; row < rows && below.size() < Asides.JUDGED_ROWS; row++) {
            if (filled[row] > 0) {
                List<String> texts = texts(row, shapes[row].length);
                // Each of several files that were joined may have had a byte-order mark.
                texts.set(0, texts.getFirst().replace("\uFEFF", ""));
                below.add(texts);
            }
        }
        return new Asides(header ? texts(first, shapes[first].length) : List.of(), width, below, options);
    }

    /** A title with separators could be a row too. */
    private Repeats withHeaderAndTitles(Repeats repeats, int header) {
        Repeats more = repeats.with(sample.tokens.rowBytes(header));
        for (int row = header - 1; row >= 0; row--) {
            if (cells(row) < sample.width && filled[row] == 1 && !sample.tokens.startsWithHash(row)) {
                more = more.withTitle(sample.tokens.rowBytes(row));
            }
        }
        return more;
    }

    private boolean isAmong(Repeats repeats, int row) {
        return repeats.has(sample.splitter.window().text, sample.tokens.rowStart(row), sample.tokens.rowEnd(row));
    }

    /** The parser names the word that ends a column's values, but a word that comes before them all ends nothing. */
    private void reportFirstWords(int data, List<String> given, Repeats repeats, long firstLine, Problems problems) {
        for (int column = 0; column < Math.min(JUDGED_COLUMNS, given.size()); column++) {
            int row = data;
            while (row < rows
                    && (column >= shapes[row].length
                            || isAmong(repeats, row)
                            || shapes[row][column] == Shape.EMPTY
                            || shapes[row][column] == Shape.MISSING)) {
                row++;
            }
            if (row < rows
                    && shapes[row][column] == Shape.WORDS
                    && usualShapeBelow(row, column).isValue()) {
                List<String> names = Objects.requireNonNullElse(options.columnNames(), given);
                String name = ColumnNames.distinct(names, given.size()).get(column);
                if (options.asked(name, column) == null) {
                    problems.add(
                            firstLine + sample.line(row),
                            name,
                            text(row, column),
                            "this text is unlike the values below it, so the column is text");
                }
            }
        }
    }

    private int firstFilledRow() {
        int row = 0;
        while (row < rows - 1 && filled[row] == 0) {
            row++;
        }
        return row;
    }

    /** The first row below the titles. */
    int firstRow() {
        int first = firstFilledRow();
        while (first < rows - 1 && isRemark(first)) {
            first++;
        }
        if (first == rows - 1 && cells(first) == 1 && sample.width == 1) {
            return firstFilledRow();
        }
        // Lines such as "Author,Kim" are titles too, if a header that is beyond doubt follows them.
        int full = Math.min(JUDGED_COLUMNS, sample.width);
        for (int row = first; row < Math.min(rows, first + MOST_TITLES); row++) {
            if (cells(row) == sample.width && filled[row] >= full) {
                boolean setApart =
                        row > first && (filled[row - 1] == 0 || cells(first) != sample.width || filled[first] < full);
                return setApart && (isSureHeader(row) || isNumberedHeader(row)) && !hasNamesOnly(first, row)
                        ? row
                        : first;
            }
        }
        return first;
    }

    /** Whether a row is a header with an unnamed column or two, right above a row of units or the like. */
    private boolean hasNamesOnly(int row, int next) {
        return next == row + 1 && cells(row) == sample.width && 2 * filled[row] > filled[next] && filled[row] > 2;
    }

    private boolean isRemark(int row) {
        if (filled[row] == 0) {
            return true;
        }
        int next = row + 1;
        while (next < rows - 1 && filled[next] == 0) {
            next++;
        }
        if (sample.tokens.startsWithHash(row) && !sample.tokens.startsWithHash(rows - 1)) {
            // The last comment may be the header, as in "#id,name".
            boolean spaced = sample.tokens.rowText(row).startsWith("# ");
            return cells(row) != sample.width
                    || sample.tokens.startsWithHash(next)
                    || isSureHeader(next)
                    || (spaced && !isSureHeader(row));
        }
        if (sample.width == 1 || filled[row] > 1) {
            return false;
        }
        if (cells(row) == 1) {
            return true;
        }
        boolean padded = shapes[row][0] == Shape.WORDS && (sample.width > 2 || next > row + 1);
        return isSureHeader(next) || (padded && (count(next, Shape.WORDS) == filled[next] || isNumberedHeader(next)));
    }

    /** All words, with words above every column of values, of which there is at least one. */
    private boolean isSureHeader(int row) {
        for (int column = 0; column < shapes[row].length; column++) {
            boolean named = shapes[row][column] == Shape.WORDS || (column == 0 && shapes[row][0] == Shape.EMPTY);
            if (!named && usualShapeBelow(row, column).isValue()) {
                return false;
            }
        }
        return hasWordsAboveValues(row);
    }

    /** No values, and words above some column of values, as in a row of units. */
    private boolean hasWordsAboveValues(int row) {
        boolean found = false;
        for (int column = 0; column < shapes[row].length; column++) {
            found |= shapes[row][column] == Shape.WORDS
                    && usualShapeBelow(row, column).isValue();
        }
        return found && count(row, Shape.NUMBER) + count(row, Shape.OTHER_VALUE) == 0;
    }

    private boolean isHeader(int row) {
        if (hasNumbersAboveNumbers(row)) {
            return hasQuotedNumbers(row) || numbered(row).holds();
        }
        boolean likeData = false;
        for (int column = 0; column < shapes[row].length; column++) {
            Shape own = shapes[row][column];
            Shape below = usualShapeBelow(row, column);
            if (isUnlike(own, below)) {
                return true;
            }
            likeData |= own.isValue() && (own == below || below == Shape.EMPTY);
        }
        return !likeData;
    }

    private boolean isNumberedHeader(int row) {
        return count(row, Shape.WORDS) > 0 && hasNumbersAboveNumbers(row) && isHeader(row);
    }

    private static boolean isUnlike(Shape own, Shape below) {
        return below.isValue() && own != below && own != Shape.EMPTY && own != Shape.MISSING;
    }

    /** Whether only a closer look at its numbers can show that a row is a header. */
    private boolean hasNumbersAboveNumbers(int row) {
        boolean found = false;
        for (int column = 0; column < shapes[row].length; column++) {
            Shape own = shapes[row][column];
            Shape below = usualShapeBelow(row, column);
            if (isUnlike(own, below) || own == Shape.OTHER_VALUE) {
                return false;
            }
            found |= own == Shape.NUMBER && below == Shape.NUMBER;
        }
        return found;
    }

    /** R quotes every name, and no number. */
    private boolean hasQuotedNumbers(int header) {
        boolean quoted = true;
        for (int row = header; row < rows && quoted; row++) {
            for (int column = 0; column < Math.min(shapes[header].length, shapes[row].length); column++) {
                if (shapes[header][column] == Shape.NUMBER) {
                    quoted &= sample.cutter.isQuoted(row, column) == (row == header)
                            && text(row, column).indexOf(',') < 0;
                }
            }
        }
        return quoted;
    }

    private NumberedHeader numbered(int first) {
        List<List<String>> texts = new ArrayList<>();
        for (int row = first; row < rows; row++) {
            if (filled[row] > 0) {
                texts.add(texts(row, shapes[first].length));
            }
        }
        return new NumberedHeader(texts);
    }

    private List<String> texts(int row, int width) {
        List<String> texts = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            texts.add(column < cells(row) ? text(row, column) : "");
        }
        return texts;
    }

    private String text(int row, int column) {
        sample.cutter.peek(row, column);
        return sample.cutter.text(0);
    }

    private BitSet decimalCommas(int data) {
        BitSet columns = new BitSet();
        if (!sample.mayHaveCommasInCells()) {
            return columns;
        }
        for (int column = 0; column < sample.width; column++) {
            CommaCells commas = new CommaCells();
            for (int row = data; row < rows; row++) {
                if (column < cells(row)) {
                    sample.cutter.peek(row, column);
                    Cells cell = sample.cutter.cells;
                    commas.see(cell.text, cell.from(0), cell.to(0));
                }
            }
            columns.set(column, !commas.mayBeLists());
        }
        return columns;
    }

    private List<String> names(int row) {
        int width = cells(row);
        // A separator at the end of every line does not make a column.
        while (width > 1 && isBlankFrom(row, width - 1)) {
            width--;
        }
        List<String> names = new ArrayList<>();
        if (hasRowNames(row)) {
            names.add("");
        }
        for (int column = 0; column < width; column++) {
            sample.cutter.cut(row, 1, column);
            names.add(sample.cutter.text(0));
        }
        return names;
    }

    /** R writes each row's name in quotes before it, and nothing above those names. */
    private boolean hasRowNames(int header) {
        boolean named = header + 1 < rows && sample.cutter.isQuoted(header, 0);
        for (int row = header + 1; row < rows && named; row++) {
            named = cells(row) == cells(header) + 1 && sample.cutter.isQuoted(row, 0);
        }
        return named && !isBlankFrom(header, cells(header));
    }

    private boolean isBlankFrom(int first, int column) {
        for (int row = first; row < rows; row++) {
            if (column < cells(row) && !sample.cutter.isBlank(row, column)) {
                return false;
            }
        }
        return true;
    }

    /** The shape of most cells below a row, or {@code EMPTY} if they tell nothing. */
    private Shape usualShapeBelow(int above, int column) {
        int[] counts = new int[Shape.OTHER_VALUE.ordinal() + 1];
        for (int row = above + 1; row < rows; row++) {
            counts[column < shapes[row].length ? shapes[row][column].ordinal() : 0]++;
        }
        int words = counts[Shape.WORDS.ordinal()];
        int numbers = counts[Shape.NUMBER.ordinal()];
        int others = counts[Shape.OTHER_VALUE.ordinal()];
        if (numbers + others > 2 * words) {
            return numbers >= others ? Shape.NUMBER : Shape.OTHER_VALUE;
        }
        return words > 0 ? Shape.WORDS : Shape.EMPTY;
    }

    private Shape shape(int row, int column, CellReader reader) {
        sample.cutter.peek(row, column);
        Cells cell = sample.cutter.cells;
        List<String> missingTexts = options.missingTexts();
        return missingTexts != null && cell.from(0) < cell.to(0) && missingTexts.contains(sample.cutter.text(0))
                ? Shape.MISSING
                : Shape.of(cell.text, cell.from(0), cell.to(0), reader);
    }

    private int count(int row, Shape shape) {
        int count = 0;
        for (Shape own : shapes[row]) {
            count += own == shape ? 1 : 0;
        }
        return count;
    }

    private int cells(int row) {
        return sample.tokens.cells(row);
    }
}
