package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

    @Test
    void theSqlServerDriverIsIncluded() throws SQLException {
        assertThat(DriverManager.getDriver("jdbc:sqlserver://127.0.0.1")
                        .getClass()
                        .getName())
                .startsWith("com.microsoft");
    }
}
