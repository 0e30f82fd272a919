package furrow.engine.kernel;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.Mark;
import furrow.engine.column.TextPool;
import furrow.engine.memory.Region;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Another column with other values in a few rows. Making it takes time for those rows alone. */
public final class PatchedColumn implements Column, Mark.Bearer {

    private final Column base;
    private final long[] rows;
    private final Cell[] cells;

    /** What is read for each cell: its bits, or the code of its text. */
    private final long[] values;

    private final @Nullable TextPool pool;

    /** A bit for the low part of each patched row's number, which spares a gather most of its searches. */
    private final long[] sieve;

    /**
     * A new value.
     *
     * @param bits for any type but text
     */
    public record Cell(boolean missing, long bits, String text) {
        public static final Cell MISSING = new Cell(true, 0, "");

        public static Cell of(long bits) {
            return new Cell(false, bits, "");
        }

        public static Cell of(String text) {
            return new Cell(false, 0, text);
        }
    }

    private PatchedColumn(Column base, long[] rows, Cell[] cells, long[] values, @Nullable TextPool pool) {
        this.base = base;
        this.rows = rows;
        this.cells = cells;
        this.values = values;
        this.pool = pool;
        sieve = new long[Integer.highestOneBit(rows.length | 256)];
        for (long row : rows) {
            sieve[wordOf(row)] |= 1L << row;
        }
    }

    /** A column with new values in some rows. They join its earlier ones, so that reading stays one step. */
    public static Column of(Job job, Column column, Map<Long, Cell> edits) {
        SortedMap<Long, Cell> all = new TreeMap<>(edits);
        if (column instanceof PatchedColumn earlier) {
            for (int k = 0; k < earlier.rows.length; k++) {
                all.putIfAbsent(earlier.rows[k], earlier.cells[k]);
            }
        }
        long[] rows = all.keySet().stream().mapToLong(Long::longValue).toArray();
        return rows.length == 0
                ? column
                : over(job, unpatched(column), rows, all.values().toArray(Cell[]::new));
    }

    /** A column as it was before its patch, if it has one. */
    public static Column unpatched(Column column) {
        return column instanceof PatchedColumn patched ? patched.base : column;
    }

    /** The same patch over a column that has the same values as its own. */
    Column over(Job job, Column alike) {
        return alike.equals(base) ? this : over(job, alike, rows, cells);
    }

    private static Column over(Job job, Column column, long[] rows, Cell[] cells) {
        long[] values = new long[rows.length];
        if (!column.type().isText()) {
            Arrays.setAll(values, k -> cells[k].bits);
            return new PatchedColumn(column, rows, cells, values, null);
        }
        Column base = column.pool() == null ? Pools.withOwnPool(job, column) : column;
        TextPool pool = requireNonNull(base.pool());
        boolean searched = Pools.isSearchable(pool);
        Set<String> wanted = Stream.of(cells).map(Cell::text).collect(Collectors.toSet());
        Map<String, Long> codes = searched ? Pools.codesIn(job, pool, wanted::contains) : new HashMap<>();
        List<String> added = new ArrayList<>();
        for (int k = 0; k < cells.length; k++) {
            values[k] = cells[k].missing
                    ? 0
                    : codes.computeIfAbsent(cells[k].text, text -> {
                        added.add(text);
                        return pool.size() + added.size() - 1;
                    });
        }
        return new PatchedColumn(
                base, rows, cells, values, added.isEmpty() ? pool : pool.followedBy(TextPool.of(added), searched));
    }

    @Override
    public Column marks() {
        Column earlier = requireNonNullElse(
                Mark.columnOf(base), ConstantColumn.missing(DataType.INTEGER).repeated(rows()));
        long[] marks = new long[rows.length];
        Arrays.fill(marks, Mark.EDITED.ordinal());
        Cell[] present = new Cell[rows.length];
        Arrays.fill(present, Cell.of(Mark.EDITED.ordinal()));
        return new PatchedColumn(earlier, rows, present, marks, null);
    }

    @Override
    public DataType type() {
        return base.type();
    }

    @Override
    public long rows() {
        return base.rows();
    }

    @Override
    public void read(long from, int count, Batch out) {
        base.read(from, count, out);
        out.pool = pool;
        for (int k = firstFrom(from); k < rows.length && rows[k] < from + count; k++) {
            put(k, (int) (rows[k] - from), out);
        }
    }

    @Override
    public void gather(Batch batch) {
        int[] found = null;
        for (int i = 0; i < batch.size; i++) {
            long row = batch.values[i];
            if ((sieve[wordOf(row)] >>> row & 1) != 0 && !batch.isMissing(i)) {
                int k = Arrays.binarySearch(rows, row);
                if (k >= 0) {
                    found = found == null ? new int[batch.size] : found;
                    found[i] = k + 1;
                }
            }
        }
        base.gather(batch);
        batch.pool = pool;
        for (int i = 0; found != null && i < batch.size; i++) {
            if (found[i] > 0) {
                put(found[i] - 1, i, batch);
            }
        }
    }

    private int wordOf(long row) {
        return (int) (row >>> 6) & (sieve.length - 1);
    }

    private void put(int k, int i, Batch out) {
        if (cells[k].missing) {
            out.setMissing(i);
        } else {
            out.values[i] = values[k];
            out.missing[i >>> 6] &= ~(1L << i);
        }
    }

    private int firstFrom(long row) {
        int found = Arrays.binarySearch(rows, row);
        return found < 0 ? ~found : found;
    }

    @Override
    public @Nullable TextPool pool() {
        return pool;
    }

    @Override
    public @Nullable Bounds bounds(long from, long to) {
        return widened(base.bounds(from, to), from, to);
    }

    @Override
    public @Nullable Bounds boundsOfNumbers(long from, long to) {
        Bounds bounds = widened(base.boundsOfNumbers(from, to), from, to);
        return bounds == null ? null : bounds.orMissing(type().isDouble() && IsMissing.allowsNaN(bounds));
    }

    private @Nullable Bounds widened(@Nullable Bounds known, long from, long to) {
        Bounds bounds = known;
        for (int k = firstFrom(from); bounds != null && k < rows.length && rows[k] < to; k++) {
            long value = type().isDouble() ? Bounds.ordered(values[k]) : values[k];
            bounds = cells[k].missing ? bounds.orMissing(true) : bounds.union(new Bounds(value, value, false));
        }
        return bounds;
    }

    @Override
    public long pieceEnd(long row) {
        return base.pieceEnd(row);
    }

    @Override
    public long unreadBytes(long from, long to, long enough) {
        return base.unreadBytes(from, to, enough);
    }

    @Override
    public void regions(Consumer<Region> visitor) {
        base.regions(visitor);
    }
}
