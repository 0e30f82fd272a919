package furrow.app.chart;

import furrow.engine.chart.Range;
import furrow.engine.chart.Scale;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.time.ZoneId;
import java.util.List;

/**
 * What a plot is made from: a chart whose columns the table has, its size in points, and the pixels to a point.
 *
 * @param scales those of whole columns, which the requests for one table share so that a zoom need not find them again
 */
record Request(
        Table table,
        PivotShape pivot,
        ChartState state,
        int width,
        int height,
        double scale,
        ZoneId zone,
        WholeScales scales) {
    /** Reads the rows, so it runs in the background. */
    Plot plot(Job job) {
        if (table.rows() == 0) {
            throw FurrowException.value("no rows");
        }
        boolean lacksY = state.y().isEmpty()
                && kind() != Kind.HISTOGRAM
                && (!isMeasured() || (kind().isLine() && state.per().isEmpty()));
        if (lacksY || (state.x().isEmpty() && !kind().isComparison())) {
            throw FurrowException.value(
                    kind() == Kind.BOX || kind() == Kind.CANDLES
                            ? "this chart needs a column of numbers. Choose Bar to count rows."
                            : "this chart needs a column of numbers, dates or times. Choose Bar for texts.");
        }
        Breakdown breakdown = new Breakdown(job, this);
        return switch (kind()) {
            case HISTOGRAM, BAR, AREA -> TotalsPlot.of(breakdown);
            case LINE, STEP -> isMeasured() ? TotalsPlot.of(breakdown) : LinePlot.of(breakdown);
            case SCATTER -> ScatterPlot.of(breakdown);
            case BOX -> BoxPlot.of(breakdown);
            case HEAT -> HeatPlot.of(breakdown);
            case CANDLES -> CandlePlot.of(breakdown);
        };
    }

    Kind kind() {
        return Kind.named(state.kind()).orElseThrow();
    }

    /** Whether the chart shows counts, sums or means of y. */
    boolean isMeasured() {
        return kind().measures(state.per(), type(state.x()));
    }

    /** Whether an option is on, and means something for this chart. */
    boolean uses(ChartState.Option option) {
        return state.has(option) && kind().takes(option, type(state.x()));
    }

    /** On a logarithmic axis, stacked parts would not be in proportion. */
    boolean isStacked() {
        return kind().stacks() && state.stacking().equals(ChartState.STACKED) && !state.has(ChartState.Option.LOG_Y);
    }

    boolean isZoomed() {
        return !state.zoomX().isEmpty() || !state.zoomY().isEmpty();
    }

    /** Whether the two differ at most in how they look at the same rows and columns. */
    boolean showsTheSameAs(Request other) {
        return table.equals(other.table) && subject().equals(other.subject());
    }

    private List<Object> subject() {
        return List.of(
                state.kind(), state.x(), state.y(), state.measure(), state.per(), state.series(), state.panels());
    }

    Column column(String name) {
        return table.column(table.position(name));
    }

    DataType type(String name) {
        return Choices.typeOf(table, name);
    }

    /** All of x, laid out as the options say. */
    Scale wholeX(Job job) {
        return scales.of(job, state.x(), uses(ChartState.Option.LOG_X), uses(ChartState.Option.NO_GAPS));
    }

    /** The part of an extent that a zoom shows. One that does not fit the column, as after a change of type, shows all. */
    static Range zoomed(Range extent, List<String> zoom) {
        return Range.parse(extent.type(), zoom)
                .map(range -> range.movedInto(extent))
                .orElse(extent);
    }
}
