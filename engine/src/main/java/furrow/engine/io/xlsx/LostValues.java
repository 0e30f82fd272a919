package furrow.engine.io.xlsx;

import furrow.engine.io.Problems;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** The first cell of each column whose value a workbook does not hold, though a spreadsheet program would show one. */
final class LostValues {
    static final String REMEDY = "open and save the workbook in a spreadsheet program";

    private final Map<Integer, Cell> unsaved = new TreeMap<>();
    private final Map<Integer, Cell> zeros = new TreeMap<>();
    private final Map<Integer, Cell> unreadable = new TreeMap<>();
    private boolean anyCalculated;

    /** Some programs that cannot calculate save no value, and others save 0 for every formula. */
    void addFormula(Cell formula, boolean hasValue, boolean mayStandIn) {
        if (!hasValue || mayStandIn) {
            (hasValue ? zeros : unsaved).putIfAbsent(formula.column(), formula);
        } else {
            anyCalculated = true;
        }
    }

    void addUnreadable(Cell saved) {
        unreadable.putIfAbsent(saved.column(), saved);
    }

    boolean hasUnsavedFormulas() {
        return !unsaved.isEmpty();
    }

    void report(IntFunction<String> columnName, Problems problems) {
        Map.of(
                        "this formula was saved without its value, so it and others like it are missing; " + REMEDY,
                        unsaved,
                        "every formula was saved with the value 0, which was probably never calculated; " + REMEDY,
                        anyCalculated ? Map.<Integer, Cell>of() : zeros,
                        "this is no number that a sheet can hold, so it and others like it are missing",
                        unreadable)
                .forEach((reason, cells) -> cells.values()
                        .forEach(cell ->
                                problems.add(cell.line(), columnName.apply(cell.column()), cell.text(), reason)));
    }
}
