package furrow.app.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import furrow.app.LiveWindow;
import furrow.engine.Settings;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.input.DataFormat;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.Pane;
import javafx.stage.Stage;
import javafx.stage.StageStyle;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One program drags a file, and Furrow's window in another takes it, through a real X server. */
class DragAndDropTest {
    private final List<Process> started = new ArrayList<>();
    private String display = "";

    @TempDir
    Path folder;

    @AfterEach
    void stopPrograms() throws InterruptedException {
        for (Process process : started.reversed()) {
            process.destroy();
            process.waitFor();
        }
    }

    @Test
    @Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aFileDraggedFromAnotherProgramOpens() throws IOException, InterruptedException {
        boolean equipped = start("sh", "-c", "command -v Xvfb && command -v openbox && command -v xdotool")
                        .waitFor()
                == 0;
        assumeTrue(equipped || Boolean.getBoolean("furrow.requireXvfb"), "Xvfb, openbox or xdotool is not installed");
        Path file = Files.writeString(folder.resolve("my trades é.csv"), "sym,price\nORCA,101.5\n");
        display = ":"
                + start("Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp")
                        .inputReader()
                        .readLine();
        start("openbox", "--startup", "echo ready").inputReader().readLine();
        BufferedReader furrow = java(Target.class, folder.toString());
        assertThat(furrow.readLine()).isEqualTo("ready");
        assertThat(java(Source.class, folder.toString()).readLine()).isEqualTo("ready");

        // A drag needs several moves: each program has to answer before the drop.
        StringBuilder moves = new StringBuilder("xdotool mousemove 100 100 sleep 0.5 mousedown 1");
        for (int at = 110; at <= 500; at += 30) {
            moves.append(" sleep 0.15 mousemove ").append(at + 100).append(' ').append(at);
        }
        assertThat(start((moves + " sleep 0.5 mouseup 1").split(" ", -1)).waitFor())
                .isZero();

        assertThat(furrow.readLine()).as("the table of " + file).isEqualTo("[ORCA|101.5]");
    }

    private BufferedReader java(Class<?> main, String argument) throws IOException {
        return start(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "@" + System.getProperty("furrow.root") + "/packaging/jvm.options",
                        "-Dprism.order=sw",
                        "-Dfurrow.patience=90",
                        "-cp",
                        System.getProperty("java.class.path"),
                        main.getName(),
                        argument)
                .inputReader();
    }

    private Process start(String... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("DISPLAY", display);
        started.add(builder.start());
        return started.getLast();
    }

    /** Furrow's window, which prints the cells that it comes to show. */
    static final class Target {
        public static void main(String[] arguments) {
            try (LiveWindow live =
                    new LiveWindow(Settings.defaults().withCacheFolder(Path.of(arguments[0], "cache")))) {
                System.out.println("ready");
                live.await("the drop", live::isFilled);
                System.out.println(live.rowsInView());
            } finally {
                Platform.exit();
            }
        }
    }

    /** A small window that stands in for a file manager. */
    static final class Source {
        public static void main(String[] arguments) {
            List<File> files = List.of(new File(arguments[0]).listFiles(File::isFile));
            LiveWindow.startToolkit();
            LiveWindow.act(() -> {
                Pane pane = new Pane();
                pane.setOnDragDetected(
                        _ -> pane.startDragAndDrop(TransferMode.COPY).setContent(Map.of(DataFormat.FILES, files)));
                Stage stage = new Stage(StageStyle.UNDECORATED);
                stage.setScene(new Scene(pane, 300, 300));
                stage.setX(0);
                stage.setY(0);
                stage.setAlwaysOnTop(true);
                stage.show();
            });
            System.out.println("ready");
        }
    }
}
