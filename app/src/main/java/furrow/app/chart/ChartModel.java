package furrow.app.chart;

import furrow.app.tables.OpenTable;
import furrow.app.text.Failures;
import furrow.app.text.QueryText;
import furrow.app.text.Visible;
import furrow.app.work.Activities;
import furrow.app.work.Activity;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.chart.Range;
import furrow.engine.table.Table;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** One table's chart: what is asked for, and the plot that the engine made of it. It belongs to the window's thread. */
final class ChartModel {
    private static final int SMALLEST = 40;

    private final OpenTable table;
    private final ShownRows rows;
    private final ObjectProperty<ChartState> state;
    private final Session session;
    private final Activities activities;
    private final ObjectProperty<Optional<Request>> request = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Plot>> plot = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Plot.Brush>> brush = new SimpleObjectProperty<>(Optional.empty());
    private final StringProperty message = new SimpleStringProperty("");
    private @Nullable Activity running;
    private @Nullable Table seen;
    private boolean superseded;
    private int width;
    private int height;
    private double scale = 1;

    ChartModel(OpenTable table, ObjectProperty<ChartState> state, Session session, Activities activities) {
        this.table = table;
        this.state = state;
        this.session = session;
        this.activities = activities;
        rows = new ShownRows(table);
        rows.onChange(() -> {
            if (!rows.get().equals(Optional.ofNullable(seen))) {
                refresh();
            }
        });
        state.subscribe((_, _) -> refresh());
        table.charting().subscribe((_, _) -> refresh());
    }

    /** The chart as it is shown, with its columns chosen. */
    ReadOnlyObjectProperty<Optional<Request>> request() {
        return request;
    }

    ReadOnlyObjectProperty<Optional<Plot>> plot() {
        return plot;
    }

    ObjectProperty<Optional<Plot.Brush>> brush() {
        return brush;
    }

    /** Why there is no plot. */
    ReadOnlyStringProperty message() {
        return message;
    }

    /** Sets the size of the plot in points, and how many pixels the screen has for each. */
    void resize(int newWidth, int newHeight, double newScale) {
        if (newWidth != width || newHeight != height || newScale != scale) {
            width = newWidth;
            height = newHeight;
            scale = newScale;
            refresh();
        }
    }

    /** Shows another kind of chart. Only line and scatter mean the same by their columns, and a line wants a time as x. */
    void choose(Kind kind) {
        ChartState now = state.get();
        Optional<Kind> before = Kind.named(now.kind());
        if (!before.equals(Optional.of(kind))) {
            boolean alike =
                    kind.showsPoints() && before.filter(Kind::showsPoints).isPresent();
            state.set(new ChartState(
                    kind.id(),
                    alike && kind == Kind.SCATTER ? now.x() : "",
                    alike ? now.y() : "",
                    now.measure(),
                    List.of(),
                    List.of()));
        }
        table.charting().set(true);
    }

    void choose(String x, String y, String measure) {
        request.get().map(Request::state).ifPresent(now -> {
            boolean sameX = x.equals(now.x());
            state.set(new ChartState(
                    now.kind(),
                    x,
                    y,
                    measure,
                    sameX ? now.zoomX() : List.of(),
                    sameX && y.equals(now.y()) ? now.zoomY() : List.of()));
        });
    }

    /** Scales the view about a place, given in shares of the axes. */
    void zoom(double factor, double x, double y) {
        look(range -> scaled(range, factor, x), range -> scaled(range, factor, y));
    }

    void pan(double x, double y) {
        look(range -> range.between(x, 1 + x), range -> range.between(y, 1 + y));
    }

    void showAll() {
        brush.set(Optional.empty());
        setZoom(List.of(), List.of());
    }

    void pick(Area area) {
        brush.set(plot.get().flatMap(shown -> shown.brush(area)));
    }

    void zoomToBrush() {
        brush.get()
                .ifPresent(picked -> look(
                        range -> Objects.requireNonNullElse(picked.zoomX(), range),
                        range -> Objects.requireNonNullElse(picked.zoomY(), range)));
    }

    void filterByBrush() {
        brush.get().ifPresent(picked -> {
            table.addFilter(QueryText.all(picked.conditions()));
            showAll();
        });
    }

