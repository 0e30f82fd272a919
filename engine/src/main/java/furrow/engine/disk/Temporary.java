package furrow.engine.disk;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import furrow.engine.api.Api;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A temporary file in a folder of Furrow's, which any number of processes may share. Its writer holds a lock on it,
 * and the system lifts that however the process ends, so a sweep can tell a leftover from work in progress.
 */
@Api
public final class Temporary implements AutoCloseable {
    private static final String IN_USE = ".tmp";
    private static final String RETIRED = ".old";
    private static final String PROCESS =
            Long.toHexString(ThreadLocalRandom.current().nextLong()) + "-";
    private static final AtomicLong NAMES = new AtomicLong();

    /** Far past the data, because on Windows a lock keeps readers out. */
    private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

    private final Path path;
    private final FileChannel channel;

    /** Decides about a file that a dead process left. */
    interface Heir {
        boolean mayDelete(Path file, FileChannel content) throws IOException;
    }

    private Temporary(Path path, FileChannel channel) {
        this.path = path;
        this.channel = channel;
    }

    /** An empty file, which is removed on closing unless it has been moved. */
    public static Temporary in(Path folder) throws IOException {
        while (true) {
            Folders.makePrivate(folder);
            Path path = folder.resolve(newName(IN_USE));
            FileChannel channel = FileChannel.open(path, CREATE_NEW, READ, WRITE);
            // Until it is locked, another process's sweep may take it for a leftover.
            if (claim(channel) && Files.exists(path)) {
                return new Temporary(path, channel);
            }
            channel.close();
        }
    }

    /** An empty file that the system itself removes once it is closed and unmapped. */
    public static FileChannel scratch(Path folder) throws IOException {
        Folders.makePrivate(folder);
        return FileChannel.open(folder.resolve(newName(IN_USE)), CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
    }

    /**
     * Gets rid of a file that some process may have mapped. Windows lets such a file be renamed, but not deleted or
     * replaced. So its name is freed first, and if the deletion is refused, a later sweep repeats it.
     */
    public static void retire(Path file) {
        Path aside = file.resolveSibling(newName(RETIRED));
        try {
            Files.move(file, aside, StandardCopyOption.ATOMIC_MOVE);
        } catch (NoSuchFileException e) {
            return;
        } catch (IOException e) {
            // A full disk may have no room for another name, and deleting is then the cure.
            aside = file;
        }
        boolean _ = aside.toFile().delete();
    }

    /** Deletes retired files, and the temporary files of processes that have died. */
    public static void sweep(Path folder) {
        sweep(folder, (_, _) -> true);
    }

    static void sweep(Path folder, Heir heir) {
        for (File file : Folders.list(folder)) {
            String name = file.getName();
            if (name.endsWith(RETIRED)) {
                boolean _ = file.delete();
            } else if (name.endsWith(IN_USE) && !name.startsWith(PROCESS)) {
                // Our own are never opened here: closing any channel to a file lifts all of a process's locks on it.
                try (FileChannel channel = FileChannel.open(file.toPath(), READ, WRITE)) {
                    if (channel.tryLock(LOCKED_BYTE, 1, false) != null && heir.mayDelete(file.toPath(), channel)) {
                        Files.delete(file.toPath());
                    }
                } catch (IOException | OverlappingFileLockException e) {
                    // Another sweep was first, or a later one will try again.
                }
            }
        }
    }

    public Path path() {
        return path;
    }

    public FileChannel channel() {
        return channel;
    }

    @Override
    public void close() throws IOException {
        retire(path);
        channel.close();
    }

    private static boolean claim(FileChannel channel) {
        try {
            return channel.tryLock(LOCKED_BYTE, 1, false) != null;
        } catch (IOException e) {
            // Where files cannot be locked, no other process can prove this one abandoned either.
            return true;
        }
    }

    private static String newName(String suffix) {
        return PROCESS + NAMES.incrementAndGet() + suffix;
    }
}
