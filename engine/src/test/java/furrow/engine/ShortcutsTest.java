package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.task.Tuning;
import java.math.BigDecimal;
import java.math.RoundingMode;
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

    @ParameterizedTest
    @ValueSource(
            strings = {
                "t[order(x)]",
                "t[order(-k, s)][, c(.SD, .(late = rising * 2^40, big = rising * 6100000000000, none = NA))][order(gappy, big)]",
                "t[sample(n + 500)]"
            })
    void aCopyOfShuffledRowsHasTheirValues(String shuffled) {
        session.run("view <- " + shuffled).close();
        assertSame("copy(view)", "view");
        assertSame("copy(view)[is.na(k) | x > 3]", "view[is.na(k) | x > 3]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "k %% 3",
                "rising %/% 70",
                "rising %/% 9000",
                "rising * 0",
                "((rising - 1) %/% 5000) * 1000000007"
            })
    void fewOrClusteredGroupsAggregateAsShuffledRowsInManyGroupsDo(String key) {
        String sums =
                "keyby = g, j = .(n = .N, a = sum(k), b = sum(k / 4), c = sum(round(8 * x), na.rm = TRUE), low = min(x, na.rm = TRUE), high = max(k), e = max(gappy), v = sum(k * k))";
        session.run("u <- t[, .(g = " + key + ", k, x, gappy)]; parts <- u[sample(.N)][, part := .I %% 40][, "
                        + sums.replace("keyby = g", "by = .(g, part)") + "]")
                .close();
        assertSame(
                "u[, " + sums + "]",
                "parts[, .(n = sum(n), a = sum(a), b = sum(b), c = sum(c), low = min(low, na.rm = TRUE), high = max(high), e = max(e), v = sum(v)), keyby = g]");
        assertSame(
                "u[, .(round(var(k), 3)), keyby = g]", "u[, .(round(sum((k - mean(k))^2) / (.N - 1), 3)), keyby = g]");
    }

    @Test
    void valuesThatOffsetEachOtherStayTogether() {
        assertSame("prod(rep(c(2, 2, 0.5, 0.5), 9000))", "1");
        assertSame(
                "t[, .(total = sum((rising %% 2 * 2 - 1) * 1e308)), by = .(g = (rising - 1) %/% 2 %% 2)]",
                "data.table(g = 0:1, total = 0)");
        assertSame("t[, .(total = sum((rising %% 2 * 2 - 1) * 1e308)), by = .(g = rising > 640)]$total", "c(0, 0)");
        assertSame(
                "b <- 9000000000000000000; data.table(x = c(-b, rep(0, 127), b, b), g = c(rep(1, 64), rep(2, 64), 1, 1))[, sum(x), by = g]$V1",
                "c(b, 0)");
        assertSame(
                "t[, .(total = sum((rising %% 2 * 2 - 1) * 4000000000000000)), by = .(pair = (rising - 1) %/% 2 %% 3)]",
                "data.table(pair = 0:2, total = 0L)");
    }

    @Test
    void aSmallSampleIsTheStartOfAWholeShuffle() {
        assertSame("set.seed(8); sample(n, 50)", "set.seed(8); head(sample(n), 50)");
    }

    @Test
    void aBinOfNearlySortedValuesIsEachRowsOwn() {
        session.run("u <- t[, .(v = fifelse(rising %% 5000 == 700, rising + 20000, rising))]")
                .close();
        assertSame("u[, lowerBin(v, 10000)]", "u[, v - v %% 10000]");
    }

    @Test
    void fixedDecimalsAreRoundedFromTheExactValue() {
        session.run("u <- t[1:20000, .(v = c(0.125, 2.675, 1e15, -0.001, 1.005)[rising %% 5 + 1] * k)]")
                .close();
        Sessions.csv(session, "u[, .(v, sprintf(\"%.2f\", abs(v)))]")
                .lines()
                .skip(1)
                .map(line -> line.split(",", 0))
                .forEach(cells -> assertThat(cells[1])
                        .isEqualTo(new BigDecimal(Math.abs(Double.parseDouble(cells[0])))
                                .setScale(2, RoundingMode.HALF_EVEN)
                                .toPlainString()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "roll = TRUE",
                "roll = -Inf",
                "roll = \"nearest\"",
                "roll = 40",
                "roll = TRUE, mult = \"last\"",
                "roll = TRUE, nomatch = NULL"
            })
    void anAsOfJoinOfRisingTimesIsThatOfShuffledOnes(String options) {
        session.run(
                        "q <- t[rising %% 7 < 2, .(g = k %% 40, at = rising %/% 3 + 500, id = rising)]; u <- t[, .(g = k %% 43, at = rising %/% 2, row = rising)]")
                .close();
        String join = "q[#, .(row, id), on = .(g, at), " + options + "]";
        assertSame(join.replace("#", "u"), join.replace("#", "u[sample(.N)]") + "[order(row, id)]");
    }

    @Test
    void aSparseKeyBesideOthersGroupsAsADenseOneDoes() {
        assertSame(
                "t[, .(.N, sum(k)), by = .(few, bin = rising %/% 900 * 1000000007)][, .(few, N, V2)]",
                "t[, .(.N, sum(k)), by = .(few, bin = rising %/% 900)][, .(few, N, V2)]");
    }

    @Test
    void theExtremeTextsOfGroupsAreTheEndsOfTheirOrder() {
        assertSame(
                "t[k != 9, .(low = min(s), high = max(s)), keyby = k]",
                "t[k != 9][order(s), .(low = s[1], high = s[.N]), keyby = k]");
        assertSame(
                "t[, .(gap = is.na(max(s)), none = is.na(max(s, na.rm = TRUE))), keyby = .(g = pmax(k, 8) %/% 2)]",
                "t[, .(gap = anyNA(s), none = FALSE), keyby = .(g = pmax(k, 8) %/% 2)]");
    }

    private static void assertSame(String quick, String plain) {
        assertThat(Sessions.csv(session, quick)).as(quick).isEqualTo(Sessions.csv(session, plain));
    }
}