    /** Changes the ranges last asked for, not those drawn, so that quick gestures add up while a plot is on its way. */
    private void look(UnaryOperator<Range> across, UnaryOperator<Range> up) {
        plot.get()
                .ifPresent(shown -> request.get()
                        .ifPresent(asked -> setZoom(
                                changed(asked, shown.x(), asked.state().zoomX(), across),
                                shown instanceof ScatterPlot
                                        ? changed(
                                                asked, shown.y(), asked.state().zoomY(), up)
                                        : List.of())));
    }

    private static List<String> changed(Request asked, Axis axis, List<String> zoom, UnaryOperator<Range> change) {
        Range whole = axis.whole();
        if (whole == null) {
            return List.of();
        }
        Range range = change.apply(asked.zoomed(whole, zoom)).movedInto(whole);
        return range.equals(whole)
                ? List.of()
                : List.of(range.text(range.first(), asked.zone()), range.text(range.last(), asked.zone()));
    }

    private static Range scaled(Range range, double factor, double about) {
        double centre = Math.clamp(about, 0, 1);
        Range scaled = range.between(centre - centre * factor, centre + (1 - centre) * factor);
        if (factor > 1 && scaled.equals(range)) {
            // So few values that a step is rounded away.
            Range all = Range.all(range.type());
            return new Range(
                    range.type(),
                    Math.max(all.first() + 1, range.first()) - 1,
                    Math.min(all.last() - 1, range.last()) + 1);
        }
        return scaled.first() == scaled.last() ? range : scaled;
    }

    private void setZoom(List<String> x, List<String> y) {
        request.get()
                .map(Request::state)
                .ifPresent(now -> state.set(new ChartState(now.kind(), now.x(), now.y(), now.measure(), x, y)));
    }

    private void refresh() {
        seen = rows.get().orElse(null);
        Optional<Request> wanted =
                rows.get().filter(_ -> table.charting().get() && width > 0).map(this::requestFor);
        Optional<Request> before = request.get();
        if (wanted.isPresent() && wanted.equals(before)) {
            return;
        }
        request.set(wanted);
        brush.set(Optional.empty());
        // A plot of the same rows and columns stays while it is zoomed or resized, and is not held up by the next step.
        if (wanted.isEmpty() || before.filter(wanted.get()::showsTheSameAs).isEmpty()) {
            plot.set(Optional.empty());
            message.set(wanted.isPresent() ? "" : "The chart appears when all rows are read");
            if (running != null) {
                running.monitor().cancel();
                superseded = true;
            }
        }
        if (running == null) {
            start();
        }
        // Columns that were chosen for the user are stored too, but never in place of ones that the table lacks for
        // now.
        if (wanted.isPresent() && state.get().x().isEmpty()) {
            state.set(wanted.get().state());
        }
    }

    private Request requestFor(Table shown) {
        int focused = table.grid().focusedPosition();
        ChartState complete = Choices.complete(
                state.get(), shown, focused < 0 ? "" : shown.names().get(focused));
        return new Request(
                shown,
                complete,
                Math.max(SMALLEST, width),
                Math.max(SMALLEST, height),
                scale,
                table.grid().sheet().orElseThrow().zone());
    }

    private void start() {
        request.get()
                .filter(asked -> rows.get().equals(Optional.of(asked.table())))
                .ifPresent(asked -> {
                    Snapshot held = new Snapshot(asked.table());
                    running = activities.start(
                            Visible.of(asked.kind().label() + " of "
                                    + asked.state().x()),
                            monitor -> {
                                try (held) {
                                    return session.compute(monitor, asked::plot);
                                }
                            },
                            made -> ended(asked, Optional.of(made), ""),
                            failure -> ended(asked, Optional.empty(), Failures.message(failure)));
                });
    }

    private void ended(Request asked, Optional<Plot> made, String problem) {
        running = null;
        boolean current = !superseded && request.get().equals(Optional.of(asked));
        superseded = false;
        if (current
                || (made.isPresent()
                        && request.get().filter(asked::showsTheSameAs).isPresent())) {
            brush.set(Optional.empty());
            plot.set(made);
            message.set(
                    problem.isEmpty() ? "" : problem.substring(0, 1).toUpperCase(Locale.ROOT) + problem.substring(1));
        }
        if (!current) {
            start();
        }
    }
}
