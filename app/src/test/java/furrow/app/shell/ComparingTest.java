package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.clean.FormSheet;
import furrow.engine.column.Mark;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ComparingTest extends StepsFixture {
    @Test
    void twoFilesAreComparedByASuggestedKeyAndTheCountsFilterTheRows() throws IOException {
        open("march.csv", "kind,id,price,old\nnut,1,2.5,x\nnut,2,3,x\npin,3,1,x\n");
        open("april.csv", "kind,id,price\nnut,2,3.5\npin,3,1\npin,4,7\n");
        perform("combine.compare");
        FormSheet sheet = robot.lookup(".clean").query();
        live.await(
                "the comparison",
                () -> sheet.model().progress().get().isEmpty()
                        && sheet.model().outcome().get().remarks().toString().contains("1 row changed"));
        assertThat(get(() -> sheet.model().outcome().get().edit().statement()))
                .isEqualTo("changes <- compareTables(march, april, by = \"id\", brief = TRUE)");
        act(() -> sheet.model().apply());
        awaitRows("removed|1|nut|NA|2.5", "changed|2|nut|3|3.5", "added|4|pin|NA|7.0");
        assertThat(get(() -> live.grid().mark(1, 4))).isEqualTo(Mark.CHANGED);
        assertThat(robot.lookup(".comparison-bar .cautions").queryLabeled().getText())
                .isEqualTo("Only in the old table: old.");

        settle();
        robot.clickOn("1 added");
        awaitRows("added|4|pin|NA|7");
        assertThat(get(() -> live.grid().mark(0, 4))).isEqualTo(Mark.ADDED);
    }
}
