package furrow.app.chart;

import furrow.engine.chart.Bins;
import furrow.engine.chart.Gaps;
import furrow.engine.chart.Range;
import furrow.engine.chart.Scale;
import furrow.engine.chart.Ticks;
import furrow.engine.column.DataType;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values along an axis, and the round ones to mark.
 *
 * @param whole all values that there are
 * @param inset the share of the axis that lies before the first value, and after the last
 * @param most about how many marks fit
 */
record Ruler(Scale scale, Range whole, double inset, int most, ZoneId zone) {
    static final int MARK_WIDTH = 95;
    static final int MARK_HEIGHT = 36;

    /** A ruler for heights, widened to round values so that its marks reach both ends. */
    static Ruler covering(Range range, boolean logarithmic, int most, ZoneId zone) {
        Scale scale = new Scale(range, logarithmic, Gaps.NONE);
        long[] ticks = scale.ticks(Math.max(2, most), zone).keys();
        int last = ticks.length - (ticks.length > 2 && ticks[ticks.length - 2] == range.last() ? 2 : 1);
        Range round = new Range(range.type(), ticks[0], ticks[last]);
        // Counted from the steps, or the wider range could get coarser ones that miss its ends.
        return new Ruler(scale.showing(round), round, 0, logarithmic ? Math.max(most, last) : last, zone);
    }

    Range range() {
        return scale.range();
    }

    Ruler showing(Range range) {
        return new Ruler(scale.showing(range), whole, inset, most, zone);
    }

    double share(long key) {
        return inset + scale.share(key) * (1 - 2 * inset);
    }

    /** The place of a value, given as its exact text, if it is in view. */
    OptionalDouble share(@Nullable String exact) {
        return Ruler.key(range().type(), exact).stream()
                .filter(range()::contains)
                .mapToDouble(this::share)
                .findFirst();
    }

    /** The key of a value that is given as its exact text, unless it is missing or infinite. */
    static OptionalLong key(DataType type, @Nullable String exact) {
        return exact == null
                ? OptionalLong.empty()
                : Range.parse(type, List.of(exact, exact)).stream()
                        .mapToLong(Range::first)
                        .findFirst();
    }

    /** The value in view that is nearest to a place. */
    long at(double share) {
        return Math.clamp(
                scale.at(Math.clamp((share - inset) / (1 - 2 * inset), 0, 1)), range().first(), range().last());
    }

    /** The values between two places, widened to round ones. */
    Range snapped(double from, double to) {
        return new Range(range().type(), stepAt(from).first(), stepAt(to).last());
    }

    private Range stepAt(double share) {
        // A logarithmic axis tells apart far finer steps at its low end.
        Range near = scale.logarithmic()
                ? new Range(range().type(), range().first(), Math.max(at(share), at(share + 0.1)))
                : range();
        Bins steps = Bins.round(near, scale.steps(Probe.BRUSH_STEPS), zone);
        return steps.range(steps.of(at(share)));
    }

    String text(long key) {
        return range().text(key, zone);
    }

    /** What a reader must know of the values, to go after the axis' title. */
    String unit() {
        DataType.Kind kind = range().type().kind();
        List<String> facts = Stream.of(
                        kind == DataType.Kind.INSTANT ? zone.getId().replaceFirst("^Z$", "UTC") : "",
                        kind == DataType.Kind.DURATION ? "seconds" : "",
                        scale.logarithmic() ? "log scale" : "",
                        scale.gaps().isEmpty() ? "" : "gaps left out")
                .filter(fact -> !fact.isEmpty())
                .toList();
        return facts.isEmpty() ? "" : " (" + String.join(", ", facts) + ")";
    }

    List<Axis.Mark> marks() {
        Ticks ticks = scale.ticks(Math.max(2, most), zone);
        List<Long> keys = outsideGaps(ticks);
        boolean round = keys.size() >= 2;
        keys = round
                ? keys
                : Stream.of(range().first(), range().last()).distinct().toList();
        DataType type = range().type();
        List<String> exact = keys.stream().map(this::text).toList();
        boolean numbers = ticks.grain() == ChronoUnit.FOREVER;
        List<String> labels = numbers && round
                ? TickLabels.numbers(type, exact, scale.logarithmic())
                : exact.stream()
                        .map(text -> round ? TickLabels.time(type, text, ticks.grain()) : Wording.value(type, text))
                        .toList();
        boolean clock = round && !numbers && type.isTimestamp() && ticks.grain().isTimeBased();
        List<Axis.Mark> marks = new ArrayList<>();
        for (int at = 0; at < keys.size(); at++) {
            marks.add(new Axis.Mark(share(keys.get(at)), labels.get(at), clock ? TickLabels.day(exact.get(at)) : ""));
        }
        return marks;
    }

    /** A tick in a gap moves to where the rows go on, and a neighbour that would then be too close gives way. */
    private List<Long> outsideGaps(Ticks ticks) {
        List<Long> keys = new ArrayList<>();
        for (long tick : ticks.keys()) {
            long key = scale.gaps().skip(tick);
            boolean crowded =
                    !scale.gaps().isEmpty() && !keys.isEmpty() && share(key) - share(keys.getLast()) < 0.55 / most;
            if (range().contains(key) && !crowded) {
                keys.add(key);
            } else if (range().contains(key) && key != tick && ticks.grain().isTimeBased()) {
                keys.set(keys.size() - 1, key);
            }
        }
        return keys;
    }
}
