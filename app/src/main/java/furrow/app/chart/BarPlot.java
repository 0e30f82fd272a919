package furrow.app.chart;

import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.engine.chart.Bars;
import furrow.engine.chart.Bins;
import furrow.engine.chart.Histogram;
import furrow.engine.chart.Interval;
import furrow.engine.chart.Range;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import furrow.engine.task.Job;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A histogram, or a bar for each value.
 *
 * @param lying whether the bars run to the right, which leaves room for their texts
 * @param choice the conditions that keep the rows of the bars from one up to another
 */
record BarPlot(
        Axis x, Axis y, String caption, List<Bar> bars, boolean lying, BiFunction<Integer, Integer, Brush> choice)
        implements Plot {
    private static final int BIN_WIDTH = 12;
    private static final int BAR_WIDTH = 8;
    private static final int LYING_BAR_HEIGHT = 19;
    private static final int LONGEST_LABEL = 28;
    private static final double GAP = 0.12;

    /** One bar, and the band across the whole plot that belongs to it. */
    record Bar(Area shape, Area band, boolean missing, String text) {}

    static BarPlot histogram(Job job, Request request) {
        String name = request.state().x();
        Range extent = request.extent(job, name);
        Bins bins = Bins.round(
                request.zoomed(extent, request.state().zoomX()), request.width() / BIN_WIDTH, request.zone());
        Histogram histogram = Histogram.of(job, request.column(name), bins);
        Range range = bins.range();
        // Each whole number has a place as wide as the others, and its mark stands in the middle of that.
        double cell = range.isDiscrete() ? 1 / ((double) range.last() - range.first() + 1) : 0;
        long tallest = IntStream.range(0, bins.count())
                .mapToLong(histogram::count)
                .max()
                .orElse(0);
        Range counts = request.rounded(new Range(DataType.INTEGER, 0, Math.max(1, tallest)));
        List<Bar> bars = new ArrayList<>();
        for (int index = 0; index < bins.count(); index++) {
            Range bin = bins.range(index);
            double from = index == 0 ? 0 : range.share(bin.first()) * (1 - cell);
            double to = index == bins.count() - 1 ? 1 : range.share(bin.last() + 1) * (1 - cell);
            String text = Wording.interval(range.type(), Interval.of(bin, request.zone())) + "\n"
                    + Wording.rows(histogram.count(index), request.table().rows());
            bars.add(new Bar(
                    new Area(from, to, 0, counts.share(histogram.count(index))), Area.band(from, to), false, text));
        }
        Axis edges = request.across(name, range, extent);
        List<Axis.Mark> marks = edges.marks().stream()
                .map(mark -> new Axis.Mark(mark.share() * (1 - cell) + cell / 2, mark.label()))
                .toList();
        return new BarPlot(
                new Axis(edges.title(), marks, range, extent),
                request.up("rows", counts, counts).fixed(),
                request.caption(histogram.rows()),
                bars,
                false,
                (first, last) -> {
                    Range picked = new Range(
                            range.type(),
                            bins.range(first).first(),
                            bins.range(last).last());
                    return new Brush(
                            Area.band(
                                    bars.get(first).band.left(),
                                    bars.get(last).band.right()),
                            List.of(Picks.within(name, picked, request.zone())),
                            picked,
                            null);
                });
    }

    static BarPlot byValue(Job job, Request request) {
        ChartState state = request.state();
        Column column = request.column(state.x());
        DataType type = column.type();
        boolean lying = type.isText();
        Bars.Measure measure = state.y().isEmpty()
                ? Bars.Measure.COUNT
                : state.measure().equals("mean") ? Bars.Measure.MEAN : Bars.Measure.SUM;
        String title = measure == Bars.Measure.COUNT
                ? "rows"
                : measure.name().toLowerCase(Locale.ROOT) + " of " + Visible.of(state.y());
        int most = Math.max(3, lying ? request.height() / LYING_BAR_HEIGHT : request.width() / BAR_WIDTH);
        Bars found = Bars.of(
                job, column, measure, state.y().isEmpty() ? column : request.column(state.y()), most, request.zone());
        Range heights = request.rounded(heightsOf(found, measure));
        int count = found.bars().size();
        List<Bar> bars = new ArrayList<>();
        List<Axis.Mark> marks = new ArrayList<>();
        for (Bars.Bar bar : found.bars()) {
            double from = (double) (lying ? count - 1 - bars.size() : bars.size()) / count;
            double to = from + 1.0 / count;
            double end = Double.isNaN(bar.height()) ? 0 : Math.clamp(bar.height(), -Double.MAX_VALUE, Double.MAX_VALUE);
            Area shape = Area.spanning(
                    from + GAP / count,
                    heights.share(0),
                    to - GAP / count,
                    heights.share(heights.key(BigDecimal.valueOf(end))));
            String value = Wording.value(type, bar.value());
            String height = measure == Bars.Measure.COUNT
                    ? ""
                    : title + ": " + Wording.value(DataType.DOUBLE, ValueText.of(bar.height())) + "\n";
            String text = value + "\n" + height + Wording.rows(bar.rows(), column.rows());
            bars.add(new Bar(
                    lying ? shape.turned() : shape,
                    lying ? Area.band(from, to).turned() : Area.band(from, to),
                    bar.value() == null,
                    text));
            marks.add(new Axis.Mark((from + to) / 2, Visible.cut(value, LONGEST_LABEL)));
        }
        Axis values = new Axis(Visible.of(state.x()), marks, null, null);
        Axis lengths = (lying ? request.across(title, heights, heights) : request.up(title, heights, heights)).fixed();
        String caption = count < found.values()
                ? "The " + count + " highest of " + Figures.count(found.values(), "value")
                : Figures.count(count, "value") + " in " + Figures.count(column.rows(), "row");
        return new BarPlot(lying ? lengths : values, lying ? values : lengths, caption, bars, lying, (first, last) -> {
            Area one = bars.get(first).band;
            Area other = bars.get(last).band;
            List<@Nullable String> picked = new ArrayList<>();
            found.bars().subList(first, last + 1).forEach(bar -> picked.add(bar.value()));
            return new Brush(
                    Area.spanning(one.left(), one.top(), other.right(), other.bottom()),
                    List.of(Picks.among(state.x(), type, picked)),
                    null,
                    null);
        });
    }

    @Override
    public Optional<Spot> spot(double x, double y) {
        return touched(new Area(x, x, y, y)).mapToObj(bars::get).findFirst().map(bar -> new Spot(bar.band, bar.text));
    }

    @Override
    public Optional<Brush> brush(Area dragged) {
        int[] touched = touched(dragged).toArray();
        return touched.length == 0
                ? Optional.empty()
                : Optional.of(choice.apply(touched[0], touched[touched.length - 1]));
    }

    private IntStream touched(Area area) {
        return IntStream.range(0, bars.size()).filter(index -> {
            Area band = bars.get(index).band;
            return band.left() <= area.right()
                    && band.right() >= area.left()
                    && band.bottom() <= area.top()
                    && band.top() >= area.bottom();
        });
    }

    /** Bars start at zero, so that their lengths can be compared. */
    private static Range heightsOf(Bars found, Bars.Measure measure) {
        var finite = DoubleStream.concat(
                        DoubleStream.of(0),
                        found.bars().stream().mapToDouble(Bars.Bar::height).filter(Double::isFinite))
                .summaryStatistics();
        Range all = Range.all(measure == Bars.Measure.COUNT ? DataType.INTEGER : DataType.DOUBLE);
        return new Range(
                all.type(), all.key(BigDecimal.valueOf(finite.getMin())), all.key(BigDecimal.valueOf(finite.getMax())));
    }
}
