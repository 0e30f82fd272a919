package furrow.engine.remote;

import furrow.engine.io.FileErrors;
import furrow.engine.io.FileSet;
import furrow.engine.io.Importer;
import furrow.engine.io.partition.Store;
import furrow.engine.io.partition.Survey;
import furrow.engine.io.partition.Surveyor;
import furrow.engine.plan.Deferred;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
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

    /** The rows of some partitions, with the columns of all. Null if those are known only by reading all. */
    public @Nullable Table read(Store store, Survey survey, IntStream partitions, Job job) {
        return survey.widen(read(store, partitions, job), job);
    }

    public Table readAll(Store store, @Nullable Survey survey, Job job) {
        return readFirst(store, survey, store.size(), job);
    }

    @Override
    public List<String> names() {
        return keys;
    }

    @Override
    public Table load(Job job, @Nullable String reason) {
        Store store = list();
        return readAll(store, Surveyor.survey(store, job), job);
    }

    @Override
    protected Table first(int rows, Job job) {
        Store store = list();
        Survey survey = Surveyor.survey(store, job);
        for (long count = 1; count < store.size(); count *= 4) {
            Table table = readFirst(store, survey, (int) count, job);
            if (table.width() > 0 && table.rows() >= rows) {
                return table;
            }
        }
        return readAll(store, survey, job);
    }

    @Override
    public String describe() {
        return "a store partitioned by " + String.join(", ", keys);
    }

    private Table readFirst(Store store, @Nullable Survey survey, int count, Job job) {
        Table rows = read(store, IntStream.range(0, count), job);
        return Objects.requireNonNullElse(survey == null ? null : survey.widen(rows, job), rows);
    }

    private Table read(Store store, IntStream partitions, Job job) {
        FileSet files = store.files(partitions);
        return files.files().isEmpty() ? new Table(List.of(), List.of()) : importer.read(files, job);
    }
}
