package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.grid.SortOrder;
import furrow.app.steps.Edit;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StepsTest extends StepsFixture {
    @Test
    void editsRunInOrderAndSayWhatTheyChanged() throws IOException {
        open("t.csv", "id,px\na,1\nb,\nc,3\n");
        act(() -> {
            live.bench.steps().apply(Edit.of("t", "Fix", "t[3, px := 4L]").atRows("3"));
            live.bench.steps().apply(Edit.of("t", "Cap px", "t[px > 2 | is.na(px), px := 2L]"));
        });
        awaitRows("a|1", "b|2", "c|2");
        assertThat(get(() -> live.bench.notices().status().get())).isEqualTo("Cap px: 2 cells changed");
        restart();
        awaitRows("a|1", "b|2", "c|2");
    }

    @Test
    void theViewFollowsItsColumnsAndTheStatusItsTab() throws IOException {
        open("other.csv", "x\n1\n");
        open("t.csv", "id,px,n\na,1,7\nb,2,8\nc,3,9\n");
        act(() -> {
            live.grid().moveColumn(1, 0);
            live.table().clicks().filter("px", ">1", false);
            live.table().clicks().sort(new SortOrder("px", true), false);
        });
        awaitRows("3|c|9", "2|b|8");
        execute("setnames(t, 'px', 'unit price'); t[, n := n * 10]");
        awaitRows("3|c|90", "2|b|80");
        assertThat(get(() -> live.grid().marks().typed())).isEqualTo(Map.of("unit price", ">1"));
        execute("t[, `unit price` := NULL]");
        awaitRows("a|70", "b|80", "c|90");
        assertThat(notices()).isEmpty();

        act(() -> live.bench.tables().show("other"));
        assertThat(get(() -> live.bench.notices().status().get())).startsWith("Opened other");
        act(() -> live.bench.tables().show("t"));
        assertThat(get(() -> live.bench.notices().status().get())).startsWith("3 rows in");
    }
}
