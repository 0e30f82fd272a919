package furrow.app.chart;

import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.engine.chart.Extent;
import furrow.engine.chart.Range;
import furrow.engine.chart.Ticks;
import furrow.engine.column.Column;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.time.ZoneId;
import java.util.List;

/** What a plot is made from: a chart whose columns the table has, its size in points, and the pixels to a point. */
record Request(Table table, ChartState state, int width, int height, double scale, ZoneId zone) {
    private static final int MARK_WIDTH = 110;
    private static final int MARK_HEIGHT = 28;

    /** Reads the rows, so it runs in the background. */
    Plot plot(Job job) {
        if (table.rows() == 0) {
            throw FurrowException.value("no rows");
        }
        if (state.x().isEmpty() || (kind().showsPoints() && state.y().isEmpty())) {
            throw FurrowException.value("this chart needs a column of numbers, dates or times. Choose Bar for texts.");
        }
        return switch (kind()) {
            case HISTOGRAM -> BarPlot.histogram(job, this);
            case BAR -> BarPlot.byValue(job, this);
            case LINE -> LinePlot.of(job, this);
            case SCATTER -> ScatterPlot.of(job, this);
        };
    }

    Kind kind() {
        return Kind.named(state.kind()).orElseThrow();
    }

    boolean isZoomed() {
        return !state.zoomX().isEmpty() || !state.zoomY().isEmpty();
    }

    /** Whether the two differ at most in zoom and size. */
    boolean showsTheSameAs(Request other) {
        return table.equals(other.table) && subject().equals(other.subject());
    }

    private List<String> subject() {
        return List.of(state.kind(), state.x(), state.y(), state.measure());
    }

    Column column(String name) {
        return table.column(table.position(name));
    }

    Range extent(Job job, String name) {
        return Extent.of(job, column(name))
                .orElseThrow(() -> FurrowException.value("the column " + Visible.of(name)
                        + " has only missing or infinite values. Choose another column."));
    }

    /** The part of an extent that a zoom shows. One that does not fit the column, as after a change of type, shows all. */
    Range zoomed(Range extent, List<String> zoom) {
        return Range.parse(extent.type(), zoom)
                .map(range -> range.movedInto(extent))
                .orElse(extent);
    }

    Axis across(String title, Range range, Range whole) {
        return Axis.of(title, range, whole, width / MARK_WIDTH, zone);
    }

    Axis up(String title, Range range, Range whole) {
        return Axis.of(title, range, whole, height / MARK_HEIGHT, zone);
    }

    /** The range widened to round values, so that the marks reach the ends of an axis. */
    Range rounded(Range range) {
        long[] ticks =
                Ticks.over(range, Math.max(2, height / MARK_HEIGHT), zone).keys();
        int last = ticks.length - (ticks.length > 2 && ticks[ticks.length - 2] == range.last() ? 2 : 1);
        return new Range(range.type(), ticks[0], ticks[last]);
    }

    String caption(long shown) {
        long rest = table.rows() - shown;

        return Figures.count(shown, "row")
                + (rest == 0
                        ? ""
                        : "; " + Figures.count(rest)
                                + (isZoomed() ? " out of view or missing" : " missing or infinite"));
    }
}
