package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furrow.engine.column.AmountStyle;
import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.Imported;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes new cells into one column of a delimited file, so that they look like those around them. */
final class CellWriter {
    private static final int EXAMPLES = 64;
    private static final int MOST_ROWS_SEEN = 4096;

    private final Dialect dialect;
    private final CharsetEncoder encoder;
    private final CellStyle style;
    private final boolean quoted;
    private final String missing;

    private CellWriter(Dialect dialect, Charset charset, CellStyle style, boolean quoted, String missing) {
        this.dialect = dialect;
        this.style = style;
        this.quoted = quoted;
        encoder = charset.newEncoder();
        this.missing = missing.isEmpty() && dialect.separator() == ' ' ? "NA" : missing;
    }

    /** A writer of names, or of texts with no others to go by. */
    static CellWriter ofTexts(Dialect dialect, Charset charset, boolean quoted) {
        CellStyle plain = new CellStyle(DataType.TEXT, List.of(), Map.of(), ImportOptions.DETECT);
        return new CellWriter(dialect, charset, plain, quoted, "");
    }

    /**
     * A writer of values of a type.
     *
     * @param model the file's column whose first cells it follows, or -1
     */
    static CellWriter like(
            int model, DataType type, Imported file, RowIndex index, Dialect dialect, ImportOptions options) {
        List<CellStyle.Example> examples = new ArrayList<>();
        String missing = null;
        int quotes = 0;
        int count = model < 0 ? 0 : (int) Math.min(MOST_ROWS_SEEN, index.rows());
        @Nullable
        String[] values =
                count == 0 ? new String[0] : ValueText.of(file.table().column(model), 0, count, ZoneOffset.UTC);
        List<String> missingTexts = requireNonNullElse(options.missingTexts(), List.of());
        for (int row = 0; row < count; row++) {
            String value = values[row];
            if (value == null && missing == null) {
                // What colClasses has made missing is no way to say so.
                String cell = index.cell(row, model);
                missing = missingTexts.contains(cell) || CellReader.isMissingWord(cell) ? cell : null;
            } else if (value != null && examples.size() < EXAMPLES) {
                String cell = index.cell(row, model);
                boolean inQuotes = cell.length() > 1 && cell.charAt(0) == dialect.quote();
                quotes += inQuotes && !needsQuotes(cell.substring(1, cell.length() - 1), dialect) ? 1 : 0;
                examples.add(new CellStyle.Example(value, inQuotes ? cell.substring(1, cell.length() - 1) : cell));
            }
        }
        AmountStyle amounts = (model < 0 ? type : file.table().column(model).type()).style();
        return new CellWriter(
                dialect,
                charsetOf(file),
                amounts == null
                        ? new CellStyle(type, examples, file.settings(), options)
                        : new CellStyle(type, amounts, options),
                2 * quotes > examples.size(),
                requireNonNullElse(missing, ""));
    }

    static Charset charsetOf(Imported file) {
        return Charset.forName(requireNonNull(file.settings().get("encoding")));
    }

    /** The cell for a value's exact text, or for null, a missing value. */
    byte[] cell(@Nullable String exact) {
        if (exact == null) {
            return missing.getBytes(UTF_8);
        }
        String text = style.spell(exact);
        if (!encoder.canEncode(text)) {
            throw FurrowException.value(
                    "its encoding, " + encoder.charset() + ", cannot hold " + TypedCell.quoted(text));
        }
        // The quotes of a guard need no others around them.
        boolean guarded = !text.equals(exact) && exact.equals(Guards.textOf(text));
        if (!quoted && !needsQuotes(guarded ? exact : text, dialect)) {
            return text.getBytes(UTF_8);
        }
        if (dialect.quote() == ImportOptions.NONE) {
            throw FurrowException.value("it is read without quotes, which " + TypedCell.quoted(text) + " would need");
        }
        String quote = Character.toString(dialect.quote());
        String inner = dialect.backslash()
                ? text.replace("\\", "\\\\").replace(quote, "\\" + quote)
                : text.replace(quote, quote + quote);
        return (quote + inner + quote).getBytes(UTF_8);
    }

    private static boolean needsQuotes(String text, Dialect dialect) {
        return text.isEmpty()
                || (dialect.strip() && (text.charAt(0) <= ' ' || text.charAt(text.length() - 1) <= ' '))
                || text.chars()
                        .anyMatch(c -> c == dialect.separator() || c == dialect.quote() || c == '\n' || c == '\r');
    }
}
