package furrow.engine.cache;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/**
 * What the file system says about one version of a file.
 *
 * @param text differs after any write, unless both fall in one tick of the file system's clock
 * @param changedMillis when the file last changed
 * @param coarse whether that clock seems to count whole seconds
 */
public record FileStamp(String text, long changedMillis, boolean coarse, BasicFileAttributes attributes) {
    public static FileStamp of(Path file) throws IOException {
        BasicFileAttributes basic = Files.readAttributes(file, BasicFileAttributes.class);
        FileTime modified = basic.lastModifiedTime();
        FileTime changed = changeTime(file);
        String text = basic.size() + " " + exact(modified) + " " + exact(changed) + " " + basic.fileKey();
        return new FileStamp(text, changed.toMillis(), changed.to(TimeUnit.MICROSECONDS) % 1_000_000 == 0, basic);
    }

    /** False if another file has taken the name between the two. */
    public boolean isOfSameFile(FileStamp other) {
        return Objects.equals(attributes.fileKey(), other.attributes.fileKey());
    }

    /** Unlike the modification time, it cannot be set back, where the system keeps one. */
    public static FileTime changeTime(Path file) throws IOException {
        return file.getFileSystem().supportedFileAttributeViews().contains("unix")
                ? (FileTime) Files.getAttribute(file, "unix:ctime")
                : Files.getLastModifiedTime(file);
    }

    private static String exact(FileTime time) {
        Instant instant = time.toInstant();
        return instant.getEpochSecond() + "." + instant.getNano();
    }
}
