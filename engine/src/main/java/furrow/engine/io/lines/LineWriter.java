package furrow.engine.io.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.column.Batch;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.column.ValueText;
import furrow.engine.io.InOrder;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Formats some rows of a table. Each worker has its own. */
public final class LineWriter implements InOrder.Maker {
    private static final int CELLS_A_PIECE = 1 << 16;

    private final Table table;
    private final LineStyle style;
    private final OutputStream out;
    private final int pieceRows;
    private final Source[] sources;
    private final byte[] missing;
    private final byte[] lineEnd;
    private final LineBuffer line = new LineBuffer();

    private static final class Source {
        final DataType type;
        final Batch batch;
        final byte[] before;
        final boolean safe;
        final boolean quoted;

        @Nullable
        TextBuffer texts;

        Source(DataType type, int rows, LineStyle style, int column) {
            this.type = type;
            batch = new Batch(rows);
            before = padded(style.before(column));
            safe = style.isSafe(type);
            quoted = style.isQuoted(type);
        }
    }

    private LineWriter(Table table, LineStyle style, OutputStream out, int pieceRows) {
        this.table = table;
        this.style = style;
        this.out = out;
        this.pieceRows = pieceRows;
        sources = new Source[table.width()];
        Arrays.setAll(sources, k -> new Source(table.column(k).type(), pieceRows, style, k));
        missing = padded(style.missing());
        lineEnd = padded(style.lineEnd(false));
    }

    public static void write(Table table, LineStyle style, OutputStream out, Job job) throws IOException {
        int pieceRows = Math.clamp(CELLS_A_PIECE / table.width(), 64, Batch.ROWS);
        InOrder.write(
                job,
                Math.ceilDiv(table.rows(), pieceRows),
                job.threads(),
                () -> new LineWriter(table, style, out, pieceRows));
    }

    @Override
    public InOrder.Delivery make(int piece) {
        long from = (long) piece * pieceRows;
        int count = (int) Math.min(pieceRows, table.rows() - from);
        String blankRow = style.blankRow();
        for (int column = 0; column < sources.length; column++) {
            Source source = sources[column];
            table.column(column).read(from, count, source.batch);
            source.texts = source.type.isText() ? source.batch.texts() : null;
            blankRow = source.batch.hasMissing ? blankRow : null;
        }
        for (int row = 0; row < count; row++) {
            if (blankRow != null && isBlank(row)) {
                line.append(blankRow);
            } else {
                format(row);
            }
            append(from + row + 1 < table.rows() ? lineEnd : padded(style.lineEnd(true)));
        }
        return () -> line.drainTo(out);
    }

    private boolean isBlank(int row) {
        for (Source source : sources) {
            if (!source.batch.isMissing(row)) {
                return false;
            }
        }
        return true;
    }

    private void format(int row) {
        for (Source source : sources) {
            append(source.before);
            TextBuffer texts = source.texts;
            long value = source.batch.values[row];
            if (source.batch.isMissing(row)) {
                append(missing);
            } else if (texts != null && source.type.shape() != null) {
                style.nested(texts.bytes(), texts.start(row), texts.end(row), line);
            } else if (texts != null) {
                style.text(texts.bytes(), texts.start(row), texts.end(row), line);
            } else if (!source.safe || !line.value(source.type, value, source.quoted)) {
                style.value(source.type, ValueText.of(source.type, value, ZoneOffset.UTC), line);
            }
        }
    }

    private void append(byte[] padded) {
        line.append(padded, 0, padded.length - Long.BYTES);
    }

    /** The text as UTF-8, with the spare bytes that a {@link LineBuffer} reads past it. */
    public static byte[] padded(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return Arrays.copyOf(bytes, bytes.length + Long.BYTES);
    }
}
