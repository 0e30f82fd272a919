package furrow.engine.io;

import furrow.engine.cache.Cache;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.function.Consumer;

/** All that the reader of a format is given. */
public record ImportRequest(
        Path file,
        FileChannel channel,
        ImportOptions options,
        ImportSizes sizes,
        Cache cache,
        Job job,
        Consumer<Table> preview) {

    /** The share of the progress bar that reading takes. Writing the cache file takes the rest. */
    public static final double READING_SHARE = 0.8;

    /** The same request, for the unpacked content of the file. */
    public ImportRequest reading(FileChannel content, ImportOptions left) {
        return new ImportRequest(file, content, left, sizes, cache, job, preview);
    }

    public ImportRequest convertingAll() {
        return reading(channel, options.convertingAll());
    }

    public Problems newProblems() {
        return new Problems(file.toString());
    }
}
