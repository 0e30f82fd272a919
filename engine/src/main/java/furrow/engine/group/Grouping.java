package furrow.engine.group;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Column;
import furrow.engine.column.GatheredColumn;
import furrow.engine.sort.Key;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.task.Job;
import java.util.List;

/** Finds the groups of equal keys, numbered in order of first appearance. Missing equals missing. */
public final class Grouping {
    private Grouping() {}

    public static Groups of(Job job, List<Column> columns) {
        try (Job.Step step = job.step("group")) {
            Key packed = null;
            for (Column column : columns) {
                Column values = column.type().isText() ? TextIdentity.of(job, column) : column;
                for (Key key : Key.encode(job, new SortKey(values, false, false))) {
                    packed = packed == null ? key : pack(job, packed, key);
                }
            }
            Groups groups = ofKey(job, requireNonNull(packed));
            step.rows(groups.rows(), groups.count());
            return groups;
        }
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
        Key numbered = HashGrouping.numberIfFew(job, key.codes());
        job.span().note(numbered != null ? "hash table" : "radix partitions");
        return numbered != null
                ? DirectGrouping.of(job, numbered.codes(), (int) numbered.max() + 1)
                : HashGrouping.partitioned(job, key.codes());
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
