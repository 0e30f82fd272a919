package furrow.engine.bench;

import static java.util.stream.Collectors.joining;

import io.trino.tpch.CustomerGenerator;
import io.trino.tpch.Distributions;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.NationGenerator;
import io.trino.tpch.OrderGenerator;
import io.trino.tpch.PartGenerator;
import io.trino.tpch.PartSupplierGenerator;
import io.trino.tpch.RegionGenerator;
import io.trino.tpch.SupplierGenerator;
import io.trino.tpch.TextPool;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Has DuckDB write seeded tables on demand, with its default settings, so that no file is laid out to suit Furrow. */
final class DuckDbData {
    /** The size at which TPC-H has scale 1, the web log 1 GB and the CSV 2 GB. */
    static final int FULL_ROWS = 10_000_000;

    private static final int TPCH_TEXT_BYTES = 300 << 20;

    /** Below it, the generator gives a part the same supplier twice. */
    private static final double LEAST_SCALE = 0.01;

    /** A number below a limit that the row and a salt decide, evenly or with small ones common; and made-up words. */
    private static final String MACROS = """
            CREATE MACRO even(n, salt, size) AS ((hash(n * 1009 + salt) >> 1)::BIGINT % size);
            CREATE MACRO skewed(n, salt, size) AS floor(pow(size, even(n, salt, 1000000) / 1e6))::BIGINT;
            SET VARIABLE vocabulary = (SELECT list(translate(left(hex(hash(k + 1)), (4 + k % 7)::INTEGER),
                '0123456789ABCDEF', 'aeioutnsrlmdkpgh') ORDER BY k) FROM range(50000) t(k));
            CREATE MACRO word(k) AS getvariable('vocabulary')[k + 1];
            CREATE MACRO words(n, salt) AS word(skewed(n, salt, 500)) || ' ' || word(skewed(n, salt + 1, 50000));
            CREATE MACRO address(n, salt) AS 'https://' || word(skewed(n, salt, 20000)) || '.example/'
                || word(skewed(n, salt + 1, 500)) || '/item-' || even(n, salt + 3, 100000000)
                || '-' || word(skewed(n, salt + 2, 50000)) || '?utm_source=' || word(even(n, salt + 4, 12)) || '&session=' || hex(hash(n // 3 + salt));
            """;

    private static final String LOG_COLUMNS = """
            even(n, 1, 4000000000000000000) AS hit_id,
            (TIMESTAMP '2024-07-01' + to_seconds(n * 2592000 // $rows + even(n, 2, 60))) AS event_time,
            event_time::DATE AS event_date,
            even(even(n // 4, 3, $rows // 5), 4, 4000000000000000000) AS user_id,
            skewed(n // 4, 5, 5000)::INTEGER AS site_id,
            skewed(n // 4, 6, 3000)::INTEGER AS region_id,
            (CASE WHEN even(n, 7, 100) = 0 THEN 1 + even(n, 8, 20) ELSE 0 END)::SMALLINT AS campaign_id,
            (640 + 64 * even(n // 4, 9, 30))::SMALLINT AS screen_width,
            even(n // 4, 10, 3) = 0 AS is_mobile,
            CASE WHEN even(n, 11, 10) > 0 THEN skewed(n, 12, 20000)::INTEGER END AS load_millis,
            CASE WHEN even(n, 13, 50) = 0 THEN even(n, 14, 50000) / 100 END AS revenue,
            upper(left(word(skewed(n // 4, 15, 150)), 2)) AS country,
            'Mozilla/5.0 (' || word(skewed(n // 4, 16, 12)) || '; x64) Engine/537.36 (like Gecko) Browser/'
                || skewed(n // 4, 17, 120) || '.0' AS user_agent,
            CASE WHEN even(n, 18, 8) = 0 THEN words(n, 19) ELSE '' END AS search_phrase,
            address(n, 30) AS url,
            CASE WHEN even(n, 39, 5) > 0 THEN address(n // 2, 40) ELSE '' END AS referer,
            words(n, 50) || ' - ' || words(n, 52) || ' ' || words(n, 54) || ' | ' || words(n // 4, 56) AS title
            """;

    private static final int LOG_NAMED_COLUMNS = 17;

    private final Path folder;
    private final int rows;

    DuckDbData(Path folder, int rows) {
        this.folder = folder;
        this.rows = rows;
    }

    /** A table of TPC-H, or {@code hits}, a web log of 100 columns. */
    Path parquet(String table) throws IOException {
        if (table.equals("hits")) {
            String columns = LOG_COLUMNS.replace("$rows", "" + rows / 2);
            return copy(select(columns, 100 - LOG_NAMED_COLUMNS, rows / 2), folder.resolve("wide.parquet"), "");
        }
        if (!Files.exists(tpchFile(table))) {
            writeTpch(Math.max(LEAST_SCALE, (double) rows / FULL_ROWS));
        }
        return tpchFile(table);
    }

