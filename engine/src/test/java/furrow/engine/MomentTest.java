package furrow.engine;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The present, as statements see it and keep it, and bins on the session's clock. */
class MomentTest {
    @TempDir
    Path cache;

    private Session session() {
        return new Session(Sessions.settings(cache).withZone(ZoneId.of("America/New_York")));
    }

    @Test
    void aStatementRecordsTheMomentOnlyIfItAsks() {
        Instant before = Instant.now().truncatedTo(ChronoUnit.MICROS);
        try (Session session = session();
                Result asking = session.run("t <- Sys.time()");
                Result other = session.run("u <- t + 1")) {
            Instant moment = requireNonNull(requireNonNull(asking.statement()).moment());
            assertThat(moment).isBetween(before, Instant.now());
            assertThat(Sessions.csv(session, "t == convertDateTime('" + moment + "')"))
                    .contains("TRUE");
            assertThat(requireNonNull(other.statement()).moment()).isNull();
        }
    }

    @Test
    void aRepeatedStatementSeesItsOwnMomentInBothLanguages() {
        Statement statement = new Statement(
                "t <- cbind(data.table(time = Sys.time(), date = Sys.Date()), sql('SELECT now() AS now, current_date AS today'))",
                "",
                List.of(),
                List.of("t"),
                null,
                Instant.parse("2020-03-01T02:00:00Z"),
                null,
                List.of(),
                List.of(),
                List.of(),
                Statement.Repetition.SOUND);
        try (Session session = session()) {
            session.repeat(statement, new Monitor(""), new Session.Listener() {})
                    .close();
            assertThat(Sessions.csv(session, "t"))
                    .contains("2020-03-01T02:00:00Z,2020-02-29,2020-03-01T02:00:00Z,2020-02-29");
        }
    }

    @Test
    void anEdgeKeepsItsTimeOfDayWhenTheClocksChange() {
        try (Session session = session()) {
            String script = """
                    t <- as.POSIXct("2024-03-10 17:30:00")
                    format(c(lowerBin(t, DAY, 17 * HOUR), lowerBin(t - HOUR, "day", "17 hours"), seq(t, by = "-1 month", length.out = 2)[2]), "%m-%d %H:%M")""";
            assertThat(Sessions.csv(session, script).lines())
                    .containsExactly("V1", "03-10 17:00", "03-09 17:00", "02-10 17:30");
        }
    }

    @Test
    void anEdgeInASkippedOrRepeatedHourIsPassedOnce() {
        try (Session session = session()) {
            String script = """
                    spring <- as.POSIXct("2024-03-10 03:10:00")
                    again <- as.POSIXct("2024-11-03 00:10:00") + 2 * HOUR
                    edges <- c(lowerBin(spring, "day", 150 * MINUTE), lowerBin(spring, 4 * HOUR, 150 * MINUTE),
                               lowerBin(again, "day", 90 * MINUTE), upperBin(again, DAY, 90 * MINUTE))
                    format(edges, "%d %H:%M %z")""";
            assertThat(Sessions.csv(session, script).lines())
                    .containsExactly("V1", "10 03:00 -0400", "10 03:00 -0400", "03 01:30 -0400", "04 01:30 -0500");
        }
    }
}
