package furrow.app.shell;

import static furrow.app.actions.Action.Menu.TABLE;

import furrow.app.actions.Actions;
import furrow.app.summary.SummaryPanel;
import furrow.app.tables.TablePane;

/** Where the features of a table join the window, with their actions and their panels. */
final class Features {
    private Features() {}

    static void install(MainWindow window, Workbench bench) {
        Actions actions = window.actions();
        actions.add("copy.cells", "Copy", TABLE, "Shortcut+C", window::pane, pane -> pane.copy(false));
        actions.add(
                "copy.names",
                "Copy with Column Names",
                TABLE,
                "Shortcut+Shift+C",
                window::pane,
                pane -> pane.copy(true));
        actions.add(
                "copy.all",
                "Select All",
                TABLE,
                "Shortcut+A",
                bench.tables().selected()::get,
                table -> table.grid().selectAll());
        actions.add("go.row", "Go to Row…", TABLE, "Shortcut+G", window::pane, TablePane::askForRow);
        actions.add(
                "go.grid",
                "Go to Grid",
                TABLE,
                "Shortcut+T",
                window::pane,
                pane -> pane.grid().requestFocus());
        bench.charts().addActions(actions);
        SummaryPanel.install(actions, window.side().shown(), bench.summaries());
        window.side().setPanels(table -> new SummaryPanel(table, bench.summaries(), bench.notices()));
    }
}
