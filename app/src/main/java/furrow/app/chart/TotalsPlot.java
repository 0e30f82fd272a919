package furrow.app.chart;

import static java.util.Objects.requireNonNull;

import furrow.app.text.Figures;
import furrow.engine.chart.Totals;
import furrow.engine.column.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Counts, sums or means in bands along x: as a histogram, bars, areas or lines, with lines on the second axis. */
final class TotalsPlot {
    private static final int BIN_WIDTH = 12;
    private static final int BAR_WIDTH = 8;
    private static final int LANE_WIDTH = 3;
    private static final int POINT_WIDTH = 5;
    private static final int LYING_BAR_HEIGHT = 17;
    private static final double FILLED = 0.76;
    /** A few bars in a wide panel take only part of their bands. */
    private static final double THICKEST_BAR = 90;

    private final Breakdown breakdown;
    private final Request request;
    private final Kind kind;
    private final List<Series> shown;
    private final int lanes;
    private final boolean turned;
    private final Map<String, Totals> totals;
    private final Bands bands;
    private final Heights first;
    private final Heights second;
    private final boolean combined;
    private final List<List<Layer>> layers = new ArrayList<>();

    /** Where a series starts and ends in each band. Where it has no value, it ends where it starts. */
    private record Layer(Series series, double[] bottoms, double[] tops) {}

    private TotalsPlot(Breakdown breakdown) {
        this.breakdown = breakdown;
        request = breakdown.request();
        kind = request.kind();
        shown = breakdown.shown();
        ChartState state = request.state();
        lanes = request.isStacked()
                ? 1
                : Math.max(1, (int) shown.stream().filter(one -> !one.second()).count());
        boolean texts = kind == Kind.BAR && request.type(state.x()).isText();
        turned = texts && state.second().isEmpty();
        Bands found = Bands.alongX(breakdown, Math.max(3, mostBands()));
        totals = breakdown.perColumn(
                column -> Totals.of(breakdown.job(), breakdown.divisions(found.division()), breakdown.measure(column)));
        bands = texts && !request.pivot().isPivot() && found instanceof ValueBands values
                ? values.highestFirst(this::overall)
                : found;
        first = Heights.of(breakdown, state.y().isEmpty() ? DataType.INTEGER : DataType.DOUBLE, false, turned);
        second = Heights.of(breakdown, DataType.DOUBLE, true, false);
        panels().forEach(panel -> layers.add(stack(panel)));
        combined = shown.stream().flatMapToLong(one -> rowCounts(one, false)).anyMatch(rows -> rows > 1);
    }

    static Plot of(Breakdown breakdown) {
        TotalsPlot plot = new TotalsPlot(breakdown);
        return breakdown.plot(plot::content, breakdown.legend(), plot.turned, plot.caption());
    }

    private int mostBands() {
        int band = turned
                ? LYING_BAR_HEIGHT
                : kind == Kind.HISTOGRAM ? BIN_WIDTH : kind == Kind.BAR ? BAR_WIDTH : POINT_WIDTH;
        int needed = kind == Kind.BAR || kind == Kind.HISTOGRAM ? Math.max(band, LANE_WIDTH * lanes) : band;
        return (turned ? breakdown.height() : breakdown.width()) / needed;
    }

    /** The figures of the first axis in one part of x, added up over series and panels; NaN if there are none. */
    private double overall(int part) {
        return shown.stream()
                .filter(one -> !one.second())
                .flatMapToDouble(
                        one -> panels().mapToDouble(panel -> totals(one).value(part, panel, one.part())))
                .filter(value -> !Double.isNaN(value))
                .reduce(Double::sum)
                .orElse(Double.NaN);
    }

    private List<Layer> stack(int panel) {
        int count = bands.all().size();
        // What is negative is stacked downward.
        double[] above = new double[count];
        double[] below = new double[count];
        List<Layer> stacked = new ArrayList<>();
        for (Series one : shown) {
            Layer layer = new Layer(one, new double[count], new double[count]);
            for (int at = 0; at < count; at++) {
                double value = drawn(one, panel, bands.all().get(at));
                double[] pile = value < 0 ? below : above;
                boolean piled = request.isStacked() && !one.second();
                layer.bottoms[at] = piled ? pile[at] : 0;
                layer.tops[at] = layer.bottoms[at] + (Double.isNaN(value) ? 0 : value);
                pile[at] = piled ? layer.tops[at] : pile[at];
                if (!Double.isNaN(value)) {
                    heights(one).includeNumber(panel, layer.tops[at]);
                }
                if (!Double.isNaN(value) && !isLine(one)) {
                    first.includeBase(panel, value);
                }
            }
            stacked.add(layer);
        }
        return stacked;
    }

    private Plot.Content content(int panel) {
        List<Figure> figures = new ArrayList<>();
        layers.get(panel)
                .forEach(layer -> figures.addAll(
                        isLine(layer.series)
                                ? line(panel, layer)
                                : kind == Kind.AREA ? area(panel, layer) : bars(panel, layer)));
        ChartState state = request.state();
        return new Plot.Content(
                bands.axis(),
                first.axis(panel, title(state.y()), Axis.Look.RULED),
                state.second().isEmpty() ? null : second.axis(panel, title(List.of(state.second())), Axis.Look.BARE),
                figures,
                new BandProbe(state.x(), bands, band -> spot(panel, band)));
    }

