package furrow.engine.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** TPC-H's own queries, as its generator's library carries them. They have no text in brackets. */
final class TpchQueries {
    private TpchQueries() {}

    static Suite suite(Predicate<String> picked) throws IOException {
        List<Step> steps = new ArrayList<>();
        for (int number = 1; number <= 22; number++) {
            try (InputStream in = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
                String sql = new String(in.readAllBytes(), UTF_8)
                        .replaceAll("--.*|;\\s*\\z", "")
                        .strip();
                steps.add(new Step("q" + number, Map.of("sql", sql, "polars", "tpch.q" + number + "(tables)")));
            }
        }
        steps.removeIf(step -> !picked.test(step.name()));
        return new Suite(
                "tpch",
                TpchTable.getTables().stream().map(TpchTable::getTableName).toList(),
                List.of(),
                steps);
    }
}
