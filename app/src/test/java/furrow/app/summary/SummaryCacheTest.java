package furrow.app.summary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.chart.Interval;
import furrow.engine.summary.Distribution;
import furrow.engine.summary.Tally;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SummaryCacheTest {
    @TempDir
    Path folder;

    /** Another app: it keeps one summary, says so, and holds the cache open until its input ends. */
    public static final class OtherApp {
        private OtherApp() {}

        public static void main(String[] arguments) throws IOException {
            try (SummaryCache cache = new SummaryCache(Path.of(arguments[0]))) {
                System.out.println(cache.get("column", Distribution.class, () -> summary(7))
                        .rows());
                System.in.readAllBytes();
            }
        }
    }

    @Test
    void aSummaryIsKeptForItsSubjectAlone() throws IOException {
        assertThat(run("column", 1)).isEqualTo(summary(1));
        assertThat(run("column", 2)).isEqualTo(summary(1));
        assertThat(run("other column", 3)).isEqualTo(summary(3));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
                .isEqualTo("rwx------");
    }

    @Test
    void clearingDeletesTheFileAndKeepingGoesOn() {
        try (SummaryCache cache = new SummaryCache(folder)) {
            cache.get("column", Distribution.class, () -> summary(1));
            cache.clear();
            assertThat(folder.resolve("map")).doesNotExist();
            cache.get("column", Distribution.class, () -> summary(2));
        }
        assertThat(run("column", 3)).isEqualTo(summary(2));
    }

    @Test
    void aDamagedFileIsRebuilt() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        List<UnaryOperator<byte[]>> damages = List.of(
                bytes -> Arrays.copyOf(bytes, bytes.length / 2),
                _ -> new byte[0],
                bytes -> {
                    bytes[random.nextInt(bytes.length)] ^= 1;
                    return bytes;
                },
                bytes -> {
                    random.nextBytes(bytes);
                    return bytes;
                });
        run("column", 0);
        int fresh = 0;
        for (String name : List.of("map", "seal")) {
            for (UnaryOperator<byte[]> damage : damages) {
                Files.write(folder.resolve(name), damage.apply(Files.readAllBytes(folder.resolve(name))));
                fresh++;
                assertThat(run("column", fresh)).isEqualTo(summary(fresh));
                assertThat(run("column", -1)).isEqualTo(summary(fresh));
            }
        }
    }

    @Test
    void aFullCacheMakesRoomAndAHugeSummaryIsPassedOn() {
        int count = 3 * SummaryFile.ENTRIES;
        String huge = "x".repeat(1 << 20);
        try (SummaryCache cache = new SummaryCache(folder)) {
            IntStream.rangeClosed(0, count)
                    .forEach(number -> cache.get("c" + number, String.class, () -> "x".repeat(5000)));
            assertThat(cache.get("huge", String.class, () -> huge)).isEqualTo(huge);
            cache.get("last", Distribution.class, () -> summary(1));
            assertThat(cache.get("c0", String.class, () -> "again")).isEqualTo("again");
        }
        assertThat(run("last", 2)).isEqualTo(summary(1));
    }

    @Test
    void aFolderThatCannotBeMadeIsDoneWithout() throws IOException {
        try (SummaryCache cache = new SummaryCache(Files.createFile(folder.resolve("file")))) {
            assertThat(cache.get("column", String.class, () -> "computed")).isEqualTo("computed");
        }
    }

    @Test
    void aSecondAppComputesItsOwnAndLeavesTheFirstOnesAlone() throws IOException, InterruptedException {
        Process other = startOtherApp();
        assertThat(run("column", 1)).isEqualTo(summary(1));
        other.getOutputStream().close();
        assertThat(other.waitFor()).isZero();
        assertThat(other.errorReader().lines()).isEmpty();
        assertThat(run("column", 2)).isEqualTo(summary(7));
    }

    @Test
    void whatAKilledAppLeftIsRebuilt() throws IOException, InterruptedException {
        run("earlier", 0);
        startOtherApp().destroyForcibly().waitFor();
        assertThat(run("column", 1)).isEqualTo(summary(1));
        assertThat(run("column", 2)).isEqualTo(summary(1));
    }

    @Test
    void nothingThatReportsUsageIsOnTheClassPath() {
        assertThatThrownBy(() -> Class.forName("net.openhft.chronicle.analytics.Analytics"))
                .isInstanceOf(ClassNotFoundException.class);
    }

    private Process startOtherApp() throws IOException {
        Process other = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "@" + Path.of(System.getProperty("furrow.root"), "packaging", "jvm.options"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        OtherApp.class.getName(),
                        folder.toString())
                .start();
        assertThat(other.inputReader().readLine()).isEqualTo("7");
        return other;
    }

    /** One run of the app, in which computing the summary would give so many rows. */
    private Distribution run(String subject, long rows) {
        try (SummaryCache cache = new SummaryCache(folder)) {
            return cache.get(subject, Distribution.class, () -> summary(rows));
        }
    }

    private static Distribution summary(long rows) {
        return new Distribution(rows, 0, List.of(new Tally(Interval.of("a \"b\"\n日本"), rows)), false, false);
    }
}
