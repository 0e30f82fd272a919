package furrow.engine.io;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.io.partition.PartitionName;
import furrow.engine.kernel.Columns;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A partitioned store at one moment: the table of its readable partitions, and the keys of the others. */
public final class StoreView implements Table.Store {
    private final Path folder;
    private final Imported imported;
    private final Table fixed;
    private final List<Member> members;
    private final List<Gap> gaps;

    /** A partition that could not be read, with its keys as its folders spell them. */
    record Gap(Map<String, @Nullable String> keys, FurrowException failure) {}

    StoreView(Path folder, Imported rows, List<Member> members, List<Gap> gaps) {
        this.folder = folder;
        this.members = members;
        this.gaps = gaps;
        fixed = rows.table();
        imported = rows.with(fixed.following(this));
    }

    Imported imported() {
        return imported;
    }

    /** The store as it is now. It is the same table if nothing has changed. */
    public Table renewed(Importer importer, Job job) {
        return importer.read(folder, ImportOptions.DETECT, job, _ -> {}).table();
    }

    @Override
    public Table fixed() {
        return fixed;
    }

    public boolean hasGaps() {
        return !gaps.isEmpty();
    }

    @Override
    public void requireWhole() {
        requireSkipped(_ -> false);
    }

    /**
     * Throws unless all unreadable partitions are of no use to a query.
     *
     * @param isSkipped is given a partition's keys, as a table of one row
     */
    public void requireSkipped(Predicate<Table> isSkipped) {
        for (Gap gap : gaps) {
            List<String> names = new ArrayList<>();
            List<Column> values = new ArrayList<>();
            gap.keys.forEach((name, text) -> {
                DataType type = fixed.position(name) < 0
                        ? DataType.TEXT
                        : fixed.column(fixed.position(name)).type();
                Column value = PartitionName.constant(text, type);
                if (value.type().equals(type)) {
                    names.add(name);
                    values.add(value);
                }
            });
            if (!isSkipped.test(new Table(names, values))) {
                throw new FurrowException(gap.failure.category(), gap.failure.getMessage(), gap.failure);
            }
        }
    }

    /** Rows that were chosen from one sorted file have its key, as they would if that file were read alone. */
    public Table keyed(Table chosen, Job job) {
        for (Column column : chosen.key().isEmpty() ? chosen.columns() : List.<Column>of()) {
            if (column instanceof GatheredColumn view && fixed.columns().contains(view.source())) {
                Bounds rows = Columns.bounds(job, view.rowNumbers());
                long start = 0;
                for (Member member : members) {
                    long end = start + member.read().table().rows();
                    if (rows.min() >= start && rows.max() < end) {
                        return SortedBy.checked(chosen, SortedBy.claimOf(member.read()), job);
                    }
                    start = end;
                }
                break;
            }
        }
        return chosen;
    }
}
