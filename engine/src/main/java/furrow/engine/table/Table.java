package furrow.engine.table;

import furrow.engine.api.Api;
import furrow.engine.column.Column;
import furrow.engine.column.GatheredColumn;
import furrow.engine.memory.Region;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An immutable list of named columns of one length. Tables share columns freely. */
@Api
public final class Table {
    /** How many rows of a remote table a {@linkplain #previewOf preview} has. */
    public static final int PREVIEW_ROWS = 1000;

    private static final int MOST_SEARCHES = 8;

    private final List<String> names;
    private final List<Column> columns;
    private final long rows;
    private final List<Index> indices;
    private final @Nullable Whole whole;
    private final @Nullable Store store;

    private final AtomicInteger searches = new AtomicInteger();

    /** Made after a few searches: most tables are only steps on the way, and some are very wide. */
    private volatile @Nullable Map<String, Integer> positions;

    /**
     * An order of the rows that lookups can search: ascending by the columns, missing values first.
     *
     * @param order the row numbers in that order, or null for the key, which is the table's own order
     */
    public record Index(List<String> columns, @Nullable Column order) {}

    public Table(List<String> names, List<Column> columns) {
        this(names, columns, List.of());
    }

    /** A table that has not been read, of which a preview holds the first rows. */
    public interface Whole {}

    /** The partitioned store that a table was read from. A variable that holds such a table follows the store. */
    public interface Store {
        /** The same rows as a table like any other, which stays as it is. */
        Table fixed();

        /** Throws if the table lacks the rows of a partition that could not be read. */
        void requireWhole();
    }

    public Table(List<String> names, List<Column> columns, List<Index> indices) {
        this(names, columns, indices, null, null);
    }

    private Table(
            List<String> names,
            List<Column> columns,
            List<Index> indices,
            @Nullable Whole whole,
            @Nullable Store store) {
        this.whole = whole;
        this.store = store;
        this.names = List.copyOf(names);
        this.columns = List.copyOf(columns);
        this.indices = List.copyOf(indices);
        this.rows = columns.isEmpty() ? 0 : columns.getFirst().rows();
        boolean even = names.size() == columns.size();
        for (Column column : this.columns) {
            even &= column.rows() == rows;
        }
        if (!even) {
            throw new IllegalArgumentException("a table needs one name for each column, and columns of one length");
        }
    }

    public Table asPreviewOf(Whole rest) {
        return new Table(names, columns, indices, rest, null);
    }

    public Table following(Store source) {
        return new Table(names, columns, indices, null, source);
    }

    /** Null unless this is a store's table just as it was read. No table that is made from it has one. */
    public @Nullable Store store() {
        return store;
    }

    /** What these are the first rows of; null unless this is a preview. */
    public @Nullable Whole previewOf() {
        return whole;
    }

    public long rows() {
        return rows;
    }

    public int width() {
        return columns.size();
    }

    public List<String> names() {
        return names;
    }

    public List<Column> columns() {
        return columns;
    }

    public Column column(int position) {
        return columns.get(position);
    }

    /** The position of the first column of this name, or -1. */
    public int position(String name) {
        Map<String, Integer> known = positions;
        if (known == null && searches.incrementAndGet() <= MOST_SEARCHES) {
            return names.indexOf(name);
        }
        if (known == null) {
            known = HashMap.newHashMap(names.size());
            for (int i = 0; i < names.size(); i++) {
                known.putIfAbsent(names.get(i), i);
            }
            positions = known;
        }
        return known.getOrDefault(name, -1);
    }

    public List<Index> indices() {
        return indices;
    }

    /** The columns by which the rows are known to be sorted. */
    public List<String> key() {
        return indices.stream()
                .filter(index -> index.order() == null)
                .findFirst()
                .map(Index::columns)
                .orElse(List.of());
    }

    /** The same table, known to be sorted by these columns. */
    public Table keyedBy(List<String> key) {
        return new Table(names, columns, key.isEmpty() ? List.of() : List.of(new Index(key, null)));
    }

    /** The indices that hold while only some columns stay as they are. Of the key, that may be the first part. */
    public List<Index> indicesOn(Predicate<String> intact) {
        return indices.stream()
                .map(index -> index.order() == null
                        ? new Index(index.columns().stream().takeWhile(intact).toList(), null)
                        : index)
                .filter(index ->
                        !index.columns().isEmpty() && index.columns().stream().allMatch(intact))
                .toList();
    }

    /** The same table, keyed by as many of another's first key columns as it shares, under whatever names. */
    public Table keyedLike(Table other) {
        return keyedBy(other.key().stream()
                .map(name -> columns.indexOf(other.column(other.position(name))))
                .takeWhile(at -> at >= 0 && position(names.get(at)) == at)
                .distinct()
                .map(names::get)
                .toList());
    }

    /** Some of the columns, with the indices that need no others. */
    public Table withColumns(List<Integer> kept) {
        List<String> keptNames = kept.stream().map(names::get).toList();
        return new Table(keptNames, kept.stream().map(columns::get).toList(), indicesOn(keptNames::contains));
    }

    public Table withoutColumns(Collection<Integer> dropped) {
        return withColumns(otherPositions(dropped));
    }

    /** The positions of all columns but these. */
    public List<Integer> otherPositions(Collection<Integer> excluded) {
        Set<Integer> lookup = new HashSet<>(excluded);
        return IntStream.range(0, width())
                .filter(position -> !lookup.contains(position))
                .boxed()
                .toList();
    }

    /** A view of some neighbouring rows. */
    public Table slice(long from, long count) {
        return from == 0 && count == rows
                ? this
                : new Table(
                        names,
                        columns.stream()
                                .map(column -> GatheredColumn.slice(column, from, count))
                                .toList());
    }

    /** Whether this only shows rows of another table, in all its columns. */
    public boolean isViewOf(Table other) {
        return names.equals(other.names)
                && IntStream.range(0, width())
                        .allMatch(position -> column(position) instanceof GatheredColumn view
                                && view.source().equals(other.column(position)));
    }

    /** This table's columns followed by those of another of the same length. */
    public Table beside(Table other) {
        return new Table(
                Stream.concat(names.stream(), other.names.stream()).toList(),
                Stream.concat(columns.stream(), other.columns.stream()).toList());
    }

    /** Names the memory that the table needs, for a lease to hold. */
    public void regions(Consumer<Region> visitor) {
        columns.forEach(column -> column.regions(visitor));
        for (Index index : indices) {
            if (index.order() != null) {
                index.order().regions(visitor);
            }
        }
    }
}
