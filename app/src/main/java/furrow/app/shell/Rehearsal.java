package furrow.app.shell;

import furrow.app.editing.CellsModel;
import furrow.app.profiler.ProfilerView;
import furrow.app.steps.StepsPanel;
import furrow.app.tables.TableTabs;
import furrow.app.tables.VariableList;
import furrow.app.welcome.Sample;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.io.ExportFormat;
import furrow.engine.io.FileErrors;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import javafx.animation.PauseTransition;
import javafx.scene.Scene;
import javafx.scene.layout.BorderPane;
import javafx.util.Duration;

/**
 * Opens, reopens, edits and queries a small made-up file off screen, in a workbench of its own. Loading the classes for that takes
 * longer than the work itself, and this way the user's first drop, edit and query do not wait for it.
 */
final class Rehearsal {
    private static final String STORE = "rehearsal";
    private static final String QUERY = "DT[price > 50, .(volume = sum(size)), by = sym]";
    private static final int PARTS = 4;
    private static final int PRICE_COLUMN = 3;

    private final Workbench bench;
    private final Scene scene;
    private final PauseTransition poll = new PauseTransition(Duration.millis(50));
    private final Deque<Runnable> toDo = new ArrayDeque<>();
    private boolean stopped;

    Rehearsal(Workbench real, List<String> styleSheets) {
        Session session = new Session(real.session().settings().withThreads(1));
        bench = new Workbench(
                session, real.keptFiles().home(), real.activities().window());
        BorderPane views = new BorderPane(new TableTabs(bench.tables(), bench.activities(), bench.notices(), _ -> {}));
        views.setLeft(new VariableList(bench.tables(), new VariableList.Commands() {}, () -> {}, _ -> {}));
        views.setRight(new StepsPanel(bench.stepsModel(), _ -> {}, () -> {}));
        views.setBottom(new ProfilerView(bench.profiler(), _ -> {}, () -> {}));
        scene = new Scene(views, 900, 700);
        scene.getStylesheets().setAll(styleSheets);
    }

    /** Calls {@code next} when it is over, however it went. */
    void run(Runnable next) {
        Path file = bench.session().settings().cacheFolder().resolve("sample", "rehearsal.csv");
        bench.activities().start("Rehearsal", monitor -> writeFiles(file, monitor), this::open, _ -> {});
        poll.setOnFinished(_ -> {
            if (bench.activities().running().isEmpty()) {
                scene.snapshot(null);
                if (bench.tables().open().stream()
                        .allMatch(table -> table.grid().isFilled())) {
                    if (toDo.isEmpty()) {
                        stop();
                        next.run();
                        return;
                    }
                    toDo.remove().run();
                }
            }
            poll.playFromStart();
        });
        poll.play();
    }

    /** Parquet takes longest to get ready, so the rows go through a store of such files too. */
    private Path writeFiles(Path file, Monitor monitor) {
        Session session = bench.session();
        Path store = file.resolveSibling(STORE);
        try (Snapshot rows = session.open(Sample.writeSmall(file), "rows", monitor, Snapshot::close)
                .snapshot()) {
            for (int part = 0; part < PARTS; part++) {
                Path folder = Files.createDirectories(store.resolve("part=" + part));
                session.export(rows.table(), ExportFormat.PARQUET, folder.resolve("data.parquet"), monitor);
            }
        } catch (IOException e) {
            throw FileErrors.failed("write " + store, e);
        } finally {
            session.remove("rows");
        }
        return file;
    }

    private void open(Path file) {
        if (!stopped) {
            toDo.addAll(List.of(
                    () -> show(file.resolveSibling(STORE)),
                    () -> show(file),
                    this::edit,
                    bench.steps()::undo,
                    this::ask));
            show(file);
        }
    }

    private void show(Path file) {
        List.copyOf(bench.tables().open()).forEach(bench.tables()::close);
        bench.tables().openFile(file);
    }

    private void edit() {
        bench.tables()
                .selected()
                .get()
                .map(tab -> new CellsModel(tab, bench.session(), bench.steps(), bench.activities(), bench.notices()))
                .ifPresent(cells -> cells.set(0, PRICE_COLUMN, "1.5"));
    }

    private void ask() {
        bench.editor().text().set(QUERY);
        bench.scripts().run(0, QUERY.length());
    }

    void stop() {
        poll.stop();
        if (!stopped) {
            stopped = true;
            bench.close();
        }
    }
}
