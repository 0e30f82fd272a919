package furrow.app.shell;

import furrow.app.actions.Actions;
import furrow.app.clean.CleanActions;
import furrow.app.editing.EditingActions;
import furrow.app.editing.SaveModel;
import furrow.app.summary.SummaryPanel;
import furrow.app.tables.ComparisonBar;
import furrow.app.tables.DetailActions;
import furrow.app.tables.TableActions;
import org.kordamp.ikonli.feather.Feather;

/** Where the features of a table join the window, with their actions and their panels. */
final class Features {
    private Features() {}

    static void install(MainWindow window, Workbench bench, Overlay overlay) {
        Actions actions = window.actions();
        TableActions.install(actions, window.tabs());
        new CleanActions(
                        actions,
                        bench.session(),
                        bench.tables(),
                        bench.steps(),
                        bench.activities(),
                        bench.notices(),
                        overlay::show,
                        overlay::close)
                .install(window.tabs());
        SaveModel saving =
                new SaveModel(bench.session(), bench.tables(), bench.sources(), bench.activities(), bench.notices());
        EditingActions.install(actions, window.tabs(), bench.steps(), saving, overlay::show, overlay::close);
        window.tabs().onPane(pane -> pane.addBar(new ComparisonBar(pane.table())));
        DetailActions.install(actions, bench.tables(), bench.notices(), overlay::show, overlay::close);
        bench.charts().addActions(actions);
        SummaryPanel.install(actions, window.side().shown(), bench.summaries());
        window.tabs()
                .onPane(pane -> pane.addTool(
                        "Column summary", Feather.BAR_CHART_2, window.side().shown()));
        window.side().setPanels(table -> new SummaryPanel(table, bench.summaries(), bench.notices()));
    }
}
