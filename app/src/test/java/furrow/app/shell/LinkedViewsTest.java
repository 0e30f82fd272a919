package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.tables.OpenTable;
import java.io.IOException;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class LinkedViewsTest extends ChartFixture {
    @Test
    void pickingInTheChartShowsInTheGridAndTheOtherWayRound() throws IOException {
        dropTrades();
        perform("chartView.beside");
        expectCaption("3 values in 4 rows");
        act(() -> live.grid().focus(3, 0, false));
        double middle = bounds(".picture .bar").getCenterY();
        live.await("the mark on the last bar", () -> {
            Node mark = live.stage.getScene().lookup(".selected-band");
            return mark != null && mark.localToScreen(mark.getLayoutBounds()).getMinY() > middle;
        });

        robot.clickOn(firstBar());
        live.await("the picked rows", () -> live.grid().rows() == 2);
        assertThat(get(() -> live.table().query().get())).isEqualTo("trades[sym == \"ORCA\"]");
        expectCaption("3 values in 4 rows");
        robot.push(KeyCode.ESCAPE);
        live.await("all rows", () -> live.grid().rows() == 4);

        robot.push(KeyCode.SPACE).push(KeyCode.ENTER);
        expectCaption("1 value in 2 rows");
    }

    @Test
    void detailsFollowTheSelectedRowsAlsoAfterARestart() throws IOException {
        dropTrades();
        OpenTable trades = get(live::table);
        run("names <- data.table(symbol = c(\"ORCA\", \"WREN\", \"YAK\"))");
        perform("details.show");
        live.await("the choices", () -> robot.lookup(".palette").tryQuery().isPresent());
        robot.push(KeyCode.ENTER);
        live.await("the details", () -> trades.grid().rows() == 2);
        act(() -> live.grid().focus(1, 0, true));
        live.await("the details of two rows", () -> trades.grid().rows() == 3);
        act(() -> live.grid().focus(2, 0, false));
        live.await("no details", () -> trades.grid().rows() == 0);
        save(folder.resolve("linked.furrow"));

        restart();
        OpenTable again = get(() -> live.bench.tables().tab("trades"));
        live.await("the first row's details", () -> again.grid().rows() == 2 && live.isFilled());
        act(() -> live.stage
                .getScene()
                .lookup(".detail-bar")
                .getParent()
                .lookup(".cells")
                .getParent()
                .requestFocus());
        assertThat(get(() -> live.window.pane().orElseThrow().table())).isEqualTo(again);
        clickButton("Stop showing details");
        live.await("all trades", () -> again.grid().rows() == 4);
    }
}
