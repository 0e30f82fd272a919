package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A store has one schema: a new partition takes it exactly, or nothing is written. */
class StoreSchemaTest extends InStore {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            11.5                     | 11                                       | 11
            11                       | 12.0                                     | 12
            11.5                     | as.decimal('0.1', 1)                     | 0.1
            as.decimal('1.25', 2)    | 0.1                                      | 0.10
            as.decimal('1.25', 2)    | as.decimal('3.500', 3)                   | 3.50
            'a'                      | NA                                       | ""
            as.Date('2024-03-04')    | as.character(NA)                         | ""
            as.POSIXct('2024-03-04') | as.POSIXct('2024-03-05 10:00:00.000001') | 2024-03-05T10:00:00.000001Z
            as.ITime('10:00:00')     | as.ITime('10:00:00') + MICROSECOND       | 10:00:00.000001
            SECOND                   | MICROSECOND                              | 0.000001
            """)
    void aValueThatFitsTakesTheStoresType(String first, String second, String expected) {
        for (String format : List.of("parquet", "ftab")) {
            use(format);
            run("replacePartition(data.table(v = " + first + ", n = 1), store, d = 1, format = '" + format + "')");
            run("replacePartition(data.table(n = 2, v = " + second + "), store, d = 2)");
            run("day <- fread(paste0(store, '/d=2/data." + format + "'))");
            assertThat(csv("day")).isEqualTo("v,n,d\n" + expected + ",2,2");
            assertThat(csv("class(day$v)")).isEqualTo(csv("class(" + first + ")"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            11                       | 11.5                                  | as.integer(v)
            11                       | NaN                                   | as.integer(v)
            11.5                     | 9007199254740993                      | as.numeric(v)
            as.decimal('1.25', 2)    | 0.125                                 | as.decimal(v, 2)
            as.decimal('1.25', 2)    | as.decimal('0.125', 3)                | as.decimal(v, 2)
            'a'                      | 7                                     | as.character(v)
            11                       | '7'                                   | as.integer(v)
            NA                       | 1.5                                   | as.logical(v)
            as.POSIXct('2024-03-04') | as.Date('2024-03-05')                 | as.POSIXct(v)
            as.POSIXct('2024-03-04') | as.POSIXct('2024-03-05') + NANOSECOND | lowerBin(v, MICROSECOND)
            SECOND                   | NANOSECOND                            | lowerBin(v, MICROSECOND)
            SECOND                   | 2                                     | v * SECOND
            """)
    void aValueThatWouldChangeIsRefusedWithACastThatHelps(String first, String second, String cast) {
        for (String format : List.of("parquet", "ftab")) {
            use(format);
            run("replacePartition(data.table(v = " + first + "), store, d = 1, format = '" + format + "')");
            run("x <- data.table(v = " + second + ")");
            assertRefused("replacePartition(x, store, d = 2)", "`v`", "row 1", "x[, v := " + cast + "]");
            assertThat(csv("x[, v := " + cast + "]; replacePartition(x, store, d = 2); nrow(fread(store))"))
                    .isEqualTo("V1\n2");
        }
    }

    @Test
    void otherColumnsOrAnotherKindOfKeyAreRefused() {
        run("replacePartition(data.table(a = 1, b = 2), store, d = 1)");
        assertRefused("replacePartition(data.table(a = 1, b = 2, c = 3), store, d = 2)", "no column `c`");
        assertRefused("replacePartition(data.table(a = 1), store, d = 2)", "lacks the store's `b`");
        assertRefused("replacePartition(data.table(a = 1, b = 2), store, d = 'two')", "key `d`", "integer");
        assertRefused("replacePartition(data.table(a = 1, b = 2), store, d = '01')", "key `d`", "integer");
    }

    @Test
    void partitionsOfAnotherFormatTakeNoDay() {
        run("fwrite(data.table(a = 1), paste0(store, '/d=1/a.csv'))");
        assertRefused("replacePartition(data.table(a = 1), store, d = 2)", "other things", "a.csv");
    }

    @Test
    void theOnlyPartitionMayChangeTheSchema() {
        run("replacePartition(data.table(px = 11, fee = NA), store, d = 1)");
        run("replacePartition(data.table(px = 11.0, fee = as.numeric(NA)), store, d = 1)");
        assertThat(csv("replacePartition(data.table(px = 11.5, fee = 0.5), store, d = 2); fread(store)"))
                .isEqualTo("px,fee,d\n11,,1\n11.5,0.5,2");
    }

    @Test
    void aKeyComesBackWithItsTypeAndPosition() {
        run("x <- data.table(a = 1, code = '42', day = as.Date('2024-03-04'), b = 2, n = 9007199254740993123)");
        run("replacePartition(x, store, n = x$n, code = '42', day = x$day)");
        for (String path : List.of("store", "paste0(store, '/*/*/*/*.parquet')", "paste0(store, '/n=', x$n)")) {
            assertThat(csv("fread(" + path + ")")).isEqualTo(csv("x"));
            assertThat(csv("fread(" + path + ")[, lapply(.SD, class)]")).isEqualTo(csv("x[, lapply(.SD, class)]"));
        }
    }

    @Test
    void aStoreThatDuckDbBeganKeepsItsSchema() throws SQLException {
        duckdb("""
                COPY (SELECT '09' AS month, 1::SMALLINT AS n, 1.1::FLOAT AS f, 1.5::DECIMAL(4, 1) AS small,
                  1.5::DECIMAL(30, 2) AS wide, 1::UINTEGER AS u, md5('')::UUID AS uuid, TIMESTAMP_NS '2024-03-04' AS ns)
                TO '%s' (FORMAT parquet, PARTITION_BY month)""".formatted(store));
        run("x <- copy(fread(store))[, `:=`(month = NULL, wide = -2, u = 4000000000)]");
        run("replacePartition(x, store, month = '10')");
        String files = "'" + store + "/*/*.parquet'";
        assertThat(duckdb("SELECT DISTINCT count(*) FROM (SELECT * EXCLUDE file_name FROM parquet_schema(" + files
                        + ")) t GROUP BY t"))
                .isEqualTo("2");
        assertThat(duckdb("SELECT COLUMNS(*)::TEXT FROM " + files + " WHERE month = '10'"))
                .isEqualTo("1,1.1,1.5,-2.00,4000000000,d41d8cd9-8f00-b204-e980-0998ecf8427e,2024-03-04 00:00:00,10");
        assertRefused("replacePartition(copy(x)[, n := 40000], store, month = '11')", "int16", "40000");
        assertRefused("replacePartition(copy(x)[, u := -1], store, month = '11')", "uint32");
        assertRefused("replacePartition(copy(x)[, small := 1000], store, month = '11')", "decimal(4, 1)");
        assertRefused("replacePartition(x, store, month = 9)", "month=09");
    }

    @Test
    void aStoreOfTheFirstReleaseOpensWholeAndTakesNewDaysInItsOwnLayout() throws IOException, SQLException {
        copySample("parquet");
        String days = """
                sym,date,px,size,ts,held,fee
                ORCA,2024-03-04,11.5,100,2024-03-05T14:30:00Z,0.090,0.25
                LYNX,2024-03-04,12,,2024-03-05T14:30:01Z,1.500,1.10
                LYNX,2024-03-05,13,,2024-03-06T14:30:01Z,1.500,1.10
                ORCA,2024-03-05,12.5,100,2024-03-06T14:30:00Z,0.090,0.25""";
        assertThat(csv("fread(store)")).isEqualTo(days);
        assertThat(csv("key(fread(store)[date == '2024-03-05'])")).isEqualTo("V1\nsym");
        run("x <- data.table(sym = 'WREN', px = 9, size = NA, ts = as.POSIXct('2024-03-07'), held = MINUTE, fee = 2)");
        run("replacePartition(x, store, date = '2024-03-06'); sortTables(store, 'size')");
        assertThat(csv("fread(store)[date > '2024-03-05']"))
                .endsWith("\nWREN,2024-03-06,9,,2024-03-07T00:00:00Z,60.000,2.00");
        assertThat(duckdb("SELECT DISTINCT count(*) FROM (SELECT * EXCLUDE file_name FROM parquet_schema('" + store
                        + "/*/*.parquet')) t GROUP BY t"))
                .isEqualTo("3");

        copySample("ftab");
        run("replacePartition(data.table(at = as.POSIXct('2024-03-05'), n = 1.0), store, code = 9)");
        assertThat(csv("fread(store)[, .(code, n)]")).isEqualTo("code,n\n007,3\n42,2\n9,1");
        assertThat(csv("fread(store)[code == '42', class(code)]")).isEqualTo("V1\ncharacter");
    }

    private void copySample(String name) throws IOException {
        use(name);
        Path sample = Sessions.ROOT.resolve("engine/src/test/samples/store-1").resolve(name);
        try (Stream<Path> paths = Files.walk(sample)) {
            for (Path path : paths.toList()) {
                Files.copy(path, store.resolve(sample.relativize(path)));
            }
        }
    }

    @Test
    void aStoreWhoseFilesDifferTakesADayInTheTypeThatHoldsMost() {
        run("fwrite(data.table(px = 1), paste0(store, '/d=1/a.parquet'))");
        run("fwrite(data.table(px = 1.5), paste0(store, '/d=2/a.parquet'))");
        run("for (d in c(3, 1)) replacePartition(data.table(px = 2), store, d = d)");
        assertThat(csv("class(fread(paste0(store, '/d=1'))$px)")).isEqualTo("V1\nnumeric");
    }

    @Test
    void sortingKeepsTheTypesOfASavedTable() {
        run(
                "x <- data.table(k = 2:1, none = as.Date(NA), held = SECOND, fee = as.decimal('1.50', 2), at = as.ITime('10:00'))");
        run("file <- paste0(store, '.ftab'); fwrite(x, file); sortTables(file, 'k')");
        assertThat(csv("fread(file)")).isEqualTo(csv("x[order(k)]"));
        assertThat(csv("fread(file)[, lapply(.SD, class)]")).isEqualTo(csv("x[, lapply(.SD, class)]"));
    }

    @Test
    void oneFileThatSortingWouldChangeStopsAll() throws SQLException {
        run("fwrite(data.table(n = 20:1), paste0(store, '/d=1/a.parquet'))");
        duckdb("COPY (SELECT 1 AS n, [1] AS list) TO '" + store + "/nested.parquet'");
        assertRefused("sortTables(store, 'n')", "none was sorted", "nested.parquet", "list");
        run("fwrite(data.table(n = 2:1), paste0(store, '/d=1/b.csv'))");
        assertRefused("sortTables(paste0(store, '/d=1'), 'n')", "none was sorted", "b.csv");
    }

    @ParameterizedTest
    @CsvSource({"_delta_log/0.json,Delta", ".hoodie/hoodie.properties,Hudi", "metadata/v1.metadata.json,Iceberg"})
    void aTableWithALogIsNeitherReadNorWritten(String mark, String name) throws IOException {
        run("replacePartition(data.table(n = 2:1), store, d = 1)");
        Files.createDirectories(store.resolve(mark).getParent());
        Files.createFile(store.resolve(mark));
        for (String script : List.of(
                "fread(store)",
                "replacePartition(data.table(n = 1), store, d = 2)",
                "replacePartition(data.table(n = 1), paste0(store, '/new'), d = 2)",
                "sortTables(store, 'n')",
                "sortTables(paste0(store, '/d=1/data.parquet'), 'n')")) {
            assertRefused(script, name);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "ftab"})
    void aLinkedPartitionIsFollowedAndOneThatIsGoneIsAnError(String format) throws IOException {
        run("for (d in 1:3) replacePartition(data.table(n = d), store, d = d, format = '" + format + "')");
        Path archive = Files.move(store.resolve("d=2"), folder.resolve("archive"));
        Files.createSymbolicLink(store.resolve("d=2"), archive);
        run("replacePartition(data.table(n = 5:4), store, d = 2); sortTables(store, c('d', 'n'))");
        assertThat(csv("s <- fread(store); s[d == 2]")).isEqualTo("n,d\n4,2\n5,2");
        Files.move(archive, folder.resolve("gone"));
        for (String script :
                List.of("s[d == 2]", "nrow(s)", "s[n > 0]", "replacePartition(s[d == 1, .(n)], store, d = 2)")) {
            assertRefused(script, "d=2", "which is not there");
        }
        assertThat(csv("s[d == 3]")).isEqualTo("n,d\n3,3");
    }
}
