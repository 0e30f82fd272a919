package furrow.engine;

import furrow.engine.io.ImportSizes;
import furrow.engine.memory.Memory;
import furrow.engine.task.Tuning;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Optional;

/**
 * How a session runs.
 *
 * @param cacheFolder where imported files and spilled results are kept; all of it can be made again
 * @param cacheBytes how much the imported files may take there
 * @param memoryBytes how much RAM results may take before they go to disk; 0 for half of the machine's
 * @param zone the zone in which instants are shown, taken apart and binned
 */
public record Settings(Path cacheFolder, long cacheBytes, int threads, long memoryBytes, ZoneId zone, Tuning tuning) {
    public Settings {
        if (threads < 1 || memoryBytes < 0) {
            throw new IllegalArgumentException("threads must be positive, and memory not negative");
        }
    }

    /** All processors, the system's zone and the platform's cache folder, or {@code FURROW_HOME/cache}. */
    public static Settings defaults() {
        int threads = Runtime.getRuntime().availableProcessors();
        return new Settings(
                platformCache(),
                ImportSizes.DEFAULT.cacheBytes(),
                threads,
                Memory.DEFAULT_BUDGET,
                ZoneId.systemDefault(),
                Tuning.DEFAULT);
    }

    public Settings withCacheFolder(Path folder) {
        return new Settings(folder, cacheBytes, threads, memoryBytes, zone, tuning);
    }

    public Settings withCacheBytes(long bytes) {
        return new Settings(cacheFolder, bytes, threads, memoryBytes, zone, tuning);
    }

    public Settings withThreads(int count) {
        return new Settings(cacheFolder, cacheBytes, count, memoryBytes, zone, tuning);
    }

    public Settings withMemoryBytes(long bytes) {
        return new Settings(cacheFolder, cacheBytes, threads, bytes, zone, tuning);
    }

    public Settings withZone(ZoneId newZone) {
        return new Settings(cacheFolder, cacheBytes, threads, memoryBytes, newZone, tuning);
    }

    public Settings withTuning(Tuning newTuning) {
        return new Settings(cacheFolder, cacheBytes, threads, memoryBytes, zone, newTuning);
    }

    Path spillFolder() {
        return cacheFolder.resolve("spill");
    }

    private static Path platformCache() {
        Path home = homeFolder();
        String system = System.getProperty("os.name", "");
        Path platform;
        if (system.startsWith("Windows")) {
            platform = folderIn("LOCALAPPDATA").orElse(home).resolve("Furrow", "cache");
        } else if (system.startsWith("Mac")) {
            platform = home.resolve("Library", "Caches", "Furrow");
        } else {
            platform = folderIn("XDG_CACHE_HOME").orElse(home.resolve(".cache")).resolve("furrow");
        }
        return folderIn("FURROW_HOME").map(folder -> folder.resolve("cache")).orElse(platform);
    }

    /** The user's home. Java's own idea of it ignores {@code HOME}, which other programs obey. */
    public static Path homeFolder() {
        return folderIn("HOME").orElseGet(() -> Path.of(System.getProperty("user.home")));
    }

    /** The folder that an environment variable names. */
    public static Optional<Path> folderIn(String variable) {
        return Optional.ofNullable(System.getenv(variable))
                .filter(value -> !value.isEmpty())
                .map(Path::of);
    }
}
