package furrow.engine.io.csv;

import static furrow.engine.io.csv.Readings.TEXT;
import static furrow.engine.io.csv.Readings.has;
import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.column.DataType;
import furrow.engine.io.Evidence;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.Problems;
import furrow.engine.io.typed.ColumnCells;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One column of a format with typed cells, in which people have typed numbers or dates as text. Those are read by the
 * rules of delimited text, so all cells must be seen, and the columns settled, before any is converted.
 */
public final class SpelledValues {
    private final CellReader reader;
    private final CommaCells commas = new CommaCells();
    private final boolean meantAsText;
    private int readings;
    private int settled = TEXT;
    private boolean hasValues;
    private boolean hasUnread;
    private boolean startsAsText;
    private @Nullable Example first;
    private @Nullable Example misfit;

    private record Example(long line, String text) {}

    /**
     * Starts a column.
     *
     *
     * @param meantAsText whether the file's maker never writes a value as text, except among other values
     */
    public SpelledValues(ImportOptions options, String name, int position, boolean meantAsText) {
        this.meantAsText = meantAsText;
        reader = new CellReader(options);
        readings = Readings.initial(options, name, position);
    }

    /** Whether a text is neither a value nor a sign of a missing one. */
    public static boolean isWords(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return new CellReader(ImportOptions.DETECT).read(bytes, 0, bytes.length, Readings.KINDS) == TEXT;
    }

    /** Whether a text stands for a missing value among numbers. */
    public static boolean isMissingSign(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return CellReader.isMissing(new CellReader(ImportOptions.DETECT).read(bytes, 0, bytes.length, Readings.KINDS));
    }

    /** Gives each column its reading, and tells whether any has texts that are now values. */
    public static boolean settle(List<SpelledValues> columns) {
        int[] all = columns.stream().mapToInt(SpelledValues::candidates).toArray();
        Conventions conventions = Conventions.of(Evidence.SHEET, all);
        columns.forEach(column -> column.settled = conventions.settle(column.candidates()));
        return columns.stream().anyMatch(column -> column.settled != TEXT && column.hasUnread);
    }

    /** Notes a cell that has a type of its own. */
    public void seeValue(DataType.Kind kind) {
        int kinds = switch (kind) {
            case INTEGER, DOUBLE -> Readings.NUMBERS;
            case DATE, CLOCK -> (Readings.DATE | Readings.CLOCK) * Readings.BOTH;
            default -> Readings.of(kind);
        };
        startsAsText |= !hasValues && first != null;
        hasValues = true;
        narrow(kinds | Readings.VALUE, first);
    }

    /** Sets a cell of text: as a value if the column has been settled so, and else as it is. */
    public void set(ColumnCells cells, int row, long line, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        int own = reader.read(bytes, 0, bytes.length, settled == TEXT ? readings : settled);
        boolean missing = CellReader.isMissing(own);
        if (settled != TEXT) {
            if (!missing) {
                DataType type = Readings.type(settled);
                long value = reader.value(Readings.preferred(settled));
                boolean hasUnit = type.isTimestamp() || type.is(DataType.Kind.TIME);
                cells.set(row, type, hasUnit ? type.unit().ticks(value, reader.nanos) : value);
            }
            return;
        }
        if (readings != TEXT && !missing) {
            Example example = new Example(line, text);
            first = first == null ? example : first;
            commas.see(bytes, 0, bytes.length);
            narrow(own, example);
        } else if (!text.isEmpty()) {
            readings &= own;
        }
        if (!meantAsText && missing && (text.isEmpty() || has(own, Readings.SURELY_MISSING))) {
            cells.setGap(row, text);
        } else {
            hasUnread = true;
            cells.setText(row, bytes, 0, bytes.length);
        }
    }

    /** Says what was converted, and why a column that has values stayed text. */
    public void report(String column, Problems problems) {
        String doubt = Settlement.doubt(candidates(), settled);
        if (first != null && doubt != null) {
            problems.add(first.line(), column, first.text(), doubt);
        } else if (first != null && settled != TEXT) {
            problems.add(
                    first.line(),
                    column,
                    first.text(),
                    "this cell is text, but it and others like it were read as " + Readings.type(settled)
                            + " values; colClasses can keep the column as text");
        } else if (startsAsText && misfit != null) {
            // Where the values come first, the typed import names the text that ended them.
            problems.add(
                    misfit.line(),
                    column,
                    misfit.text(),
                    "this text does not fit the column's values, so the column is text");
        }
    }

    /** The ways in which all cells so far can be read. */
    public int candidates() {
        return meantAsText && !hasValues ? TEXT : readings & ~(commas.mayBeLists() ? 0 : Readings.MAYBE_LISTS);
    }

    private void narrow(int others, @Nullable Example cause) {
        int before = readings;
        readings = Readings.both(readings, others);
        if (before != TEXT && readings == TEXT) {
            misfit = cause;
        }
    }
}
