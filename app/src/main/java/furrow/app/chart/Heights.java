package furrow.app.chart;

import furrow.app.text.Notation;
import furrow.engine.chart.Range;
import furrow.engine.column.DataType;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Collects how low and how high each panel's figures reach on one axis, and then gives that axis. */
final class Heights {
    private static final int MOST_MARKS = 12;

    private final Range allowed;
    private final boolean logarithmic;
    private final int most;
    private final ZoneId zone;
    // One for each panel, or one for all.
    private final long[] lows;
    private final long[] highs;
    private final Map<Integer, Ruler> rulers = new HashMap<>();
    private Optional<Notation> notation = Optional.empty();

    /** {@code most} is how many marks fit. */
    Heights(Breakdown breakdown, DataType type, boolean logarithmic, boolean ownScales, int most) {
        this.logarithmic = logarithmic && type.isQuantity();
        this.most = Math.min(MOST_MARKS, most);
        allowed = Range.allowed(type, this.logarithmic);
        zone = breakdown.request().zone();
        lows = new long[ownScales ? breakdown.panels().count() : 1];
        highs = new long[lows.length];
        Arrays.fill(lows, Long.MAX_VALUE);
        Arrays.fill(highs, Long.MIN_VALUE);
    }

    /** The heights along y or the second axis, as the options say. */
    static Heights of(Breakdown breakdown, DataType type, boolean second, boolean turned) {
        Request request = breakdown.request();
        Heights heights = new Heights(
                breakdown,
                type,
                !second && request.uses(ChartState.Option.LOG_Y),
                request.uses(ChartState.Option.OWN_SCALES),
                turned ? breakdown.width() / Ruler.MARK_WIDTH : breakdown.height() / Ruler.MARK_HEIGHT + 1);
        List<String> columns =
                second ? List.of(request.state().second()) : request.state().y();
        heights.notation = columns.stream().findFirst().flatMap(request.pivot()::notation);
        return heights;
    }

    /** The values that have a place on the axis. */
    Range allowed() {
        return allowed;
    }

    /** Whether a double or a count has a place, as one that is infinite, or on a logarithmic axis too low, has not. */
    boolean places(double value) {
        return Double.isFinite(value) && (value > 0 || !logarithmic);
    }

    void include(int panel, long key) {
        if (allowed.contains(key)) {
            int own = panel % lows.length;
            lows[own] = Math.min(lows[own], key);
            highs[own] = Math.max(highs[own], key);
        }
    }

    /** For an axis of doubles or of counts. */
    void includeNumber(int panel, double value) {
        include(panel, key(value));
    }

    /** Makes room for bars: from zero, or on a logarithmic axis from below the lowest. */
    void includeBase(int panel, double height) {
        includeNumber(panel, logarithmic ? 0.8 * height : 0);
    }

    Ruler ruler(int panel) {
        return rulers.computeIfAbsent(panel % lows.length, own -> {
            long unit = key(1);
            Range found = lows[own] > highs[own]
                    ? new Range(allowed.type(), logarithmic ? unit : 0, unit)
                    : new Range(allowed.type(), lows[own], highs[own]);
            return Ruler.covering(found, logarithmic, most, zone);
        });
    }

    /** The place of a double or a count. One that has none, being infinite or too low, gets the nearest edge. */
    double shareOf(int panel, double value) {
        Ruler ruler = ruler(panel);
        return ruler.share(
                Math.clamp(key(value), ruler.range().first(), ruler.range().last()));
    }

    Axis axis(int panel, String title, Axis.Look look) {
        Axis plain = Axis.of(title, ruler(panel), look).fixed();
        return notation.map(own -> new Axis(plain.title(), TickLabels.written(plain.marks(), own), look, null))
                .orElse(plain);
    }

    private long key(double value) {
        return allowed.type().isDouble() ? Range.keyOf(value) : (long) value;
    }
}
