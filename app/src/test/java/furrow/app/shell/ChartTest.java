package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.chart.ChartState;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javafx.geometry.Bounds;
import javafx.geometry.VerticalDirection;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class ChartTest extends ChartFixture {
    private static final String WAVE =
            "wave <- data.table(day = as.IDate(\"2024-01-01\") + 0:999, size = 0:999, price = (0:999 %% 100) / 4)";

    @Test
    void aClickedBarFiltersByQueryText() throws IOException {
        dropTrades();
        shortcut(KeyCode.SHIFT, KeyCode.DIGIT2);
        expectCaption("3 values in 4 rows");
        robot.moveTo(firstBar());
        assertThat(tip()).isEqualTo("ORCA\n2 rows (50%)");
        robot.clickOn(MouseButton.PRIMARY).clickOn(".offer .keep");
        expectCaption("1 value in 2 rows");
        assertThat(get(() -> live.table().query().get())).isEqualTo("trades[sym == \"ORCA\"]");
    }

    @Test
    void theKeysAloneReadAndPickBars() throws IOException {
        dropTrades();
        shortcut(KeyCode.SHIFT, KeyCode.DIGIT2);
        expectCaption("3 values in 4 rows");
        robot.push(KeyCode.PAGE_DOWN).push(KeyCode.PAGE_DOWN);
        assertThat(get(() -> robot.lookup(".plot").query().getAccessibleText())).isEqualTo("LYNX\n1 row (25%)");
        robot.push(KeyCode.SPACE).push(KeyCode.ENTER);
        expectCaption("1 value in 1 row");
    }

    @Test
    void aTableWithDatesGetsALineThatZoomsAndIsBrushed() {
        run(WAVE);
        act(() -> live.table().charting().set(true));
        expectCaption("1,000 rows");
        assertThat(state()).isEqualTo(chart("line", "day", "price"));

        Bounds line = bounds(".picture .line");
        robot.moveTo(line).scroll(2, VerticalDirection.UP);
        live.await("the zoom", () -> live.bench.charts().caption().orElse("").contains("out of view"));
        assertThat(state().zoomX().getFirst()).isGreaterThan("2024-02-01");
        shortcut(KeyCode.SHIFT, KeyCode.DIGIT0);
        expectCaption("1,000 rows");

        robot.drag(line.getMinX() + line.getWidth() / 4, line.getCenterY())
                .dropBy(line.getWidth() / 2, 0)
                .push(KeyCode.ENTER);
        live.await("the filter", () -> live.grid().rows() < 1000);
        assertThat(get(() -> live.table().query().get()))
                .matches("wave\\[day >= \"2024-09-..\" & day <= \"2026-01-..\"]");
        assertThat(get(() -> live.grid().rows())).isBetween(495L, 510L);
    }

    @Test
    void aStoredChartReturnsAndOneThatNoLongerFitsFallsBack() {
        run(WAVE);
        ChartState stored = chart("scatter", "size", "price")
                .with(draft -> draft.zoom(List.of("100", "199"), List.of("0", "12.25")));
        restore(stored);
        expectCaption("50 rows; 950 out of view or missing");
        assertThat(state()).isEqualTo(stored);
        restore(chart("histogram", "gone").with(draft -> draft.zoom(List.of("1", "2"), List.of())));
        expectCaption("1,000 rows");
        restore(chart("line", "size", "price").with(draft -> draft.zoom(List.of("2024-01-01", "x"), List.of())));
        expectCaption("1,000 rows");
    }

    @Test
    void thePickersChooseTheMeasureOfBars() throws IOException {
        dropTrades();
        shortcut(KeyCode.SHIFT, KeyCode.DIGIT2);
        expectCaption("3 values in 4 rows");
        choose(".measure", "mean");
        expectCaption("3 values in 4 rows");
        robot.moveTo(firstBar());
        assertThat(tip()).isEqualTo("ORCA\nmean of price: 175.75\n2 rows (50%)");
    }

    @Test
    void aChartThatCannotBeDrawnSaysWhy() {
        run("words <- data.table(word = c(\"a\", \"b\"))");
        shortcut(KeyCode.SHIFT, KeyCode.DIGIT3);
        live.await(
                "the reason",
                () -> robot.lookup("This chart needs a column of numbers, dates or times. Choose Bar for texts.")
                        .tryQuery()
                        .isPresent());
    }

    @Test
    void theExportIsThePictureAtTwiceItsSize() throws IOException {
        run(WAVE);
        shortcut(KeyCode.SHIFT, KeyCode.DIGIT1);
        expectCaption("1,000 rows");
        Path file = write("chart.png", "an older file");
        act(() -> live.bench.charts().export(file));
        live.awaitIdle();
        BufferedImage image = ImageIO.read(file.toFile());
        Bounds picture = bounds(".picture");
        Bounds bar = bounds(".picture .bar");
        assertThat(image.getWidth()).isEqualTo((int) (2 * picture.getWidth()));
        assertThat(image.getRGB((int) (2 * (bar.getMinX() + 2 - picture.getMinX())), (int)
                        (2 * (bar.getCenterY() - picture.getMinY()))))
                .isNotEqualTo(image.getRGB(6, 6));
    }
}
