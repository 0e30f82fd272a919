package furrow.app.chart;

import static java.util.Objects.requireNonNull;

import furrow.engine.chart.Likely;
import furrow.engine.chart.Range;
import furrow.engine.chart.Totals;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A count, a sum or a mean as a colour, in bands along x and in rows for the series column or for several columns. */
final class HeatPlot {
    private static final int CELL_WIDTH = 10;
    private static final int NAMED_ROW_HEIGHT = 4;
    private static final int BIN_HEIGHT = 10;

    private final Breakdown breakdown;
    private final ChartState state;
    private final Bands across;
    private final Bands side;
    private final Map<String, Totals> totals;
    private final List<Row> rows = new ArrayList<>();
    private final boolean logarithmic;
    private final DoubleSummaryStatistics values = new DoubleSummaryStatistics();
    private final Map<String, Long> counted = new HashMap<>();
    private boolean combined;

    /** One row of cells. Its band is a share of the whole side, and {@code place} is that band's number within its column. */
    private record Row(Series series, int place, Bands.Band band) {}

    private HeatPlot(Breakdown breakdown) {
        this.breakdown = breakdown;
        Request request = breakdown.request();
        state = request.state();
        logarithmic = request.uses(ChartState.Option.LOG_Y);
        across = Bands.alongX(breakdown, Math.max(3, breakdown.width() / CELL_WIDTH));
        int height = breakdown.height() / breakdown.shown().size();
        side = Range.suits(request.type(state.series()))
                        && !Likely.hasFew(breakdown.job(), request.column(state.series()), height / BIN_HEIGHT)
                ? BinBands.upward(breakdown, state.series(), Math.max(2, height / BIN_HEIGHT))
                : ValueBands.of(breakdown, state.series(), Math.max(2, height / NAMED_ROW_HEIGHT));
        totals = breakdown.perColumn(column -> Totals.of(
                breakdown.job(),
                List.of(across.division(), breakdown.panels(), side.division()),
                breakdown.measure(column)));
        breakdown.shown().forEach(this::addRows);
        for (int panel = 0; panel < breakdown.panels().count(); panel++) {
            measure(panel);
        }
    }

    static Plot of(Breakdown breakdown) {
        HeatPlot plot = new HeatPlot(breakdown);
        boolean any = plot.values.getCount() > 0;
        double spread = plot.values.getMax() - plot.values.getMin();
        Plot.Ramp ramp = new Plot.Ramp(
                plot.title() + (plot.logarithmic ? " (log scale)" : ""),
                any ? Wording.brief(plot.values.getMin(), spread) : "",
                any ? Wording.brief(plot.values.getMax(), spread) : "");
        return breakdown.plot(
                plot::content,
                ramp,
                false,
                breakdown.caption(plot.counted.values().stream().reduce(0L, Math::max)));
    }

    private void addRows(Series one) {
        boolean several = breakdown.shown().size() > 1;
        for (int place = 0; place < side.all().size(); place++) {
            Bands.Band own = side.all().get(place);
            double from = upward(one, own.from());
            double to = upward(one, own.to());
            String label =
                    !several ? own.label() : own.label().isEmpty() ? one.name() : own.label() + ", " + one.name();
            rows.add(new Row(one, place, new Bands.Band(own.part(), Math.min(from, to), Math.max(from, to), label)));
        }
    }

    /** Names read from the top down, and bins rise. */
    private double upward(Series one, double share) {
        double along = (one.number() + share) / breakdown.shown().size();
        return side instanceof BinBands ? along : 1 - along;
    }

    private void measure(int panel) {
        for (Row row : rows) {
            for (Bands.Band band : across.all()) {
                long count = totals(row).rows(band.part(), panel, row.band.part());
                combined |= count > 1;
                value(panel, band, row).ifPresent(value -> {
                    values.accept(value);
                    counted.merge(row.series.column(), count, Long::sum);
                });
            }
        }
    }

