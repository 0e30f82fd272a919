package furrow.app.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.app.journal.Safekeeping;
import furrow.app.journal.Step;
import furrow.engine.Keeper;
import furrow.engine.disk.Folders;
import furrow.engine.io.AtomicFile;
import furrow.engine.io.FileErrors;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * The files that hold what no step can make again: kept rows and pasted cells. Each draft and each saved workspace has
 * its own in a folder beside it. A name always stands for the same content.
 */
public record KeptFiles(Home home) implements Safekeeping {
    private static final Pattern NAME = Pattern.compile(Step.Source.PASTED + "|" + Keeper.FILE_NAME);
    private static final String REWRITTEN = "rewritten.txt";

    public static boolean isOne(String path) {
        return NAME.matcher(nameOf(path)).matches();
    }

    /** What a path is compared by: wherever one of these files lies, it is the same. */
    static String identityOf(String path) {
        return isOne(path) ? nameOf(path) : path;
    }

    @Override
    public Path folder() {
        Path folder = folderBeside(home.draft());
        try {
            Folders.makePrivate(folder);
        } catch (IOException e) {
            throw FileErrors.failed("make the folder " + folder, e);
        }
        return folder;
    }

    @Override
    public void noteRewritten(String version) {
        Path file = home.file(REWRITTEN);
        try {
            if (!wasRewritten(version)) {
                Files.writeString(file, version + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            }
        } catch (IOException e) {
            throw FileErrors.failed("write " + file, e);
        }
    }

    @Override
    public boolean wasRewritten(String version) {
        Path file = home.find(REWRITTEN);
        try {
            return Files.exists(file) && Files.readString(file, ISO_8859_1).contains(version);
        } catch (IOException e) {
            throw FileErrors.failed("read " + file, e);
        }
    }

    public Path addPasted(String text) {
        String time = LocalDateTime.now(ZoneId.systemDefault())
                .format(DateTimeFormatter.ofPattern("yyyy-MM-dd_HH.mm.ss.SSSSSS", Locale.ROOT));
        Path file = folder().resolve("pasted." + time + ".txt");
        AtomicFile.write(file, out -> out.write(text.getBytes(UTF_8)));
        return file;
    }

    /** Reads a workspace. One of version 1 has its pasted cells in the settings folder, wherever it has moved itself. */
    public Workspace read(Path file) {
        return WorkspaceFile.read(file)
                .withPaths(path -> isOne(path) && !Files.exists(Path.of(path)) && Files.exists(home.find(nameOf(path)))
                        ? home.find(nameOf(path)).toString()
                        : path);
    }

    /** Writes a workspace, with its files beside it, and gives it as it would be read. */
    public Workspace write(Path file, Workspace workspace) {
        Path folder = folderBeside(file);
        Workspace written = workspace.withPaths(
                path -> isOne(path) ? copy(Path.of(path), folder).toString() : path);
        WorkspaceFile.write(file, written);
        sweep(file, Instant.MAX, Set.of());
        return written;
    }

    /** Points the steps whose files lie beside another workspace at those that {@link #write} has put beside this one. */
    public UnaryOperator<Step> movingTo(Workspace written) {
        Map<String, String> places = new HashMap<>();
        written.withPaths(path -> places.computeIfAbsent(identityOf(path), _ -> path));
        return step -> {
            Step moved = step.withPaths(
                    path -> home.holds(Path.of(path)) ? path : places.getOrDefault(identityOf(path), path));
            return moved.equals(step) ? step : moved;
        };
    }

    /** Deletes the files of this window's draft that were made before a moment, and that are neither named nor spared. */
    public void sweepDraft(Instant before, Set<String> spared) {
        sweep(home.draft(), before, spared);
    }

    /** A copy of a workspace, another window's draft or the history may name the same files. */
    private void sweep(Path owner, Instant before, Set<String> spared) {
        Path folder = folderBeside(owner);
        try {
            List<Path> unused = new ArrayList<>();
            for (Path file : list(folder, "*")) {
                if (isOne(file.toString())
                        && !spared.contains(file.toString())
                        && Files.getLastModifiedTime(file).toInstant().isBefore(before)) {
                    unused.add(file);
                }
            }
            List<Path> readers = new ArrayList<>(List.of(owner));
            if (!unused.isEmpty()) {
                readers.addAll(list(owner.resolveSibling(""), "*" + Workspace.EXTENSION));
                readers.addAll(list(home.find(""), "*.{json,kept}"));
            }
            for (Path reader : readers) {
                String text = unused.isEmpty() ? "" : Files.readString(reader, ISO_8859_1);
                unused.removeIf(file -> text.contains(nameOf(file.toString())));
            }
            for (Path file : unused) {
                Files.deleteIfExists(file);
            }
            if (!unused.isEmpty() && !home.holds(owner) && Folders.list(folder).length == 0) {
                Files.delete(folder);
            }
        } catch (IOException e) {
            throw FileErrors.failed("tidy " + folder, e);
        }
    }

    /** A file that is lost keeps its path, in case it comes back. */
    private static Path copy(Path file, Path folder) {
        Path copy = folder.resolve(nameOf(file.toString()));
        if (Files.exists(copy) || !Files.exists(file)) {
            return Files.exists(copy) ? copy : file;
        }
        try {
            Files.createDirectories(folder);
            Files.createLink(copy, file);
        } catch (IOException | UnsupportedOperationException _) {
            // It is another disk, or one without links.
            AtomicFile.write(copy, out -> Files.copy(file, out));
        }
        return copy;
    }

    /** The underscore keeps it out of the table that its own folder may be opened as. */
    private static Path folderBeside(Path file) {
        return file.resolveSibling("_" + nameOf(file.toString()).replaceFirst("\\.[^.]*$", "") + ".rows");
    }

    private static List<Path> list(Path folder, String glob) throws IOException {
        List<Path> files = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> found = Files.newDirectoryStream(folder, glob)) {
                found.forEach(files::add);
            }
        }
        files.removeIf(file -> !Files.isRegularFile(file));
        return files;
    }

    private static String nameOf(String path) {
        return String.valueOf(Path.of(path).getFileName());
    }
}
