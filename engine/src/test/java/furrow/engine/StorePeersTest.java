package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What DuckDB, pyarrow and Polars make of the files that Furrow writes into stores, or sorts. */
class StorePeersTest extends InStore {
    private static final String MIXED_DAYS = """
            t0 <- as.POSIXct('2024-03-04 14:30:00'); d <- as.Date('2024-03-04')
            one <- data.table(id = 2:1, day = d, px = c(10.5, 12), ts = t0, held = SECOND, fee = as.decimal('0.25', 2), sym = 'A')
            replacePartition(one, store, day = d)
            replacePartition(data.table(sym = NA, fee = 1, held = MILLISECOND, ts = t0 + MICROSECOND, px = 11, id = 3.0), store, day = d + 1)
            replacePartition(one[0], store, day = d + 2)
            replacePartition(data.table(id = 4, px = 11.5, ts = NA, held = NA, fee = 0.1, sym = 'B'), store, day = d + 3)
            """;
    private static final String KEYS = """
            keys <- list(dates = as.Date('2024-03-04') + 0:1, integers = c(-1, 7), texts = c('007', 'NA', 'a/b', 'null'))
            for (kind in names(keys)) for (k in keys[[kind]]) replacePartition(data.table(k = k, x = 1), paste0(store, kind), k = k)
            """;

    @Test
    void duckDbReadsAStoreAfterMixedDays() throws SQLException {
        run(MIXED_DAYS + KEYS);
        assertThat(duckdb("SELECT COLUMNS(*)::TEXT FROM '" + store + "/*/*.parquet' ORDER BY id"))
                .isEqualTo("""
                        1,12.0,2024-03-04 14:30:00+00,1000000,0.25,A,2024-03-04
                        2,10.5,2024-03-04 14:30:00+00,1000000,0.25,A,2024-03-04
                        3,11.0,2024-03-04 14:30:00.000001+00,1000,1.00,null,2024-03-05
                        4,11.5,null,null,0.10,B,2024-03-07""");
        assertThat(duckdb("SELECT k FROM '" + store + "texts/*/*.parquet' WHERE k IS NOT NULL ORDER BY k"))
                .isEqualTo("007\nNA\na/b\nnull");
    }

    @Test
    void pyarrowAndPolarsReadAStoreAfterMixedDays() throws Exception {
        Python.require();
        run(MIXED_DAYS + KEYS + "sortTables(store, 'id')");
        assertThat(Python.call("stores", "px", store)).isEqualTo("[12.0, 10.5, 11.0, 11.5]");
        assertThat(Python.call("keys", store + "dates", store + "integers", store + "texts"))
                .isEqualTo(
                        "2024-03-04 2024-03-05\n".repeat(2) + "-1 7\n".repeat(2) + "007 NA a/b null\n007 NA a/b null");
    }

    @Test
    void aStoreThatPyarrowOrPolarsBeganKeepsItsSchema() throws Exception {
        Python.require();
        Python.call("begin", folder);
        for (String maker : List.of("pyarrow", "polars")) {
            use(maker);
            run(
                    "x <- data.table(side = 'sell', id = 2, px = 0.5, ts = as.POSIXct('2024-03-05'), held = SECOND, fee = 3)");
            run("replacePartition(x, store, day = '2024-03-05')");
            assertThat(csv("fread(store)[, .(day, px, held, fee)]"))
                    .isEqualTo("day,px,held,fee\n2024-03-04,1.1,0.001,0.25\n2024-03-05,0.5,1,3.00");
            assertRefused("replacePartition(copy(x)[, px := pi], store, day = '2024-03-06')", "float32", "signif");
            assertRefused(
                    "replacePartition(x[rep(1, 300)][, side := paste(.I)], store, day = '2024-03-06')", "at most");
        }
        assertRefused("replacePartition(x[, side := 'hold'], store, day = '2024-03-06')", "an enum", "\"hold\"");
        assertThat(Python.call("stores", "id", folder.resolve("pyarrow"), store))
                .isEqualTo("[1, 2]\n[1, 2]");
    }

