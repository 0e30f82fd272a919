package furrow.engine;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Column;
import furrow.engine.database.Database;
import furrow.engine.error.Causes;
import furrow.engine.error.FurrowException;
import furrow.engine.exec.Literals;
import furrow.engine.exec.NamedColumns;
import furrow.engine.exec.Script;
import furrow.engine.exec.Stores;
import furrow.engine.exec.Variables;
import furrow.engine.io.ExportFormat;
import furrow.engine.io.GrowingFile;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.ImportSizes;
import furrow.engine.io.Imported;
import furrow.engine.io.Importer;
import furrow.engine.io.Problem;
import furrow.engine.io.SourceWriter;
import furrow.engine.io.csv.FormulaGuard;
import furrow.engine.io.xlsx.SheetLook;
import furrow.engine.memory.Lease;
import furrow.engine.memory.Memory;
import furrow.engine.sql.UsedNames;
import furrow.engine.syntax.Language;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.QueryException;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.task.Monitor;
import furrow.engine.task.Workers;
import furrow.engine.value.Deferred;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Furrow as a library: a set of variables, and the threads and memory to query them. Any thread may call any
 * method, and scripts may run side by side. Failures that the user can mend are {@link FurrowException}s.
 */
public final class Session implements AutoCloseable {
    private static final String STANDARD = "its usual value";

    private final Memory memory;

    private final Variables variables = new Variables();
    private final Random random = new Random();
    private final PendingImports importing = new PendingImports();
    private final Origins origins;
    private final Map<String, Optional<String>> given = new ConcurrentHashMap<>();
    private final Keeper keeper = new Keeper(this, variables);
    private final boolean isScratch;
    private volatile Settings settings;
    private volatile Workers workers;
    private volatile Importer importer;
    private volatile String current = "DT";
    private volatile Path folder = Path.of("");
    private volatile boolean previews;
    private volatile Consumer<Written> exported = _ -> {};

    /** Hears from a script while it runs. */
    public interface Listener {
        /** The value of a {@code print} call. The listener must close it. */
        default void printed(Snapshot value) {
            value.close();
        }

        /** {@code fread} has read a file, with these first problems of so many. */
        default void fileRead(Path file, ImportOptions options, List<Problem> problems, long problemCount) {}

        /** A database wants a password. It may wait for the user, and gives null if there is no one to ask. */
        default @Nullable String password(String url, String user) {
            return null;
        }

        /** A top-level statement has ended, with a value of so many rows. */
        default void statementDone(int line, long nanos, long rows) {}

        /** A top-level statement has ended, even if it failed. The next one waits for this call. */
        default void statementEnded(Statement statement) {}
    }

    public Session(Settings settings) {
        this.settings = settings;
        workers = new Workers(settings.threads());
        memory = new Memory(settings.memoryBytes(), settings.spillFolder());
        importer = importerFor(settings);
        origins = new Origins();
        isScratch = false;
    }

    private Session(Session parent) {
        settings = parent.settings;
        workers = parent.workers;
        memory = parent.memory;
        importer = parent.importer;
        origins = parent.origins;
        folder = parent.folder;
        previews = parent.previews;
        isScratch = true;
    }

    /** A session without variables on this one's threads and memory, for work that may be thrown away. */
    public Session scratch() {
        return new Session(this);
    }

    /** Gives a variable the value of one in a {@link #scratch} session, if that exists. */
    public void adopt(String name, Session scratch, String itsName) {
        variables.adopt(name, scratch.variables, itsName);
    }

    public Keeper keeper() {
        return keeper;
    }

    /** Takes other settings for the work that starts from now on. Results still spill into the first cache folder. */
    public void configure(Settings changed) {
        settings = changed;
        workers = workers.withThreads(changed.threads());
        memory.setBudget(changed.memoryBytes());
        Importer earlier = importer;
        importer = importerFor(changed);
        earlier.retire();
    }

    /** From now on a result that is a remote table has only its first rows: see {@link Table#previewOf}. */
    public void showPreviews() {
        previews = true;
    }

    public ImportCache cache() {
        return new ImportCache(importer.cache());
    }

    private static Importer importerFor(Settings settings) {
        return new Importer(settings.cacheFolder(), ImportSizes.DEFAULT.withCacheBytes(settings.cacheBytes()));
    }

