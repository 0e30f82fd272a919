package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.task.Tuning;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Range joins on odd doubles give the pairs that a filter of all pairs gives. */
class RangeJoinTest {
    private static final List<String> VALUES = List.of("NA_real_", "NaN", "-Inf", "Inf", "-0.0", "0.0", "1.5", "-2.0");
    private static final List<String> OPERATORS = List.of("<", "<=", ">", ">=", "==");

    @TempDir
    Path cache;

    @Test
    void pairsAreThoseOfAFilter() {
        Random random = new Random(1);
        for (Tuning tuning : Sessions.TUNINGS) {
            try (Session session = new Session(Sessions.settings(cache).withTuning(tuning))) {
                for (int round = 0; round < 15; round++) {
                    String tables =
                            "x <- data.table(a = %s, b = %s)[, row := .I]; i <- data.table(p = %s, q = %s)[, k := .I]; "
                                    .formatted(
                                            column(random, 70),
                                            column(random, 70),
                                            column(random, 9),
                                            column(random, 9));
                    String first = pick(random, OPERATORS);
                    String second = pick(random, OPERATORS);
                    String joined = "x[i, on = .(a %s p, b %s q), nomatch = NULL, allow.cartesian = TRUE, .(k, row)]"
                            .formatted(first, second);
                    String filtered = "cbind(i[rep(1:9, each = 70)], x[rep(1:70, 9)])[%s & %s, .(k, row)]"
                            .formatted(holds("a", first, "p"), holds("b", second, "q"));
                    assertThat(Sessions.csv(session, tables + joined))
                            .as(tables + joined)
                            .isEqualTo(Sessions.csv(session, tables + filtered));
                }
            }
        }
    }

    /** A missing value equals only a missing one, and NaN only NaN. */
    private static String holds(String x, String operator, String i) {
        String compared = x + " " + operator + " " + i;
        return operator.contains("=")
                ? "(%s | (is.na(%s) & is.na(%s) & is.nan(%2$s) == is.nan(%3$s)))".formatted(compared, x, i)
                : compared;
    }

    /** Each column draws on a few of the values, so that some have no gap and no NaN. */
    private static String column(Random random, int rows) {
        List<String> some = Stream.generate(() -> pick(random, VALUES)).limit(5).toList();
        return Stream.generate(() -> pick(random, some)).limit(rows).collect(Collectors.joining(", ", "c(", ")"));
    }

    private static String pick(Random random, List<String> options) {
        return options.get(random.nextInt(options.size()));
    }
}
