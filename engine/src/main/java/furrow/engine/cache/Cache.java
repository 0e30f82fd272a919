package furrow.engine.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import furrow.engine.disk.Folders;
import furrow.engine.disk.Temporary;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An owner-only folder of cache files, which any number of threads and processes may share. A cache file is never changed once
 * it has its name, and a reader keeps its mapping even if the cache file is evicted.
 */
public final class Cache {
    private static final String SUFFIX = ".table";
    private static final long MINUTE_MILLIS = 60_000;

    /** A listing costs as much as the cache holds, so each use pays for looking at only so many files. */
    private static final int LISTED_A_USE = 16;

    private static final long BYTES_WORTH_A_LISTING = 16 << 20;

    private final Path folder;
    private final long mostBytes;

    /** The cache files as last listed, with those added since: by subject, and the longest unused first. */
    private final SequencedMap<String, Entry> known = new LinkedHashMap<>();

    private long knownBytes;
    private long usesSinceListing;

    /**
     * Names a cache file.
     *
     * @param subject what was read and how; a new version of it replaces the old ones
     * @param version changes whenever the source does
     */
    public record Key(String subject, String version) {
        public String text() {
            return subject + "\n" + version;
        }

        String prefix() {
            return hash(subject) + "-";
        }

        String fileName() {
            return prefix() + hash(version + CacheFile.VERSION) + SUFFIX;
        }

        private static String hash(String text) {
            byte[] bytes = text.getBytes(UTF_8);
            return Long.toHexString((long) text.hashCode() << 32 ^ Binary.checksum(bytes, bytes.length));
        }
    }

    /** Writes the data of a cache file, and gives its manifest. */
    private interface Content {
        CacheFile.Manifest writeTo(CacheFile file) throws IOException;
    }

    private record Entry(File cached, long bytes, long used) implements Comparable<Entry> {
        @Override
        public int compareTo(Entry other) {
            return Long.compare(used, other.used);
        }
    }

    public Cache(Path folder, long mostBytes) {
        this.folder = folder;
        this.mostBytes = mostBytes;
    }

    public Path folder() {
        return folder;
    }

    public boolean has(Key key) {
        return Files.exists(folder.resolve(key.fileName()));
    }

    /** The stored table, held by the job's lease, or null if it is absent or cannot be trusted. */
    public @Nullable CachedTable open(Key key, Job job) {
        Path cached = folder.resolve(key.fileName());
        try {
            FileStamp stamp = FileStamp.of(cached);
            try (FileChannel channel = FileChannel.open(cached, READ, WRITE)) {
                Seal.check(cached, stamp, channel, job);
                note(new Entry(cached.toFile(), channel.size(), 0));
                CacheFile file = new CacheFile(channel);
                CacheFile.Manifest manifest = file.readManifest();
                return manifest.key().equals(key.text())
                        ? file.map(manifest, new SizeWatch(cached, cached), job)
                        : null;
            }
        } catch (IOException | UncheckedIOException e) {
            job.span().note("the stored copy is unusable");
            return null;
        }
    }

    /** Stores columns and maps them. The job's lease holds the result. */
    public CachedTable put(
            Key key, List<String> names, List<StagedColumn> columns, byte[] notes, Job job, DoubleConsumer progress)
            throws IOException {
        CacheWriter writer = new CacheWriter(columns, true, job);
        return put(
                key,
                writer.size(),
                job,
                file -> new CacheFile.Manifest(key.text(), names, writer.write(file, progress), notes));
    }

    /**
     * Stores a verified copy of an {@code .ftab} file and maps that. The file itself is never mapped, because its owner
     * may overwrite or cut it at any time, and Windows would refuse to replace it.
     */
    public CachedTable putCopy(Key key, TableFile table, Job job) throws IOException {
        return put(key, table.dataBytes(), job, file -> table.copyTo(file, key.text(), job));
    }

