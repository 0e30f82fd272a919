package furrow.app.profiler;

import furrow.app.look.Controls;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.engine.profile.Excerpt;
import furrow.engine.profile.Timeline;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.application.Platform;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Pane;
import javafx.util.Duration;

/** A run from left to right: its nested steps, and under them a lane for each worker. */
final class TimelineView extends Pane {
    private static final double NAMES_WIDTH = 84;
    private static final double NARROWEST_LABEL = 36;
    private static final int TICKS = 5;

    private final Consumer<List<Excerpt>> highlight;
    private final Tooltip tip = Controls.tooltip("");
    private List<Timeline.Slice> slices = List.of();
    private double laneHeight;

    TimelineView(Consumer<List<Excerpt>> highlight) {
        this.highlight = highlight;
        getStyleClass().add("timeline");
        setAccessibleText("Timeline of the chosen run");
        tip.setShowDelay(Duration.millis(100));
        widthProperty().subscribe((_, _) -> Platform.runLater(this::draw));
    }

    void show(Timeline timeline) {
        slices = timeline.slices();
        draw();
    }

    private void draw() {
        getChildren().clear();
        Label ruler = place("", "detail", 0, 0, 0);
        applyCss();
        laneHeight = Math.ceil(ruler.getFont().getSize() * 1.6);
        long origin = slices.isEmpty() ? 0 : slices.getFirst().start();
        long whole = slices.stream()
                        .mapToLong(slice -> slice.start() + slice.nanos() - origin)
                        .max()
                        .orElse(0)
                + 1;
        double scale = (getWidth() - NAMES_WIDTH - 12) / whole;
        for (int tick = 0; tick < TICKS && !slices.isEmpty(); tick++) {
            long time = whole * tick / TICKS;
            place(tick == 0 ? "0" : Figures.time(time), "tick", NAMES_WIDTH + time * scale, 0, NAMES_WIDTH);
        }
        int row = 1;
        for (var lane : slices.stream()
                .collect(Collectors.groupingBy(Timeline.Slice::lane, TreeMap::new, Collectors.toList()))
                .entrySet()) {
            place(Timeline.laneName(lane.getKey()), "detail", 12, row, NAMES_WIDTH - 12);
            row += drawLane(lane.getValue(), row, origin, scale);
        }
        setPrefHeight(row * laneHeight + 4);
    }

    /** Puts each slice under those that contain it, and gives the number of rows that took. */
    private int drawLane(List<Timeline.Slice> lane, int firstRow, long origin, double scale) {
        Deque<Long> ends = new ArrayDeque<>();
        Map<Integer, Double> drawnTo = new HashMap<>();
        for (Timeline.Slice slice : lane) {
            while (!ends.isEmpty() && ends.element() <= slice.start()) {
                ends.pop();
            }
            int depth = ends.size();
            ends.push(slice.start() + slice.nanos());
            double x = NAMES_WIDTH + (slice.start() - origin) * scale;
            double width = Math.max(2, slice.nanos() * scale);
            if (x + width >= drawnTo.getOrDefault(depth, 0.0) + 1) {
                drawnTo.put(depth, x + width);
                bar(slice, x, firstRow + depth, width);
            }
        }
        return drawnTo.size();
    }

    private void bar(Timeline.Slice slice, double x, int row, double width) {
        String name = Visible.of(slice.span().name());
        Label bar = place(
                width < NARROWEST_LABEL ? "" : name, slice.lane() == Timeline.STEPS ? "step" : "work", x, row, width);
        bar.setTooltip(tip);
        bar.setOnMouseEntered(_ -> tip.setText(name + "\n" + Figures.time(slice.nanos()) + "  "
                + Visible.of(slice.span().note())));
        bar.setOnMouseClicked(_ -> highlight.accept(slice.span().excerpts()));
    }

    private Label place(String text, String style, double x, int row, double width) {
        Label label = Controls.label(text, style);
        label.setMinSize(width, laneHeight - 1);
        label.setMaxSize(width, laneHeight - 1);
        label.relocate(x, row * laneHeight + 2);
        getChildren().add(label);
        return label;
    }
}
