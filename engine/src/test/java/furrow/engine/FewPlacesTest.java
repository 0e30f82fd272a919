package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.kernel.Columns;
import furrow.engine.syntax.Lexer;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Doubles that are stored as counts of their last place behave as those that are not. */
class FewPlacesTest extends InSession {
    private static final int ROWS = 3 * Batch.ROWS + 77;

    @ParameterizedTest
    @CsvSource({
        "2, 100, 10, 0.5, true",
        "6, 900000000, 10, 0.5, true",
        "9, 30000, 3, 0.5, true",
        "3, 30000, 1, 0.5, true",
        "2, 100, 10, -0.0, false",
        "2, 100, 10, Inf, false",
        "2, 100, 10, 0.30000000000000004, false",
        "2, 100, 10, 1e12, false",
        "1, 100, 10, 0.0000001, true"
    })
    void countsKeepEveryBitAndEveryAnswer(int places, int reach, int oneIn, String last, boolean counted)
            throws IOException {
        Random random = new Random(places + reach);
        List<String> cells = new ArrayList<>();
        for (int row = 0; row < ROWS - 1; row++) {
            // Batches differ in their places, and the first holds integers.
            int own = Math.min(places, row / Batch.ROWS * 4);
            BigDecimal value =
                    BigDecimal.valueOf(random.nextInt(-reach, reach), places).setScale(own, RoundingMode.DOWN);
            cells.add(random.nextInt(oneIn) == 0 && row % 50 > 0 ? "" : value.toPlainString());
        }
        cells.add(last);
        Path file = Files.writeString(folder.resolve("t.csv"), "k,v\nk," + String.join("\nk,", cells) + "\n");
        session.run("x <- fread(" + Lexer.quoteText(file.toString()) + ")[, n := .I]; y <- x[, .(k, v = v * 1, n)]")
                .close();
        try (Snapshot x = session.snapshot("x").orElseThrow()) {
            Column v = x.table().column(1);
            assertThat(Columns.counts(v) != null).isEqualTo(counted);
            Batch one = new Batch(1);
            for (int row = 0; row < ROWS; row++) {
                v.read(row, 1, one);
                String cell = cells.get(row);
                assertThat(one.isMissing(0) ? null : (Double) one.doubleAt(0))
                        .isEqualTo(cell.isEmpty() ? null : Double.valueOf(cell.replace("Inf", "Infinity")));
            }
        }
        List<String> queries = new ArrayList<>(List.of(
                "copy(#[order(-v, n)])",
                "#[, .N, by = v]",
                "copy(#[n %% 3 == 0])[v <= 0]",
                "#[, .(sum(v, na.rm = TRUE), median(v, na.rm = TRUE))]",
                "#[y[1:900], on = \"v\", .N, allow.cartesian = TRUE]",
                "#[v > -Inf & v < 1e300, .N]",
                "#[v == 0, .N]",
                "head(#[order(v)], 5)"));
        for (String symbol : List.of("<", "<=", "==", "!=", ">=", ">")) {
            double limit = Double.parseDouble(cells.get(50 * random.nextInt(ROWS / 50)));
            for (double near : new double[] {limit, Math.nextUp(limit + 1) - 1, Math.nextDown(limit)}) {
                queries.add("#[n > 9][v " + symbol + " " + near + ", .(.N, sum(n))]");
            }
        }
        for (String query : queries) {
            assertThat(Sessions.csv(session, query.replace("#", "x")))
                    .as(query)
                    .isEqualTo(Sessions.csv(session, query.replace("#", "y")));
        }
    }
}
