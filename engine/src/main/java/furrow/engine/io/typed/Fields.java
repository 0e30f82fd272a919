package furrow.engine.io.typed;

import furrow.engine.cache.TextCoder;
import furrow.engine.column.DataType;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.Malformed;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The columns of a source. Some formats list them up front; in others they turn up along the way. */
public final class Fields {
    private static final int MOST = 100_000;

    /** A stored field costs a little for each row, even where it has no value. */
    private static final int MOST_INNER = 256;

    private final List<Field> all = new ArrayList<>();
    private final Map<String, Field> byName = new HashMap<>();
    private final Map<String, Field> inner = new LinkedHashMap<>();
    private final Supplier<TextCoder> newCoder;
    private final ImportOptions options;

    Fields(ImportOptions options, Supplier<TextCoder> newCoder) {
        this.options = options;
        this.newCoder = newCoder;
    }

    /** Adds a column after those there are. The type is null if only the values can tell. */
    public synchronized Field add(String name, @Nullable DataType type) {
        Field field = create(name, Long.MIN_VALUE + all.size());
        if (type != null) {
            field.widen(type);
        }
        return field;
    }

    synchronized Field named(String name, long place) {
        Field field = byName.get(name);
        field = field == null ? create(name, place) : field;
        field.seenAt(place);
        return field;
    }

    /** Adds a column that no key of the source's can mean, whatever its name. */
    public synchronized Field addApart(String name) {
        Field field = add(name, null);
        byName.remove(name, field);
        return field;
    }

    /** The place to store a field of a nested column, by its name in the cache file; null if enough others have one. */
    synchronized @Nullable Field inner(String name) {
        if (!inner.containsKey(name) && inner.size() < MOST_INNER) {
            Field field = new Field(all.size(), name, 0, newCoder);
            field.inner = true;
            all.add(field);
            inner.put(name, field);
        }
        return inner.get(name);
    }

    synchronized List<Field> inner() {
        return List.copyOf(inner.values());
    }

    public synchronized Field get(int index) {
        return all.get(index);
    }

    synchronized int size() {
        return all.size() - inner.size();
    }

    /** The names that the source gave its columns, in their order. */
    public List<String> names() {
        return inOrder().stream().map(field -> field.name).toList();
    }

    synchronized List<Field> inOrder() {
        return all.stream()
                .filter(field -> !field.inner)
                .sorted(Comparator.comparingLong(field -> field.seenAt(Long.MAX_VALUE)))
                .toList();
    }

    /** See {@link Field#startAgainTrimmed}. */
    synchronized boolean startAgainTrimmed() {
        boolean any = false;
        for (Field field : all) {
            any |= field.startAgainTrimmed();
        }
        return any;
    }

    private Field create(String name, long place) {
        requireAtMost(size() + 1);
        Field field = new Field(all.size(), name, place, newCoder);
        if (options.wantsText(name, size())) {
            field.widen(DataType.TEXT);
        }
        all.add(field);
        byName.putIfAbsent(name, field);
        return field;
    }

    /** Refuses a number of columns that is past the limit. */
    public static void requireAtMost(int columns) {
        if (columns > MOST) {
            throw new Malformed("it has more than 100,000 columns, which is the limit");
        }
    }
}
