package furrow.engine.io.xlsx;

import furrow.engine.api.Api;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * How a table looks as a sheet of a workbook. Its values stay as they are.
 *
 * @param titles what stands in the rows above the cells
 * @param widths of each column, in characters
 * @param frozenColumns how many of the first columns stay in view
 */
@Api
public record SheetLook(List<Title> titles, List<Integer> widths, int frozenColumns, Cells cells) {
    /** A text over some neighbouring columns. Rows and columns count from 0. */
    public record Title(int row, int firstColumn, int lastColumn, String text, boolean atRight) {}

    /**
     * The look of one cell.
     *
     * @param format a spreadsheet's format code, or empty for that of the column's type
     * @param label a text to write in place of the value, or null
     */
    public record Cell(
            String format, boolean bold, @Nullable String label) {
        public static final Cell PLAIN = new Cell("", false, null);
    }

    /** Gives the looks of some rows of a column, by their distance from the first. */
    @FunctionalInterface
    public interface Cells {
        IntFunction<Cell> of(int column, long fromRow, int count);
    }

    public int titleRows() {
        return titles.stream().mapToInt(Title::row).max().orElse(0) + 1;
    }
}
