package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.io.lines.LineBuffer;
import furrow.engine.io.lines.LineStyle;
import furrow.engine.io.lines.LineWriter;
import furrow.engine.simd.Words;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a table as delimited UTF-8 text. */
public final class CsvWriter implements LineStyle {
    private static final byte[][] ESCAPES = LineBuffer.escapes(c -> c == '"' ? "\"\"" : Character.toString(c));

    /** A spreadsheet may split at any of these, whichever the file has. */
    private static final String USUAL_SEPARATORS = ",;\t";

    private final char separator;
    private final @Nullable FormulaGuard guard;
    private final @Nullable String blankRow;

    private CsvWriter(char separator, @Nullable FormulaGuard guard, @Nullable String blankRow) {
        if (separator > 126 || separator == '"' || separator == '\n' || separator == '\r') {
            throw FurrowException.value("the separator must be one ASCII character, other than a quote or a line end");
        }
        this.separator = separator;
        this.guard = guard;
        this.blankRow = blankRow;
    }

    /** Writes a header and all rows. The stream is flushed and left open. */
    public static void write(Table table, char separator, OutputStream out, Job job) throws IOException {
        new CsvWriter(separator, null, null).write(table, out, job);
    }

    /**
     * Like {@link #write}, but so that every row is read back. With a guard, texts and names are written as it says, and
     * else exactly.
     */
    public static void writeFile(Table table, char separator, @Nullable FormulaGuard guard, OutputStream out, Job job)
            throws IOException {
        new CsvWriter(separator, guard, spellBlankRow(table, separator)).write(table, out, job);
    }

    /**
     * Readers skip a line of bare separators, so one cell gets empty quotes. Among numbers or times those are a missing
     * value too.
     */
    private static @Nullable String spellBlankRow(Table table, char separator) {
        if (table.width() < 2) {
            return null;
        }
        int quoted = IntStream.range(0, table.width())
                .filter(position -> mayHoldValues(table.column(position)))
                .findFirst()
                .orElse(0);
        String gap = String.valueOf(separator);
        return gap.repeat(quoted) + "\"\"" + gap.repeat(table.width() - 1 - quoted);
    }

    private static boolean mayHoldValues(Column column) {
        Bounds bounds = column.bounds();
        return !column.type().isText() && (bounds == null || !bounds.isEmpty());
    }

    private void write(Table table, OutputStream out, Job job) throws IOException {
        try (Job.Step step = job.step("write CSV")) {
            if (table.width() > 0) {
                writeHeader(table.names(), out);
                LineWriter.write(table, this, out, job);
            }
            out.flush();
            step.rows(table.rows(), table.rows());
        }
    }

    private void writeHeader(List<String> names, OutputStream out) throws IOException {
        LineBuffer line = new LineBuffer();
        for (int column = 0; column < names.size(); column++) {
            line.append(before(column));
            value(DataType.TEXT, names.get(column), line);
        }
        line.append(lineEnd(false));
        line.drainTo(out);
    }

    @Override
    public String before(int column) {
        return column == 0 ? "" : String.valueOf(separator);
    }

    @Override
    public String lineEnd(boolean last) {
        return "\n";
    }

    @Override
    public String missing() {
        return "";
    }

    @Override
    public @Nullable String blankRow() {
        return blankRow;
    }

    @Override
    public boolean isSafe(DataType type) {
        return !Character.isLetterOrDigit(separator) && "+-.:".indexOf(separator) < 0;
    }

    @Override
    public boolean isQuoted(DataType type) {
        return false;
    }

    @Override
    public void value(DataType type, String exact, LineBuffer line) {
        byte[] text = LineWriter.padded(exact);
        if (type.isText()) {
            text(text, 0, text.length - Long.BYTES, line);
        } else {
            cell(text, 0, text.length - Long.BYTES, false, line);
        }
    }

    @Override
    public void text(byte[] text, int from, int to, LineBuffer line) {
        if (guard == null || FormulaGuard.isHarmless(text, from, to)) {
            cell(text, from, to, false, line);
        } else {
            String guarded = guard.guard(new String(text, from, to - from, UTF_8));
            byte[] bytes = LineWriter.padded(guarded);
            cell(bytes, 0, bytes.length - Long.BYTES, FormulaGuard.hasFormulaAfter(USUAL_SEPARATORS, guarded), line);
        }
    }

    private void cell(byte[] text, int from, int to, boolean quoted, LineBuffer line) {
        // Readers drop the padding of a cell that has no quotes.
        if (quoted
                || from == to
                || Math.min(text[from] & 0xFF, text[to - 1] & 0xFF) <= ' '
                || needsQuotes(text, from, to)) {
            line.quote(text, from, to, '"', ESCAPES);
        } else {
            line.append(text, from, to);
        }
    }

    private boolean needsQuotes(byte[] text, int from, int to) {
        for (int at = from; (at = Words.findControlOr(text, at, to, '"', separator)) < to; at++) {
            if (text[at] == '"' || text[at] == separator || text[at] == '\n' || text[at] == '\r') {
                return true;
            }
        }
        return false;
    }
}
