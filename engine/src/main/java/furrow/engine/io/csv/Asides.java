package furrow.engine.io.csv;

import furrow.engine.io.ImportOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells the rows that are no data from a table's own, by how they differ from its first rows. A row is its cells as
 * text, without padding, and an empty line has none. A row that could be data is never set aside.
 */
public final class Asides {
    /** So many rows below the header show what a row of data is like. */
    public static final int JUDGED_ROWS = 32;

    private static final int JUDGED_COLUMNS = 200;
    private static final int MOST_LEADING = 3;

    private final List<String> header;
    private final List<List<String>> first;
    private final int width;
    private final CellReader reader;
    private final Map<Integer, Boolean> valueColumns = new HashMap<>();
    private final Map<List<String>, Boolean> valueRows = new HashMap<>();
    private @Nullable List<Aside> leading;

    /** Takes the names, or none if there is no header, and the first rows below them, without empty lines. */
    public Asides(List<String> header, int width, List<List<String>> firstRows, ImportOptions options) {
        this.header = header;
        this.width = width;
        first = firstRows;
        reader = new CellReader(options);
    }

    /** The kind of each row of units, types or dashes with which the first rows start. */
    public List<Aside> leading() {
        leading = leading == null ? findLeading() : leading;
        return leading;
    }

    private List<Aside> findLeading() {
        List<Aside> kinds = new ArrayList<>();
        for (int at = 0; !header.isEmpty() && at < Math.min(MOST_LEADING, first.size() - 1); at++) {
            List<String> row = first.get(at);
            if (isRule(row)) {
                kinds.add(Aside.RULE);
            } else if (!hasValue(row) && !row.equals(header) && (isUnits(row) || isWithoutUnits(row))) {
                kinds.add(Aside.UNITS);
            } else {
                break;
            }
        }
        return kinds;
    }

    /** Whether a row that equals the header is that again. Among nothing but words, the "header" may itself be data. */
    public boolean headerMayRepeat() {
        if (header.isEmpty()) {
            return false;
        }
        for (int column = 0; column < Math.min(JUDGED_COLUMNS, header.size()); column++) {
            if (shape(header, column) == Shape.WORDS && holdsValues(column)) {
                return true;
            }
        }
        int repeats = 0;
        for (List<String> row : first) {
            if (row.equals(header)) {
                repeats++;
                continue;
            }
            for (int column = 0; column < Math.min(row.size(), header.size()); column++) {
                if (!row.get(column).isEmpty() && row.get(column).equals(header.get(column))) {
                    return false;
                }
            }
        }
        return width > 1 && filled(header) == header.size() && 3 * repeats <= first.size() && !hasValue(header);
    }

    /** How many of a table's last rows, empty lines included, stand below it. */
    public int footers(List<List<String>> last) {
        int count = 0;
        for (int at = last.size() - 1; at >= 0; at--) {
            List<String> row = last.get(at);
            if (filled(row) == 0) {
                continue;
            }
            // Words that were cut into columns, or a count below a single column of text, can pass for a row.
            boolean remark =
                    (followsOnlyGap(last, at) || (width == 1 && leading().contains(Aside.RULE)))
                            && words(text(row)) > 1
                            && ReportWords.isRemark(text(row));
            if (!remark && (isLikeData(row) || isUsual(row))) {
                break;
            }
            if (remark || isFooter(row) || (followsOnlyGap(last, at) && isNote(row))) {
                count = last.size() - at;
            }
        }
        return count;
    }

    /** The last row above the footers as a total that is still to be checked, or null if it does not look like one. */
    public @Nullable Total total(List<String> row) {
        int label = 0;
        while (label < row.size() && (row.get(label).isEmpty() || shape(row, label) == Shape.MISSING)) {
            label++;
        }
        if (width == 1 || label == row.size()) {
            return null;
        }
        String text = row.get(label);
        if (ReportWords.mayBeTotal(text)) {
            return new Total(row, text, claim(row, label), reader);
        }
        List<String> words = IntStream.range(0, row.size())
                .filter(k -> shape(row, k) == Shape.WORDS)
                .mapToObj(row::get)
                .toList();
        if (words.size() == 1 && ReportWords.isTotal(words.getFirst())) {
            return new Total(row, words.getFirst(), Total.Claim.FAINT, reader);
        }
        boolean bare = label > 0
                && words.isEmpty()
                && first.stream().allMatch(other -> other.equals(row) || shape(other, 0) != shape(row, 0));
        return bare ? new Total(row, "", Total.Claim.UNLABELLED, reader) : null;
    }

