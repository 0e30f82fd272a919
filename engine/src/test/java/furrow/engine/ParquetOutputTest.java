package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.io.parquet.RowGroups;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** DuckDB writes a table, Furrow writes it again, and every reader must find the same in both. */
class ParquetOutputTest extends InStore {
    private static final List<String> TYPES = List.of(
            "k % 3 = 0",
            "(k - 9) * 100000000000003",
            "(k - 9) / 7",
            "((k - 9) / 100)::DECIMAL(18, 2)",
            "(k - 9 + 9000000000000000000 * (1 - k % 2 * 2))::DECIMAL(19, 0)",
            "DATE '1969-12-25' + k::INTEGER",
            "TIME '00:00:00' + to_microseconds(k)",
            "TIMESTAMPTZ '1969-12-31 23:59:59Z' + to_milliseconds(k * 99)",
            "make_timestamp_ns(k * 1000000007 - 9)",
            "repeat(['a', 'é', '語', '😀'][k % 4 + 1], k % 11) || k");

    /** Distinct, few, in runs, and with scattered, long and only gaps. The table's last word of rows is not full. */
    private static final List<String> SHAPES = List.of(
            "n",
            "n * 7919 % 301",
            "n // 37 + (n % 500 < 40)::INTEGER * (n % 5)",
            "if(n % 7 = 2, NULL, n)",
            "if(n // 200 % 3 = 1 OR n > 33000, NULL, n % 2)",
            "if(n < 0, n, NULL)");

    private static final int ROWS = 33_333;

    private Path theirs() {
        return folder.resolve("theirs.parquet");
    }

    private Path ours() {
        return folder.resolve("ours.parquet");
    }

    private void rewrite(String query, int groupRows) throws SQLException {
        duckdb("COPY (" + query + ") TO '" + theirs() + "'");
        session.setQuoted("theirs", theirs().toString());
        session.setQuoted("ours", ours().toString());
        RowGroups.write(session, "fread(theirs)", groupRows, ours());
    }

    private void rewriteEveryType() throws SQLException {
        String columns = TYPES.stream()
                .flatMap(type -> SHAPES.stream()
                        .map(shape -> "(%s) AS c%d%d"
                                .formatted(
                                        type.replaceAll("\\bk\\b", "(" + shape + ")"),
                                        TYPES.indexOf(type),
                                        SHAPES.indexOf(shape))))
                .collect(Collectors.joining(", "));
        // The first group has two pages.
        rewrite("SELECT n, " + columns + " FROM range(" + ROWS + ") t(n)", 33_001);
    }

    @Test
    void aDecimalWithoutValuesStaysADecimal() throws Exception {
        rewrite("SELECT NULL::DECIMAL(19, 0) AS whole, NULL::DECIMAL(19, 2) AS cents", 1);
        assertThat(duckdb("SELECT typeof(whole) || ' ' || typeof(cents) FROM '" + ours() + "'"))
                .isEqualTo("DECIMAL(18,0) DECIMAL(18,2)");
    }

    @Test
    void everyTypeComesBackInEveryEncoding() throws Exception {
        rewriteEveryType();
        assertThat(duckdb("SELECT count(*) FROM '%s' a POSITIONAL JOIN '%s' b WHERE a IS NOT DISTINCT FROM b"
                        .formatted(ours(), theirs())))
                .isEqualTo("" + ROWS);
        assertThat(csv("fread(ours)[n %% 16 == 5]")).isEqualTo(csv("fread(theirs)[n %% 16 == 5]"));
        assertThat(duckdb("""
                        SELECT path_in_schema FROM parquet_metadata('%s')
                        WHERE row_group_id = 0 AND path_in_schema SIMILAR TO 'c[29][0-3]' AND encodings LIKE '%%DICT%%'
                        ORDER BY ALL""".formatted(ours()))).isEqualTo("c21\nc22\nc91\nc92");
        String found = "SELECT stats_min_value, stats_max_value, stats_null_count FROM parquet_metadata('" + ours()
                + "') WHERE row_group_id = 0 ORDER BY path_in_schema";
        String expected = """
                WITH t AS (FROM '%s' WHERE n <= 33000),
                  a AS (FROM (SELECT min(COLUMNS(*))::TEXT FROM t) UNPIVOT INCLUDE NULLS (v FOR c IN (*))),
                  b AS (FROM (SELECT max(COLUMNS(*))::TEXT FROM t) UNPIVOT INCLUDE NULLS (v FOR c IN (*))),
                  m AS (FROM (SELECT count(*) - count(COLUMNS(*)) FROM t) UNPIVOT (v FOR c IN (*)))
                SELECT a.v, b.v, m.v FROM a JOIN b USING (c) JOIN m USING (c) ORDER BY c""".formatted(theirs());
        assertThat(duckdb(found)).isEqualTo(duckdb(expected));

        Python.require();
        assertThat(Python.call("alike", ours(), theirs())).isEqualTo("True True");
    }

    @Test
    void noReaderSkipsANaNOrAZero() throws Exception {
        rewrite("SELECT unnest(['NaN', '1', 'NaN', 'NaN', '0', '2', '-1', '-0.0', '-Inf', NULL])::DOUBLE AS x", 2);
        assertThat(duckdb("SELECT stats_min_value, stats_max_value FROM parquet_metadata('" + ours() + "')"))
                .startsWith("null,null\nnull,null\n-0.0,2.0\n-1.0,0.0\n");
        assertThat(duckdb("SELECT count(*) FROM '" + ours() + "' WHERE x > 5")).isEqualTo("3");
        assertThat(csv("fread(ours)[, .(nan = sum(is.nan(x)), zero = sum(1 / x == -Inf, na.rm = TRUE))]"))
                .isEqualTo("nan,zero\n3,1");
    }

    @Test
    void longTextsHaveShortBoundsOfWholeCharacters() throws SQLException {
        rewrite("SELECT unnest([repeat('語', 30), 'a' || repeat('é', 40), repeat('ÿ', 40), '']) AS x", 1);
        assertThat(duckdb("SELECT stats_min_value, stats_max_value FROM parquet_metadata('" + ours() + "')")
                        .lines())
                .containsExactly(
                        "語".repeat(21) + "," + "語".repeat(20) + "誟",
                        "a" + "é".repeat(31) + ",a" + "é".repeat(30) + "ê",
                        "null,null",
                        ",");
        assertThat(csv("fread(ours)[x == '" + "語".repeat(30) + "', .(n = .N)]")).isEqualTo("n\n1");
    }

    @Test
    void rowsWithFarMoreTextThanTheFirstOnesMakeMoreGroups() throws SQLException {
        session.setQuoted("ours", ours().toString());
        session.setQuoted("long", "x".repeat(900_000));
        run("fwrite(data.table(n = 1:360)[, x := paste0(n, fifelse(n > 300, long, ''))], ours)");
        assertThat(duckdb("SELECT count(DISTINCT row_group_id) > 1 FROM parquet_metadata('" + ours() + "')"))
                .isEqualTo("true");
        assertThat(duckdb("SELECT count(*) FROM read_parquet('" + ours() + "', file_row_number = true)"
                        + " WHERE n = file_row_number + 1 AND x = n || repeat('x', (n > 300)::INTEGER * 900000)"))
                .isEqualTo("360");
    }
}
