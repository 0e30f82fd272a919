package furrow.app.shell;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** The platform's dialogs for choosing files. Each starts in the folder where the last one ended. */
final class Choosers {
    private final Stage stage;
    private @Nullable File folder;

    Choosers(Stage stage) {
        this.stage = stage;
    }

    List<Path> toOpen() {
        return noted(requireNonNullElse(chooser("Open").showOpenMultipleDialog(stage), List.of()));
    }

    Optional<Path> toFind(String title) {
        return one(chooser(title).showOpenDialog(stage));
    }

    Optional<Path> toSave(String title, String name) {
        FileChooser chooser = chooser(title);
        chooser.setInitialFileName(name);
        return one(chooser.showSaveDialog(stage));
    }

    List<Path> noted(List<File> files) {
        files.forEach(file -> folder = file.getParentFile());
        return files.stream().map(File::toPath).toList();
    }

    private Optional<Path> one(@Nullable File file) {
        return noted(file == null ? List.of() : List.of(file)).stream().findFirst();
    }

    private FileChooser chooser(String title) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(title);
        chooser.setInitialDirectory(folder != null && folder.isDirectory() ? folder : null);
        return chooser;
    }
}
