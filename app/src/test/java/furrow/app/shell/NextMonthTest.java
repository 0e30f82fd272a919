package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.clean.FormSheet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** A month's report by mouse and keys alone, and then the next month's. */
class NextMonthTest extends StepsFixture {
    private static final String MARCH = """
            order,Customer,Qty,Price
            1," acme ",2,10
            2,BOLT,1,5
            2,BOLT,1,5
            3,acme,30,10
            """;
    private static final String APRIL = """
            order,Customer,Qty,Price,Note
            7,"bolt ",4,5,late
            7,"bolt ",4,5,late
            8,Acme,1,10,
            9,Cork,6,2,
            """;

    @Test
    void theStepsOfOneMonthMakeTheNextAndRunFromTheCommandLine() throws IOException {
        open("customers.csv", "Customer,Region\nACME,north\nBOLT,south\nCORK,west\n");
        open("sales.csv", MARCH);

        focus(0, 1);
        performAndWait("values.trim");
        performAndWait("values.upper");
        applyForm("combine.lookUp", "");
        applyForm("records.duplicates", "");
        awaitRows("1|ACME|2|10|north", "2|BOLT|1|5|south", "3|ACME|30|10|north");

        focus(2, 2);
        type("3");
        robot.push(KeyCode.ENTER);
        awaitRows("1|ACME|2|10|north", "2|BOLT|1|5|south", "3|ACME|3|10|north");
        applyForm("column.formula", "Qty * Price");
        String march =
                "order,Customer,Qty,Price,Region,formula 1,ACME,2,10,north,20 2,BOLT,1,5,south,5 3,ACME,3,10,north,30";
        assertThat(value("sales")).isEqualTo(march);

        focus(0, 0);
        shortcut(KeyCode.Z);
        shortcut(KeyCode.Z);
        awaitRows("1|ACME|2|10|north", "2|BOLT|1|5|south", "3|ACME|30|10|north");
        shortcut(KeyCode.SHIFT, KeyCode.Z);
        shortcut(KeyCode.SHIFT, KeyCode.Z);
        awaitRows("1|ACME|2|10|north|20", "2|BOLT|1|5|south|5", "3|ACME|3|10|north|30");

        robot.clickOn("Open sales.csv");
        awaitRows("1| acme |2|10", "2|BOLT|1|5", "2|BOLT|1|5", "3|acme|30|10");
        robot.clickOn("Back to the Last Step");
        awaitRows("1|ACME|2|10|north|20", "2|BOLT|1|5|south|5", "3|ACME|3|10|north|30");

        Path file = folder.resolve("report.furrow");
        save(file);
        assertThat(query(file, "sales", List.of())).isEqualTo(march);

        Path next = write("april.csv", APRIL);
        act(() -> live.bench.steps().reviser().changeSource("sales", next));
        awaitReady();
        String april =
                "order,Customer,Qty,Price,Note,Region,formula 7,BOLT,4,5,late,south,20 8,ACME,1,10,,north,10 9,CORK,6,2,,west,12";
        assertThat(value("sales")).isEqualTo(april);
        assertThat(notices()).contains("new: Note", "sales skips the step");
        assertThat(get(() -> List.copyOf(live.bench.stepsModel().lines())))
                .extracting(line -> line.skipped().isEmpty())
                .containsExactly(true, true, true, true, true, false, true);
        save(file);
        Files.delete(folder.resolve("sales.csv"));
        assertThat(query(file, "sales", List.of()))
                .contains("warning: sales skips the step")
                .endsWith(april);
        assertThat(scriptText()).isEmpty();
    }

    private void focus(long row, int column) {
        act(() -> {
            live.grid().focus(row, column, false);
            live.window.pane().orElseThrow().grid().requestFocus();
        });
    }

    /** Opens a form, types into it, and accepts what it proposes. */
    private void applyForm(String action, String typed) {
        live.awaitCells();
        perform(action);
        FormSheet sheet = robot.lookup(".clean").query();
        type(typed);
        live.await(
                "the preview",
                () -> sheet.model().progress().get().isEmpty()
                        && sheet.model().outcome().get().edit() != null);
        act(sheet.model()::apply);
        awaitReady();
    }
}
