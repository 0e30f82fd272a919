package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.error.FurrowException;
import furrow.engine.profile.Span;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.QueryException;
import furrow.engine.task.Monitor;
import furrow.engine.task.Tuning;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a script may cost and break: planning, refusals, atomic updates, cancellation and memory. */
class SessionTest {
    @TempDir
    Path cache;

    private Session session;

    @BeforeEach
    void open() {
        session = Sessions.withTables(Sessions.settings(cache));
    }

    @AfterEach
    void leaveNoMemory() {
        session.close();
        assertThat(session.liveRegions()).isZero();
    }

    @Test
    void aConversionOfAVariableRunsOnce() {
        Span span = spanOf(
                "day <- '2024-03-08'; trades[ts < convertDateTime(paste0(day, 'T16:00:00 NY'))]", "convertDateTime");
        assertThat(span.note()).isEqualTo("1 call for 240 rows");
    }

    @Test
    void aConversionOfADateColumnRunsOnceForEachDate() {
        assertThat(spanOf("trades[ts < convertDateTime(paste0(date, 'T16:00:00 NY'))]", "convertDateTime")
                        .note())
                .isEqualTo("4 calls for 240 rows");
    }

    @Test
    void equalSubExpressionsRunOnceButRandomOnesDoNot() {
        assertThat(spanOf("f <- function(x) sqrt(x); quotes[, .(a = sqrt(bid) + 1, b = f(bid) * f(bid))]", "sqrt")
                        .calls())
                .isEqualTo(360);
        assertThat(Sessions.csv(session, "trades[, sum(runif(.N) == runif(.N))]"))
                .isEqualTo("V1\n0");
    }

    @Test
    void aFilterSkipsTheBlocksThatCannotMatch() {
        Span filter = spanOf("x <- copy(data.table(n = 1:1000000)); x[n > 990000]", "filter");
        assertThat(filter.note()).isEqualTo("skipped 15 of 16 blocks");
        assertThat(List.of(filter.rowsIn(), filter.rowsOut())).containsExactly(1_000_000L, 10_000L);
    }

    @Test
    void smallTuningsReachEveryStrategy() {
        Set<String> notes = new HashSet<>();
        for (Tuning tuning : Sessions.TUNINGS) {
            try (Session tuned = Sessions.withTables(Sessions.settings(cache).withTuning(tuning))) {
                Monitor monitor = new Monitor("");
                tuned.run("trades[, sum(id), by = sym]; syms[trades, on = 'sym']", monitor)
                        .close();
                monitor.profile().descendants().map(Span::note).forEach(notes::add);
            }
        }
        assertThat(notes).contains("direct array", "hash table", "radix partitions", "sorted runs");
    }

    @Test
    void aMistakeInALaterStatementStopsTheScriptBeforeAnyRowIsRead() {
        Monitor monitor = new Monitor("");
        String script = "trades[, value := price * size]\nbig <- trades[value > 100]\nbig[prize > 100]";
        assertThatThrownBy(() -> session.run(script, monitor)).hasMessage("""
                line 3: no column or variable named `prize`. Did you mean `price`?
                  big[prize > 100]
                      ^^^^^""");
        assertThat(monitor.profile().children()).isEmpty();
        assertThat(Sessions.csv(session, "ncol(trades)")).isEqualTo("V1\n9");
        assertThat(session.check(script).orElseThrow().place().text()).isEqualTo("prize");
    }

    @Test
    void theCheckDoesNotBlameWhatDependsOnData() {
        assertThat(session.check("""
                wide <- dcast(trades, venue ~ side, value.var = "id", fun.aggregate = length)
                wide[buy > 0]
                chosen <- names(trades)[trades[1, id]]
                trades[, ..chosen][id > 0]
                start <- trades[1, date]
                trades[ts > paste(start, "14:00:00")]
                if (nrow(trades) > 0) found <- 1
                found + 1""")).isEmpty();
        assertThat(session.check("wide <- fread('absent.csv'); wide[x > 0]; syms[size > 'a']"))
                .isPresent();
    }

    @Test
    void runawayScriptsAreRefused() {
        assertRefused("x <- 1 # " + "a".repeat(1 << 20), "at most 1 MB");
        assertRefused("(".repeat(201) + "1" + ")".repeat(201), "more than 200 levels");
        assertRefused("1" + "+1".repeat(5000), "chains more than");
        assertRefused("f <- function(x) f(x + 1); f(1)", "recursion endless");
        assertRefused("trades[trades, on = 'side']", "allow.cartesian");
        assertRefused(
                "x <- data.table(k = rep(1, 100000)); x[x, on = 'k', allow.cartesian = TRUE]", "10,000,000,000 rows");
        assertRefused("data.table(n = 1:3e9)[order(-n)]", "at most 2,147,483,647 rows");
        assertThat(Sessions.csv(session, "(".repeat(200) + "1" + ")".repeat(200)))
                .isEqualTo("V1\n1");
    }

    @Test
    void aFailedUpdateLeavesTheTableAsItWas() {
        String before = Sessions.csv(session, "trades");
        assertThatThrownBy(() -> session.run("trades[, `:=`(price = 0, id = id * 4000000000000000000)]"))
                .hasMessageContaining("does not fit 64 bits");
        assertThat(Sessions.csv(session, "trades")).isEqualTo(before);
    }

