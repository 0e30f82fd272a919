package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.grid.SortOrder;
import furrow.app.journal.Step;
import furrow.engine.column.Mark;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class CellEditingTest extends StepsFixture {
    private static final String STOCK = """
            Stock in March
            id;item;price
            1;nut;2,50
            2;bolt;0,75
            3;nut;9,00
            4;pin;1,25
            """;

    @Test
    void typingHitsTheShownRowWhichStaysInPlaceAndSavingChangesOnlyThat() throws IOException {
        Path file = open("stock.csv", STOCK);
        act(() -> live.table().clicks().sort(new SortOrder("price", true), false));
        awaitRows("3|nut|9.00", "1|nut|2.50", "4|pin|1.25", "2|bolt|0.75");
        focus(0, 2);
        type("cheap");
        robot.push(KeyCode.ENTER);
        assertThat(get(() -> robot.lookup(".cell-editor").query().getAccessibleHelp()))
                .contains("`price` holds numbers, and \"cheap\" is not one");
        robot.push(KeyCode.ESCAPE);
        type("0.1");
        robot.push(KeyCode.ENTER);
        type("7");
        robot.push(KeyCode.ENTER).push(KeyCode.LEFT).push(KeyCode.F2);
        type("; long");
        robot.push(KeyCode.TAB);
        awaitRows("3|nut|0.10", "1|nut|7.00", "4|pin; long|1.25", "2|bolt|0.75");
        assertThat(get(() -> live.grid().mark(0, 2))).isEqualTo(Mark.EDITED);
        assertThat(get(() -> live.grid().mark(2, 2))).isNull();

        saveToSource();
        assertThat(file)
                .hasContent(
                        STOCK.replace("9,00", "0,10").replace("2,50", "7,00").replace("pin", "\"pin; long\""));
        awaitRows("1|nut|7.00", "4|pin; long|1.25", "2|bolt|0.75", "3|nut|0.10");
        assertThat(get(() -> live.grid().mark(0, 2))).isNull();
        assertThat(live.bench.tables().journal().recipe("stock")).hasSize(1);
    }

    @Test
    void aBlockIsPastedWholeOrNotAtAllIntoAViewOfAViewAndComesBack() throws IOException {
        open("stock.csv", STOCK);
        execute("stock <- stock[id > 1]");
        act(() -> live.table().clicks().sort(new SortOrder("id", true), false));
        awaitRows("4|pin|1.25", "3|nut|9.00", "2|bolt|0.75");
        focus(1, 1);
        paste("a\t1\nb\tmuch\n");
        assertThat(notices()).contains("In row 3, `price` holds numbers");
        paste("a\nb\nc\n");
        assertThat(notices()).contains("there is room for 2 rows");
        paste("\"say \"\"hi\"\"\"\t1\r\n\t0.30000000000000004\r\n");
        String edited = "id,item,price 2,,0.30000000000000004 3,\"say \"\"hi\"\"\",1 4,pin,1.25";
        assertThat(value("stock")).isEqualTo(edited);

        restart();
        awaitReady();
        assertThat(value("stock")).isEqualTo(edited);

        write("stock.csv", STOCK.replace("1;nut;2,50\n", "7;cog;1,00\n8;rod;1,00\n"));
        restart();
        awaitReady();
        assertThat(value("stock")).as("other records stand in the edited rows").doesNotContain("hi");
    }

    @Test
    void afterASaveTheImportSettingsFollowTheRowsAndTablesMadeFromItFollowIt() throws IOException {
        Path file = write("stock.csv", "id,secret,n\n1,a,5\n2,b,6\n3,c,7\nTotal,,18\n");
        act(() -> live.bench
                .sources()
                .importAgain(
                        Step.Source.of("", file.toString(), Map.of("drop", List.of("secret"), "nrows", List.of("3")))));
        awaitRows("1|5", "2|6", "3|7");
        execute("stock <- stock[id != 2]; total <- stock[, .(n = sum(n))]");
        for (String typed : List.of("10", "20")) {
            act(() -> live.bench.tables().show("stock"));
            live.awaitCells();
            focus(1, 1);
            paste(typed);
            saveToSource();
        }
        assertThat(file).hasContent("id,secret,n\n1,a,5\n3,c,20\nTotal,,18\n");
        live.await("the total", () -> value("total").equals("n 25"));
        restart();
        awaitReady();
        assertThat(value("stock")).isEqualTo("id,n 1,5 3,20");
    }

    private void saveToSource() {
        perform("save.source");
        settle();
        robot.push(KeyCode.ENTER);
        live.await("the save", () -> live.bench.notices().status().get().startsWith("Saved "));
    }

    private void focus(long row, int column) {
        act(() -> {
            live.grid().focus(row, column, false);
            live.window.pane().orElseThrow().grid().requestFocus();
        });
    }

    private void paste(String text) {
        act(() -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text)));
        performAndWait("cell.paste");
    }
}
