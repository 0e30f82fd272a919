package furrow.app.shell;

import furrow.app.workspace.Doorbell;
import furrow.app.workspace.Home;
import furrow.engine.Session;
import furrow.engine.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Starts JavaFX and opens the window. */
public final class FurrowApplication extends Application {
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

    private static volatile boolean practising;

    private volatile Optional<Doorbell> doorbell = Optional.empty();

    /** Opens the window on these files, and returns when it is closed. */
    public static void open(List<Path> files) {
        // JavaFX warns when it is on the class path, where it has to be: two of our libraries are not modules.
        JAVAFX_LOG.setLevel(Level.SEVERE);
        launch(FurrowApplication.class, files.stream().map(Path::toString).toArray(String[]::new));
    }

    /** Like {@link #open}, but the window goes through its {@link Practice} and closes. */
    public static void practise(Path file) {
        practising = true;
        open(List.of(file));
    }

    @Override
    public void start(Stage stage) {
        Home home = Home.ofUser();
        Workbench bench = new Workbench(new Session(Settings.defaults()), home, Platform::runLater);
        Thread.setDefaultUncaughtExceptionHandler((_, failure) -> bench.reportLater(failure));
        MainWindow window = new MainWindow(stage, bench, home);
        WorkspaceModel workspace = window.workspace();
        workspace.open(getParameters().getRaw().stream().map(Path::of).toList());
        if (practising) {
            new Practice(stage, window, bench).start();
        }
        Consumer<List<Path>> open = files -> {
            workspace.open(files);
            stage.setIconified(false);
            stage.toFront();
            stage.requestFocus();
        };
        FinderEvents.install(open);
        home.disk()
                .execute(() -> doorbell = Doorbell.install(
                        home, files -> CompletableFuture.runAsync(() -> open.accept(files), Platform::runLater)));
    }

    @Override
    public void stop() throws IOException {
        if (doorbell.isPresent()) {
            doorbell.get().close();
        }
    }
}
