package furrow.engine.bench;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.Session;
import furrow.engine.Sessions;
import furrow.engine.SqlOracle;
import furrow.engine.task.Tuning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The benchmark's TPC-H questions give DuckDB's answers, cell for cell, whichever strategies run. */
class TpchTest {
    private static final Map<String, String> ANSWERS = new HashMap<>();

    @TempDir
    static Path folder;

    private static Suite suite;
    private static DuckDbData data;

    @BeforeAll
    static void askDuckDb() throws IOException {
        suite = Suite.onParquet(_ -> true).getFirst();
        // Among so few parts, none of the brand that q17 asks for comes in its container.
        suite.steps().forEach(step -> step.texts().replaceAll((_, text) -> text.replace("MED BOX", "MED CAN")));
        data = new DuckDbData(folder, 1);
        Path answer = folder.resolve("answer.csv");
        try (DuckDbEngine duckdb = new DuckDbEngine(folder, 2)) {
            for (String table : suite.tables()) {
                duckdb.load(table, data.parquet(table));
            }
            for (Step step : suite.steps()) {
                duckdb.execute("COPY (" + step.text("sql") + ") TO " + DuckDbEngine.quote(answer));
                ANSWERS.put(step.name(), Files.readString(answer).replaceFirst("\n$", ""));
            }
        }
        assertThat(ANSWERS).hasSize(22).allSatisfy((_, csv) -> assertThat(csv).containsPattern("\n."));
    }

    static List<Tuning> tunings() {
        return Sessions.TUNINGS;
    }

    @ParameterizedTest
    @MethodSource("tunings")
    void everyAnswerIsDuckDbs(Tuning tuning) throws IOException {
        try (Session session =
                new Session(Sessions.settings(folder.resolve("cache")).withTuning(tuning))) {
            for (String table : suite.tables()) {
                Sessions.open(session, data.parquet(table), table);
            }
            for (Step step : suite.steps()) {
                String answer = Sessions.csv(session, step.before() + step.text("furrow"));
                // The two quote different texts.
                Sessions.assertSameCsv(
                        answer.replace("\"", ""), ANSWERS.get(step.name()).replace("\"", ""), step.name());
            }
        }
    }

    @Test
    void theUnchangedQueriesGiveDuckDbsAnswersInSql() throws IOException, SQLException {
        try (SqlOracle oracle =
                new SqlOracle(folder.resolve("cache"), List.of(Tuning.DEFAULT, Tuning.DEFAULT.withoutRewrites()))) {
            for (String table : suite.tables()) {
                oracle.execute("CREATE TABLE " + table + " AS FROM " + DuckDbEngine.quote(data.parquet(table)));
            }
            for (Step step : TpchQueries.suite(_ -> true).steps()) {
                List<String> statements =
                        List.of(step.text("sql").replace("MED BOX", "MED CAN").split(";", 0));
                for (String view : statements.subList(0, statements.size() - 1)) {
                    oracle.execute(view);
                }
                assertThat(oracle.assertSame(statements.getLast(), true)).isPositive();
            }
        }
    }
}
