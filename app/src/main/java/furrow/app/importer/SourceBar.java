package furrow.app.importer;

import atlantafx.base.theme.Styles;
import furrow.app.journal.Step;
import furrow.app.look.Controls;
import furrow.app.tables.OpenTable;
import furrow.app.tables.TableTabs;
import furrow.app.text.Visible;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The bar above a table, and the mark on its tab, while its file has changed or is being followed. */
public final class SourceBar extends HBox {
    private SourceBar(WatchModel watch, Runnable reload, Runnable follow) {
        getStyleClass().add("source-bar");
        Label news = new Label();
        Button reloading = Controls.button("Reload", Feather.REFRESH_CW, reload, Styles.SMALL);
        Button stopping = Controls.button("Stop", Feather.PAUSE, follow, Styles.SMALL);
        getChildren().addAll(news, reloading, stopping);
        watch.state().subscribe(state -> {
            String file = Visible.of(watch.source().map(Step.Source::fileName).orElse(""));
            news.setText(
                    switch (state) {
                        case CURRENT -> "";
                        case CHANGED -> "Out of date: " + file + " has changed on disk.";
                        case GONE -> file + " is gone or cannot be read. These are the rows that it had.";
                        case FOLLOWING -> "Following " + file + ": new lines are added as they are written.";
                    });
            pseudoClassStateChanged(Styles.STATE_ACCENT, state == WatchModel.State.FOLLOWING);
            Controls.show(this, state != WatchModel.State.CURRENT);
            Controls.show(reloading, state == WatchModel.State.CHANGED);
            Controls.show(stopping, state == WatchModel.State.FOLLOWING);
        });
    }

    /** The two actions work on the selected table. */
    public static void install(TableTabs tabs, SourcesModel sources, Runnable reload, Runnable follow) {
        tabs.onPane(pane -> {
            WatchModel watch = sources.watch(pane.table());
            pane.addBar(new SourceBar(watch, reload, follow));
            watch.state()
                    .subscribe((_, state) -> tabs.getTabs().stream()
                            .filter(tab -> pane.equals(tab.getContent()))
                            .forEach(tab -> mark(tab, pane.table(), state)));
        });
    }

    private static void mark(Tab tab, OpenTable table, WatchModel.State state) {
        tab.setText(table.title()
                + switch (state) {
                    case CURRENT -> "";
                    case CHANGED, GONE -> " (out of date)";
                    case FOLLOWING -> " (following)";
                });
        tab.setGraphic(new FontIcon(
                switch (state) {
                    case CURRENT -> Feather.GRID;
                    case CHANGED, GONE -> Feather.ALERT_CIRCLE;
                    case FOLLOWING -> Feather.ACTIVITY;
                }));
    }
}
