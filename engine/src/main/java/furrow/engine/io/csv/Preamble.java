package furrow.engine.io.csv;

import furrow.engine.io.ImportRequest;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lines above a table that are too many, or too much like rows, for its first lines to show the layout. The end of the
 * file shows it instead, and the table starts where rows like those do.
 *
 * @param table how the rest is best read
 * @param comments whether all the lines start with a hash sign
 */
record Preamble(long lines, Candidate table, boolean comments) {
    private static final int LAST_ROWS = 16;
    private static final int BLOCK_BYTES = 1 << 16;

    /** So many rows in a run are the table. */
    private static final int RUN = 3;

    /** More lines than these, comments aside, are the file's content whatever follows them. */
    private static final int MOST_LINES = 100_000;

    /** Null if the way in which the source's first lines are best read stands. */
    static @Nullable Preamble of(ImportRequest request, Source source, @Nullable String separator, Candidate first) {
        Sample near = first.sample;
        if (near.rows() == 0
                || first.kind == Candidate.Kind.RULED
                || first.kind == Candidate.Kind.LOG
                || (near.regularity >= 0.9
                        && first.header().hasSureHeader()
                        && near.tokens.cells(first.header().firstRow()) >= near.width - 1)) {
            return null;
        }
        Source tail = source.lastLines(LAST_ROWS, BLOCK_BYTES);
        Candidate last = tail.start() == tail.end() ? null : new Candidates(request, tail, separator).best();
        Start start = last == null || last.sample.width == 1 ? null : start(request, source, last.sample);
        if (start == null || start.position <= near.position(first.header().firstRow())) {
            return null;
        }
        Source rest = new Source(source.channel(), start.position, source.end());
        Candidate table = new Candidates(request, rest, separator).best();
        if (table == null || table.sample.width == 1) {
            return null;
        }
        // Lines of keys and values are a preamble. A wider table of another shape is the file's own.
        int[] above = IntStream.range(0, near.rows())
                .filter(row -> near.position(row) < start.position && near.cutter.filled(row) > 0)
                .toArray();
        boolean pairs = above.length > 1
                && IntStream.of(above)
                        .allMatch(row -> near.cutter.filled(row) <= 2 && near.tokens.cells(row) < table.sample.width);
        boolean noTable = pairs
                || (near.width <= 2 && near.width < table.sample.width)
                || (start.line > HeaderFinder.MOST_TITLES
                        && (near.width == table.sample.width || near.regularity < 0.5)
                        && !first.header().hasSureHeader());

        return start.comments
                        || (noTable
                                && table.header().hasSureHeader()
                                && !first.header().isEarlierPartOf(table.header(), above))
                ? new Preamble(start.line, table, start.comments)
                : null;
    }

    /** A row, and whether only comments lie above it. */
    private record Start(long position, long line, boolean comments) {}

    /** Finds the first run of rows like the last ones, and takes in the row above it, which may be their header. */
    private static @Nullable Start start(ImportRequest request, Source source, Sample last) {
        int model = weightiestRow(last);
        int width = last.tokens.cells(model);
        int filled = Math.min(RUN, last.cutter.filled(model));
        Window window = new Window(source, last.dialect);
        Tokenizer tokens = Tokenizer.ofAllLines(window, last.dialect);
        Splitter splitter = new Splitter(request, source, window, tokens);
        CellCutter cutter = new CellCutter(window, tokens, last.dialect, null);
        Start start = null;
        int run = 0;
        long others = 0;
        long line = 0;
        for (long at = source.start(); at < source.end() && others < MOST_LINES; at = window.origin + tokens.end) {
            if (splitter.split(at, at + BLOCK_BYTES, 1 << 12, Long.MAX_VALUE) != Tokenizer.Outcome.DONE) {
                return null;
            }
            for (int row = 0; row < tokens.rows; row++) {
                int own = cutter.filled(row);
                if (own == 0 || (run > 0 && own < filled && tokens.cells(row) == width)) {
                    start = run > 0 ? start : null;
                    continue;
                }
                boolean comment = tokens.startsWithHash(row);
                boolean alike = !comment && tokens.cells(row) == width && own >= filled;
                if (!alike || start == null) {
                    boolean mayBeHeader = alike || (own > 1 && tokens.cells(row) >= width - 1);
                    start = mayBeHeader
                            ? new Start(window.origin + tokens.rowStart(row), line + tokens.rowLines[row], others == 0)
                            : null;
                }
                run = alike ? run + 1 : 0;
                others += comment ? 0 : 1;
                if (run == RUN) {
                    return start;
                }
            }
            line += tokens.lines;
        }
        return run > 1 ? start : null;
    }

    /** The last row of the width that holds the most cells, where later rows count for more. */
    private static int weightiestRow(Sample last) {
        Map<Integer, Long> weights = new HashMap<>();
        int best = 0;
        long most = 0;
        for (int row = 0; row < last.rows(); row++) {
            long weight = weights.merge(last.tokens.cells(row), (row + 1L) * (last.tokens.cells(row) - 1), Long::sum);
            best = weight >= most ? row : best;
            most = Math.max(most, weight);
        }
        return best;
    }
}
