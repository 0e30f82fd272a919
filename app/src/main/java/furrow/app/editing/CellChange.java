package furrow.app.editing;

import static furrow.app.text.QueryText.vector;

import furrow.app.steps.Edit;
import furrow.app.tables.RowQuery;
import furrow.app.tables.ViewRows;
import furrow.app.text.Figures;
import furrow.app.text.QueryText;
import furrow.app.text.Visible;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import furrow.engine.edit.Edits;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * New values for some cells of a grid, on their way to becoming a step.
 *
 * @param verb what the user did: "Paste"
 * @param firstRow as the grid counts it
 * @param positions those of the columns in the table
 */
record CellChange(String verb, long firstRow, int rows, List<Integer> positions, CellBlock texts) {
    private static final int LONGEST_VALUE = 30;

    /** A little less than a script may have. */
    private static final int LONGEST_STATEMENT = 1_000_000;

    /** The most rows that are checked to be those that the user saw. */
    private static final int MOST_CHECKED = 32;

    /** The step, which names the rows of the table that a view of it shows. It reads rows. */
    Edit toEdit(String variable, Snapshot view, Table table, RowQuery question, Session session, Monitor monitor) {
        long[] numbers = rowsIn(table, view, question, session, monitor);
        String rowList = rows > 1 && IntStream.range(1, rows).allMatch(k -> numbers[k] == numbers[0] + k)
                ? (numbers[0] + 1) + ":" + (numbers[0] + rows)
                : vector(LongStream.of(numbers)
                        .mapToObj(row -> Long.toString(row + 1))
                        .toList());
        ZoneId zone = session.settings().zone();
        List<String> values = IntStream.range(0, positions.size())
                .mapToObj(column -> vector(IntStream.range(0, texts.isSingle() ? 1 : rows)
                        .mapToObj(row -> value(table, row, column, zone))
                        .toList()))
                .toList();
        List<String> names = positions.stream().map(table.names()::get).toList();
        boolean distinct = names.stream()
                .allMatch(name -> table.names().indexOf(name) == table.names().lastIndexOf(name));
        List<String> columns = distinct
                ? names.stream().map(CellChange::quoted).toList()
                : positions.stream()
                        .map(position -> Integer.toString(position + 1))
                        .toList();
        String statement = "setcells(" + QueryText.name(variable) + ", " + rowList + ", " + vector(columns) + ", "
                + (values.size() == 1 ? values.getFirst() : "list(" + String.join(", ", values) + ")") + ")";
        if (statement.length() > LONGEST_STATEMENT) {
            throw FurrowException.limit("one edit takes at most " + Figures.count(LONGEST_STATEMENT, "character")
                    + ". Paste less at a time, or use Paste as Table and Look Up.");
        }
        return Edit.of(variable, words(names, numbers), statement).atRows(rowList);
    }

    private long[] rowsIn(Table table, Snapshot view, RowQuery question, Session session, Monitor monitor) {
        try (Snapshot found = ViewRows.of(view.table(), table, question, session, monitor)) {
            if (found.table().rows() != view.table().rows()
                    || !table.names().equals(view.table().names())) {
                throw overtaken();
            }
            long[] numbers = LongStream.range(firstRow, firstRow + rows)
                    .map(row -> found.bits(0, row).orElseThrow())
                    .toArray();
            if (Edits.rowsShown(view.table(), table) == null) {
                Table shown = view.table().slice(firstRow, Math.min(rows, MOST_CHECKED));
                Table named = Edits.atRows(Edits.numbered(table), found.table().column(0))
                        .slice(firstRow, shown.rows());
                requireSame(shown, named, session.settings().zone());
            }
            return numbers;
        }
    }

    private static void requireSame(Table shown, Table named, ZoneId zone) {
        for (int position = 0; position < shown.width(); position++) {
            if (!Arrays.equals(
                    ValueText.of(shown.column(position), 0, (int) shown.rows(), zone),
                    ValueText.of(named.column(position), 0, (int) shown.rows(), zone))) {
                throw overtaken();
            }
        }
    }

    static FurrowException overtaken() {
        return FurrowException.value("the table changed just then, so no cell was edited. Edit it again.");
    }

    private String value(Table table, int row, int column, ZoneId zone) {
        try {
            return quoted(Edits.exact(table, positions.get(column), texts.cell(row, column), zone));
        } catch (FurrowException misfit) {
            throw new FurrowException(
                    misfit.category(),
                    "nothing was changed. In row " + Figures.count(firstRow + row + 1) + ", " + misfit.getMessage(),
                    misfit);
        }
    }

    private String words(List<String> names, long[] numbers) {
        String where = names.size() == 1 ? Visible.of(names.getFirst()) : Figures.count(names.size(), "column");
        String text = texts.cell(0, 0);
        if (rows > 1 || names.size() > 1) {
            return verb + " " + where + " in " + Figures.count(rows, "row");
        }
        return (text == null
                        ? "Clear " + where
                        : "Set " + where + " to " + Visible.cut(Visible.of(text), LONGEST_VALUE))
                + " in row " + Figures.count(numbers[0] + 1);
    }

    private static String quoted(@Nullable String text) {
        return QueryText.literal(DataType.TEXT, text);
    }
}
