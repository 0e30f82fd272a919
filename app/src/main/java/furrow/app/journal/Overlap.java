package furrow.app.journal;

import furrow.engine.Written;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Whether what was written may be, or be a part of, a file, a folder or a pattern that was read. */
final class Overlap {
    private Overlap() {}

    /** The last of the writes that may have changed what was read. */
    static Optional<Written> of(Path read, List<Written> writes) {
        if (writes.isEmpty()) {
            return Optional.empty();
        }
        Path reach = reachOf(read);
        return writes.reversed().stream()
                .filter(written -> forms(written.file()).stream()
                        .anyMatch(file -> forms(reach).stream()
                                .anyMatch(other -> file.startsWith(other) || other.startsWith(file))))
                .findFirst();
    }

    static boolean isWhole(Path read, Written written) {
        return forms(read).getLast().equals(forms(written.file()).getLast());
    }

    /** For a pattern, the folder in which it looks. */
    private static Path reachOf(Path read) {
        Path reach = read.toAbsolutePath();
        while (reach.toString().matches("(?s).*[*?].*") && !Files.exists(reach) && reach.getParent() != null) {
            reach = reach.getParent();
        }
        return reach;
    }

    /** A path as it is written, and where its links lead. */
    private static List<Path> forms(Path path) {
        Path plain = path.toAbsolutePath().normalize();
        try {
            return List.of(plain, path.toRealPath());
        } catch (IOException _) {
            return List.of(plain);
        }
    }
}
