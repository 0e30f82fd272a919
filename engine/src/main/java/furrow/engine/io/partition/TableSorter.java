package furrow.engine.io.partition;

import furrow.engine.column.Column;
import furrow.engine.error.FurrowException;
import furrow.engine.io.ExportFormat;
import furrow.engine.io.FileErrors;
import furrow.engine.io.FileSet;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.Imported;
import furrow.engine.io.Importer;
import furrow.engine.io.parquet.ParquetSource;
import furrow.engine.kernel.Tables;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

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

    /** Takes files, folders and patterns. It fails only after all tables have had their turn. */
    public void sort(List<Path> paths, long workers) {
        List<Path> files = paths.stream()
                .flatMap(path -> filesOf(path).stream())
                .distinct()
                .sorted(Comparator.<Path>comparingLong(file -> -file.toFile().length()))
                .toList();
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
        if (!failures.isEmpty()) {
            throw new FurrowException(
                    FurrowException.Category.FILE,
                    failures.size() + " of " + files.size()
                            + " tables could not be sorted, and are as they were:"
                            + failures.entrySet().stream()
                                    .limit(10)
                                    .map(failure -> "\n" + failure.getKey() + ": " + failure.getValue())
                                    .collect(Collectors.joining()));
        }
    }

    private static List<Path> filesOf(Path path) {
        try {
            FileSet set = FileSet.of(path);
            return set != null ? set.files() : List.of(path.toRealPath());
        } catch (IOException | FurrowException e) {
            // It is reported along with the tables that fail.
            return List.of(path);
        }
    }

    private void sort(Path file, Job own) {
        String version = versionOf(file);
        Imported imported = importer.read(file, ImportOptions.DETECT, own, _ -> {});
        Table table = imported.table();
        if (!Store.isStored(file.toString())) {
            throw FurrowException.value("only .parquet and .ftab files can record a key");
        }
        if (imported.settings().containsKey(ParquetSource.MADE_TEXT)) {
            throw FurrowException.value("writing it again would turn these columns into text: "
                    + imported.settings().get(ParquetSource.MADE_TEXT));
        }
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
        Table sorted = Tables.select(own, table, Sort.order(own, SortKey.ascending(columns)))
                .keyedBy(key);
        ExportFormat.of(file).rewrite(sorted, file, own, () -> {
            if (!versionOf(file).equals(version)) {
                throw FurrowException.value("it was replaced while it was being sorted");
            }
        });
    }

    private static String versionOf(Path file) {
        try {
            return Importer.versionOf(file);
        } catch (IOException e) {
            throw FileErrors.failed("read " + file, e);
        }
    }
}
