package furrow.engine.io.csv;

import furrow.engine.simd.Words;

/** Splits text whose separator is one byte, and whose quoted cells may span lines. The cells stay in the window. */
final class DelimitedTokenizer extends Tokenizer {

    /** Few, so that a loop over rows is compiled early and as a whole method. */
    private static final int ROWS_A_CALL = 64;

    /** Where the number of separators tells nothing, a cell of this many lines is suspect. */
    private static final int MANY_LINES = 100;

    private static final int UNCLOSED = -1;
    private static final int NOT_QUOTED = -2;

    private final Dialect dialect;
    private final boolean comments;
    private int quotedLines;
    private boolean stray;

    DelimitedTokenizer(Window window, Dialect dialect, int width, boolean comments, Repeats repeats) {
        super(window, width, repeats);
        this.dialect = dialect;
        this.comments = comments;
    }

    @Override
    byte[] text() {
        return window.text;
    }

    @Override
    int rowStart(int row) {
        return marks[rowMarks[row]] + 1;
    }

    @Override
    int rowEnd(int row) {
        return marks[rowMarks[row + 1] - 1];
    }

    @Override
    Outcome splitRows(int until, long mostRows) {
        Outcome outcome = Outcome.DONE;
        while (outcome == Outcome.DONE && end < until && rows < mostRows) {
            int before = rows;
            if (width > 1 && dialect.separator() != ' ') {
                splitPlainRows(Math.min(until, window.length), (int) Math.min(mostRows, rows + ROWS_A_CALL));
            }
            if (rows == before) {
                outcome = splitSome(until, mostRows);
            }
        }
        return outcome;
    }

    /** Splits rows until one has odd quotes or an odd line end, or may not be data. */
    private void splitPlainRows(int until, int mostRows) {
        reserveRows(mostRows);
        byte[] text = window.text;
        while (end < until && rows < mostRows && startsAsData(text[end])) {
            int first = count;
            reserve();
            marks[count++] = end - 1;
            int event = markSeparators(end, first);
            if (event >= 0 && text[event] == dialect.quote() && !dialect.backslash()) {
                count = first + 1;
                event = markQuotedRow(end, first);
            }
            int feed = event >= 0 && text[event] == '\r' ? event + 1 : event;
            if (event < 0 || text[feed] != '\n' || count - first > MOST_COLUMNS || repeats.has(text, end, event)) {
                count = first;
                return;
            }
            marks[count++] = event;
            rowLines[rows++] = lines++;
            rowMarks[rows] = count;
            end = feed + 1;
        }
    }

    private Outcome splitSome(int until, long mostRows) {
        for (int left = ROWS_A_CALL; left > 0 && end < until && rows < mostRows; left--) {
            Outcome outcome = end < window.length ? splitRow() : Outcome.NEEDS_MORE_TEXT;
            if (outcome != Outcome.DONE) {
                return outcome;
            }
        }
        return Outcome.DONE;
    }

    private Outcome splitRow() {
        byte[] text = window.text;
        int first = count;
        reserve();
        marks[count++] = end - 1;
        quotedLines = 0;
        stray = false;
        int event = markSeparators(end, first);
        while (event >= 0 && text[event] == dialect.quote()) {
            int close = opensCell(event) ? closingQuote(event) : NOT_QUOTED;
            if (close == UNCLOSED) {
                return window.reachesEnd ? Outcome.QUOTE_NEVER_CLOSES : Outcome.NEEDS_MORE_TEXT;
            }
            event = markSeparators(Math.max(event, close) + 1, first);
        }
        marks[count++] = event;
        if (event < 0) {
            return Outcome.TOO_MANY_COLUMNS;
        }
        if (dialect.separator() == ' ') {
            joinSpaces(first);
        }
        if (count - first - 1 > MOST_COLUMNS) {
            return Outcome.TOO_MANY_COLUMNS;
        }
        endRow(first, event);
        return Outcome.DONE;
    }

    /** Marks the separators up to the next event, and returns where that is, or -1 if the row is far too long. */
    private int markSeparators(int from, int firstMark) {
        // Windows start where the row does, so that rows of like length take the same branches.
        for (int at = from; count - firstMark < 32 * MOST_COLUMNS; at += Long.SIZE) {
            long events = Window.bitsFrom(window.events, at);
            reserve();
            markBits(Window.bitsFrom(window.separators, at) & (events - 1) & ~events, at);
            if (events != 0) {
                return at + Long.numberOfTrailingZeros(events);
            }
        }
        return -1;
    }

    /** Writes eight marks at a time whether or not there are so many: a loop of varying length would mispredict. */
    private void markBits(long all, int start) {
        int[] positions = marks;
        int next = count;
        count += Long.bitCount(all);
        for (long bits = all; bits != 0; next += 8) {
            for (int i = 0; i < 8; i++) {
                positions[next + i] = start + Long.numberOfTrailingZeros(bits);
                bits &= bits - 1;
            }
        }
    }

    /** Marks a row and returns its end, or -1 unless each pair of quotes is around a whole cell on one line. */
    private int markQuotedRow(int from, int firstMark) {
        long inside = 0;
        long cuts = Long.MIN_VALUE;
        long closers = 0;
        for (int at = from; count - firstMark < MOST_COLUMNS; at += Long.SIZE) {
            long events = Window.bitsFrom(window.events, at);
            long separators = Window.bitsFrom(window.separators, at);
            long quotes = events & separators;
            long lineEnds = events & ~separators;
            long row = lineEnds ^ (lineEnds - 1);
            long afterCuts = cuts >>> 63;
            long afterClosers = closers >>> 63;
            inside = Words.runningParity(quotes) ^ inside >> 63;
            cuts = separators & ~events & ~inside;
            closers = quotes & ~inside;
            long oddOpeners = quotes & inside & ~(cuts << 1 | afterCuts);
            long oddClosers = (closers << 1 | afterClosers) & ~(cuts | lineEnds);
            if (((oddOpeners | oddClosers | (lineEnds & inside)) & row) != 0) {
                return -1;
            }
            reserve();
            markBits(cuts & row, at);
            if (lineEnds != 0) {
                return at + Long.numberOfTrailingZeros(lineEnds);
            }
        }
        return -1;
    }

