package furrow.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherTest {
    @TempDir
    Path folder;

    @Test
    void withoutJdk25ItSaysHowToInstallOne() throws IOException, InterruptedException {
        assertThat(launchWithJdk("17.0.15")).contains("JDK 25 was not found", "apt install", "JAVA_HOME");
    }

    @Test
    void withoutMavenItSaysHowToInstallIt() throws IOException, InterruptedException {
        assertThat(launchWithJdk("25.0.1")).contains("Maven", "apt install maven");
    }

    /** Runs a copy of the launcher on a machine that has the shell's tools, no Maven, and a folder like a JDK's. */
    private String launchWithJdk(String version) throws IOException, InterruptedException {
        String setUp = """
                mkdir -p bin jdk/bin packaging
                for tool in cat dirname grep mkdir readlink rm touch; do cp "$(command -v $tool)" bin; done
                touch jdk/bin/javac && chmod +x jdk/bin/javac && echo "JAVA_VERSION=\\"$2\\"" > jdk/release
                cp "$1/furrow" . && cp "$1/packaging/tools.sh" packaging
                HOME=$PWD PATH=$PWD/bin JAVA_HOME=$PWD/jdk FURROW_JDK_FOLDERS= ./furrow --version
                """;
        Process process = new ProcessBuilder("sh", "-c", setUp, "sh", System.getProperty("furrow.root"), version)
                .directory(folder.toFile())
                .start();
        String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(errors).isEqualTo(1);
        return errors;
    }
}
