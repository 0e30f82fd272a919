package furrow.app.tables;

import furrow.app.grid.Arrangement;
import furrow.app.grid.CellRange;
import furrow.app.grid.GridModel;
import furrow.app.grid.Outline;
import furrow.app.grid.Sheet;
import furrow.app.pivot.Measure;
import furrow.app.pivot.Pivot;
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

    /** The layout of a pivot's sheet, in which each new measure has the format of its column: a sum of dollars is dollars. */
    static Arrangement handedDown(Arrangement ofRows, Arrangement ofGroups, Sheet sheet, Pivot before, Pivot now) {
        Arrangement layout = ofGroups;
        for (Outline.Head head : sheet.outline().map(Outline::heads).orElse(List.of())) {
            if (head.measure() >= 0 && head.measure() < now.measures().size()) {
                Measure measure = now.measures().get(head.measure());
                Arrangement.Style source = ofRows.style(measure.column());
                if (measure.keepsUnit()
                        && source.formatsNumbers()
                        && !before.measures().contains(measure)
                        && !layout.style(head.family()).formatsNumbers()) {
                    layout = layout.withFormat(
                            List.of(head.family()), NumberStyle.named(source.format()), source.morePlaces());
                }
            }
        }
        return layout;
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
