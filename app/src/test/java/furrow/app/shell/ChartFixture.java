package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;

import furrow.app.chart.ChartState;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;

/** A window whose selected table is charted. */
abstract class ChartFixture extends WindowFixture {
    static ChartState chart(String kind, String x, String... y) {
        return ChartState.NONE.with(draft -> {
            draft.kind = kind;
            draft.x = x;
            draft.y = List.of(y);
        });
    }

    void restore(ChartState state) {
        act(() -> {
            live.bench.charts().state(live.table()).set(state);
            live.table().charting().set(true);
        });
    }

    ChartState state() {
        return get(() -> live.bench.charts().state(live.table()).get());
    }

    /** Chooses in one of the chart's lists. */
    void choose(String list, String item) {
        act(() -> robot.lookup(".chart-view " + list).<ComboBox<String>>query().setValue(item));
    }

    String tip() {
        return get(() -> robot.lookup(".plot .tip").<Label>query().getText());
    }

    /** All bars of a series are one shape, and those of texts lie one under the other. */
    Point2D firstBar() {
        Bounds bars = bounds(".picture .bar");
        return new Point2D(bars.getCenterX(), bars.getMinY() + 3);
    }

    Bounds bounds(String selector) {
        return get(() -> {
            Node node = live.stage.getScene().lookup(selector);
            return node.localToScreen(node.getLayoutBounds());
        });
    }

    void expectCaption(String caption) {
        live.await(
                caption,
                () -> live.bench.charts().caption().equals(Optional.of(caption))
                        && live.bench.activities().running().isEmpty()
                        && layOut(live.stage.getScene()));
    }
}
