package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.journal.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * After random steps, saves, writes over sources, failures and restarts, every variable has the value that it had. Only
 * a file that another program changes can alter one: the user is then told, and no edit moves to another record.
 */
class RandomStepsTest extends StepsFixture {
    private static final List<String> TABLES = List.of("a", "b", "c");
    private static final List<String> FILES = List.of("a.csv", "b.csv", "x.csv", "x.parquet", "parts/1.csv");

    /** T and U stand for tables, and F for a file. */
    private static final List<String> SCRIPTS = List.of(
            "T[, px := px * 2]",
            "T[, px := px / 3]",
            "T[, px := as.decimal(round(as.numeric(px), 2), 2)]",
            "T[px > limit, px := px + 1]",
            "T[, luck := runif(.N)]",
            "T[2, mark := id]",
            "T[.N, mark := id]",
            "T <- T[-1]",
            "T <- U[px >= 0]",
            "T <- rbind(T, U, fill = TRUE)",
            "T <- fread('@F')",
            "T <- fread('@parts')",
            "setkey(T, id)",
            "limit <- T[, min(px)]",
            "px = T[, sum(px)]\nhalf = px / 2",
            "T[, .(total = sum(px))]",
            "{ limit <- limit + 1; T[px > limit] }",
            "fwrite(T, '@F')",
            "fwrite(T, '@T.csv')",
            "fwrite(T[px > limit], '@T.csv')",
            "T[, px := px + 1]; fwrite(T, '@T.csv'); T[, px := px + 1]",
            "for (k in 1:2) { U <- fread('@F'); fwrite(U[, px := px + k], '@F') }",
            "for (k in 1:3) { T[, px := px + k]; stopifnot(k < 2) }",
            "T[, px := px + 1]; stopifnot(FALSE); T[, px := 0]",
            "replacePartition(T[, .(id, px = as.numeric(px))], '@store', day = 1); U <- copy(fread('@store'))[, .(id, px)]");

    private final List<String> done = new ArrayList<>();

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("furrow.seeds", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyVariableComesBackAsItWas(long seed) throws IOException {
        Random random = new Random(seed);
        Files.createDirectory(folder.resolve("parts"));
        for (String file : List.of("x.csv", "parts/1.csv", "parts/2.csv")) {
            write(file, "id,px\n" + file + ",7\nlast,8\n");
        }
        open("a.csv", "id,px\na1,10\na2,20\na3,30\n");
        open("b.csv", "id,px\nb1,1.5\nb2,2.5\nb3,3.5\n");
        execute("c <- a[px > 10]; limit <- 2; fwrite(c, '@x.parquet')");
        for (int round = 0; round < 5; round++) {
            for (int step = random.nextInt(12); step >= 0; step--) {
                String script = pick(SCRIPTS, random)
                        .replaceAll("\\bT\\b", pick(TABLES, random))
                        .replaceAll("\\bU\\b", pick(TABLES, random))
                        .replaceAll("\\bF\\b", pick(FILES, random));
                done.add(script);
                execute(script);
            }
            Map<String, String> before = values();
            comeBack(random.nextInt(4));
            assertThat(values())
                    .as("after %s, when the window says: %s", done, notices())
                    .isEqualTo(before);
        }
        changeFilesBehindItsBack();
    }

    private void comeBack(int way) {
        Path file = folder.resolve("study.furrow");
        done.add(List.of("restart", "save and restart", "save and open", "F5").get(way));
        if (way == 1 || way == 2) {
            save(file);
        }
        switch (way) {
            case 2 -> openWorkspace(file);
            case 3 -> performAndWait("remake.tables");
            default -> restart();
        }
    }

    private void changeFilesBehindItsBack() throws IOException {
        act(() -> live.bench.tables().remove(Step.RESULT));
        Map<String, String> before = values();
        for (String name : List.of("a.csv", "b.csv")) {
            List<String> lines = new ArrayList<>(Files.readAllLines(folder.resolve(name)));
            lines.add(1, "intruder,99" + ",".repeat(lines.getFirst().split(",", -1).length - 2));
            Files.write(folder.resolve(name), lines);
        }
        List<String> byPosition = TABLES.stream()
                .filter(name -> live.bench.tables().journal().recipe(name).getLast() instanceof Step.Run run
                        && run.text().matches(".*(mark :=|\\[-1]).*"))
                .toList();
        restart();
        Map<String, String> after = values();
        byPosition.forEach(name ->
                assertThat(after.get(name)).as("%s after %s", name, done).isEqualTo(before.get(name)));
        if (!after.equals(before)) {
            assertThat(notices()).as("after %s", done).contains(".csv has changed");
        }
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
