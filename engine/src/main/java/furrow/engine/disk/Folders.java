package furrow.engine.disk;

import furrow.engine.api.Api;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** The folders that Furrow keeps for itself. */
@Api
public final class Folders {
    private Folders() {}

    /** Makes a folder if need be, and shuts out everyone but its owner: what is in it quotes the user's data. */
    public static void makePrivate(Path folder) throws IOException {
        Files.createDirectories(folder);
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        }
    }

    /** What a folder holds; nothing if it is absent or unreadable. */
    public static File[] list(Path folder) {
        File[] files = folder.toFile().listFiles();
        return files == null ? new File[0] : files;
    }
}