    @Test
    void sortingChangesNothingButTheOrderForDuckDb() throws IOException, SQLException {
        writeWithDuckDbAndFurrow();
        String before = throughDuckDb();
        run("sortTables(store, 'id')");
        assertThat(throughDuckDb()).isEqualTo(before);
        assertThat(duckdb("SELECT id FROM '" + store + "/duckdb.parquet' LIMIT 3"))
                .isEqualTo("1\n2\n3");
        assertThat(duckdb("SELECT count(*) FROM '" + store + "/duckdb.parquet' WHERE u > 4000000000 AND wide < 0"))
                .isEqualTo("1");
    }

    @Test
    void sortingChangesNothingButTheOrderForPyarrowAndPolars() throws Exception {
        Python.require();
        writeWithDuckDbAndFurrow();
        // Polars reads neither intervals nor a note that is not UTF-8.
        Files.delete(store.resolve("rare.parquet"));
        Python.call("write", store);
        String before = Python.call("files", store) + throughDuckDb();
        run("sortTables(store, 'id', workers = 2)");
        assertThat((Python.call("files", store) + throughDuckDb()).lines())
                .containsExactlyElementsOf(before.lines().toList());
        assertThat(Python.call("orders", store)).isEqualTo("""
                duckdb.parquet [1, 2, 3, 4] False
                empty.parquet [] False
                furrow.parquet [1, 2] False
                polars.parquet [1, 2, 3, 4] False
                pyarrow.parquet [1, 2, 3, 4] False
                spark.parquet [1, 2, 3, 4] False""");
    }

    private void writeWithDuckDbAndFurrow() throws IOException, SQLException {
        Files.createDirectories(store);
        duckdb("""
                COPY (SELECT (4 - n)::INTEGER AS id, (n / 10)::FLOAT AS f, n::TINYINT AS tiny, (n * 1400000000)::UINTEGER AS u,
                  (n / 4)::DECIMAL(4, 2) AS narrow, (-n)::DECIMAL(38, 10) * 1000000000000000 AS wide, NULL::DOUBLE AS nothing,
                  TIMESTAMPTZ '2024-03-04 14:30:00Z' + to_seconds(n) AS ts, TIMESTAMP_NS '2024-03-04 14:30:00.000000001' AS ns,
                  md5(n::TEXT)::UUID AS uuid, '\\xFF'::BLOB || n::TEXT::BLOB AS bytes FROM range(4) t(n))
                TO '%s/duckdb.parquet' (KV_METADATA {source: 'feed'}, FIELD_IDS {id: 7})""".formatted(store));
        duckdb("""
                COPY (SELECT 40000 - n AS id, to_days(n::INTEGER) AS span, TIME '24:00:00' AS late, TIMETZ '10:00:00+00' AS zoned,
                  'infinity'::TIMESTAMP AS never, n::HUGEINT AS huge, if(n %% 3 = 0, NULL, n / 7)::FLOAT AS f FROM range(40000) t(n))
                TO '%s/rare.parquet' (KV_METADATA {bytes: '\\xFF\\xFE'::BLOB})""".formatted(store));
        run(MIXED_DAYS.lines().limit(2).reduce("", (all, line) -> all + line + "\n")
                + "fwrite(one, paste0(store, '/furrow.parquet'))");
    }

    private String throughDuckDb() throws IOException, SQLException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.list(store)) {
            for (Path file : files.sorted().toList()) {
                all.append(duckdb("""
                        SELECT t::TEXT FROM parquet_schema('%1$s') t UNION ALL
                        SELECT t::TEXT FROM parquet_kv_metadata('%1$s') t WHERE key <> 'furrow.key' UNION ALL
                        SELECT md5(string_agg(t::TEXT ORDER BY id)) FROM '%1$s' t""".formatted(file)));
            }
        }
        return all.toString();
    }
}
