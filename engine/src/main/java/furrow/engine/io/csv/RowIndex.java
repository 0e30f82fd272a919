package furrow.engine.io.csv;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.io.FileErrors;
import furrow.engine.io.ImportRequest;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where the rows of a delimited file lie, and their cells as they are written. */
final class RowIndex {
    private static final int CHUNK_BYTES = 1 << 20;

    private final Source source;
    private final Splitter splitter;
    private final Window window;
    private final Tokenizer tokens;
    private final long rows;

    /** For each row, where it starts, where its line end starts, and where that ends. */
    private final MemorySegment places;

    /** The rows that the tokenizer holds start with this one. */
    private long first;

    /** Finds the rows that an import has read, which must be so many. */
    RowIndex(ImportRequest request, Source source, Layout layout, long rows) {
        this.source = source;
        this.rows = rows;
        window = new Window(source, layout.dialect());
        tokens = Tokenizer.of(window, layout);
        splitter = new Splitter(request, source, window, tokens);
        places = request.job().allocate(3 * Long.BYTES * rows).segment();
        long row = 0;
        for (long at = layout.start(); row < rows && at < source.end(); at = window.origin + tokens.end) {
            split(row, at, at + CHUNK_BYTES);
            for (int k = 0; k < tokens.rows && row < rows; k++, row++) {
                int end = tokens.marks[tokens.rowMarks[k + 1] - 1];
                int next = window.afterLineEnd(end);
                places.setAtIndex(JAVA_LONG, 3 * row, window.origin + tokens.marks[tokens.rowMarks[k]] + 1);
                places.setAtIndex(JAVA_LONG, 3 * row + 1, window.origin + end);
                places.setAtIndex(
                        JAVA_LONG,
                        3 * row + 2,
                        Math.min(source.end(), window.origin + (window.linesEnded(end, next) == 1 ? next : end + 1)));
            }
        }
        if (row < rows) {
            throw FileErrors.cannotRead(request.file(), "it no longer has the rows that were imported");
        }
    }

    long rows() {
        return rows;
    }

    /** Whether the header, or a line beside it, comes again among the rows. */
    boolean hasRepeats() {
        return tokens.repeated;
    }

    long textEnd() {
        return source.end();
    }

    long start(long row) {
        return places.getAtIndex(JAVA_LONG, 3 * row);
    }

    long end(long row) {
        return places.getAtIndex(JAVA_LONG, 3 * row + 1);
    }

    /** Where the line after a row starts. The file's last line may have no line end. */
    long next(long row) {
        return places.getAtIndex(JAVA_LONG, 3 * row + 2);
    }

    /** Makes a row's cells readable, and gives their number. Rows that are asked for in order are read many at a time. */
    int load(long row) {
        if (row < first || row >= first + tokens.rows) {
            boolean onward = row >= first && row - first <= 2L * tokens.rows;
            split(row, start(row), start(row) + (onward ? Math.min(CHUNK_BYTES, 4L * tokens.end) : 1));
        }
        return tokens.cells((int) (row - first));
    }

    /** A cell with its quotes and padding; null if the row is too short to have it. */
    byte @Nullable [] bytes(long row, int column) {
        if (column >= load(row)) {
            return null;
        }
        int mark = tokens.rowMarks[(int) (row - first)] + column;
        return Arrays.copyOfRange(window.text, tokens.marks[mark] + 1, tokens.marks[mark + 1]);
    }

    /** A cell with its quotes, but without padding; empty if the row is too short to have it. */
    String cell(long row, int column) {
        byte[] bytes = bytes(row, column);
        return bytes == null ? "" : new String(bytes, UTF_8).strip();
    }

    /** Writes a stretch of the file. */
    void write(long from, long to, OutputStream out) throws IOException {
        if (from >= window.origin && to <= window.origin + window.length) {
            out.write(window.text, (int) (from - window.origin), (int) (to - from));
            return;
        }
        for (long at = from; at < to; at += CHUNK_BYTES) {
            out.write(source.read(at, (int) Math.min(CHUNK_BYTES, to - at)));
        }
    }

    private void split(long row, long from, long until) {
        first = row;
        Tokenizer.Outcome outcome = splitter.split(from, until, 1 << 10, rows - row);
        splitter.require(outcome, 1);
    }
}
