package furrow.engine.io;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import furrow.engine.error.FurrowException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;

/**
 * Names the content of a file, a folder or a pattern. Unlike a {@link Fingerprint} it survives a move, so a workspace can
 * hold it. Small files count by their bytes, and large ones by their size and time.
 */
public final class FileVersion {
    private static final long MOST_BYTES_READ = 4 << 20;

    private FileVersion() {}

    /** The version, or an empty text if there is nothing to read. */
    public static String of(Path path) {
        try {
            FileSet set = FileSet.of(path);
            if (set == null && !Files.isRegularFile(path)) {
                return "";
            }
            List<Path> files = set == null ? List.of(path) : set.files();
            boolean small =
                    files.stream().mapToLong(file -> file.toFile().length()).sum() <= MOST_BYTES_READ;
            HashStream64 hash = Hashing.komihash5_0().hashStream();
            for (Path file : files) {
                hash.putString(
                        set == null
                                ? ""
                                : set.base().relativize(file).toString().replace('\\', '/'));
                if (small) {
                    hash.putByteArray(Files.readAllBytes(file));
                } else {
                    hash.putLong(Files.size(file))
                            .putLong(Files.getLastModifiedTime(file).toMillis());
                }
            }
            return HexFormat.of().toHexDigits(hash.getAsLong());
        } catch (IOException | UncheckedIOException | FurrowException _) {
            return "";
        }
    }
}
