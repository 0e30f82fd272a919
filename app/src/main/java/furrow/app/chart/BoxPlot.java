package furrow.app.chart;

import static java.util.Objects.requireNonNull;

import furrow.app.text.Figures;
import furrow.engine.chart.Boxes;
import furrow.engine.chart.Likely;
import furrow.engine.column.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** A box with whiskers for each series in each band along x. */
final class BoxPlot {
    private static final int BOX_WIDTH = 17;
    private static final int LANE_WIDTH = 5;
    private static final int MOST_BOXES = 2000;
    private static final double FILLED = 0.7;
    private static final double THICKEST_BOX = 60;

    private final Breakdown breakdown;
    private final List<Series> shown;
    private final boolean turned;
    private final Bands bands;
    private final Map<String, Boxes> boxes;
    private final Heights heights;
    private final Map<String, Long> rows = new HashMap<>();

    private BoxPlot(Breakdown breakdown) {
        this.breakdown = breakdown;
        Request request = breakdown.request();
        shown = breakdown.shown();
        int lanes = Math.max(1, shown.size());
        int band = Math.max(BOX_WIDTH, LANE_WIDTH * lanes);
        String x = request.state().x();
        // Names are easiest to read down the side, as long as they all fit there.
        turned = !x.isEmpty()
                && request.type(x).isText()
                && Likely.hasFew(breakdown.job(), request.column(x), breakdown.height() / band);
        int affordable =
                MOST_BOXES / (breakdown.panels().count() * breakdown.parts().count());
        bands = Bands.alongX(breakdown, Math.max(2, Math.min(affordable, length() / band)));
        boolean logarithmic = request.uses(ChartState.Option.LOG_Y);
        boxes = breakdown.perColumn(column ->
                Boxes.of(breakdown.job(), breakdown.divisions(bands.division()), request.column(column), logarithmic));
        heights = Heights.of(breakdown, DataType.DOUBLE, false, turned);
        for (int panel = 0; panel < breakdown.panels().count(); panel++) {
            measure(panel);
        }
    }

    static Plot of(Breakdown breakdown) {
        BoxPlot plot = new BoxPlot(breakdown);
        String caption = breakdown.caption(plot.rows.values().stream().reduce(0L, Math::max));
        return breakdown.plot(plot::content, breakdown.legend(), plot.turned, caption);
    }

    private void measure(int panel) {
        for (Series one : shown) {
            bands.all().stream().flatMap(band -> box(one, panel, band).stream()).forEach(box -> {
                rows.merge(one.column(), box.rows(), Long::sum);
                Stream.concat(Stream.of(box.lowWhisker(), box.highWhisker()), box.marks().stream())
                        .forEach(value -> heights.includeNumber(panel, value));
            });
        }
    }

    private Plot.Content content(int panel) {
        ChartState state = breakdown.state();
        return new Plot.Content(
                bands.axis(),
                heights.axis(panel, breakdown.title(state.y()) + bands.per(), Axis.Look.RULED),
                null,
                shown.stream().flatMap(one -> figures(one, panel).stream()).toList(),
                new BandProbe(state.x(), bands, band -> spot(panel, band)));
    }

    private List<Figure> figures(Series one, int panel) {
        List<Area> bodies = new ArrayList<>();
        List<Area> whiskers = new ArrayList<>();
        List<Area> medians = new ArrayList<>();
        DoubleStream.Builder dots = DoubleStream.builder();
        DoubleUnaryOperator up = value -> heights.shareOf(panel, value);
        for (Bands.Band band : bands.all()) {
            double filled = Math.min(FILLED, THICKEST_BOX * shown.size() / (length() * (band.to() - band.from())));
            box(one, panel, band).ifPresent(box -> {
                Area body = band.lane(
                                filled,
                                shown.indexOf(one),
                                shown.size(),
                                up.applyAsDouble(box.lowQuartile()),
                                up.applyAsDouble(box.highQuartile()))
                        .narrowed(shown.size() == 1 ? 1 : 0.8);
                bodies.add(body);
                whiskers.add(body.narrowed(0)
                        .between(up.applyAsDouble(box.lowWhisker()), up.applyAsDouble(box.highWhisker())));
                whiskers.add(body.narrowed(0.5).at(up.applyAsDouble(box.lowWhisker())));
                whiskers.add(body.narrowed(0.5).at(up.applyAsDouble(box.highWhisker())));
                medians.add(body.at(up.applyAsDouble(box.median())));
                // Outliers that would lie on one pixel are drawn once.
                box.marks().stream()
                        .mapToDouble(value -> Math.rint(up.applyAsDouble(value) * 500) / 500)
                        .distinct()
                        .forEach(place ->
                                dots.add(body.narrowed(0).left()).add(place).add(1.6));
            });
        }
        return List.of(
                new Figure.Blocks(one.number(), "whisker", whiskers, false),
                new Figure.Blocks(one.number(), "box", bodies, false),
                new Figure.Blocks(one.number(), "median", medians, false),
                new Figure.Dots(one.number(), "points", dots.build().toArray()));
    }

    private Probe.Spot spot(int panel, Bands.Band band) {
        Area area = Area.band(band.from(), band.to());
        if (shown.size() == 1) {
            String facts =
                    box(shown.getFirst(), panel, band).map(BoxPlot::facts).orElse("No values");
            return new Probe.Spot(area, (band.label() + "\n" + facts).strip(), List.of());
        }
        List<Probe.Reading> readings = shown.stream()
                .flatMap(one -> box(one, panel, band).stream()
                        .map(box -> new Probe.Reading(
                                one.number(),
                                one.name(),
                                Wording.number(box.median()) + " (" + span(box.lowQuartile(), box.highQuartile()) + ")",
                                Double.NaN,
                                heights.shareOf(panel, box.median()))))
                .toList();
        return new Probe.Spot(area, (band.label() + "\nmedian (quartiles)").strip(), readings);
    }

    private static String facts(Boxes.Box box) {
        return "median: " + Wording.number(box.median())
                + "\nquartiles: " + span(box.lowQuartile(), box.highQuartile())
                + "\nwhiskers: " + span(box.lowWhisker(), box.highWhisker())
                + "\n" + Figures.count(box.rows(), "row") + ", " + Figures.count(box.outliers(), "outlier");
    }

    private static String span(double low, double high) {
        return Wording.number(low) + " to " + Wording.number(high);
    }

    private int length() {
        return turned ? breakdown.height() : breakdown.width();
    }

    private Optional<Boxes.Box> box(Series one, int panel, Bands.Band band) {
        return requireNonNull(boxes.get(one.column())).box(band.part(), panel, one.part());
    }
}
