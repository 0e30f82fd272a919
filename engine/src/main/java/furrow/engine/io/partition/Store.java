package furrow.engine.io.partition;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.io.FileSet;
import furrow.engine.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A folder of {@code key=value} folders with Parquet or {@code .ftab} files, as it was when it was listed. */
public final class Store {
    private final Path folder;
    private final List<String> keys = new ArrayList<>();
    private List<String> partitions = List.of("");

    private Store(Path folder) {
        this.folder = folder;
    }

    /** Lists the partitions without looking into them, but for the first that has files. Null if it is no store. */
    public static @Nullable Store at(Path folder) {
        Store store = new Store(folder);
        while (store.descend()) {
            // Each level adds a key.
        }
        List<String> first = store.firstFiles();
        return !store.keys.isEmpty() && !first.isEmpty() && first.stream().allMatch(Store::isStored) ? store : null;
    }

    /** The names in the first partition that has any. A kill can leave a new one empty. */
    List<String> firstFiles() {
        return partitions.stream()
                .map(this::entries)
                .filter(names -> !names.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    static boolean isStored(String name) {
        return name.endsWith(".parquet") || name.endsWith(".ftab");
    }

    public Path folder() {
        return folder;
    }

    public List<String> keys() {
        return keys;
    }

    public int size() {
        return partitions.size();
    }

    /** A row for each partition. A key is text if its values are not all integers or all dates, or if it is asked to be. */
    public Table values(Set<String> asText) {
        List<Column> columns = new ArrayList<>();
        for (int level = 0; level < keys.size(); level++) {
            List<@Nullable String> texts = texts(level);
            columns.add(asText.contains(keys.get(level)) ? ArrayColumn.ofTexts(texts) : PartitionName.typed(texts));
        }
        return new Table(keys, columns);
    }

    /** For each key, the first partition with files whose value alone has the type that all values have together. */
    public List<Integer> typical() {
        List<Integer> found = new ArrayList<>();
        for (int level = 0; level < keys.size(); level++) {
            List<@Nullable String> texts = texts(level);
            DataType type = PartitionName.typed(texts).type();
            IntStream.range(0, size())
                    .filter(k ->
                            PartitionName.typed(texts.subList(k, k + 1)).type().equals(type)
                                    && !entries(partitions.get(k)).isEmpty())
                    .findFirst()
                    .ifPresent(found::add);
        }
        return found;
    }

    private List<@Nullable String> texts(int level) {
        List<@Nullable String> texts = new ArrayList<>();
        for (String partition : partitions) {
            String name = partition.split("/", 0)[level];
            texts.add(PartitionName.value(name.substring(name.indexOf('=') + 1)));
        }
        return texts;
    }

    public Path partition(int index) {
        return folder.resolve(partitions.get(index));
    }

    private boolean descend() {
        List<String> deeper = new ArrayList<>();
        String prefix = null;
        for (String partition : partitions) {
            for (String name : entries(partition)) {
                prefix = prefix == null ? name.substring(0, name.indexOf('=') + 1) : prefix;
                if (prefix.length() < 2 || !name.startsWith(prefix) || isStored(name)) {
                    return false;
                }
                deeper.add(partition + name + "/");
            }
        }
        if (prefix != null) {
            keys.add(PartitionName.decode(prefix.substring(0, prefix.length() - 1)));
            partitions = deeper;
        }
        return prefix != null;
    }

    private List<String> entries(String partition) {
        return visible(folder.resolve(partition));
    }

    /** The names in a folder, in order, without hidden files and markers. */
    static List<String> visible(Path folder) {
        String[] names = folder.toFile().list();
        return Stream.of(names == null ? new String[0] : names)
                .filter(name -> Character.isLetterOrDigit(name.charAt(0)) || !FileSet.isHidden(name))
                .sorted()
                .toList();
    }
}
