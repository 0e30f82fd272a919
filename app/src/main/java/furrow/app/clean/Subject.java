package furrow.app.clean;

import furrow.app.grid.CellRange;
import furrow.app.grid.SortOrder;
import furrow.app.steps.Edit;
import furrow.app.tables.RowQuery;
import furrow.app.text.QueryText;
import furrow.engine.Snapshot;
import furrow.engine.Variable;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What an action is on: a variable's table, and what its tab shows and has selected.
 *
 * @param table for its names, types and size only
 * @param columns the selected ones, from left to right
 * @param focus the position in the table of the column that has the focus
 * @param shownRows how many rows the view has
 * @param sheet lends those rows. After an edit they stay where they are, so the query may no longer give them
 * @param others the other tables that are in memory
 */
public record Subject(
        String name,
        Table table,
        List<String> columns,
        int focus,
        RowQuery view,
        long shownRows,
        Supplier<Snapshot> sheet,
        CellRange selection,
        List<Variable> others) {

    /** The variable as a statement writes it. */
    String variable() {
        return QueryText.name(name);
    }

    Edit edit(String statement, String words) {
        return Edit.of(name, words, statement);
    }

    /** The query that gives the rows of the view. */
    String shown() {
        return view.script(name, table);
    }

    /** The end of a sentence about the view's sort, if it has one. */
    String inShownOrder() {
        return view.sort().isEmpty()
                ? ""
                : ", in the order of "
                        + Statements.listed(
                                view.sort().stream().map(SortOrder::column).toList());
    }

    /** The column that has the focus. */
    String column() {
        return only(table.names().get(focus));
    }

    DataType type(String column) {
        return table.column(table.position(column)).type();
    }

    /** The selected columns that are of some type. */
    List<String> selected(Predicate<DataType> wanted) {
        return columns.stream()
                .map(this::only)
                .filter(column -> wanted.test(type(column)))
                .toList();
    }

    /** The name, numbered if a column has it. */
    String freeName(String wanted) {
        return Stream.iterate(1, number -> number + 1)
                .map(number -> number == 1 ? wanted : wanted + "_" + number)
                .filter(free -> table.position(free) < 0)
                .findFirst()
                .orElseThrow();
    }

    /** A typed name, which no column may have. */
    String newName(String typed) {
        String stripped = typed.strip();
        if (stripped.isEmpty()) {
            throw FurrowException.name("a column needs a name");
        }
        if (table.position(stripped) >= 0) {
            throw FurrowException.name("there is already a column named " + stripped + ". Choose another name.");
        }
        return stripped;
    }

    /** The names of the other tables, of which there must be one. */
    List<String> otherNames() {
        if (others.isEmpty()) {
            throw FurrowException.value("this needs a second table. Open its file first.");
        }
        return others.stream().map(Variable::name).toList();
    }

    boolean isRepeated(String column) {
        return table.names().indexOf(column) != table.names().lastIndexOf(column);
    }

    private String only(String column) {
        if (isRepeated(column)) {
            throw FurrowException.name("two columns are named " + column + ". Rename one first.");
        }
        return column;
    }
}