    /** Sales in 30 columns. */
    Path csv() throws IOException {
        String columns = """
                n AS id, TIMESTAMP '2024-01-01' + to_seconds(3 * n) AS sold_at, words(n, 1) AS product,
                CASE WHEN even(n, 3, 20) = 0 THEN words(n, 4) || ', ' || words(n, 6) END AS note,
                hex(hash(n)) AS receipt, word(even(n, 8, 50)) AS region, even(n, 9, 100000) / 100 AS amount
                """;
        return copy(select(columns, 23, rows + rows / 10), folder.resolve("sales.csv"), "");
    }

    /** A folder of so many files with two rows each. */
    Path smallFiles(int count, String extension) throws IOException {
        Path files = folder.resolve(count + "-" + extension);
        if (!Files.exists(files)) {
            Path parts = copy(
                    "SELECT n // 2 AS part, n AS id, word(even(n, 1, 50)) AS region, even(n, 2, 100000) / 100 AS amount"
                            + " FROM range(" + 2 * count + ") t(n)",
                    folder.resolve("parts"),
                    "(FORMAT " + extension + ", PARTITION_BY part)");
            for (int part = 0; part < count; part++) {
                Path own = parts.resolve("part=" + part);
                Files.move(own.resolve("data_0." + extension), parts.resolve(part + "." + extension));
                Files.delete(own);
            }
            Files.move(parts, files);
        }
        return files;
    }

    /** The given columns, and then flags, codes, counts, measures and labels in turn. */
    private static String select(String columns, int more, int rows) {
        return IntStream.range(100, 100 + more)
                .mapToObj(salt -> (switch (salt % 7) {
                            case 0 -> "(even(n, #, 10) = 0)::SMALLINT AS flag#";
                            case 1, 2 -> "skewed(n // 4, #, 200)::SMALLINT AS code#";
                            case 3 -> "skewed(n, #, 10000)::INTEGER AS count#";
                            case 4 -> "even(n // 4, #, 1000000000)::INTEGER AS key#";
                            case 5 -> "even(n, #, 10000) / 100 AS measure#";
                            default -> "['new', 'returning', 'unknown', 'partner'][1 + even(n // 4, #, 4)] AS label#";
                        })
                        .replace("#", "" + salt))
                .collect(joining(", ", "SELECT " + columns + ", ", " FROM range(" + rows + ") t(n)"));
    }

    private Path tpchFile(String table) {
        return folder.resolve("tpch").resolve(table + ".parquet");
    }

    private void writeTpch(double scale) throws IOException {
        Distributions values = Distributions.getDefaultDistributions();
        TextPool pool = new TextPool((int) (TPCH_TEXT_BYTES * Math.min(1, scale)), values);
        Supplier<TextPool> text = () -> pool;
        Map<TpchTable<?>, Iterable<? extends TpchEntity>> tables = Map.of(
                TpchTable.REGION, new RegionGenerator(values, text),
                TpchTable.NATION, new NationGenerator(values, text),
                TpchTable.SUPPLIER, new SupplierGenerator(scale, 1, 1, values, text),
                TpchTable.CUSTOMER, new CustomerGenerator(scale, 1, 1, values, text),
                TpchTable.PART, new PartGenerator(scale, 1, 1, values, text),
                TpchTable.PART_SUPPLIER, new PartSupplierGenerator(scale, 1, 1, text),
                TpchTable.ORDERS, new OrderGenerator(scale, 1, 1, values, text),
                TpchTable.LINE_ITEM, new LineItemGenerator(scale, 1, 1, values, text));
        Path lines = Files.createDirectories(folder).resolve("lines.tbl");
        for (TpchTable<?> table : TpchTable.getTables()) {
            try (Writer out = Files.newBufferedWriter(lines)) {
                for (TpchEntity row : tables.get(table)) {
                    String line = row.toLine();
                    // Each cell ends with a bar, the last one too.
                    out.append(line, 0, line.length() - 1).append('\n');
                }
            }
            String types = table.getColumns().stream()
                    .map(column -> column.getColumnName() + ": '" + sqlType(column) + "'")
                    .collect(joining(", "));
            copy(
                    "FROM read_csv(" + DuckDbEngine.quote(lines) + ", delim = '|', header = false, columns = {" + types
                            + "})",
                    tpchFile(table.getTableName()),
                    "");
        }
        Files.delete(lines);
    }

    private static String sqlType(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> "BIGINT";
            case DOUBLE -> "DECIMAL(15, 2)";
            case INTEGER, DATE, VARCHAR -> column.getType().getBase().name();
        };
    }

    /** A file gets its name only when it is whole, since a later run takes what it finds. */
    private Path copy(String query, Path file, String options) throws IOException {
        if (!Files.exists(file)) {
            Files.createDirectories(file.getParent());
            Path partial = folder.resolve("partial-" + file.getFileName());
            Benchmark.delete(partial);
            try (DuckDbEngine duckdb =
                    new DuckDbEngine(folder, Runtime.getRuntime().availableProcessors())) {
                duckdb.execute(MACROS + "COPY (" + query + ") TO " + DuckDbEngine.quote(partial) + options);
            }
            Files.move(partial, file);
        }
        return file;
    }
}
