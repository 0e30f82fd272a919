package furrow.app.chart;

import static furrow.app.LiveWindow.act;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.LiveWindow;
import furrow.app.look.Theme;
import furrow.engine.Result;
import furrow.engine.Session;
import furrow.engine.Settings;
import furrow.engine.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import javafx.scene.Group;
import javafx.scene.Scene;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Defaults and layout, on a table with long names and 200 series. */
class PictureTest {
    private static final String LONG = "a name that is far longer than any axis or legend has room for ";

    @TempDir
    Path folder;

    @Test
    void noTextIsClippedOrTouchesAnother() {
        LiveWindow.startToolkit();
        act(Theme::loadFonts);
        withTable("""
                data.table(i = 0:1199)[, .(day = as.IDate("2024-01-01") + i %%/%% 200, who = paste(i %%%% 200, "%s"),
                    `%s` = 1e9 + i * i * 1e4, part = paste(i %%%% 7, "%s"))]""".formatted(LONG, LONG, LONG), (session, table) -> {
            for (Kind kind : Kind.values()) {
                for (boolean panels : List.of(false, true)) {
                    ChartState state = ChartState.NONE.with(draft -> {
                        draft.kind = kind.id();
                        draft.x = kind.isComparison() ? "part" : "day";
                        draft.y = List.of(LONG);
                        draft.series = panels ? "" : "who";
                        draft.panels = panels ? "who" : "";
                        draft.second = panels ? LONG : "";
                        draft.set(ChartState.Option.OWN_SCALES, true);
                    });
                    int width = panels ? 1100 : 640;
                    Plot plot = Plots.of(session, table, state, width, 480);
                    act(() -> check(plot, width, 480));
                }
            }
        });
    }

    @Test
    void aColumnMakesSeriesOnlyIfItUntanglesTheLine() {
        String rows =
                "data.table(i = 0:499)[, .(ts = as.POSIXct(1700000000 + i), name = c(\"a\", \"b\")[i %% 2 + 1], price = ";
        withTable(
                rows + "100 * (i %% 2) + i / 50)]",
                (session, table) -> assertThat(Plots.of(session, table, ChartState.NONE, 800, 400)
                                .series())
                        .extracting(Series::name)
                        .containsExactly("a", "b"));
        withTable(
                rows + "i / 50)]",
                (session, table) -> assertThat(Plots.of(session, table, ChartState.NONE, 800, 400)
                                .series())
                        .isEmpty());
    }

    private static void check(Plot plot, int width, int height) {
        Picture picture = new Picture(new Picture.Clicks() {
            @Override
            public void legend(Series series, boolean alone) {}

            @Override
            public void title(String which) {}
        });
        Theme.LIGHT.applyTo(new Scene(new Group(picture)), Theme.FONT_SIZE);
        picture.resize(width, height);
        picture.show(plot, Map.of(Picture.CHART, LONG.repeat(4)));
        List<Text> texts = picture.lookupAll("Text").stream()
                .map(Text.class::cast)
                .filter(text -> text.getParent().isVisible() && !text.getText().isEmpty())
                .toList();
        assertThat(texts)
                .hasSizeGreaterThan(5)
                .allMatch(
                        text -> picture.getLayoutBounds().contains(text.getBoundsInParent()), "inside " + plot.state());
        // The boxes around slanted texts overlap, though the texts do not.
        List<Text> level =
                texts.stream().filter(text -> text.getTransforms().isEmpty()).toList();
        for (Text text : level) {
            assertThat(level)
                    .noneMatch(other ->
                            !other.equals(text) && other.getBoundsInParent().intersects(text.getBoundsInParent()));
        }
    }

    private void withTable(String query, BiConsumer<Session, Table> test) {
        try (Session session = new Session(Settings.defaults().withCacheFolder(folder));
                Result result = session.run(query)) {
            test.accept(session, result.snapshot().table());
        }
    }
}
