package furrow.engine.bench;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** DuckDB in this process, with its tables in memory. */
final class DuckDbEngine implements Engine {
    private final Connection connection;
    private String last = "answer";

    DuckDbEngine(Path folder, int threads) {
        try {
            connection = DriverManager.getConnection("jdbc:duckdb:");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        execute("SET threads = " + threads + "; SET temp_directory = " + quote(folder.resolve("duckdb")));
    }

    static String quote(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }

    /** The first column of the rows, if the statement gives any. */
    List<String> execute(String sql) {
        List<String> values = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                try (ResultSet rows = statement.getResultSet()) {
                    while (rows.next()) {
                        values.add(rows.getString(1));
                    }
                }
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return values;
    }

    @Override
    public double load(String table, Path file) {
        double millis = create(table, "FROM read_csv(" + quote(file) + ")");
        // Sooner or later it compresses its tables by itself, after which grouping by text is several times faster.
        execute("CHECKPOINT");
        return millis;
    }

    @Override
    public double ask(Step step) {
        return create("answer", step.text("sql"));
    }

    double create(String table, String query) {
        last = table;
        execute("DROP TABLE IF EXISTS " + table);
        return Timing.millis(() -> execute("CREATE TABLE " + table + " AS " + query));
    }

    @Override
    public double[] sums(int ordered) {
        List<String> types = execute("SELECT column_type FROM (DESCRIBE " + last + ")");
        List<String> sums = new ArrayList<>(List.of("count(*)"));
        for (int k = 0; k < Math.min(types.size(), CHECKED_COLUMNS); k++) {
            String weight = k == ordered ? "(rowid + 1)" : numbers(types, types.size() - 1);
            sums.add("coalesce(fsum(" + numbers(types, k) + "), 0)");
            sums.add("coalesce(fsum(" + numbers(types, k) + " * " + weight + "), 0)");
        }
        return execute("SELECT unnest([" + String.join(", ", sums) + "]) FROM " + last).stream()
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    private static String numbers(List<String> types, int position) {
        String type = types.get(position);
        return (type.equals("VARCHAR")
                        ? "(length(#) * 16 + coalesce(try_cast(right(#, 1) AS DOUBLE), 0))"
                        : type.startsWith("TIMESTAMP") ? "epoch(#)" : "nullif(#::DOUBLE, 'NaN')")
                .replace("#", "#" + (position + 1));
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
