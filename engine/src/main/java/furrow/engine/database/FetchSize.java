package furrow.engine.database;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.List;

/**
 * How many rows of one result a driver may hold at once. Each fetch costs a round trip, but must fit the heap, and only
 * the rows themselves tell how wide they are.
 */
final class FetchSize {
    private static final int FIRST_ROWS = 16;
    private static final int MOST_ROWS = 10_000;
    private static final int GROWTH = 32;
    private static final int SHARE_OF_HEAP = 16;

    /** A row with text is taken to be this wide at least, since short texts so far promise nothing. */
    private static final int LEAST_BYTES_WITH_TEXT = 16 << 10;

    /** What a driver spends on a cell besides its content. */
    private static final int BYTES_A_CELL = 32;

    private final ResultSet rows;
    private final long budget;
    private final int overhead;
    private long widest;
    private long seen;
    private int size = FIRST_ROWS;
    private boolean heeded = true;

    /** Takes the number of results that are being fetched at once. */
    FetchSize(ResultSet rows, List<ColumnKind> columns, int sharers) {
        this.rows = rows;
        budget = Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP / sharers;
        overhead = BYTES_A_CELL * columns.size();
        boolean text = columns.stream()
                .anyMatch(column -> column.type() == null || column.type().isText());
        widest = text ? LEAST_BYTES_WITH_TEXT : 1;
    }

    static void start(Statement statement) throws SQLException {
        try {
            statement.setFetchSize(FIRST_ROWS);
        } catch (SQLFeatureNotSupportedException | UnsupportedOperationException e) {
            // It is only a hint.
        }
    }

    /** Notes a row that was read, and sizes the next fetch by it. */
    void see(int bytes) {
        widest = Math.max(widest, (long) bytes + overhead);
        int fitting = Math.clamp(Math.min(budget / widest, ++seen * GROWTH), 1, MOST_ROWS);
        if (heeded && fitting != size) {
            size = fitting;
            try {
                rows.setFetchSize(size);
            } catch (SQLException | UnsupportedOperationException e) {
                // Some drivers take the hint only before the query. One that has really failed says so at the next row.
                heeded = false;
            }
        }
    }
}
