package furrow.engine.bench;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** DuckDB in this process, with its tables in memory. */
final class DuckDbEngine implements Engine {
    private static final Pattern WORD = Pattern.compile("\\w+");

    private final Connection connection;
    private final Map<String, Path> files = new HashMap<>();
    private String last = "answer";

    DuckDbEngine(Path folder, int threads) {
        try {
            connection = DriverManager.getConnection("jdbc:duckdb:");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        execute("SET parquet_metadata_cache = true; SET threads = " + threads + "; SET temp_directory = "
                + quote(folder.resolve("duckdb")));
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
        double millis = create(table, "FROM " + quote(file));
        // Sooner or later it compresses its tables by itself, after which grouping by text is several times faster.
        execute("CHECKPOINT");
        return millis;
    }

    @Override
    public void encode(List<String> tables, List<String> columns) {
        Map<String, List<String>> casts = new HashMap<>();
        for (String column : columns) {
            List<String> owners =
                    execute("SELECT table_name FROM duckdb_columns() WHERE column_name = '" + column + "'").stream()
                            .filter(tables::contains)
                            .toList();
            String texts = owners.stream()
                    .map(table -> "SELECT DISTINCT " + column + " FROM " + table)
                    .collect(Collectors.joining(" UNION "));
            execute("CREATE OR REPLACE TYPE " + column + "_enum AS ENUM (FROM (" + texts + ") WHERE " + column
                    + " IS NOT NULL ORDER BY 1)");
            owners.forEach(table -> casts.computeIfAbsent(table, _ -> new ArrayList<>())
                    .add(column + "::" + column + "_enum AS " + column));
        }
        casts.forEach((table, list) -> {
            execute("ALTER TABLE " + table + " RENAME TO " + table + "_text");
            create(table, "SELECT * REPLACE (" + String.join(", ", list) + ") FROM " + table + "_text");
        });
        execute("CHECKPOINT");
    }

    @Override
    public void drop(String table) {
        execute("DROP TABLE " + table + "; DROP TABLE IF EXISTS " + table + "_text");
    }

    /** The path will stand in the query itself, since a view would look at the file once more. */
    @Override
    public void open(String table, Path file) {
        files.put(table, file);
    }

    @Override
    public double ask(Step step) {
        if (step.isOnlySql()) {
            // Here a table's name may also be an alias, so a path cannot take its place.
            files.forEach((table, file) -> execute("CREATE VIEW IF NOT EXISTS " + table + " AS FROM " + quote(file)));
            List<String> statements = List.of(step.text("sql").split(";", 0));
            return Timing.millis(
                            () -> statements.subList(0, statements.size() - 1).forEach(this::execute))
                    + create("answer", statements.getLast());
        }
        return create(
                "answer",
                WORD.matcher(step.text("sql"))
                        .replaceAll(word -> files.containsKey(word.group())
                                ? Matcher.quoteReplacement(quote(files.get(word.group())))
                                : "$0"));
    }

    double create(String table, String query) {
        last = table;
        execute("DROP TABLE IF EXISTS " + table);
        return Timing.millis(() -> execute("CREATE TABLE " + table + " AS " + query));
    }

    @Override
    public double[] sums(int ordered) {
        List<String> types = execute("SELECT left(column_type, 20) FROM (DESCRIBE " + last + ")");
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
        return (type.equals("VARCHAR") || type.startsWith("ENUM")
                        ? "(length(#::VARCHAR) * 16 + coalesce(try_cast(right(#::VARCHAR, 1) AS DOUBLE), 0))"
                        : type.startsWith("TIMESTAMP")
                                ? "epoch(#)"
                                : type.equals("DATE") ? "(epoch(#) / 86400)" : "nullif(#::DOUBLE, 'NaN')")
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
