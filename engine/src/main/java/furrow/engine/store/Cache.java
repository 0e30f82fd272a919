package furrow.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import furrow.engine.task.Job;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An owner-only folder of stores, which any number of threads and processes may share. A store is never changed once
 * it has its name, and a reader keeps its mapping even if the store is evicted.
 */
public final class Cache {
    private static final String STORE = ".table";
    private static final String TEMPORARY = ".tmp";
    private static final String PROCESS =
            Long.toHexString(ThreadLocalRandom.current().nextLong()) + "-";
    private static final AtomicLong TEMPORARIES = new AtomicLong();

    /** A writer locks this byte, far past its data, for as long as it lives. */
    private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

    private static final long MINUTE_MILLIS = 60_000;

    private final Path folder;
    private final long mostBytes;

    /**
     * Names a store.
     *
     * @param subject what was read and how; a new version of it replaces the old ones
     * @param version changes whenever the source does
     */
    public record Key(String subject, String version) {
        String text() {
            return subject + "\n" + version;
        }

        String prefix() {
            return hash(subject) + "-";
        }

        String fileName() {
            return prefix() + hash(version + StoreFile.VERSION) + STORE;
        }

        private static String hash(String text) {
            byte[] bytes = text.getBytes(UTF_8);
            return Long.toHexString((long) text.hashCode() << 32 ^ Binary.checksum(bytes, bytes.length));
        }
    }

    private record Entry(File store, long bytes, long used) implements Comparable<Entry> {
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
    public @Nullable StoredTable open(Key key, Job job) {
        Path store = folder.resolve(key.fileName());
        try {
            FileStamp stamp = FileStamp.of(store);
            try (FileChannel channel = FileChannel.open(store, READ, WRITE)) {
                Seal.check(store, stamp, channel, job);
                StoreFile file = new StoreFile(channel);
                StoreFile.Manifest manifest = file.readManifest();
                return manifest.key().equals(key.text()) ? file.map(manifest, job) : null;
            }
        } catch (IOException | UncheckedIOException e) {
            job.span().note("the stored copy is unusable");
            return null;
        }
    }

    /** Stores columns and maps them. The job's lease holds the result. */
    public StoredTable put(
            Key key, List<String> names, List<StagedColumn> columns, byte[] notes, Job job, DoubleConsumer progress)
            throws IOException {
        StoreWriter writer = new StoreWriter(columns, job);
        job.span().note(Math.ceilDiv(writer.size(), 1 << 20) + " MB");
        Path temporary = newTemporary();
        makeRoom(key, writer.size());
        try {
            StoredTable table;
            try (FileChannel channel = FileChannel.open(temporary, CREATE_NEW, READ, WRITE)) {
                lock(channel);
                StoreFile file = new StoreFile(channel);
                StoreFile.Manifest manifest =
                        new StoreFile.Manifest(key.text(), names, writer.write(file, progress), notes);
                file.finish(writer.size(), manifest);
                table = file.map(manifest, job);
                publish(temporary, folder.resolve(key.fileName()), job);
            }
            return table;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } finally {
            discard(temporary.toFile());
        }
    }

    /** An empty file that vanishes when it is closed. */
    public FileChannel scratch() throws IOException {
        return FileChannel.open(newTemporary(), CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
    }

    /** How much the stores take on disk. */
    public long bytes() {
        return Stream.of(files()).mapToLong(File::length).sum();
    }

    /** Deletes every store. Tables that are open stay readable. */
    public void clear() {
        Stream.of(files()).filter(file -> file.getName().endsWith(STORE)).forEach(Cache::evict);
    }

    /** Deletes what processes that died left behind. */
    public void sweep() {
        for (File file : files()) {
            String name = file.getName();
            if (name.endsWith(TEMPORARY) && !name.startsWith(PROCESS) && isAbandoned(file)) {
                discard(file);
            } else if (name.endsWith(STORE + Seal.SUFFIX)) {
                String store = name.substring(0, name.length() - Seal.SUFFIX.length());
                if (!Files.exists(folder.resolve(store))) {
                    discard(file);
                }
            }
        }
    }

    private static void lock(FileChannel channel) {
        try {
            channel.tryLock(LOCKED_BYTE, 1, false);
        } catch (IOException e) {
            // Where files cannot be locked, no other process can prove this one abandoned either.
        }
    }

    private static boolean isAbandoned(File file) {
        // A writer takes its lock before its first byte.
        if (file.length() == 0 && System.currentTimeMillis() - file.lastModified() < MINUTE_MILLIS) {
            return false;
        }
        try (FileChannel channel = FileChannel.open(file.toPath(), WRITE)) {
            return channel.tryLock(LOCKED_BYTE, 1, false) != null;
        } catch (IOException | OverlappingFileLockException e) {
            return false;
        }
    }

    private static void publish(Path temporary, Path store, Job job) {
        try {
            // An earlier time makes any later write show, however coarse the file system's clock is.
            Files.setLastModifiedTime(temporary, FileTime.fromMillis(System.currentTimeMillis() - MINUTE_MILLIS));
            Files.move(temporary, store, StandardCopyOption.ATOMIC_MOVE);
            Seal.put(store, FileStamp.of(store));
        } catch (IOException e) {
            // The table is already mapped, so only the next opening is slower.
            job.span().note("not kept for reopening: " + e.getMessage());
        }
    }

    private Path newTemporary() throws IOException {
        Files.createDirectories(folder);
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        }
        return folder.resolve(PROCESS + TEMPORARIES.incrementAndGet() + TEMPORARY);
    }

    private void makeRoom(Key key, long bytes) throws IOException {
        List<Entry> entries = new ArrayList<>();
        long held = 0;
        for (File file : files()) {
            if (file.getName().startsWith(key.prefix()) && file.getName().endsWith(STORE)) {
                evict(file);
            } else if (file.getName().endsWith(STORE)) {
                entries.add(new Entry(
                        file, file.length(), Seal.of(file.toPath()).toFile().lastModified()));
                held += entries.getLast().bytes;
            }
        }
        long free = folder.toFile().getUsableSpace();
        if (free + held < bytes) {
            throw new IOException("the disk is full: the table takes " + Math.ceilDiv(bytes, 1 << 20) + " MB, and "
                    + (free >> 20) + " MB are free");
        }
        Collections.sort(entries);
        long excess = Math.max(held + bytes - mostBytes, bytes - free);
        for (int i = 0; i < entries.size() && excess > 0; i++) {
            evict(entries.get(i).store);
            excess -= entries.get(i).bytes;
        }
    }

    private static void evict(File store) {
        discard(store);
        discard(Seal.of(store.toPath()).toFile());
    }

    /** Another process may have been first, or Windows may refuse while the file is mapped. A later call retries. */
    private static void discard(File file) {
        boolean _ = file.delete();
    }

    private File[] files() {
        File[] files = folder.toFile().listFiles();
        return files == null ? new File[0] : files;
    }
}
