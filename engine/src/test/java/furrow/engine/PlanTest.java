package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.error.FurrowException;
import furrow.engine.profile.Span;
import furrow.engine.task.Monitor;
import furrow.engine.task.Tuning;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the rules move, and that no answer shows it. */
class PlanTest {
    /** Sales, with their shops and items, and the shops' towns. Keys are sparse, repeated, unmatched and missing. */
    private static final String TABLES = """
            gaps <- function(x) fifelse(runif(length(x)) < 0.05, NA, x)
            towns <- data.table(town = c(letters[1:9], NA), rank = sample(10), zone = sample(c("n", "s"), 10, TRUE))
            shops <- data.table(shop = 1000 * sample(90, 40), town = gaps(sample(letters[1:11], 40, TRUE)), staff = gaps(sample(9, 40, TRUE)))
            items <- data.table(item = c(sample(60, 50), 7, 7, NA), weight = gaps(round(runif(53), 1)), rank = sample(5, 53, TRUE))
            sales <- data.table(shop = gaps(sample(c(shops$shop, 5), 600, TRUE)), item = gaps(sample(60, 600, TRUE)), n = gaps(sample(20, 600, TRUE)), id = 1:600)
            """;

    private static final List<String> CONDITIONS = List.of(
            "n > 15",
            "is.na(n)",
            "staff <= 2",
            "is.na(staff)",
            "weight < 0.2",
            "item %in% c(7, NA, 12)",
            "shop > 70000",
            "town == 'c'",
            "is.na(town)",
            "zone == 'n'",
            "rank.x == 1",
            "rank.y < 3",
            "n > staff * 3",
            "(n < 3 & zone == 's' | n > 18 & weight > 0.5 & town != 'a')",
            "!(staff > 1 | is.na(weight))",
            "as.integer(weight * 10) == 3",
            "n > mean(n, na.rm = TRUE)");

    private static final List<String> ENDINGS = List.of(
            "",
            "[, .N]",
            "[, .(.N, s = sum(n, na.rm = TRUE)), by = town]",
            "[, .(s = max(id)), keyby = .(zone, big = n > 9)]",
            "[, .N, by = .(town, staff)][order(-N, staff, town)]",
            "[, .N, by = .(town, staff)][order(-N)][1:3]",
            "[order(-n), head(id, 2), by = zone]",
            "[order(weight), .(id, twice = n * 2)] |> head(4)",
            "[, .(first(id), last(id))]",
            "[, .(id, n)][n > 3]",
            "[, .I[n > 10]]",
            " |> key() |> length()");

