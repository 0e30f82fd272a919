package furrow.app.chart;

import furrow.engine.chart.Division;
import furrow.engine.chart.Likely;
import furrow.engine.chart.Period;
import furrow.engine.chart.Range;
import furrow.engine.column.DataType;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An axis cut into bands, for the values of a column or for bins of them. It is what bars, boxes and candles stand in. */
sealed interface Bands permits ValueBands, BinBands {
    /** The most places that a line or an area gets before its rows are put in bins. */
    int MOST_EXACT_PLACES = 2000;

    /** The place of one part of the division. */
    record Band(int part, double from, double to, String label) {
        double middle() {
            return (from + to) / 2;
        }

        /** The middle share of it, cut into some lanes, of which this is one. */
        Area lane(double filled, int lane, int lanes, double bottom, double top) {
            double width = (to - from) * filled / lanes;
            double left = middle() + (lane - lanes / 2.0) * width;
            return new Area(left, left + width, Math.min(bottom, top), Math.max(bottom, top));
        }
    }

    /** What the bands are laid over. It lasts only as long as the job. */
    Division division();

    /** From the start of the axis on. */
    List<Band> all();

    Axis axis();

    /** What to add to the name of a measure, such as " per month". */
    String per();

    /** The rows of the bands from one up to another. */
    Probe.Brush pick(int first, int last);

    /** The band of a value, given as its exact text. */
    Optional<Band> find(@Nullable String exact);

    /** The bands along x that suit a request, at most so many. */
    static Bands alongX(Breakdown breakdown, int most) {
        Request request = breakdown.request();
        Kind kind = request.kind();
        String x = request.state().x();
        DataType type = request.type(x);
        boolean periodic = Period.named(request.state().per()).isPresent();
        if (!Range.suits(type) || (kind == Kind.BAR && !Range.isMoment(type))) {
            return ValueBands.of(breakdown, x, most);
        }
        if (kind.isComparison()) {
            return !periodic && Likely.hasFew(breakdown.job(), request.column(x), most)
                    ? ValueBands.of(breakdown, x, most)
                    : BinBands.alongX(breakdown, most);
        }
        // Rows that are candles already keep their own times, and ticks do not.
        boolean exact = !periodic
                && kind != Kind.HISTOGRAM
                && (kind != Kind.CANDLES || request.state().y().size() > 1);
        return (exact
                        ? BinBands.atValues(breakdown, kind == Kind.CANDLES ? 2 * most : MOST_EXACT_PLACES)
                        : Optional.<BinBands>empty())
                .orElseGet(() -> BinBands.alongX(breakdown, most));
    }

    /** The band nearest to a place, unless there are none. */
    default Optional<Band> near(double share) {
        return all().stream()
                .min(Comparator.<Band>comparingDouble(band -> Math.max(band.from - share, share - band.to))
                        .thenComparingDouble(band -> band.to - band.from));
    }

    /** The rows of the bands that lie between two places; for one place, of the nearest. */
    default Optional<Probe.Brush> between(double from, double to) {
        if (from == to) {
            return near(from).map(all()::indexOf).map(at -> pick(at, at));
        }
        int[] touched = IntStream.range(0, all().size())
                .filter(at -> all().get(at).from <= to && all().get(at).to >= from)
                .toArray();
        return touched.length == 0 ? Optional.empty() : Optional.of(pick(touched[0], touched[touched.length - 1]));
    }

    /** The area across a whole panel of the bands from one up to another. */
    default Area area(int first, int last) {
        return Area.band(all().get(first).from, all().get(last).to);
    }
}
