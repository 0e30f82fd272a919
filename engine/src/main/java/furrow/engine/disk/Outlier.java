package furrow.engine.disk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A temporary file or folder outside Furrow's own folders, such as the new content beside a file that is being
 * replaced. No sweep could find it there, so a {@link Temporary} of the same name in a ledger says where it is.
 */
public final class Outlier implements AutoCloseable {
    private static final String PREFIX = ".furrow-";

    private static volatile @Nullable Path ledger;

    private final Path path;
    private final @Nullable Temporary entry;

    private Outlier(Path path, @Nullable Temporary entry) {
        this.path = path;
        this.entry = entry;
    }

    /** Deletes the outliers of dead processes that a ledger lists, and lists this process's there from now on. */
    public static void keepLedgerIn(Path folder) {
        ledger = folder;
        Temporary.sweep(folder, Outlier::deleteListed);
    }

    static boolean hasLedger() {
        return ledger != null;
    }

    /** Reserves a hidden name in a folder. Whatever the caller puts there is deleted on closing. */
    public static Outlier in(Path folder) {
        Path ledgerFolder = ledger;
        try {
            if (ledgerFolder != null) {
                return listed(folder.toAbsolutePath(), Temporary.in(ledgerFolder));
            }
        } catch (IOException e) {
            // A full or read-only cache must not keep the user from saving.
        }
        return new Outlier(
                folder.resolve(
                        PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp"),
                null);
    }

    public Path path() {
        return path;
    }

    /** What cannot be deleted now, as a loaded library on Windows, stays in the ledger for a later start. */
    @Override
    public void close() throws IOException {
        boolean gone = delete(path);
        if (entry != null && gone) {
            entry.close();
        } else if (entry != null) {
            entry.channel().close();
        }
    }

    private static Outlier listed(Path folder, Temporary entry) throws IOException {
        try {
            ByteBuffer text = ByteBuffer.wrap(folder.toString().getBytes(UTF_8));
            while (text.hasRemaining()) {
                entry.channel().write(text);
            }
            return new Outlier(folder.resolve(nameFor(entry.path())), entry);
        } catch (IOException e) {
            entry.close();
            throw e;
        }
    }

    /** An entry holds only the folder, so however damaged it is, it cannot name a file of the user's. */
    private static boolean deleteListed(Path entry, FileChannel content) throws IOException {
        try {
            return delete(Path.of(new String(Channels.newInputStream(content).readAllBytes(), UTF_8), nameFor(entry)));
        } catch (InvalidPathException e) {
            return true;
        }
    }

    private static String nameFor(Path entry) {
        return PREFIX + entry.getFileName();
    }

    private static boolean delete(Path path) {
        if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
            for (File inner : Folders.list(path)) {
                delete(inner.toPath());
            }
        }
        return path.toFile().delete() || !Files.exists(path, NOFOLLOW_LINKS);
    }
}
