package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import furrow.engine.syntax.Language;
import furrow.engine.syntax.QueryException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The statements in {@code queries/*.sql} give DuckDB's answers, with the rules on and off, or are refused as written there. */
class SqlQueriesTest {
    private static final String REFUSAL = "\n--> ";

    @TempDir
    static Path folder;

    private static SqlOracle oracle;

    @BeforeAll
    static void makeTables() throws IOException, SQLException {
        oracle = new SqlOracle(
                folder, List.of(Sessions.TUNINGS.get(0), Sessions.TUNINGS.get(2), Sessions.TUNINGS.get(3)));
        oracle.execute(Files.readString(Sessions.QUERIES.resolve("data/shop.sql")));
    }

    @AfterAll
    static void leaveNoMemory() throws SQLException {
        oracle.close();
    }

    /** A query that ends with {@code ORDER BY} outside all parentheses must have just one order. */
    @TestFactory
    Stream<DynamicTest> eachAnswerIsDuckDbs() throws IOException {
        return statements("answers.sql")
                .map(sql -> dynamicTest(sql, () -> {
                    if (sql.matches("(?is)(create|drop|insert|update|delete).*")) {
                        oracle.execute(sql);
                    } else {
                        oracle.assertSame(sql, isOrdered(sql));
                    }
                }));
    }

    /** After {@code -->} come the place between brackets, and a part of the reason. */
    @TestFactory
    Stream<DynamicTest> eachMistakeIsFoundInItsPlaceBeforeAnyRowIsRead() throws IOException {
        Session session = oracle.sessions().getFirst();
        return statements("refusals.sql")
                .map(text -> dynamicTest(text, () -> {
                    String sql = text.substring(0, text.indexOf(REFUSAL));
                    QueryException mistake = session.check(Language.SQL, sql).orElseThrow();
                    assertThat("[" + mistake.place().text() + "] " + mistake.reason())
                            .containsSubsequence(text.substring(sql.length() + REFUSAL.length())
                                    .split("(?<=]) ", 2));
                    assertThatThrownBy(() -> SqlOracle.run(session, sql)).hasMessage(mistake.getMessage());
                }));
    }

    private static boolean isOrdered(String sql) {
        String outer = sql;
        while (outer.matches("(?s).*\\([^()]*\\).*")) {
            outer = outer.replaceAll("\\([^()]*\\)", "");
        }
        return outer.toUpperCase(Locale.ROOT).contains("ORDER BY");
    }

    /** One that takes several lines has the further ones indented. */
    private static Stream<String> statements(String file) throws IOException {
        return Stream.of(Files.readString(Sessions.QUERIES.resolve(file)).split("\n+(?![ \n]|-->)"))
                .filter(sql -> !sql.startsWith("--"))
                .map(String::strip);
    }
}
