package furrow.engine.remote;

import furrow.engine.column.SequenceColumn;
import furrow.engine.io.FileErrors;
import furrow.engine.io.FileSet;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.Importer;
import furrow.engine.io.partition.Store;
import furrow.engine.kernel.Tables;
import furrow.engine.plan.Deferred;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A partitioned store. Each query lists its folder anew, and reads the partitions that it needs. */
public final class StoreTable extends Deferred {
    private final Path folder;
    private final List<String> keys;
    private final Importer importer;

    public StoreTable(Store store, Importer importer) {
        folder = store.folder().toAbsolutePath();
        keys = store.keys();
        this.importer = importer;
    }

    public Path folder() {
        return folder;
    }

    public Store list() {
        Store store = Store.at(folder);
        if (store == null) {
            throw FileErrors.cannotRead(
                    folder, "it is no longer a folder of partitions alone. Read it again with fread.");
        }
        return store;
    }

    /** The rows of some partitions. With none, it takes its columns from the first that has a file. */
    public Table read(Store store, IntStream partitions, Job job) {
        FileSet files = files(store, partitions);
        return files.files().isEmpty()
                ? Tables.select(job, first(0, job), new SequenceColumn(0, 0))
                : importer.read(files, job);
    }

    @Override
    public List<String> names() {
        return keys;
    }

    @Override
    public Table load(Job job, @Nullable String reason) {
        return importer.read(folder, ImportOptions.DETECT, job, _ -> {}).table();
    }

    @Override
    protected Table first(int rows, Job job) {
        Store store = list();
        for (long count = 1; count < store.size(); count *= 4) {
            FileSet files = files(store, IntStream.range(0, (int) count));
            Table table = files.files().isEmpty() ? null : importer.read(files, job);
            if (table != null && table.rows() >= rows) {
                return table;
            }
        }
        return load(job, null);
    }

    @Override
    public String describe() {
        return "a store partitioned by " + String.join(", ", keys);
    }

    private FileSet files(Store store, IntStream partitions) {
        try {
            return FileSet.within(folder, partitions.mapToObj(store::partition).toList());
        } catch (IOException e) {
            throw FileErrors.failed("read " + folder, e);
        }
    }
}
