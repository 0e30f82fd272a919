package furrow.engine.io.csv;

import furrow.engine.io.ImportOptions;
import furrow.engine.io.Problems;

/** The kinds of row that stand in a table without being its data. */
public enum Aside {
    UNITS("a row of units or types"),
    RULE("a ruled line"),
    REPEAT("a repeat of the header or of a line beside it"),
    FOOTER("a line below the table"),
    TOTAL("a total row that equals the sums above it"),
    /** Its label stands in a column of numbers or dates, so it cannot be data. */
    UNEQUAL_TOTAL("a total row that differs from the sums above it");

    private static final String OUTCOME = " was set aside; " + ImportOptions.SET_ASIDE + " = FALSE keeps it";

    private final String what;

    Aside(String what) {
        this.what = what;
    }

    public void report(long line, String text, Problems problems) {
        problems.add(line, "", text, what + OUTCOME);
    }
}
