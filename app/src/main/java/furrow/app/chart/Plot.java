package furrow.app.chart;

import furrow.engine.chart.Bins;
import furrow.engine.chart.Range;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A chart that is ready to be drawn at any size. It holds nothing of the table. */
sealed interface Plot permits BarPlot, LinePlot, ScatterPlot {
    /** The most steps along an axis that a dragged edge snaps to, so that the filter gets round values. */
    int BRUSH_STEPS = 600;

    Axis x();

    Axis y();

    /** What is shown, and what is left out, in a line. */
    String caption();

    /** What there is to say about a place. */
    Optional<Spot> spot(double x, double y);

    /** The rows that a drag, or a click, picks. */
    Optional<Brush> brush(Area dragged);

    /** Something pointed at: a bar, a cell, or a point if the area has no size. */
    record Spot(Area area, String text) {}

    /**
     * Picked rows.
     *
     * @param conditions in the query language; all hold for the rows
     * @param zoomX the values picked along x, if the axis zooms
     */
    record Brush(
            Area area,
            List<String> conditions,
            @Nullable Range zoomX,
            @Nullable Range zoomY) {}

    /** The values between two shares of a range, widened to round ones. */
    static Range snapped(Range range, double from, double to, ZoneId zone) {
        Bins steps = Bins.round(range, BRUSH_STEPS, zone);
        return new Range(
                range.type(),
                steps.range(steps.of(range.at(from))).first(),
                steps.range(steps.of(range.at(to))).last());
    }
}