    /** Every built-in function and operator, topic by topic. */
    public static List<FunctionHelp> functions() {
        return FunctionHelp.ofBrackets();
    }

    /** SQL's functions, topic by topic. Each other name of a function follows it, with "The same as" for its help. */
    public static List<FunctionHelp> sqlFunctions() {
        return FunctionHelp.ofSql();
    }

    public Settings settings() {
        return settings;
    }

    /**
     * Imports a file, or reopens its earlier import, and binds the table to a variable.
     *
     * @param preview receives ever longer snapshots of the rows read so far, and must close them
     */
    public Opened open(Path file, String name, Monitor monitor, Consumer<Snapshot> preview) {
        return open(file, ImportOptions.DETECT, name, monitor, preview);
    }

    /** Like the other {@code open}, but with choices that override what is detected. */
    public Opened open(Path file, ImportOptions options, String name, Monitor monitor, Consumer<Snapshot> preview) {
        return importing.during(
                name,
                () -> compute(monitor, job -> {
                    Imported imported = origins.note(
                            importer.read(file, options, job, table -> preview.accept(new Snapshot(table))));
                    job.span().addRows(0, imported.table().rows());
                    synchronized (importing) {
                        // Whoever cancels an import and then removes its variable must not find it bound after all.
                        monitor.checkCancelled();
                        bind(name, imported.table());
                    }
                    return new Opened(
                            new Snapshot(imported.table()),
                            imported.settings(),
                            imported.problems(),
                            imported.problemCount());
                }));
    }

    /**
     * Opens a file for one script alone. Of delimited text, only the columns that the script can use are converted, so
     * nothing else may read the variable.
     *
     * @param others the other variables that will exist when the script starts
     */
    public Opened openFor(String script, Set<String> others, Path file, String name, Monitor monitor) {
        return openFor(Language.BRACKETS, script, others, file, name, monitor);
    }

    /** Like the other {@code openFor}, for a script in either language. */
    public Opened openFor(
            Language language, String script, Set<String> others, Path file, String name, Monitor monitor) {
        return openFor(language, script, others, file, ImportOptions.DETECT, name, monitor);
    }

    /** Like the other {@code openFor}, but with choices that override what is detected. */
    public Opened openFor(
            Language language,
            String script,
            Set<String> others,
            Path file,
            ImportOptions all,
            String name,
            Monitor monitor) {
        boolean sql = language == Language.SQL;
        Set<String> used = sql ? UsedNames.in(script) : NamedColumns.in(script, name, name.equals(current), others);
        ImportOptions options = used == null ? all : sql ? all.convertingInAnyCase(used) : all.converting(used);
        return open(file, options, name, monitor, Snapshot::close);
    }

    /** Starts following a file that is being appended to. Nothing is read until the first poll. */
    public Follower follow(Path file, ImportOptions options, String name) {
        return new Follower(this, variables, new GrowingFile(importer, file, options), name);
    }

    public Result run(String script) {
        return run(script, new Monitor("script"));
    }

    public Result run(String script, Monitor monitor) {
        return run(script, monitor, new Listener() {});
    }

    /** Runs a script, after any import that it needs has ended. The statements before a failure keep their effect. */
    public Result run(String text, Monitor monitor, Listener listener) {
        return run(Language.BRACKETS, text, monitor, listener);
    }

    /** Like the other {@code run}, for a script in either language. */
    public Result run(Language language, String text, Monitor monitor, Listener listener) {
        return run(text, monitor, newRun(listener).in(language).given(given));
    }

    /** Runs text that the user did not ask to run just now. {@code fwrite} and its like do nothing, wherever they are called. */
    public Result runReadOnly(String text, Monitor monitor) {
        return run(text, monitor, newRun(new Listener() {}).readOnly());
    }

    /** Runs a statement again, read-only, with the current table, the random numbers and the folder that it had. */
    public Result repeat(Statement statement, Monitor monitor, Listener listener) {
        return repeat(statement, ImportOptions.DETECT, monitor, listener);
    }

    /** Like the other {@code repeat}, with import settings for all that the statement reads. Its own arguments go first. */
    public Result repeat(Statement statement, ImportOptions settings, Monitor monitor, Listener listener) {
        return run(statement.text(), monitor, newRun(listener).repeating(statement, settings));
    }