    private List<Figure> bars(int panel, Layer layer) {
        List<Area> usual = new ArrayList<>();
        List<Area> missing = new ArrayList<>();
        int lane = lanes == 1 ? 0 : shown.indexOf(layer.series);
        double length = turned ? breakdown.height() : breakdown.width();
        for (int at = 0; at < layer.tops.length; at++) {
            Bands.Band band = bands.all().get(at);
            double filled = kind == Kind.HISTOGRAM && lanes == 1
                    ? 1
                    : Math.min(FILLED, THICKEST_BAR * lanes / (length * (band.to() - band.from())));
            if (layer.tops[at] != layer.bottoms[at]) {
                boolean ofMissing = shown.size() == 1 && bands instanceof ValueBands values && values.isMissing(band);
                (ofMissing ? missing : usual)
                        .add(band.lane(
                                filled,
                                lane,
                                lanes,
                                first.shareOf(panel, layer.bottoms[at]),
                                first.shareOf(panel, layer.tops[at])));
            }
        }
        int number = layer.series.number();
        boolean tiled = kind == Kind.HISTOGRAM || lanes > 1;
        return List.of(
                new Figure.Blocks(number, "bar", usual, tiled),
                new Figure.Blocks(number, "missing-bar", missing, tiled));
    }

    private List<Figure> line(int panel, Layer layer) {
        Heights heights = heights(layer.series);
        double[] points = points(
                heights,
                panel,
                layer.tops,
                IntStream.range(0, layer.tops.length)
                        .filter(at -> !Double.isNaN(
                                drawn(layer.series, panel, bands.all().get(at)))));
        return Figure.line(layer.series.number(), points, kind == Kind.STEP, LinePlot.mostDotted(breakdown));
    }

    private List<Figure> area(int panel, Layer layer) {
        // Where there are no rows a sum is zero, but a mean is not.
        boolean means = breakdown.measure(layer.series.column()).isMean();
        int[] places = IntStream.range(0, layer.tops.length)
                .filter(at -> !means
                        || shown.stream()
                                .anyMatch(one -> !Double.isNaN(
                                        drawn(one, panel, bands.all().get(at)))))
                .toArray();
        double[] top = points(first, panel, layer.tops, IntStream.of(places));
        double[] back = points(
                first,
                panel,
                layer.bottoms,
                IntStream.range(0, places.length).map(at -> places[places.length - 1 - at]));
        int number = layer.series.number();
        boolean solid = request.isStacked() && shown.size() > 1;
        List<Figure> figures = new ArrayList<>(List.of(new Figure.Trace(
                number,
                solid ? "area" : "wash",
                DoubleStream.concat(DoubleStream.of(top), DoubleStream.of(back)).toArray(),
                true)));
        if (!solid || places.length == 1) {
            figures.addAll(Figure.line(number, top, false, 1));
        }
        return figures;
    }

    private double[] points(Heights heights, int panel, double[] levels, IntStream places) {
        return places.boxed()
                .flatMapToDouble(
                        at -> DoubleStream.of(bands.all().get(at).middle(), heights.shareOf(panel, levels[at])))
                .toArray();
    }

    private Probe.Spot spot(int panel, Bands.Band band) {
        boolean bars = kind == Kind.BAR || kind == Kind.HISTOGRAM;
        Area area = bars ? Area.band(band.from(), band.to()) : Area.band(band.middle(), band.middle());
        int at = bands.all().indexOf(band);
        List<Probe.Reading> readings = layers.get(panel).stream()
                .filter(layer -> totals(layer.series).rows(band.part(), panel, layer.series.part()) > 0)
                .map(layer -> new Probe.Reading(
                        layer.series.number(),
                        layer.series.name(),
                        breakdown.number(layer.series.column(), value(layer.series, panel, band)),
                        bars && !layer.series.second() ? Double.NaN : band.middle(),
                        heights(layer.series).shareOf(panel, layer.tops[at])))
                .toList();
        if (shown.size() != 1) {
            return new Probe.Spot(area, band.label(), readings);
        }
        Series only = shown.getFirst();
        String rows = "\n"
                + Wording.rows(
                        totals(only).rows(band.part(), panel, only.part()),
                        request.table().rows());
        String figure =
                "\n" + title(List.of(only.column())) + ": " + breakdown.number(only.column(), value(only, panel, band));
        return new Probe.Spot(
                area, band.label() + (only.column().isEmpty() ? rows : combined ? figure + rows : figure), List.of());
    }

    private String caption() {
        long rows = shown.stream()
                .filter(one -> one.column().equals(shown.getFirst().column()))
                .flatMapToLong(one -> rowCounts(one, true))
                .sum();
        return (bands instanceof ValueBands ? Figures.count(bands.all().size(), "value") + " in " : "")
                + breakdown.caption(rows);
    }

    private LongStream rowCounts(Series one, boolean onlyDrawn) {
        return panels().boxed()
                .flatMapToLong(panel -> bands.all().stream()
                        .filter(band -> !onlyDrawn || !Double.isNaN(drawn(one, panel, band)))
                        .mapToLong(band -> totals(one).rows(band.part(), panel, one.part())));
    }

    /** NaN where there is nothing to add up, though a count is then zero. */
    private double value(Series one, int panel, Bands.Band band) {
        return one.column().isEmpty() || totals(one).measured(band.part(), panel, one.part()) > 0
                ? totals(one).value(band.part(), panel, one.part())
                : Double.NaN;
    }

    /** NaN where the value has no place. At the edge it would pass for another, and bury those stacked on it. */
    private double drawn(Series one, int panel, Bands.Band band) {
        double value = value(one, panel, band);
        return heights(one).places(value) ? value : Double.NaN;
    }

    private String title(List<String> columns) {
        return breakdown.measureTitle(columns, combined) + bands.per();
    }

    private boolean isLine(Series one) {
        return kind.isLine() || one.second();
    }

    private Heights heights(Series one) {
        return one.second() ? second : first;
    }

    private Totals totals(Series one) {
        return requireNonNull(totals.get(one.column()));
    }

    private IntStream panels() {
        return IntStream.range(0, breakdown.panels().count());
    }
}
