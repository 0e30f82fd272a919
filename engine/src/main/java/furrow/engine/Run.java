package furrow.engine;

import static java.util.Objects.requireNonNullElse;

import furrow.engine.Statement.Repetition;
import furrow.engine.error.FurrowException;
import furrow.engine.exec.Script;
import furrow.engine.exec.ScriptSession;
import furrow.engine.exec.Variables;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.Imported;
import furrow.engine.io.Importer;
import furrow.engine.io.Problem;
import furrow.engine.syntax.Language;
import furrow.engine.syntax.Place;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run of a script: what the interpreter may ask of the session, and the outcome of the latest statement. */
final class Run implements ScriptSession, Script.Observer {
    private final Setup setup;
    private final Session.Listener listener;
    private final Set<Path> located = new LinkedHashSet<>();
    private final Set<Path> reads = new LinkedHashSet<>();
    private final Map<Path, Written> writes = new LinkedHashMap<>();
    private String current;
    private Path start;
    private Language language = Language.BRACKETS;
    private boolean readOnly;
    private @Nullable Statement repeated;
    private ImportOptions defaults = ImportOptions.DETECT;
    private Map<String, Optional<String>> given = Map.of();
    private @Nullable Long seed;
    private @Nullable Instant moment;
    private boolean connected;
    private Result last = new Result(null, null, null);

    interface FileReader {
        Imported read(Path file, ImportOptions options, Job job);
    }

    /** What a run takes from its session. */
    record Setup(ZoneId zone, Importer importer, boolean previews, FileReader files, Random random) {}

    /** Relative paths begin at {@code start}. */
    Run(Setup setup, String current, Path start, Session.Listener listener) {
        this.setup = setup;
        this.current = current;
        this.start = start;
        this.listener = listener;
    }

    Run given(Map<String, Optional<String>> variables) {
        given = Map.copyOf(variables);
        return this;
    }

    Run in(Language written) {
        language = written;
        return this;
    }

    Script script(String text, Variables variables) {
        return new Script(language, text, variables, this);
    }

    Run readOnly() {
        readOnly = true;
        return this;
    }

    Run repeating(Statement statement, ImportOptions settings) {
        defaults = settings;
        repeated = statement;
        current = statement.current();
        start = requireNonNullElse(statement.folder(), start);
        return readOnly();
    }

    Result result() {
        return last;
    }

    @Override
    public ZoneId zone() {
        return setup.zone();
    }

    /** Each statement starts from a seed of its own, so that it can be repeated without those before it. */
    @Override
    public Random random() {
        if (seed == null) {
            seed = repeated != null && repeated.seed() != null
                    ? repeated.seed()
                    : setup.random().nextLong();
            setup.random().setSeed(seed);
        }
        return setup.random();
    }

    @Override
    public Instant now() {
        if (moment == null) {
            moment = repeated != null && repeated.moment() != null
                    ? repeated.moment()
                    : Instant.now().truncatedTo(ChronoUnit.MICROS);
        }
        return moment;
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
        return setup.previews();
    }

    @Override
    public Importer importer() {
        return setup.importer();
    }

    @Override
    public @Nullable String askPassword(String url, String user) {
        return listener.password(url, user);
    }

    @Override
    public Map<String, Optional<String>> given() {
        return given;
    }

    @Override
    public boolean isRepeating() {
        return repeated != null;
    }

    @Override
    public void connecting() {
        if (readOnly) {
            throw FurrowException.value(
                    "Furrow connects to a database only when you ask. Run the query with dbConnect again.");
        }
        connected = true;
    }

    @Override
    public Path locate(Path file) {
        if (file.equals(Importer.STANDARD_INPUT) && readOnly) {
            throw FurrowException.value("standard input is read only when you ask. Run the query again.");
        }
        located.add(file);
        return file.equals(Importer.STANDARD_INPUT) ? file : start.resolve(file);
    }

    @Override
    public Path target(Path file, @Nullable Table content) {
        Path found = start.resolve(file);
        writes.put(found, new Written(found, content));
        return found;
    }

    @Override
    public Table read(Path file, ImportOptions asked, Job job) {
        ImportOptions options = completed(asked);
        Path found = locate(file);
        reads.add(file);
        Imported imported = setup.files().read(found, options, job);
        if (imported.table().store() != null) {
            // What the statement gives follows the store, and so depends on no version of it.
            reads.remove(file);
        }
        listener.fileRead(found, options, imported.problems(), imported.problemCount());
        return imported.table();
    }

    @Override
    public ImportOptions completed(ImportOptions options) {
        return options.orElse(defaults);
    }

    @Override
    public Table readText(String text, ImportOptions options, Job job) {
        Imported imported = importer().readText(text, completed(options), job);
        if (imported.problemCount() > 0) {
            Problem first = imported.problems().getFirst();
            // The rest of a reason tells what an import makes of it, and this one is given up.
            throw FurrowException.value(
                    (first.line() > 0 ? "in line " + first.line() + " of this text, " : "in this text, ")
                            + first.reason().split(";", 2)[0] + ". Mend the text, or read it from a file.");
        }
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
    public void touched(Place place, Script.Footprint footprint) {
        Statement statement = new Statement(
                language.asBrackets(place.withoutSecrets()),
                current,
                footprint.used(),
                footprint.changed(),
                seed,
                moment,
                located.stream().allMatch(Path::isAbsolute) ? null : start.toAbsolutePath(),
                List.copyOf(reads),
                located.stream().filter(file -> !reads.contains(file)).toList(),
                List.copyOf(writes.values()),
                repetitionOf(place, footprint));
        seed = null;
        moment = null;
        connected = false;
        located.clear();
        reads.clear();
        writes.clear();
        last = new Result(last.snapshot(), last.variable(), statement);
        listener.statementEnded(statement);
    }

    private Repetition repetitionOf(Place place, Script.Footprint footprint) {
        if (!place.withoutSecrets().equals(place.text())) {
            return Repetition.SECRET;
        }
        if (!footprint.finished()) {
            return Repetition.UNFINISHED;
        }
        if (connected || footprint.usedDatabase() || reads.contains(Importer.STANDARD_INPUT)) {
            return Repetition.EXTERNAL;
        }
        return footprint.byPosition() ? Repetition.BY_POSITION : Repetition.SOUND;
    }
}
