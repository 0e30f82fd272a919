package furrow.app.shell;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.stage.DirectoryChooser;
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
        FileChooser chooser = chooser("Open");
        // Any file may hold a table, whatever its name, so the first choice hides none.
        chooser.getExtensionFilters()
                .addAll(
                        new FileChooser.ExtensionFilter("All files", "*"),
                        filter("Delimited text", "csv", "tsv", "tab", "psv", "txt"),
                        filter("Parquet", "parquet", "pq"),
                        filter("Arrow", "arrow", "arrows", "feather"),
                        filter("JSON and JSON Lines", "json", "jsonl", "ndjson"),
                        filter("Excel workbooks", "xlsx", "xlsm"),
                        filter("Compressed files and archives", "gz", "zst", "bz2", "xz", "lz4", "zip", "tar", "tgz"),
                        filter("SQLite databases", "db", "sqlite", "sqlite3"),
                        filter("Furrow tables and workspaces", "ftab", "furrow"));
        return noted(requireNonNullElse(chooser.showOpenMultipleDialog(stage), List.of()));
    }

    Optional<Path> folder() {
        DirectoryChooser chooser = new DirectoryChooser();
        chooser.setTitle("Open a folder as one table");
        chooser.setInitialDirectory(chooser("").getInitialDirectory());
        return one(chooser.showDialog(stage));
    }

    private static FileChooser.ExtensionFilter filter(String title, String... extensions) {
        return new FileChooser.ExtensionFilter(
                title,
                Stream.of(extensions)
                        .flatMap(extension -> Stream.of("*." + extension, "*." + extension.toUpperCase(Locale.ROOT)))
                        .toList());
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
