package furrow.app.summary;

import furrow.engine.disk.Folders;
import furrow.engine.disk.NativeLibraries;
import furrow.engine.disk.Temporary;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.zip.CRC32C;
import net.openhft.chronicle.map.ChronicleMap;
import org.jspecify.annotations.Nullable;

/**
 * A Chronicle Map that one process at a time has open. Chronicle trusts its file, and a damaged one can hang or crash
 * it. So closing writes a seal with the file's checksum, and opening removes the seal, which marks the file as dirty:
 * after a kill, or any change from outside, there is no seal that fits and the map starts empty.
 */
final class SummaryFile implements AutoCloseable {
    static final int KEY_BYTES = 32;
    static final int ENTRIES = 4_000;
    private static final String MAP = "map";
    private static final String SEAL = "seal";
    private static final int TYPICAL_BYTES = 2_000;
    private static final int MOST_BYTES = 16_000;

    private final Path folder;
    private final FileChannel lock;
    private final ChronicleMap<byte[], byte[]> map;

    private SummaryFile(Path folder, FileChannel lock) throws IOException {
        this.folder = folder;
        this.lock = lock;
        Temporary.sweep(folder);
        if (!isSealed()) {
            discardMap(folder);
        }
        Files.deleteIfExists(seal());
        // Its analytics library is also left off the class path, so there is nothing that could report usage.
        System.setProperty("chronicle.analytics.disable", "true");
        System.setProperty("chronicle.announcer.disable", "true");
        NativeLibraries.confine();
        map = ChronicleMap.of(byte[].class, byte[].class)
                .constantKeySizeBySample(new byte[KEY_BYTES])
                .averageValueSize(TYPICAL_BYTES)
                .entries(ENTRIES)
                .actualSegments(1)
                .skipCloseOnExitHook(true)
                .createPersistedTo(file().toFile());
    }

    /** Fails if another app has the folder open, or if it cannot be written. */
    static SummaryFile open(Path folder) throws IOException {
        Folders.makePrivate(folder);
        FileChannel lock =
                FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            if (lock.tryLock() == null) {
                throw new IOException("another app is using " + folder);
            }
            return new SummaryFile(folder, lock);
        } catch (IOException | RuntimeException | Error e) {
            lock.close();
            throw e;
        }
    }

    /** Another app that has the map open goes on with it, and keeps nothing of it. */
    static void delete(Path folder) throws IOException {
        Files.deleteIfExists(folder.resolve(SEAL));
        discardMap(folder);
    }

    private static void discardMap(Path folder) throws IOException {
        Temporary.retire(folder.resolve(MAP));
        if (Files.exists(folder.resolve(MAP))) {
            throw new IOException("the map in " + folder + " cannot be removed");
        }
    }

    byte @Nullable [] get(byte[] key) {
        return map.get(key);
    }

    /** A very large value is not kept, and a full map is emptied. */
    void put(byte[] key, byte[] value) {
        if (value.length <= MOST_BYTES) {
            try {
                map.put(key, value);
            } catch (IllegalStateException full) {
                map.clear();
                map.put(key, value);
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            map.close();
            Files.write(seal(), checksum());
        }
    }

    /** Lets go of a map that has failed, and leaves it marked as dirty. */
    void abandon() throws IOException {
        try (lock) {
            map.close();
        }
    }

    private boolean isSealed() throws IOException {
        return Files.exists(seal()) && Files.exists(file()) && Arrays.equals(Files.readAllBytes(seal()), checksum());
    }

    private byte[] checksum() throws IOException {
        CRC32C checksum = new CRC32C();
        checksum.update(Files.readAllBytes(file()));
        return ByteBuffer.allocate(Long.BYTES).putLong(checksum.getValue()).array();
    }

    private Path file() {
        return folder.resolve(MAP);
    }

    private Path seal() {
        return folder.resolve(SEAL);
    }
}
