package furrow.engine.cache;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.function.BooleanSupplier;

/** Tells whether a mapped cache file is still whole. It goes by name, because a folder of files would need too many handles. */
final class SizeWatch implements BooleanSupplier {
    private final Path cached;
    private final BasicFileAttributes mapped;
    private volatile boolean cut;

    /** Watches the file that is now at one path, under the name that it has or will have. */
    SizeWatch(Path now, Path cached) throws IOException {
        this.cached = cached;
        mapped = Files.readAttributes(now, BasicFileAttributes.class);
    }

    @Override
    public boolean getAsBoolean() {
        try {
            BasicFileAttributes found = Files.readAttributes(cached, BasicFileAttributes.class);
            // Windows has no file keys, but neither does it let a mapped file be cut.
            if (found.size() < mapped.size()
                    && found.fileKey() != null
                    && found.fileKey().equals(mapped.fileKey())) {
                cut = true;
            }
        } catch (IOException evicted) {
            // Without a name, nothing can cut it any more.
        }
        return !cut;
    }
}
