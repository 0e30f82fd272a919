package furrow.engine.io.partition;

import furrow.engine.error.FurrowException;
import furrow.engine.io.ExportFormat;
import furrow.engine.io.FileErrors;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Replaces one partition of a store. A partition is one file, so one rename makes it wholly old or wholly new. */
public final class Replacement {
    private Replacement() {}

    /**
     * Takes the text of each key's value, outermost first.
     *
     * @param extension of the file; null for what the store has, or else Parquet
     */
    public static void write(
            Table table, Path store, Map<String, @Nullable String> keys, @Nullable String extension, Job job) {
        Store existing = Store.at(store);
        if (existing != null && !existing.keys().equals(List.copyOf(keys.keySet()))) {
            throw FurrowException.value(store + " is partitioned by " + String.join(", ", existing.keys()) + ", not by "
                    + String.join(", ", keys.keySet()));
        }
        if (existing == null && Store.visible(store).stream().anyMatch(name -> !name.contains("="))) {
            throw FurrowException.value(
                    store + " holds other things than partitions. Choose a new or an empty folder.");
        }
        Path folder = store;
        for (Map.Entry<String, @Nullable String> key : keys.entrySet()) {
            folder = makeFolder(folder, nameIn(folder, key.getKey(), key.getValue()));
        }
        List<String> old = Store.visible(folder);
        if (old.size() > 1
                || !old.stream()
                        .allMatch(name ->
                                Store.isStored(name) && (extension == null || name.endsWith("." + extension)))) {
            throw FurrowException.value(folder + " holds " + String.join(", ", old.subList(0, Math.min(3, old.size())))
                    + ". Only one file of the same format can be replaced in one step, so remove the folder first.");
        }
        boolean saved = existing != null && existing.firstFiles().stream().anyMatch(name -> name.endsWith(".ftab"));
        Path file = folder.resolve(
                old.isEmpty()
                        ? "data." + Objects.requireNonNullElse(extension, saved ? "ftab" : "parquet")
                        : old.getFirst());
        ExportFormat.of(file).write(table, file, job);
    }

    /** Other tools escape other characters. A second folder for the same value would double its rows. */
    private static String nameIn(Path parent, String key, @Nullable String value) {
        String own = PartitionName.of(key, value);
        List<String> same = Store.visible(parent).stream()
                .filter(name -> PartitionName.respelled(name).equals(own))
                .toList();
        if (same.size() > 1) {
            throw FurrowException.value(parent + " has this partition more than once, as " + String.join(" and ", same)
                    + ". Remove all but one first.");
        }
        return same.isEmpty() ? own : same.getFirst();
    }

    private static Path makeFolder(Path parent, String name) {
        Path folder = parent.resolve(name);
        try {
            Path real = Files.createDirectories(folder).toRealPath(LinkOption.NOFOLLOW_LINKS);
            if (!String.valueOf(real.getFileName()).equals(name)) {
                throw FurrowException.value("this disk takes " + name + " for the partition " + real.getFileName()
                        + ", whose rows would be lost");
            }
            return folder;
        } catch (IOException e) {
            throw FileErrors.failed("make the partition " + folder, e);
        }
    }
}
