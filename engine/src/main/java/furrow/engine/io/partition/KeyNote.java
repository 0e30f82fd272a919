package furrow.engine.io.partition;

import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.io.Imported;
import furrow.engine.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The position and the type of each key that a Parquet file leaves to its folders, as in {@code 1:date:day}. pyarrow
 * cannot open a store whose files have the key too, and a folder's name does not tell the text 42 from the number.
 */
public final class KeyNote {
    /** The name of the note, and of the setting that shows it. */
    public static final String NOTE = "furrow.partition";

    private static final Map<String, DataType> TYPES =
            Map.of("date", DataType.DATE, "integer", DataType.INTEGER, "text", DataType.TEXT);
    private static final Pattern ENTRY = Pattern.compile("([1-9]\\d{0,5}):(date|integer|text):([^,]+)");

    private KeyNote() {}

    /** A key, with its position among all columns and the value that a folder gives it. */
    record Key(int position, String name, ConstantColumn value) {}

    static String of(Table table, List<String> keys) {
        return keys.stream()
                .sorted(Comparator.comparingInt(table::position))
                .map(key -> (table.position(key) + 1) + ":"
                        + table.column(table.position(key)).type() + ":" + PartitionName.encode(key))
                .collect(Collectors.joining(","));
    }

    /** A file's table with its keys put back. */
    public static Imported restored(Imported imported, Path file) {
        Table table = imported.table();
        List<Key> keys = read(imported.settings().get(NOTE), table.names(), file);
        if (keys.isEmpty()) {
            return imported;
        }
        List<String> names = new ArrayList<>(table.names());
        List<Column> columns = new ArrayList<>(table.columns());
        for (Key key : keys) {
            names.add(key.position, key.name);
            columns.add(key.position, key.value.repeated(table.rows()));
        }
        return imported.with(new Table(names, columns));
    }

    /**
     * The keys to insert among a file's columns, in turn. Other programs copy notes into files of their own, so a key
     * counts only if the file lacks it and lies in a folder that is named for it.
     */
    static List<Key> read(@Nullable String note, List<String> columns, Path file) {
        List<Key> keys = new ArrayList<>();
        if (note == null) {
            return keys;
        }
        Map<String, @Nullable String> folders =
                PartitionName.above(file.toAbsolutePath().normalize());
        for (Matcher entry = ENTRY.matcher(note); entry.find(); ) {
            String name = PartitionName.decode(entry.group(3));
            if (folders.containsKey(name) && !columns.contains(name)) {
                keys.add(new Key(
                        Math.min(Integer.parseInt(entry.group(1)) - 1, columns.size() + keys.size()),
                        name,
                        PartitionName.constant(
                                folders.remove(name), TYPES.getOrDefault(entry.group(2), DataType.TEXT))));
            }
        }
        return keys;
    }
}
