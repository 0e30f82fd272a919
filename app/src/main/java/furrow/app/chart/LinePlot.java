package furrow.app.chart;

import furrow.engine.chart.Binned;
import furrow.engine.chart.Bins;
import furrow.engine.chart.Line;
import furrow.engine.chart.Range;
import furrow.engine.chart.Scale;
import furrow.engine.column.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Lines through all rows in the order of x. */
final class LinePlot {
    private static final int MOST_CELLS = 300_000;
    private static final int DOT_SPACING = 16;
    private static final int MOST_DOTTED_SERIES = 12;

    /** Up to so many rows, those out of view are read too, so that a zoomed line runs on to the edges. */
    private static final int MOST_ROWS_READ_WHOLE = 1 << 20;

    private final Breakdown breakdown;
    private final ChartState state;
    private final Scale whole;
    private final Scale view;
    private final Bins pixels;
    private final Heights first;
    private final Heights second;
    private final Map<Boolean, Map<String, Line>> lines = new HashMap<>();
    private final List<Map<Series, List<Line.Stretch>>> panels = new ArrayList<>();

    private LinePlot(Breakdown breakdown) {
        this.breakdown = breakdown;
        Request request = breakdown.request();
        state = request.state();
        whole = request.wholeX(breakdown.job());
        view = whole.showing(Request.zoomed(whole.range(), state.zoomX()));
        int affordable = MOST_CELLS
                / ((breakdown.panels().count() + 1) * (breakdown.parts().count() + 1));
        Bins inView = Bins.even(view, Math.min(affordable, (int) (breakdown.width() * request.scale())));
        pixels = request.table().rows() <= MOST_ROWS_READ_WHOLE ? inView.widenedTo(whole.range()) : inView;
        first = Heights.of(breakdown, breakdown.commonType(state.y()), false, false);
        second = Heights.of(
                breakdown, state.second().isEmpty() ? DataType.DOUBLE : request.type(state.second()), true, false);
        for (int panel = 0; panel < breakdown.panels().count(); panel++) {
            panels.add(stretches(panel));
        }
    }

    static Plot of(Breakdown breakdown) {
        LinePlot plot = new LinePlot(breakdown);
        Ruler across = plot.ruler();
        return breakdown.plot(
                panel -> plot.content(panel, across), breakdown.legend(), false, breakdown.caption(plot.rowsInView()));
    }

    /** The most points of a line that get a dot each. */
    static int mostDotted(Breakdown breakdown) {
        return breakdown.shown().size() > MOST_DOTTED_SERIES ? 1 : breakdown.width() / DOT_SPACING;
    }

    private Map<Series, List<Line.Stretch>> stretches(int panel) {
        Map<Series, List<Line.Stretch>> all = new LinkedHashMap<>();
        for (Series one : breakdown.shown()) {
            Line line = line(one);
            List<Line.Stretch> own = new ArrayList<>();
            for (int bin = 0; bin < pixels.count(); bin++) {
                line.stretch(bin, panel, one.part()).map(this::nearEnd).ifPresent(own::add);
            }
            boolean anyInView = own.stream().anyMatch(this::isInView);
            own.stream().filter(stretch -> isInView(stretch) || !anyInView).forEach(stretch -> {
                heights(one).include(panel, stretch.low());
                heights(one).include(panel, stretch.high());
            });
            all.put(one, own);
        }
        return all;
    }

    private Line line(Series one) {
        Range allowed = heights(one).allowed();
        Binned x = new Binned(breakdown.request().column(state.x()), pixels);
        return lines.computeIfAbsent(one.second(), _ -> new HashMap<>())
                .computeIfAbsent(
                        one.column(),
                        column -> Line.of(
                                breakdown.job(),
                                x,
                                List.of(breakdown.panels(), breakdown.parts()),
                                breakdown.columnAs(allowed.type(), column),
                                allowed));
    }

    /** Of the rows to one side of the view, only the nearest matters. */
    private Line.Stretch nearEnd(Line.Stretch stretch) {
        if (isInView(stretch)) {
            return stretch;
        }
        boolean before = stretch.lastX() < view.range().first();
        long x = before ? stretch.lastX() : stretch.firstX();
        long y = before ? stretch.lastY() : stretch.firstY();
        return new Line.Stretch(1, x, y, x, y, y, y);
    }

    private boolean isInView(Line.Stretch stretch) {
        return view.range().contains(stretch.firstX());
    }

