package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import javafx.geometry.Bounds;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class NestedWindowTest extends WindowFixture {
    @Test
    void aClickUnnestsAListAndAnotherExpandsItsFieldsAsSteps() throws IOException {
        Path file = write("orders.jsonl", """
                {"id": 1, "items": [{"sku": "a", "qty": 1}, {"sku": "b", "qty": 2.50}]}
                {"id": 2, "items": []}
                """);
        act(() -> live.drop(file));
        live.awaitCells();
        shortcut(KeyCode.R);
        named("""
                items: [
                  {
                    "sku": "a",
                    "qty": 1
                  },
                  {
                    "sku": "b",
                    "qty": 2.50
                  }
                ]""");

        clickButtonOf(1);
        awaitRows("1|{\"sku\":\"a\",\"qty\":1}", "1|{\"sku\":\"b\",\"qty\":2.50}", "2|NA");
        robot.clickOn(named("Close the record"));
        clickButtonOf(1);
        awaitRows("1|a|1.0", "1|b|2.5", "2|NA|NA");
        assertThat(get(() -> live.grid().name(2) + " " + live.grid().type(2))).isEqualTo("items.qty double");

        restart();
        awaitRows("1|a|1.0", "1|b|2.5", "2|NA|NA");
    }

    private void clickButtonOf(int column) {
        Bounds header = cell(-1, column);
        robot.clickOn(header.getMinX() + 30, header.getMaxY() - 8);
    }
}