    private boolean opensCell(int quote) {
        int before = quote - 1;
        while (before > marks[count - 1] && dialect.isPadding(window.text[before])) {
            before--;
        }
        return before == marks[count - 1];
    }

    /**
     * Finds the quote that ends a cell. A quote that is neither doubled nor last is stray, and kept as text. A cell
     * with one may not take in another line or cell: its first quote is then plain text too.
     */
    private int closingQuote(int open) {
        byte[] text = window.text;
        int strays = 0;
        int crossed = 0;
        for (int at = window.nextEvent(open + 1); at < window.length; at = window.nextEvent(at + 1)) {
            if (text[at] != dialect.quote()) {
                if (strays > 0) {
                    return NOT_QUOTED;
                }
                int next = window.afterLineEnd(at);
                crossed += window.linesEnded(at, next);
                at = next - 1;
                continue;
            }
            boolean escaped = dialect.backslash() && isEscaped(at);
            if (!escaped && endsCell(at + 1)) {
                quotedLines += crossed;
                return at;
            }
            innerQuotes = true;
            if (escaped) {
                continue;
            }
            if (text[at + 1] == dialect.quote() && !(strays % 2 == 1 && endsCell(at + 2))) {
                at++;
            } else {
                stray = true;
                if (crossed > 0 || (strays > 0 && text[at - 1] == dialect.separator() && text[at - 1] != ' ')) {
                    return NOT_QUOTED;
                }
                strays++;
            }
        }
        return UNCLOSED;
    }

    private boolean isEscaped(int quote) {
        int at = quote;
        while (window.text[at - 1] == '\\') {
            at--;
        }
        return (quote - at) % 2 == 1;
    }

    private boolean endsCell(int from) {
        int at = from;
        while (dialect.isPadding(window.text[at])) {
            at++;
        }
        return dialect.endsCell(window.text[at]);
    }

    /** Drops the marks of empty cells. The spaces that they stood for become the padding of the next cell. */
    private void joinSpaces(int first) {
        int kept = first + 1;
        for (int mark = first + 1, previous = marks[first]; mark < count; mark++) {
            int position = marks[mark];
            if (position > previous + 1 || (mark == count - 1 && kept == first + 1)) {
                marks[kept++] = position;
            }
            previous = position;
        }
        count = kept;
    }

    private void endRow(int first, int lineEnd) {
        byte start = window.text[end];
        if (stray) {
            problems.add(lines, "", window.excerpt(end, lineEnd), "a quote that is not doubled was kept as text");
        }
        if (quotedLines > 1 && width > 0 && holdsRows(lineEnd)) {
            problems.add(
                    lines,
                    "",
                    window.excerpt(end, lineEnd),
                    "a quoted cell takes in the next " + quotedLines
                            + " lines, which look like rows. If its quotes are plain text, quote = \"\" reads them as rows");
        }
        if (!setsAside(lineEnd) && (startsAsData(start) || isData(count - first - 1, lineEnd))) {
            addRow(lines);
        } else {
            count = first;
        }
        end = window.afterLineEnd(lineEnd);
        int ended = window.linesEnded(lineEnd, end);
        for (int empty = 1; empty < ended && width <= 1; empty++) {
            reserve();
            marks[count++] = lineEnd + empty - 1;
            marks[count++] = lineEnd + empty;
            addRow(lines + quotedLines + empty);
        }
        lines += quotedLines + ended;
    }

    /** Whether nearly all lines of the row that is ending would be whole rows without its quotes. */
    private boolean holdsRows(int lineEnd) {
        if (width == 1 || dialect.separator() == ' ') {
            return quotedLines >= MANY_LINES;
        }
        int allowed = quotedLines / 4;
        int separators = 0;
        int quotes = 0;
        for (int at = end; at <= lineEnd && allowed >= 0; at++) {
            byte character = window.text[at];
            if (character == '\n' || character == '\r') {
                // Only a writer that meant the cell would have doubled its quotes, as in JSON.
                allowed -= (separators != width - 1 || quotes > 3) ? 1 : 0;
                separators = 0;
                quotes = 0;
                at = window.afterLineEnd(at) - 1;
            }
            separators += character == dialect.separator() ? 1 : 0;
            quotes += character == dialect.quote() ? 1 : 0;
        }
        return allowed >= 0;
    }

    private boolean startsAsData(byte start) {
        return (start > '#' || start == '"') && start != '`' && start != dialect.separator();
    }

    /** In a table of one column, an empty line is a missing value. */
    private boolean isData(int cells, int lineEnd) {
        if (width <= 1) {
            return true;
        }
        byte[] text = window.text;
        if (skipsComment(cells, lineEnd, comments)) {
            return false;
        }
        for (int at = end; at < lineEnd; at++) {
            if (text[at] != dialect.separator() && !dialect.isPadding(text[at])) {
                return true;
            }
        }
        if (cells > 1) {
            problems.add(lines, "", window.excerpt(end, lineEnd), "a line of separators alone was skipped");
        }
        return false;
    }
}
