package furrow.engine.io.csv;

import furrow.engine.io.Problems;
import java.util.Arrays;

/**
 * Splits the lines of a {@link Window} into rows of cells. A row is a run of marks in {@link #text}: the position
 * before its first cell, and then where each cell ends.
 */
abstract sealed class Tokenizer permits DelimitedTokenizer, LineTokenizer {
    static final int MOST_COLUMNS = 100_000;

    /** How splitting ended. */
    enum Outcome {
        DONE,
        NEEDS_MORE_TEXT,
        QUOTE_NEVER_CLOSES,
        TOO_MANY_COLUMNS
    }

    int[] marks = new int[1 << 10];

    /** The first mark of each row, and last the number of marks. */
    int[] rowMarks = new int[1 << 7];

    /** The line on which each row starts, counted from 0. */
    int[] rowLines = new int[1 << 7];

    int rows;

    /** Where in the window the text after the last row starts, and on which line. */
    int end;

    int lines;

    /** Whether any quoted cell holds a quote. */
    boolean innerQuotes;

    Problems problems = new Problems("");

    /** Whether any repeat has been set aside, in any call. */
    boolean repeated;

    protected final Window window;
    protected final Repeats repeats;

    /** That of the table, or 0 while it is not known. */
    protected final int width;

    /** The number of marks. */
    protected int count;

    Tokenizer(Window window, int width, Repeats repeats) {
        this.window = window;
        this.width = width;
        this.repeats = repeats;
    }

    /** One that keeps the rows of a table alone. */
    static Tokenizer of(Window window, Layout layout) {
        return of(window, layout.dialect(), layout.width(), layout.comments(), layout.repeats());
    }

    /** One that also keeps titles, comments and empty lines as rows. */
    static Tokenizer ofAllLines(Window window, Dialect dialect) {
        return of(window, dialect, 0, false, Repeats.NONE);
    }

    private static Tokenizer of(Window window, Dialect dialect, int width, boolean comments, Repeats repeats) {
        LineCutter cutter = dialect.cutter();
        return cutter == null
                ? new DelimitedTokenizer(window, dialect, width, comments, repeats)
                : new LineTokenizer(window, cutter, width, comments, repeats);
    }

    /** What the marks point into. */
    abstract byte[] text();

    /** Where in the window a row starts. */
    abstract int rowStart(int row);

    /** Where in the window a row's line end starts. */
    abstract int rowEnd(int row);

    abstract Outcome splitRows(int until, long mostRows);

    /** Splits the rows that start from one position up to another. The rows before a failure stay valid. */
    final Outcome split(int from, int until, long mostRows) {
        rows = 0;
        count = 0;
        lines = 0;
        end = from;
        innerQuotes = false;
        problems = new Problems("");
        return splitRows(until, mostRows);
    }

    final int cells(int row) {
        return rowMarks[row + 1] - rowMarks[row] - 1;
    }

    final String rowText(int row) {
        return window.excerpt(rowStart(row), rowEnd(row));
    }

    final byte[] rowBytes(int row) {
        return Arrays.copyOfRange(window.text, rowStart(row), rowEnd(row));
    }

    /** Whether a row starts with a hash sign, as some rows do that are not comments. */
    final boolean startsWithHash(int row) {
        return window.text[rowStart(row)] == '#';
    }

    /** Whether the row that is ending is a repeat, which is then listed. */
    protected final boolean setsAside(int lineEnd) {
        boolean repeat = repeats.has(window.text, end, lineEnd);
        if (repeat) {
            repeated = true;
            Aside.REPEAT.report(lines, window.excerpt(end, lineEnd), problems);
        }
        return repeat;
    }

    /** Whether the row that is ending, which has so many cells, is a comment, which is then listed. */
    protected final boolean skipsComment(int cells, int lineEnd, boolean known) {
        byte[] text = window.text;
        boolean fence = text[end] == '`' && window.excerpt(end, lineEnd).equals("```");
        boolean comment = fence || (text[end] == '#' && cells != width && (known || text[end + 1] == ' '));
        if (comment) {
            problems.add(lines, "", window.excerpt(end, lineEnd), "a comment line was skipped");
        }
        return comment;
    }

    protected final void reserve() {
        if (count + 2 * Long.SIZE > marks.length) {
            marks = Arrays.copyOf(marks, count + count / 2 + 2 * Long.SIZE);
        }
    }

    protected final void reserveRows(int wanted) {
        if (wanted >= rowMarks.length) {
            rowMarks = Arrays.copyOf(rowMarks, 2 * wanted);
            rowLines = Arrays.copyOf(rowLines, rowMarks.length);
        }
    }

    protected final void addRow(int line) {
        reserveRows(rows + 1);
        rowLines[rows++] = line;
        rowMarks[rows] = count;
    }
}
