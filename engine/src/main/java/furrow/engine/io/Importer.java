package furrow.engine.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import furrow.engine.cache.Cache;
import furrow.engine.cache.CachedTable;
import furrow.engine.cache.DamagedFile;
import furrow.engine.cache.FileStamp;
import furrow.engine.cache.Stage;
import furrow.engine.cache.TableFile;
import furrow.engine.error.FurrowException;
import furrow.engine.io.partition.KeyNote;
import furrow.engine.io.partition.Store;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Opens files as tables: from the cache if it has this version of the file, and otherwise by importing it. */
public final class Importer {
    /** The name under which standard input is read. */
    public static final Path STANDARD_INPUT = Path.of("-");

    private final ImportSizes sizes;
    private final Cache cache;
    private final OpenStores stores = new OpenStores(this);

    @FunctionalInterface
    interface Staging {
        Staged into(Stage stage) throws IOException;
    }

    @FunctionalInterface
    private interface Opening {
        Imported open() throws IOException;
    }

    @FunctionalInterface
    private interface Storing {
        CachedTable store() throws IOException;
    }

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

    ImportSizes sizes() {
        return sizes;
    }

    /** Lets go of the stores that were read. */
    public void forgetStores() {
        stores.clear();
    }

    /** Keeps no store from now on. Files can still be read. */
    public void retire() {
        stores.close();
    }

    /**
     * Reads a file, a folder, a pattern with {@code *} or {@code ?}, or {@link #STANDARD_INPUT}. The job's lease holds
     * the regions of the result.
     *
     * @param preview is given ever more of the first rows during an import, one call at a time, and nothing on
     *     reopening. Types may change between calls. To keep a preview past the call, lease its regions.
     */
    public Imported read(Path file, ImportOptions options, Job job, Consumer<Table> preview) {
        Imported imported = worded(
                file,
                job,
                () -> ColumnSelection.read(options, preview, (own, shown) -> checked(file, own, job, shown)));
        job.monitor().progress(1);
        return imported;
    }

    /** Reads what a file with this text would hold. */
    public Imported readText(String text, ImportOptions options, Job job) {
        Path name = Path.of("text");
        InputStream in = new ByteArrayInputStream(text.getBytes(UTF_8));
        return worded(
                name,
                job,
                () -> ColumnSelection.read(
                        options,
                        _ -> {},
                        (own, shown) -> Epochs.convert(readStream(name, in, own, job, shown), name, own, job)));
    }

    private Imported checked(Path file, ImportOptions options, Job job, Consumer<Table> preview) throws IOException {
        Imported imported = open(file, options, job, preview);
        // The files of a set were each checked when they had been settled together.
        if (!imported.evidence().isEmpty()) {
            options.requireClasses(file, imported);
        }
        return Epochs.convert(imported, file, options, job);
    }

    private Imported open(Path file, ImportOptions options, Job job, Consumer<Table> preview) throws IOException {
        Store store = options.choices().isEmpty() ? Store.at(file) : null;
        StoreView view = store == null ? null : stores.read(store, job, preview);
        if (view != null) {
            return view.imported();
        }
        cache.sweep();
        FileSet set = FileSet.of(file);
        if (set == null && options.sourceColumn() != null) {
            Path real = file.toRealPath();
            set = new FileSet(requireNonNull(real.getParent()), List.of(real), List.of());
        }
        if (set != null) {
            // Any column of one file can settle how the others are read.
            Imported rows =
                    new SetReader(this, set.narrowed(file, options), options.convertingAll(), job).read(file, preview);
            return store == null ? rows : new StoreView(file.toAbsolutePath(), rows, List.of(), List.of()).imported();
        }
        Imported imported = file.equals(STANDARD_INPUT)
                ? readStream(file, System.in, options, job, preview)
                : SymbolColumns.read(this, file, options, job, own -> readFile(file, own, job, preview, true));
        return SortedBy.checked(KeyNote.restored(imported, file), job);
    }

    /** One of many files. It holds no descriptor, and its key is only a claim. */
    Imported readMember(Path file, ImportOptions options, Job job) {
        return worded(file, job, () -> KeyNote.restored(readFile(file, options, job, _ -> {}, false), file));
    }

    Imported readJoined(JoinedFiles files, ImportOptions options, Job job) {
        Path name = files.first();
        Cache.Key key = new Cache.Key("joined from " + name + "\n" + options, files.version());
        return worded(
                name,
                job,
                () -> cached(name, key, null, files.bytes(), job, stage -> {
                    try (FileChannel content = cache.scratch()) {
                        files.writeTo(content);
                        return Formats.read(
                                new ImportRequest(name, content, options, sizes, cache, job, _ -> {}), stage);
                    }
                }));
    }

