package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.cache.Cells;
import furrow.engine.column.Batch;
import furrow.engine.simd.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the content of cells, without padding and quotes. It undoes escapes in place, so each cell can be cut only
 * once.
 */
final class CellCutter {
    final Cells cells = new Cells();

    private final Window window;
    private final Tokenizer tokens;
    private final Dialect dialect;
    private final byte[][] missingTexts;
    private final int[] spans = new int[2 * Batch.ROWS];

    /** For each byte, whether a cell that starts or ends with it needs a closer look. */
    private final boolean[] notable = new boolean[256];

    CellCutter(Window window, Tokenizer tokens, Dialect dialect, @Nullable List<String> missingTexts) {
        this.window = window;
        this.tokens = tokens;
        this.dialect = dialect;
        this.missingTexts = new byte[missingTexts == null ? 0 : missingTexts.size()][];
        for (int i = 0; missingTexts != null && i < missingTexts.size(); i++) {
            this.missingTexts[i] = missingTexts.get(i).getBytes(UTF_8);
        }
        notable[' '] = true;
        notable['\t'] = true;
        if (dialect.quote() < notable.length) {
            notable[dialect.quote()] = true;
        }
    }

    /** Takes one column of some rows as it is written, if the rows are all of one width and no text is missing. */
    boolean view(int firstRow, int rows, int column, boolean regular) {
        if (!regular || missingTexts.length > 0) {
            return false;
        }
        cells.point(tokens.text(), tokens.marks, tokens.rowMarks[firstRow] + column, tokens.cells(firstRow) + 1);
        cells.batch.reset(rows);
        return true;
    }

    /** Whether the cells in view are their own content. */
    boolean isPlain() {
        for (int i = 0; i < cells.batch.size; i++) {
            if (isNotable(cells.text, cells.from(i), cells.to(i))) {
                return false;
            }
        }
        return true;
    }

    private boolean isNotable(byte[] text, int from, int to) {
        return from == to || notable[text[from] & 0xFF] || notable[text[to - 1] & 0xFF];
    }

    /** Cuts one column of some rows. Empty and absent cells become missing. */
    void cut(int firstRow, int rows, int column) {
        cells.point(tokens.text(), spans, 0, 2);
        cells.batch.reset(rows);
        for (int i = cutPlain(firstRow, column, 0); i < rows; i = cutPlain(firstRow, column, i + 1)) {
            if (column < tokens.cells(firstRow + i)) {
                int mark = tokens.rowMarks[firstRow + i] + column;
                cutNotable(i, tokens.marks[mark] + 1, tokens.marks[mark + 1]);
            } else {
                setMissing(i);
            }
        }
        for (byte[] missing : missingTexts) {
            for (int i = 0; i < rows; i++) {
                if (Arrays.equals(cells.text, cells.from(i), cells.to(i), missing, 0, missing.length)) {
                    setMissing(i);
                }
            }
        }
    }

    /** Cuts one cell but leaves its escapes, so that it can be cut again. */
    void peek(int row, int column) {
        int mark = tokens.rowMarks[row] + column;
        int from = Lines.skipSpaces(tokens.text(), tokens.marks[mark] + 1, tokens.marks[mark + 1]);
        int to = Lines.dropSpaces(tokens.text(), from, tokens.marks[mark + 1]);
        int quotes = isQuotedSpan(from, to) ? 1 : 0;
        cells.point(tokens.text(), spans, 0, 2);
        set(0, from + quotes, to - quotes);
    }

    /** The text of a cell of the last cut. */
    String text(int i) {
        return new String(cells.text, cells.from(i), cells.to(i) - cells.from(i), UTF_8);
    }

    /** The cells of a row as {@link #peek} sees them. */
    List<String> texts(int row) {
        List<String> texts = new ArrayList<>();
        for (int column = 0; column < tokens.cells(row); column++) {
            peek(row, column);
            texts.add(text(0));
        }
        return texts;
    }

    /** How many cells of a row are not blank. */
    int filled(int row) {
        int filled = 0;
        for (int column = 0; column < tokens.cells(row); column++) {
            filled += isBlank(row, column) ? 0 : 1;
        }
        return filled;
    }

    /** Whether a cell holds nothing but padding. */
    boolean isBlank(int row, int column) {
        int mark = tokens.rowMarks[row] + column;
        return Lines.skipSpaces(tokens.text(), tokens.marks[mark] + 1, tokens.marks[mark + 1])
                == tokens.marks[mark + 1];
    }

    boolean isQuoted(int row, int column) {
        int mark = tokens.rowMarks[row] + column;
        int end = tokens.marks[mark + 1];
        int from = Lines.skipSpaces(tokens.text(), tokens.marks[mark] + 1, end);
        return isQuotedSpan(from, Lines.dropSpaces(tokens.text(), from, end));
    }

    /** Cuts cells until one needs a closer look, and returns its index. */
    private int cutPlain(int firstRow, int column, int first) {
        byte[] text = cells.text;
        int[] marks = tokens.marks;
        int[] rowMarks = tokens.rowMarks;
        int size = cells.batch.size;
        for (int i = first; i < size; i++) {
            int mark = rowMarks[firstRow + i] + column;
            if (mark + 1 >= rowMarks[firstRow + i + 1]) {
                return i;
            }
            int from = marks[mark] + 1;
            int to = marks[mark + 1];
            if (!isNotable(text, from, to)) {
                set(i, from, to);
            } else if (!tokens.innerQuotes && !dialect.backslash() && isQuotedSpan(from, to)) {
                set(i, from + 1, to - 1);
            } else {
                return i;
            }
        }
        return size;
    }

    private void cutNotable(int i, int start, int end) {
        int from = Lines.skipSpaces(tokens.text(), start, end);
        int to = Lines.dropSpaces(tokens.text(), from, end);
        if (isQuotedSpan(from, to)) {
            boolean escapes = dialect.backslash() || (tokens.innerQuotes && window.nextEvent(from + 1) < to - 1);
            set(i, from + 1, escapes ? unescape(from + 1, to - 1) : to - 1);
            return;
        }
        boolean strip = dialect.strip() || dialect.separator() == ' ';
        set(i, strip ? from : start, strip ? to : end);
        if (cells.from(i) == cells.to(i)) {
            setMissing(i);
        }
    }

    private void set(int i, int from, int to) {
        spans[2 * i] = from - 1;
        spans[2 * i + 1] = to;
    }

    private void setMissing(int i) {
        set(i, 0, 0);
        cells.batch.setMissing(i);
    }

    private boolean isQuotedSpan(int from, int to) {
        return to - from >= 2 && tokens.text()[from] == dialect.quote() && tokens.text()[to - 1] == dialect.quote();
    }

    private int unescape(int from, int to) {
        byte[] text = tokens.text();
        int quote = dialect.quote();
        int end = from;
        for (int at = from; at < to; at++) {
            int stop = Words.findControlOr(text, at, to, quote, '\\');
            if (end < at) {
                System.arraycopy(text, at, text, end, stop - at);
            }
            end += stop - at;
            at = stop;
            if (at < to) {
                boolean doubled = text[at] == quote && text[at + 1] == quote;
                boolean escaped =
                        text[at] == '\\' && dialect.backslash() && (text[at + 1] == quote || text[at + 1] == '\\');
                at += (doubled || escaped) && at + 1 < to ? 1 : 0;
                text[end++] = text[at];
            }
        }
        return end;
    }
}
