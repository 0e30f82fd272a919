package furrow.app.shell;

import furrow.app.profiler.ProfilerView;
import furrow.app.tables.TableTabs;
import furrow.app.tables.VariableList;
import furrow.app.welcome.Sample;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.io.ExportFormat;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.util.List;
import javafx.animation.PauseTransition;
import javafx.scene.Scene;
import javafx.scene.layout.BorderPane;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Opens and reopens a small made-up file off screen, in a workbench of its own. Loading the reader's and the grid's classes takes
 * longer than reading a file's first rows, and this way the user's first drop does not wait for it.
 */
final class Rehearsal {
    private final Workbench bench;
    private final Scene scene;
    private final PauseTransition poll = new PauseTransition(Duration.millis(50));
    private @Nullable Path toReopen;
    private boolean stopped;

    Rehearsal(Workbench real, List<String> styleSheets) {
        Session session = new Session(real.session().settings().withThreads(1));
        bench = new Workbench(
                session, real.keptFiles().home(), real.activities().window());
        BorderPane views = new BorderPane(new TableTabs(bench.tables(), bench.activities(), bench.notices(), _ -> {}));
        views.setLeft(new VariableList(bench.tables(), () -> {}, _ -> {}));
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
                    if (toReopen == null) {
                        stop();
                        next.run();
                        return;
                    }
                    List.copyOf(bench.tables().open()).forEach(bench.tables()::close);
                    bench.tables().openFile(toReopen);
                    toReopen = null;
                }
            }
            poll.playFromStart();
        });
        poll.play();
    }

    /** The Parquet library takes longest to load, so the file goes through that format too. */
    private Path writeFiles(Path file, Monitor monitor) {
        Session session = bench.session();
        Path parquet = file.resolveSibling("rehearsal.parquet");
        try (Snapshot rows = session.open(Sample.writeSmall(file), "rows", monitor, Snapshot::close)
                .snapshot()) {
            session.export(rows.table(), ExportFormat.PARQUET, parquet, monitor);
            try (Snapshot read =
                    session.open(parquet, "rows", monitor, Snapshot::close).snapshot()) {
                for (int column = 0; column < read.table().width(); column++) {
                    read.cells(column, 0, 1, session.settings().zone());
                }
            }
        } finally {
            session.remove("rows");
        }
        return file;
    }

    private void open(Path file) {
        if (!stopped) {
            toReopen = file;
            bench.tables().openFile(file);
        }
    }

    void stop() {
        poll.stop();
        if (!stopped) {
            stopped = true;
            bench.close();
        }
    }
}
