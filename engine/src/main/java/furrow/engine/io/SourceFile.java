package furrow.engine.io;

import furrow.engine.cache.Binary;
import furrow.engine.cache.Cache;
import furrow.engine.cache.FileStamp;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One version of a user's file, from which a table reads long after it was opened. A read gives that version's bytes or
 * throws {@link ChangedFile}. Any thread may use it.
 */
public final class SourceFile implements AutoCloseable {
    private static final int TAIL_BYTES = 1 << 14;
    private static final int MOST_A_CALL = 1 << 20;
    private static final Map<Path, List<SourceFile>> OPEN = new ConcurrentHashMap<>();

    private final Path shown;
    private final long size;

    /** Null for a file of our own, which nobody else can reach. */
    private final @Nullable Watch watch;

    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private volatile @Nullable FileChannel held;
    private volatile boolean changed;

    /** The file's last bytes while it is being opened, which spares a small footer two more visits to the file. */
    private volatile byte[] end = {};

    private boolean preserved;
    private boolean closed;

    private record Watch(Path path, FileStamp stamp, int tail, Cache cache) {}

    private SourceFile(Path shown, long size, @Nullable Watch watch) {
        this.shown = shown;
        this.size = size;
        this.watch = watch;
    }

    /**
     * The version of a file that has a stamp.
     *
     * @param path where it really is
     * @param holdOpen whether to spend a descriptor, by which the content outlives a rename or a deletion
     */
    static SourceFile of(ImportRequest request, Path path, FileStamp stamp, boolean holdOpen) throws IOException {
        BasicFileAttributes attributes = stamp.attributes();
        byte[] end = endOf(request.channel());
        Watch watch = new Watch(path, stamp, Binary.checksum(end, end.length), request.cache());
        SourceFile file = new SourceFile(request.file(), attributes.size(), watch);
        file.end = request.channel().size() == file.size ? end : file.end;
        // Windows, which has no file keys, would let nobody replace a file that is open.
        if (holdOpen && attributes.fileKey() != null) {
            file.takeHold(watch);
        }
        OPEN.merge(
                path,
                List.of(file),
                (some, more) -> Stream.concat(some.stream(), more.stream()).toList());
        return file;
    }

    /** A scratch file, which stays its owner's to close. */
    static SourceFile borrowing(ImportRequest request) throws IOException {
        SourceFile file = new SourceFile(request.file(), request.channel().size(), null);
        file.held = request.channel();
        return file;
    }

    /** Lets every table over a file, or over the files of a folder, keep its rows. Call it before replacing them. */
    public static void preserve(Path path) throws IOException {
        if (OPEN.isEmpty() || !Files.exists(path)) {
            return;
        }
        Path real = path.toRealPath();
        List<SourceFile> files = Files.isDirectory(real)
                ? OPEN.entrySet().stream()
                        .filter(entry -> entry.getKey().startsWith(real))
                        .flatMap(entry -> entry.getValue().stream())
                        .toList()
                : OPEN.getOrDefault(real, List.of());
        for (SourceFile file : files) {
            file.preserve();
        }
    }

    /** Says that its metadata has been read. */
    void opened() {
        end = new byte[0];
    }

    public Path path() {
        return shown;
    }

    public long size() {
        return size;
    }

    public byte[] read(long position, int count) throws IOException {
        requireInside(position, count);
        byte[] last = end;
        if (position >= size - last.length) {
            int from = (int) (position - (size - last.length));
            return Arrays.copyOfRange(last, from, from + count);
        }
        byte[] bytes = new byte[count];
        read(position, ByteBuffer.wrap(bytes));
        return bytes;
    }

    /** Fills what remains of a buffer. */
    public void read(long position, ByteBuffer target) throws IOException {
        requireInside(position, target.remaining());
        use(channel -> fill(channel, position, target));
    }

    /** What reads from the file. What it has read counts only if {@link #use} then returns. */
    @FunctionalInterface
    interface Reading {
        void from(FileChannel channel) throws IOException;
    }

