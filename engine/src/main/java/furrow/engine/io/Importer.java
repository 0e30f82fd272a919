package furrow.engine.io;

import static java.util.Objects.requireNonNull;

import furrow.engine.error.FurrowException;
import furrow.engine.io.csv.CsvReader;
import furrow.engine.store.Cache;
import furrow.engine.store.FileStamp;
import furrow.engine.store.Stage;
import furrow.engine.store.StoredTable;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Opens files as tables: from the cache if it has this version of the file, and otherwise by importing it. */
public final class Importer {
    private final ImportSizes sizes;
    private final Cache cache;

    /** Any number of threads and processes may use one folder. */
    public Importer(Path cacheFolder) {
        this(cacheFolder, ImportSizes.DEFAULT);
    }

    public Importer(Path cacheFolder, ImportSizes sizes) {
        this.sizes = sizes;
        cache = new Cache(cacheFolder.resolve("tables"), sizes.cacheBytes());
    }

    public Cache cache() {
        return cache;
    }

    /**
     * Reads a file. The job's lease holds the regions of the result.
     *
     * @param preview is given ever more of the first rows during an import, on the calling thread, and nothing on
     *     reopening. Types may change between calls. To keep a preview past the call, lease its regions.
     */
    public Imported read(Path file, ImportOptions options, Job job, Consumer<Table> preview) {
        job.monitor().checkCancelled();
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw FileErrors.cannotRead(
                        file,
                        attributes.isDirectory()
                                ? "it is a folder. Choose a file in it."
                                : "it is a pipe or a device. Save its content to a file first.");
            }
            FileStamp stamp = Fingerprint.settledStamp(file);
            try (FileChannel channel = FileChannel.open(file)) {
                Cache.Key key = new Cache.Key(file.toRealPath() + "\n" + options, Fingerprint.of(stamp, channel));
                cache.sweep();
                StoredTable stored = cache.has(key) ? reopen(key, job) : null;
                if (stored == null) {
                    stored = importFile(
                            new ImportRequest(file, channel, options, sizes, cache, job, preview), stamp, key);
                }
                job.monitor().progress(1);
                return Staged.imported(stored, file.toString(), key.subject() + "\n" + key.version());
            }
        } catch (IOException e) {
            throw FileErrors.failed("read " + file, e);
        } catch (UncheckedIOException e) {
            throw FileErrors.failed("read " + file, requireNonNull(e.getCause()));
        }
    }

    private @Nullable StoredTable reopen(Cache.Key key, Job job) {
        try (Job.Step step = job.step("reopen")) {
            StoredTable stored = cache.open(key, job);
            step.rows(0, stored == null ? 0 : stored.table().rows());
            return stored;
        }
    }

    private StoredTable importFile(ImportRequest request, FileStamp stamp, Cache.Key key) throws IOException {
        request.job().monitor().progress(0);
        try (Stage stage = new Stage(request.job(), request.channel().size(), sizes.dictionaryBytes())) {
            Staged staged;
            try {
                staged = new CsvReader(request, stage).read();
            } catch (FurrowException | IOException | UncheckedIOException e) {
                // A half-written file can look malformed in any way, and the change is then the real cause.
                request.job().monitor().checkCancelled();
                requireUnchanged(request.file(), stamp);
                throw e;
            }
            requireUnchanged(request.file(), stamp);
            return write(request, staged, key);
        }
    }

    private static void requireUnchanged(Path file, FileStamp stamp) throws IOException {
        if (!Files.exists(file) || !FileStamp.of(file).text().equals(stamp.text())) {
            throw FileErrors.cannotRead(file, "it changed while it was being read. Open it again when it is complete.");
        }
    }

    private StoredTable write(ImportRequest request, Staged staged, Cache.Key key) {
        Job job = request.job();
        try (Job.Step step = job.step("write")) {
            StoredTable stored = cache.put(
                    key,
                    staged.names(),
                    staged.columns(),
                    staged.notes(),
                    job,
                    share -> job.monitor().progress(1 - (1 - share) * (1 - ImportRequest.READING_SHARE)));
            step.rows(stored.table().rows(), stored.table().rows());
            return stored;
        } catch (IOException e) {
            throw FileErrors.failed("import " + request.file() + " into the cache " + cache.folder(), e);
        }
    }
}
