package furrow.engine.kernel;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.PartedPool;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.TextPool;
import furrow.engine.column.ValueText;
import furrow.engine.task.Job;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Joins the dictionaries of the pieces that some texts come from. It handles each entry once, and no row's text. */
final class Compaction {
    /** Up to this many entries are also made distinct, on one thread. */
    private static final int MOST_MERGED = 1 << 15;

    /** A view of this share of the rows is worth compacting the whole column for, which later queries then find. */
    private static final int WORTHWHILE_SHARE = 8;

    private final Job job;
    private final PartedPool pool;
    private final boolean[] used;
    private final AtomicBoolean anyMissing = new AtomicBoolean();

    private Compaction(Job job, PartedPool pool) {
        this.job = job;
        this.pool = pool;
        used = new boolean[pool.count()];
    }

    static Column of(Job job, Column texts, PartedPool pool) {
        LazyColumn lazy = LazyColumn.under(texts);
        Column whole = lazy == null ? null : lazy.compact();
        if (whole == null) {
            Compaction compaction = new Compaction(job, pool);
            Morsels.scan(job, texts, (_, batch) -> compaction.note(batch));
            if (lazy == null
                    || texts.rows() < lazy.rows() / WORTHWHILE_SHARE
                    || !lazy.kept().isComplete()) {
                return compaction.rewrite(texts);
            }
            if (!texts.equals(lazy)) {
                Morsels.scan(job, lazy, (_, batch) -> compaction.note(batch));
            }
            whole = lazy.keepCompact(compaction.rewrite(lazy));
        }
        return over(texts, whole);
    }

    private static Column over(Column view, Column whole) {
        return view instanceof GatheredColumn(Column source, Column rows)
                ? new GatheredColumn(over(source, whole), rows)
                : whole;
    }

    private void note(Batch codes) {
        Bounds range = Bounds.of(codes, false);
        if (range.missing()) {
            anyMissing.set(true);
        }
        int differing =
                range.isEmpty() ? 0 : PartedPool.partOf(range.min()) == PartedPool.partOf(range.max()) ? 1 : codes.size;
        for (int i = 0; i < differing; i++) {
            used[PartedPool.partOf(codes.values[i])] = true;
        }
    }

    private Column rewrite(Column texts) {
        IdentityHashMap<TextPool, Long> offsets = new IdentityHashMap<>();
        List<Column> entries = new ArrayList<>();
        long[] shifts = new long[used.length];
        long size = 0;
        for (int part = 0; part < used.length; part++) {
            if (used[part]) {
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
        Bounds places = Bounds.ofRows(size, anyMissing.get());
        Kernel shifting = (in, out) -> shift(in[0], shifts, out);
        Column numbers = DerivedColumn.of(DataType.INTEGER, shifting.bounded(_ -> places), texts);
        if (size > MOST_MERGED) {
            TextPool all = Pools.pack(job, entries, false).pool();
            return Columns.copy(job, new RelabelledColumn(numbers, DataType.TEXT, all, 0));
        }
        List<String> all = new ArrayList<>();
        entries.forEach(own -> Arrays.stream(ValueText.of(own, 0, (int) own.rows(), ZoneOffset.UTC))
                .forEach(text -> all.add(requireNonNull(text))));
        Column distinct = ArrayColumn.ofTexts(all);
        TextPool dictionary = Pools.asDictionary(
                        job, requireNonNull(distinct.pool()).entries())
                .pool();
        Column codes = Columns.copy(job, new RelabelledColumn(distinct, DataType.TEXT, dictionary, 0));
        return Columns.copy(job, new GatheredColumn(codes, numbers));
    }

    private static void shift(Batch codes, long[] shifts, Batch out) {
        codes.fillMissing(0);
        long[] from = codes.values;
        long[] to = out.values;
        for (int i = 0, size = out.size; i < size; i++) {
            to[i] = from[i] + shifts[PartedPool.partOf(from[i])];
        }
    }
}
