package furrow.app.grid;

import furrow.app.text.Notation;
import furrow.engine.table.Table;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What makes a sheet a report: its first columns are keys, some rows and columns are totals, and its headers stand in
 * levels. A row's <i>depth</i> is the number of keys that it has: all of them for a leaf, and none for the grand total.
 */
public interface Outline {
    String TOTAL = "Total";

    /** How many of the first columns are the keys of the rows. */
    int keys();

    /** Whether each group of an outer key has a row of its own, above its rows. */
    boolean isNested();

    boolean hasTotals();

    /** A head for each column of the sheet. */
    List<Head> heads();

    /** The sheet's columns, with all the rows that are no totals, whatever is folded. */
    Table leaves();

    /** One column, with the depth of each of the sheet's rows, negated for a group that is folded. */
    Table depths();

    /** All tables that must stay readable as long as the sheet. */
    List<Table> tables();

    /** What stands in a cell in place of its value, if that is a key which a row of this depth does not have. */
    default @Nullable String label(int position, int depth) {
        return position >= keys() || position < Math.abs(depth) ? null : position == Math.abs(depth) ? TOTAL : "";
    }

    default boolean isTotal(int depth) {
        return depth < keys();
    }

    /** Whether a cell in a row of this depth is the key at which its group folds. */
    default Folding folding(int position, int depth) {
        return !isTotal(depth) || position + 1 != Math.abs(depth)
                ? Folding.NONE
                : depth < 0 ? Folding.FOLDED : Folding.OPEN;
    }

    /**
     * The header of one column.
     *
     * @param title its last line
     * @param whole its name where the levels above it are not shown
     * @param bands the levels above the title, from the top
     * @param measure the number of the figure that it holds, or -1 for a key
     * @param family the name under which all columns of that figure share a number format
     * @param folded whether it lies in a group of columns that is folded
     * @param notation how its values are written, if that does not follow from them
     */
    record Head(
            String title,
            String whole,
            List<Band> bands,
            int measure,
            String family,
            boolean total,
            boolean folded,
            Optional<Notation> notation) {
        /** The head of a column in a sheet that is no report. */
        static Head plain(String name) {
            return new Head(name, name, List.of(), -1, name, false, false, Optional.empty());
        }
    }

    /** A header over the neighbouring columns that have an equal one. {@code group} tells those of one label apart. */
    record Band(String label, int group, Folding folding) {}

    /** Whether a group can be folded, and is. */
    enum Folding {
        NONE,
        OPEN,
        FOLDED
    }
}
