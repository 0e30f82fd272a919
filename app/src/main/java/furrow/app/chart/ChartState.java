package furrow.app.chart;

import java.util.List;

/**
 * A table's chart, as a workspace stores it.
 *
 * @param kind {@code histogram}, {@code bar}, {@code line} or {@code scatter}; empty until a chart was shown
 * @param x the name of the column along the horizontal axis, or empty
 * @param y the name of the column along the vertical axis, or empty for the number of rows
 * @param measure what a bar shows of {@code y}: {@code sum} or {@code mean}
 * @param zoomX the exact first and last value in view, or none for all
 * @param zoomY likewise, for a scatter plot
 */
public record ChartState(String kind, String x, String y, String measure, List<String> zoomX, List<String> zoomY) {
    public static final ChartState NONE = new ChartState("", "", "", "sum", List.of(), List.of());

    public ChartState {
        zoomX = List.copyOf(zoomX);
        zoomY = List.copyOf(zoomY);
    }
}
