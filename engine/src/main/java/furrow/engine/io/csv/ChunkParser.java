package furrow.engine.io.csv;

import furrow.engine.cache.Piece;
import furrow.engine.cache.PieceBuilder;
import furrow.engine.cache.Stage;
import furrow.engine.column.Batch;
import furrow.engine.io.ImportRequest;
import furrow.engine.io.Problems;
import furrow.engine.simd.Words;
import java.util.ArrayList;
import java.util.List;

/** One worker's tools: it splits a chunk into cells, and then parses them column by column. */
final class ChunkParser {
    private static final int GUESSING_BYTES = 1 << 12;

    /** How many times as many cells as its rows have a piece may be made to look at. */
    private static final int MOST_WASTE = 16;

    private final ImportRequest request;
    private final Layout layout;
    private final Columns columns;
    private final Window window;
    private final Tokenizer tokens;
    private final Splitter splitter;
    private final CellCutter cutter;
    private final ColumnParser parser;
    private final PieceBuilder builder;
    private final int overhang;
    private byte[] notAscii = new byte[0];

    /** Where the rows that are split start, or -1 if they cannot be used. */
    private long splitFrom = -1;

    /** Whether all rows of the chunk have as many cells as the header. */
    private boolean regular;

    /** The rows of one piece, and how many columns they fill. */
    private record Stretch(int first, int rows, int width) {}

    ChunkParser(ImportRequest request, Source source, Layout layout, Columns columns, Stage stage) {
        this.request = request;
        this.layout = layout;
        this.columns = columns;
        Dialect dialect = layout.dialect();
        List<String> missingTexts = request.options().missingTexts();
        window = new Window(source, dialect);
        tokens = Tokenizer.of(window, layout);
        splitter = new Splitter(request, source, window, tokens);
        cutter = new CellCutter(window, tokens, dialect, missingTexts);
        parser = new ColumnParser(cutter.cells, dialect.separator(), request.options());
        builder = new PieceBuilder(stage);
        overhang = (int) Math.min(1 << 22, 4096 + 2L * layout.rowBytes());
    }

    /** Splits the rows of a range before it is known where the first one starts. A wrong guess only costs time. */
    void splitAhead(long from, long until) {
        window.load(from - 1, (int) (until - from) + overhang);
        int start = guessRowStart();
        boolean done = tokens.split(start, (int) (until - window.origin), Long.MAX_VALUE) == Tokenizer.Outcome.DONE;
        splitFrom = done ? window.origin + start : -1;
    }

    /** Splits the rows from a known start, unless that is already done. The chunk has no pieces yet. */
    Chunk split(long start, long until, long line, long mostRows) {
        if (start >= until || mostRows == 0) {
            return new Chunk(start, start, line, 0, List.of());
        }
        if (splitFrom != start || tokens.rows >= mostRows) {
            splitter.require(splitter.split(start, until, overhang, mostRows), line);
        }
        splitFrom = -1;
        return new Chunk(start, window.origin + tokens.end, line, (int) Math.min(tokens.rows, mostRows), List.of());
    }

    /** How many lines the chunk that was just split has. */
    int lines() {
        return tokens.lines;
    }

    /** Parses a chunk once more, from the file's own characters. */
    Chunk.Parsed parseAgain(Chunk chunk, int[] readings) {
        splitFrom = -1;
        return parse(split(chunk.start(), chunk.end(), chunk.line(), chunk.rows()), readings);
    }

    /** Parses the chunk that was just split, given the readings that rows before it have left. */
    Chunk.Parsed parse(Chunk chunk, int[] known) {
        Problems spoilers = request.newProblems();
        if (chunk.start() == chunk.end()) {
            return new Chunk.Parsed(chunk, known, request.newProblems(), spoilers);
        }
        if (!window.ascii) {
            // The decoder is slow on all text that follows a character beyond ASCII, and most of that is ASCII.
            notAscii = notAscii.length < window.text.length ? new byte[window.text.length] : notAscii;
            int from = (int) (chunk.start() - window.origin);
            Decoding.requireUtf8(notAscii, 0, Words.dropAscii(window.text, from, tokens.end, notAscii));
        }

        regular = reportIrregular(chunk.rows());
        List<Stretch> stretches = new ArrayList<>();
        int widest = 0;
        for (int first = 0; first < chunk.rows(); first += Batch.ROWS) {
            widest = Math.max(widest, divide(first, Math.min(Batch.ROWS, chunk.rows() - first), stretches));
        }
        columns.widen(widest);
        int[] readings = columns.extend(known, widest);
        List<Piece> pieces = new ArrayList<>();
        for (Stretch stretch : stretches) {
            for (int column = 0; column < stretch.width; column++) {
                if (columns.converts(column)) {
                    request.job().monitor().checkCancelled();
                    readings[column] = parseColumn(stretch.first, stretch.rows, column, readings[column], spoilers);
                } else {
                    builder.addMissing(0);
                }
            }
            pieces.add(builder.finish(stretch.rows));
        }
        Chunk parsed = new Chunk(chunk.start(), chunk.end(), chunk.line(), chunk.rows(), pieces);
        return new Chunk.Parsed(parsed, readings, tokens.problems, spoilers);
    }

