package furrow.engine.window;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.group.Groups;
import furrow.engine.group.Runs;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Morsels;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.kernel.RowSet;
import furrow.engine.kernel.Scatter;
import furrow.engine.memory.Region;
import furrow.engine.sort.Key;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows divided into partitions, each in an order. They are laid out one partition after the other, and an index into
 * that layout is a position. All that is derived is computed on first use, and shared by the calls on the window.
 */
public final class Window {
    private final Job job;
    private final Groups partitions;
    private final List<SortKey> order;
    private List<Key> keys = List.of();
    private boolean cameInOrder = true;
    private @Nullable Runs runs;
    private @Nullable Column positions;
    private @Nullable Cuts parts;
    private @Nullable Cuts peers;

    /** Rows that are equal in the order, as all are if it is empty, stay as they come. */
    public Window(Job job, Groups partitions, List<SortKey> order) {
        this.job = job;
        this.partitions = partitions;
        this.order = order;
    }

    Job job() {
        return job;
    }

    long rows() {
        return partitions.rows();
    }

    Groups partitions() {
        return partitions;
    }

    SortKey firstKey() {
        return order.getFirst();
    }

    Runs runs() {
        if (runs == null) {
            keys = Sort.packed(Sort.encode(job, order));
            cameInOrder = keys.stream().allMatch(key -> Sort.isAscending(job, key.codes()));
            runs = cameInOrder ? partitions.runs(job) : sorted();
        }
        return runs;
    }

    private Runs sorted() {
        try (Job.Step step = job.step("sort")) {
            step.rows(rows(), rows());
            return partitions.runsInOrderOf(job, keys);
        }
    }

    /** The position of each row. */
    Column positions() {
        if (positions == null) {
            Column rows = runs().order();
            positions = cameInOrder ? partitions.positions(job) : RowNumbers.invert(job, rows, rows());
        }
        return positions;
    }

    /** A view of a column by position. */
    public Column arranged(Column byRow) {
        return runs().arrange(byRow);
    }

    /** Like {@link #arranged}, but written out. */
    public Column laidOut(Column byRow) {
        return runs().layOut(job, byRow);
    }

    /** For each position, the first one of its partition. */
    public Column firstPositions() {
        return parts().firsts();
    }

    /** A view by row of values that go by position. */
    public Column byRow(Column byPosition) {
        return GatheredColumn.of(Columns.settle(job, byPosition), positions());
    }

    /** Like {@link #byRow}, for numbers from 0 to that of the rows. They go straight to their rows. */
    Column countsByRow(Column byPosition) {
        Column rows = runs().order();
        if (rows instanceof SequenceColumn) {
            return Columns.settle(job, byPosition);
        }
        Region counts = Scatter.fill(
                job,
                rows(),
                null,
                target -> Morsels.forEach(job, rows(), (_, from, to, scratch) -> {
                    Batch places = new Batch(to - from);
                    Morsels.scan(job, byPosition, from, to, scratch, (at, batch) -> {
                        rows.read(at, batch.size, places);
                        for (int i = 0; i < batch.size; i++) {
                            target.set(places.values[i], (int) batch.values[i]);
                        }
                    });
                }));
        return RowNumbers.column(counts, rows() + 1);
    }

    Cuts parts() {
        if (parts == null) {
            parts = Cuts.at(job, runs().starts());
        }
        return parts;
    }

    /** The runs of rows that are equal in the order. */
    Cuts peers() {
        if (peers == null) {
            peers = order.isEmpty() || rows() < 2 ? parts() : findPeers();
        }
        return peers;
    }

    private Cuts findPeers() {
        Column firsts = parts().firsts();
        List<Column> codes = keys.stream().map(Key::codes).toList();
        if (cameInOrder && changes(codes).count() == rows() - 1) {
            return Cuts.everywhere(rows());
        }
        List<Column> byPosition = new ArrayList<>(List.of(firsts));
        codes.forEach(column -> byPosition.add(Columns.flatten(job, arranged(column))));
        RowSet changes = changes(byPosition);
        return changes.count() == rows() - 1
                ? Cuts.everywhere(rows())
                : Cuts.at(
                        job,
                        Columns.stack(
                                job,
                                List.of(
                                        new SequenceColumn(0, 1),
                                        RelabelledColumn.plus(changes.rowNumbers(), 1),
                                        new SequenceColumn(rows(), 1))));
    }

    /** The rows that differ from the next one in some column. */
    private RowSet changes(List<Column> columns) {
        Kernel differs = (in, out) -> {
            long[] flags = out.values;
            Arrays.fill(flags, 0, out.size, 0);
            for (int k = 0; k < in.length; k += 2) {
                long[] own = in[k].values;
                long[] next = in[k + 1].values;
                for (int i = 0, size = out.size; i < size; i++) {
                    long difference = own[i] ^ next[i];
                    flags[i] |= (difference | -difference) >>> 63;
                }
            }
        };
        Column[] pairs = columns.stream()
                .flatMap(column -> Stream.of(
                        GatheredColumn.slice(column, 0, rows() - 1), GatheredColumn.slice(column, 1, rows() - 1)))
                .toArray(Column[]::new);
        return new RowSet(job, DerivedColumn.of(DataType.LOGICAL, differs, pairs));
    }
}
