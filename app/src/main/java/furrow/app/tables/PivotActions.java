package furrow.app.tables;

import static furrow.app.actions.Action.Menu.COLUMN;
import static furrow.app.actions.Action.Menu.TABLE;

import furrow.app.actions.Actions;
import furrow.app.grid.GridModel;
import furrow.app.grid.Selection;
import furrow.app.pivot.Area;
import furrow.app.pivot.Pivot;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The actions that build a pivot, and those on its groups. */
final class PivotActions {
    private final Actions actions;
    private final TableTabs tabs;

    private PivotActions(Actions actions, TableTabs tabs) {
        this.actions = actions;
        this.tabs = tabs;
    }

    static void install(Actions actions, TableTabs tabs) {
        PivotActions own = new PivotActions(actions, tabs);
        own.when(
                _ -> true,
                "pivot.builder",
                "Group and Pivot…",
                "Alt+B",
                pane -> pane.building().set(!pane.building().get()));
        own.when(Pivot::groups, "pivot.new", "New Pivot", "", TablePane::startAnotherPivot);
        own.onCell(Pivot::groups, "pivot.drill", "Show the Cell's Rows", "Shortcut+D", (pivots, _) -> pivots.drill());
        own.onCell(
                pivot -> pivot.subtotals() && pivot.rows().size() > 1,
                "fold.rows",
                "Fold or Unfold Rows",
                "Alt+Minus",
                (pivots, cell) -> pivots.fold(cell.row()));
        own.onCell(
                pivot -> pivot.subtotals() && pivot.columns().size() > 1,
                "fold.columns",
                "Fold or Unfold Columns",
                "Alt+Equals",
                (pivots, cell) -> pivots.foldColumns(cell.column(), Integer.MAX_VALUE));
        own.onCell(
                Pivot::hasLevels,
                "fold.all",
                "Fold All Groups",
                "Alt+Shift+Minus",
                (pivots, _) -> pivots.foldAll(true));
        own.onCell(
                pivot -> !pivot.folds().isEmpty(),
                "fold.none",
                "Unfold All Groups",
                "Alt+Shift+Equals",
                (pivots, _) -> pivots.foldAll(false));
        own.group("group.rows", "Group by This Column", "Alt+G", Area.ROWS);
        own.group("group.columns", "Pivot by This Column", "Alt+Shift+G", Area.COLUMNS);
    }

    /** A key must be a column of the table itself, which a pivot's figures are not. */
    private void group(String id, String title, String shortcut, Area area) {
        actions.add(
                id,
                title,
                COLUMN,
                shortcut,
                () -> tabs.pane()
                        .filter(pane -> pane.table().grid().columns() > 0
                                && !pivotOf(pane).groups()),
                pane -> {
                    GridModel grid = pane.table().grid();
                    pane.groupBy(grid.name(grid.selection().column()), area);
                });
    }

    private void onCell(
            Predicate<Pivot> enabled,
            String id,
            String title,
            String shortcut,
            BiConsumer<PivotClicks, Selection> run) {
        when(
                enabled,
                id,
                title,
                shortcut,
                pane -> run.accept(pane.table().pivots(), pane.table().grid().selection()));
    }

    private void when(Predicate<Pivot> enabled, String id, String title, String shortcut, Consumer<TablePane> run) {
        actions.add(id, title, TABLE, shortcut, () -> tabs.pane().filter(pane -> enabled.test(pivotOf(pane))), run);
    }

    private static Pivot pivotOf(TablePane pane) {
        return pane.table().shown().get().pivot();
    }
}
