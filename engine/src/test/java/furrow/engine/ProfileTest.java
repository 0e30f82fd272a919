package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.profile.Span;
import furrow.engine.profile.Timeline;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfileTest {
    @TempDir
    Path folder;

    private Monitor trace(String script) {
        Monitor monitor = new Monitor("test", Monitor.Detail.TRACE);
        try (Session session =
                new Session(Settings.defaults().withCacheFolder(folder).withThreads(2))) {
            session.run("t <- copy(data.table(a = 1:1000000, g = 1:1000000 %% 7))")
                    .close();
            session.run(script, monitor).close();
        }
        return monitor;
    }

    private static Span find(Monitor monitor, String name) {
        return monitor.profile()
                .descendants()
                .filter(span -> span.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static List<String> texts(Span span) {
        return span.excerpts().stream()
                .map(part -> part.script().substring(part.start(), part.end()))
                .toList();
    }

    @Test
    void eachCallKnowsItsPlaceAndItsCosts() {
        Monitor monitor = trace("x <- 1\nt[a %% 3 == 1, sum(sqrt(a)), by = g]");
        assertThat(texts(find(monitor, "filter"))).containsExactly("a %% 3 == 1");
        assertThat(texts(find(monitor, "group"))).containsExactly("g");
        assertThat(texts(find(monitor, "sqrt"))).containsExactly("sqrt(a)");
        assertThat(find(monitor, "filter").bytes())
                .isPositive()
                .isLessThanOrEqualTo(monitor.profile().bytes());
        assertThat(find(monitor, "filter").cpuNanos())
                .isPositive()
                .isLessThan(monitor.profile().cpuNanos());
        assertThat(monitor.timeline().slices())
                .extracting(Timeline.Slice::lane)
                .contains(Timeline.STEPS, 1)
                .allMatch(lane -> lane <= 2);
    }

    @Test
    void aLongLoopKeepsItsTimelineBoundedAndItsCountsWhole() {
        Monitor monitor = trace("few <- head(t, 3); for (k in 1:5000) few[a > k]");
        assertThat(monitor.timeline().slices())
                .hasSize(Timeline.MOST_SLICES)
                .extracting(Timeline.Slice::span)
                .contains(monitor.profile());
        assertThat(monitor.timeline().dropped()).isPositive();
        assertThat(find(monitor, "filter").calls()).isEqualTo(5000);
    }
}
