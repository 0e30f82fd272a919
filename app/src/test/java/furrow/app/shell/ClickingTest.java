package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.grid.GridModel;
import furrow.app.grid.GridView;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.geometry.Bounds;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.controlsfx.control.RangeSlider;
import org.junit.jupiter.api.Test;

/** Exploring a table without typing a query. */
class ClickingTest extends WindowFixture {
    private static final String FILLS = """
            sym,side,size,ts
            ORCA,buy,10,2024-03-04T09:30:10Z
            LYNX,sell,200,2024-03-04T09:31:00Z
            ORCA,sell,30,2024-03-04T09:34:59Z
            ORCA,,400,2024-03-04T09:35:00Z
            WREN,buy,50,2024-03-04T09:41:00Z
            """;

    @Test
    void typedFiltersAddUpAreRemovedOneByOneAndCanBeReturnedTo() throws IOException {
        open("fills.csv", FILLS);
        robot.clickOn(filterBox(0).getMinX() + 8, filterBox(0).getCenterY());
        type("orca");
        robot.push(KeyCode.TAB).push(KeyCode.TAB);
        type(">big");
        robot.push(KeyCode.ENTER);
        assertThat(get(robot.lookup(".filter-hint").<Label>query()::getText)).startsWith("\"big\" is not a number");
        robot.eraseText(3);
        type("20");
        robot.push(KeyCode.ENTER);
        expect("fills[sym %ilike% \"orca\" & size > 20]", 2, "30", "400");

        robot.clickOn(named("Remove sym orca"));
        expect("fills[size > 20]", 2, "200", "30", "400", "50");
        robot.clickOn(named("Back"));
        expect("fills[sym %ilike% \"orca\" & size > 20]", 2, "30", "400");
        robot.push(KeyCode.ALT, KeyCode.RIGHT);
        expect("fills[size > 20]", 2, "200", "30", "400", "50");

        run("fills[, size := size * 10]");
        expect("fills[size > 20]", 2, "100", "2000", "300", "4000", "500");
    }

    @Test
    void valuesAreTickedARangeIsSlidAndACellIsDropped() throws IOException {
        open("fills.csv", FILLS);
        robot.clickOn(filterBox(1).getMaxX() - 8, filterBox(1).getCenterY());
        robot.clickOn(named("buy, 2 rows")).clickOn(named("NA, 1 row"));
        expect("fills[side %in% c(\"buy\", NA)]", 2, "10", "400", "50");
        robot.clickOn("Drop");
        expect("fills[!(side %in% c(\"buy\", NA))]", 2, "200", "30");
        robot.clickOn("Clear").push(KeyCode.ESCAPE);
        expect("", 2, "10", "200", "30", "400", "50");

        robot.clickOn(filterBox(2).getMaxX() - 8, filterBox(2).getCenterY());
        RangeSlider slider = (RangeSlider) named("Range of size");
        live.awaitIdle();
        act(() -> slider.setHighValue(0.5));
        expect("fills[size <= 205]", 2, "10", "200", "30", "50");
        robot.push(KeyCode.ESCAPE).clickOn(cell(0, 0), MouseButton.SECONDARY).clickOn("Drop This Value");
        expect("fills[size <= 205 & !(sym %in% \"ORCA\")]", 2, "200", "50");
    }

    @Test
    void aSecondSortKeyIsAddedAndFindLooksInAllColumns() throws IOException {
        open("fills.csv", FILLS);
        robot.clickOn(cell(-1, 0));
        live.awaitCells();
        robot.clickOn(cell(0, 2)).push(KeyCode.ALT, KeyCode.SHIFT, KeyCode.Z);
        expect("fills[order(sym, -size)]", 2, "200", "400", "30", "10", "50");
        shortcut(KeyCode.F);
        type("l");
        robot.push(KeyCode.ENTER);
        expect("fills[sym %ilike% \"l\" | side %ilike% \"l\"][order(sym, -size)]", 2, "200", "30");
    }

    @Test
    void movedAndHiddenColumnsAreCopiedAndSummedAsTheyAreShown() throws IOException {
        open("fills.csv", FILLS);
        robot.drag(cell(-1, 2)).dropTo(cell(-1, 0));
        robot.clickOn(cell(0, 1)).push(KeyCode.ALT, KeyCode.X);
        robot.drag(cell(0, 0)).dropTo(cell(1, 1));
        shortcut(KeyCode.C);
        live.awaitIdle();
        assertThat(get(() -> Clipboard.getSystemClipboard().getString())).isEqualTo("10\tbuy\n200\tsell\n");
        live.await("the totals", () -> live.table().readings().totals().get().equals("Sum 210 · Mean 105 · Count 4"));
        assertThat(get(() -> grid().getAccessibleText())).isEqualTo("side: sell, row 2 of 5");

        robot.clickOn(cell(0, 0)).push(KeyCode.ALT, KeyCode.M);
        live.await(
                "the heat", () -> new GridModel.Span(10, 400).equals(live.grid().heat(0)));
        robot.clickOn(named("Remove 1 hidden"));
        live.awaitCells();
        assertThat(live.rowsInView().getFirst()).isEqualTo("10|ORCA|buy|2024-03-04 09:30:10Z");
    }

