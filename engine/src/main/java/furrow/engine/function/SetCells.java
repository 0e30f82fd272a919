package furrow.engine.function;

import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import furrow.engine.edit.Edits;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import furrow.engine.value.Vector;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code setcells}, which is what typing and pasting into the grid write. */
final class SetCells {
    private SetCells() {}

    static Table apply(Invocation call, Table table) {
        List<Integer> positions = call.columnsOf(table, "cols");
        if (call.caller().isTrial()) {
            // The rows decide whether a logical column is empty, and so becomes text.
            if (positions.stream().anyMatch(at -> table.column(at).type().equals(DataType.LOGICAL))) {
                throw new Undecided();
            }
            return table;
        }
        long[] rows = rowsOf(call, table);
        List<Vector> values = Values.vectors(Values.items(call.value("values")));
        if (values.size() != 1 && values.size() != positions.size()) {
            throw FurrowException.type("setcells has " + positions.size() + " columns, but values for " + values.size()
                    + ". Give a list with a vector for each column.");
        }
        Table edited = table;
        for (int k = 0; k < positions.size(); k++) {
            List<@Nullable String> texts = textsOf(call, values.get(k % values.size()), rows.length);
            edited = Edits.set(call.job(), edited, positions.get(k), rows, texts, call.zone());
        }
        return edited;
    }

    private static long[] rowsOf(Invocation call, Table table) {
        if (!call.vector("rows").type().isNumber()) {
            throw FurrowException.type(
                    "setcells takes the numbers of rows. For a condition, write DT[condition, column := value].");
        }
        long[] rows = call.integers("rows");
        for (int k = 0; k < rows.length; k++) {
            if (rows[k] < 1 || rows[k] > table.rows()) {
                throw FurrowException.value("there is no row " + rows[k] + ": the table has " + table.rows());
            }
            rows[k]--;
        }
        return rows;
    }

    private static List<@Nullable String> textsOf(Invocation call, Vector values, int rows) {
        if (values.rows() != 1 && values.rows() != rows) {
            throw FurrowException.value(
                    "setcells has " + rows + " rows, but " + values.rows() + " values for a column");
        }
        @Nullable String[] texts = ValueText.of(call.column(values), 0, (int) values.rows(), call.zone());
        return texts.length == 1 ? Collections.nCopies(rows, texts[0]) : Arrays.asList(texts);
    }
}
