package furrow.app.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.io.AtomicFile;
import furrow.engine.io.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The files that hold pasted cells. A saved workspace may be anywhere, so only a file that none has ever named can be
 * deleted; an empty mark beside it says so. Only the home's thread may use this.
 */
public record PastedFiles(Home home) {
    private static final String MARK = ".unsaved";

    /** Another window may have pasted cells that are not in its draft yet. */
    private static final Duration LEAST_AGE = Duration.ofDays(1);

    public Path add(String text) {
        String time = LocalDateTime.now(ZoneId.systemDefault())
                .format(DateTimeFormatter.ofPattern("yyyy-MM-dd_HH.mm.ss.SSSSSS", Locale.ROOT));
        Path file = home.file("pasted." + time + ".txt");
        AtomicFile.write(file, out -> out.write(text.getBytes(UTF_8)));
        AtomicFile.write(home.file(file.getFileName() + MARK), _ -> {});
        return file;
    }

    /** Keeps for good the files that a workspace names, also in a script. It must come before the workspace is saved. */
    public void keepFor(Workspace workspace) {
        String text = workspace.toString();
        try {
            for (Path mark : home.list("pasted.*" + MARK)) {
                if (text.contains(markedName(mark))) {
                    Files.deleteIfExists(mark);
                }
            }
        } catch (IOException e) {
            throw FileErrors.failed("keep the workspace's pasted cells", e);
        }
    }

    /** Deletes the old files that were never saved, unless a draft, work set aside or the history names them. */
    public void sweep() {
        try {
            long latest = System.currentTimeMillis() - LEAST_AGE.toMillis();
            List<Path> marks = new ArrayList<>(home.list("pasted.*" + MARK));
            marks.removeIf(mark -> mark.toFile().lastModified() > latest);
            for (Path file : marks.isEmpty() ? List.<Path>of() : home.list("*.{json,furrow,kept}")) {
                String text = Files.readString(file, ISO_8859_1);
                marks.removeIf(mark -> text.contains(markedName(mark)));
            }
            for (Path mark : marks) {
                if (Files.deleteIfExists(mark)) {
                    Files.deleteIfExists(mark.resolveSibling(markedName(mark)));
                }
            }
        } catch (IOException e) {
            throw FileErrors.failed("delete old pasted cells", e);
        }
    }

    private static String markedName(Path mark) {
        String name = String.valueOf(mark.getFileName());
        return name.substring(0, name.length() - MARK.length());
    }
}
