package furrow.app.journal;

import furrow.app.text.Failures;
import furrow.engine.Keeper;
import furrow.engine.Session;
import furrow.engine.SourceFiles;
import furrow.engine.Statement;
import furrow.engine.Statement.Repetition;
import furrow.engine.Variable;
import furrow.engine.Written;
import furrow.engine.error.FurrowException;
import furrow.engine.io.ImportOptions;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Place;
import furrow.engine.task.Monitor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the journal true: repeating its steps gives the values that the session has. Where no step could do that, it
 * keeps the value itself. It reads and writes files, so it is not for the window's thread.
 */
public final class Recorder {
    private static final long MOST_SPARE_CELLS = 5_000_000;
    private static final int SECONDS_TO_STOP = 3;

    private final Session session;
    private final Journal journal;
    private final Safekeeping safekeeping;
    private final Consumer<Throwable> failed;

    /** Held while a script runs, during which the variables are ahead of the journal. */
    private final ReentrantLock script = new ReentrantLock();

    private final Set<String> made = ConcurrentHashMap.newKeySet();
    private final List<Written> written = new CopyOnWriteArrayList<>();
    private List<Step> atStart = List.of();
    private Step.@Nullable Run last;
    private boolean lastIsSound;

    /** {@code failed} hears of a value that could not be kept. */
    public Recorder(Session session, Journal journal, Safekeeping safekeeping, Consumer<Throwable> failed) {
        this.session = session;
        this.journal = journal;
        this.safekeeping = safekeeping;
        this.failed = failed;
        session.onExport(file -> during(() -> {
            rescueFrom(List.of(file));
            return file;
        }));
    }

    /** Runs a script, which must report to {@link #ended}. */
    public <T> T during(Supplier<T> running) {
        script.lock();
        try {
            atStart = journal.steps();
            return running.get();
        } finally {
            script.unlock();
        }
    }