    private int parseColumn(int first, int rows, int column, int known, Problems spoilers) {
        boolean viewed = cutter.view(first, rows, column, regular);
        if (viewed && parser.parsePlain(known, builder)) {
            return known;
        }
        if (!viewed || !cutter.isPlain()) {
            cutter.cut(first, rows, column);
        }
        int initial = columns.initial(column);
        int readings = parser.parse(known, initial, columns.coder(column), builder);
        if (parser.spoiler >= 0) {
            String reason = parser.spoiled == Readings.TEXT
                    ? "this date is not in the order that date.order gives, so the column is text"
                    : "this value is not " + noun(parser.spoiled) + " like those above it, so the column is text";
            report(spoilers, first, parser.spoiler, column, reason);
        }
        for (int i = parser.rejected.nextSetBit(0); i >= 0; i = parser.rejected.nextSetBit(i + 1)) {
            String reason = "this value is not " + noun(initial) + ", as colClasses asks, so it is missing";
            report(tokens.problems, first, i, column, reason);
        }
        return readings;
    }

    private static String noun(int readings) {
        if (Readings.has(readings, Readings.DOUBLE * Readings.BOTH)) {
            return "a number that can be held exactly as written";
        }
        return Readings.has(readings, Readings.NUMBERS) ? "an integer" : "a " + Readings.type(readings);
    }

    private void report(Problems problems, int first, int i, int column, String reason) {
        String text = Window.excerpt(cutter.cells.text, cutter.cells.from(i), cutter.cells.to(i));
        problems.add(tokens.rowLines[first + i], columns.name(column), text, reason);
    }

    /** Reports the rows that are short or long, and returns whether all have as many cells as the header. */
    private boolean reportIrregular(int rows) {
        int width = layout.width();
        boolean alike = true;
        for (int row = 0; row < rows; row++) {
            if (tokens.cells(row) != width) {
                alike = false;
                reportLength(row, filled(row), width);
            }
        }
        return alike;
    }

    private void reportLength(int row, int cells, int width) {
        if (cells != width) {
            String outcome = cells < width ? "the rest are missing" : "the extra ones are in added columns";
            String reason = "the row has " + cells + " of " + width + " cells; " + outcome;
            tokens.problems.add(tokens.rowLines[row], "", tokens.rowText(row), reason);
        }
    }

    /** Adds some rows as one stretch, or as several if few of them are long. It returns how many columns they fill. */
    private int divide(int first, int rows, List<Stretch> stretches) {
        int width = regular ? layout.width() : 0;
        for (int row = first; !regular && row < first + rows; row++) {
            width = Math.max(width, filled(row));
        }
        int marks = tokens.rowMarks[first + rows] - tokens.rowMarks[first];
        if ((long) rows * width > (long) MOST_WASTE * marks) {
            divide(first, rows / 2, stretches);
            divide(first + rows / 2, rows - rows / 2, stretches);
        } else {
            stretches.add(new Stretch(first, rows, width));
        }
        return width;
    }

    /** The cells of a row, but for blank ones past the header's. */
    private int filled(int row) {
        int cells = tokens.cells(row);
        while (cells > layout.width() && cutter.isBlank(row, cells - 1)) {
            cells--;
        }
        return cells;
    }

    private int guessRowStart() {
        boolean quoted = startsInQuotes();
        for (int at = window.nextEvent(0); at < window.length; at = window.nextEvent(at + 1)) {
            if (window.text[at] == layout.dialect().quote()) {
                quoted = !quoted;
            } else if (!quoted) {
                return window.afterLineEnd(at);
            }
        }
        return window.length;
    }

    /** A quote with a separator on one side and plain text on the other shows which side is inside. */
    private boolean startsInQuotes() {
        Dialect dialect = layout.dialect();
        byte[] text = window.text;
        boolean odd = false;
        int end = Math.min(window.length, GUESSING_BYTES);
        for (int at = window.nextEvent(0); at < end; at = window.nextEvent(at + 1)) {
            if (text[at] == dialect.quote()) {
                boolean alone = at > 0 && text[at - 1] != dialect.quote() && text[at + 1] != dialect.quote();
                if (alone && dialect.endsCell(text[at - 1]) != dialect.endsCell(text[at + 1])) {
                    return dialect.endsCell(text[at + 1]) != odd;
                }
                odd = !odd;
            }
        }
        return false;
    }
}
