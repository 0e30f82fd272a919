package furrow.engine.chart;

import furrow.engine.api.Api;
import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.column.ValueText;
import furrow.engine.group.Grouping;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.task.Job;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Divides rows by the value of a column. NaN counts as missing, and the missing values are a part like any other. It
 * lasts as long as its job.
 */
@Api
public final class Split extends Division {
    /** All rows in one part. */
    public static final Split WHOLE = new Split(new SequenceColumn(0, 0), new int[0], List.of(""), 1);

    private final Column slots;
    private final int[] partOfSlot;
    private final List<@Nullable String> values;
    private final long different;

    /** The order of the parts. */
    public enum Order {
        VALUE,
        APPEARANCE
    }

    private Split(Column slots, int[] partOfSlot, List<@Nullable String> values, long different) {
        this.slots = slots;
        this.partOfSlot = partOfSlot;
        this.values = values;
        this.different = different;
    }

    /** Whether the values can be told apart in a moment and in little memory. */
    public static boolean isAffordable(Job job, Column column) {
        return Frequencies.areAffordable(job, column);
    }

    /** A part for each value. If there are more than {@code most}, for those whose rows have the greatest measure. */
    public static Split of(Job job, Column column, int most, Measure rank, Order order, ZoneId zone) {
        Column keys = Frequencies.withoutNaN(column);
        Groups groups = Grouping.of(job, List.of(keys));
        Column all = GatheredColumn.of(keys, groups.firstRows(job));
        Column kept = groups.count() <= most
                ? new SequenceColumn(0, groups.count())
                : Frequencies.leaders(job, rank.byGroup(job, groups), most);
        SortKey key = new SortKey(order == Order.VALUE ? GatheredColumn.of(all, kept) : kept, false, true);
        kept = GatheredColumn.of(kept, Sort.order(job, List.of(key)));
        int count = (int) kept.rows();
        int[] partOfSlot = new int[Math.toIntExact(groups.slots().count())];
        Arrays.fill(partOfSlot, count);
        for (int part = 0; part < count; part++) {
            partOfSlot[(int) Columns.get(groups.slots().ofGroup(), Columns.get(kept, part))] = part;
        }
        List<@Nullable String> values = Arrays.asList(ValueText.of(GatheredColumn.of(all, kept), 0, count, zone));
        return new Split(groups.slots().ofRow(), partOfSlot, values, groups.count());
    }

    /** The exact text of each part's value, with null for the missing ones. */
    public List<@Nullable String> values() {
        return values;
    }

    /** How many different values there are, with those that got no part. */
    public long different() {
        return different;
    }

    /** The same parts, of which some get no rows. */
    public Split without(IntPredicate emptied) {
        int[] parts = IntStream.of(partOfSlot)
                .map(part -> part < count() && emptied.test(part) ? count() : part)
                .toArray();
        return isWhole() ? this : new Split(slots, parts, values, different);
    }

    public boolean isWhole() {
        return equals(WHOLE);
    }

    @Override
    public int count() {
        return values.size();
    }

    @Override
    Column column() {
        return slots;
    }

    @Override
    int settle(long from, long to) {
        return UNKNOWN;
    }

    @Override
    void locate(Batch batch, int[] parts) {
        long[] numbers = batch.values;
        for (int i = 0, size = batch.size; i < size; i++) {
            parts[i] = partOfSlot[(int) numbers[i]];
        }
    }
}
