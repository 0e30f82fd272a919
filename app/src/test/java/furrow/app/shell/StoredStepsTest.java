package furrow.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.workspace.VersionOne;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The steps of workspaces that earlier releases saved. */
class StoredStepsTest extends BenchFixture {
    @Test
    void theFirstVersionOpensWholeAndItsTablesFollowEachOther() throws IOException {
        Path file = VersionOne.copyTo(folder);
        openWorkspace(file);
        assertThat(notices()).isEmpty();
        assertThat(bench.tables().stale()).isEmpty();
        assertThat(Stream.of("trades[, .(code, price, hour = hour(ts))]", "dear$code", "limit + 0")
                        .map(this::value))
                .containsExactly("code,price,hour 1,50,9 2,150,10 3,250,11", "V1 2 3", "V1 100");
        Map<String, String> opened = values();
        reopen();
        assertThat(values()).isEqualTo(opened);
        apply("trades", "trades[, price := price * 3]");
        assertThat(value("dear$code")).isEqualTo("V1 1 2 3");
    }

    @Test
    void theSampleOfTheThirdVersionOpensWhole() {
        openWorkspace(Path.of(System.getProperty("furrow.root"), "app/src/test/samples/version-3/report.furrow")
                .normalize());
        assertThat(notices()).isEmpty();
        assertThat(Stream.of("march", "big", "spare[2]", "k + 0").map(this::value))
                .containsExactly("id,px a,1 b,9 c,3", "id,px b,9 c,3", "id,px,twice,more b,9,4,5", "V1 5");
        assertThat(linesOf("march"))
                .extracting(line -> line.skipped().isEmpty())
                .containsExactly(true, false, true);
        assertThat(bench.tables().stale()).containsOnlyKeys("spare");
    }
}
