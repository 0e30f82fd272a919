package furrow.app.chart;

import furrow.app.text.Visible;
import furrow.engine.chart.Binned;
import furrow.engine.chart.Bins;
import furrow.engine.chart.Interval;
import furrow.engine.chart.Likely;
import furrow.engine.chart.Measure;
import furrow.engine.chart.Period;
import furrow.engine.chart.Range;
import furrow.engine.chart.Scale;
import furrow.engine.chart.Split;
import furrow.engine.column.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A band for each bin of a column's values, as wide as the bin is on a ruler. */
record BinBands(String column, Binned division, Ruler ruler, List<Bands.Band> all, Axis axis, String per)
        implements Bands {
    /** Up to so many named periods, or values, are marked each by itself. */
    private static final int MOST_NAMED = 40;

    /** A period that the user chose is kept while its bins are at most so many times more than would look best. */
    private static final int CROWDING = 4;

    /** Bins over the part of x that is in view. */
    static BinBands alongX(Breakdown breakdown, int most) {
        Request request = breakdown.request();
        ChartState state = request.state();
        return of(
                request,
                state.x(),
                request.wholeX(breakdown.job()),
                state.zoomX(),
                state.per(),
                most,
                breakdown.width() / Ruler.MARK_WIDTH);
    }

    /** Bins over all of a column, for the side of a heat map. */
    static BinBands upward(Breakdown breakdown, String column, int most) {
        Scale whole = breakdown.request().scales().of(breakdown.job(), column, false, false);
        return of(breakdown.request(), column, whole, List.of(), "", most, breakdown.height() / Ruler.MARK_HEIGHT);
    }

    /** A band around each value of x, if there are at most so many. */
    static Optional<BinBands> atValues(Breakdown breakdown, int most) {
        Request request = breakdown.request();
        String x = request.state().x();
        Column column = request.column(x);
        Scale whole = request.wholeX(breakdown.job());
        if (!Likely.hasFew(breakdown.job(), column, most)) {
            return Optional.empty();
        }
        Split values = Split.of(breakdown.job(), column, most, Measure.COUNT, Split.Order.VALUE, request.zone());
        long[] keys = values.values().stream()
                .flatMapToLong(exact -> Ruler.key(column.type(), exact).stream())
                .filter(whole.range()::contains)
                .distinct()
                .toArray();
        return values.count() < values.different() || keys.length == 0
                ? Optional.empty()
                : Optional.of(around(breakdown, new Binned(column, Bins.startingAt(column.type(), keys)), whole, keys));
    }

    private static BinBands around(Breakdown breakdown, Binned binned, Scale whole, long[] keys) {
        Request request = breakdown.request();
        Scale scale =
                whole.showing(Request.zoomed(whole.range(), request.state().zoomX()));
        double step = IntStream.range(1, keys.length)
                .mapToDouble(at -> scale.share(keys[at]) - scale.share(keys[at - 1]))
                .reduce(1, Math::min);
        double half = step / (2 + 2 * step);
        int most = Math.min(keys.length, breakdown.width() / Ruler.MARK_WIDTH);
        Ruler ruler = new Ruler(scale, whole.range(), half, most, request.zone());
        List<@Nullable String> exact = new ArrayList<>();
        LongStream.of(keys).forEach(key -> exact.add(ruler.text(key)));
        List<String> labels = Wording.values(whole.range().type(), exact);
        // The neighbours of those in view are kept too, for a line to run on to.
        List<Band> bands = IntStream.range(0, keys.length)
                .filter(at ->
                        keys[Math.min(keys.length - 1, at + 1)] >= scale.range().first()
                                && keys[Math.max(0, at - 1)] <= scale.range().last())
                .mapToObj(
                        at -> new Band(at, ruler.share(keys[at]) - half, ruler.share(keys[at]) + half, labels.get(at)))
                .toList();
        String x = request.state().x();
        return new BinBands(x, binned, ruler, bands, Axis.of(breakdown.title(List.of(x)), ruler, Axis.Look.BARE), "");
    }

    private static BinBands of(
            Request request, String column, Scale whole, List<String> zoom, String per, int most, int marks) {
        Range view = Request.zoomed(whole.range(), zoom);
        Optional<Period> period = periodFor(whole.showing(view), per, most);
        Bins bins = period.map(chosen -> Bins.every(view, chosen, request.zone()))
                .orElseGet(() -> Bins.round(whole.showing(view), most, request.zone()));
        Scale scale = new Scale(
                view.equals(whole.range()) ? bins.range() : view,
                whole.logarithmic(),
                whole.gaps().alignedTo(bins));
        // Each whole number has a place as wide as the others, and its mark stands in the middle of that.
        double half = scale.cell() / 2;
        Ruler ruler = new Ruler(scale, whole.range(), half, marks, request.zone());
        List<Band> bands = new ArrayList<>();
        List<Axis.Mark> names = new ArrayList<>();
        for (int part = 0; part < bins.count(); part++) {
            Range bin = bins.range(part);
            double from = ruler.share(bin.first()) - half;
            double to = part == bins.count() - 1 ? ruler.share(bin.last()) + half : ruler.share(bin.last() + 1) - half;
            if (scale.gaps().skip(bin.first()) <= bin.last()) {
                Optional<String> name =
                        period.flatMap(chosen -> TickLabels.period(bin.type(), chosen, ruler.text(bin.first())));
                bands.add(new Band(
                        part,
                        from,
                        to,
                        name.orElseGet(() -> Wording.interval(bin.type(), Interval.of(bin, request.zone())))));
                name.ifPresent(label -> names.add(new Axis.Mark((from + to) / 2, label.replace("Week of ", ""), "")));
            }
        }
        Axis axis = Axis.of(Visible.of(request.pivot().title(List.of(column))), ruler, Axis.Look.BARE);
        return new BinBands(
                column,
                new Binned(request.column(column), bins),
                ruler,
                bands,
                names.isEmpty() || names.size() > MOST_NAMED ? axis : new Axis(axis.title(), names, axis.look(), ruler),
                period.map(chosen -> " per " + chosen).orElse(""));
    }

    private static Optional<Period> periodFor(Scale view, String per, int most) {
        if (!Period.suits(view.range())) {
            return Optional.empty();
        }
        long shortest = Period.fitting(view.range(), view.steps(CROWDING * most))
                .map(Period::seconds)
                .orElse(0L);
        return Period.named(per)
                .filter(chosen -> chosen.seconds() >= shortest)
                .or(() -> Period.fitting(view.range(), view.steps(most)));
    }

    @Override
    public Probe.Brush pick(int first, int last) {
        Bins bins = division.bins();
        Range picked = new Range(
                bins.range().type(),
                bins.range(all.get(first).part()).first(),
                bins.range(all.get(last).part()).last());
        return new Probe.Brush(area(first, last), List.of(Picks.within(column, picked, ruler.zone())), picked, null);
    }

    @Override
    public Optional<Band> find(@Nullable String exact) {
        int part = Ruler.key(ruler.range().type(), exact).stream()
                .mapToInt(division.bins()::of)
                .findFirst()
                .orElse(-1);
        return all.stream().filter(band -> band.part() == part).findFirst();
    }
}