    @Test
    void aCancelledUpdateLeavesTheTableAsItWas() throws Exception {
        session.run("big <- data.table(n = 1:3e11, g = 1)").close();
        Monitor monitor = new Monitor("");
        CompletableFuture<Result> update =
                CompletableFuture.supplyAsync(() -> session.run("big[, g := sum(sin(n))]", monitor));
        while (!update.isDone()
                && monitor.profile().descendants().noneMatch(span -> span.name().equals("sin") && span.calls() > 0)) {
            Thread.sleep(1);
        }
        monitor.cancel();
        assertThatThrownBy(update::join).hasRootCauseMessage("cancelled");
        assertThat(Sessions.csv(session, "big[.N]")).isEqualTo("n,g\n300000000000,1");
    }

    @Test
    void aSnapshotOutlivesItsVariable() {
        try (Result result = session.run("x <- trades[, .(v = id * 2)]")) {
            session.run("x <- NULL; y <- trades[, .(v = id * 3)]").close();
            assertThat(result.variable()).isEqualTo("x");
            assertThat(result.snapshot().cells(0, 238, 2, ZoneOffset.UTC)).containsExactly("478", "480");
        }
    }

    @Test
    void aLoopFreesWhatEachTurnMade() {
        List<Integer> live = new ArrayList<>();
        session.run(
                        "for (i in 1:50) { x <- trades[id > i, .(v = cumsum(id)), by = sym]; print(i) }",
                        new Monitor(""),
                        new Session.Listener() {
                            @Override
                            public void printed(Snapshot value) {
                                value.close();
                                live.add(session.liveRegions());
                            }
                        })
                .close();
        assertThat(live).hasSize(50);
        assertThat(live.getLast()).isLessThan(2 * live.get(1));
    }

    @Test
    void resultsPastTheMemoryBudgetGoToDiskAndAreRight() {
        String script =
                "set.seed(1); x <- data.table(k = sample(1e15, 400000, TRUE), v = 1:400000); x[order(k)][, .(s = sum(v)), by = k][, .(.N, sum(s), first(k) == min(k))]";
        try (Session small = new Session(Sessions.settings(cache).withMemoryBytes(1 << 20))) {
            assertThat(Sessions.csv(small, script)).isEqualTo("N,V2,V3\n400000,80000200000,TRUE");
        }
        assertThat(cache.resolve("spill")).isEmptyDirectory();
    }

    @Test
    void aSpillStopsWhenItsJobIsCancelled() {
        Monitor monitor = new Monitor("spill");
        try (Session small = new Session(Sessions.settings(cache).withMemoryBytes(1 << 20))) {
            monitor.cancel();
            assertThatThrownBy(() -> small.compute(monitor, job -> job.allocate(8 << 20, job.lease())))
                    .hasMessage("cancelled");
        }
        assertThat(cache.resolve("spill")).isEmptyDirectory();
    }

    @Test
    void textSetFromOutsideIsNeverRun() {
        for (String text : List.of("fwrite(trades, 'x.csv')", "007", "12345678901234567890123", "2024-03-08")) {
            session.setText("given", text);
            assertThat(Sessions.csv(session, "is.character(given) & given == " + Lexer.quoteText(text)))
                    .isEqualTo("V1\nTRUE");
        }
        session.setText("given", "-1.5");
        assertThat(Sessions.csv(session, "given * 2")).isEqualTo("V1\n-3");
    }

    @Test
    void timesFollowTheSessionsZone() {
        try (Session newYork = new Session(Sessions.settings(cache).withZone(ZoneId.of("America/New_York")))) {
            assertThat(Sessions.csv(newYork, """
                    ts <- convertDateTime(c("2024-03-10T23:30:00", "2024-11-03T05:30:00Z", "2024-11-03T06:30:00Z"))
                    data.table(day = lowerBin(ts, DAY), hour = lowerBin(ts, HOUR), h = hour(ts), date = as.IDate(ts), late = ts >= "2024-11-03 01:45")""")).isEqualTo("""
                    day,hour,h,date,late
                    2024-03-10T05:00:00Z,2024-03-11T03:00:00Z,23,2024-03-10,FALSE
                    2024-11-03T04:00:00Z,2024-11-03T05:00:00Z,1,2024-11-03,FALSE
                    2024-11-03T04:00:00Z,2024-11-03T06:00:00Z,1,2024-11-03,TRUE""");
        }
    }

    @Test
    void warmingUpLeavesNothingBehind() {
        Monitor monitor = new Monitor("");
        session.warmUp(monitor);
        assertThat(monitor.profile().descendants().map(Span::name)).contains("filter", "sort", "group", "join");
        assertThat(session.variables()).extracting(Variable::name).containsExactly("trades", "quotes", "syms");
    }

    private void assertRefused(String script, String reason) {
        assertThatThrownBy(() -> session.run(script))
                .hasMessageContaining(reason)
                .isInstanceOfSatisfying(
                        QueryException.class, e -> assertThat(e.category()).isEqualTo(FurrowException.Category.LIMIT));
    }

    private Span spanOf(String script, String name) {
        Monitor monitor = new Monitor("");
        session.run(script, monitor).close();
        return monitor.profile()
                .descendants()
                .filter(span -> span.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
