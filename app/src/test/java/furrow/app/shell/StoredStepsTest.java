package furrow.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.workspace.VersionOne;
import java.io.IOException;
import java.nio.file.Files;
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
    void anEarlierWorkspaceReadsItsFilesAsItDidAlsoAfterASave() throws IOException {
        Path copy = Files.createDirectory(folder.resolve("copy"));
        try (Stream<Path> files = Files.list(sample("version-3-untidy"))) {
            for (Path file : files.toList()) {
                Files.copy(file, copy.resolve(file.getFileName()));
            }
        }
        openWorkspace(copy.resolve("rates.furrow"));
        assertThat(Stream.of(
                                "rates$rate",
                                "joined$qty",
                                "dim(reply)",
                                "shares",
                                "cut",
                                "asked",
                                "typed",
                                "is.na(retyped$v)")
                        .map(this::value))
                .containsExactly(
                        "V1 5% 12.5%",
                        "V1 1 qty 2",
                        "V1 1 2",
                        "share 0.05 0.125",
                        "code 001 002",
                        "points 5 12.5",
                        "v $5",
                        "V1 TRUE TRUE");
        bench.session().setFolder(copy);
        assertThat(bench.keptFiles().read(copy.resolve("rates.furrow")).queries())
                .extracting(query -> value(query.code().inBrackets()))
                .containsExactly("team a", "team b");
        Map<String, String> opened = values();
        reopen();
        assertThat(values()).isEqualTo(opened);
    }

    @Test
    void theSampleOfTheFourthVersionOpensWhole() {
        openWorkspace(sample("version-4/rates.furrow"));
        assertThat(notices()).isEmpty();
        assertThat(Stream.of("old$rate", "again$rate", "rates$rate").map(this::value))
                .containsExactly("V1 5% 12.5%", "V1 5% 12.5%", "V1 0.05 0.125");
    }

    @Test
    void jsonOfTheFourthVersionStaysOneDocumentAndTheFifthFindsItsRecords() {
        Path earlier = sample("version-4/reply.furrow");
        openWorkspace(earlier);
        assertThat(notices()).isEmpty();
        assertThat(Stream.of("names(reply)", "names(again)").map(this::value)).containsOnly("V1 data next");
        bench.session().setFolder(earlier.getParent());
        assertThat(bench.keptFiles().read(earlier).queries())
                .extracting(query -> value(query.code().inBrackets()))
                .containsExactly("V1 1", "n 1");
        reopen();
        assertThat(value("names(reply)")).isEqualTo("V1 data next");

        openWorkspace(sample("version-5/reply.furrow"));
        assertThat(notices()).isEmpty();
        assertThat(Stream.of("names(old)", "reply").map(this::value))
                .containsExactly("V1 data next", "id,user.age 1,30 2,41");
    }

    @Test
    void theSampleOfTheThirdVersionOpensWhole() {
        openWorkspace(sample("version-3/report.furrow"));
        assertThat(notices()).isEmpty();
        assertThat(Stream.of("march", "big", "spare[2]", "k + 0").map(this::value))
                .containsExactly("id,px a,1 b,9 c,3", "id,px b,9 c,3", "id,px,twice,more b,9,4,5", "V1 5");
        assertThat(linesOf("march"))
                .extracting(line -> line.skipped().isEmpty())
                .containsExactly(true, false, true);
        assertThat(bench.tables().stale()).containsOnlyKeys("spare");
    }

    private static Path sample(String name) {
        return Path.of(System.getProperty("furrow.root"), "app/src/test/samples", name)
                .normalize();
    }
}