    private Plot.Content content(int panel) {
        Map<Integer, List<Area>> levels = new TreeMap<>();
        for (Row row : rows) {
            for (Bands.Band band : across.all()) {
                value(panel, band, row)
                        .ifPresent(value -> levels.computeIfAbsent(level(value), _ -> new ArrayList<>())
                                .add(cell(band, row)));
            }
        }
        List<Figure> figures = new ArrayList<>();
        levels.forEach((level, cells) -> figures.add(new Figure.Blocks(0, "heat-" + level, cells, true)));
        Axis names = new Axis(
                breakdown.title(List.of(state.series())),
                rows.stream()
                        .map(row -> new Axis.Mark(row.band.middle(), row.band.label(), ""))
                        .toList(),
                Axis.Look.NAMED,
                null);
        boolean binned = side instanceof BinBands && breakdown.shown().size() == 1;
        return new Plot.Content(across.axis(), binned ? side.axis().fixed() : names, null, figures, new Tiles(panel));
    }

    private int level(double value) {
        DoubleUnaryOperator scale = logarithmic ? Math::log : own -> own / 2;
        double low = scale.applyAsDouble(values.getMin());
        double share = (scale.applyAsDouble(value) - low) / (scale.applyAsDouble(values.getMax()) - low);
        return Double.isNaN(share)
                ? Plot.Ramp.LEVELS / 2
                : Math.min(Plot.Ramp.LEVELS - 1, (int) (share * Plot.Ramp.LEVELS));
    }

    private OptionalDouble value(int panel, Bands.Band band, Row row) {
        double value = totals(row).value(band.part(), panel, row.band.part());
        boolean drawn = totals(row).measured(band.part(), panel, row.band.part()) > 0
                && Double.isFinite(value)
                && (value > 0 || !logarithmic);
        return drawn ? OptionalDouble.of(value) : OptionalDouble.empty();
    }

    private static Area cell(Bands.Band band, Row row) {
        return new Area(band.from(), band.to(), row.band.from(), row.band.to());
    }

    private String title() {
        return breakdown.measureTitle(state.y(), combined) + across.per();
    }

    private Totals totals(Row row) {
        return requireNonNull(totals.get(row.series.column()));
    }

    /** Reads and picks the cells of a panel. */
    private final class Tiles implements Probe {
        private final int panel;

        Tiles(int panel) {
            this.panel = panel;
        }

        @Override
        public Optional<Spot> spot(double x, double y) {
            return across.near(x)
                    .flatMap(band -> touched(y, y).stream().findFirst().map(row -> {
                        long count = totals(row).rows(band.part(), panel, row.band.part());
                        String figure = state.y().isEmpty() || count == 0
                                ? ""
                                : title() + ": "
                                        + breakdown.number(
                                                row.series.column(),
                                                totals(row).value(band.part(), panel, row.band.part()));
                        String text = Stream.of(
                                        band.label(),
                                        row.band.label(),
                                        figure,
                                        Wording.rows(
                                                count,
                                                breakdown.request().table().rows()))
                                .filter(line -> !line.isEmpty())
                                .collect(Collectors.joining("\n"));
                        return new Spot(cell(band, row), text, List.of());
                    }));
        }

        @Override
        public Optional<Brush> brush(Area dragged) {
            List<Row> touched = touched(dragged.bottom(), dragged.top());
            return across.between(dragged.left(), dragged.right())
                    .filter(_ -> !touched.isEmpty())
                    .map(columns -> {
                        var places = touched.stream().mapToInt(Row::place).summaryStatistics();
                        Area area = columns.area()
                                .between(
                                        touched.stream()
                                                .mapToDouble(row -> row.band.from())
                                                .min()
                                                .orElseThrow(),
                                        touched.stream()
                                                .mapToDouble(row -> row.band.to())
                                                .max()
                                                .orElseThrow());
                        List<String> conditions = Stream.of(columns, side.pick(places.getMin(), places.getMax()))
                                .flatMap(brush -> brush.conditions().stream())
                                .toList();
                        return new Brush(area, conditions, columns.zoomX(), null);
                    });
        }

        @Override
        public List<Area> find(Map<String, @Nullable String> cells) {
            int part =
                    side.find(cells.get(state.series())).map(Bands.Band::part).orElse(-1);
            return across.find(cells.get(state.x())).stream()
                    .flatMap(band ->
                            rows.stream().filter(row -> row.band.part() == part).map(row -> cell(band, row)))
                    .toList();
        }

        private List<Row> touched(double bottom, double top) {
            return rows.stream()
                    .filter(row -> row.band.from() <= top && row.band.to() >= bottom)
                    .toList();
        }
    }
}
