package furrow.app.profiler;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import furrow.app.look.Controls;
import furrow.app.look.DetailCell;
import furrow.app.text.Figures;
import furrow.app.work.Activity;
import furrow.engine.profile.Excerpt;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Recent runs on the left, and the chosen one's calls or timeline on the right. */
public final class ProfilerView extends BorderPane {
    private final ProfilerModel model;
    private final CallTree tree;
    private final TimelineView timeline;
    private final ScrollPane lanes;
    private final ListView<Activity> runs;

    private boolean refreshing;

    /** {@code highlight} shows a call's place in the editor, and {@code export} asks where to write the trace. */
    public ProfilerView(ProfilerModel model, Consumer<List<Excerpt>> highlight, Runnable export) {
        this.model = model;
        getStyleClass().add("profiler");
        tree = new CallTree(highlight);
        timeline = new TimelineView(highlight);
        lanes = new ScrollPane(timeline);
        lanes.setFitToWidth(true);
        runs = Controls.styled(new ListView<>(model.runs()), "runs", Styles.DENSE, Tweaks.EDGE_TO_EDGE);
        runs.setCellFactory(_ -> new DetailCell<>(Activity::title, this::outcome));
        runs.setAccessibleText("Recent runs");
        runs.getSelectionModel().selectedItemProperty().subscribe((_, run) -> {
            if (run != null && !refreshing) {
                model.chosen().set(Optional.of(run));
            }
        });
        runs.setOnMouseEntered(_ -> refresh());
        VBox tools = new VBox(
                Controls.iconButton(
                        "Switch between calls and timeline",
                        Feather.ALIGN_LEFT,
                        () -> model.showsTimeline().set(!model.showsTimeline().get())),
                Controls.iconButton("Compare other runs with this one", Feather.ANCHOR, model::toggleBaseline),
                Controls.iconButton("Export as a Chrome trace", Feather.DOWNLOAD, export));
        tools.setMinHeight(0);
        setLeft(runs);
        setCenter(tree);
        setRight(Controls.styled(tools, "tools"));
        model.chosen().subscribe((_, _) -> Platform.runLater(this::refresh));
        visibleProperty().subscribe((_, _) -> refresh());
        model.baseline().subscribe((_, _) -> refresh());
        model.showsTimeline().subscribe((_, _) -> refresh());

        Controls.whileRunning(model.activities(), () -> {
            // Redrawing the tree takes most of a frame, so a live tree stands still while the user scrolls.
            if (!model.wasScrolled() || model.activities().running().isEmpty()) {
                refresh();
            }
        });
    }

    /** Laying the lists out would take processor time from every query, so it waits until they can be seen. */
    private void refresh() {
        if (!isVisible()) {
            return;
        }
        refreshing = true;
        var _ = model.runs();
        model.chosen().get().ifPresent(runs.getSelectionModel()::select);
        refreshing = false;
        runs.lookupAll(".list-cell").forEach(cell -> ((DetailCell<?>) cell).refresh());
        setCenter(model.showsTimeline().get() ? lanes : tree);
        if (model.showsTimeline().get()) {
            model.chosen().get().ifPresent(run -> timeline.show(run.monitor().timeline()));
        } else {
            model.calls()
                    .ifPresent(root -> tree.show(root, model.baseline().get().isPresent()));
        }
    }

    private String outcome(Activity run) {
        return (model.baseline().get().equals(Optional.of(run)) ? "baseline · " : "")
                + switch (run.state()) {
                    case DONE -> Figures.time(run.nanos());
                    case STANDING -> Figures.time(run.nanos()) + " in all";
                    case RUNNING, FAILED, CANCELLED -> run.state().name().toLowerCase(Locale.ROOT);
                };
    }
}
