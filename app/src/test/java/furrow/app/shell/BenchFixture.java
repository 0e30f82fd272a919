package furrow.app.shell;

import static java.util.Objects.requireNonNull;

import furrow.app.steps.Edit;
import furrow.app.steps.Steps;
import furrow.app.steps.StepsModel;
import furrow.app.tables.OpenTable;
import furrow.app.workspace.Home;
import furrow.engine.Session;
import furrow.engine.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A workbench without a window. The test's thread stands for the window's. */
abstract class BenchFixture {
    @TempDir
    Path folder;

    Workbench bench;
    Steps steps;

    private BlockingQueue<Runnable> deliveries;
    private Home home;

    @BeforeEach
    void start() {
        deliveries = new LinkedBlockingQueue<>();
        home = new Home(folder.resolve("settings"));
        Session session = new Session(
                Settings.defaults().withCacheFolder(folder.resolve("cache")).withZone(ZoneOffset.UTC));
        bench = new Workbench(session, home, deliveries::add);
        bench.notices().onFault(fault -> {
            throw new AssertionError(fault);
        });
        steps = bench.steps();
    }

    @AfterEach
    void stop() {
        bench.close();
        home.close();
    }

    /** Does something as the window would, and waits for all that follows. */
    void perform(Runnable action) {
        action.run();
        await(() -> deliveries.isEmpty()
                && bench.activities().running().isEmpty()
                && !bench.restoring().get()
                && bench.tables().open().stream().noneMatch(this::isBehind));
    }

    /** A tab takes its new table by quiet work, which is not among what is running. */
    private boolean isBehind(OpenTable tab) {
        return tab.source().isPresent()
                && bench.session()
                        .snapshot(tab.name())
                        .map(snapshot -> {
                            try (snapshot) {
                                return !snapshot.table().equals(tab.source().get());
                            }
                        })
                        .orElse(true);
    }

    void await(BooleanSupplier condition) {
        try {
            while (!condition.getAsBoolean()) {
                requireNonNull(deliveries.poll(30, TimeUnit.SECONDS), "nothing more happens")
                        .run();
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    Path write(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void open(String name, String text) {
        perform(() -> bench.open(List.of(write(name, text))));
    }

    /** Runs a script from the editor, in which {@code @} stands for the test's folder. */
    void execute(String script) {
        String text = script.replace("@", folder + "/");
        bench.editor().text().set(text);
        perform(() -> bench.scripts().run(0, text.length()));
    }

    /** Applies a statement as an action does, with itself as its words. */
    void apply(String table, String statement) {
        perform(() -> steps.apply(Edit.of(table, statement, statement)));
    }

    void setCell(String table, long row, String column, String text) {
        String statement = "setcells(%s, %d, '%s', '%s')".formatted(table, row, column, text);
        perform(() -> steps.apply(Edit.of(table, "Edit a cell", statement).atRows(Long.toString(row))));
    }

    /** Selects a table, and gives its steps. */
    List<StepsModel.Line> linesOf(String table) {
        perform(() -> bench.tables().show(table));
        return List.copyOf(bench.stepsModel().lines());
    }

    /** Saves the workspace, and opens it in a new workbench. */
    void reopen() {
        Path file = folder.resolve("saved.furrow");
        bench.keptFiles().write(file, new Restorer(bench).capture());
        stop();
        start();
        openWorkspace(file);
    }

    void openWorkspace(Path file) {
        perform(() -> new Restorer(bench).restore(bench.keptFiles().read(file), () -> {}));
    }

    String notices() {
        return String.join("\n", bench.notices().errors());
    }

    String value(String expression) {
        return ValueTexts.of(bench.session(), expression, false);
    }

    Map<String, String> values() {
        return ValueTexts.ofVariables(bench.session());
    }
}
