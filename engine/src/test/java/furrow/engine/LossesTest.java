package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.task.Monitor;
import furrow.engine.task.Tuning;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A conversion that makes values missing says how many, and shows the first. */
class LossesTest {
    /** Of each six rows, two hold a text that is no value, and three say that they have none. */
    private static final String TABLE =
            "t <- data.table(x = rep(c('1', 'n/a', '', NA, 'NA', '?'), 5000), g = rep(1:4, 7500), k = 1:30000)";

    @TempDir
    Path cache;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "t[, as.numeric(x)]",
                "t[, as.integer(x)]",
                "t[, as.decimal(x, 2)]",
                "t[, as.logical(sub('1', 'T', x))]",
                "t[, as.Date(sub('1', '2024-03-07', x))]",
                "t[, as.POSIXct(sub('1', '7.3.2024', x), format = '%d.%m.%Y')]",
                "t[, as.POSIXct(sub('1', '2024-03-07 10:00:00.123456789', x))]",
                "t[, as.ITime(sub('1', '10:00', x))]",
                "t[sub('1', '2024-03-07', x) > as.Date('2024-01-01')]",
                "t[, y := as.numeric(x)]; t[, sum(y)]; t[y > 0]",
                "t[as.numeric(x) > 0]",
                "as.numeric(x) > 0",
                "sum(as.numeric(x))",
                "t[, .(sum(as.numeric(x)), max(as.numeric(x))), by = g]",
                "t[, .N, by = as.numeric(x)]",
                "t[order(as.numeric(x))]",
                "t[order(as.numeric(x))][1:3]",
                "head(t[order(-as.numeric(x), k)], 3)",
                "t[order(as.numeric(x)), head(k, 2), by = g]",
                "t[, lapply(.SD, as.numeric)]",
                "for (h in 1:4) t[g == h, as.numeric(x)]"
            })
    void countsEachRowOnce(String query) {
        for (Tuning tuning : Sessions.TUNINGS.subList(0, 3)) {
            assertThat(losses(query, tuning))
                    .singleElement()
                    .asString()
                    .contains("made 10,000 values missing, such as");
        }
    }

    @Test
    void namesEachPlaceAndCountsOnlyItsRows() {
        assertThat(losses("t[k <= 12, as.numeric(x)]\nas.integer('x')", Tuning.DEFAULT))
                .containsExactly(
                        "line 1: as.numeric(x) made 4 values missing, such as \"n/a\"",
                        "line 2: as.integer('x') made 1 value missing: \"x\"");
    }

    @Test
    void isSilentWhenNothingIsLost() {
        assertThat(losses("t[x %notin% c('n/a', '?'), as.numeric(x)]; as.integer(NaN)", Tuning.DEFAULT))
                .isEmpty();
    }

    private List<String> losses(String script, Tuning tuning) {
        try (Session session = new Session(Sessions.settings(cache).withTuning(tuning))) {
            session.run(TABLE).close();
            session.setCurrent("t");
            Monitor monitor = new Monitor("script");
            session.run(script, monitor).close();
            return monitor.losses().messages();
        }
    }
}
