package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.io.parquet.RowGroups;
import furrow.engine.syntax.QueryException;
import furrow.engine.task.Tuning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the cases in {@code src/test/queries}, each under every strategy. A case is a title after {@code ## }, a
 * script, {@code ----}, and the answer as CSV. {@code answer.R} writes the answers of the {@code .test} files with real
 * data.table. Those of the {@code .own} files are Furrow's own decisions, and may be {@code error: } and a message.
 */
class TextQueriesTest {
    @TempDir
    static Path cache;

    record Case(String title, String script, String answer) {}

    static List<Case> all() throws IOException {
        List<Case> cases = new ArrayList<>();
        try (Stream<Path> files = Files.list(Sessions.QUERIES)) {
            for (Path file : files.filter(path -> path.toString().matches(".*\\.(test|own)"))
                    .sorted()
                    .toList()) {
                cases.addAll(read(file));
            }
        }
        return cases;
    }

    static List<Case> read(Path file) throws IOException {
        List<Case> cases = new ArrayList<>();
        for (String text : Files.readString(file).split("(?m)^(?=## )", 0)) {
            String[] parts = text.split("\n----\n", 2);
            String title = file.getFileName()
                    + parts[0].lines().findFirst().orElseThrow().replace("##", ":");
            cases.add(new Case(title, parts[0], parts[1].replaceFirst("\n\\z", "")));
        }
        return cases;
    }

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        return all().stream()
                .map(one -> DynamicTest.dynamicTest(one.title, () -> {
                    for (Tuning tuning : Sessions.TUNINGS) {
                        check(
                                one,
                                Sessions.withTables(Sessions.settings(cache)
                                        .withTuning(tuning)
                                        .withThreads(3)));
                    }
                }));
    }

    @TestFactory
    Stream<DynamicTest> casesOnParquetInTinyRowGroups() throws IOException {
        List<String> tables = List.of("trades", "quotes", "syms");
        try (Session session = Sessions.withTables(Sessions.settings(cache))) {
            for (String name : tables) {
                RowGroups.write(session, name, name.equals("syms") ? 3 : 37, cache.resolve(name + ".parquet"));
            }
        }
        return all().stream()
                .map(one -> DynamicTest.dynamicTest(one.title, () -> {
                    Tuning tuning = Sessions.TUNINGS.get(Math.floorMod(one.title.hashCode(), Sessions.TUNINGS.size()));
                    Session session = new Session(
                            Sessions.settings(cache).withTuning(tuning).withThreads(3));
                    tables.forEach(name -> Sessions.open(session, cache.resolve(name + ".parquet"), name));
                    session.setCurrent("trades");
                    check(one, session);
                }));
    }

    /** Runs a case, and closes the session. */
    static void check(Case one, Session session) {
        String title = one.title + " with " + session.settings().tuning();
        try (session) {
            if (one.answer.startsWith("error: ")) {
                assertThatThrownBy(() -> session.run(one.script).close(), title)
                        .as(title)
                        .isInstanceOf(QueryException.class)
                        .hasMessageContaining(one.answer.substring("error: ".length()));
            } else {
                Sessions.assertSameCsv(Sessions.csv(session, one.script), one.answer, title);
            }
        }
        assertThat(session.liveRegions()).as("memory left by " + title).isZero();
    }
}
