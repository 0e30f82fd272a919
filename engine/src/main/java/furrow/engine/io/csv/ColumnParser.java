package furrow.engine.io.csv;

import static furrow.engine.io.csv.Readings.TEXT;
import static furrow.engine.io.csv.Readings.has;

import furrow.engine.cache.Block;
import furrow.engine.cache.Cells;
import furrow.engine.cache.Dictionary;
import furrow.engine.cache.PieceBuilder;
import furrow.engine.cache.TextCoder;
import furrow.engine.column.Batch;
import furrow.engine.column.DataType;
import furrow.engine.io.ImportOptions;
import furrow.engine.time.Unit;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Turns a batch of cells into a staged block, under the best of the readings that they leave. */
final class ColumnParser {
    /** The tag of a block whose cells are all empty, and so are missing under any reading. */
    private static final int ALL_EMPTY = 0;

    private static final int MISSING_WORDS = 1;

    /** The cells of the last batch that were made missing because they lack the type that the user asked for. */
    final BitSet rejected = new BitSet();

    /** The cell of the last batch that left no reading for the values before it, or -1. */
    int spoiler;

    /** The readings of the values before that cell; none if it is the first. */
    int spoiled;

    private final Cells cells;
    private final CellReader reader;
    private final Conventions conventions;
    private final int[] nanos = new int[Batch.ROWS];
    private final PlainTimes times = new PlainTimes(nanos);
    private final ShortNumbers shortNumbers = new ShortNumbers();

    private final Gaps gaps = new Gaps();
    private final long[] empty = new long[Batch.ROWS / 64];

    ColumnParser(Cells cells, int separator, ImportOptions options) {
        this.cells = cells;
        reader = new CellReader(options);
        conventions = new Conventions(separator);
    }

    /** Whether a block can stay as it is in a column that has settled. */
    static boolean isCurrent(Block block, int settled, @Nullable Dictionary dictionary) {
        if (block.form() == Block.Form.MISSING) {
            return settled != TEXT || block.tag() == ALL_EMPTY;
        }
        if (settled == TEXT) {
            return block.isTextIn(dictionary);
        }
        return block.form() == Block.Form.VALUES && Readings.serves(block.tag(), settled);
    }

    /**
     * Adds the cells to a piece, and returns the readings that are left.
     *
     * @param known the readings that the cells before these left
     * @param initial the readings of the column before its first cell
     */
    int parse(int known, int initial, TextCoder coder, PieceBuilder piece) {
        Batch batch = cells.batch;
        spoiler = -1;
        rejected.clear();
        if (batch.missingCount() == batch.size) {
            piece.addMissing(ALL_EMPTY);
            return known;
        }
        boolean anyEmpty = batch.hasMissing;
        System.arraycopy(batch.missing, 0, empty, 0, empty.length);
        int readings = known == TEXT ? TEXT : scan(known, initial);
        if (readings != TEXT && batch.missingCount() == batch.size) {
            piece.addMissing(MISSING_WORDS);
        } else if (conventions.settle(readings) == TEXT) {
            // Words such as NA are text here, so only the empty cells stay missing.
            System.arraycopy(empty, 0, batch.missing, 0, empty.length);
            batch.hasMissing = anyEmpty;
            piece.addTexts(cells, coder);
        } else {
            countTicks(readings, batch);
            piece.addValues(Readings.type(readings), batch, readings);
        }
        return readings;
    }

    /** Adds the cells to a piece if all are missing or plain values, which leave the readings as they are. */
    boolean parsePlain(int known, PieceBuilder piece) {
        if (conventions.settle(known) == TEXT) {
            return false;
        }
        if (!readAll(known, cells)) {
            if (!gaps.takeOut(cells) || !readAll(known, gaps.present)) {
                return false;
            }
            gaps.putBack(cells.batch);
        }
        piece.addValues(Readings.type(known), cells.batch, known);
        return true;
    }

    private boolean readAll(int readings, Cells some) {
        boolean plain = readPlain(readings, some, 0) == some.batch.size;
        if (plain) {
            countTicks(readings, some.batch);
        }
        return plain;
    }

    private int scan(int known, int initial) {
        int readings = known;
        Batch batch = cells.batch;
        for (int i = readPlain(readings, cells, 0); i < batch.size; i = readPlain(readings, cells, i + 1)) {
            if (batch.isMissing(i)) {
                continue;
            }
            int before = readings;
            boolean forced = has(initial, Readings.FORCED);
            int cell = reader.read(cells.text, cells.from(i), cells.to(i), forced ? initial : readings);
            if (forced && Readings.both(initial, cell) == TEXT) {
                rejected.set(i);
                batch.setMissing(i);
                continue;
            }
            readings = Readings.both(readings, cell);
            if (readings == TEXT) {
                // A first value that is a date only in another order than the one asked for is worth naming too.
                boolean isFirst = has(before, Readings.NO_VALUE);
                spoiler = isFirst && !has(cell, Readings.DATES) ? -1 : i;
                spoiled = isFirst ? TEXT : before;
                return TEXT;
            }
            int reading = Readings.preferred(readings);
            if (CellReader.isMissing(cell)) {
                batch.setMissing(i);
                if (has(cell, Readings.SURELY_MISSING)) {
                    gaps.learn(cells.text, cells.from(i), cells.to(i));
                }
            } else if (reading == Readings.preferred(before) || has(before, Readings.NO_VALUE)) {
                batch.values[i] = reader.value(reading);
                nanos[i] = reader.nanos;
            } else {
                // The values so far were read in a way that this cell rules out. This happens a few times at most.
                i = -1;
            }
        }
        return readings;
    }

    private int readPlain(int readings, Cells some, int first) {
        if (has(readings, Readings.NO_VALUE)) {
            return first;
        }
        int reading = Readings.preferred(readings);
        if (reading == Readings.LOGICAL) {
            return PlainNumbers.readLogicals(some, first);
        }
        if (has(reading, Readings.INTEGER * Readings.BOTH)) {
            return first == 0 && ShortNumbers.readIntegers(some)
                    ? some.batch.size
                    : PlainNumbers.readIntegers(some, first, has(readings, Readings.DOUBLE * Readings.BOTH));
        }
        if (has(reading, Readings.DATE * Readings.BOTH)) {
            return times.readDates(some, first);
        }
        if (has(reading, Readings.DATES)) {
            return times.readTimestamps(some, first, Readings.type(readings));
        }
        boolean markOpen = has(readings, Readings.FIRST) && has(readings, Readings.SECOND);
        if (!has(reading, Readings.DOUBLE * Readings.BOTH) || (markOpen && has(readings, Readings.SAME))) {
            return first;
        }
        char mark = has(reading, Readings.FIRST) ? '.' : ',';
        return first == 0 && !markOpen && shortNumbers.readDoubles(some, mark)
                ? some.batch.size
                : PlainDoubles.read(some, first, mark, markOpen);
    }

    /** Turns seconds and their fractions into the unit of the type. */
    private void countTicks(int readings, Batch batch) {
        DataType type = Readings.type(readings);
        if (!type.hasUnit() || type.unit() == Unit.SECONDS) {
            return;
        }
        long perSecond = type.unit().perSecond();
        int nanosATick = (int) type.unit().nanos();
        long[] values = batch.values;
        for (int i = 0; i < batch.size; i++) {
            values[i] = values[i] * perSecond + nanos[i] / nanosATick;
        }
    }
}