    private static Imported worded(Path file, Job job, Opening opening) {
        job.monitor().checkCancelled();
        try {
            return opening.open();
        } catch (IOException e) {
            throw FileErrors.failed("read " + file, e);
        } catch (UncheckedIOException e) {
            throw FileErrors.failed("read " + file, requireNonNull(e.getCause()));
        } catch (Malformed e) {
            throw FileErrors.cannotRead(file, String.valueOf(e.getMessage()));
        }
    }

    /** The first file of a folder or a pattern, or else the file itself. */
    public static Path firstFileOf(Path path) throws IOException {
        FileSet set = FileSet.of(path);
        return set == null ? path : set.files().getFirst();
    }

    /** A text that changes whenever a file, or any file of a folder or a pattern, does. It reads a few kilobytes of a single file. */
    public static String versionOf(Path file) throws IOException {
        FileSet set = FileSet.of(file);
        if (set == null) {
            FileStamp stamp = Fingerprint.settledStamp(file);
            try (FileChannel channel = FileChannel.open(file)) {
                return Fingerprint.of(stamp, channel);
            }
        }
        StringBuilder version = new StringBuilder();
        for (Path one : set.files()) {
            version.append(one)
                    .append(' ')
                    .append(Fingerprint.settledStamp(one).text())
                    .append('\n');
        }
        return version.append(set.others()).toString();
    }

    private Imported readFile(Path file, ImportOptions given, Job job, Consumer<Table> preview, boolean alone)
            throws IOException {
        ImportOptions options = given.without(ImportOptions.WHOLE_LINES);
        FileStamp stamp = Fingerprint.settledStamp(file);
        if (!stamp.attributes().isRegularFile()) {
            throw FileErrors.cannotRead(
                    file,
                    "it is a pipe or a device. Save its content to a file, or send it to standard input and name the file -.");
        }
        Path real = file.toRealPath();
        try (FileChannel channel = FileChannel.open(file)) {
            Cache.Key key = new Cache.Key(
                    real + "\n" + options,
                    FileSet.hasSchema(file) ? Fingerprint.ofEnd(stamp, channel) : Fingerprint.of(stamp, channel));
            ImportRequest request = new ImportRequest(file, channel, options, sizes, cache, job, preview);
            Formats.Reader<SourceFile> source = () -> SourceFile.of(request, real, stamp, alone);
            boolean named = file.toString().toLowerCase(Locale.ROOT).endsWith(".ftab");
            Imported lazy = named ? null : Formats.openLazily(request, source, key);
            if (lazy != null) {
                return lazy;
            }
            if (named || TableFile.isOne(channel)) {
                options.requireOnly(List.of(), "a Furrow table");
                TableFile table = TableFile.in(channel);
                return SavedTable.imported(
                        alone ? readSaved(file, stamp, table, key, job) : openSaved(source.read(), table, key, job),
                        key.text());
            }
            boolean unfinished = given.wholeLines() && WholeLines.endsInsideLine(channel) && WholeLines.isText(channel);
            return unfinished || WholeLines.isGrowing(file, stamp, channel)
                    ? readWholeLines(request)
                    : readStill(request, stamp, key);
        }
    }

    /** Reads a file that seems to stand still. If it turns out to grow, that is done again in the way for such files. */
    private Imported readStill(ImportRequest request, FileStamp stamp, Cache.Key key) throws IOException {
        Job job = request.job();
        try {
            return cached(
                    request.file(),
                    key,
                    request.options().converted(),
                    request.channel().size(),
                    job,
                    stage -> {
                        try {
                            return Formats.read(request, stage);
                        } finally {
                            // A half-written file can look malformed in any way, and the change is then the real cause.
                            job.monitor().checkCancelled();
                            requireUnchanged(request.file(), stamp);
                        }
                    });
        } catch (FurrowException failure) {
            job.monitor().checkCancelled();
            if (!WholeLines.hasGrown(request.file(), stamp, request.channel())) {
                throw failure;
            }
            return readWholeLines(request);
        }
    }

