package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Generated SQL gives DuckDB's rows under every strategy, with the rules on and off. */
class SqlDifferentialTest {
    private static final int QUERIES = 25;
    private static final int WINDOWS = 8;

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(Integer.getInteger("furrow.firstSeed", 0), Integer.getInteger("furrow.seeds", 3));
    }

    @Test
    void aSetOperationMayStartWithALongQuery() throws SQLException {
        String query = "(SELECT i, NULL FROM range(5) AS r(i) WHERE i = 1" + " OR (i = 2)".repeat(200) + ")";
        try (SqlOracle oracle = new SqlOracle(folder, Sessions.TUNINGS.subList(0, 1))) {
            assertThat(oracle.assertSame("SELECT * FROM (" + query + " UNION ALL (SELECT 7, 'a')) AS q", false))
                    .isEqualTo(3);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void agreesWithDuckDb(int seed) throws SQLException {
        RandomSql random = new RandomSql(seed);
        List<String> faults = new ArrayList<>();
        int rows = 0;
        int refused = 0;
        try (SqlOracle oracle = new SqlOracle(folder, Sessions.TUNINGS)) {
            for (String table : RandomSql.TABLES) {
                oracle.execute("CREATE TABLE " + table + " AS " + random.rowsOf(table));
            }
            for (int k = 0; k < QUERIES + WINDOWS; k++) {
                String query = k < QUERIES ? random.query() : random.windows();
                try {
                    rows += oracle.assertSame(query, false);
                } catch (SQLException _) {
                    refused++;
                } catch (AssertionError | RuntimeException e) {
                    faults.add(query + "\n" + e);
                }
            }
        }
        assertThat(faults).isEmpty();
        assertThat(refused).as("queries that DuckDB does not take").isLessThan(QUERIES / 4);
        assertThat(rows).isPositive();
    }
}
