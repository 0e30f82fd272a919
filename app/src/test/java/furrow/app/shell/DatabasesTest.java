package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.exporter.ExportModel;
import furrow.app.journal.Replay;
import furrow.app.pivot.Key;
import furrow.app.pivot.Measure;
import furrow.app.pivot.Pivot;
import furrow.app.work.Activity;
import furrow.engine.Mistyped;
import furrow.engine.Postgres;
import furrow.engine.io.ExportFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.PasswordField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class DatabasesTest extends WindowFixture {
    @Test
    void aRemoteTableIsPreviewedAndFilteredOnTheServerAndNoPasswordIsKept() throws IOException {
        try (Postgres server = new Postgres()) {
            server.execute("CREATE TABLE readings AS SELECT n, n % 7 AS k FROM generate_series(1, 50000) n");
            perform("open.database");
            settle();
            type(server.url());
            robot.push(KeyCode.TAB);
            type("owner");
            robot.push(KeyCode.ENTER);
            live.await("the prompt", () -> live.stage.getScene().getFocusOwner() instanceof PasswordField);
            live.await("its layout", () -> layOut(live.stage.getScene()));
            type(Postgres.PASSWORD);
            robot.push(KeyCode.ENTER);
            live.await("the database", () -> !live.bench.tables().variables().isEmpty());
            perform("open.tables");
            live.await("the list", () -> live.stage.getScene().lookup(".palette") != null);
            settle();
            robot.push(KeyCode.ENTER);
            live.awaitCells();
            assertThat(scriptText()).contains(server.connect(), "readings <- dbTable(db, \"public.readings\")");
            assertThat(get(() -> List.of(live.grid().rows(), isBarShown()))).containsExactly(1000L, true);

            Path export = folder.resolve("part.csv");
            act(() -> new ExportModel(
                            live.table(), false, live.bench.session(), live.bench.activities(), live.bench.notices())
                    .write(export, ExportFormat.CSV));
            assertThat(get(() -> live.bench.notices().errors().getFirst())).contains("only a preview");

            Pivot byEach = new Pivot(List.of(new Key("n", "")), List.of(), List.of(new Measure("mean", "k")));
            act(() -> live.table().pivots().change(byEach.withTotals(true, true)));
            live.await("all groups and their total", () -> live.grid().rows() == 50_001);
            perform("rows.clear");
            act(() -> live.table().addFilter("n > 49998"));
            awaitRows("49999|5", "50000|6");
            assertThat(get(this::isBarShown)).isFalse();

            live.run("url <- '" + server.url() + "?password=typedsecret'");
            live.awaitIdle();
            save(folder.resolve("remote.furrow"));
            restart();
            assertThat(get(() -> live.bench.tables().losses().stream()
                            .map(Replay.Loss::variable)
                            .toList()))
                    .contains("db", "readings");
            assertNoFileHolds("fern", "typedsecret");
        }
    }

    @Test
    void noMistypedPasswordIsStoredAndOrdinaryTextIs() throws IOException {
        String ordinary = "note <- \"see dbConnect(x, password = 'a')\"\n"
                + "sites <- data.table(url = c('jdbc:x?token=1', 'jdbc:x?token='), n = 1:2, note)[url == 'jdbc:x?token=1']";
        try (Postgres server = new Postgres()) {
            int count = 0;
            for (String script : Mistyped.scripts(server.port())) {
                live.run(script);
                live.awaitIdle();
                if (count++ % 8 == 0 || !script.startsWith("db <-")) {
                    // The workspace has this script in its editor, and the steps of those before.
                    save(folder.resolve("typed-" + count + ".furrow"));
                }
                assertThat(get(() -> live.bench.notices().errors() + " "
                                + live.bench.activities().recent().stream()
                                        .map(Activity::title)
                                        .toList()))
                        .as(script)
                        .doesNotContainIgnoringCase(Mistyped.MARK);
            }
            run(ordinary);
            perform("open.database");
            settle();
            type("postgresql://me:zq7@127.0.0.1:" + server.port());
            robot.push(KeyCode.ENTER);
            live.awaitIdle();
            assertThat(scriptText()).contains("dbConnect(\"postgresql://me:");
            restart();
            assertThat(scriptText()).startsWith(ordinary);
            run("sites[, .(n, note)]");
            awaitRows("1|see dbConnect(x, password = 'a')");
            assertNoFileHolds(Mistyped.MARK, "ZQ7");
        }
    }

    private void assertNoFileHolds(String... passwords) throws IOException {
        closeWindow();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, ISO_8859_1))
                        .as(file.toString())
                        .doesNotContain(passwords);
            }
        } finally {
            openWindow();
        }
    }

    private boolean isBarShown() {
        return live.window.pane().orElseThrow().lookup(".preview-bar").isVisible();
    }
}
