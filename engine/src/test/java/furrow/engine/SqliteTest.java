package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqliteTest {
    @TempDir
    Path folder;

    @Test
    void eachValueKeepsItsOwnTypeAndTheFileIsOnlyRead() throws SQLException {
        String url = "jdbc:sqlite:" + folder.resolve("shop.db");
        try (Connection writer = DriverManager.getConnection(url);
                Statement sql = writer.createStatement()) {
            sql.executeUpdate("CREATE TABLE \"Old Stock\" (id integer, price real, mixed integer);"
                    + " INSERT INTO \"Old Stock\" VALUES (9007199254740993, 1.5, 7), (2, null, 'seven')");
        }
        try (Session session = new Session(Sessions.settings(folder.resolve("cache")))) {
            session.setQuoted("url", url);
            assertThat(Sessions.csv(session, "db <- dbConnect(url); dbListTables(db)"))
                    .isEqualTo("V1\n\"\"\"Old Stock\"\"\"");
            assertThat(
                            Sessions.csv(
                                    session,
                                    "dbFetchByKeys(db, 'SELECT * FROM \"Old Stock\" WHERE id IN (?)', c(2, 9007199254740993, 2), 1)"))
                    .isEqualTo("id,price,mixed\n2,,seven\n9007199254740993,1.5,7");
            assertThatThrownBy(() -> session.run("dbGetQuery(db, 'DELETE FROM \"Old Stock\" RETURNING id')"))
                    .hasMessageContaining("readonly");
            assertThatThrownBy(() -> session.run("dbConnect(paste0(url, '.absent'))"))
                    .hasMessageContaining("cannot connect");
            assertThat(folder.resolve("shop.db.absent")).doesNotExist();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            datetime | '2024-01-05 10:00:00', '2024-01-05T10:00', '2024-01-05 10:00:00.000000' | '2024-01-05 10:00:01' | as.POSIXct('2024-01-05 10:00')
            text | '2024-01-05T15:00:00.250Z', '2024-01-05 10:00:00.25-05:00' | '2024-01-05T10:00:00.250Z' | as.POSIXct('2024-01-05 10:00:00.25')
            timestamp | 1704466800, 1704466800000, julianday('2024-01-05 15:00') | 1704466801 | as.POSIXct('2024-01-05 10:00')
            text | '2024-11-03 01:30:00' | '2024-11-03 02:30:00' | as.POSIXct(c('2024-11-03T05:30:00Z', '2024-11-03T06:30:00Z'))
            date | '2024-01-05', '2024-01-05 00:00:00' | '2024-01-05 00:00:01' | as.IDate('2024-01-05')
            time | '10:00', '10:00:00' | '10:00:01' | as.ITime('10:00:00')
            `` | 1.5, '1.50' | 1.51 | as.decimal(1.5, 2)
            `` | 7, '7', 'a', x'61', x'ff00' | 8 | c('7', 'a', '0xff00')
            integer | 1 | 2 | c('1', '01', '1.0', ' 1')
            text collate nocase | 'a' | 'b' | c('a', 'A')
            real | 1.1 | 1.2 | 1.1
            boolean | true | false | TRUE
            """)
    void aKeyFindsEachFormOfItsValueOnce(String type, String equal, String other, String keys) throws SQLException {
        String url = "jdbc:sqlite:" + folder.resolve("keys.db");
        List<String> values = List.of(equal.split(", ", 0));
        try (Connection writer = DriverManager.getConnection(url);
                Statement sql = writer.createStatement()) {
            sql.executeUpdate("CREATE TABLE t (wanted, k " + type + "); INSERT INTO t VALUES (0, " + other + "), (1, "
                    + String.join("), (1, ", values) + ")");
        }
        try (Session session =
                new Session(Sessions.settings(folder.resolve("cache")).withZone(ZoneId.of("America/New_York")))) {
            session.setQuoted("url", url);
            assertThat(Sessions.csv(
                            session,
                            "dbFetchByKeys(dbConnect(url), 'SELECT wanted FROM t WHERE k IN (?)', " + keys + ", 1)"))
                    .isEqualTo("wanted" + "\n1".repeat(values.size()));
        }
    }

    @Test
    void theSqlServerDriverIsIncluded() throws SQLException {
        assertThat(DriverManager.getDriver("jdbc:sqlserver://127.0.0.1")
                        .getClass()
                        .getName())
                .startsWith("com.microsoft");
    }
}
