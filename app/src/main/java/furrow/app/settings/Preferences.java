package furrow.app.settings;

import furrow.app.look.Theme;
import furrow.engine.Settings;
import furrow.engine.syntax.Language;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the user has chosen for every window. An empty text or a 0 means the default. */
public record Preferences(
        String theme,
        int fontSize,
        String zone,
        boolean sql,
        int threads,
        int memoryGigabytes,
        int cacheGigabytes,
        List<String> recent) {
    static final Preferences DEFAULT = new Preferences("", 0, "", false, 0, 0, 0, List.of());
    static final int SMALLEST_FONT = 10;
    static final int LARGEST_FONT = 20;
    static final int MOST_THREADS = 1024;
    private static final int MOST_RECENT = 12;

    public Preferences {
        fontSize = fontSize == 0 ? Theme.FONT_SIZE : Math.clamp(fontSize, SMALLEST_FONT, LARGEST_FONT);
        zone = zone.isEmpty() ? "" : ZoneId.of(zone).getId();
        threads = Math.clamp(threads, 0, MOST_THREADS);
        recent = recent.stream().distinct().limit(MOST_RECENT).toList();
    }

    public Optional<Theme> chosenTheme() {
        return Stream.of(Theme.values())
                .filter(known -> known.name().equals(theme))
                .findFirst();
    }

    /** The language in which a query begins, and in which clicks are shown. */
    public Language language() {
        return sql ? Language.SQL : Language.BRACKETS;
    }

    /** The engine's settings, with these choices in place of the defaults. */
    public Settings over(Settings defaults) {
        return defaults.withZone(zone.isEmpty() ? defaults.zone() : ZoneId.of(zone))
                .withThreads(threads > 0 ? threads : defaults.threads())
                .withMemoryBytes(memoryGigabytes > 0 ? (long) memoryGigabytes << 30 : defaults.memoryBytes())
                .withCacheBytes(cacheGigabytes > 0 ? (long) cacheGigabytes << 30 : defaults.cacheBytes());
    }

    public Preferences withTheme(String name) {
        return new Preferences(name, fontSize, zone, sql, threads, memoryGigabytes, cacheGigabytes, recent);
    }

    public Preferences withFontSize(int size) {
        return new Preferences(theme, size, zone, sql, threads, memoryGigabytes, cacheGigabytes, recent);
    }

    public Preferences withZone(ZoneId id) {
        return new Preferences(theme, fontSize, id.getId(), sql, threads, memoryGigabytes, cacheGigabytes, recent);
    }

    public Preferences withLanguage(Language language) {
        return new Preferences(
                theme, fontSize, zone, language == Language.SQL, threads, memoryGigabytes, cacheGigabytes, recent);
    }

    Preferences withLimits(int threadCount, int memory, int cache) {
        return new Preferences(theme, fontSize, zone, sql, threadCount, memory, cache, recent);
    }

    public Preferences withRecent(Path file) {
        List<String> files =
                Stream.concat(Stream.of(file.toString()), recent.stream()).toList();
        return new Preferences(theme, fontSize, zone, sql, threads, memoryGigabytes, cacheGigabytes, files);
    }
}
