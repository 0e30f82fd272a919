package furrow.engine.column;

import furrow.engine.memory.Region;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A nested column as it was imported, with some of its fields stored beside the text. They only spare the parsing: a
 * copy of the column has none, and gives the same values.
 */
public final class NestedColumn implements Column {
    private final Column text;
    private final Map<List<String>, Column> fields;

    public NestedColumn(Column text, Map<List<String>, Column> fields) {
        this.text = text;
        this.fields = fields;
    }

    /** The field under these keys, if it is stored for a column or for the one that it is a view of; else null. */
    public static @Nullable Column stored(Column column, List<String> keys) {
        if (column instanceof GatheredColumn(Column source, Column rows)) {
            Column field = stored(source, keys);
            return field == null ? null : GatheredColumn.of(field, rows);
        }
        return column instanceof NestedColumn nested ? nested.fields.get(keys) : null;
    }

    @Override
    public DataType type() {
        return text.type();
    }

    @Override
    public long rows() {
        return text.rows();
    }

    @Override
    public void read(long from, int count, Batch out) {
        text.read(from, count, out);
    }

    @Override
    public void gather(Batch rows) {
        text.gather(rows);
    }

    @Override
    public @Nullable TextPool pool() {
        return text.pool();
    }

    @Override
    public @Nullable Bounds bounds(long from, long to) {
        return text.bounds(from, to);
    }

    @Override
    public void regions(Consumer<Region> visitor) {
        text.regions(visitor);
        fields.values().forEach(field -> field.regions(visitor));
    }
}
