package furrow.engine.io.csv;

import static furrow.engine.io.csv.Readings.DATES;
import static furrow.engine.io.csv.Readings.DOUBLE;
import static furrow.engine.io.csv.Readings.FACTS;
import static furrow.engine.io.csv.Readings.FIRST;
import static furrow.engine.io.csv.Readings.FORCED;
import static furrow.engine.io.csv.Readings.INTEGER;
import static furrow.engine.io.csv.Readings.KINDS;
import static furrow.engine.io.csv.Readings.MARK_KNOWN;
import static furrow.engine.io.csv.Readings.MAYBE_LISTS;
import static furrow.engine.io.csv.Readings.NO_VALUE;
import static furrow.engine.io.csv.Readings.SAME;
import static furrow.engine.io.csv.Readings.SECOND;
import static furrow.engine.io.csv.Readings.SURELY_MISSING;
import static furrow.engine.io.csv.Readings.TEXT;
import static furrow.engine.io.csv.Readings.has;
import static furrow.engine.io.csv.Readings.preferred;

import furrow.engine.io.Evidence;

/**
 * Chooses one reading for a column. Where its own cells leave the decimal mark open, as {@code 1.234} does, the other
 * columns and the separator decide. What stays open stays text.
 *
 * @param point whether some column has a decimal point for sure
 * @param comma whether some column has a decimal comma for sure
 * @param assumed whether a decimal comma is taken only because nothing speaks against it
 */
record Conventions(int separator, boolean point, boolean comma, boolean assumed) {
    Conventions(int separator) {
        this(separator, false, false, false);
    }

    static Conventions of(int separator, int[] columns) {
        boolean point = false;
        boolean comma = false;
        boolean commaOrLists = false;
        for (int readings : columns) {
            point |= (readings & (KINDS | NO_VALUE)) == DOUBLE;
            comma |= (readings & (KINDS | NO_VALUE)) == DOUBLE << 8 && !mayBeLists(readings);
            commaOrLists |= mayBeLists(readings);
        }
        boolean taken = !comma && commaOrLists && !new Conventions(separator, point, false, false).doubtsCommas();
        comma |= taken;
        // A sheet has no separator to hint at the decimal mark, so only a decimal comma makes points group thousands.
        return new Conventions(
                separator == Evidence.SHEET && comma ? ';' : separator, point, comma, taken && separator != ';');
    }

    /** Whether the decimal marks of further columns could change how any of these is read. */
    static boolean restOnOthers(Evidence evidence) {
        int separator = evidence.separator();
        for (int readings : evidence.readings()) {
            int alone = new Conventions(separator).settle(readings);
            for (int marks = 1; marks < 4; marks++) {
                if (new Conventions(separator, (marks & 1) != 0, (marks & 2) != 0, false).settle(readings) != alone) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether a column is numbers only with a decimal comma, and nothing says that it has one. */
    static boolean mayBeLists(int readings) {
        return (readings & (KINDS | NO_VALUE | MAYBE_LISTS | MARK_KNOWN | FORCED)) == (DOUBLE << 8 | MAYBE_LISTS);
    }

    /** The facts of the readings with the one kind that the column gets, or {@link Readings#TEXT}. */
    int settle(int readings) {
        int kind = preferred(readings & allowed(readings));
        return kind == TEXT ? TEXT : kind | (readings & FACTS) | MARK_KNOWN;
    }

    private int allowed(int readings) {
        if (has(readings, NO_VALUE)) {
            return has(readings, SURELY_MISSING | FORCED) ? KINDS : TEXT;
        }
        if (mayBeLists(readings)) {
            return doubtsCommas() ? TEXT : KINDS;
        }
        if (!has(readings, FIRST)) {
            // Dots between groups of digits are as likely an address or a part number.
            boolean dottedOnly = has(readings, INTEGER << 8) && !has(readings, MARK_KNOWN | FORCED);
            return dottedOnly && separator != ';' && !comma ? TEXT : KINDS;
        }
        if (!has(readings, SECOND) || has(readings, SAME)) {
            return KINDS;
        }
        if (has(readings, DATES)) {
            return TEXT;
        }
        boolean dotted = !has(readings, INTEGER);
        if (point != comma) {
            return point ? FIRST : separator == ';' || (!dotted && separator != ',') ? SECOND : TEXT;
        }
        return separator == ',' || (dotted && separator != ';') ? FIRST : TEXT;
    }

    /** Whether a decimal comma would be out of place in this file. */
    private boolean doubtsCommas() {
        return point || (!comma && (separator == ',' || separator == Evidence.SHEET));
    }
}
