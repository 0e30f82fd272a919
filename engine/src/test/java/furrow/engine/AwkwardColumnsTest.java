package furrow.engine;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import furrow.engine.AwkwardColumns.Column;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(900)
class AwkwardColumnsTest {
    private static final String ON_NUMBERS =
            "t[, .(id, -A, abs(A), A / B, sqrt(A), as.numeric(A), A == heavy, heavy <= A)];"
                    + "t[, .(sum(A), mean(A), sum(A, na.rm = TRUE), sd(A, na.rm = TRUE) / 7e9), by = .(id %% 12)];"
                    + "t[, .(id, A + B, A * B, A * 1.5)];t[, .(id, fcoalesce(A, heavy))];"
                    + "t[, .(id, ifelse(TRUE, A, 0))];flag <- FALSE\nt[ifelse(flag, 0, A) > 0 & id > 0, .(id)]";
    private static final String ON_TEXT =
            "t[, .(id, nchar(A), substr(A, 2, 3), startsWith(A, V), A %flike% V, A == words)]";
    private static final String ON_TIMES =
            "t[, .(id, year(A), quarter(A), month(A), mday(A))];t[, .(id, lowerBin(A, 'month'), lowerBin(A, 'year'))];t[, .(id, hour(A), minute(A))]";

    private static final List<Column> EVERYWHERE = List.of(
            new Column("flag1", "boolean", "true|false", "TRUE", "t[, .(sum(A, na.rm = TRUE), mean(A & B))]"),
            new Column("small", "smallint", "-32768|32767|0|7", "7|7.5", ON_NUMBERS),
            new Column(
                    "big",
                    "bigint",
                    "9007199254740993|9007199254740992|-9007199254740993|1",
                    "9007199254740992.0|9007199254740993",
                    ON_NUMBERS),
            new Column(
                    "widest",
                    "bigint",
                    "9223372036854775807|-9223372036854775808|0",
                    "2^63|-2^63|-1e30",
                    "t[, .(id, A == heavy, heavy > A)]"),
            new Column("light", "real", "1.1|-0.0|0|1234567808|3.4e38|NaN|Infinity|1e-7", "1.1|0", ON_NUMBERS),
            new Column(
                    "heavy",
                    "double precision",
                    "9007199254740992|1.1|-0.0|0|NaN|-Infinity|9223372036854775808",
                    "9007199254740993|NaN",
                    ON_NUMBERS),
            new Column("fine", "decimal(20, 10)", "1.1|0.0000000001|-0.3", "1.1|1/3", ON_NUMBERS),
            new Column("words", "varchar", "a|A|a ||é|e|ab  |😀|ｚ", "'a'|'ab  '", ON_TEXT),
            new Column("padded", "char(4)", "a|ab|A||é", "'a'|'ab  '", ON_TEXT),
            new Column("id1", "uuid", "00000000-0000-0000-0000-00000000000a", "'a'", ""));

    private static final List<Column> ON_POSTGRES = List.of(
            new Column("money1", "numeric(10, 2)", "1.10|NaN|-3|0", "1.1|0", ON_NUMBERS),
            new Column("free", "numeric", "1.1|1.100|NaN|Infinity|-Infinity|2", "1.1", ON_NUMBERS),
            new Column("blind", "text collate blind", "a|A|é|e|b", "'a'|'E'", ON_TEXT),
            new Column("mixed", "citext", "a|A|b", "'a'", ON_TEXT),
            new Column("mood", "mood", "sad|glad", "'sad'", ON_TEXT),
            new Column("bytes", "bytea", "\\xff00|a|a\\\\b|0x61", "'a'", ""),
            new Column("list", "int[]", "{1,2}|{}", "'{}'", ""),
            new Column("span", "interval", "1 day|24 hours|1 minute", "'1 day'", ""),
            new Column(
                    "day", "date", "2024-03-10|infinity|-infinity|0044-03-15 BC|1582-10-10", "'2024-03-10'", ON_TIMES),
            new Column("hour1", "time", "00:00|24:00|23:59:59.999999|12:30", "'12:30:00'", ""),
            new Column("zoned", "timetz", "12:30+02|10:30+00", "'12:30:00+02'", ""),
            new Column(
                    "clock",
                    "timestamp",
                    "2024-03-10 02:30|infinity|-infinity|0001-01-01 00:00:00.000001|2024-11-03 01:30",
                    "'2024-11-03 01:30'",
                    ON_TIMES),
            new Column(
                    "at",
                    "timestamptz",
                    "2024-11-03 05:30Z|2024-11-03 06:30Z|infinity|-infinity|1800-01-01 00:00:00.5Z",
                    "'2024-11-03 01:30'",
                    ON_TIMES));

    private static final List<Column> ON_TRINO = List.of(
            new Column("day", "date", "2024-03-10|1969-12-31|0001-01-01", "'2024-03-10'", ON_TIMES),
            new Column("hour1", "time(6)", "00:00:00|23:59:59.999999|12:30:00", "'12:30:00'", ""),
            new Column(
                    "clock",
                    "timestamp(6)",
                    "2024-03-10 02:30:00|1969-12-31 23:59:59.000001|2024-11-03 01:30:00",
                    "'2024-11-03 01:30'",
                    ON_TIMES),
            new Column(
                    "at",
                    "timestamp(6) with time zone",
                    "2024-11-03 05:30:00 UTC|2024-11-03 06:30:00.000001 UTC|2024-11-03 07:30:00 +02:00",
                    "'2024-11-03 01:30'",
                    ON_TIMES));

    @TempDir
    Path folder;

    @Test
    void postgresGivesTheAnswersOfACopyAndTheRowsOfEachKey() throws IOException {
        AwkwardColumns awkward = new AwkwardColumns(
                Stream.concat(EVERYWHERE.stream(), ON_POSTGRES.stream()).toList());
        try (Postgres server = new Postgres("trust");
                Session session = session()) {
            server.execute("CREATE EXTENSION citext; CREATE TYPE mood AS ENUM ('sad', 'glad');"
                    + " CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level1', deterministic = false)");
            awkward.statements("awkward").forEach(server::execute);
            server.connect(session);
            awkward.fetchByOwnKeys(session, "awkward");
            awkward.compareWithCopy(session, "awkward");
        }
    }

    @Test
    void trinoGivesTheAnswersOfACopyAndTheRowsOfEachKey() throws SQLException {
        String url = System.getProperty("furrow.trino");
        assumeTrue(url != null, "engine/trino starts a cluster for this test");
        AwkwardColumns awkward = new AwkwardColumns(
                Stream.concat(EVERYWHERE.stream(), ON_TRINO.stream()).toList());
        try (Connection connection = DriverManager.getConnection(url, "test", null);
                Statement sql = connection.createStatement();
                Session session = session()) {
            sql.execute("DROP TABLE IF EXISTS memory.default.awkward");
            for (String statement : awkward.statements("memory.default.awkward")) {
                sql.execute(statement);
            }
            session.run("db <- dbConnect('" + url + "', user = 'test')").close();
            awkward.fetchByOwnKeys(session, "memory.default.awkward");
            awkward.compareWithCopy(session, "memory.default.awkward");
        }
    }

    private Session session() {
        return new Session(Sessions.settings(folder).withZone(ZoneId.of("America/New_York")));
    }
}
