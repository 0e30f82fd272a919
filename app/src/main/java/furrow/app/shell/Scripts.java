package furrow.app.shell;

import static java.util.Objects.requireNonNull;

import furrow.app.editor.EditorView;
import furrow.app.grid.Sheet;
import furrow.app.importer.ScriptReads;
import furrow.app.tables.Tables;
import furrow.app.text.AlignedText;
import furrow.app.text.Code;
import furrow.app.text.Failures;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.app.text.Words;
import furrow.app.work.Activity;
import furrow.engine.Result;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.Statement;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.Problem;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Secrets;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** Runs the editor's script in the background, and sends its result, its prints and its failure where they belong. */
final class Scripts implements EditorView.Runner {
    private static final int PRINTED_ROWS = 20;
    private static final int KEPT_LINES = 2000;
    private static final int LONGEST_LINE = 1000;

    private final Workbench bench;
    private final BooleanProperty running = new SimpleBooleanProperty();
    private final ObservableList<String> output = FXCollections.observableArrayList();
    private final Deque<String> printed = new ArrayDeque<>();
    private @Nullable Activity activity;

    private BiConsumer<Code, String> ended = (_, _) -> {};

    private BiFunction<String, String, CompletableFuture<Optional<String>>> prompt =
            (_, _) -> CompletableFuture.completedFuture(Optional.empty());

    private record Answer(String variable, Sheet sheet) {}

    Scripts(Workbench bench) {
        this.bench = bench;
    }

    /** Tells the listener of each script that ends, and how it went. */
    void onEnd(BiConsumer<Code, String> listener) {
        ended = listener;
    }

    /** The prompt is given a database's address and user, on the script's thread. */
    void setPasswordPrompt(BiFunction<String, String, CompletableFuture<Optional<String>>> newPrompt) {
        prompt = newPrompt;
    }

    /** The lines that the last script printed. */
    ObservableList<String> output() {
        return output;
    }

    @Override
    public ReadOnlyBooleanProperty running() {
        return running;
    }

    @Override
    public void cancel() {
        if (activity != null) {
            activity.monitor().cancel();
        }
    }

    @Override
    public void run(int start, int end) {
        Code code = bench.editor().code();
        String whole = code.text();
        String script = whole.substring(start, end);
        if (running.get() || script.isBlank()) {
            bench.notices().tell(running.get() ? "A query is running. Esc cancels it." : "Type a query first");
            return;
        }
        if (bench.restoring().get()) {
            bench.notices().tell("The tables are still being made. Esc stops that.");
            return;
        }
        // The rest of the editor's text may show that a selection holds a password.
        String hidden = new Place(whole, start, end).withoutSecrets();
        Optional<String> safe =
                Optional.of(hidden).filter(_ -> !hidden.equals(script) && !hidden.equals(Secrets.hide(script)));
        Code stored = code.withText(safe.orElse(script));
        ScriptReads reads = new ScriptReads();
        running.set(true);
        output.clear();
        bench.notices().errors().clear();
        bench.editor().clearMistake();
        bench.steps()
                .record(
                        Words.titleOf(stored),
                        monitor -> bench.recorder()
                                .during(() -> answer(
                                        code.withText(script), statement -> within(safe, statement), reads, monitor)),
                        answer -> {
                            bench.editor().succeeded(code.withText(script));
                            show(stored, answer);
                            reads.showIn(bench.sources());
                        },
                        failure -> {
                            ended.accept(stored, Failures.isCancellation(failure) ? "cancelled" : "failed");
                            finish();
                            reads.showIn(bench.sources());
                            // Marked last: new variables make the editor forget its mistake.
                            if (failure instanceof QueryException placed
                                    && bench.editor().mark(placed, whole, start)) {
                                bench.notices().tell("The query failed");
                            } else {
                                bench.notices().report(failure);
                            }
                        },
                        started -> activity = started);
    }

    /** A statement that makes its value from nothing, and is not a part of the script's safe text, has a password. */
    private static Statement within(Optional<String> safe, Statement statement) {
        return safe.isEmpty()
                        || !statement.uses().isEmpty()
                        || !statement.reads().isEmpty()
                        || safe.get().contains(statement.text())
                ? statement
                : statement.as("", Statement.Repetition.SECRET);
    }

    private Optional<Answer> answer(Code script, UnaryOperator<Statement> stored, ScriptReads reads, Monitor monitor) {
        Session session = bench.session();
        bench.recorder().forgetPasswordsOf(script.inBrackets());
        Result result = session.run(script.language(), script.text(), monitor, new Session.Listener() {
            @Override
            public void printed(Snapshot snapshot) {
                print(snapshot);
            }

            @Override
            public @Nullable String password(String url, String user) {
                return monitor.await(prompt.apply(url, user)).orElse(null);
            }

            @Override
            public void statementEnded(Statement statement) {
                bench.recorder().ended(stored.apply(statement));
                forgetDropped(statement);
                statement.makes().stream().findFirst().ifPresent(reads::name);
            }

            @Override
            public void fileRead(Path file, ImportOptions options, List<Problem> problems, long problemCount) {
                reads.fileRead(file, options, problems, problemCount);
            }
        });
        Snapshot snapshot = result.snapshot();
        if (snapshot == null) {
            return Optional.empty();
        }
        Sheet sheet = new Sheet(snapshot, session.settings().zone());
        String variable = result.variable();
        boolean isNamedTable = session.variables().stream()
                .anyMatch(known ->
                        known.name().equals(variable) && !known.columns().isEmpty());
        if (variable != null && isNamedTable) {
            return Optional.of(new Answer(variable, sheet));
        }
        session.bind(Tables.RESULT, sheet.table());
        bench.recorder().endedInResult(stored.apply(requireNonNull(result.statement())));
        return Optional.of(new Answer(Tables.RESULT, sheet));
    }

    /** The steps of a dropped table stay only as long as another was made from it. */
    private void forgetDropped(Statement statement) {
        Set<String> dropped = new HashSet<>(statement.makes());
        bench.session().variables().forEach(variable -> dropped.remove(variable.name()));
        dropped.forEach(bench.tables().journal()::remove);
    }

    private void show(Code script, Optional<Answer> result) {
        String time = Figures.time(requireNonNull(activity).nanos());
        result.ifPresent(answer -> bench.tables().show(answer.variable(), answer.sheet()));
        String rows = result.map(answer -> (answer.sheet().table().previewOf() != null ? "The first " : "")
                        + Figures.count(answer.sheet().table().rows(), "row"))
                .orElse("Done");
        bench.tables().tell(result.map(Answer::variable).orElse(""), rows + " in " + time);
        ended.accept(script, rows + " in " + time);
        finish();
    }

    private void finish() {
        running.set(false);
        bench.tables().refresh();
    }

    /** A loop may print faster than the window can draw, so lines wait in a bounded queue. */
    private void print(Snapshot snapshot) {
        StringBuilder text = new StringBuilder();
        try (snapshot) {
            AlignedText.write(snapshot, bench.session().settings().zone(), PRINTED_ROWS, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        synchronized (printed) {
            if (printed.isEmpty()) {
                bench.activities().window().execute(this::showPrinted);
            }
            (text + "\n").lines().forEach(line -> printed.add(Visible.cut(line, LONGEST_LINE)));
            while (printed.size() > KEPT_LINES) {
                printed.remove();
            }
        }
    }

    private void showPrinted() {
        synchronized (printed) {
            output.addAll(printed);
            printed.clear();
        }
        output.remove(0, Math.max(0, output.size() - KEPT_LINES));
    }
}
