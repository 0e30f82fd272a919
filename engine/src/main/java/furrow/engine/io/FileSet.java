package furrow.engine.io;

import static java.util.Objects.requireNonNull;

import furrow.engine.io.partition.PartitionName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of a folder or a pattern, which are read as one table.
 *
 * @param base the folder below which {@code key=value} names are columns
 * @param others the files of a folder that do not look like tables
 */
public record FileSet(Path base, List<Path> files, List<Path> others) {
    private static final int MOST_FILES = 20_000;

    /** The set that a path stands for, or null if it names one file. */
    public static @Nullable FileSet of(Path path) throws IOException {
        boolean folder = Files.isDirectory(path);
        if (!folder && (!isPattern(path) || Files.exists(path))) {
            return null;
        }
        Path whole = path.toAbsolutePath().normalize();
        Path base = whole;
        while (!folder && isPattern(base) && !Files.isDirectory(base)) {
            base = requireNonNull(base.getParent());
        }
        Path root = base.toRealPath();
        String pattern = folder ? "**" : base.relativize(whole).toString().replace('\\', '/');
        PathMatcher matcher = path.getFileSystem().getPathMatcher("glob:" + pattern.replace("**/", "{,**/}"));
        List<Path> found;
        try (Stream<Path> all = Files.walk(
                root,
                pattern.contains("**")
                        ? Integer.MAX_VALUE
                        : base.relativize(whole).getNameCount())) {
            found = all.filter(file -> Files.isRegularFile(file)
                            && matcher.matches(root.relativize(file))
                            && !isHidden(root.relativize(file).toString()))
                    .limit(MOST_FILES + 1)
                    .sorted()
                    .toList();
        }
        if (found.size() > MOST_FILES) {
            throw FileErrors.pastLimit(path, "it has more than 20,000 files. Open a part of it, as in 2024-*/*.csv.");
        }
        Map<Boolean, List<Path>> sorted =
                found.stream().collect(Collectors.partitioningBy(file -> !folder || isTable(file.toString())));
        if (requireNonNull(sorted.get(true)).isEmpty()) {
            throw FileErrors.cannotRead(
                    path,
                    folder
                            ? "it is a folder without tables, such as .csv or .parquet files"
                            : "no file matches this pattern");
        }
        return new FileSet(root, requireNonNull(sorted.get(true)), requireNonNull(sorted.get(false)));
    }

    /** The tables in some folders below a base, which may be none. */
    public static FileSet within(Path base, List<Path> folders) throws IOException {
        Path root = base.toRealPath();
        List<Path> files = new ArrayList<>();
        for (Path folder : folders) {
            try (Stream<Path> all = Files.walk(root.resolve(base.relativize(folder)))) {
                all.filter(file -> Files.isRegularFile(file)
                                && isTable(file.toString())
                                && !isHidden(root.relativize(file).toString()))
                        .sorted()
                        .forEach(files::add);
            }
            if (files.size() > MOST_FILES) {
                throw FileErrors.pastLimit(base, "this needs more than 20,000 of its files. Filter on its partitions.");
            }
        }
        return new FileSet(root, files, List.of());
    }

    /** Whether a relative path is one that systems and tools add, such as .DS_Store, _SUCCESS or Excel's lock file. */
    public static boolean isHidden(String path) {
        return path.matches("(?s)(.*[/\\\\])?(\\.|~\\$|_[^=/\\\\]*([/\\\\]|$)).*")
                && !path.matches("(?s)_[^/\\\\]*\\.(?i:csv|parquet)");
    }

    static boolean isTable(String path) {
        return path.matches(
                        "(?is).*\\.(csv|tsv|tab|txt|psv|parquet|pq|arrows?|feather|json|jsonl|ndjson|xlsx|ftab|zip)(\\.(gz|zst|bz2))?")
                && !path.matches("(?is)(.*[/\\\\])?(readme|license|licence)\\.txt");
    }

    /** The {@code key=value} folders above a file, with null for a missing value. */
    Map<String, @Nullable String> partitionOf(Path file) {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        Path relative = base.relativize(file);
        for (int level = 0; level < relative.getNameCount() - 1; level++) {
            String[] parts = relative.getName(level).toString().split("=", 2);
            if (parts.length == 2 && !parts[0].isEmpty()) {
                values.put(PartitionName.decode(parts[0]), PartitionName.value(parts[1]));
            }
        }
        return values;
    }

    private static boolean isPattern(Path path) {
        return path.toString().chars().anyMatch(c -> c == '*' || c == '?');
    }
}
