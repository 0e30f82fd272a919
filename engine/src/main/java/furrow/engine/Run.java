package furrow.engine;

import furrow.engine.exec.Host;
import furrow.engine.exec.Script;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.Imported;
import furrow.engine.io.Importer;
import furrow.engine.syntax.Place;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** One run of a script: what the interpreter may ask of the session, and the outcome of the latest statement. */
final class Run implements Host, Script.Observer {
    private final ZoneId zone;
    private final Importer importer;
    private final boolean previews;
    private final FileReader files;
    private final Random random;
    private final Session.Listener listener;
    private String current;
    private boolean readOnly;
    private @Nullable Statement repeated;
    private @Nullable Long seed;
    private @Nullable Path folder;
    private Result last = new Result(null, null, null);

    interface FileReader {
        Imported read(Path file, ImportOptions options, Job job);
    }

    Run(
            ZoneId zone,
            Importer importer,
            boolean previews,
            FileReader files,
            Random random,
            String current,
            Session.Listener listener) {
        this.zone = zone;
        this.importer = importer;
        this.previews = previews;
        this.files = files;
        this.random = random;
        this.current = current;
        this.listener = listener;
    }

    Run readOnly() {
        readOnly = true;
        return this;
    }

    Run repeating(Statement statement) {
        repeated = statement;
        current = statement.current();
        return readOnly();
    }

    Result result() {
        return last;
    }

    @Override
    public ZoneId zone() {
        return zone;
    }

    /** Each statement starts from a seed of its own, so that it can be repeated without those before it. */
    @Override
    public Random random() {
        if (seed == null) {
            seed = repeated != null && repeated.seed() != null ? repeated.seed() : random.nextLong();
            random.setSeed(seed);
        }
        return random;
    }

    @Override
    public String currentTable() {
        return current;
    }

    @Override
    public boolean isReadOnly() {
        return readOnly;
    }

    @Override
    public boolean showsPreviews() {
        return previews;
    }

    @Override
    public Importer importer() {
        return importer;
    }

    @Override
    public @Nullable String askPassword(String url, String user) {
        return listener.password(url, user);
    }

    @Override
    public Path locate(Path file) {
        Path earlier = repeated == null ? null : repeated.folder();
        if (!file.isAbsolute()) {
            folder = Path.of("").toAbsolutePath();
        }
        return earlier == null ? file : earlier.resolve(file);
    }

    @Override
    public Path target(Path file, @Nullable Table content) {
        return file;
    }

    @Override
    public Table read(Path file, ImportOptions options, Job job) {
        Path found = locate(file);
        Imported imported = files.read(found, options, job);
        listener.fileRead(found, options, imported.problems(), imported.problemCount());
        return imported.table();
    }

    @Override
    public void print(Table table) {
        listener.printed(new Snapshot(table));
    }

    @Override
    public void done(Place statement, long nanos, @Nullable Table value, @Nullable String variable) {
        Result before = last;
        last = new Result(value == null ? null : new Snapshot(value), variable, null);
        before.close();
        listener.statementDone(statement.line(), nanos, value == null ? 0 : value.rows());
    }

    @Override
    public void touched(Place place, List<String> used, List<String> changed, boolean finished) {
        Statement statement = new Statement(
                place.withoutSecrets(),
                current,
                used,
                changed,
                seed,
                folder,
                finished && place.withoutSecrets().equals(place.text()));
        seed = null;
        folder = null;
        last = new Result(last.snapshot(), last.variable(), statement);
        if (!changed.isEmpty()) {
            listener.changedVariables(statement);
        }
    }
}
