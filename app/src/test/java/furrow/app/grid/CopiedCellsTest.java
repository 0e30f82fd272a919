package furrow.app.grid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.Snapshot;
import furrow.engine.column.ArrayColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.SequenceColumn;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CopiedCellsTest {
    private static final Table TABLE = new Table(
            List.of("=name", "id"),
            List.of(
                    ArrayColumn.ofTexts(Arrays.asList("007", "a\t\"b\"\n<i>", null)),
                    ArrayColumn.of(DataType.INTEGER, 1, Long.MAX_VALUE, -3)));

    @Test
    void plainTextIsQuotedWhereItMustBe() {
        assertThat(copy(TABLE, new CellRange(0, 3, 0, 2), true).plain())
                .isEqualTo("'=name\tid\n007\t1\n\"a\t\"\"b\"\"\n<i>\"\t9223372036854775807\n\t-3\n");
        assertThat(copy(TABLE, new CellRange(1, 2, 0, 1), false).plain()).isEqualTo("a\t\"b\"\n<i>");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "=1+1",
                "+1",
                "-5",
                "@x",
                "  =x",
                "\u00A0+x",
                "\u3000＝x",
                "＋x",
                "－x",
                "＠x",
                "\uFEFF=x",
                "\tx",
                "\rx",
                "\n=x"
            })
    void whatASpreadsheetWouldRunIsGuardedUnlessExact(String text) {
        Table table = new Table(List.of("a"), List.of(ArrayColumn.ofTexts(List.of(text))));
        CellRange cell = new CellRange(0, 1, 0, 1);
        CopiedCells copied = copy(table, cell, false);
        assertThat(copied.plain()).isIn("'" + text, "\"'" + text + '"');
        assertThat(copied.guarded()).isEqualTo(1);
        assertThat(copied.own()).isIn(text + "\n", '"' + text + "\"\n");
        assertThat(copy(table, cell, false, true).plain()).isEqualTo(text);
    }

    @Test
    void aSingleCellHasQuotesOnlyIfItsPartsWouldBeRun() {
        Table table = new Table(
                List.of("a"), List.of(ArrayColumn.ofTexts(List.of("a\t=1", "a\n @b", "\"=1\"", "{\"@id\": -1}\nb"))));
        assertThat(IntStream.range(0, 4)
                        .mapToObj(row -> copy(table, new CellRange(row, row + 1, 0, 1), false)
                                .plain()))
                .containsExactly("\"a\t=1\"", "\"a\n @b\"", "\"\"\"=1\"\"\"", "{\"@id\": -1}\nb");
    }

    @Test
    void aSpreadsheetIsToldWhatIsText() {
        assertThat(copy(TABLE, new CellRange(0, 3, 0, 2), true).html())
                .contains("@'>=name<", "@'>007<", "@'>9223372036854775807<", "<td>1<", "<td>-3<", "&lt;i>");
    }

    @Test
    void tooManyCellsAreRefused() {
        Table huge = new Table(List.of("row"), List.of(new SequenceColumn(1, 3_000_000_000L)));
        assertThatThrownBy(() -> copy(huge, new CellRange(0, huge.rows(), 0, 1), false))
                .hasMessageContaining("at most 1,000,000 cells");
    }

    private static CopiedCells copy(Table table, CellRange range, boolean withNames) {
        return copy(table, range, withNames, false);
    }

    private static CopiedCells copy(Table table, CellRange range, boolean withNames, boolean exact) {
        try (Sheet sheet = new Sheet(new Snapshot(table), ZoneOffset.UTC)) {
            List<Integer> positions = IntStream.range(range.firstColumn(), range.endColumn())
                    .boxed()
                    .toList();
            return CopiedCells.of(sheet, range, positions, withNames, exact).apply(new Monitor("copy"));
        }
    }
}