    @Test
    void fiveMinuteBarsArePivotedAndACellLeadsToItsRows() throws IOException {
        open("fills.csv", FILLS);
        robot.clickOn(named("Group and pivot"));
        choose("Add a row key", "ts");
        @SuppressWarnings("unchecked")
        ComboBox<String> bin = (ComboBox<String>) named("Bin of ts");
        act(() -> bin.getSelectionModel().select("5 minutes"));
        expect("fills[, .(.N), keyby = .(ts_bin = lowerBin(ts, 5 * MINUTE))]", 1, "3", "1", "1", "5");
        choose("Add a measure", "size");
        robot.clickOn(named("Remove Count of rows"));
        choose("Add a column key", "side");
        String pivot =
                "dcast(fills[, .(sum_size = sum(size, na.rm = TRUE)), keyby = .(ts_bin = lowerBin(ts, 5 * MINUTE), side)],"
                        + " ts_bin ~ side, value.var = \"sum_size\")";
        expect(pivot, 3, "230", "NA", "NA", "230");

        robot.doubleClickOn(cell(0, 3));
        expect("fills[lowerBin(ts, 5 * MINUTE) == \"2024-03-04 09:30:00Z\" & side == \"sell\"]", 2, "200", "30");
        robot.clickOn(named("Back"));
        expect(pivot, 1, "NA", "400", "NA", "400");
        robot.clickOn(cell(1, 1)).push(KeyCode.ENTER);
        expect("fills[lowerBin(ts, 5 * MINUTE) == \"2024-03-04 09:35:00Z\" & is.na(side)]", 2, "400");
    }

    @Test
    void backReturnsToAnEarlierResultOfTheEditor() throws IOException {
        open("fills.csv", FILLS);
        run("size > 100");
        run("fills[, .N, by = sym]");
        robot.clickOn(cell(0, 0)).push(KeyCode.ALT, KeyCode.LEFT);
        expect("", 2, "200", "400");
        robot.push(KeyCode.ALT, KeyCode.RIGHT);
        expect("", 1, "3", "1", "1");
    }

    @Test
    void inTwelveThousandColumnsOneIsFoundFrozenAndReadAsARecord() throws IOException {
        open(
                "wide.csv",
                IntStream.range(0, 4)
                        .mapToObj(row -> IntStream.rangeClosed(1, 12_000)
                                .mapToObj(column -> row == 0 ? "c" + column : Integer.toString(row * 100_000 + column))
                                .collect(Collectors.joining(",", "", "\n")))
                        .collect(Collectors.joining()));
        shortcut(KeyCode.SHIFT, KeyCode.G);
        type("c7777");
        robot.push(KeyCode.ENTER);
        live.awaitCells();
        assertThat(get(() -> grid().getAccessibleText())).isEqualTo("c7777: 107777, row 1 of 3");

        robot.push(KeyCode.ALT, KeyCode.P).push(KeyCode.END);
        live.awaitCells();
        assertThat(get(() -> live.grid().visiblePositions())).startsWith(7776).endsWith(11_998, 11_999);
        robot.clickOn(cell(1, 0));
        assertThat(get(() -> grid().getAccessibleText())).isEqualTo("c7777: 207777, row 2 of 3");

        shortcut(KeyCode.R);
        named("c7777: 207777");
        robot.clickOn(named("Next row")).clickOn(named("Find a field"));
        type("c5000");
        robot.clickOn(named("c5000: 305000"));
        assertThat(get(() -> live.grid().visiblePositions())).startsWith(7776).contains(4999);
    }

    private void open(String name, String text) throws IOException {
        Path file = write(name, text);
        act(() -> live.drop(file));
        live.awaitCells();
    }

    private void choose(String button, String column) {
        robot.clickOn(named(button));
        type(column);
        robot.push(KeyCode.ENTER);
        live.awaitCells();
    }

    /** Waits for a query, and checks one column of its answer. */
    private void expect(String query, int column, String... cells) {
        live.await(query, () -> live.table().query().get().equals(query));
        live.awaitCells();
        assertThat(live.rowsInView().stream().map(row -> row.split("\\|", -1)[column]))
                .containsExactly(cells);
    }

    private Bounds filterBox(int column) {
        cell(-1, column);
        return get(() -> grid().localToScreen(grid().filterBoundsOf(column)));
    }

    private GridView grid() {
        return live.window.pane().orElseThrow().grid();
    }
}
