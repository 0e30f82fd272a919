package furrow.app.workspace;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The stored sample of the first version of the workspace file, which every later Furrow must read. */
public final class VersionOne {
    private VersionOne() {}

    /** Copies the sample and its data into a folder. */
    public static Path copyTo(Path folder) throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("data")).resolve("trades.csv"), """
                code;price;ts
                1;50;2024-03-04T14:30:00Z
                2;150;2024-03-04T15:30:00Z
                3;250;2024-03-04T16:30:00Z
                """);
        Path file = folder.resolve("study.furrow");
        try (var sample = requireNonNull(VersionOne.class.getResourceAsStream("version-1.furrow"))) {
            Files.copy(sample, file);
        }
        return file;
    }
}