    private Result run(String text, Monitor monitor, Run run) {
        Script script = run.script(text, variables);
        importing.awaitFor(script, current, monitor);
        return run(script, monitor, run);
    }

    private Result run(Script script, Monitor monitor, Run run) {
        try {
            return compute(monitor, job -> {
                script.run(job, run);
                return run.result();
            });
        } catch (RuntimeException | Error e) {
            run.result().close();
            throw e;
        }
    }

    private Run newRun(Listener listener) {
        return newRun(current, listener);
    }

    private Run newRun(String table, Listener listener) {
        return new Run(new Run.Setup(settings.zone(), importer, previews, this::read, random), table, folder, listener);
    }

    private Imported read(Path file, ImportOptions options, Job job) {
        return origins.note(importer.read(file, options, job, _ -> {}));
    }

    /** The value of a script that sees no variable but this table, as {@code DT}. The table's memory must be alive. */
    public Snapshot ask(Table table, String text, Monitor monitor) {
        Variables own = new Variables();
        own.put("DT", new Value.Rows(table));
        try {
            Run run = newRun("DT", new Listener() {}).readOnly();
            return requireNonNull(run(run.script(text, own), monitor, run).snapshot());
        } finally {
            own.close();
        }
    }

    /** The first mistake in a script that can be found without reading a row. */
    public Optional<QueryException> check(String text) {
        return check(Language.BRACKETS, text);
    }

    /** Like the other {@code check}, for a script in either language. */
    public Optional<QueryException> check(Language language, String text) {
        try (Job job = newJob(new Monitor("check"))) {
            Script script = newRun(new Listener() {}).in(language).readOnly().script(text, variables);
            if (!importing.holdUp(script, current)) {
                script.check(job);
            }
            return Optional.empty();
        } catch (QueryException e) {
            return Optional.of(e);
        }
    }

    /** Names the table that bare conditions filter, and that {@code DT} stands for unless a variable has that name. */
    public void setCurrent(String name) {
        current = name;
    }

    /** Names the folder at which the relative paths of scripts begin. The empty path is the working folder. */
    public void setFolder(Path start) {
        folder = start;
    }

    /** Binds a table whose memory is alive at this moment, such as that of an open snapshot. A preview stands for its whole. */
    public void bind(String name, Table table) {
        variables.put(name, table.previewOf() instanceof Deferred whole ? whole : new Value.Rows(table));
    }

    /** Binds the number or logical that a text spells, or else the text. It is never read as a script. */
    public void setText(String name, String text) {
        variables.put(name, Literals.read(text));
    }

    /**
     * Like {@link #setText}, but for a value from a command line. It takes the type of the variable's present value, if
     * there is one, and overrules the default that a script assigns.
     */
    public void give(String name, String text) {
        given.put(name, Optional.of(text));
        try (Session scratch = scratch()) {
            scratch.adopt(STANDARD, this, name);
            scratch.setText(name, text);
            if (scratch.variables.names().contains(STANDARD)) {
                scratch.given.put(name, Optional.of(text));
                scratch.run(Lexer.quoteName(name) + " <- " + Lexer.quoteName(STANDARD))
                        .close();
            }
            adopt(name, scratch, name);
        }
    }

    /** Says that a table came from a command line, so that it overrules the default that a script assigns. */
    public void markGiven(String name) {
        given.put(name, Optional.empty());
    }

    /** Binds a text, even one that spells a number. */
    public void setQuoted(String name, String text) {
        variables.put(name, Vector.of(text));
    }

    public void remove(String name) {
        synchronized (importing) {
            variables.remove(name);
        }
    }

    /** The table that a variable holds. A store is renewed, and a remote table is read now, as far as a result would be. */
    public Optional<Snapshot> snapshot(String name) {
        try (Lease lease = new Lease()) {
            return switch (variables.get(name, lease)) {
                case Value.Rows rows
                when Stores.isOne(rows) ->
                    Optional.of(compute(
                            new Monitor(name),
                            job -> new Snapshot(
                                    ((Value.Rows) Stores.renewed(rows, variables, importer, job)).table())));
                case Value.Rows(Table table) -> Optional.of(new Snapshot(table));
                case Deferred deferred ->
                    Optional.of(compute(
                            new Monitor(name),
                            job -> new Snapshot(previews ? deferred.preview(job) : deferred.load(job, null))));
                case null, default -> Optional.empty();
            };
        }
    }

