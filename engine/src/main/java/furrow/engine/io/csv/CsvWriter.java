package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import org.jspecify.annotations.Nullable;

/** Writes a table as delimited UTF-8 text. */
public final class CsvWriter implements LineStyle {
    private static final byte[][] ESCAPES = LineBuffer.escapes(c -> c == '"' ? "\"\"" : Character.toString(c));

    /** A spreadsheet may split at any of these, whichever the file has. */
    private static final String USUAL_SEPARATORS = ",;\t";

    private final char separator;
    private final @Nullable FormulaGuard guard;

    private CsvWriter(char separator, @Nullable FormulaGuard guard) {
        this.separator = separator;
        this.guard = guard;
    }

    /** Writes a header and all rows. The stream is flushed and left open. */
    public static void write(Table table, char separator, OutputStream out, Job job) throws IOException {
        write(table, separator, null, out, job);
    }

    /** With a guard, texts and names are written as it says, and else exactly. */
    public static void write(Table table, char separator, @Nullable FormulaGuard guard, OutputStream out, Job job)
            throws IOException {
        if (separator > 126 || separator == '"' || separator == '\n' || separator == '\r') {
            throw FurrowException.value("the separator must be one ASCII character, other than a quote or a line end");
        }
        try (Job.Step step = job.step("write CSV")) {
            if (table.width() > 0) {
                CsvWriter style = new CsvWriter(separator, guard);
                style.writeHeader(table.names(), out);
                LineWriter.write(table, style, out, job);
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