    @TempDir
    Path cache;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("furrow.seeds", 3));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomJoinsAndFiltersGiveTheSameRowsInTheSameOrder(long seed) {
        Random random = new Random(seed);
        Tuning small = new Tuning(64, 1 << 21, 1 << 18, 1 << 21, 32);
        try (Session ruled = session(small, seed);
                Session written = session(small.withoutRewrites(), seed)) {
            int answered = 0;
            for (int round = 0; round < 100; round++) {
                String query = query(random);
                String expected;
                try {
                    expected = Sessions.csv(written, query);
                } catch (FurrowException refusal) {
                    // A filter that runs first can spare a join the rows for which it is refused.
                    assertThat(refusal).as(query).hasMessageContaining("allow.cartesian");
                    continue;
                }
                assertThat(Sessions.csv(ruled, query)).as(query).isEqualTo(expected);
                answered++;
            }
            assertThat(answered).isGreaterThan(70);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "merge(merge(sales, shops, by = 'shop', all.x = TRUE)[is.na(staff)], items, by = 'item')[, .N]",
                "merge(merge(sales, shops, by = 'shop', all = TRUE)[n > 3], items, by = 'item', all.x = TRUE)[, .(id)]",
                "merge(merge(sales, shops, by = 'shop')[order(id)][n > 3], towns, by = 'town')[, sum(id)]",
                "merge(sales, shops, by = 'shop')[, .N, by = shop][order(shop)][.(shops$shop[1:5])]"
            })
    void rulesLoseNoColumnOrKeyThatAStepNeeds(String query) {
        try (Session ruled = session(Tuning.DEFAULT, 0);
                Session written = session(Tuning.DEFAULT.withoutRewrites(), 0)) {
            assertThat(Sessions.csv(ruled, query)).isEqualTo(Sessions.csv(written, query));
        }
    }

    /** Each takes a shortcut on these rows, which must give what the long way beside it gives. */
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '"',
            value = {
                "t[, .(.N, s = sum(v, na.rm = TRUE), f = first(id)), by = rising]; t[, .(.N, s = sum(v, na.rm = TRUE), f = first(id)), by = .(rising = paste(rising))]",
                "t[, .N, by = spread]; t[, .N, by = .(spread = as.character(spread))]",
                "t[, .(n = uniqueN(v), m = uniqueN(s, na.rm = TRUE)), by = rising]; t[, .(n = length(unique(v)), m = length(unique(s[!is.na(s)]))), by = rising]",
                "t[, .(n = uniqueN(x)), by = .(g = pmax(rising, 200000000))]; t[, .(n = length(unique(x))), by = .(g = pmax(rising, 200000000))]",
                "t[v != 3 | id > 900, .(.N, m = max(id)), by = s]; copy(t[v != 3 | id > 900])[, .(.N, m = max(id)), by = s]",
                "t[v != 3 | id > 900, .N, keyby = .(s, v)]; copy(t[v != 3 | id > 900])[, .N, keyby = .(s, v)]",
                "t[spread %in% c(NA, 3 * 1:999), id]; t[!is.na(match(spread, c(NA, 3 * 1:999))), id]",
                "t[s %in% c('b', 'zz', 'd'), id]; t[s == 'b' | s == 'd', id]",
                "t[id > 5 & v >= 2 & v < 4 & v != 7, id]; t[id > 5 & (v == 2 | v == 3), id]",
                "t[, sum(d <= 0.07) + 9999 * sum(d == 0.29) + 99999999 * sum(d > 0.005)]; t[, sum(x <= 0.07) + 9999 * sum(x == 0.29) + 99999999 * sum(x > 0.005)]",
                "merge(t, far, by = 'rising')[, .N, by = .(rising, label)]; merge(t, far, by = 'rising')[, .N, by = .(rising, label = paste0(label))]",
                "merge(t, far, by = 'rising')[, .N, by = .(v, label)]; merge(t, far, by = 'rising')[, .N, by = .(v, label = paste0(label))]",
                "far[t, on = 'rising']$label; far$label[match(paste(t$rising), paste(far$rising))]"
            })
    void shortcutsChangeNoAnswer(String quick, String plain) {
        try (Session session = session(new Tuning(64, 1 << 21, 1 << 18, 1 << 21, 32), 1)) {
            session.run("""
                    t <- data.table(id = 1:9000, v = gaps(sample(5, 9000, TRUE)), s = gaps(sample(letters[1:4], 9000, TRUE)),
                      rising = 199990000 + 40 * sort(sample(3000, 9000, TRUE)), spread = gaps(sample(12000, 9000, TRUE)), x = sample(40, 9000, TRUE) / 100)
                    t[, d := as.decimal(x, 2)]
                    far <- data.table(rising = 199990000 + 40 * sample(3500, 2000))[, label := paste("no.", rising %/% 80)]""").close();
            assertThat(Sessions.csv(session, quick))
                    .isEqualTo(Sessions.csv(session, plain))
                    .contains("\n");
        }
    }

    @Test
    void theProfileSaysWhatWasMovedAndNoJoinSeesTheDroppedRows() {
        List<Span> spans = profile(
                "merge(merge(sales, shops, by = 'shop'), towns, by = 'town')[rank == 1 & n > 0, .N, keyby = staff]");
        assertThat(spans)
                .filteredOn(span -> span.name().equals("plan"))
                .singleElement()
                .extracting(Span::note)
                .asString()
                .contains("`rank == 1` runs before a join", "a merge's rows need no sorting");
        assertThat(spans)
                .filteredOn(span -> span.name().equals("keep rows with a partner"))
                .isNotEmpty();
        assertThat(spans.stream()
                        .filter(span -> span.name().equals("join"))
                        .mapToLong(Span::rowsIn)
                        .sum())
                .isBetween(1L, 400L);
        assertThat(spans).noneMatch(span -> span.name().equals("run as written"));
    }

    @Test
    void aMovedConditionFailsOnlyWhereTheWrittenOneWould() {
        try (Session session = session(Tuning.DEFAULT, 0)) {
            session.run("a <- data.table(k = 1:2, big = c(1, 4000000000)); b <- data.table(k = 1)")
                    .close();
            assertThat(Sessions.csv(session, "merge(a, b, by = 'k')[big * big > 0, k]"))
                    .isEqualTo("V1\n1");
        }
    }

    @Test
    void aConversionCountsOnlyTheRowsThatItWasWrittenFor() {
        try (Session session = session(Tuning.DEFAULT, 0)) {
            Monitor monitor = new Monitor("test");
            session.run(
                            "merge(data.table(k = 1:3, s = c('1', 'x', 'y')), data.table(k = 1:2), by = 'k')[as.numeric(s) > 0]",
                            monitor)
                    .close();
            assertThat(monitor.losses().messages()).singleElement().asString().contains("1 value");
        }
    }

    @Test
    void whatAQueryDoesOnTheSideHappensOnce() {
        try (Session session = session(Tuning.DEFAULT, 0)) {
            AtomicInteger prints = new AtomicInteger();
            Session.Listener counting = new Session.Listener() {
                @Override
                public void printed(Snapshot value) {
                    prints.incrementAndGet();
                    value.close();
                }
            };
            session.run(
                            "loud <- function() { print(1); 5 }; sales[n > 1][id > loud() & n > mean(n), .N]",
                            new Monitor("test"),
                            counting)
                    .close();
            assertThat(prints).hasValue(1);
        }
    }

    @Test
    void aFunctionThatCallsItselfInAQueryRunsEachLevelOnce() {
        List<Span> spans = profile("f <- function(k) if (k == 0) 1:10 else towns[, .(a = rank + f(k - 1))]$a; f(8)");
        assertThat(spans.stream()
                        .filter(span -> span.name().equals("compute columns"))
                        .mapToLong(Span::rowsOut)
                        .sum())
                .isEqualTo(80);
    }

    private static String query(Random random) {
        String joined = join("sales", "shops", "shop", random);
        List<String> others = new ArrayList<>(List.of("items", "towns"));
        for (int left = 2; left > 0; left--) {
            String other = others.remove(random.nextInt(left));
            String early = random.nextInt(4) == 0 ? "[" + CONDITIONS.get(random.nextInt(4)) + "]" : "";
            joined = left == 1
                    ? "merge(" + joined + early + ", " + other + ", by = '" + other.substring(0, 4) + "'"
                            + options(random) + ")"
                    : join(joined + early, other, other.substring(0, 4), random);
        }
        List<String> conditions = Stream.generate(() -> pick(CONDITIONS, random))
                .limit(1 + random.nextInt(3))
                .toList();
        return joined + "[" + String.join(random.nextInt(3) == 0 ? "][" : " & ", conditions) + "]"
                + pick(ENDINGS, random);
    }

    private static String join(String one, String other, String key, Random random) {
        return switch (random.nextInt(4)) {
            case 0 -> "merge(" + other + ", " + one + ", by = '" + key + "'" + options(random) + ")";
            case 1 ->
                other + "[" + one + ", on = '" + key + "', allow.cartesian = TRUE"
                        + pick(List.of("", ", nomatch = NULL"), random) + "]";
            default -> "merge(" + one + ", " + other + ", by = '" + key + "'" + options(random) + ")";
        };
    }

    private static String options(Random random) {
        return pick(List.of("", "", "", ", sort = FALSE", ", all.x = TRUE", ", all.y = TRUE", ", all = TRUE"), random)
                + pick(List.of("", ", allow.cartesian = TRUE", ", allow.cartesian = TRUE"), random);
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private Session session(Tuning tuning, long seed) {
        Session session =
                new Session(Sessions.settings(cache).withTuning(tuning).withThreads(2));
        session.run("set.seed(" + seed + ")\n" + TABLES).close();
        return session;
    }

    private List<Span> profile(String script) {
        try (Session session = session(Tuning.DEFAULT, 0)) {
            Monitor monitor = new Monitor("test");
            session.run(script, monitor).close();
            return monitor.profile().descendants().toList();
        }
    }
}
