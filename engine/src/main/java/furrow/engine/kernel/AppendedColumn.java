package furrow.engine.kernel;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ColumnWriter;
import furrow.engine.column.DataType;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.column.TextBuffer;
import furrow.engine.column.TextPool;
import furrow.engine.memory.Region;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Columns end to end, so that adding rows copies only the last, short one. A row is found through a balanced tree. */
public final class AppendedColumn implements Column {
    /** A part of more than so many morsels is never copied again. */
    private static final int FULL_MORSELS = 4;

    /** Two or more, as they are stored. Texts may have a pool each. */
    private final List<Column> parts;

    private final Column head;
    private final Column tail;
    private final long split;
    private final long rows;

    private AppendedColumn(List<Column> parts) {
        this.parts = parts;
        rows = parts.stream().mapToLong(Column::rows).sum();
        int count = 1;
        long before = parts.getFirst().rows();
        while (count < parts.size() - 1 && 2 * before < rows) {
            before += parts.get(count++).rows();
        }
        split = before;
        Column first = joined(parts.subList(0, count));
        Column second = joined(parts.subList(count, parts.size()));
        TextPool pool = first.pool();
        if (pool == null || pool.equals(second.pool())) {
            head = first;
            tail = second;
        } else {
            TextPool both = pool.followedBy(requireNonNull(second.pool()), false);
            head = inPool(first, both, 0);
            tail = inPool(second, both, pool.size());
        }
    }

    /** A stored column, or one of these, with the rows of another of its type at its end. A dictionary stays one. */
    public static Column of(Job job, Column column, Column added) {
        List<Column> parts = new ArrayList<>(column instanceof AppendedColumn both ? both.parts : List.of(column));
        TextPool pool = column.pool();
        boolean dictionary = pool != null && Pools.isSearchable(pool);
        Column last = dictionary ? coded(job, added, requireNonNull(pool)) : added;
        if (dictionary) {
            parts.replaceAll(part -> inPool(part, requireNonNull(last.pool()), 0));
        }
        boolean full = Morsels.count(job, parts.getLast().rows()) > FULL_MORSELS;
        parts.add(Columns.stack(job, full ? List.of(last) : List.of(parts.removeLast(), last)));
        return joined(parts);
    }

    private static Column joined(List<Column> parts) {
        return parts.size() == 1 ? parts.getFirst() : new AppendedColumn(parts);
    }

    /** Texts as codes of a dictionary, which gets those that it lacks at its end. */
    private static Column coded(Job job, Column texts, TextPool dictionary) {
        Map<String, Long> codes = Pools.codesIn(job, dictionary, _ -> true);
        List<String> added = new ArrayList<>();
        ColumnWriter writer = ColumnWriter.ofRowNumbers(job, texts.rows(), dictionary.size() + texts.rows());
        Batch batch = new Batch();
        for (long from = 0; from < texts.rows(); from += Batch.ROWS) {
            texts.read(from, (int) Math.min(Batch.ROWS, texts.rows() - from), batch);
            TextBuffer cells = batch.texts();
            for (int i = 0; i < batch.size; i++) {
                batch.values[i] = batch.isMissing(i)
                        ? 0
                        : codes.computeIfAbsent(cells.string(i), text -> {
                            added.add(text);
                            return dictionary.size() + added.size() - 1;
                        });
            }
            writer.write(from, batch);
        }
        TextPool pool = added.isEmpty()
                ? dictionary
                : Pools.asDictionary(
                                job,
                                dictionary.followedBy(TextPool.of(added), true).entries())
                        .pool();
        return new RelabelledColumn(writer.finish(), DataType.TEXT, pool, 0);
    }

    private static Column inPool(Column texts, TextPool pool, long offset) {
        if (pool.equals(texts.pool())) {
            return texts;
        }
        return texts instanceof RelabelledColumn view
                ? new RelabelledColumn(view.source(), texts.type(), pool, view.offset() + offset)
                : new RelabelledColumn(texts, texts.type(), pool, offset);
    }

    @Override
    public DataType type() {
        return head.type();
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public void read(long from, int count, Batch out) {
        if (from + count <= split) {
            head.read(from, count, out);
        } else if (from >= split) {
            tail.read(from - split, count, out);
        } else {
            new SequenceColumn(0, rows).read(from, count, out);
            gather(out);
        }
    }

    @Override
    public void gather(Batch batch) {
        int[] places = null;
        Batch late = null;
        int count = 0;
        for (int i = 0; i < batch.size; i++) {
            if (batch.values[i] >= split && !batch.isMissing(i)) {
                if (late == null || places == null) {
                    late = new Batch(batch.size);
                    places = new int[batch.size];
                }
                places[count] = i;
                late.values[count++] = batch.values[i] - split;
                batch.values[i] = 0;
            }
        }
        head.gather(batch);
        if (late == null || places == null) {
            return;
        }
        late.reset(count);
        tail.gather(late);
        for (int k = 0; k < count; k++) {
            int i = places[k];
            batch.values[i] = late.values[k];
            batch.missing[i >>> 6] &= ~(1L << i);
            if (late.isMissing(k)) {
                batch.setMissing(i);
            }
        }
    }

    @Override
    public @Nullable TextPool pool() {
        return head.pool();
    }

    @Override
    public @Nullable Bounds bounds(long from, long to) {
        Bounds first = from < split ? head.bounds(from, Math.min(to, split)) : Bounds.NONE;
        Bounds second = to > split ? tail.bounds(Math.max(0, from - split), to - split) : Bounds.NONE;
        return first == null || second == null ? null : first.union(second);
    }

    @Override
    public void regions(Consumer<Region> visitor) {
        head.regions(visitor);
        tail.regions(visitor);
    }
}
