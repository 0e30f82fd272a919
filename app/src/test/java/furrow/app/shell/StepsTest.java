package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.steps.Edit;
import java.io.IOException;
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
}
