package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.clean.FormSheet;
import java.io.IOException;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class CleaningTest extends StepsFixture {
    @Test
    void aFormulaIsCompletedAndAppliedByTheKeyboard() throws IOException {
        open("sales.csv", "Unit Price,Qty\n1.5,2\n4,3\n");
        perform("column.formula");
        type("Un");
        awaitCompletions(true);
        robot.push(KeyCode.ESCAPE);
        awaitCompletions(false);
        type("i");
        awaitCompletions(true);
        robot.push(KeyCode.ENTER);
        type("*2");
        robot.push(KeyCode.ENTER);
        live.await("the column", () -> live.grid().columns() == 3);
        assertThat(value("sales")).isEqualTo("Unit Price,Qty,formula 1.5,2,3 4,3,8");
    }

    @Test
    void deletingAllThatAFilterShowsBringsTheOtherRowsBack() throws IOException {
        open("sales.csv", "item,n\n\" pen \",1\nTotal,3\nink,2\n");
        perform("values.trim");
        live.await("the count", () -> live.bench.notices().status().get().endsWith("1 cell changed"));
        act(() -> live.table().clicks().filter("item", "total", false));
        live.await("the filter", () -> live.grid().rows() == 1);
        perform("records.delete");
        FormSheet sheet = robot.lookup(".clean").query();
        live.await("the trial", () -> sheet.model().progress().get().isEmpty());
        robot.push(KeyCode.ENTER);
        live.await("the other rows", () -> live.grid().rows() == 2);
        assertThat(value("sales")).isEqualTo("item,n pen,1 ink,2");
        assertThat(get(sheet::getScene)).isNull();
        assertThat(notices()).isEmpty();
    }

    private void awaitCompletions(boolean shown) {
        live.await(
                "the completions", () -> robot.lookup(".completions").tryQuery().isPresent() == shown);
    }
}
