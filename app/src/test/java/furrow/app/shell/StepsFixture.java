package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.Result;
import furrow.engine.Variable;
import furrow.engine.io.ExportFormat;
import furrow.engine.syntax.Lexer;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A window whose variables are compared before and after it makes them again. */
abstract class StepsFixture extends WindowFixture {
    void awaitReady() {
        live.await(
                "the tables",
                () -> live.window.workspace().isReady()
                        && live.bench.activities().running().isEmpty());
    }

    /** Runs a script that may fail, and in which {@code @} stands for the test's folder. */
    void execute(String script) {
        live.run(script.replace("@", folder + "/"));
        awaitReady();
    }

    Path open(String name, String text) throws IOException {
        Path file = write(name, text);
        act(() -> live.drop(file));
        live.awaitCells();
        return file;
    }

    void openWorkspace(Path file) {
        perform("open.new");
        live.await(
                "an empty workspace",
                () -> live.window.workspace().file().isEmpty()
                        && live.window.workspace().capture().isBlank());
        awaitReady();
        act(() -> live.drop(file));
        live.await("the workspace", () -> live.window.workspace().file().equals(Optional.of(file)));
        awaitReady();
    }

    void performAndWait(String action) {
        perform(action);
        awaitReady();
    }

    String notices() {
        return get(() -> String.join("\n", live.bench.notices().errors()));
    }

    /** The value of an expression, as CSV on one line. */
    String value(String expression) {
        return describe(expression, false);
    }

    /** Each variable that has rows, with its types, key and cells. */
    Map<String, String> values() {
        Map<String, String> values = new TreeMap<>();
        for (Variable variable : live.bench.session().variables()) {
            if (!List.of("a function", "a database").contains(variable.description())) {
                values.put(variable.name(), describe(Lexer.quoteName(variable.name()), true));
            }
        }
        return values;
    }

    private String describe(String expression, boolean typed) {
        try (Result result = live.bench.session().runReadOnly(expression, new Monitor("test"))) {
            if (result.snapshot() == null) {
                return "nothing";
            }
            Table table = result.snapshot().table();
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            live.bench.session().export(table, ExportFormat.CSV, text, new Monitor("test"));
            return (typed
                            ? table.columns().stream()
                                            .map(column -> column.type() + "/"
                                                    + column.type().places())
                                            .toList()
                                    + " " + table.key() + " "
                            : "")
                    + text.toString(UTF_8).strip().replace('\n', ' ');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
