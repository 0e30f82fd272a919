package furrow.engine.io.csv;

import static furrow.engine.io.csv.Readings.FIRST;
import static furrow.engine.io.csv.Readings.SECOND;
import static furrow.engine.io.csv.Readings.TEXT;
import static furrow.engine.io.csv.Readings.has;

import furrow.engine.column.Batch;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.column.TextBuffer;
import furrow.engine.error.FurrowException;
import furrow.engine.io.ImportOptions;
import org.jspecify.annotations.Nullable;

/**
 * Reads texts that are already in a table as an import does that is asked for their type. What each text {@linkplain
 * #see shows} is a set of bits, and what a column shows is the bits that all its texts have.
 */
public final class AskedType {
    /** What a text shows that is no value of the type: it rules nothing out. */
    public static final int UNREADABLE = -1;

    private final ImportOptions options;
    private final Kind kind;
    private final int initial;

    /** The options give the decimal mark and the order of dates, where those are known. */
    public AskedType(Kind kind, ImportOptions options) {
        this.kind = kind;
        this.options = options;
        initial = Readings.initial(options, kind);
    }

    /** Whether the texts must be seen before any is read, because they decide the spelling or the unit. */
    public boolean dependsOnTexts() {
        return kind == Kind.CLOCK || kind == Kind.TIME || (has(initial, FIRST) && has(initial, SECOND));
    }

    /** Gives what each text shows. */
    public void see(TextBuffer texts, Batch out) {
        CellReader reader = new CellReader(options);
        for (int i = 0; i < out.size; i++) {
            int readings = Readings.both(initial, reader.read(texts.bytes(), texts.start(i), texts.end(i), initial));
            out.values[i] = readings == TEXT ? UNREADABLE : readings;
        }
    }

    /** The value of {@code dec} or {@code date.order} that the texts call for, or null if any would do. */
    public @Nullable String spelling(int shown) {
        int readings = shown & initial;
        boolean numbers = has(initial, Readings.NUMBERS);
        if (!has(initial, FIRST) || !has(initial, SECOND) || has(readings, Readings.SAME)) {
            return null;
        }
        if (has(readings, FIRST) != has(readings, SECOND)) {
            return has(readings, FIRST) ? (numbers ? "." : "dmy") : (numbers ? "," : "mdy");
        }
        boolean open = has(readings, FIRST);
        String cause = numbers
                ? open
                        ? "no number shows whether its mark is decimal or between thousands"
                        : "some numbers have a decimal point, and others a decimal comma"
                : open
                        ? "no date shows whether the day or the month comes first"
                        : "some dates have the day first, and others the month";
        throw FurrowException.value(cause
                + (numbers
                        ? ". Choose with dec = \".\" or dec = \",\"."
                        : ". Choose with date.order = \"dmy\" or date.order = \"mdy\"."));
    }

    /** The way to read texts that have shown this. */
    public Reading settle(int shown) {
        int readings = shown & initial;
        if (!has(readings, Readings.KINDS) && (!has(initial, FIRST) || !has(initial, SECOND) || kind == Kind.CLOCK)) {
            throw FurrowException.value("the timestamps are spelled in different ways: with and without an offset,"
                    + " or with the day and the month in both orders. Make them alike, or give date.order.");
        }
        var _ = spelling(shown);
        if (!has(readings, Readings.WHOLE_MICROSECONDS | Readings.NEAR)) {
            throw FurrowException.value("timestamps with nanoseconds must all be between the years 1678 and 2261");
        }
        return new Reading(options, Readings.preferred(readings) | (readings & Readings.FACTS));
    }

    /** One way to read every text of a column. */
    public record Reading(ImportOptions options, int readings) {
        public DataType type() {
            return Readings.type(readings);
        }

        /** Gives the values, and tells whether some text that is no sign of a missing value became one. */
        public boolean read(TextBuffer texts, Batch out) {
            CellReader reader = new CellReader(options);
            DataType type = type();
            boolean lostSome = false;
            for (int i = 0; i < out.size; i++) {
                int cell = reader.read(texts.bytes(), texts.start(i), texts.end(i), readings);
                if (out.isMissing(i) || CellReader.isMissing(cell) || isLost(cell)) {
                    lostSome |= !out.isMissing(i) && isLost(cell);
                    out.values[i] = 0;
                    out.setMissing(i);
                } else {
                    long value = reader.value(Readings.preferred(readings));
                    out.values[i] = type.hasUnit() ? type.unit().ticks(value, reader.nanos) : value;
                }
            }
            return lostSome;
        }

        /** Gives whether each text is neither a value nor a sign of a missing one. */
        public void markLost(TextBuffer texts, Batch out) {
            CellReader reader = new CellReader(options);
            for (int i = 0; i < out.size; i++) {
                out.values[i] = isLost(reader.read(texts.bytes(), texts.start(i), texts.end(i), readings)) ? 1 : 0;
            }
        }

        private boolean isLost(int cell) {
            return Readings.both(readings, cell) == TEXT;
        }
    }
}
