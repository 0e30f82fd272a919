package furrow.engine.kernel;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DistinctTexts;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.PartedPool;
import furrow.engine.column.TextBuffer;
import furrow.engine.column.TextPool;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joins the dictionaries of the pieces that some texts come from. It handles each entry once, and no row's text. */
final class Compaction {
    /** Entries are also made distinct, on one thread and on the heap, unless they are more than this. */
    private static final int MOST_MERGED = 1 << 22;

    private static final int MOST_DISTINCT = 1 << 19;
    private static final int MOST_DISTINCT_BYTES = 1 << 24;

    /** A view of this share of the rows is worth compacting the whole column for, which later queries then find. */
    private static final int WORTHWHILE_SHARE = 32;

    private final Job job;
    private final PartedPool pool;

    /** 1 for each part that the texts come from. */
    private final int[] used;

    private Compaction(Job job, PartedPool pool) {
        this.job = job;
        this.pool = pool;
        used = new int[pool.count()];
    }

    static Column of(Job job, Column texts, PartedPool pool) {
        LazyColumn lazy = LazyColumn.under(texts);
        Column whole = lazy == null ? null : lazy.compact();
        if (whole == null) {
            Compaction compaction = new Compaction(job, pool);
            compaction.findParts(texts);
            if (lazy == null
                    || texts.rows() < lazy.rows() / WORTHWHILE_SHARE
                    || !lazy.kept().isComplete()) {
                return compaction.rewrite(texts);
            }
            compaction.findParts(lazy);
            whole = lazy.keepCompact(compaction.rewrite(lazy));
        }
        return over(texts, whole);
    }

    private static Column over(Column view, Column whole) {
        return view instanceof GatheredColumn(Column source, Column rows)
                ? new GatheredColumn(over(source, whole), rows)
                : whole;
    }

    /** Notes the parts that some texts come from, and loads them. Row numbers tell that faster than codes do. */
    private void findParts(Column texts) {
        if (texts instanceof LazyColumn lazy) {
            Arrays.setAll(used, part -> lazy.source().rows(part) > 0 ? 1 : 0);
        } else if (texts instanceof GatheredColumn(LazyColumn lazy, Column rows)) {
            Morsels.scan(job, rows, (_, batch) -> note(batch, lazy.kept()::pieceOf, lazy.kept()::start));
        } else {
            Morsels.scan(job, texts, (_, batch) -> note(batch, PartedPool::partOf, PartedPool::firstCode));
        }
        int[] parts =
                IntStream.range(0, used.length).filter(part -> used[part] > 0).toArray();
        job.spread(parts.length, () -> k -> pool.parts().pool(parts[k]));
    }

    private void note(Batch batch, LongToIntFunction partOf, IntToLongFunction start) {
        if (batch.fillMissingAlike()) {
            int first = partOf.applyAsInt(batch.values[0]);
            int differing = batch.isWithin(start.applyAsLong(first), start.applyAsLong(first + 1)) ? 1 : batch.size;
            for (int i = 0; i < differing; i++) {
                used[partOf.applyAsInt(batch.values[i])] = 1;
            }
        }
    }

    private Column rewrite(Column texts) {
        IdentityHashMap<TextPool, Long> offsets = new IdentityHashMap<>();
        List<Column> entries = new ArrayList<>();
        long[] shifts = new long[used.length];
        long size = 0;
        for (int part = 0; part < used.length; part++) {
            if (used[part] > 0) {
                TextPool own = pool.parts().pool(part);
                if (offsets.putIfAbsent(own, size) == null) {
                    entries.add(own.entries());
                    size += own.size();
                }
                shifts[part] = requireNonNull(offsets.get(own)) - PartedPool.firstCode(part);
            }
        }
        if (size == 0 || size > texts.rows() / 2) {
            return texts;
        }
        DistinctTexts distinct = new DistinctTexts();
        int[] codes = size > MOST_MERGED ? null : merge(entries, (int) size, distinct);
        if (codes == null) {
            TextPool all = requireNonNull(Pools.pack(job, entries, false).pool());
            return recoded(texts, all, (in, out) -> shift(in[0], shifts, out));
        }
        Column dictionary =
                Pools.asDictionary(job, TextPool.of(distinct.entries(), true).entries());
        return recoded(texts, requireNonNull(dictionary.pool()), (in, out) -> lookUp(in[0], shifts, codes, out));
    }

    /** The number of each entry among the distinct ones; null if those are too many. */
    private int @Nullable [] merge(List<Column> entries, int size, DistinctTexts distinct) {
        int[] codes = new int[size];
        int done = 0;
        Batch batch = new Batch(size);
        for (Column own : entries) {
            for (long from = 0; from < own.rows(); from += batch.size) {
                job.monitor().checkCancelled();
                own.read(from, (int) Math.min(Batch.ROWS, own.rows() - from), batch);
                TextBuffer some = batch.texts();
                for (int i = 0; i < batch.size; i++) {
                    codes[done++] = distinct.numberOf(some.bytes(), some.start(i), some.end(i));
                }
                TextBuffer known = distinct.entries();
                if (known.size() > MOST_DISTINCT || known.start(known.size()) > MOST_DISTINCT_BYTES) {
                    return null;
                }
            }
        }
        return codes;
    }

    private Column recoded(Column texts, TextPool into, Kernel recoding) {
        Kernel bounded =
                recoding.bounded(in -> Bounds.ofRows(into.size(), in.getFirst().missing()));
        return Columns.copy(
                job, new DerivedColumn(texts.type(), texts.rows(), into, bounded, List.of(texts), Kernel::apply));
    }

    private static void shift(Batch codes, long[] shifts, Batch out) {
        long[] from = codes.values;
        long[] to = out.values;
        for (int i = 0, size = codes.fillMissingAlike() ? out.size : 0; i < size; i++) {
            to[i] = from[i] + shifts[PartedPool.partOf(from[i])];
        }
    }

    private static void lookUp(Batch codes, long[] shifts, int[] table, Batch out) {
        long[] from = codes.values;
        long[] to = out.values;
        for (int i = 0, size = codes.fillMissingAlike() ? out.size : 0; i < size; i++) {
            to[i] = table[(int) (from[i] + shifts[PartedPool.partOf(from[i])])];
        }
    }
}