    private Total.Claim claim(List<String> row, int label) {
        boolean plain = ReportWords.isTotal(row.get(label));
        if (plain && holdsValues(label)) {
            return Total.Claim.MISPLACED;
        }
        // A total may repeat a currency.
        boolean described = IntStream.range(label + 1, Math.min(JUDGED_COLUMNS, row.size()))
                .anyMatch(k -> shape(row, k) == Shape.WORDS && !recurs(row, k));
        return described ? Total.Claim.FAINT : plain ? Total.Claim.PLAIN : Total.Claim.LOOSE;
    }

    /** A dash stands for the unit of a column that has none. If rows of only dashes recur, they are missing data. */
    private boolean isWithoutUnits(List<String> row) {
        return width > 1
                && isDashes(row)
                && first.stream().filter(Asides::isDashes).count() == 1;
    }

    private static boolean isDashes(List<String> row) {
        return row.contains("-") && row.stream().allMatch(cell -> cell.isEmpty() || cell.equals("-"));
    }

    private boolean isUnits(List<String> row) {
        Set<String> aboveValues = new HashSet<>();
        boolean types = width > 1 && filled(row) == width;
        boolean known = false;
        for (int column = 0; column < Math.min(JUDGED_COLUMNS, row.size()); column++) {
            String cell = row.get(column);
            if (shape(row, column) != Shape.WORDS) {
                types = false;
                continue;
            }
            boolean values = width > 1 && holdsValues(column);
            if (recurs(row, column)
                    || ReportWords.standsForValue(cell)
                    || (!values && !ReportWords.isMarkedUnit(cell))) {
                return false;
            }
            types &= ReportWords.isType(cell);
            if (values || (width == 1 && holdsValues(column))) {
                aboveValues.add(cell);
                known |= ReportWords.isUnit(cell);
            }
        }
        return known || aboveValues.size() > 1 || (types && (!aboveValues.isEmpty() || isTypesOfText(row)));
    }

    /** Above nothing but words, only the types that DuckDB and Polars print count, and none in a list of types. */
    private boolean isTypesOfText(List<String> row) {
        return (row.contains("varchar") || row.contains("str"))
                && first.stream()
                        .filter(other -> !other.equals(row))
                        .noneMatch(other -> other.stream().anyMatch(ReportWords::isType));
    }

    private boolean recurs(List<String> row, int column) {
        return first.stream()
                .anyMatch(other -> !other.equals(row)
                        && column < other.size()
                        && other.get(column).equals(row.get(column)));
    }

    private static boolean isRule(List<String> row) {
        boolean isLong = false;
        for (String cell : row) {
            for (int at = 0; at < cell.length(); at++) {
                if ("-=_─".indexOf(cell.charAt(at)) < 0) {
                    return false;
                }
            }
            isLong |= cell.length() > 2;
        }
        return isLong;
    }

    /** Whether a row has what only data has: a value where values belong, or a cell for most columns. */
    private boolean isLikeData(List<String> row) {
        boolean values = false;
        for (int column = 0; column < Math.min(JUDGED_COLUMNS, row.size()); column++) {
            values |= shape(row, column).isValue() && holdsValues(column);
        }
        boolean full = row.size() >= width && 2 * filled(row) > width;
        if (full && values) {
            return !(hasWordsAmongValues(row, row.size()) && ReportWords.isRemark(text(row)));
        }
        if (values) {
            return !row.getFirst().endsWith(":") && !ReportWords.isRemark(text(row)) && !hasMisfits(row);
        }
        return full && !hasWordsAmongValues(row, row.size()) && !isRule(row);
    }

