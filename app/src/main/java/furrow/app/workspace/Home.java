package furrow.app.workspace;

import furrow.engine.Settings;
import furrow.engine.disk.Folders;
import furrow.engine.error.FurrowException;
import furrow.engine.io.FileErrors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The owner-only folder of the user's settings, history and drafts. Its work is done in order, on a thread of its own. */
public final class Home implements AutoCloseable {
    private static final int MOST_WINDOWS = 64;

    private final Path folder;
    private final ExecutorService disk = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("furrow-home").daemon().factory());
    private @Nullable FileChannel lock;
    private @Nullable Path draft;

    public Home(Path folder) {
        this.folder = folder;
    }

    /** {@code FURROW_HOME/settings}, or the platform's folder for settings. */
    public static Home ofUser() {
        Path home = Settings.homeFolder();
        String system = System.getProperty("os.name", "");
        Path platform = system.startsWith("Windows")
                ? Settings.folderIn("APPDATA").orElse(home).resolve("Furrow")
                : system.startsWith("Mac")
                        ? home.resolve("Library", "Application Support", "Furrow")
                        : Settings.folderIn("XDG_CONFIG_HOME")
                                .orElse(home.resolve(".config"))
                                .resolve("furrow");
        return new Home(Settings.folderIn("FURROW_HOME")
                .map(own -> own.resolve("settings"))
                .orElse(platform)
                .toAbsolutePath());
    }

    /** The thread that reads and writes the folder's files in order. Once the home is closed, nothing runs. */
    public Executor disk() {
        return work -> {
            if (!disk.isShutdown()) {
                disk.execute(work);
            }
        };
    }

    /** A file in the folder, which is made if need be. */
    public Path file(String name) {
        try {
            if (!Files.isDirectory(folder)) {
                Folders.makePrivate(folder);
            }
        } catch (IOException e) {
            throw FileErrors.failed("make the settings folder " + folder, e);
        }
        return folder.resolve(name);
    }

    /** Where a file would be in the folder, without making that. */
    Path find(String name) {
        return folder.resolve(name);
    }

    public boolean holds(Path file) {
        return file.startsWith(folder);
    }

    /** Reads one of the folder's files. One that cannot be read is reported and renamed, so that a new one can start. */
    public <T> Optional<T> read(Path file, StoredFile<T> format, Consumer<Throwable> unreadable) {
        try {
            return Files.exists(file) ? Optional.of(format.read(file)) : Optional.empty();
        } catch (FurrowException failure) {
            Path aside = file.resolveSibling(file.getFileName() + "." + System.currentTimeMillis() + ".kept");
            unreadable.accept(
                    file.toFile().renameTo(aside.toFile())
                            ? new FurrowException(
                                    FurrowException.Category.FILE,
                                    failure.getMessage() + " It is kept as " + aside.getFileName() + ".",
                                    failure)
                            : failure);
            return Optional.empty();
        }
    }

    /** This window's draft: the first that no other running window has locked. */
    public synchronized Path draft() {
        for (int number = 1; draft == null; number++) {
            if (number > MOST_WINDOWS) {
                throw FurrowException.limit(
                        "more than " + MOST_WINDOWS + " windows are open, so this one keeps no draft");
            }
            Path guard = file("window-" + number + ".lock");
            try {
                FileChannel channel = FileChannel.open(guard, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                if (tryLock(channel)) {
                    lock = channel;
                    draft = file("window-" + number + ".json");
                } else {
                    channel.close();
                }
            } catch (IOException e) {
                throw FileErrors.failed("lock " + guard, e);
            }
        }
        return draft;
    }

    private static boolean tryLock(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException e) {
            return false;
        }
    }

    /** Waits for what is still to be written. */
    @Override
    public void close() {
        disk.close();
        try {
            if (lock != null) {
                lock.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
