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
                    public void changedVariables(Statement statement) {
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

    @Test
    void aRepeatedStatementDrawsTheSameNumbers() {
        try (Session first = session();
                Session second = session()) {
            run(first, "x <- runif(1); y <- runif(1)");
            second.repeat(changes.getLast(), new Monitor("test")).close();
            assertThat(second.variables()).containsExactly(first.variables().getLast());
        }
    }

    @Test
    void aLoopThatFailsTellsWhatItHadChanged() {
        try (Session session = session()) {
            assertThatThrownBy(() -> run(session, "for (k in 1:3) { x <- k; stopifnot(k < 2) }"))
                    .isInstanceOf(FurrowException.class);
            assertThat(changes.getLast().finished()).isFalse();
            assertThat(changes.getLast().makes()).contains("x");
        }
    }
}
