package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.io.ImportRequest;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The last lines of a file that are not rows of its table, or may not be.
 *
 * @param start the position of the first of them
 * @param total null unless one of them may be a total, which only the sums above it can settle
 */
record Ending(long start, List<Line> footers, @Nullable Held total) {
    private static final int LAST_LINES = 64;
    private static final int LEAST_BYTES = 1 << 13;
    private static final int MOST_BYTES = 1 << 22;

    /** A line, counted from the first of the ending. */
    record Line(int number, String text) {}

    /** A total, and where its row lies. */
    record Held(Total total, Line line, long start, long end) {}

    static Ending none(Source source) {
        return new Ending(source.end(), List.of(), null);
    }

    static Ending of(ImportRequest request, Source source, Layout layout) {
        Asides asides = layout.asides();
        if (asides == null || layout.start() >= source.end()) {
            return none(source);
        }
        Source tail = new Source(source.channel(), layout.start(), source.end())
                .lastLines(LAST_LINES, Math.clamp(8L * layout.rowBytes(), LEAST_BYTES, MOST_BYTES));
        Window window = new Window(tail, layout.dialect());
        Tokenizer tokens = Tokenizer.ofAllLines(window, layout.dialect());
        if (new Splitter(request, tail, window, tokens).split(tail.start(), tail.end(), 1, Long.MAX_VALUE)
                != Tokenizer.Outcome.DONE) {
            return none(source);
        }
        List<List<String>> rows = lastRows(tokens, new CellCutter(window, tokens, layout.dialect(), null), layout);
        int offset = tokens.rows - rows.size();
        int first = rows.size() - asides.footers(rows);
        int last = first - 1;
        while (last >= 0 && rows.get(last).isEmpty()) {
            last--;
        }
        Total total = last >= 0 ? asides.total(rows.get(last)) : null;
        first = total == null ? first : last - asides.footers(rows.subList(0, last));
        if (first == rows.size()) {
            return none(source);
        }
        List<Line> footers = new ArrayList<>();
        Held held = null;
        for (int row = offset + first; row < tokens.rows; row++) {
            Line line = new Line(tokens.rowLines[row] - tokens.rowLines[offset + first], tokens.rowText(row));
            if (total != null && row == offset + last) {
                held = new Held(total, line, window.origin + tokens.rowStart(row), window.origin + tokens.rowEnd(row));
            } else if (!line.text.isBlank()) {
                footers.add(line);
            }
        }
        return new Ending(window.origin + tokens.rowStart(offset + first), footers, held);
    }

    /** The rows below the last one that may be, or end, a cell of several lines. Comments count as empty lines. */
    private static List<List<String>> lastRows(Tokenizer tokens, CellCutter cutter, Layout layout) {
        int first = tokens.rows;
        while (first > 0 && isWholeLine(tokens.rowBytes(first - 1), layout.dialect())) {
            first--;
        }
        int offset = first;
        // Of most files only the very last row is looked at.
        return new AbstractList<>() {
            @Override
            public List<String> get(int index) {
                int row = offset + index;
                boolean comment = tokens.cells(row) < layout.width()
                        && tokens.startsWithHash(row)
                        && (layout.comments() || tokens.rowText(row).startsWith("# "));
                return comment || cutter.filled(row) == 0 ? List.of() : cutter.texts(row);
            }

            @Override
            public int size() {
                return tokens.rows - offset;
            }
        };
    }

    private static boolean isWholeLine(byte[] row, Dialect dialect) {
        boolean quoted = false;
        for (byte character : row) {
            if (character == '\n' || character == '\r') {
                return false;
            }
            quoted ^= character == dialect.quote();
        }
        return !quoted;
    }

    int lines() {
        return footers.size() + (total == null ? 0 : 1);
    }

    /** The footers that mark an end in so many words, and so are no rows in the middle of a file either. */
    List<byte[]> marks() {
        List<byte[]> marks = new ArrayList<>();
        for (Line footer : footers) {
            if (footer.text.contains(" ") && ReportWords.isRemark(footer.text)) {
                marks.add(footer.text.getBytes(UTF_8));
            }
        }
        return marks;
    }
}
