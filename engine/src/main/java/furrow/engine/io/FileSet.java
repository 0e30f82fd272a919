package furrow.engine.io;

import static java.util.Objects.requireNonNull;

import furrow.engine.io.partition.PartitionName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * The files of a folder or a pattern, which are read as one table.
 *
 * @param base the folder below which {@code key=value} names are columns
 * @param others the files of a folder that do not look like tables, and second names for files that it has
 */
public record FileSet(Path base, List<Path> files, List<Path> others) {
    private static final int MOST_FILES = 20_000;
    private static final Pattern HIDDEN = Pattern.compile("(?s)(.*[/\\\\])?(\\.|~\\$|_[^=/\\\\]*([/\\\\]|$)).*");
    private static final Pattern SHOWN = Pattern.compile("(?s)_[^/\\\\]*\\.(?i:csv|parquet)");
    private static final String COMPRESSED = "(\\.(gz|zst|bz2|xz|lz4))?";
    private static final Pattern TABLE = Pattern.compile(
            "(?is).*\\.(csv|tsv|tab|txt|psv|parquet|pq|arrows?|feather|json|jsonl|ndjson|xls[xm]|ftab|zip|tar|tgz)"
                    + COMPRESSED);

    private static final Pattern UNNAMED = Pattern.compile("(?is)([^.]*|.*\\.(log|dat)(\\.\\d+)?)" + COMPRESSED);
    private static final Set<String> WITH_SCHEMA = Set.of("parquet", "pq", "arrow", "arrows", "feather", "ftab");
    private static final Pattern PROSE = Pattern.compile(
            "(?i)(readme|license|licence)(\\.txt)?|notice|copying|authors|changelog|makefile|manifest|[a-z0-9]*sums");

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
        Listing listing = folder
                ? new Listing(_ -> true, _ -> true, MOST_FILES)
                : matching(path, root, base.relativize(whole).toString().replace('\\', '/'));
        listing.add(root);
        if (listing.found().size() > MOST_FILES) {
            throw FileErrors.pastLimit(path, "it has more than 20,000 files. Open a part of it, as in 2024-*/*.csv.");
        }
        boolean anyNamed =
                listing.found().stream().anyMatch(file -> isTable(file.path().toString()));
        FileSet set = of(
                root,
                listing.found(),
                file -> !folder
                        || isTable(file.toString())
                        || (isUnnamed(file) && (!anyNamed || Formats.isColumnar(file))));
        if (set.files.isEmpty()) {
            throw FileErrors.cannotRead(
                    path,
                    folder
                            ? "it is a folder without tables, such as .csv or .parquet files"
                            : "no file matches this pattern");
        }
        return set;
    }

    /** The same set, with only the files that {@code pattern} lets through. The name is that of the folder or the pattern. */
    FileSet narrowed(Path name, ImportOptions options) {
        if (!Files.isDirectory(name) && !options.choices().contains(ImportOptions.PATTERN)) {
            return this;
        }
        List<Path> wanted = files.stream()
                .filter(file ->
                        options.wantsFile(base.relativize(file).toString().replace('\\', '/')))
                .toList();
        if (wanted.isEmpty()) {
            throw FileErrors.cannotRead(name, "none of its tables has a name that matches `pattern`");
        }
        return new FileSet(base, wanted, others);
    }

    /** The tables in one folder below a base that has no links, which may be none. One listing serves many calls. */
    static FileSet within(Path root, Path folder, Listing listing) {
        return of(root, listing.below(folder), file -> isTable(file.toString()));
    }

    /** A link such as {@code latest} is a second name for rows that the set has, unless it gives them other keys. */
    private static FileSet of(Path root, List<Listing.Found> found, Predicate<Path> wanted) {
        FileSet set = new FileSet(root, new ArrayList<>(), new ArrayList<>());
        Map<Path, List<Path>> names = new HashMap<>();
        if (found.stream().anyMatch(file -> !file.path().equals(file.real()))) {
            found.stream()
                    .filter(file -> file.path().equals(file.real()) && wanted.test(file.path()))
                    .forEach(file -> names.put(file.real(), new ArrayList<>(List.of(file.path()))));
        }
        for (Listing.Found file : found) {
            boolean read = wanted.test(file.path());
            if (read && !file.path().equals(file.real())) {
                List<Path> known = names.computeIfAbsent(file.real(), _ -> new ArrayList<>());
                read = known.stream()
                        .noneMatch(other -> set.partitionOf(other)
                                .entrySet()
                                .containsAll(set.partitionOf(file.path()).entrySet()));
                known.add(file.path());
            }
            (read ? set.files : set.others).add(file.path());
        }
        return set;
    }

    /** Looks only into the folders that the pattern can lead through. */
    private static Listing matching(Path path, Path root, String pattern) {
        List<String> levels = List.of(pattern.split("/", -1));
        List<PathMatcher> fixed = levels.stream()
                .takeWhile(level -> !level.contains("**"))
                .map(level -> matcher(path, level))
                .toList();
        int deepest = fixed.size() < levels.size() ? Integer.MAX_VALUE : levels.size() - 1;
        PathMatcher whole = matcher(path, pattern.replace("**/", "{,**/}"));
        return new Listing(
                folder -> {
                    int depth = folder.getNameCount() - root.getNameCount();
                    return depth <= deepest
                            && (depth > fixed.size() || fixed.get(depth - 1).matches(folder.getFileName()));
                },
                file -> whole.matches(root.relativize(file)),
                MOST_FILES);
    }

    private static PathMatcher matcher(Path path, String pattern) {
        try {
            return path.getFileSystem().getPathMatcher("glob:" + pattern);
        } catch (PatternSyntaxException e) {
            throw FileErrors.cannotRead(path, "it is not a valid pattern (" + e.getDescription() + ")");
        }
    }

    /** Whether a relative path is one that systems and tools add, such as .DS_Store, _SUCCESS or Excel's lock file. */
    public static boolean isHidden(String path) {
        return HIDDEN.matcher(path).matches() && !SHOWN.matcher(path).matches();
    }

    static boolean isTable(String path) {
        String name = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        return TABLE.matcher(name).matches() && !PROSE.matcher(name).matches();
    }

    /** Hive and {@code split} give their parts no extension, and a log is a table only where no other is. */
    private static boolean isUnnamed(Path file) {
        String name = String.valueOf(file.getFileName());
        return UNNAMED.matcher(name).matches() && !PROSE.matcher(name).matches();
    }

    /** Whether a file's name says that it tells its columns without being imported. */
    static boolean hasSchema(Path file) {
        String name = file.toString();
        return WITH_SCHEMA.contains(name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT));
    }

    /** The {@code key=value} folders above a file, with null for a missing value. */
    private Map<String, @Nullable String> partitionOf(Path file) {
        return PartitionName.above(base.relativize(file));
    }

    private static boolean isPattern(Path path) {
        return path.toString().chars().anyMatch(c -> c == '*' || c == '?');
    }
}
