package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's example runs as it is printed, on the engine and its libraries alone. */
class LibraryExampleTest {
    @TempDir
    Path folder;

    @Test
    void itPrintsEachGroup() throws IOException, InterruptedException {
        String page = Files.readString(Sessions.ROOT.resolve("docs/library.md"));
        Files.writeString(folder.resolve("Volumes.java"), page.replaceFirst("(?s).*```java\n(.*?)```.*", "$1"));
        Files.writeString(folder.resolve("trades.csv"), "sym,size\nORCA,100\nLYNX,5\nORCA,250\nWREN,300\n");
        ProcessBuilder java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "Volumes.java")
                .directory(folder.toFile())
                .redirectErrorStream(true);
        java.environment().put("FURROW_HOME", folder.toString());
        Process process = java.start();
        assertThat(process.inputReader().lines()).containsExactly("ORCA 350", "WREN 300");
        assertThat(process.waitFor()).isZero();
    }
}
