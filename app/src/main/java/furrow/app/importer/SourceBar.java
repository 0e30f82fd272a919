package furrow.app.importer;

import atlantafx.base.theme.Styles;
import furrow.app.grid.GridModel;
import furrow.app.journal.Step;
import furrow.app.look.Controls;
import furrow.app.tables.OpenTable;
import furrow.app.tables.TableTabs;
import furrow.app.text.Visible;
import javafx.application.Platform;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The bar above a table, and the mark on its tab, while its file has changed, fails to give rows, or is being followed. */
public final class SourceBar extends HBox {
    private final WatchModel watch;
    private final Label news = new Label();
    private final Button reloading;
    private final Button starting;
    private final Button stopping;
    private String loss = "";

    private SourceBar(WatchModel watch, GridModel grid, Runnable reload, Runnable follow) {
        this.watch = watch;
        getStyleClass().add("source-bar");
        reloading = Controls.button("Reload", Feather.REFRESH_CW, reload, Styles.SMALL);
        reloading.setMinWidth(USE_PREF_SIZE);
        starting = Controls.button("Follow", Feather.ACTIVITY, follow, Styles.SMALL);
        starting.setMinWidth(USE_PREF_SIZE);
        stopping = Controls.button("Stop", Feather.PAUSE, follow, Styles.SMALL);
        getChildren().addAll(news, reloading, starting, stopping);
        watch.state().subscribe(_ -> refresh());
        grid.onChange(() -> {
            if (!grid.loss().equals(loss)) {
                loss = grid.loss();
                refresh();
            }
        });
    }

    private void refresh() {
        WatchModel.State state = watch.state().get();
        String file = Visible.of(watch.source().map(Step.Source::fileName).orElse(""));
        boolean lost = !loss.isEmpty();
        news.setText(
                switch (state) {
                    case CURRENT -> lost ? "Some cells stay unread: " + loss : "";
                    case CHANGED ->
                        "Out of date: " + file + " has changed on disk."
                                + (lost ? " Some of its old rows can no longer be read." : "");
                    case GONE ->
                        file + " is gone or cannot be read. "
                                + (lost
                                        ? "Only the rows that were read before can be shown."
                                        : "These are the rows that it had.");
                    case FOLLOWING -> "Following " + file + ": new lines are added as they are written.";
                });
        news.setTooltip(lost ? Controls.tooltip(loss) : null);
        pseudoClassStateChanged(Styles.STATE_ACCENT, state == WatchModel.State.FOLLOWING);
        Controls.show(this, lost || state != WatchModel.State.CURRENT);
        Controls.show(reloading, lost || state == WatchModel.State.CHANGED);
        Controls.show(starting, !lost && state == WatchModel.State.CHANGED && watch.canFollow());
        Controls.show(stopping, state == WatchModel.State.FOLLOWING);
    }

    /** The two actions work on the selected table. */
    public static void install(TableTabs tabs, SourcesModel sources, Runnable reload, Runnable follow) {
        tabs.onPane(pane -> {
            WatchModel watch = sources.watch(pane.table());
            pane.addBar(new SourceBar(watch, pane.table().grid(), reload, follow));
            Runnable mark = () -> tabs.getTabs().stream()
                    .filter(tab -> pane.table().equals(tab.getUserData()))
                    .forEach(tab -> mark(tab, pane.table(), watch.state().get()));
            watch.state().subscribe((_, _) -> mark.run());
            // After the tab has taken the bare name.
            pane.table().onNewName(() -> Platform.runLater(mark));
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
