package furrow.engine.chart;

import furrow.engine.api.Api;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.task.Job;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The stretches of time without rows, such as nights and weekends, that an axis leaves out. Each shrinks to a point. */
@Api
public final class Gaps {
    public static final Gaps NONE = new Gaps(new long[0], new long[0], 1);

    /** Longer than an exchange's lunch break, and shorter than any night. */
    private static final int SHORTEST_SECONDS = 3 * 3600;

    private final long[] starts;
    private final long[] ends;
    private final long[] closedStarts;
    // How long after the last row each gap starts.
    private final long step;

    private Gaps(long[] starts, long[] ends, long step) {
        this.step = step;
        this.starts = starts;
        this.ends = ends;
        closedStarts = new long[starts.length];
        long removed = 0;
        for (int gap = 0; gap < starts.length; gap++) {
            closedStarts[gap] = starts[gap] - removed;
            removed += ends[gap] - starts[gap];
        }
    }

    /** The gaps in a column of dates or times with this extent. Each keeps the usual step from one row to the next. */
    public static Gaps of(Job job, Column times, Range extent) {
        if (extent.last() - extent.first() <= 0) {
            return NONE;
        }
        DataType type = times.type();
        long shortest =
                type.is(DataType.Kind.DATE) ? 2 : SHORTEST_SECONDS * type.unit().perSecond();
        List<Range> runs = Occupancy.runs(job, times, extent, shortest);
        long[] befores =
                runs.stream().limit(runs.size() - 1L).mapToLong(Range::last).toArray();
        long[] afters = runs.stream().skip(1).mapToLong(Range::first).toArray();
        long occupied = runs.stream().mapToLong(run -> run.last() - run.first()).sum();
        long narrowest = IntStream.range(0, afters.length)
                .mapToLong(gap -> afters[gap] - befores[gap])
                .min()
                .orElse(1);
        long step = occupied == 0
                ? narrowest
                : Math.clamp(occupied / Math.max(1, times.rows() - runs.size()), 1, narrowest);
        return between(LongStream.of(befores).map(last -> last + step).toArray(), afters, step);
    }

    /** The gaps cut down to whole bins, so that every bin with rows keeps its width. */
    public Gaps alignedTo(Bins bins) {
        long[] from = starts.clone();
        long[] to = ends.clone();
        for (int gap = 0; gap < from.length; gap++) {
            if (bins.range().contains(from[gap] - step)) {
                from[gap] = bins.range(bins.of(from[gap] - step)).last() + 1;
            }
            if (bins.range().contains(to[gap])) {
                to[gap] = bins.range(bins.of(to[gap])).first();
            }
        }
        return between(from, to, 1);
    }

    public boolean isEmpty() {
        return starts.length == 0;
    }

    /** The end of the gap that a time is in, or else the time itself. */
    public long skip(long key) {
        return open(close(key));
    }

    /** Where a time lies once the gaps before it are closed. */
    long close(long key) {
        int gap = lastAtMost(starts, key);
        return gap < 0 ? key : closedStarts[gap] + Math.max(0, key - ends[gap]);
    }

    /** The latest time that lies at this place once the gaps are closed. */
    long open(long closed) {
        int gap = lastAtMost(closedStarts, closed);
        return gap < 0 ? closed : ends[gap] + closed - closedStarts[gap];
    }

    private static Gaps between(long[] starts, long[] ends, long step) {
        int[] real = IntStream.range(0, starts.length)
                .filter(gap -> starts[gap] < ends[gap])
                .toArray();
        return new Gaps(
                IntStream.of(real).mapToLong(gap -> starts[gap]).toArray(),
                IntStream.of(real).mapToLong(gap -> ends[gap]).toArray(),
                step);
    }

    private static int lastAtMost(long[] sorted, long key) {
        int found = Arrays.binarySearch(sorted, key);
        return found >= 0 ? found : -found - 2;
    }
}
