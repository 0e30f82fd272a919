package furrow.engine;

import furrow.engine.io.ImportOptions;
import furrow.engine.table.Table;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file or a store that Furrow has set out to write.
 *
 * @param content the table that was to be all of it, if there was one. It only identifies: its memory may be gone
 * @param options those that read the table back, if the file has kept conventions of its own
 */
public record Written(
        Path file, @Nullable Table content, @Nullable ImportOptions options) {
    public Written(Path file, @Nullable Table content) {
        this(file, content, null);
    }
}
