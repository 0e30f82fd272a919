package furrow.engine.io.partition;

import furrow.engine.io.Listing;
import furrow.engine.io.LoggedTables;
import furrow.engine.table.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A folder of {@code key=value} folders with Parquet or {@code .ftab} files, as it was when it was listed. */
public final class Store {
    private final Path folder;
    private final List<String> keys = new ArrayList<>();
    private final List<List<@Nullable String>> texts = new ArrayList<>();
    private List<String> partitions = List.of("");
    private @Nullable Table values;

    private Store(Path folder) {
        this.folder = folder;
    }

    /** Lists the partitions without looking into them, but for the first that has files. Null if it is no store. */
    public static @Nullable Store at(Path folder) {
        if (!Files.isDirectory(folder)) {
            return null;
        }
        LoggedTables.refuse(folder);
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

    /** The path itself if it is a folder, and else the nearest one above it that exists. */
    static Path nearestFolder(Path path) {
        Path folder = path.toAbsolutePath();
        while (!Files.isDirectory(folder) && folder.getParent() != null) {
            folder = folder.getParent();
        }
        return folder;
    }

    static boolean isSaved(Path file) {
        return file.toString().endsWith(".ftab");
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

    /** A row for each partition. A key is text unless its values are all integers or all dates. */
    Table values() {
        if (values == null) {
            values = new Table(
                    keys,
                    IntStream.range(0, keys.size())
                            .mapToObj(level -> PartitionName.typed(texts(level)))
                            .toList());
        }
        return values;
    }

    /** A key's value in each partition, as its folder spells it. */
    List<@Nullable String> texts(int level) {
        while (texts.size() <= level) {
            List<@Nullable String> own = new ArrayList<>();
            for (String partition : partitions) {
                String name = partition.split("/", 0)[texts.size()];
                own.add(PartitionName.value(name.substring(name.indexOf('=') + 1)));
            }
            texts.add(own);
        }
        return texts.get(level);
    }

    /** The path of a partition below the folder. */
    public String name(int index) {
        return partitions.get(index);
    }

    /** The Parquet and {@code .ftab} files of a partition. */
    List<Path> files(int index) {
        Path partition = folder.resolve(partitions.get(index));
        return Listing.names(partition).stream()
                .filter(Store::isStored)
                .map(partition::resolve)
                .toList();
    }

    private boolean descend() {
        List<String> deeper = new ArrayList<>();
        String prefix = null;
        for (String partition : partitions) {
            for (String name : entries(partition)) {
                prefix = prefix == null ? name.substring(0, name.indexOf('=') + 1) : prefix;
                if (prefix.length() < 2
                        || !name.startsWith(prefix)
                        || (name.contains(".") && Files.isRegularFile(folder.resolve(partition + name)))) {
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
        return Listing.names(folder.resolve(partition));
    }
}