    /** Whether the table's own rows leave the same cells empty, however few are left. */
    private boolean isUsual(List<String> row) {
        int end = first.size();
        while (end > 0 && !isLikeData(first.get(end - 1))) {
            end--;
        }
        return first.subList(0, end > 0 || row.size() < width ? end : first.size()).stream()
                .skip(leading().size())
                .filter(other -> other.size() == row.size()
                        && !isRule(other)
                        && (row.size() >= width || !ReportWords.isRemark(text(other))))
                .anyMatch(other -> IntStream.range(0, row.size()).allMatch(k -> shape(other, k) == shape(row, k)));
    }

    private boolean isFooter(List<String> row) {
        if (isRule(row)) {
            return true;
        }
        // "End" may be a name.
        boolean word = text(row).chars().allMatch(Character::isLetter) && !hasWordsAmongValues(row, 1);
        if (!word && ReportWords.isRemark(text(row))) {
            return first.stream().noneMatch(other -> isLikeData(other) && ReportWords.isRemark(other.getFirst()));
        }
        String cell = row.getFirst();
        if (width == 1 || filled(row) > 1 || cell.codePoints().noneMatch(Character::isLetter)) {
            return false;
        }
        if (hasWordsAmongValues(row, 1)) {
            return words(cell) > 1;
        }
        List<List<String>> data =
                first.stream().filter(other -> other.size() > 1).toList();
        return row.size() == 1
                && !data.isEmpty()
                && data.stream().allMatch(other -> words(cell) > words(other.getFirst()) + 3);
    }

    /** What is enough below an empty line. */
    private boolean isNote(List<String> row) {
        String cell = row.getFirst();
        return width > 1
                && (filled(row) == 1
                        ? words(cell) > 2 || cell.endsWith(":") || hasWordsAmongValues(row, 1)
                        : (row.size() < width || 2 * filled(row) <= width) && (cell.endsWith(":") || hasMisfits(row)));
    }

    /** Whether an empty line is right above a row, and none lies between the rows of data. */
    private boolean followsOnlyGap(List<List<String>> last, int at) {
        if (at == 0 || filled(last.get(at - 1)) > 0) {
            return false;
        }
        for (int row = 1; row < at; row++) {
            if (filled(last.get(row - 1)) == 0 && filled(last.get(row)) > 0 && isLikeData(last.get(row))) {
                return false;
            }
        }
        return true;
    }

    private boolean hasMisfits(List<String> row) {
        return !ReportWords.mayBeTotal(row.getFirst()) && hasWordsAmongValues(row, row.size());
    }

    private boolean hasWordsAmongValues(List<String> row, int columns) {
        for (int column = 0; column < Math.min(JUDGED_COLUMNS, columns); column++) {
            if (shape(row, column) == Shape.WORDS && holdsValues(column)) {
                return true;
            }
        }
        return false;
    }

    /** The rows without any value, and those at the very end, may be just what is looked for. */
    private boolean holdsValues(int column) {
        Boolean known = valueColumns.get(column);
        if (known != null) {
            return known;
        }
        int values = 0;
        int words = 0;
        int wordsAmongValues = 0;
        for (List<String> row : first) {
            Shape shape = shape(row, column);
            if (shape.isValue()) {
                values++;
                wordsAmongValues = words;
            } else if (shape == Shape.WORDS && !row.equals(header) && (width == 1 ? values > 0 : hasValue(row))) {
                words++;
            }
        }
        boolean holds = values > 10 * wordsAmongValues && values >= words;
        valueColumns.put(column, holds);
        return holds;
    }

    private boolean hasValue(List<String> row) {
        Boolean known = valueRows.get(row);
        if (known != null) {
            return known;
        }
        boolean found = false;
        for (int column = 0; column < Math.min(JUDGED_COLUMNS, row.size()) && !found; column++) {
            found = shape(row, column).isValue();
        }
        valueRows.put(row, found);
        return found;
    }

    private Shape shape(List<String> row, int column) {
        return column < row.size() ? Shape.of(row.get(column), reader) : Shape.EMPTY;
    }

    private static int filled(List<String> row) {
        return row.size() - Collections.frequency(row, "");
    }

    private static int words(String cell) {
        return cell.split(" +", -1).length;
    }

    private static String text(List<String> row) {
        return String.join(" ", row).strip();
    }
}
