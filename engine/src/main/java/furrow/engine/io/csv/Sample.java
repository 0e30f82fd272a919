package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import furrow.engine.column.Batch;
import furrow.engine.io.ImportRequest;
import java.util.HashMap;
import java.util.Map;

/** The first rows of a file as one dialect would split them, and how well that goes. */
final class Sample {
    private static final int MOST_ROWS = 128;
    private static final int USUAL_BYTES = 1 << 15;

    /** Even very long rows are sampled this often, so that a title cannot pass for the table. */
    private static final int FEWEST_ROWS = 5;

    private static final int MOST_BYTES = 1 << 23;

    final Dialect dialect;
    final Splitter splitter;
    final Tokenizer tokens;
    final CellCutter cutter;
    final Tokenizer.Outcome outcome;

    /** The commonest number of cells in a row that has separators; 1 if none has. */
    final int width;

    /** The share of rows of that width, not counting empty lines, comments and a few titles. */
    final double regularity;

    Sample(ImportRequest request, Source source, Dialect dialect) {
        this.dialect = dialect;
        Window window = new Window(source, dialect);
        tokens = Tokenizer.ofAllLines(window, dialect);
        splitter = new Splitter(request, source, window, tokens);
        cutter = new CellCutter(window, tokens, dialect, null);
        outcome = splitFirstRows(source);
        Map<Integer, Integer> counts = new HashMap<>();
        int commonest = 1;
        int counted = 0;
        int titles = 0;
        for (int row = 0; row < tokens.rows; row++) {
            int cells = tokens.cells(row);
            if (cells > 1 && !isComment(row)) {
                counts.put(cells, counts.getOrDefault(cells, 0) + 1);
                commonest = counts.get(cells) > counts.getOrDefault(commonest, 0) ? cells : commonest;
                counted++;
            } else if (!cutter.isBlank(row, 0) && !isComment(row)) {
                titles += counted == 0 ? 1 : 0;
                counted += counted == 0 ? 0 : 1;
            }
        }
        width = commonest;
        regularity = counts.getOrDefault(width, 0) / Math.max(1, counted + titles / 2.0);
    }

    int rows() {
        return tokens.rows;
    }

    /** How often the quotes made no sense, or a line did not fit. */
    long faults() {
        return tokens.problems.count() + (outcome == Tokenizer.Outcome.DONE ? 0 : 1);
    }

    int quotedCells() {
        int count = 0;
        for (int row = 0; row < tokens.rows; row++) {
            for (int column = 0; column < tokens.cells(row); column++) {
                count += cutter.isQuoted(row, column) ? 1 : 0;
            }
        }
        return count;
    }

    /** Whether the sampled text has these two bytes in a row. */
    boolean contains(int first, int second) {
        byte[] text = splitter.window().text;
        for (int at = 1; at < splitter.window().length; at++) {
            if (text[at] == second && text[at - 1] == first) {
                return true;
            }
        }
        return false;
    }

    boolean mayHaveCommasInCells() {
        String text = new String(splitter.window().text, 0, splitter.window().length, ISO_8859_1);
        return text.indexOf(dialect.separator() == ',' ? dialect.quote() : ',') >= 0;
    }

    void requireUtf8(int rows) {
        if (!splitter.window().ascii) {
            Decoding.requireUtf8(splitter.window().text, 0, (int) (position(rows) - splitter.window().origin));
        }
    }

    /** The position in the source at which a row starts. */
    long position(int row) {
        int start = row < tokens.rows ? tokens.rowStart(row) : tokens.end;
        return Math.min(splitter.source().end(), splitter.window().origin + start);
    }

    /** The line on which a row starts, counted from 0. */
    int line(int row) {
        return row < tokens.rows ? tokens.rowLines[row] : tokens.lines;
    }

    private boolean isComment(int row) {
        return tokens.startsWithHash(row) && !tokens.startsWithHash(tokens.rows - 1);
    }

    private Tokenizer.Outcome splitFirstRows(Source source) {
        long start = source.start();
        Tokenizer.Outcome result = splitter.split(start, start + USUAL_BYTES, 1 << 12, MOST_ROWS);
        int bytes = USUAL_BYTES;
        int rows = FEWEST_ROWS;
        // Too few rows, or nothing but a long run of comments: look further.
        while (result == Tokenizer.Outcome.DONE && position(tokens.rows) < source.end() && bytes < MOST_BYTES) {
            if (tokens.rows >= FEWEST_ROWS && !onlyRemarks()) {
                break;
            }
            rows = tokens.rows >= FEWEST_ROWS ? 2 * tokens.rows + FEWEST_ROWS : rows;
            if (rows > Batch.ROWS) {
                break;
            }
            bytes *= 4;
            result = splitter.split(start, start + bytes, 1 << 12, rows);
        }
        return result;
    }

    private boolean onlyRemarks() {
        for (int row = 0; row < tokens.rows - FEWEST_ROWS / 2; row++) {
            if (!tokens.startsWithHash(row) && !(tokens.cells(row) == 1 && cutter.isBlank(row, 0))) {
                return false;
            }
        }
        return true;
    }
}
