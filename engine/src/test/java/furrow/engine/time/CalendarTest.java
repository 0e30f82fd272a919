package furrow.engine.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The table-driven calendar and zone arithmetic agrees with {@code java.time}. */
class CalendarTest {
    private final Random random = new Random(2);

    @Test
    void daysMatchLocalDate() {
        random.longs(50_000, -1_000_000, 4_000_000).forEach(days -> {
            LocalDate date = LocalDate.ofEpochDay(days);
            assertThat(Days.of(date.getYear(), date.getMonthValue(), date.getDayOfMonth()))
                    .isEqualTo(days);
            assertThat(Days.civil(days))
                    .isEqualTo(512L * date.getYear() + 32L * date.getMonthValue() + date.getDayOfMonth());
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"America/New_York", "Australia/Lord_Howe", "Pacific/Apia", "Asia/Kolkata", "UTC"})
    void zonesMatchZoneRules(String name) {
        ZoneId zone = ZoneId.of(name);
        ZoneClock clock = ZoneClock.of(zone);
        LongStream everyHalfHourOf2011 = LongStream.range(0, 366 * 48).map(step -> 1_293_840_000 + 1800 * step);
        LongStream.concat(everyHalfHourOf2011, random.longs(5000, -1L << 34, 1L << 34))
                .forEach(seconds -> {
                    assertThat(clock.offsetAt(seconds))
                            .isEqualTo(Instant.ofEpochSecond(seconds)
                                    .atZone(zone)
                                    .getOffset()
                                    .getTotalSeconds());
                    assertThat(clock.instantOf(seconds))
                            .isEqualTo(LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC)
                                    .atZone(zone)
                                    .toEpochSecond());
                });
    }
}
