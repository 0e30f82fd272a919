package furrow.app.shell;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import furrow.app.importer.ProblemsView;
import furrow.app.look.Controls;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.collections.ListChangeListener;
import javafx.collections.ObservableList;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ListView;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/**
 * The tabs under the grid: the profiler, what scripts print, the problems of imported files, and the history. Only their
 * titles show until one is asked for, or has something to tell.
 */
final class Panels extends StackPane {
    private static final PseudoClass FOLDED = PseudoClass.getPseudoClass("folded");

    private final TabPane tabs = Controls.styled(new TabPane(), Styles.DENSE);
    private final BooleanProperty open = new SimpleBooleanProperty();

    Panels(Workbench bench, Node profile, Node history) {
        getStyleClass().add("panels");
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        Tab profiler = new Tab("Profiler", profile);
        Tab output = lines("Output", bench.scripts().output(), "What a script prints appears here.");
        Tab problems = new Tab("Problems", new ProblemsView(bench.sources()));
        bench.sources().problems().addListener((ListChangeListener<Object>) change -> {
            if (change.next() && change.wasAdded()) {
                show(problems);
            }
        });
        tabs.getTabs().addAll(profiler, output, problems, new Tab("History", history));
        tabs.setAccessibleText("Panels");
        tabs.addEventFilter(MouseEvent.MOUSE_CLICKED, _ -> open.set(true));
        tabs.getSelectionModel().selectedItemProperty().subscribe((_, _) -> open.set(open.get() || tabs.isFocused()));
        open.subscribe(shown -> {
            pseudoClassStateChanged(FOLDED, !shown);
            // What is out of sight must not take the focus.
            tabs.getTabs().forEach(tab -> tab.getContent().setVisible(shown));
        });
        setAlignment(Pos.TOP_RIGHT);
        getChildren().addAll(tabs, Controls.foldButton("panels", open, Feather.CHEVRON_UP, Feather.CHEVRON_DOWN));
        bench.scripts().output().subscribe(() -> {
            if (bench.scripts().output().isEmpty() && output.isSelected()) {
                tabs.getSelectionModel().select(profiler);
            }
        });
    }

    BooleanProperty open() {
        return open;
    }

    void show(String title) {
        tabs.getTabs().stream().filter(tab -> tab.getText().equals(title)).forEach(tab -> {
            show(tab);
            tab.getContent().requestFocus();
        });
    }

    @Override
    protected double computeMinHeight(double width) {
        return tabs.lookup(".tab-header-area") instanceof Region titles ? titles.prefHeight(-1) : 0;
    }

    /** As much as it may have. */
    @Override
    protected double computePrefHeight(double width) {
        return Short.MAX_VALUE;
    }

    private void show(Tab tab) {
        open.set(true);
        tabs.getSelectionModel().select(tab);
    }

    /** A tab that comes to the front when it gets lines. */
    private Tab lines(String title, ObservableList<String> lines, String whenEmpty) {
        ListView<String> list = Controls.styled(new ListView<>(lines), "lines", Tweaks.EDGE_TO_EDGE);
        list.setAccessibleText(title);
        list.setPlaceholder(Controls.label(whenEmpty, "hint"));
        Tab tab = new Tab(title, list);
        lines.subscribe(() -> {
            if (!lines.isEmpty()) {
                show(tab);
            }
        });
        return tab;
    }
}
