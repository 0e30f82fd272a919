package furrow.engine.io.partition;

import furrow.engine.column.Column;
import furrow.engine.error.FurrowException;
import furrow.engine.io.ExportFormat;
import furrow.engine.io.FileErrors;
import furrow.engine.io.FileSet;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.Importer;
import furrow.engine.io.LoggedTables;
import furrow.engine.io.parquet.Footer;
import furrow.engine.io.parquet.ParquetField;
import furrow.engine.io.parquet.ParquetOutput;
import furrow.engine.io.parquet.ParquetSchema;
import furrow.engine.io.parquet.StoredValues;
import furrow.engine.kernel.Tables;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sorts stored tables in place, several at once. They share the session's threads and its memory budget. */
public final class TableSorter {
    /** About what reading and writing one table may take of the heap. */
    private static final long HEAP_A_WORKER = 256 << 20;

    private final Importer importer;
    private final List<String> key;
    private final Job job;

    public TableSorter(Importer importer, List<String> key, Job job) {
        this.importer = importer;
        this.key = key;
        this.job = job;
    }

    /**
     * Takes files, folders and patterns. If one cannot be written again as it is, none is touched. For any other
     * cause, it fails only after all tables have had their turn.
     */
    public void sort(List<Path> paths, long workers) {
        Map<Path, Path> byPlace = new LinkedHashMap<>();
        paths.forEach(path -> filesOf(path).forEach(file -> byPlace.putIfAbsent(placeOf(file), file)));
        List<Path> files = byPlace.values().stream()
                .sorted(Comparator.<Path>comparingLong(file -> -file.toFile().length()))
                .toList();
        refuseWhatWouldChange(files);
        // The old content of each file is kept for as long as a table has it.
        importer.forgetStores();
        Map<Path, String> failures = new ConcurrentSkipListMap<>();
        AtomicInteger done = new AtomicInteger();
        int threads = Math.clamp(
                Math.min(workers, Runtime.getRuntime().maxMemory() / HEAP_A_WORKER), 1, Math.max(1, files.size()));
        List<CompletableFuture<Void>> sorts = new ArrayList<>();
        // The largest go first, so that no long one is left to run alone at the end.
        try (ExecutorService pool = Executors.newFixedThreadPool(
                threads, Thread.ofPlatform().name("furrow-sorter-", 1).daemon().factory())) {
            files.forEach(file -> sorts.add(CompletableFuture.runAsync(
                    () -> {
                        try (Job own = job.branch("sort " + file)) {
                            sort(file, own);
                        } catch (FurrowException e) {
                            failures.put(file, String.valueOf(e.getMessage()));
                        }
                        job.monitor().progress((double) done.incrementAndGet() / files.size());
                    },
                    pool)));
        }
        job.monitor().checkCancelled();
        sorts.forEach(CompletableFuture::join);
        report(failures, " of " + files.size() + " tables could not be sorted, and are as they were:");
    }

    private void refuseWhatWouldChange(List<Path> files) {
        Map<Path, String> refusals = new ConcurrentSkipListMap<>();
        job.forEach(files.size(), k -> {
            String obstacle = obstacleIn(files.get(k));
            if (obstacle != null) {
                refusals.put(files.get(k), obstacle);
            }
        });
        report(refusals, " of " + files.size() + " tables cannot be written again as they are, so none was sorted:");
    }

    private static @Nullable String obstacleIn(Path file) {
        if (!Files.isRegularFile(file) || Store.isSaved(file)) {
            return null;
        }
        if (!Store.isStored(file.toString())) {
            return "only .parquet and .ftab files can record a key";
        }
        try {
            Footer footer = Footer.of(file);
            if (!footer.nested().isEmpty()) {
                return "writing it again would turn these columns into text: " + String.join(", ", footer.nested());
            }
            return String.valueOf(footer.note("r")).contains("\nsorted\n")
                    ? "R would go on trusting the data.table key in its notes. Write it from R without a key."
                    : null;
        } catch (FurrowException damaged) {
            // It is reported along with the tables that fail.
            return null;
        }
    }

    private static void report(Map<Path, String> causes, String what) {
        if (!causes.isEmpty()) {
            throw new FurrowException(
                    FurrowException.Category.FILE,
                    causes.size()
                            + what
                            + causes.entrySet().stream()
                                    .limit(10)
                                    .map(cause -> "\n" + cause.getKey() + ": " + cause.getValue())
                                    .collect(Collectors.joining()));
        }
    }

    private static List<Path> filesOf(Path path) {
        LoggedTables.refuse(Store.nearestFolder(placeOf(path)));
        try {
            FileSet set = FileSet.of(path);
            return set != null ? set.files() : List.of(path);
        } catch (IOException | FurrowException e) {
            // It is reported along with the tables that fail.
            return List.of(path);
        }
    }

    /** Two workers must not take one file under two names. */
    private static Path placeOf(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException e) {
            return file;
        }
    }

    private void sort(Path file, Job own) {
        String version = versionOf(file);
        Table table = importer.read(file, ImportOptions.DETECT, own, _ -> {}).table();
        if (table.key().equals(key)) {
            return;
        }
        List<Column> columns = new ArrayList<>();
        for (String name : key) {
            if (table.position(name) < 0) {
                throw FurrowException.name("it has no column named `" + name + "`");
            }
            columns.add(table.column(table.position(name)));
        }
        Column order = Sort.order(own, SortKey.ascending(columns));
        Runnable unchanged = () -> {
            if (!versionOf(file).equals(version)) {
                throw FurrowException.value("it was replaced while it was being sorted");
            }
        };
        if (Store.isSaved(file)) {
            ExportFormat.FTAB.rewrite(Tables.select(own, table, order).keyedBy(key), file, own, unchanged);
            return;
        }
        Footer footer = Footer.of(file);
        unchanged.run();
        ParquetSchema schema = footer.schema().keyedBy(key);
        List<Column> stored = new ArrayList<>();
        for (ParquetField field : schema.fields()) {
            Column read = table.column(table.position(footer.names().get(stored.size())));
            // Each row group has codes of its own, and sorting mixes them.
            field.requireCodesFor(read, own);
            stored.add(field.isStoredAs(read) ? read : StoredValues.read(file, field, own));
        }
        ParquetOutput.write(Tables.select(own, new Table(footer.names(), stored), order), schema, file, own, unchanged);
    }

    private static String versionOf(Path file) {
        try {
            return Importer.versionOf(file);
        } catch (IOException e) {
            throw FileErrors.failed("read " + file, e);
        }
    }
}
