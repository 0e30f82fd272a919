package furrow.app.shell;

import static java.util.Objects.requireNonNull;

import furrow.app.editor.EditorView;
import furrow.app.grid.Sheet;
import furrow.app.tables.Tables;
import furrow.app.text.AlignedText;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.app.work.Activity;
import furrow.engine.Result;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Token;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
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

    private record Answer(String variable, Sheet sheet) {}

    Scripts(Workbench bench) {
        this.bench = bench;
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
        String whole = bench.editor().text().get();
        String script = whole.substring(start, end);
        if (running.get() || script.isBlank()) {
            bench.notices().tell(running.get() ? "A query is running. Esc cancels it." : "Type a query first");
            return;
        }
        running.set(true);
        output.clear();
        bench.notices().errors().clear();
        bench.editor().clearMistake();
        activity = bench.activities().start(title(script), monitor -> answer(script, monitor), this::show, failure -> {
            finish();
            // Marked last: new variables make the editor forget its mistake.
            if (failure instanceof QueryException placed && bench.editor().mark(placed, whole, start)) {
                bench.notices().tell("The query failed");
            } else {
                bench.notices().report(failure);
            }
        });
    }

    private Optional<Answer> answer(String script, Monitor monitor) {
        Session session = bench.session();
        Result result = session.run(script, monitor, new Session.Listener() {
            @Override
            public void printed(Snapshot snapshot) {
                print(snapshot);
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
        return Optional.of(new Answer(Tables.RESULT, sheet));
    }

    private void show(Optional<Answer> result) {
        String time = Figures.time(requireNonNull(activity).nanos());
        result.ifPresent(answer -> bench.tables().show(answer.variable(), answer.sheet()));
        String rows = result.map(answer -> Figures.count(answer.sheet().table().rows(), "row"))
                .orElse("Done");
        bench.notices().tell(rows + " in " + time);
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

    /** The script on one line, without its comments. */
    private static String title(String script) {
        StringBuilder title = new StringBuilder();
        int end = 0;
        for (Token token : Lexer.tokens(script)) {
            if (token.kind() != Token.Kind.COMMENT && token.kind() != Token.Kind.NEWLINE) {
                title.append(token.place().start() > end ? " " : "")
                        .append(token.place().text());
                end = token.place().end();
            }
        }
        return Visible.cut(title.toString().strip(), 200);
    }
}
