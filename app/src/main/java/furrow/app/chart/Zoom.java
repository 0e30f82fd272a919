package furrow.app.chart;

import static java.util.Objects.requireNonNullElse;

import furrow.engine.chart.Range;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Changes the ranges that were last asked for, not those drawn, so that quick gestures add up while a plot is on its way. */
record Zoom(Plot plot, ChartState asked) {
    /** Scales the view about a place, given in shares of the axes. */
    Consumer<ChartState.Draft> scaled(double factor, double x, double y) {
        return change(ruler -> scaled(ruler, factor, x), ruler -> scaled(ruler, factor, y));
    }

    Consumer<ChartState.Draft> moved(double x, double y) {
        return change(
                ruler -> ruler.scale().between(x, 1 + x, ruler.whole()),
                ruler -> ruler.scale().between(y, 1 + y, ruler.whole()));
    }

    Consumer<ChartState.Draft> to(Probe.Brush brush) {
        return change(
                ruler -> requireNonNullElse(brush.zoomX(), ruler.range()),
                ruler -> requireNonNullElse(brush.zoomY(), ruler.range()));
    }

    private Consumer<ChartState.Draft> change(Function<Ruler, Range> across, Function<Ruler, Range> up) {
        return draft -> draft.zoom(
                changed(plot.content(0).x(), asked.zoomX(), across),
                changed(plot.content(0).y(), asked.zoomY(), up));
    }

    private static List<String> changed(Axis axis, List<String> zoom, Function<Ruler, Range> change) {
        Ruler ruler = axis.ruler();
        if (ruler == null) {
            return List.of();
        }
        Range range =
                change.apply(ruler.showing(Request.zoomed(ruler.whole(), zoom))).movedInto(ruler.whole());
        return range.equals(ruler.whole()) ? List.of() : List.of(ruler.text(range.first()), ruler.text(range.last()));
    }

    private static Range scaled(Ruler ruler, double factor, double about) {
        double centre = Math.clamp(about, 0, 1);
        Range range = ruler.range();
        Range scaled = ruler.scale().between(centre - centre * factor, centre + (1 - centre) * factor, ruler.whole());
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
}