    /** Waits for a cancelled script to stop, and then until all that must be kept is. */
    public void awaitEnd() {
        try {
            if (script.tryLock(SECONDS_TO_STOP, TimeUnit.SECONDS)) {
                script.unlock();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        synchronized (this) {
            last = null;
        }
    }

    /**
     * Runs the statement of an action, which can write no file, and records it.
     *
     * @param rows as in {@link Step.Run}
     */
    public void apply(String text, String table, String words, String rows, Monitor monitor) {
        during(() -> {
            String witness = rows.isEmpty() ? "" : Repeater.witness(session, table, rows, monitor);
            Session.Listener listener = new Session.Listener() {
                @Override
                public void statementEnded(Statement statement) {
                    // The witness spares it a digest of the whole table.
                    Statement ended = rows.isEmpty() ? statement : Repeater.asSound(statement);
                    record(ended, Step.Run.of(ended, session, uncancelled()).with(run -> {
                        run.words = words;
                        run.rows = rows;
                        run.witness = witness;
                    }));
                }
            };
            session.repeat(Repeater.statementOf(text, table, "", "", ""), monitor, listener)
                    .close();
            return text;
        });
    }

    public void ended(Statement statement) {
        record(statement, Step.Run.of(statement, session, uncancelled()));
    }

    private synchronized void record(Statement statement, Step.Run step) {
        // The window may have removed or read again what the statement was working on.
        boolean overtaken = !journal.variables().containsAll(step.uses())
                || !Journal.isSame(Journal.needed(atStart, step.uses()), Journal.needed(journal.steps(), step.uses()));
        lastIsSound = !overtaken
                && !step.unrepeatable()
                && statement.repetition() != Repetition.EXTERNAL
                && step.inputs().keySet().stream()
                        .noneMatch(file -> Overlap.of(file, statement.writes()).isPresent());
        last = overtaken
                ? Step.Run.unknown(step.lines(), step.makes())
                : lastIsSound ? withSpares(step, session) : step;
        if (!step.makes().isEmpty()) {
            journal.add(last);
            made.addAll(step.makes());
            if (!lastIsSound) {
                step.makes().stream().filter(name -> mayKeep(name, statement)).forEach(this::keep);
            }
            dropNeedlessSpares();
        }
        rescueFrom(statement.writes());
        atStart = journal.steps();
    }

    /** The variables that statements have changed since the last call. */
    public Set<String> takeMade() {
        Set<String> taken = Set.copyOf(made);
        made.removeAll(taken);
        return taken;
    }

    /** How many files have been written. */
    public int writes() {
        return written.size();
    }

    /** Keeps the values of variables that have come back from before so many writes, if their files no longer give them. */
    public Set<String> recheck(Set<String> names, int writes) {
        return during(() -> {
            rescue(names, written.stream().skip(writes).toList());
            names.stream()
                    .filter(name -> journal.recipe(name).stream()
                            .flatMap(step -> step.keptFiles().stream())
                            .anyMatch(file -> !Files.exists(Path.of(file))))
                    .forEach(this::keep);
            return names;
        });
    }

    /** Notes that the value of the statement that ended last has become the result. */
    public synchronized void endedInResult(Statement statement) {
        Step.Run step = last;
        if (step == null) {
            return;
        }
        boolean sound = lastIsSound && statement.writes().isEmpty();
        if (step.makes().isEmpty()) {
            journal.add(step.asResult());
        } else if (sound) {
            journal.addTo(step, step.asResult());
        } else {
            // It must not make its other variables again, which may have been kept.
            journal.add(Step.Run.unknown(step.lines(), List.of(Step.RESULT)));
        }
        if (!sound && mayKeep(Step.RESULT, statement)) {
            keep(Step.RESULT);
        }
    }

    /** Drops the text of the steps that a script shows to have made a password, as {@code pw <- "…"} does. */
    public synchronized void forgetPasswordsOf(String script) {
        Set<String> named = Replay.namedBy(script, List.of());
        for (Step step : journal.steps()) {
            String text = switch (step) {
                case Step.Run run -> run.text();
                case Step.Setting(String name, String value) -> Lexer.quoteName(name) + " <- " + Lexer.quoteText(value);
                default -> "";
            };
            if (!Collections.disjoint(named, step.makes())
                    && !new Place(text + "\n" + script, 0, text.length())
                            .withoutSecrets()
                            .equals(text)
                    && journal.dependents(List.of(step)).stream()
                            .noneMatch(name -> !name.equals(Step.RESULT) && isTable(name))) {
                journal.amend(step, Step.Run.unknown(List.of(), step.makes()));
            }
        }
        atStart = journal.steps();
    }

    /** Any variable of a statement with a password may hold that, except the tables that it only changed. */
    private boolean mayKeep(String name, Statement statement) {
        return statement.repetition() != Repetition.SECRET || (statement.uses().contains(name) && isTable(name));
    }

    private boolean isTable(String name) {
        return session.variables().stream()
                .anyMatch(variable ->
                        variable.name().equals(name) && !variable.columns().isEmpty());
    }

    /** Keeps a variable's present value in place of its steps, if it is of a sort that can be kept. */
    public synchronized boolean keep(String name) {
        List<Step> recipe = journal.recipe(name);
        Optional<Step> kept = copy(name, session).map(copy -> kept(name, copy, recipe));
        kept.ifPresent(step -> journal.rebase(name, recipe, step));
        return kept.isPresent();
    }

    /** Frees the variables from the steps whose files have just been written over. */
    private synchronized void rescueFrom(List<Written> writes) {
        if (writes.isEmpty()) {
            return;
        }
        journal.noteWrite();
        writes.forEach(write -> written.add(new Written(write.file(), null)));
        // A table that was written over its own file starts from there, and what is made from it follows.
        for (String name : spoiledBy(writes)) {
            Lineage value = journal.lineages().get(name);
            if (value != null) {
                ownFile(name, journal.recipe(name), writes)
                        .flatMap(
                                own -> readsBackTheSame(own) ? Optional.<Step>of(own) : standIn(name, Optional.of(own)))
                        .ifPresent(step -> journal.substitute(value, step));
            }
        }
        rescue(journal.variables(), writes);
    }

    private synchronized void rescue(Collection<String> names, List<Written> writes) {
        for (String name : spoiledBy(writes)) {
            List<Step> recipe = journal.recipe(name);
            if (names.contains(name)) {
                standIn(
                                name,
                                Optional.ofNullable(
                                        recipe.size() == 1 && recipe.getFirst() instanceof Step.Source only
                                                ? only
                                                : null))
                        .ifPresent(step -> journal.rebase(name, recipe, step));
            }
        }
    }

    private List<String> spoiledBy(List<Written> writes) {
        return journal.dependents(journal.steps().stream()
                .filter(step -> step.inputs().entrySet().stream()
                        .anyMatch(input -> isSpoiled(input.getKey(), input.getValue(), writes)))
                .toList());
    }

    private boolean isSpoiled(Path file, String version, List<Written> writes) {
        if (Overlap.of(file, writes).isEmpty()) {
            return false;
        }
        String now = version.isEmpty() ? "" : SourceFiles.versionOf(file);
        if (!now.isEmpty() && !now.equals(version)) {
            try {
                safekeeping.noteRewritten(now);
            } catch (FurrowException failure) {
                failed.accept(failure);
            }
        }
        return now.isEmpty() || !now.equals(version);
    }

    private Optional<Step.Source> ownFile(String name, List<Step> recipe, List<Written> writes) {
        return recipe.stream()
                .flatMap(step -> step.inputs().keySet().stream())
                .filter(file -> !name.equals(Step.RESULT)
                        && Overlap.of(file, writes)
                                .filter(write -> Overlap.isWhole(file, write))
                                .map(Written::content)
                                .filter(content -> session.keeper().holds(name, content))
                                .isPresent())
                .findFirst()
                .map(file -> Step.Source.of(name, file.toString(), optionsOf(file, recipe, writes))
                        .asItIs());
    }

    /** A step that makes a variable from a copy, which stands in for the source's file if there is one. */
    private Optional<Step> standIn(String name, Optional<Step.Source> source) {
        return copy(name, session)
                .map(copy -> source.isPresent() && copy.form().isEmpty()
                        ? source.get().withKept(copy.files().getFirst().toString())
                        : kept(name, copy, journal.recipe(name)));
    }

    private static Map<String, List<String>> optionsOf(Path file, List<Step> recipe, List<Written> writes) {
        Optional<ImportOptions> given = Overlap.of(file, writes).map(Written::options);
        if (given.isPresent()) {
            return given.get().arguments();
        }
        return recipe.stream()
                .flatMap(step ->
                        step instanceof Step.Source source && source.file().equals(file.toString())
                                ? Stream.of(source.options())
                                : Stream.empty())
                .findFirst()
                .orElse(Map.of());
    }

    /** Text, for one, does not hold every type. */
    private boolean readsBackTheSame(Step.Source source) {
        try (Session scratch = session.scratch()) {
            source.repeat(scratch, uncancelled(), new Session.Listener() {});
            return scratch.keeper()
                    .digest(source.table(), uncancelled())
                    .equals(session.keeper().digest(source.table(), uncancelled()));
        } catch (FurrowException _) {
            return false;
        }
    }

    /** A statement that has just run in a session, with copies of the tables that it edited by position. */
    public Step.Run withSpares(Step.Run step, Session holder) {
        Map<String, String> spares = new TreeMap<>();
        for (Variable table : step.digests().isEmpty() ? List.<Variable>of() : holder.variables()) {
            if (step.digests().containsKey(table.name())
                    && table.rows() * table.columns().size() <= MOST_SPARE_CELLS) {
                copy(table.name(), holder)
                        .filter(copy -> copy.form().isEmpty())
                        .ifPresent(copy ->
                                spares.put(table.name(), copy.files().getFirst().toString()));
            }
        }
        return spares.isEmpty() ? step : step.withSpares(spares);
    }

    /** Of a table's edits, only the last needs a spare. */
    private void dropNeedlessSpares() {
        if (last == null || last.spares().isEmpty()) {
            return;
        }
        for (Step step : journal.steps()) {
            if (step instanceof Step.Run earlier
                    && !earlier.spares().isEmpty()
                    && !earlier.equals(last)
                    && last.makes()
                            .containsAll(journal.dependents(List.of(earlier)).stream()
                                    .filter(name -> !name.equals(Step.RESULT))
                                    .toList())) {
                journal.amend(earlier, earlier.withSpares(Map.of()));
            }
        }
    }

    private Optional<Keeper.Copy> copy(String name, Session holder) {
        try {
            return holder.keeper().keep(name, safekeeping.folder(), uncancelled());
        } catch (FurrowException failure) {
            failed.accept(FurrowException.value((name.equals(Step.RESULT) ? "the result" : name)
                    + " may not return as it is after a restart, so export it if you need it: "
                    + Failures.message(failure)));
            return Optional.empty();
        }
    }

    private static Step kept(String name, Keeper.Copy copy, List<Step> recipe) {
        return new Step.Kept(
                name,
                copy.files().stream().map(Path::toString).toList(),
                copy.form(),
                !recipe.isEmpty() && recipe.getLast() instanceof Step.Run run ? run.lines() : List.of(),
                recipe.stream()
                        .flatMap(step -> (step instanceof Step.Kept earlier ? earlier.from() : step.uses()).stream())
                        .filter(used -> !used.equals(name))
                        .distinct()
                        .toList());
    }

    /** What a cancelled statement has left must be kept too. */
    private static Monitor uncancelled() {
        return new Monitor("keep");
    }
}
