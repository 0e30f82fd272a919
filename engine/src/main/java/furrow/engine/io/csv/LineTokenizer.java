package furrow.engine.io.csv;

import furrow.engine.cache.Cells;
import java.util.Arrays;

/** Makes a row of each line through a {@link LineCutter}, and copies the cells to a text of its own. */
final class LineTokenizer extends Tokenizer implements LineCutter.Row {
    private final LineCutter cutter;
    private final boolean comments;
    private byte[] cells = new byte[0];
    private int[] spans = new int[1 << 8];
    private int[] scratch = new int[0];
    private int used;
    private int lineEnd;

    LineTokenizer(Window window, LineCutter cutter, int width, boolean comments, Repeats repeats) {
        super(window, width, repeats);
        this.cutter = cutter;
        this.comments = comments;
    }

    @Override
    byte[] text() {
        return cells;
    }

    @Override
    int rowStart(int row) {
        return spans[2 * row];
    }

    @Override
    int rowEnd(int row) {
        return spans[2 * row + 1];
    }

    @Override
    Outcome splitRows(int until, long mostRows) {
        used = 0;
        makeRoom(Math.max(0, until - end));
        while (end < until && rows < mostRows) {
            if (end >= window.length) {
                return Outcome.NEEDS_MORE_TEXT;
            }
            lineEnd = window.nextEvent(end);
            if (!splitLine()) {
                return Outcome.TOO_MANY_COLUMNS;
            }
            end = window.afterLineEnd(lineEnd);
            lines += window.linesEnded(lineEnd, end);
        }
        return Outcome.DONE;
    }

    /** Returns whether the line has no more cells than a table may. */
    private boolean splitLine() {
        byte[] text = window.text;
        int first = count;
        int start = text[end] == '\f' ? end + 1 : end;
        reserve();
        marks[count++] = used++;
        if (Lines.skipSpaces(text, start, lineEnd) == lineEnd) {
            if (width == 0) {
                add(text, start, start);
            }
        } else if (!setsAside(lineEnd)) {
            cutter.cut(text, start, lineEnd, this);
        }
        int found = count - first - 1;
        if (found == 0 || (width > 0 && skipsComment(found, lineEnd, comments))) {
            count = first;
            return true;
        }
        if (2 * rows + 2 > spans.length) {
            spans = Arrays.copyOf(spans, 2 * spans.length);
        }
        spans[2 * rows] = end;
        spans[2 * rows + 1] = lineEnd;
        addRow(lines);
        return found <= MOST_COLUMNS;
    }

    @Override
    public void add(byte[] text, int from, int to) {
        reserve();
        makeRoom(to - from);
        System.arraycopy(text, from, cells, used, to - from);
        used += to - from;
        cells[used] = '\n';
        marks[count++] = used++;
    }

    @Override
    public void extend(byte[] text, int from, int to) {
        used = marks[--count];
        add(text, from, to);
    }

    @Override
    public void doubt(String reason) {
        problems.add(lines, "", window.excerpt(end, lineEnd), reason);
    }

    @Override
    public int[] scratch(int size) {
        scratch = scratch.length < size ? new int[size] : scratch;
        return scratch;
    }

    private void makeRoom(int bytes) {
        int needed = used + bytes + 2 * Cells.PADDING;
        if (needed > cells.length) {
            cells = Arrays.copyOf(cells, needed + needed / 4);
        }
    }
}
