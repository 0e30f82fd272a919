package furrow.app.shell;

import furrow.app.workspace.Home;
import furrow.engine.Session;
import furrow.engine.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Starts JavaFX and opens the window. */
public final class FurrowApplication extends Application {
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

    /** Opens the window on these files, and returns when it is closed. */
    public static void open(List<Path> files) {
        // JavaFX warns when it is on the class path, where it has to be: two of our libraries are not modules.
        JAVAFX_LOG.setLevel(Level.SEVERE);
        launch(FurrowApplication.class, files.stream().map(Path::toString).toArray(String[]::new));
    }

    @Override
    public void start(Stage stage) {
        Workbench bench = new Workbench(new Session(Settings.defaults()), Platform::runLater);
        Thread.currentThread()
                .setUncaughtExceptionHandler((_, failure) -> bench.notices().report(failure));
        new MainWindow(stage, bench, Home.ofUser())
                .workspace()
                .open(getParameters().getRaw().stream().map(Path::of).toList());
    }
}
