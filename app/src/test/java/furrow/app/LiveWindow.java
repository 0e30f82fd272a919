package furrow.app;

import com.sun.javafx.scene.input.DragboardHelper;
import com.sun.javafx.tk.Toolkit;
import furrow.app.grid.CellRange;
import furrow.app.grid.GridModel;
import furrow.app.shell.MainWindow;
import furrow.app.shell.Workbench;
import furrow.app.tables.OpenTable;
import furrow.app.workspace.Home;
import furrow.engine.Session;
import furrow.engine.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.event.Event;
import javafx.scene.input.DataFormat;
import javafx.scene.input.DragEvent;
import javafx.scene.input.Dragboard;
import javafx.scene.input.TransferMode;
import javafx.stage.Stage;
import org.fxmisc.richtext.CodeArea;

/** The real window on a session of its own, for tests and benchmarks to drive from another thread. */
public final class LiveWindow implements AutoCloseable {
    private static final long PATIENCE_SECONDS = 300;

    public final Workbench bench;
    public final Stage stage;
    public final MainWindow window;

    public LiveWindow(Settings settings) {
        startToolkit();
        Home home = new Home(settings.cacheFolder().resolve("settings"));
        bench = get(() -> new Workbench(new Session(settings), home, Platform::runLater));
        stage = get(Stage::new);
        window = get(() -> new MainWindow(stage, bench, home));
        await("the last workspace", window.workspace()::isReady);
    }

    public static void startToolkit() {
        Platform.setImplicitExit(false);
        try {
            Platform.startup(() -> {});
        } catch (IllegalStateException _) {
            // An earlier window started it.
        }
    }

    /** Computes something on the window's thread. */
    public static <T> T get(Supplier<T> value) {
        return CompletableFuture.supplyAsync(value, Platform::runLater)
                .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    public static void act(Runnable action) {
        get(() -> {
            action.run();
            return true;
        });
    }

    /** Waits until something is so, asking on the window's thread. */
    public void await(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.getLong("furrow.patience", 30));
        while (!get(condition::getAsBoolean)) {
            if (System.nanoTime() > deadline) {
                throw new AssertionError("gave up waiting for " + what + "; the window says "
                        + get(() -> bench.notices().errors() + " "
                                + bench.editor().mistake().get()));
            }
            LockSupport.parkNanos(5_000_000);
        }
    }

    public void awaitIdle() {
        await("the work to end", () -> bench.activities().running().isEmpty());
    }

    public void awaitCells() {
        awaitIdle();
        await("cells", () -> isFilled() && !stage.getScene().getRoot().isNeedsLayout());
    }

    /** Sends the window the event that a drop of files causes. Call it on the window's thread. */
    public void drop(Path... files) {
        Dragboard board = DragboardHelper.createDragboard(Toolkit.getToolkit().createLocalClipboard());
        board.setContent(
                Map.of(DataFormat.FILES, Stream.of(files).map(Path::toFile).toList()));
        Event.fireEvent(
                stage.getScene().getRoot(),
                new DragEvent(DragEvent.DRAG_DROPPED, board, 0, 0, 0, 0, TransferMode.COPY, null, null, null));
    }

    /** Puts a script into the editor and starts it. */
    public void run(String script) {
        act(() -> {
            bench.editor().text().set(script);
            window.editor().run();
        });
    }

    public OpenTable table() {
        return bench.tables().selected().get().orElseThrow();
    }

    public GridModel grid() {
        return table().grid();
    }

    public boolean isFilled() {
        return bench.tables().selected().get().isPresent() && grid().isFilled();
    }

    /** The cells in view, a line for each row. */
    public List<String> rowsInView() {
        return get(this::shownRows);
    }

    /** Like {@link #rowsInView}, on the window's thread. */
    public List<String> shownRows() {
        CellRange visible = grid().visible();
        return LongStream.range(visible.firstRow(), visible.endRow())
                .mapToObj(row -> IntStream.range(0, visible.endColumn())
                        .filter(column -> column < grid().frozenColumns() || column >= visible.firstColumn())
                        .mapToObj(column -> grid().shown(row, column).orElse("?"))
                        .collect(Collectors.joining("|")))
                .toList();
    }

    @Override
    public void close() {
        act(() -> {
            stage.close();
            // The headless toolkit keeps every closed stage, and a blinking caret its editor. A suite's windows would
            // fill the heap.
            if (stage.getScene() != null) {
                if (stage.getScene().lookup("#script") instanceof CodeArea script) {
                    script.dispose();
                }
                stage.setOnHidden(null);
                stage.titleProperty().unbind();
                stage.setScene(null);
            }
        });
    }
}
