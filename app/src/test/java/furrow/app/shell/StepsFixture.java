package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.app.cli.FurrowCommand;
import furrow.app.cli.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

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

    /** What the command line prints for a workspace's query or table, on one line. */
    static String query(Path workspace, String name, List<String> more) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        FurrowCommand.run(
                new Terminal(out, new PrintWriter(out, true, UTF_8), () -> false),
                _ -> {},
                Stream.concat(Stream.of("query", "-w", workspace.toString(), "--name", name), more.stream())
                        .toArray(String[]::new));
        return out.toString(UTF_8).strip().replace('\n', ' ');
    }

    String notices() {
        return get(() -> String.join("\n", live.bench.notices().errors()));
    }

    /** The value of an expression, as CSV on one line. */
    String value(String expression) {
        return ValueTexts.of(live.bench.session(), expression, false);
    }

    Map<String, String> values() {
        return ValueTexts.ofVariables(live.bench.session());
    }
}
