package furrow.engine.group;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.Morsels;
import furrow.engine.sort.Key;
import furrow.engine.sort.Sort;
import furrow.engine.task.Job;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Groups keys of a small range, which serve as slots themselves. It has only to find where each first appears. */
final class DirectGrouping {
    private static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(long[].class);

    private final long unseen;
    private final long[] firstRows;
    private final AtomicInteger seen = new AtomicInteger();
    private final AtomicLong latestDiscovery = new AtomicLong();

    private DirectGrouping(long rows, int slots) {
        unseen = rows;
        firstRows = new long[slots];
        Arrays.fill(firstRows, unseen);
    }

    static Groups of(Job job, Column keys, int slots) {
        DirectGrouping search = new DirectGrouping(keys.rows(), slots);
        Morsels.forEach(job, keys.rows(), (_, from, to, batch) -> {
            for (long at = from; at < to && !search.isCompleteBefore(at); at += Batch.ROWS) {
                keys.read(at, (int) Math.min(Batch.ROWS, to - at), batch);
                search.look(at, batch);
            }
        });
        Column first = ArrayColumn.of(DataType.INTEGER, search.firstRows);
        Column order = Sort.orderByKeys(job, List.of(new Key(first, search.unseen)));
        Column slotOfGroup = GatheredColumn.slice(order, 0, search.seen.get());
        Column firstRows = Columns.copy(job, GatheredColumn.of(first, slotOfGroup));
        return new Groups(new Groups.Slots(keys, slots, slotOfGroup), firstRows);
    }

    /** Dense keys have usually all appeared within the first few rows, and the rest need not be read. */
    private boolean isCompleteBefore(long row) {
        return seen.get() == firstRows.length && latestDiscovery.get() < row;
    }

    private void look(long from, Batch keys) {
        int discovered = 0;
        long[] values = keys.values;
        for (int i = 0, size = keys.size; i < size; i++) {
            if (firstRows[(int) values[i]] > from + i) {
                discovered += lower((int) values[i], from + i);
            }
        }
        if (discovered > 0) {
            latestDiscovery.accumulateAndGet(from + keys.size - 1, Math::max);
            seen.addAndGet(discovered);
        }
    }

    /** Returns 1 if the slot had not been seen. */
    private int lower(int slot, long row) {
        for (long known = firstRows[slot]; known > row; known = (long) ELEMENT.getVolatile(firstRows, slot)) {
            if (ELEMENT.compareAndSet(firstRows, slot, known, row)) {
                return known == unseen ? 1 : 0;
            }
        }
        return 0;
    }
}
