package furrow.engine.kernel;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.util.Objects.requireNonNull;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.ColumnWriter;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.PartedPool;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.StoredColumn;
import furrow.engine.column.TextBuffer;
import furrow.engine.column.TextPool;
import furrow.engine.memory.Region;
import furrow.engine.task.Job;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Makes text pools: for computed text, and for columns whose codes must mean the same. */
public final class Pools {
    /** A larger dictionary is not searched for new texts, and so is no longer known to be distinct once it has them. */
    private static final int MOST_SEARCHED = 1 << 18;

    private Pools() {}

    static boolean isSearchable(TextPool pool) {
        return pool.isDistinct() && pool.size() <= MOST_SEARCHED;
    }

    /** The codes of some of a dictionary's texts. */
    static Map<String, Long> codesIn(Job job, TextPool dictionary, Predicate<String> wanted) {
        Map<String, Long> codes = new ConcurrentHashMap<>();
        Morsels.scan(job, dictionary.entries(), (from, batch) -> {
            TextBuffer texts = batch.texts();
            for (int i = 0; i < batch.size; i++) {
                String text = texts.string(i);
                if (wanted.test(text)) {
                    codes.put(text, from + i);
                }
            }
        });
        return codes;
    }

    /**
     * The same values. Texts that come in pieces get a pool whose entries can be listed, unless they hardly repeat.
     * That loads the pieces that they come from.
     */
    public static Column compact(Job job, Column column) {
        if (column instanceof PatchedColumn patched) {
            return patched.over(job, compact(job, PatchedColumn.unpatched(patched)));
        }
        return column.pool() instanceof PartedPool parted ? Compaction.of(job, column, parted) : column;
    }

    /** The same texts, as codes into one pool. */
    public static List<Column> share(Job job, List<Column> given) {
        TextPool only = given.getFirst().pool();
        if (only != null && given.stream().allMatch(column -> only.equals(column.pool()))) {
            return given;
        }
        List<Column> columns =
                given.stream().map(column -> compact(job, column)).toList();
        List<Column> entries = new ArrayList<>();
        List<Column> codes = new ArrayList<>();
        Map<TextPool, Long> offsets = new HashMap<>();
        long size = 0;
        for (Column column : columns) {
            TextPool pool = column.pool();
            Column own =
                    pool == null || pool.size() > 2 * column.rows() + Batch.ROWS ? withOwnPool(job, column) : column;
            pool = requireNonNull(own.pool());
            if (offsets.putIfAbsent(pool, size) == null) {
                entries.add(pool.entries());
                size += pool.size();
            }
            codes.add(RelabelledColumn.plus(own, requireNonNull(offsets.get(pool))));
        }
        TextPool shared = requireNonNull(pack(job, entries, false).pool());
        return IntStream.range(0, codes.size())
                .<Column>mapToObj(
                        k -> new RelabelledColumn(codes.get(k), given.get(k).type(), shared, 0))
                .toList();
    }

    /** Writes the texts out into a new pool with an entry for each row. */
    public static Column withOwnPool(Job job, Column texts) {
        return pack(job, List.of(texts), false);
    }

    /** Writes texts that are known to differ from each other into a new dictionary. */
    public static Column asDictionary(Job job, Column distinctTexts) {
        return pack(job, List.of(distinctTexts), true);
    }

    /**
     * Gives each row a number that depends only on its text, working on the pool's entries if they are fewer than the
     * rows. The numbering sees no missing value; those stay missing.
     */
    public static Column numberTexts(Job job, Column texts, UnaryOperator<Column> numbering) {
        Column column = compact(job, texts);
        TextPool pool = column.pool();
        if (pool instanceof PartedPool
                && column instanceof LazyColumn
                && !Columns.bounds(job, column).missing()) {
            return numbering.apply(column);
        }
        Column coded = pool == null || pool.size() > column.rows() ? withOwnPool(job, column) : column;
        Column numbers = numbering.apply(requireNonNull(coded.pool()).entries());
        return GatheredColumn.of(numbers, RelabelledColumn.plus(coded, 0));
    }

    /** The size of the result is not known ahead, so each batch is put aside, and then all are joined. */
    static Column pack(Job job, List<Column> parts, boolean distinct) {
        long rows = parts.stream().mapToLong(Column::rows).sum();
        ColumnWriter codes = ColumnWriter.ofRowNumbers(job, rows, rows);
        ColumnWriter lengths = ColumnWriter.ofRowNumbers(job, rows, Integer.MAX_VALUE);
        Map<Long, Region> pieces = new ConcurrentHashMap<>();
        long written = 0;
        for (Column part : parts) {
            long offset = written;
            Morsels.scan(
                    job,
                    part,
                    (from, batch) -> pieces.put(offset + from, putAside(job, batch, offset + from, codes, lengths)));
            written += part.rows();
        }
        Column measured = lengths.finish();
        StoredColumn starts = Columns.offsets(job, measured);
        measured.regions(job::free);
        Region bytes = job.allocate(starts.get(rows));
        List<Map.Entry<Long, Region>> all = List.copyOf(pieces.entrySet());
        job.forEach(all.size(), index -> {
            Map.Entry<Long, Region> piece = all.get(index);
            bytes.segment()
                    .asSlice(starts.get(piece.getKey()))
                    .copyFrom(piece.getValue().segment());
            job.free(piece.getValue());
        });
        TextPool pool = new TextPool(starts, bytes.segment(), distinct, List.of(bytes));
        return new RelabelledColumn(codes.finish(), parts.getFirst().type(), pool, 0);
    }

    private static Region putAside(Job job, Batch batch, long row, ColumnWriter codes, ColumnWriter lengths) {
        TextBuffer texts = batch.texts();
        Region piece = job.allocate(texts.start(batch.size));
        MemorySegment.copy(texts.bytes(), 0, piece.segment(), JAVA_BYTE, 0, texts.start(batch.size));
        for (int i = 0; i < batch.size; i++) {
            batch.values[i] = row + i;
        }
        codes.write(row, batch);
        batch.reset(batch.size);
        for (int i = 0; i < batch.size; i++) {
            batch.values[i] = texts.length(i);
        }
        lengths.write(row, batch);
        return piece;
    }
}