    /** Points that are few get no more marks than there are points, and room at the ends for their labels. */
    private Ruler ruler() {
        int most = breakdown.width() / Ruler.MARK_WIDTH;
        long places = panels.stream()
                .flatMap(panel -> panel.values().stream())
                .flatMap(List::stream)
                .mapToLong(Line.Stretch::firstX)
                .distinct()
                .limit(mostDotted(breakdown) + most + 1L)
                .count();
        return new Ruler(
                view,
                whole.range(),
                places <= mostDotted(breakdown) + most ? 0.025 : 0,
                (int) Math.min(most, places),
                breakdown.request().zone());
    }

    private Plot.Content content(int panel, Ruler across) {
        List<LineProbe.Drawn> drawn = new ArrayList<>();
        List<Figure> figures = new ArrayList<>();
        panels.get(panel).forEach((one, stretches) -> {
            Ruler up = heights(one).ruler(panel);
            drawn.add(new LineProbe.Drawn(
                    one,
                    stretches.stream().filter(this::isInView).toList(),
                    up,
                    breakdown.membership(one),
                    value -> breakdown.number(one.column(), value)));
            figures.addAll(figures(one, stretches, across, up));
        });
        return new Plot.Content(
                Axis.of(breakdown.title(List.of(state.x())), across, Axis.Look.RULED),
                first.axis(panel, breakdown.title(state.y()), Axis.Look.RULED),
                state.second().isEmpty()
                        ? null
                        : second.axis(panel, breakdown.title(List.of(state.second())), Axis.Look.BARE),
                figures,
                new LineProbe(state.x(), across, pixels, drawn));
    }

    private List<Figure> figures(Series one, List<Line.Stretch> stretches, Ruler across, Ruler up) {
        boolean stepped = breakdown.request().kind() == Kind.STEP;
        if (stretches.stream().allMatch(stretch -> stretch.low() == stretch.high())) {
            double[] points = stretches.stream()
                    .flatMapToDouble(
                            stretch -> DoubleStream.of(across.share(stretch.firstX()), up.share(stretch.low())))
                    .toArray();
            return Figure.line(one.number(), points, stepped, mostDotted(breakdown));
        }
        return List.of(new Figure.Trace(one.number(), "line envelope", envelope(stretches, across, up, stepped), true));
    }

    /**
     * The outline along the highs and back along the lows. It covers the same pixels as a stroke up and down each
     * stretch, and takes a small part of the time to draw.
     */
    private double[] envelope(List<Line.Stretch> stretches, Ruler across, Ruler up, boolean stepped) {
        DoubleStream.Builder outline = DoubleStream.builder();
        for (int at = 0; at < stretches.size(); at++) {
            corners(stretches, at, 1, across, up, stepped, outline);
        }
        for (int at = stretches.size() - 1; at >= 0; at--) {
            corners(stretches, at, -1, across, up, stepped, outline);
        }
        return outline.build().toArray();
    }

    /** A stretch's extreme on the way in one direction, and the line on to the next stretch if that is no neighbour. */
    private void corners(
            List<Line.Stretch> all,
            int at,
            int direction,
            Ruler across,
            Ruler up,
            boolean stepped,
            DoubleStream.Builder out) {
        Line.Stretch stretch = all.get(at);
        out.add(across.share(stretch.firstX())).add(up.share(direction > 0 ? stretch.high() : stretch.low()));
        int next = at + direction;
        if (next < 0 || next == all.size()) {
            return;
        }
        Line.Stretch left = all.get(Math.min(at, next));
        Line.Stretch right = all.get(Math.max(at, next));
        double from = across.share(left.firstX());
        double to = across.share(right.firstX());
        if ((to - from) * pixels.count() > 2) {
            double leaves = up.share(left.lastY());
            double enters = up.share(right.firstY());
            double[] link = {from, leaves, to, stepped ? leaves : enters, to, enters};
            for (int corner = 0; corner < 3; corner++) {
                int own = 2 * (direction > 0 ? corner : 2 - corner);
                out.add(link[own]).add(link[own + 1]);
            }
        }
    }

    /** Of the column that has the most. */
    private long rowsInView() {
        Map<List<Object>, Long> rows = new HashMap<>();
        panels.forEach(panel -> panel.forEach((one, stretches) -> rows.merge(
                List.of(one.column(), one.second()),
                stretches.stream()
                        .filter(this::isInView)
                        .mapToLong(Line.Stretch::rows)
                        .sum(),
                Long::sum)));
        return rows.values().stream().reduce(0L, Math::max);
    }

    private Heights heights(Series one) {
        return one.second() ? second : first;
    }
}
