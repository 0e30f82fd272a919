package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.error.FurrowException;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Statements that are run again, and text that is run read-only. */
class RepeatTest {
    @TempDir
    Path folder;

    private final List<Statement> changes = new ArrayList<>();

    private Session session() {
        return new Session(Settings.defaults().withCacheFolder(folder.resolve("cache")));
    }

    private void run(Session session, String script) {
        session.run(script, new Monitor("test"), new Session.Listener() {
                    @Override
                    public void statementEnded(Statement statement) {
                        changes.add(statement);
                    }
                })
                .close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fwrite(t, out)",
                "t[{fwrite(t, out); a > 1}]",
                "t[own(a)]",
                "lapply(list(t), fwrite, out)",
                "alias(t, out)",
                "for (k in 1:2) fwrite(t, out)",
                "lapply(list(t), \"fwrite\", out)"
            })
    void aReadOnlyRunWritesNoFile(String script) {
        Path out = folder.resolve("out.csv");
        try (Session session = session()) {
            session.setText("out", out.toString());
            run(session, "t <- data.table(a = 1:3); alias <- fwrite; own <- function(x) { fwrite(t, out); x > 1 }");
            session.runReadOnly(script, new Monitor("test")).close();
            assertThat(out).doesNotExist();
            run(session, script);
            assertThat(out).exists();
        }
    }

    @Test
    void aStatementKnowsWhatItReadThroughFunctionsAndTheCurrentTable() {
        try (Session session = session()) {
            session.setCurrent("t");
            run(session, "t <- data.table(a = 1:3); f <- function() limit; limit <- 1; limit <- 2; big <- DT[a > f()]");
            assertThat(changes.getLast().uses()).containsExactlyInAnyOrder("t", "f", "limit");
            assertThat(changes.getLast().makes()).containsExactly("big");
            assertThat(changes.get(3).uses()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "t[2, a := 0]",
                "t$a[2] <- 0",
                "t[rows, 'a'] <- 0",
                "t$b <- marks",
                "set(t, 2, 'a', 0)",
                "t[c(1, .N), let(a = 0)]",
                "DT[nrow(t), a := 0]",
                "t[rows, a := 0]",
                "t[!1, a := 0]",
                "t[.I == 2, a := 0]",
                "t[, a := fifelse(seq_len(.N) %in% rows, 0, a)]",
                "t[, b := c(5, 6, 7)]",
                "t[, `:=`(b = marks)]",
                "for (k in 1:2) t[k, a := 0]",
                "u <- mend(t, 2)",
                "u <- copy(t)[2, a := 0]",
                "u <- t[-2]",
                "u <- copy(t)[-2]",
                "t <- head(t, -1)",
                "t <- rbind(t[1], t[3])",
                "t <- t[2:.N][, b := 1]",
                "t[t[, .I[2]], a := 0]",
                "t[a == a[2], a := 0]",
                "t[which(a > 0)[2], a := 0]",
                "t <- t[1:2]"
            })
    void anEditByPositionIsKnownAsOne(String edit) {
        assertThat(repetitionOf(edit)).isEqualTo(Statement.Repetition.BY_POSITION);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "t[a > 1, a := 0]",
                "t$a[t$a > 1] <- 0",
                "t$b <- t$a * 2",
                "t[is.na(t)] <- 0",
                "names(t)[1] <- 'b'",
                "set(t, which(t$a > 1), 'a', 0)",
                "set(t, NULL, 'a', 0)",
                "t[which.max(a), top := TRUE]",
                "t[order(-a), rank := .I]",
                "t[, c('b', 'c') := .(a / a[1], a[.N])]",
                "t[.(2), on = 'a', b := 1]",
                "t[t, on = 'a', b := i.a]",
                "t[, b := c(NA, a[-.N])]",
                "u <- t[1:2]",
                "u <- head(t, 2)",
                "t <- head(t[order(a)], 2)",
                "t[order(-a)[1:2], top := TRUE]",
                "t[t[, .I[1], by = a]$V1, first := TRUE]",
                "t <- t[order(a)][1:2]"
            })
    void otherStatementsMeanTheSameOnAnyRows(String statement) {
        assertThat(repetitionOf(statement)).isEqualTo(Statement.Repetition.SOUND);
    }

    private Statement.Repetition repetitionOf(String statement) {
        try (Session session = session()) {
            session.setCurrent("t");
            run(session, "t <- data.table(a = 1:3); rows <- 2:3; marks <- 4:6; mend <- function(x, at) x[at, a := 0]");
            run(session, statement);
            return changes.getLast().repetition();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "data.table(a = c(1, NA), a = c(NaN, -0.0), ` ` = c('', NA), n = NA, d = as.decimal(1.5, 3), key = 'd')",
                "data.table(ts = as.POSIXct('2024-01-01 10:00:00.5') - 0.5, took = MILLISECOND * 1000)[0]",
                "data.table(ts = as.POSIXct('2024-01-01 10:00:00.5') - 0.5, took = MILLISECOND * 1000, at = as.ITime(5))",
                "data.table()"
            })
    void aKeptTableComesBackWithItsDigest(String table) {
        try (Session session = session()) {
            Monitor monitor = new Monitor("test");
            run(session, "t <- " + table);
            session.keeper()
                    .restore("back", session.keeper().keep("t", folder, monitor).orElseThrow(), monitor);
            assertThat(session.keeper().digest("back", monitor))
                    .isPresent()
                    .isEqualTo(session.keeper().digest("t", monitor));
        }
    }

    @Test
    void aDigestSeesOrderTypesNamesAndGaps() {
        List<String> tables = List.of(
                "a = 1:2",
                "a = 2:1",
                "a = c(1.0, 2)",
                "b = 1:2",
                "a = c('1', '2')",
                "a = c('12', '')",
                "a = c('12', NA)",
                "a = 1:2, key = 'a'");
        try (Session session = session()) {
            assertThat(tables.stream().map(columns -> {
                        run(session, "t <- data.table(" + columns + ")");
                        return session.keeper().digest("t", new Monitor("test"));
                    }))
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void aRepeatedStatementDrawsTheSameNumbers() {
        try (Session first = session();
                Session second = session()) {
            run(first, "x <- runif(1); y <- runif(1)");
            second.repeat(changes.getLast(), new Monitor("test"), new Session.Listener() {})
                    .close();
            assertThat(second.variables()).containsExactly(first.variables().getLast());
        }
    }

    @Test
    void aLoopThatFailsTellsWhatItHadChanged() {
        try (Session session = session()) {
            assertThatThrownBy(() -> run(session, "for (k in 1:3) { x <- k; stopifnot(k < 2) }"))
                    .isInstanceOf(FurrowException.class);
            assertThat(changes.getLast().repetition()).isEqualTo(Statement.Repetition.UNFINISHED);
            assertThat(changes.getLast().makes()).contains("x");
        }
    }
}
