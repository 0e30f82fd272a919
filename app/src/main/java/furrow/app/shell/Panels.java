package furrow.app.shell;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import furrow.app.look.Controls;
import furrow.app.profiler.ProfilerView;
import javafx.collections.ObservableList;
import javafx.scene.control.ListView;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;

/** The tabs under the grid: the profiler, what scripts print, and the problems of imported files. */
final class Panels extends TabPane {
    Panels(Workbench bench) {
        getStyleClass().addAll("panels", Styles.DENSE);
        setTabClosingPolicy(TabClosingPolicy.UNAVAILABLE);
        Tab profiler = new Tab("Profiler", new ProfilerView(bench.profiler()));
        Tab output = lines("Output", bench.scripts().output(), "What a script prints appears here.");
        ObservableList<String> flaws = bench.tables().problems();
        Tab problems = lines("Problems", flaws, "No problems were found in the imported files.");
        getTabs().addAll(profiler, output, problems);
        bench.scripts().output().subscribe(() -> {
            if (bench.scripts().output().isEmpty() && output.isSelected()) {
                getSelectionModel().select(profiler);
            }
        });
    }

    /** A tab that comes to the front when it gets lines. */
    private Tab lines(String title, ObservableList<String> lines, String whenEmpty) {
        ListView<String> list = Controls.styled(new ListView<>(lines), "lines", Tweaks.EDGE_TO_EDGE);
        list.setPlaceholder(Controls.label(whenEmpty, "hint"));
        Tab tab = new Tab(title, list);
        lines.subscribe(() -> {
            if (!lines.isEmpty()) {
                getSelectionModel().select(tab);
            }
        });
        return tab;
    }
}
