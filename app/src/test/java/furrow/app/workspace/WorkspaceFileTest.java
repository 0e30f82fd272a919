package furrow.app.workspace;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import furrow.app.journal.Step;
import furrow.engine.Housekeeping;
import furrow.engine.Settings;
import furrow.engine.error.FurrowException;
import furrow.engine.io.ImportOptions;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceFileTest {
    @TempDir
    Path folder;

    @Test
    void theFirstVersionIsWrittenBackUnchangedButForItsNumberAndItsReadings() throws IOException {
        Path sample = VersionOne.copyTo(folder);
        Workspace workspace = WorkspaceFile.read(sample);
        assertThat(((Step.Source) workspace.steps().getFirst()).file())
                .isEqualTo(folder.resolve("data/trades.csv").toString());
        WorkspaceFile.write(folder.resolve("copy.furrow"), workspace);
        ObjectMapper json = new ObjectMapper();
        JsonNode expected = json.readTree(Files.readString(sample).replace("workspace\": 1", "workspace\": 5"));
        ImportOptions.LITERAL.forEach(
                (name, values) -> expected.withObject("/steps/0/options").putIfAbsent(name, json.valueToTree(values)));
        assertThat(json.readTree(folder.resolve("copy.furrow").toFile())).isEqualTo(expected);
    }

    @Test
    void pastedCellsOfTheFirstVersionAreFoundAfterAMove() throws IOException {
        Path file = VersionOne.copyTo(folder);
        String name = "pasted.2026-01-05_10.00.00.000001.txt";
        Files.writeString(file, Files.readString(file).replace("data/trades.csv", "../.config/furrow/" + name));
        try (Home home = new Home(folder.resolve("settings"))) {
            Path cells = Files.writeString(home.file(name), "a\n1\n");
            assertThat(new KeptFiles(home).read(file).steps().getFirst().inputs())
                    .containsOnlyKeys(cells);
        }
    }

    @Test
    void aTimeFilterOfTheFirstVersionStillSeesPartsOfSeconds() throws IOException {
        Path file = VersionOne.copyTo(folder);
        Files.writeString(
                file,
                Files.readString(file)
                        .replace("\"price > 1\"", "\"as.ITime(ts) > '09:30:00.5' & code != 'as.ITime('\""));
        assertThat(WorkspaceFile.read(file)
                        .tabs()
                        .getFirst()
                        .view()
                        .rows()
                        .filters()
                        .getFirst()
                        .condition())
                .isEqualTo("as.ITime(ms = \"keep\", ts) > '09:30:00.5' & code != 'as.ITime('");
    }

    @Test
    void anEditorsByteOrderMarkAndLineEndsChangeNothing() throws IOException {
        Path file = VersionOne.copyTo(folder);
        Workspace clean = WorkspaceFile.read(file);
        Files.writeString(file, "\uFEFF" + Files.readString(file).replace("\n", "\r\n"));
        assertThat(WorkspaceFile.read(file)).isEqualTo(clean);
    }

    @Test
    void aDamagedOrNewerFileIsExplainedAndNotOverwritten() throws IOException {
        Path file = VersionOne.copyTo(folder);
        String good = Files.readString(file);
        Map<String, String> messages = Map.of(
                good.replace("workspace\": 1", "workspace\": 6"),
                "saved by a newer Furrow",
                good.substring(0, 200),
                "the JSON breaks at line",
                good.replace("  \"current\"", "<<<<<<< HEAD\n  \"current\""),
                "the JSON breaks at line 44",
                good.replace("\"hidden\"", "\"hiden\""),
                "tabs[0].view.columns",
                good.replace("\"groupColumns\": {}", "\"groupColumns\": null"),
                "groupColumns",
                good.replace("America/New_York", "Mars/Olympus"),
                "Mars/Olympus",
                "[1]",
                "no \"furrow-workspace\" version",
                "a,b\n1,2\n",
                "not a Furrow workspace");
        for (Map.Entry<String, String> bad : messages.entrySet()) {
            Files.writeString(file, bad.getKey());
            assertThatThrownBy(() -> WorkspaceFile.read(file))
                    .hasMessageContaining("study.furrow")
                    .hasMessageContaining(bad.getValue());
            assertThatThrownBy(() -> WorkspaceFile.write(file, Workspace.empty(ZoneOffset.UTC)))
                    .hasMessageContaining("not saved");
            assertThat(file).hasContent(bad.getKey());
        }
    }

    @Test
    void withAnyLineMissingAFileIsEitherRefusedOrWhole() throws IOException {
        Path file = VersionOne.copyTo(folder);
        List<String> lines = Files.readAllLines(file);
        for (int lost = 0; lost < lines.size(); lost++) {
            List<String> rest = new ArrayList<>(lines);
            rest.remove(lost);
            Files.write(file, rest);
            try {
                assertThat(WorkspaceFile.read(file).toString()).doesNotContain("null");
            } catch (FurrowException refusal) {
                assertThat(refusal).hasMessageContaining("damaged");
            }
        }
    }

    @Test
    void killingAProcessThatSavesLeavesTheOldFileOrTheNewAndTheNextStartTidies() throws Exception {
        Path cache = folder.resolve("cache");
        int leftovers = 0;
        Random random = new Random(4);
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        for (int attempt = 0; attempt < 4 || leftovers == 0; attempt++) {
            assertThat(attempt).as("kills, of which none hit a save").isLessThan(40);
            Path file =
                    Files.createDirectory(folder.resolve("attempt" + attempt)).resolve("busy.furrow");
            Process saver = new ProcessBuilder(
                            java,
                            "-cp",
                            System.getProperty("java.class.path"),
                            Saver.class.getName(),
                            file.toString(),
                            cache.toString())
                    .redirectErrorStream(true)
                    .start();
            try (BufferedReader lines = saver.inputReader()) {
                assertThat(lines.readLine()).isEqualTo("saved");
                Thread.sleep(random.nextInt(100));
                while (saver.isAlive() && !isBeingWritten(file)) {
                    Thread.onSpinWait();
                }
                assertThat(saver.isAlive()).isTrue();
            } finally {
                saver.destroyForcibly().waitFor();
            }
            assertThat(List.of(Saver.version(0), Saver.version(1)).contains(WorkspaceFile.read(file)))
                    .isTrue();
            leftovers += isBeingWritten(file) ? 1 : 0;
            Process next = new ProcessBuilder(
                            java, "-cp", System.getProperty("java.class.path"), Start.class.getName(), cache.toString())
                    .start();
            assertThat(next.waitFor()).isZero();
            assertThat(file.toFile().getParentFile().list()).containsExactly("busy.furrow");
        }
    }

    private static boolean isBeingWritten(Path file) {
        return requireNonNull(file.toFile().getParentFile().list()).length > 1;
    }

    /** Does what every start of Furrow does. */
    static final class Start {
        private Start() {}

        public static void main(String[] arguments) {
            Housekeeping.start(Settings.defaults().withCacheFolder(Path.of(arguments[0])));
        }
    }

    /** Saves two large workspaces in turn until it is killed. */
    static final class Saver {
        private Saver() {}

        static Workspace version(int number) {
            Workspace.Query query = new Workspace.Query("q", false, Collections.nCopies(50_000, "x <- " + number));
            return new Workspace("UTC", List.of(), List.of(), "", List.of(query), "q", List.of(), "", List.of());
        }

        public static void main(String[] arguments) {
            Start.main(new String[] {arguments[1]});
            for (int round = 0; round < 10_000; round++) {
                WorkspaceFile.write(Path.of(arguments[0]), version(round % 2));
                System.out.println("saved");
            }
        }
    }
}