    void use(Reading reading) {
        // A channel closes for good when a thread that uses it is interrupted.
        boolean interrupted = Thread.interrupted();
        lock.readLock().lock();
        try {
            FileChannel kept = held;
            if (watch != null && (kept == null || !kept.isOpen())) {
                try (FileChannel channel = FileChannel.open(watch.path)) {
                    reading.from(channel);
                }
                require(hasStamp(watch));
            } else {
                reading.from(Objects.requireNonNull(kept));
                require(watch == null || isIntact(watch, kept));
            }
        } catch (NoSuchFileException | EOFException e) {
            changed = true;
        } catch (ClosedChannelException e) {
            throw FileErrors.cannotRead(shown, "the thread that was reading it was interrupted");
        } catch (IOException e) {
            throw FileErrors.failed("read " + shown, e);
        } finally {
            lock.readLock().unlock();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        if (changed) {
            throw new ChangedFile(shown);
        }
    }

    /** Refuses a stretch that a damaged file names, before any room is made for it. */
    public void requireInside(long position, long count) throws IOException {
        if (position < 0 || count < 0 || position > size - count) {
            throw new EOFException("it points past its own end");
        }
    }

    private void require(boolean unchanged) {
        if (!unchanged) {
            changed = true;
        }
    }

    private static void fill(FileChannel channel, long position, ByteBuffer target) throws IOException {
        for (int done = 0, count = target.remaining(); done < count; ) {
            ByteBuffer part = target.slice(target.position() + done, Math.min(MOST_A_CALL, count - done));
            int read = channel.read(part, position + done);
            if (read < 0) {
                throw new EOFException();
            }
            done += read;
        }
    }

    private static boolean hasStamp(Watch watch) throws IOException {
        try {
            return FileStamp.of(watch.path).text().equals(watch.stamp.text());
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    /** Java cannot ask an open file for its times, so one that has lost its name is known by its size and its end. */
    private boolean isIntact(Watch watch, FileChannel channel) throws IOException {
        if (hasStamp(watch)) {
            return true;
        }
        try {
            BasicFileAttributes now = Files.readAttributes(watch.path, BasicFileAttributes.class);
            // Our own moves and links change the stamp too, but not the time of the last write.
            if (now.fileKey() != null
                    && now.fileKey().equals(watch.stamp.attributes().fileKey())
                    && !(preserved
                            && now.lastModifiedTime()
                                    .equals(watch.stamp.attributes().lastModifiedTime()))) {
                return false;
            }
        } catch (NoSuchFileException e) {
            // The descriptor still leads to the content.
        }
        return channel.size() == size && tailOf(channel) == watch.tail;
    }

    private static int tailOf(FileChannel channel) throws IOException {
        byte[] end = endOf(channel);
        return Binary.checksum(end, end.length);
    }

    private static byte[] endOf(FileChannel channel) throws IOException {
        long size = channel.size();
        int count = (int) Math.min(size, TAIL_BYTES);
        return Binary.read(channel, size - count, count);
    }

    private void takeHold(Watch watch) throws IOException {
        FileChannel channel = FileChannel.open(watch.path);
        held = channel;
        if (watch.stamp.attributes().fileKey() == null) {
            try (channel) {
                FileChannel copy = watch.cache.scratch();
                held = copy;
                Channels.newInputStream(channel).transferTo(Channels.newOutputStream(copy));
            }
        }
        require(hasStamp(watch));
    }

    private void preserve() throws IOException {
        lock.writeLock().lock();
        try {
            FileChannel kept = held;
            if (watch == null || closed || changed) {
                return;
            }
            if (kept == null || !kept.isOpen()) {
                takeHold(watch);
            } else {
                require(isIntact(watch, kept));
            }
            preserved = true;
        } finally {
            lock.writeLock().unlock();
        }
    }

    @Override
    public void close() {
        if (watch == null) {
            return;
        }
        OPEN.computeIfPresent(watch.path, (_, files) -> {
            List<SourceFile> others =
                    files.stream().filter(file -> !file.equals(this)).toList();
            return others.isEmpty() ? null : others;
        });
        lock.writeLock().lock();
        try (FileChannel _ = held) {
            closed = true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            lock.writeLock().unlock();
        }
    }
}
