package furrow.app.workspace;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furrow.engine.io.FileErrors;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Reads and writes {@code .furrow} files, in which paths are relative to the file, so that a folder can be moved whole. */
public final class WorkspaceFile {
    static final int VERSION = 5;

    private static final StoredFile<Workspace> FORMAT =
            new StoredFile<>(Workspace.class, "workspace", VERSION, Upgrades::apply);

    private WorkspaceFile() {}

    public static Workspace read(Path file) {
        Path folder = folderOf(file);
        try {
            return FORMAT.read(file)
                    .withPaths(path -> folder.resolve(path).normalize().toString());
        } catch (InvalidPathException e) {
            throw FileErrors.cannotRead(file, "it names a file that this system cannot have: " + e.getMessage());
        }
    }

    public static void write(Path file, Workspace workspace) {
        Path folder = folderOf(file);
        FORMAT.write(file, workspace.withPaths(path -> relative(folder, Path.of(path))));
    }

    /** A file that shares no folder with the workspace will not move with it, so it keeps its whole path. */
    private static String relative(Path folder, Path path) {
        boolean near = folder.getNameCount() > 0
                && path.startsWith(requireNonNull(folder.getRoot()).resolve(folder.getName(0)));
        String text = (near ? folder.relativize(path) : path).toString().replace(File.separatorChar, '/');
        return text.isEmpty() ? "." : text;
    }

    private static Path folderOf(Path file) {
        Path absolute = file.toAbsolutePath().normalize();
        return requireNonNullElse(absolute.getParent(), absolute);
    }
}
