package furrow.app.tables;

import static furrow.app.actions.Action.Menu.COLUMN;
import static furrow.app.actions.Action.Menu.EDIT;
import static furrow.app.actions.Action.Menu.TABLE;

import furrow.app.actions.Actions;
import furrow.app.grid.Arrangement;
import furrow.app.grid.GridModel;
import furrow.app.grid.SortOrder;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** All that can be done to a table and to its columns, with the shortcuts. */
public final class TableActions {
    private final Actions actions;
    private final TableTabs tabs;

    private TableActions(Actions actions, TableTabs tabs) {
        this.actions = actions;
        this.tabs = tabs;
    }

    public static void install(Actions actions, TableTabs tabs) {
        TableActions own = new TableActions(actions, tabs);
        own.addMoves();
        own.addQueries();
        own.addFilters();
        PivotActions.install(actions, tabs);
        own.addLayout();
        tabs.onPane(pane -> CellMenu.attach(pane, actions));
    }

    private void addMoves() {
        toEdit("copy.cells", "Copy", "Shortcut+C", pane -> pane.copy(false, false));
        toEdit("copy.names", "Copy with Column Names", "Shortcut+Shift+C", pane -> pane.copy(true, false));
        toEdit("copy.exact", "Copy Exact Characters", "Alt+Shift+C", pane -> pane.copy(false, true));
        toEdit(
                "copy.exactNames",
                "Copy Exact Characters with Column Names",
                "Alt+Shift+N",
                pane -> pane.copy(true, true));
        toEdit("copy.all", "Select All", "Shortcut+A", pane -> model(pane).selectAll());
        onTable("go.row", "Go to Row…", "Shortcut+G", pane -> pane.strip().askForRow());
        onTable(
                "go.column",
                "Go to Column…",
                "Shortcut+Shift+G",
                pane -> pane.strip().askForColumn());
        onTable("go.grid", "Go to Grid", "Shortcut+T", pane -> pane.grid().requestFocus());
        onTable("go.record", "Record View", "Shortcut+R", pane -> {
            var wanted = pane.table().readings().recordWanted();
            wanted.set(!wanted.get());
        });
    }

    private void addQueries() {
        when(
                table -> table.canGo(-1),
                "rows.back",
                "Back",
                "Alt+Left",
                pane -> pane.table().go(-1));
        when(
                table -> table.canGo(1),
                "rows.forward",
                "Forward",
                "Alt+Right",
                pane -> pane.table().go(1));
        onTable(
                "rows.find",
                "Find in All Columns…",
                "Shortcut+F",
                pane -> pane.strip().askForText());
        Predicate<OpenTable> asked = table -> !table.query().get().isEmpty()
                || !table.shownQuery().wording().get().code().text().isEmpty();
        when(asked, "rows.edit", "Add the Query to the Editor", "Alt+E", TablePane::editQuery);
        when(asked, "rows.clear", "Show All Rows", "Alt+R", pane -> pane.table().ask(RowQuery.NONE, false));
    }

    private void addFilters() {
        onColumn("filter.type", "Filter…", "Shortcut+L", (pane, column) -> {
            pane.table().charting().set(false);
            pane.grid().editFilter(column);
        });
        onColumn("filter.values", "Choose Values…", "Alt+Down", TablePane::listValues);
        onColumn(
                "filter.keep",
                "Keep This Value",
                "Alt+K",
                (pane, _) -> pane.table().clicks().filterByCell(true));
        onColumn(
                "filter.drop",
                "Drop This Value",
                "Alt+D",
                (pane, _) -> pane.table().clicks().filterByCell(false));
        sort("sort.ascending", "Sort Ascending", "Alt+A", false, false);
        sort("sort.descending", "Sort Descending", "Alt+Z", true, false);
        sort("sort.thenAscending", "Then Sort Ascending", "Alt+Shift+A", false, true);
        sort("sort.thenDescending", "Then Sort Descending", "Alt+Shift+Z", true, true);
    }

    private void addLayout() {
        onSelected(
                "layout.freeze",
                "Freeze or Unfreeze",
                "Alt+P",
                (now, names) -> now.withFrozen(names, !now.frozen().containsAll(names)));
        onSelected("layout.hide", "Hide", "Alt+X", (now, names) -> now.withHidden(names, true));
        actions.add(
                "layout.unhide",
                "Show Hidden Columns",
                COLUMN,
                "Alt+Shift+X",
                () -> tabs.pane()
                        .map(TableActions::model)
                        .filter(grid -> !grid.arrangement().hidden().isEmpty()),
                grid -> grid.arrange(
                        grid.arrangement().withHidden(grid.arrangement().hidden(), false)));
        onColumn(
                "layout.left",
                "Move Left",
                "Alt+Shift+Left",
                (pane, column) -> model(pane).moveColumn(column, column - 1));
        onColumn(
                "layout.right",
                "Move Right",
                "Alt+Shift+Right",
                (pane, column) -> model(pane).moveColumn(column, column + 1));
        onColumn("style.format", "Next Number Format", "Alt+N", (pane, _) -> NumberFormats.next(model(pane)));
        onColumn(
                "style.more",
                "More Decimal Places",
                "Alt+Period",
                (pane, _) -> NumberFormats.addPlaces(model(pane), 1));
        onColumn(
                "style.fewer",
                "Fewer Decimal Places",
                "Alt+Comma",
                (pane, _) -> NumberFormats.addPlaces(model(pane), -1));
        onSelected(
                "style.heat",
                "Heat Colouring",
                "Alt+M",
                (now, names) -> now.withHeat(names, !now.style(names.getFirst()).heat()));
    }

    private void sort(String id, String title, String shortcut, boolean descending, boolean adding) {
        onColumn(
                id,
                title,
                shortcut,
                (pane, column) ->
                        pane.table().clicks().sort(new SortOrder(model(pane).name(column), descending), adding));
    }

    private void toEdit(String id, String title, String shortcut, Consumer<TablePane> run) {
        actions.add(id, title, EDIT, shortcut, tabs::pane, run);
    }

    private void onTable(String id, String title, String shortcut, Consumer<TablePane> run) {
        when(_ -> true, id, title, shortcut, run);
    }

    private void when(Predicate<OpenTable> enabled, String id, String title, String shortcut, Consumer<TablePane> run) {
        actions.add(id, title, TABLE, shortcut, () -> tabs.pane().filter(pane -> enabled.test(pane.table())), run);
    }

    /** An action on the focused column. */
    private void onColumn(String id, String title, String shortcut, BiConsumer<TablePane, Integer> run) {
        actions.add(
                id,
                title,
                COLUMN,
                shortcut,
                () -> tabs.pane().filter(pane -> model(pane).columns() > 0),
                pane -> run.accept(pane, model(pane).selection().column()));
    }

    /** An action on the layout of the selected columns. */
    private void onSelected(
            String id, String title, String shortcut, BiFunction<Arrangement, List<String>, Arrangement> change) {
        onColumn(
                id,
                title,
                shortcut,
                (pane, _) -> model(pane).arrange(change.apply(model(pane).arrangement(), selectedNames(model(pane)))));
    }

    static List<String> selectedNames(GridModel grid) {
        var range = grid.selection().range();
        return IntStream.range(range.firstColumn(), range.endColumn())
                .mapToObj(grid::name)
                .toList();
    }

    private static GridModel model(TablePane pane) {
        return pane.table().grid();
    }
}
