package furrow.engine.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses the folders of table formats in which a log says which files count. They keep the files of replaced and
 * deleted rows beside the present ones, so all files together are not the table.
 */
public final class LoggedTables {
    /** Every name that {@link #formatOf} looks for first. */
    private static final Set<String> MARKS = Set.of("_delta_log", ".hoodie", "_spark_metadata", "metadata", "snapshot");

    private final Set<Path> cleared = new HashSet<>();
    private final Set<Path> unmarked = new HashSet<>();

    LoggedTables() {}

    /** Refuses a folder that is such a table, or a part of one. */
    public static void refuse(Path folder) {
        try {
            new LoggedTables().refuseWithin(folder.toRealPath());
        } catch (IOException e) {
            throw FileErrors.failed("read " + folder, e);
        }
    }

    /** A folder that has been listed anyway need not be searched for a log. */
    void noteContent(Path folder, String[] names) {
        if (Stream.of(names).noneMatch(MARKS::contains)) {
            unmarked.add(folder);
        }
    }

    /** Takes a path without links. The files of a log itself may be read. */
    void refuseWithin(Path folder) {
        String below = "";
        for (Path root = folder;
                root != null && !cleared.contains(root) && !FileSet.isHidden(below);
                root = root.getParent()) {
            String format = unmarked.contains(root) ? null : formatOf(root);
            if (format != null) {
                throw FileErrors.cannotRead(
                        root,
                        "it is " + format + " table, whose log says which of its files count. Furrow does not read"
                                + " that log, and all files together would give replaced and deleted rows too."
                                + " Export the table to Parquet, or query it through a database.");
            }
            below = String.valueOf(root.getFileName());
        }
        // Nothing above it is such a table, so the next walk may end at it, or at its parent.
        cleared.add(folder);
        if (folder.getParent() != null && !FileSet.isHidden(String.valueOf(folder.getFileName()))) {
            cleared.add(folder.getParent());
        }
    }

    private static @Nullable String formatOf(Path root) {
        if (Files.isDirectory(root.resolve("_delta_log"))) {
            return "a Delta Lake";
        }
        if (Files.isDirectory(root.resolve(".hoodie"))) {
            return "an Apache Hudi";
        }
        if (Files.isDirectory(root.resolve("_spark_metadata"))) {
            return "a Spark streaming";
        }
        if (holds(root.resolve("metadata"), "(v\\d+|\\d+-.*)(\\.gz)?\\.metadata\\.json(\\.gz)?|version-hint\\.text")) {
            return "an Apache Iceberg";
        }
        return holds(root.resolve("snapshot"), "snapshot-\\d+") && Files.isDirectory(root.resolve("manifest"))
                ? "an Apache Paimon"
                : null;
    }

    private static boolean holds(Path folder, String pattern) {
        String[] names = folder.toFile().list();
        return names != null && Stream.of(names).anyMatch(name -> name.matches(pattern));
    }
}
