package furrow.app.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import furrow.app.LiveWindow;
import furrow.engine.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import javafx.application.Platform;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class ReadOnlySettingsTest {
    @Test
    void theWindowSaysSoAndStillAnswers(@TempDir Path folder) throws Exception {
        Path settings = Files.createDirectory(folder.resolve("settings"));
        Files.setPosixFilePermissions(settings, PosixFilePermissions.fromString("r-x------"));
        List<String> command = new ArrayList<>();
        if (Files.isWritable(settings)) {
            assumeTrue(Files.isExecutable(Path.of("/usr/bin/setpriv")), "root cannot give up its privileges here");
            command.addAll(List.of("setpriv", "--bounding-set=-all", "--inh-caps=-all"));
        }
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Path.of(System.getProperty("furrow.root"), "packaging", "jvm.options"),
                "-Dglass.platform=headless",
                "-Dprism.order=sw",
                "-cp",
                System.getProperty("java.class.path"),
                ReadOnlySettingsTest.class.getName(),
                folder.toString()));
        Process window = new ProcessBuilder(command).redirectErrorStream(true).start();
        assertThat(String.join("\n", window.inputReader().lines().toList()))
                .contains("rows [42]", settings.toString(), "permission is denied")
                .doesNotContain("Exception");
        assertThat(window.waitFor()).isZero();
        assertThat(settings).isEmptyDirectory();
    }

    public static void main(String[] arguments) {
        try (LiveWindow live = new LiveWindow(Settings.defaults().withCacheFolder(Path.of(arguments[0])))) {
            live.await("the complaint", () -> !live.bench.notices().errors().isEmpty());
            System.out.println(
                    LiveWindow.get(() -> live.bench.notices().errors().toString()));
            live.run("6 * 7");
            live.awaitCells();
            System.out.println("rows " + live.rowsInView());
        } finally {
            Platform.exit();
        }
    }
}
