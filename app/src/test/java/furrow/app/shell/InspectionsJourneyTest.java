package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.Node;
import org.junit.jupiter.api.Test;

/** Which risk classes fail Chicago's food inspections with a critical violation? Asked by clicks and keys alone. */
class InspectionsJourneyTest extends WindowFixture {
    @Test
    void summaryValueFilterPivotAndDrillDown() {
        Path file = Path.of(System.getProperty("furrow.root"), "../shared/corpus/chicago-food/train_20140830.csv");
        assumeTrue(Files.exists(file), "the public test files are not here");
        act(() -> live.drop(file));
        live.awaitCells();

        chooseColumn("Go to a column, or hide some", "results");
        clickButton("Column summary");
        settle();
        assertThat(get(() -> robot.lookup(".summary .pick").queryAll().stream()
                        .map(Node::getAccessibleText)
                        .toList()))
                .containsExactly(
                        "Missing: 0 (0%)", "Pass: 3,102 (65%)", "Fail: 1,018 (21%)", "Pass w/ Conditions: 655 (14%)");

        pickInSummary("Fail");
        assertThat(query()).isEqualTo("train_20140830[results == \"Fail\"]");
        assertThat(get(() -> live.grid().rows())).isEqualTo(1018);

        clickButton("Close the summary");
        clickButton("Group and pivot");
        chooseColumn("Add a row key", "risk");
        chooseColumn("Add a column key", "criticalFound");
        awaitRows(
                "Risk 1 (High)|513|227|740",
                "Risk 2 (Medium)|153|44|197",
                "Risk 3 (Low)|61|20|81",
                "Total|727|291|1018");
        assertThat(query())
                .startsWith("dcast(train_20140830[results == \"Fail\", .(.N), keyby = .(risk, criticalFound)]");

        robot.doubleClickOn(cell(1, 2));
        live.await("the rows behind the cell", () -> live.grid().rows() == 44);
        assertThat(query())
                .isEqualTo("train_20140830[results == \"Fail\" & risk == \"Risk 2 (Medium)\" & criticalFound == 1]");
    }

    private String query() {
        return get(() -> live.table().query().get());
    }
}
