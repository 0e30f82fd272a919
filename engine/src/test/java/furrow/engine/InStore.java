package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** A session in which {@code store} names a folder that is not there yet. */
abstract class InStore extends InSession {
    Path store;

    @BeforeEach
    void nameStore() {
        use("store");
    }

    void use(String name) {
        store = folder.resolve(name);
        session.setQuoted("store", store.toString());
    }

    void run(String script) {
        session.run(script).close();
    }

    String csv(String script) {
        return Sessions.csv(session, script);
    }

    /** Asserts that a script fails, and leaves the store's folders and files as they were. */
    void assertRefused(String script, String... words) {
        List<String> before = content();
        assertThatThrownBy(() -> run(script)).hasMessageContainingAll(words);
        assertThat(content()).isEqualTo(before);
    }

    private List<String> content() {
        try (Stream<Path> paths = Files.walk(store)) {
            List<String> content = new ArrayList<>();
            for (Path path : paths.sorted().toList()) {
                content.add(path + " " + (Files.isRegularFile(path) ? Arrays.hashCode(Files.readAllBytes(path)) : 0));
            }
            return content;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** DuckDB's answer, a line for each row. */
    static String duckdb(String query) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = connection.createStatement()) {
            sql.execute("SET TimeZone = 'UTC'");
            List<String> lines = new ArrayList<>();
            try (ResultSet rows = sql.execute(query) ? sql.getResultSet() : null) {
                while (rows != null && rows.next()) {
                    List<String> cells = new ArrayList<>();
                    for (int k = 1; k <= rows.getMetaData().getColumnCount(); k++) {
                        cells.add(rows.getString(k));
                    }
                    lines.add(String.join(",", cells));
                }
            }
            return String.join("\n", lines);
        }
    }
}
