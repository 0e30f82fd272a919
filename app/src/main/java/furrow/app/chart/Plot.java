package furrow.app.chart;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A chart that is ready to be drawn at any size. It reads nothing of the table.
 *
 * @param columns how many panels stand side by side
 * @param turned whether x runs down the side, which leaves room for its texts
 * @param caption how many rows are shown, which an export leaves out
 * @param note which values did not fit, which an export keeps
 */
record Plot(ChartState state, List<Panel> panels, int columns, boolean turned, Key key, String caption, String note) {
    /** What explains the colours. */
    sealed interface Key {}

    record Legend(List<Series> series) implements Key {}

    /** The colours of a heat map, from the lowest to the highest. */
    record Ramp(String title, String low, String high) implements Key {
        static final int LEVELS = 12;
    }

    /**
     * One of the small multiples, or the whole chart.
     *
     * @param value the exact text of the value that its rows have in the panels' column
     * @param conditions in the query language, for the rows that it draws
     */
    record Panel(String title, @Nullable String value, List<String> conditions, Content content) {}

    record Content(Axis x, Axis y, @Nullable Axis second, List<Figure> figures, Probe probe) {}

    /** Rows picked in a panel. */
    record Pick(int panel, Probe.Brush brush, List<String> conditions) {}

    Content content(int panel) {
        return panels.get(panel).content();
    }

    List<Series> series() {
        return key instanceof Legend legend ? legend.series() : List.of();
    }

    /** The rows that a drag, or a click, picks. */
    Optional<Pick> pick(int panel, Area dragged) {
        return content(panel)
                .probe()
                .brush(dragged)
                .map(brush -> new Pick(
                        panel,
                        brush,
                        Stream.concat(brush.conditions().stream(), panels.get(panel).conditions().stream())
                                .toList()));
    }

    /** Where a row of the grid shows in a panel, given the exact texts of its cells. */
    List<Area> find(int panel, Map<String, @Nullable String> row) {
        boolean inPanel = state.panels().isEmpty()
                || Objects.equals(row.get(state.panels()), panels.get(panel).value());
        return inPanel && row.keySet().containsAll(state.columns())
                ? content(panel).probe().find(row)
                : List.of();
    }

    boolean isZoomedAs(ChartState other) {
        return state.zoomX().equals(other.zoomX()) && state.zoomY().equals(other.zoomY());
    }

    /** Whether an area means the same rows in both, as it mostly does after a change of size. */
    boolean hasThePlacesOf(Plot other) {
        Function<Axis, Object> places =
                axis -> axis.ruler() == null ? axis.marks() : axis.ruler().range();
        return state.equals(other.state)
                && panels.size() == other.panels.size()
                && places.apply(content(0).x())
                        .equals(places.apply(other.content(0).x()));
    }

    /** The note and the caption, in a line. */
    String summary() {
        return note.isEmpty() ? caption : note + "; " + caption;
    }
}
