package furrow.app.shell;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import furrow.app.importer.ProblemsView;
import furrow.app.look.Controls;
import javafx.collections.ListChangeListener;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.ListView;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;

/** The tabs under the grid: the profiler, what scripts print, the problems of imported files, and the history. */
final class Panels extends TabPane {
    Panels(Workbench bench, Node profile, Node history) {
        getStyleClass().addAll("panels", Styles.DENSE);
        setTabClosingPolicy(TabClosingPolicy.UNAVAILABLE);
        Tab profiler = new Tab("Profiler", profile);
        Tab output = lines("Output", bench.scripts().output(), "What a script prints appears here.");
        Tab problems = new Tab("Problems", new ProblemsView(bench.sources()));
        bench.sources().problems().addListener((ListChangeListener<Object>) change -> {
            if (change.next() && change.wasAdded()) {
                getSelectionModel().select(problems);
            }
        });
        getTabs().addAll(profiler, output, problems, new Tab("History", history));
        setAccessibleText("Panels");
        bench.scripts().output().subscribe(() -> {
            if (bench.scripts().output().isEmpty() && output.isSelected()) {
                getSelectionModel().select(profiler);
            }
        });
    }

    void show(String title) {
        getTabs().stream().filter(tab -> tab.getText().equals(title)).forEach(tab -> {
            getSelectionModel().select(tab);
            tab.getContent().requestFocus();
        });
    }

    /** A tab that comes to the front when it gets lines. */
    private Tab lines(String title, ObservableList<String> lines, String whenEmpty) {
        ListView<String> list = Controls.styled(new ListView<>(lines), "lines", Tweaks.EDGE_TO_EDGE);
        list.setAccessibleText(title);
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
