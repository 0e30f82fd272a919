package furrow.engine.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZoneBinsTest {
    private static final int MINUTE = 60;

    @Test
    void theLastMinuteBeforeClocksGoBackEndsWhenTheyDo() {
        ZoneBins bins = new ZoneBins(ZoneClock.of(ZoneId.of("America/New_York")), Unit.SECONDS, MINUTE);
        assertThat(bins.upper(OffsetDateTime.parse("2024-11-03T01:59:30-04:00").toEpochSecond()))
                .isEqualTo(OffsetDateTime.parse("2024-11-03T01:00-05:00").toEpochSecond());
    }

    @ParameterizedTest
    @CsvSource({
        "America/New_York, 2024",
        "America/New_York, 2400",
        "Europe/Berlin, 2024",
        "Australia/Lord_Howe, 2024",
        "Australia/Adelaide, 2024",
        "America/St_Johns, 2005",
        "America/Havana, 2024",
        "America/Sao_Paulo, 2017",
        "Pacific/Apia, 2011"
    })
    void binsEndAtTheNearestEdgesThatWatchingTheClockFinds(ZoneId zone, int year) {
        Random random = new Random(year);
        Instant after = LocalDate.of(year, 1, 1).atStartOfDay(zone).toInstant();
        for (int count = 0; count < 3; count++) {
            ZoneOffsetTransition change = zone.getRules().nextTransition(after);
            after = change.getInstant();
            for (int minutes : new int[] {1, 7, 30, 45, 60, 120, 1440, 7 * 1440}) {
                long width = (long) MINUTE * minutes;
                NavigableSet<Long> edges = edges(change, width);
                ZoneBins bins = new ZoneBins(ZoneClock.of(zone), Unit.MILLISECONDS, 1000 * width);
                for (int round = 0; round < 200; round++) {
                    long reach = round % 2 == 0 ? 2 * width : 7200;
                    long at = 1000 * (change.toEpochSecond() + MINUTE * (random.nextLong(-reach, reach) / MINUTE))
                            + random.nextInt(-1, 2);
                    assertThat(List.of(bins.lower(at), bins.upper(at)))
                            .as("%s by %d minutes", Instant.ofEpochMilli(at).atZone(zone), minutes)
                            .containsExactly(edges.floor(at), edges.ceiling(at));
                }
            }
        }
    }

    /** In milliseconds, from a look at the clock each minute. */
    private static NavigableSet<Long> edges(ZoneOffsetTransition change, long width) {
        NavigableSet<Long> edges = new TreeSet<>();
        long reach = 4 * width + Days.SECONDS;
        long latest = Long.MIN_VALUE;
        for (long at = change.toEpochSecond() - reach; at < change.toEpochSecond() + reach; at += MINUTE) {
            long reading = at
                    + (at < change.toEpochSecond() ? change.getOffsetBefore() : change.getOffsetAfter())
                            .getTotalSeconds();
            boolean reachesNewBin = Math.floorDiv(reading, width) > Math.floorDiv(latest, width);
            if (reachesNewBin
                    || (reading % width == 0 && width <= -change.getDuration().toSeconds())) {
                edges.add(1000 * at);
            }
            latest = Math.max(latest, reading);
        }
        return edges;
    }
}
