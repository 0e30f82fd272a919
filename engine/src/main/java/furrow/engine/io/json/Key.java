package furrow.engine.io.json;

import com.fasterxml.jackson.core.io.SerializedString;
import furrow.engine.io.typed.ColumnCells;
import furrow.engine.io.typed.Finding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A place in the rows of one chunk: the row itself, a column, or something nested in one. */
final class Key {
    final SerializedString name;
    final Finding finding;

    /** Where its values go; null if they are only looked at, or skipped. */
    @Nullable
    ColumnCells cells;

    /** The column that it is in, while all the way down from there is by keys; null inside a list. */
    final @Nullable ColumnCells column;

    /** The keys from that column down. */
    final List<String> path;

    final Map<String, Key> fields = new HashMap<>();

    @Nullable
    Key items;

    /** The key that its last object began with, and the one that followed this key. They spare nearly every lookup. */
    @Nullable
    Key first;

    @Nullable
    Key next;

    /** The number of the last object that had this key. */
    long lastObject = -1;

    /** Whether a field has yet to ask for cells, which it does at its first plain value. */
    boolean asks;

    Key(String name, Finding finding, @Nullable ColumnCells column, List<String> path) {
        this.name = new SerializedString(name);
        this.finding = finding;
        this.column = column;
        this.path = path;
    }

    /** A column, which is skipped if it has no cells. */
    static Key ofColumn(String name, @Nullable ColumnCells cells) {
        Key key = new Key(name, cells == null ? new Finding() : cells.finding(), cells, List.of());
        key.cells = cells;
        return key;
    }

    /** A new key of the objects here, or null if they have too many to be told apart. */
    @Nullable
    Key addField(String key) {
        Finding found = finding.field(key);
        if (found == null) {
            return null;
        }
        Key field = new Key(
                key, found, column, Stream.concat(path.stream(), Stream.of(key)).toList());
        field.asks = column != null;
        fields.put(key, field);
        return field;
    }

    Key items() {
        if (items == null) {
            items = new Key("", finding.items(), null, List.of());
        }
        return items;
    }
}
