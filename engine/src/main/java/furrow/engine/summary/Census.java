package furrow.engine.summary;

import static java.lang.Double.longBitsToDouble;
import static java.util.Objects.requireNonNull;

import furrow.engine.chart.Frequencies;
import furrow.engine.chart.Interval;
import furrow.engine.chart.Sampling;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.StoredColumn;
import furrow.engine.column.ValueText;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.IsMissing;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.task.Job;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The count of each present value: in all rows if that is affordable, else in a large sample.
 *
 * @param scale how many rows each counted one stands for
 */
record Census(Column values, Column counts, double scale) {
    private static final int COMMONEST = 10;
    /** Seen less often than this, a value's count in a sample says little about the whole. */
    private static final int TELLING_COUNT = 100;

    static Census of(Job job, Column column) {
        Column counted = Frequencies.areAffordable(job, column)
                ? column
                : Sampling.of(job, column, 4L * job.tuning().localSortRows());
        Frequencies all = Frequencies.of(job, counted);
        Column present = IsMissing.presentRows(job, all.values());
        double scale = counted.rows() == column.rows() ? 1 : (double) column.rows() / counted.rows();
        return new Census(GatheredColumn.of(all.values(), present), GatheredColumn.of(all.counts(), present), scale);
    }

    static List<Tally> scaled(List<Tally> tallies, double scale) {
        return tallies.stream()
                .map(tally -> new Tally(tally.values(), Math.round(tally.rows() * scale)))
                .toList();
    }

    static List<Tally> scaledIfCommon(List<Tally> tallies, double scale) {
        return scaled(
                tallies.stream().filter(tally -> tally.rows() >= TELLING_COUNT).toList(), scale);
    }

    boolean isSample() {
        return scale > 1;
    }

    List<Tally> commonest(Job job, ZoneId zone) {
        Column leaders = Frequencies.leaders(job, counts, COMMONEST);
        @Nullable String[] texts = ValueText.of(GatheredColumn.of(values, leaders), 0, (int) leaders.rows(), zone);
        List<Tally> tallies = IntStream.range(0, texts.length)
                .mapToObj(rank -> new Tally(
                        Interval.of(requireNonNull(texts[rank])), Columns.get(counts, Columns.get(leaders, rank))))
                .toList();
        return isSample() ? scaledIfCommon(tallies, scale) : tallies;
    }

    /**
     * The values at some percentages, or none without values. Numbers are interpolated as by {@code quantile()}; for a
     * time the earlier neighbour stands. Working from counts spares sorting the rows.
     */
    List<String> percentiles(Job job, int[] percents, ZoneId zone) {
        if (values.rows() == 0) {
            return List.of();
        }
        Column order = Sort.order(job, SortKey.ascending(List.of(values)));
        Column sorted = GatheredColumn.of(values, order);
        StoredColumn before = Columns.offsets(job, GatheredColumn.of(counts, order));
        long lastRank = before.get(values.rows()) - 1;
        return IntStream.of(percents)
                .mapToObj(percent -> {
                    long rank = lastRank * percent / 100;
                    int hundredths = (int) (lastRank * percent % 100);
                    long low = Columns.get(sorted, holderOf(rank, before));
                    long high = hundredths == 0 ? low : Columns.get(sorted, holderOf(rank + 1, before));
                    return between(low, high, hundredths, zone);
                })
                .toList();
    }

    private String between(long low, long high, int hundredths, ZoneId zone) {
        DataType type = values.type();
        if (low == high || !type.isQuantity()) {
            return ValueText.of(type, low, zone);
        }
        if (type.isDouble() && !Double.isFinite(longBitsToDouble(low) + longBitsToDouble(high))) {
            return ValueText.of(
                    (1 - hundredths / 100.0) * longBitsToDouble(low) + hundredths / 100.0 * longBitsToDouble(high));
        }
        BigDecimal from = new BigDecimal(ValueText.of(type, low, zone));
        BigDecimal to = new BigDecimal(ValueText.of(type, high, zone));
        BigDecimal value = from.add(to.subtract(from).multiply(BigDecimal.valueOf(hundredths, 2)));
        return type.isDouble()
                ? ValueText.of(value.doubleValue())
                : value.stripTrailingZeros().toPlainString();
    }

    /** The position of the value that sorting all rows would put at a rank. */
    private static long holderOf(long rank, StoredColumn before) {
        long low = 0;
        for (long high = before.rows() - 1; high - low > 1; ) {
            long middle = (low + high) >>> 1;
            if (before.get(middle) <= rank) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