    private Imported readWholeLines(ImportRequest request) throws IOException {
        Path file = request.file();
        WholeLines lines = WholeLines.read(
                request.channel(), request.channel().size(), request.job().monitor(), in -> {
                    try (FileChannel content = cache.scratch()) {
                        new Unpacking(request, content).copy(in);
                        return readCopy(request.reading(content, request.options()));
                    }
                });

        if (lines == null) {
            throw WholeLines.lastLineEnd(request.channel(), 0, request.channel().size()) < 0
                    ? FileErrors.cannotRead(file, "it has no complete line yet. Open it again when it has.")
                    : changed(file);
        }
        return lines.noted(file);
    }

    private CachedTable readSaved(Path file, FileStamp stamp, TableFile table, Cache.Key key, Job job)
            throws IOException {
        try {
            return copySaved(file, table, key, job);
        } finally {
            requireUnchanged(file, stamp);
        }
    }

    private CachedTable openSaved(SourceFile source, TableFile table, Cache.Key key, Job job) throws IOException {
        return new LazySaved(
                        source,
                        (later, own) ->
                                copySaved(source.path(), later, key, own).table(),
                        job)
                .open(table.outline());
    }

    private CachedTable copySaved(Path file, TableFile table, Cache.Key key, Job job) {
        CachedTable stored = reopen(key, job);
        return stored != null ? stored : store("verify and copy", file, job, () -> cache.putCopy(key, table, job));
    }

    Imported readStream(Path name, InputStream in, ImportOptions options, Job job, Consumer<Table> preview)
            throws IOException {
        try (FileChannel content = cache.scratch()) {
            ImportRequest request = new ImportRequest(name, content, options, sizes, cache, job, preview);
            new Unpacking(request, content).copy(in);
            return SymbolColumns.read(this, name, options, job, own -> readCopy(request.reading(content, own)));
        }
    }

    /** No later import of a stream can be known to be the same, so its cache file only waits to be replaced. */
    private Imported readCopy(ImportRequest request) throws IOException {
        Cache.Key key =
                new Cache.Key("stream " + request.file(), UUID.randomUUID().toString());
        return cached(
                request.file(),
                key,
                request.options().converted(),
                request.channel().size(),
                request.job(),
                stage -> Formats.read(request, stage));
    }

    /** Beside the import of all columns, which serves every purpose, the cache keeps the last one of only some. */
    Imported cached(
            Path file, Cache.Key whole, @Nullable ColumnSelection converted, long bytes, Job job, Staging staging)
            throws IOException {
        Cache.Key partial = new Cache.Key("some columns of " + whole.subject(), whole.version());
        for (Cache.Key key : converted == null ? List.of(whole) : List.of(whole, partial)) {
            CachedTable stored = reopen(key, job);
            Imported imported = stored == null ? null : Staged.imported(stored, file.toString(), key.text());
            if (imported != null && (converted == null || UnconvertedColumn.isNoneIn(converted, imported.table()))) {
                return imported;
            }
        }
        job.monitor().progress(0);
        try (Stage stage = new Stage(job, bytes, sizes.dictionaryBytes())) {
            Staged staged = staging.into(stage);
            Cache.Key key = staged.settings().containsKey(Staged.CONVERTED) ? partial : whole;
            return Staged.imported(write(file, job, staged, key), file.toString(), key.text());
        }
    }

    private @Nullable CachedTable reopen(Cache.Key key, Job job) {
        if (!cache.has(key)) {
            return null;
        }
        try (Job.Step step = job.step("reopen")) {
            CachedTable stored = cache.open(key, job);
            step.rows(0, stored == null ? 0 : stored.table().rows());
            return stored;
        }
    }

    private static void requireUnchanged(Path file, FileStamp stamp) throws IOException {
        if (!Files.exists(file) || !FileStamp.of(file).text().equals(stamp.text())) {
            throw changed(file);
        }
    }

    private static FurrowException changed(Path file) {
        return FileErrors.cannotRead(file, "it changed while it was being read. Open it again when it is complete.");
    }

    private CachedTable write(Path file, Job job, Staged staged, Cache.Key key) {
        DoubleConsumer progress = share -> job.monitor().progress(1 - (1 - share) * (1 - ImportRequest.READING_SHARE));
        return store(
                "write",
                file,
                job,
                () -> cache.put(key, staged.names(), staged.columns(), staged.notes(), job, progress));
    }

    private CachedTable store(String stepName, Path file, Job job, Storing storing) {
        try (Job.Step step = job.step(stepName)) {
            CachedTable stored = storing.store();
            step.rows(stored.table().rows(), stored.table().rows());
            return stored;
        } catch (DamagedFile e) {
            throw FileErrors.failed("read " + file, e);
        } catch (IOException e) {
            throw FileErrors.failed("import " + file + " into the cache " + cache.folder(), e);
        }
    }
}
