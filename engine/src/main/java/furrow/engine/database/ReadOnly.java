package furrow.engine.database;

import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Parser;

/**
 * Keeps a connection from changing anything. It sets nothing that outlives a transaction, since a pooler such as
 * PgBouncer gives the server's session to another client after each.
 */
final class ReadOnly {
    private ReadOnly() {}

    @FunctionalInterface
    private interface Setting {
        void apply() throws SQLException;
    }

    /** What a driver lacks it may do without, but for the drivers that come with Furrow any refusal is a failure. */
    static void begin(Connection connection, Product product) throws SQLException {
        ask(product, () -> connection.setReadOnly(true));
        // Drivers stream rows only inside a transaction.
        ask(product, () -> connection.setAutoCommit(false));
    }

    private static void ask(Product product, Setting setting) throws SQLException {
        try {
            setting.apply();
        } catch (SQLException | UnsupportedOperationException e) {
            if (product != Product.OTHER) {
                throw e;
            }
        }
    }

    /** What the user should know about a connection that could not be made read-only, or empty. */
    static String warning(Connection connection, Product product) throws SQLException {
        if (product != Product.OTHER || connection.isReadOnly()) {
            return "";
        }
        return connection.getAutoCommit()
                ? "this driver can neither be made read-only nor roll back, so a statement that writes takes effect"
                : "this driver cannot be made read-only; each statement is rolled back, unless it commits itself";
    }

    /** After a {@code COMMIT}, a second statement would run outside the read-only transaction. */
    static void requireOneStatement(String sql, Connection connection, Product product) throws SQLException {
        if (product == Product.POSTGRESQL) {
            boolean standardTexts = connection.unwrap(BaseConnection.class).getStandardConformingStrings();
            // The driver sends the statements one by one, so its own way of parting them is the one that counts.
            if (Parser.parseJdbcSql(sql, standardTexts, false, true, false, false)
                            .size()
                    > 1) {
                throw new SQLException(
                        "a read-only connection runs one statement at a time, with nothing after its semicolon");
            }
        }
    }
}
