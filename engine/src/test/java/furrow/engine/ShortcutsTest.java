package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.task.Tuning;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Strategies that only long columns get must give what the plain way of asking gives. */
class ShortcutsTest {
    private static final String TABLE = """
            set.seed(3); n <- 150000
            t <- data.table(x = rnorm(n), few = sample(c(-1, 0, -0, 2.5, Inf), n, TRUE), k = sample(1000, n, TRUE), rising = 1:n,
              s = paste0(sample(c("a", "Zed ", "https://same.long/start/", "é"), n, TRUE), sample(90000, n, TRUE)), gappy = runif(n))
            t[k == 7, x := NA]; t[k == 8, x := NaN]; t[k == 9, s := NA]; t[k > 1 | rising > 30000, gappy := NA]
            t <- copy(t)""";

    @TempDir
    static Path folder;

    private static Session session;

    @BeforeAll
    static void open() {
        session = new Session(Sessions.settings(folder)
                .withThreads(3)
                .withTuning(new Tuning(1 << 10, 1 << 21, 1 << 12, 1 << 21, 1 << 10)));
        session.run(TABLE).close();
    }

    @AfterAll
    static void close() {
        session.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "-x", "few, -k", "-few", "k", "-rising", "s", "-s", "gappy"})
    void theLeadingRowsAreThoseOfAWholeSort(String keys) {
        session.run("all <- t[order(" + keys + ")]").close();
        assertSame("head(t[order(" + keys + ")])", "head(all)");
        assertSame("head(t[order(" + keys + "), .(rising, s)], 700)", "all[1:700, .(rising, s)]");
        assertSame("t[order(" + keys + ")][1:40]", "all[1:40]");
        assertSame("t[order(" + keys + "), rising][33]", "all[33, rising]");
        assertSame("head(t[order(" + keys + "), .(.N, cumsum(k))], 2)", "head(all[, .(.N, cumsum(k))], 2)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "few", "k", "rising", "gappy"})
    void aQuantileIsTheValueAtItsRank(String column) {
        session.run(
                        "sorted <- t[!is.na(#)][order(#), as.numeric(#)]; sorted <- head(sorted, (length(sorted) - 1) %/% 4 * 4 + 1); mixed <- c(NA, sample(sorted), NaN)"
                                .replace("#", column))
                .close();
        assertSame(
                "quantile(mixed, na.rm = TRUE, names = FALSE) + 0",
                "sorted[1 + (length(sorted) - 1) %/% 4 * (0:4)] + 0");
    }

    @Test
    void textsSortAsJavaSortsThem() {
        List<String> texts = Sessions.csv(session, "t[!is.na(s), s]")
                .lines()
                .skip(1)
                .sorted()
                .toList();
        assertThat(Sessions.csv(session, "t[!is.na(s)][order(s), s]")
                        .lines()
                        .skip(1)
                        .toList())
                .isEqualTo(texts);
    }

    @Test
    void asciiAndOtherTextsGetTheSameFunctions() {
        for (String rows : List.of("t[!is.na(s)]", "t[!is.na(s) & !startsWith(s, \"é\")]")) {
            Sessions.csv(
                            session,
                            rows
                                    + "[, .(s, toupper(s), tolower(s), substring(s, 2, 9), nchar(s), s %like% \"^[Zé].*7$\")]")
                    .lines()
                    .skip(1)
                    .forEach(line -> {
                        String text = line.substring(0, line.indexOf(','));
                        assertThat(line)
                                .isEqualTo(String.join(
                                        ",",
                                        text,
                                        text.toUpperCase(Locale.ROOT),
                                        text.toLowerCase(Locale.ROOT),
                                        text.substring(1, Math.min(9, text.length())),
                                        "" + text.length(),
                                        text.matches("[Zé].*7") ? "TRUE" : "FALSE"));
                    });
        }
    }

    @Test
    void aCopyOfChosenRowsHasTheirValuesAndCanBeFiltered() {
        session.run("chosen <- copy(t[k < 400])").close();
        assertSame("chosen", "t[k < 400]");
        assertSame("chosen[rising > 140000 & is.na(x)]", "t[k < 400 & rising > 140000 & is.na(x)]");
    }

    private static void assertSame(String quick, String plain) {
        assertThat(Sessions.csv(session, quick)).as(quick).isEqualTo(Sessions.csv(session, plain));
    }
}