    /** Stores columns in a file that vanishes with the last lease on them, so that nothing of them stays on disk. */
    public Table putUnnamed(List<String> names, List<StagedColumn> columns, Job job) throws IOException {
        CacheWriter writer = new CacheWriter(columns, true, job);
        try (FileChannel channel = scratch()) {
            CacheFile file = new CacheFile(channel);
            CacheFile.Manifest manifest = new CacheFile.Manifest("", names, writer.write(file, _ -> {}), new byte[0]);
            file.finish(writer.size(), manifest);
            return file.map(manifest, () -> true, job).table();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** An empty file that vanishes when it is closed. */
    public FileChannel scratch() throws IOException {
        return Temporary.scratch(folder);
    }

    /** How much the cache files take on disk. */
    public long bytes() {
        return Stream.of(files()).mapToLong(File::length).sum();
    }

    /** Deletes every cache file. Tables that are open stay readable. */
    public synchronized void clear() {
        known.clear();
        knownBytes = 0;
        Stream.of(files()).filter(file -> file.getName().endsWith(SUFFIX)).forEach(Cache::evict);
    }

    /** Deletes what processes that died left behind. In a large cache, only some of the calls do. */
    public synchronized void sweep() {
        if (LISTED_A_USE * ++usesSinceListing > known.size()) {
            list();
        }
    }

    private void list() {
        Temporary.sweep(folder);
        List<Entry> entries = new ArrayList<>();
        for (File file : files()) {
            String name = file.getName();
            if (name.endsWith(SUFFIX)) {
                entries.add(new Entry(
                        file, file.length(), Seal.of(file.toPath()).toFile().lastModified()));
            } else if (name.endsWith(SUFFIX + Seal.SUFFIX)
                    && !Files.exists(folder.resolve(name.substring(0, name.length() - Seal.SUFFIX.length())))) {
                discard(file);
            }
        }
        Collections.sort(entries);
        known.clear();
        knownBytes = 0;
        usesSinceListing = 0;
        entries.forEach(this::note);
    }

    /** Counts a cache file as the latest used. It replaces any other version of its subject. */
    private synchronized void note(Entry entry) {
        String name = entry.cached.getName();
        Entry before = known.putLast(name.substring(0, name.indexOf('-') + 1), entry);
        knownBytes += entry.bytes - (before == null ? 0 : before.bytes);
        if (before != null && !before.cached.equals(entry.cached)) {
            evict(before.cached);
        }
    }

    private CachedTable put(Key key, long bytes, Job job, Content content) throws IOException {
        job.span().note(Math.ceilDiv(bytes, 1 << 20) + " MB");
        // A disk that is quite full may have no room even for an empty file.
        Folders.makePrivate(folder);
        makeRoom(key, bytes);
        try (Temporary temporary = Temporary.in(folder)) {
            CacheFile file = new CacheFile(temporary.channel());
            CacheFile.Manifest manifest = content.writeTo(file);
            file.finish(bytes, manifest);
            Path cached = folder.resolve(key.fileName());
            CachedTable table = file.map(manifest, new SizeWatch(temporary.path(), cached), job);
            publish(temporary.path(), cached, job);
            note(new Entry(cached.toFile(), bytes, 0));
            return table;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private static void publish(Path temporary, Path cached, Job job) {
        try {
            // An earlier time makes any later write show, however coarse the file system's clock is.
            Files.setLastModifiedTime(temporary, FileTime.fromMillis(System.currentTimeMillis() - MINUTE_MILLIS));
            // This does not replace a cache file that another process has just published, and has mapped.
            Files.move(temporary, cached);
            Seal.put(cached, FileStamp.of(cached));
        } catch (IOException e) {
            // The table is already mapped, so only the next opening is slower.
            job.span().note("not kept for reopening: " + e.getMessage());
        }
    }

    private synchronized void makeRoom(Key key, long bytes) throws IOException {
        if (bytes > BYTES_WORTH_A_LISTING || bytes > folder.toFile().getUsableSpace()) {
            list();
        } else {
            sweep();
        }
        drop(known.remove(key.prefix()));
        long free = folder.toFile().getUsableSpace();
        if (free + knownBytes < bytes) {
            throw new IOException("the disk is full: the table takes " + Math.ceilDiv(bytes, 1 << 20) + " MB, and "
                    + (free >> 20) + " MB are free");
        }
        long kept = Math.min(mostBytes, knownBytes + free) - bytes;
        while (knownBytes > kept && !known.isEmpty()) {
            drop(known.pollFirstEntry().getValue());
        }
    }

    private void drop(@Nullable Entry entry) {
        if (entry != null) {
            knownBytes -= entry.bytes;
            evict(entry.cached);
        }
    }

    private static void evict(File cached) {
        Temporary.retire(cached.toPath());
        discard(Seal.of(cached.toPath()).toFile());
    }

    /** Another process may have been first. */
    private static void discard(File file) {
        boolean _ = file.delete();
    }

    private File[] files() {
        return Folders.list(folder);
    }
}