    /** The database that a variable holds. */
    public Optional<Connection> database(String name) {
        try (Lease lease = new Lease()) {
            return variables.get(name, lease) instanceof Value.Link(Database database)
                    ? Optional.of(new Connection(this, name, database))
                    : Optional.empty();
        }
    }

    /** The variables, oldest first. */
    public List<Variable> variables() {
        List<Variable> described = new ArrayList<>();
        try (Lease lease = new Lease()) {
            for (String name : variables.names()) {
                Value value = variables.get(name, lease);
                if (value != null) {
                    described.add(Variable.of(name, value, settings.zone()));
                }
            }
        }
        return described;
    }

    /** Writes to a stream, which is flushed and left open. */
    public void export(Table table, ExportFormat format, OutputStream out, Monitor monitor) throws IOException {
        try (Job job = newJob(monitor)) {
            table.regions(job.lease()::hold);
            format.write(table, out, settings.zone(), job);
        } catch (InternalError e) {
            throw Causes.ofMappingFault(e);
        }
    }

    /** Replaces the file whole or not at all. */
    public void export(Table table, ExportFormat format, Path file, Monitor monitor) {
        replace(file, table, monitor, job -> format.write(table, file, settings.zone(), job));
    }

    /** Like the other {@code export} to a file, for a delimited format, in which a spreadsheet then finds no formula. */
    public void export(Table table, ExportFormat format, Path file, FormulaGuard guard, Monitor monitor) {
        replace(file, table, monitor, job -> format.writeGuarded(table, file, guard, job));
    }

    /** Like the other {@code export} to a file, for a workbook that is laid out for people to read. */
    public void export(Table table, SheetLook look, Path file, Monitor monitor) {
        replace(file, table, monitor, job -> ExportFormat.writeWorkbook(table, look, file, settings.zone(), job));
    }

    /**
     * Saves a table over the file that it was read from, which keeps its format and all that the table has not changed.
     * It gives the options that read the table back.
     *
     * @param version the {@linkplain SourceFiles#versionOf version} that the file must still have
     */
    public ImportOptions save(Table table, Path file, ImportOptions options, String version, Monitor monitor) {
        ImportOptions after = compute(monitor, job -> {
            table.regions(job.lease()::hold);
            return new SourceWriter(importer, file, options, job).write(table, version, origins::positionIn);
        });
        exported.accept(new Written(file, table, after));
        return after;
    }

    private void replace(Path file, Table table, Monitor monitor, Consumer<Job> write) {
        exported.accept(compute(monitor, job -> {
            table.regions(job.lease()::hold);
            write.accept(job);
            return new Written(file, table);
        }));
    }

    /** Names who hears of each file that {@link #export} has replaced, on the thread that wrote it. */
    public void onExport(Consumer<Written> listener) {
        exported = listener;
    }

    /** Runs an operator, such as a chart's reduction, on columns that an open snapshot holds. Its memory ends with it. */
    public <T> T compute(Monitor monitor, Function<Job, T> operator) {
        try (Job job = newJob(monitor)) {
            return operator.apply(job);
        } catch (InternalError e) {
            throw Causes.ofMappingFault(e);
        }
    }

    /** For a column just as it was imported, a text that stands for its values in this run and in later ones. */
    public Optional<String> origin(Column column) {
        return origins.describe(column);
    }

    /** Runs typical queries on generated data, so that the user's first ones find compiled code. Cancel at will. */
    public void warmUp(Monitor monitor) {
        try (Session scratch = new Session(settings)) {
            WarmUp.run(scratch, monitor);
        } catch (FurrowException e) {
            if (!monitor.isCancelled()) {
                throw e;
            }
        }
    }

    /** How many pieces of memory and mappings are alive; 0 once all snapshots and the session are closed. */
    public int liveRegions() {
        return memory.liveRegions();
    }

    /** Drops the variables. Open snapshots stay readable. */
    @Override
    public void close() {
        variables.close();
        if (!isScratch) {
            importer.retire();
            workers.close();
            memory.close();
        }
    }

    private Job newJob(Monitor monitor) {
        return new Job(workers, memory, settings.tuning(), monitor);
    }
}
