package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;

import furrow.app.chart.ChartState;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.text.Text;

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

    /** The words of the texts that a selector finds, in the order in which they are drawn. */
    List<String> texts(String selector) {
        return get(() -> robot.lookup(selector).queryAll().stream()
                .filter(node -> node instanceof Text && node.getParent().isVisible())
                .map(node -> ((Text) node).getText())
                .toList());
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
                        && !live.stage.getScene().getRoot().isNeedsLayout());
    }
}
