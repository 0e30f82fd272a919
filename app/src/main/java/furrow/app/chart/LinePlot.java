package furrow.app.chart;

import static java.util.Objects.requireNonNull;

import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.engine.chart.Bins;
import furrow.engine.chart.Interval;
import furrow.engine.chart.Line;
import furrow.engine.chart.Range;
import furrow.engine.column.Column;
import furrow.engine.task.Job;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A line through all rows in the order of x; {@code points} are its corners, x and y in turn. */
record LinePlot(
        Axis x, Axis y, String caption, ChartState state, List<Line.Stretch> stretches, double[] points, ZoneId zone)
        implements Plot {
    /** Each stretch has four: where the line enters, its lowest, its highest, and where it leaves. */
    static final int NUMBERS_PER_STRETCH = 8;

    static LinePlot of(Job job, Request request) {
        ChartState state = request.state();
        Range extent = request.extent(job, state.x());
        Range across = request.zoomed(extent, state.zoomX());
        Column y = request.column(state.y());
        List<Line.Stretch> stretches = Line.of(
                job, request.column(state.x()), Bins.even(across, (int) (request.width() * request.scale())), y);
        long low = stretches.stream().mapToLong(Line.Stretch::low).min().orElse(0);
        long high = stretches.stream().mapToLong(Line.Stretch::high).max().orElse(0);
        Range up = request.rounded(new Range(y.type(), low, high));
        double[] points = stretches.stream()
                .flatMapToDouble(stretch -> {
                    double from = across.share(stretch.firstX());
                    double to = across.share(stretch.lastX());
                    return DoubleStream.of(
                            from,
                            up.share(stretch.firstY()),
                            from,
                            up.share(stretch.low()),
                            to,
                            up.share(stretch.high()),
                            to,
                            up.share(stretch.lastY()));
                })
                .toArray();
        String caption =
                request.caption(stretches.stream().mapToLong(Line.Stretch::rows).sum());
        return new LinePlot(
                request.across(state.x(), across, extent),
                request.up(state.y(), up, up),
                caption,
                state,
                stretches,
                points,
                request.zone());
    }

    @Override
    public Optional<Spot> spot(double atX, double atY) {
        return IntStream.range(0, stretches.size())
                .boxed()
                .min(Comparator.comparingDouble(index -> Math.abs(points[NUMBERS_PER_STRETCH * index] - atX)))
                .map(index -> {
                    Line.Stretch stretch = stretches.get(index);
                    int at = NUMBERS_PER_STRETCH * index;
                    String text = line(state.x(), x, stretch.firstX(), stretch.lastX()) + "\n"
                            + line(state.y(), y, stretch.low(), stretch.high());
                    return new Spot(
                            new Area(points[at], points[at], points[at + 3], points[at + 5]),
                            stretch.rows() == 1 ? text : text + "\n" + Figures.count(stretch.rows(), "row"));
                });
    }

    @Override
    public Optional<Brush> brush(Area dragged) {
        if (dragged.left() == dragged.right()) {
            return Optional.empty();
        }
        Range picked = Plot.snapped(requireNonNull(x.range()), dragged.left(), dragged.right(), zone);
        return Optional.of(new Brush(
                Area.band(dragged.left(), dragged.right()),
                List.of(Picks.within(state.x(), picked, zone)),
                picked,
                null));
    }

    private String line(String name, Axis axis, long from, long to) {
        Range range = requireNonNull(axis.range());
        return Visible.of(name) + ": "
                + Wording.interval(range.type(), new Interval(range.text(from, zone), range.text(to, zone), true));
    }
}
