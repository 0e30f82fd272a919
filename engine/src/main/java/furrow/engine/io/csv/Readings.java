package furrow.engine.io.csv;

import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.io.ImportOptions;
import furrow.engine.time.Unit;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which a cell can be read, as bits. A column can be read in the ways that all its cells share, so its
 * type does not depend on the order in which they are seen. No bit left means text.
 *
 * <p>The lowest byte has a bit for each kind under the first convention: a decimal point, and the day before the
 * month. The next byte has them under the second: a decimal comma, and the month first. The other bits are facts that
 * hold for every cell so far.
 */
final class Readings {
    static final int TEXT = 0;
    static final int LOGICAL = 1;
    static final int INTEGER = 1 << 1;
    static final int DOUBLE = 1 << 2;
    static final int DATE = 1 << 3;
    static final int CLOCK = 1 << 4;
    static final int INSTANT = 1 << 5;
    static final int TIME = 1 << 6;

    /** Times a kind, it gives that kind under both conventions. */
    static final int BOTH = 0x101;

    static final int FIRST = 0xFF;
    static final int SECOND = 0xFF00;
    static final int KINDS = FIRST | SECOND;
    static final int NUMBERS = (INTEGER | DOUBLE) * BOTH;
    static final int DATES = (DATE | CLOCK | INSTANT) * BOTH;

    /** Both conventions give the same values. */
    static final int SAME = 1 << 16;

    /** No cell has held a value. */
    static final int NO_VALUE = 1 << 17;

    /** No cell has held a sign of a missing value that could as well be text, such as {@code None}. */
    static final int SURELY_MISSING = 1 << 18;

    static final int WHOLE_SECONDS = 1 << 19;
    static final int WHOLE_MILLISECONDS = 1 << 20;
    static final int WHOLE_MICROSECONDS = 1 << 21;

    /** 64 bits can count the nanoseconds since 1970. */
    static final int NEAR = 1 << 22;

    static final int FULL_YEARS = 1 << 23;

    /** The user asked for the type. */
    static final int FORCED = 1 << 24;

    /** The decimal mark is known, by the user's word or from the rest of the file. */
    static final int MARK_KNOWN = 1 << 25;

    /** Nothing shows that a cell such as {@code 2,3} is a decimal, and not a list of whole numbers. */
    static final int MAYBE_LISTS = 1 << 26;

    /** In place of agreed readings: the column's own cells decide. */
    static final int OPEN = -1;

    static final int FACTS = ~KINDS;

    /** What a value leaves standing unless it says otherwise. */
    static final int VALUE = FACTS & ~NO_VALUE;

    private Readings() {}

    /** The readings of a file's column before its first cell. */
    static int initial(ImportOptions options, String name, int position) {
        Integer agreed = options.agreed(position);
        return agreed != null && agreed != OPEN ? agreed : initial(options, options.asked(name, position));
    }

    /** The readings of any column of which this type is asked. */
    static int initial(ImportOptions options, @Nullable Kind asked) {
        int kinds = asked == null ? LOGICAL | NUMBERS | DATES | TIME : of(asked);
        Boolean comma = options.decimalComma();
        Boolean dayFirst = options.dayFirst();
        kinds &= comma == null ? KINDS : ~(NUMBERS & (comma ? FIRST : SECOND));
        kinds &= dayFirst == null ? KINDS : ~(DATES & (dayFirst ? SECOND : FIRST));
        int facts = FACTS & ~(asked == null ? FORCED : 0) & ~(comma == null ? MARK_KNOWN : 0);
        return both(kinds | facts, -1);
    }

    /** What two sets of cells share. */
    static int both(int readings, int others) {
        int shared = readings & others;
        return (shared & KINDS) == 0 || (shared & (WHOLE_MICROSECONDS | NEAR)) == 0 ? TEXT : shared;
    }

    static boolean has(int readings, int bits) {
        return (readings & bits) != 0;
    }

    /** The one reading that is tried first. */
    static int preferred(int readings) {
        return Integer.lowestOneBit(readings & KINDS);
    }

    /** The kinds under either convention, as bits of the first. */
    static int kinds(int readings) {
        return (readings | readings >>> 8) & FIRST;
    }

    /** The type of the preferred reading. */
    static DataType type(int readings) {
        Unit unit = has(readings, WHOLE_SECONDS)
                ? Unit.SECONDS
                : has(readings, WHOLE_MILLISECONDS)
                        ? Unit.MILLISECONDS
                        : has(readings, WHOLE_MICROSECONDS) ? Unit.MICROSECONDS : Unit.NANOSECONDS;
        return switch (kinds(preferred(readings))) {
            case LOGICAL -> DataType.LOGICAL;
            case INTEGER -> DataType.INTEGER;
            case DOUBLE -> DataType.DOUBLE;
            case DATE -> DataType.DATE;
            case CLOCK -> new DataType(Kind.CLOCK, unit);
            case INSTANT -> new DataType(Kind.INSTANT, unit);
            case TIME -> new DataType(Kind.TIME, unit);
            default -> DataType.TEXT;
        };
    }

    /** Whether values stored under some readings need no more than widening to serve under the settled one. */
    static boolean serves(int stored, int settled) {
        int from = kinds(preferred(stored));
        int to = kinds(settled);
        boolean widens = from == to || (from == INTEGER && to == DOUBLE) || (from == DATE && to == CLOCK);
        return widens && (has(stored, SAME) || has(preferred(stored), FIRST) == has(settled, FIRST));
    }

    static int of(Kind kind) {
        return switch (kind) {
            case LOGICAL -> LOGICAL;
            case INTEGER -> INTEGER * BOTH;
            case DOUBLE -> DOUBLE * BOTH;
            case DATE -> DATE * BOTH;
            case CLOCK, INSTANT -> (CLOCK | INSTANT) * BOTH;
            case TIME -> TIME;
            case TEXT, DURATION, DECIMAL -> TEXT;
        };
    }
}
