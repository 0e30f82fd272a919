package furrow.app.profiler;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import furrow.app.look.Controls;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.app.work.Activity;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeTableCell;
import javafx.scene.control.TreeTableColumn;
import javafx.scene.control.TreeTableView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** Recent runs on the left, and the chosen one's tree of calls on the right. */
public final class ProfilerView extends BorderPane {
    private final ProfilerModel model;
    private final TreeTableView<Call> tree = Controls.styled(new TreeTableView<>(), Styles.DENSE, Tweaks.EDGE_TO_EDGE);
    private final ListView<Activity> runs;

    public ProfilerView(ProfilerModel model) {
        this.model = model;
        getStyleClass().add("profiler");
        runs = Controls.styled(new ListView<>(model.activities().recent()), "runs", Styles.DENSE, Tweaks.EDGE_TO_EDGE);
        runs.setCellFactory(_ -> new RunCell());
        runs.setAccessibleText("Recent runs");
        runs.getSelectionModel().selectedItemProperty().subscribe((_, run) -> {
            if (run != null) {
                model.chosen().set(Optional.of(run));
            }
        });
        tree.setId("calls");
        tree.setPlaceholder(Controls.label("Every import and query shows its costs here.", "hint"));
        tree.setColumnResizePolicy(TreeTableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
        column("Call", 330, Call::name).getStyleClass().add("call");
        number("Time", 85, call -> call.nanos() == 0 ? "" : Figures.time(call.nanos()));
        column("Share", 100, Call::share).setCellFactory(_ -> new ShareCell());
        number("Rows in", 112, call -> call.rowsIn() == 0 ? "" : Figures.count(call.rowsIn()));
        number("Rows out", 112, call -> call.rowsIn() + call.rowsOut() == 0 ? "" : Figures.count(call.rowsOut()));
        number("Calls", 100, call -> call.calls() == 0 ? "" : Figures.count(call.calls()));
        column("Note", 200, Call::note).getStyleClass().add("note");
        setLeft(runs);
        setCenter(tree);

        model.chosen()
                .subscribe((_, run) -> Platform.runLater(() -> {
                    run.filter(_ -> run.equals(model.chosen().get())).ifPresent(runs.getSelectionModel()::select);
                    refresh();
                }));
        Controls.whileRunning(model.activities(), this::refresh);
    }

    private void refresh() {
        model.calls().ifPresent(root -> {
            if (tree.getRoot() == null) {
                tree.setRoot(new TreeItem<>());
            }
            fill(tree.getRoot(), root);
        });
        runs.lookupAll(".list-cell").forEach(cell -> ((RunCell) cell).refresh());
    }

    /** Items are reused, so that a running query's tree keeps its scroll position and its closed branches. */
    private static void fill(TreeItem<Call> item, Call call) {
        if (item.getValue() == null || !item.getValue().name().equals(call.name())) {
            item.setExpanded(true);
        }
        item.setValue(call);
        List<TreeItem<Call>> children = item.getChildren();
        while (children.size() > call.children().size()) {
            children.removeLast();
        }
        for (int i = 0; i < call.children().size(); i++) {
            TreeItem<Call> child = i < children.size() ? children.get(i) : new TreeItem<>();
            fill(child, call.children().get(i));
            if (i == children.size()) {
                children.add(child);
            }
        }
    }

    private void number(String title, double width, Function<Call, String> text) {
        TreeTableColumn<Call, String> column = column(title, width, text);
        column.getStyleClass().addAll("figure", Tweaks.ALIGN_RIGHT);
        column.setMinWidth(width);
        column.setMaxWidth(width * 1.2);
    }

    private <T> TreeTableColumn<Call, T> column(String title, double width, Function<Call, T> value) {
        TreeTableColumn<Call, T> column = new TreeTableColumn<>(title);
        column.setCellValueFactory(cell -> cell.getValue().valueProperty().map(value));
        column.setPrefWidth(width);
        column.setSortable(false);
        column.setReorderable(false);
        tree.getColumns().add(column);
        return column;
    }

    private static final class ShareCell extends TreeTableCell<Call, Double> {
        private final ProgressBar bar = Controls.styled(new ProgressBar(0), "share");

        @Override
        protected void updateItem(@Nullable Double share, boolean empty) {
            super.updateItem(share, empty);
            bar.setProgress(share == null ? 0 : share);
            bar.setMaxWidth(Double.MAX_VALUE);
            setGraphic(empty ? null : bar);
        }
    }

    private static final class RunCell extends ListCell<Activity> {
        private final Label title = Controls.label("", "name");
        private final Label time = Controls.label("", "detail");
        private final HBox row = new HBox(title, Controls.spacer(), time);

        RunCell() {
            time.setMinWidth(USE_PREF_SIZE);
            setPrefWidth(0);
        }

        @Override
        protected void updateItem(@Nullable Activity run, boolean empty) {
            super.updateItem(run, empty);
            refresh();
        }

        void refresh() {
            Activity run = getItem();
            setGraphic(run == null ? null : row);
            if (run != null) {
                title.setText(Visible.of(run.title()));
                time.setText(
                        run.state() == Activity.State.DONE
                                ? Figures.time(run.nanos())
                                : run.state().name().toLowerCase(Locale.ROOT));
            }
        }
    }
}
