package furrow.engine.group;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.GatheredColumn;
import furrow.engine.kernel.Morsels;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.sort.Key;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the groups of equal keys, numbered in order of first appearance. Missing equals missing. */
public final class Grouping {
    private static final int SAMPLE = 1 << 14;

    private Grouping() {}

    public static Groups of(Job job, List<Column> columns) {
        try (Job.Step step = job.step("group")) {
            Groups groups = byFirstAlone(job, columns);
            groups = groups != null ? groups : byAll(job, columns);
            step.rows(groups.rows(), groups.count());
            return groups;
        }
    }

    private static Groups byAll(Job job, List<Column> columns) {
        List<Key> keys = new ArrayList<>();
        columns.forEach(column -> keys.addAll(encode(job, column)));
        narrowWidestIfSparse(job, keys);
        return ofKey(
                job, keys.stream().reduce((high, low) -> pack(job, high, low)).orElseThrow());
    }

    static List<Key> encode(Job job, Column column) {
        return Key.encode(
                job, new SortKey(column.type().isText() ? TextIdentity.of(job, column) : column, false, false));
    }

    /**
     * An id followed by its name and address needs no text compared, if the others came with it through a join: each
     * then has one code in each group. Null if that is not so.
     */
    private static @Nullable Groups byFirstAlone(Job job, List<Column> columns) {
        List<Column> others = columns.subList(1, columns.size());
        if (columns.getFirst().type().isText()
                || others.stream()
                        .noneMatch(column -> column instanceof GatheredColumn
                                && column.pool() != null
                                && !column.pool().isDistinct())
                || others.stream().anyMatch(column -> column.type().isText() && column.pool() == null)) {
            return null;
        }
        Groups groups = byAll(job, columns.subList(0, 1));
        Column leaders = groups.spread(job, groups.firstRows(job));
        IdentityHashMap<Column, Boolean> settled = new IdentityHashMap<>();
        // The columns of one table share their row numbers, and it is enough if those agree.
        Predicate<Column> isLevel = column -> settled.computeIfAbsent(column, _ -> hasSameCodes(job, column, leaders));
        return others.stream()
                        .allMatch(column -> (column instanceof GatheredColumn view && isLevel.test(view.rowNumbers()))
                                || isLevel.test(column))
                ? groups
                : null;
    }

    private static boolean hasSameCodes(Job job, Column column, Column otherRows) {
        AtomicBoolean same = new AtomicBoolean(true);
        Morsels.forEach(job, column.rows(), (_, from, to, scratch) -> {
            Batch own = scratch.child(0);
            Batch other = scratch.child(1);
            for (long at = from; at < to && same.get(); at += Batch.ROWS) {
                int count = (int) Math.min(Batch.ROWS, to - at);
                column.read(at, count, own);
                GatheredColumn.of(column, otherRows).read(at, count, other);
                for (int row = 0; row < count; row++) {
                    if (own.isMissing(row) != other.isMissing(row)
                            || (own.values[row] != other.values[row] && !own.isMissing(row))) {
                        same.set(false);
                    }
                }
            }
        });
        return same.get();
    }

    /** The groups numbered in the order of their keys, missing first. */
    public static Groups sorted(Job job, List<Column> columns) {
        Groups groups = of(job, columns);
        Column firstRows = groups.firstRows(job);
        List<Column> keys = columns.stream()
                .map(column -> GatheredColumn.of(column, firstRows))
                .toList();
        return groups.reordered(job, Sort.order(job, SortKey.ascending(keys)));
    }

    /** Groups by an encoded key, and notes the strategy in the current span. */
    static Groups ofKey(Job job, Key key) {
        long rows = key.codes().rows();
        if (key.max() >= 0 && key.max() < Math.min(job.tuning().directSlots(), 4 * rows + 64)) {
            job.span().note("direct array");
            return DirectGrouping.of(job, key.codes(), (int) key.max() + 1);
        }
        if (rows > job.tuning().morselRows() && rows <= RowNumbers.LIMIT && Sort.isAscending(job, key.codes())) {
            job.span().note("keys in order");
            return RisingGrouping.of(job, key.codes());
        }
        Key numbered = HashGrouping.numberIfFew(job, key.codes());
        job.span().note(numbered != null ? "hash table" : "radix partitions");
        return numbered != null
                ? DirectGrouping.of(job, numbered.codes(), (int) numbered.max() + 1)
                : HashGrouping.partitioned(job, key.codes());
    }

    /** Time bins span a wide range with few values. Numbering those first can let all the keys together fit an array. */
    private static void narrowWidestIfSparse(Job job, List<Key> keys) {
        long rows = keys.getFirst().codes().rows();
        if (keys.size() == 1 || rows <= job.tuning().morselRows()) {
            return;
        }
        Key widest = Collections.max(keys, Comparator.comparingDouble(Grouping::range));
        double others = keys.stream().mapToDouble(Grouping::range).reduce(1, (x, y) -> x * y) / range(widest);
        double room = (double) Math.min(job.tuning().directSlots(), rows) / others;
        if (range(widest) > room && room >= 2) {
            Column sample = GatheredColumn.of(widest.codes(), RowNumbers.sample(rows, SAMPLE));
            if (ofKey(job, new Key(sample, widest.max())).count() <= Math.min(room, (double) sample.rows()) / 2) {
                keys.set(keys.indexOf(widest), narrow(job, widest));
            }
        }
    }

    private static double range(Key key) {
        return key.max() < 0 ? 0x1p64 : key.max() + 1.0;
    }

    /** Keys too wide to share a number are first replaced by their group numbers, which are narrower. */
    private static Key pack(Job job, Key first, Key second) {
        Key high = first.canPack(second) ? first : narrow(job, first);
        return high.pack(high.canPack(second) ? second : narrow(job, second));
    }

    private static Key narrow(Job job, Key key) {
        Groups.Slots slots = ofKey(job, key).slots();
        return Key.ofNumbers(slots.ofRow(), slots.count());
    }
}
