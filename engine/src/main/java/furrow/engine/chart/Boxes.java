package furrow.engine.chart;

import furrow.engine.api.Api;
import furrow.engine.column.Column;
import furrow.engine.task.Job;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The exact box of a box plot for each cell of some crossed divisions. */
@Api
public final class Boxes {
    private static final double WHISKER = 1.5;
    private static final int MOST_LISTED = 100;

    /** A fence is off by at most this many buckets while each quartile is off by one. */
    private static final int FENCE_REACH = 3;

    private final Cells cells;
    private final Map<Integer, Box> boxes = new HashMap<>();

    /**
     * The quartiles are interpolated as by R's {@code quantile}. The whiskers end at the furthest values within one and a
     * half times the box's length of it.
     *
     * @param outliers how many values lie beyond the whiskers
     * @param marks those values; of very many, the extremes and enough others to cover the same pixels
     */
    public record Box(
            long rows,
            double lowWhisker,
            double lowQuartile,
            double median,
            double highQuartile,
            double highWhisker,
            long outliers,
            List<Double> marks) {}

    private Boxes(Cells cells) {
        this.cells = cells;
    }

    /** Missing and infinite values are left out, and if asked, those that are not positive. */
    public static Boxes of(Job job, List<? extends Division> divisions, Column numbers, boolean positive) {
        Boxes result = new Boxes(new Cells(divisions));
        Column doubles = Measure.asDoubles(numbers);
        Extent.of(job, numbers, Range.allowed(numbers.type(), positive)).ifPresent(extent -> {
            Sieve sieve =
                    new Sieve(job, result.cells, doubles, extent.value(extent.first()), extent.value(extent.last()));
            int[] filled = IntStream.of(result.cells.chosen())
                    .filter(cell -> sieve.count(cell) > 0)
                    .toArray();
            do {
                IntStream.of(filled).forEach(cell -> result.boxes.put(cell, box(sieve, cell)));
            } while (sieve.refine());
        });
        return result;
    }

    /** The box in a part of each division, unless it has no values. */
    public Optional<Box> box(int... parts) {
        return Optional.ofNullable(boxes.get(cells.of(parts)));
    }

    private static Box box(Sieve sieve, int cell) {
        long rows = sieve.count(cell);
        double low = quantile(sieve, cell, rows, 0.25);
        double median = quantile(sieve, cell, rows, 0.5);
        double high = quantile(sieve, cell, rows, 0.75);
        double lowFence = low - WHISKER * (high - low);
        double highFence = high + WHISKER * (high - low);
        sieve.expect(cell, lowFence, FENCE_REACH);
        sieve.expect(cell, highFence, FENCE_REACH);
        long first = Math.min(rows - 1, sieve.countBelow(cell, lowFence));
        long last = Math.max(first, sieve.countBelow(cell, Math.nextUp(highFence)) - 1);
        long outliers = rows - (last - first + 1);
        DoubleStream marks = outliers <= MOST_LISTED
                ? LongStream.concat(LongStream.range(0, first), LongStream.range(last + 1, rows))
                        .mapToDouble(rank -> sieve.valueAt(cell, rank))
                : sieve.landmarks(cell).filter(value -> value < lowFence || value > highFence);
        return new Box(
                rows,
                sieve.valueAt(cell, first),
                low,
                median,
                high,
                sieve.valueAt(cell, last),
                outliers,
                marks.boxed().toList());
    }

    private static double quantile(Sieve sieve, int cell, long rows, double probability) {
        double rank = (double) (rows - 1) * probability;
        double fraction = rank - Math.floor(rank);
        double low = sieve.valueAt(cell, (long) rank);
        double high = fraction == 0 ? low : sieve.valueAt(cell, (long) rank + 1);
        return low == high ? low : (1 - fraction) * low + fraction * high;
    }
}
