package furrow.app.shell;

import com.sun.glass.ui.Application;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** On macOS, Open With sends the running program an event, for which JavaFX has no public handler. */
final class FinderEvents extends Application.EventHandler {
    private final Application.EventHandler javafx;
    private final Consumer<List<Path>> open;

    private FinderEvents(Application.EventHandler javafx, Consumer<List<Path>> open) {
        this.javafx = javafx;
        this.open = open;
    }

    static void install(Consumer<List<Path>> open) {
        Application application = Application.GetApplication();
        application.setEventHandler(new FinderEvents(application.getEventHandler(), open));
    }

    @Override
    public void handleOpenFilesAction(Application application, long time, String[] files) {
        // The system also sends the words of the command line, which need not be files.
        open.accept(Stream.of(files).map(Path::of).filter(Path::isAbsolute).toList());
    }

    @Override
    public void handleQuitAction(Application application, long time) {
        javafx.handleQuitAction(application, time);
    }

    @Override
    public void handlePreferencesChanged(Map<String, Object> preferences) {
        javafx.handlePreferencesChanged(preferences);
    }
}
