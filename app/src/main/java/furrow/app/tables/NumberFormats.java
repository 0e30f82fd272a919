package furrow.app.tables;

import furrow.app.grid.CellRange;
import furrow.app.grid.GridModel;
import furrow.app.text.CellFormat;
import furrow.app.text.NumberStyle;
import java.util.List;
import java.util.stream.IntStream;

/** Formats the numbers of a grid's selected columns. In a pivot, a format holds for all columns of their figures. */
final class NumberFormats {
    private static final String EXAMPLE = "1.1111111111111111111";

    private NumberFormats() {}

    static void set(GridModel grid, NumberStyle style) {
        set(grid, style, 0);
    }

    static void next(GridModel grid) {
        NumberStyle[] styles = NumberStyle.values();
        set(grid, styles[(focused(grid).style().ordinal() + 1) % styles.length]);
    }

    /** Adds decimal places, or takes some away for a negative count, as far as that still shows. */
    static void addPlaces(GridModel grid, int count) {
        CellFormat now = focused(grid);
        CellFormat next = now.in(now.style(), now.morePlaces() + count);
        if (now.isNumeric() && !next.styled(EXAMPLE).equals(now.styled(EXAMPLE))) {
            set(grid, next.style(), next.morePlaces());
        }
    }

    private static void set(GridModel grid, NumberStyle style, int morePlaces) {
        CellRange range = grid.selection().range();
        List<String> families = IntStream.range(range.firstColumn(), range.endColumn())
                .mapToObj(column -> grid.head(column).family())
                .toList();
        grid.arrange(grid.arrangement()
                .withFormat(TableActions.selectedNames(grid), NumberStyle.AUTOMATIC, 0)
                .withFormat(families, style, morePlaces));
    }

    private static CellFormat focused(GridModel grid) {
        return grid.format(grid.selection().column());
    }
}
