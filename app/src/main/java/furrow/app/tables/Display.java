package furrow.app.tables;

import furrow.app.grid.Arrangement;
import furrow.app.grid.GridModel;
import furrow.app.grid.Sheet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** What a tab's grid shows: the answer to a query, with its marks, in the layout of the rows or of the groups. */
final class Display {
    private final GridModel grid;
    private final StringProperty query = new SimpleStringProperty("");
    private final ObjectProperty<RowQuery> shown = new SimpleObjectProperty<>(RowQuery.NONE);

    // The layout that is not in use: that of the groups while rows are shown, and the other way round.
    private Arrangement shelved = Arrangement.NONE;

    /** What has become of the columns since the grid's sheet was made. */
    private final List<ColumnChanges> changes = new ArrayList<>();

    Display(GridModel grid) {
        this.grid = grid;
    }

    GridModel grid() {
        return grid;
    }

    ReadOnlyStringProperty query() {
        return query;
    }

    ReadOnlyObjectProperty<RowQuery> shown() {
        return shown;
    }

    /** The layout of a pivot's answer, or of the table's own columns. */
    Arrangement layout(boolean ofGroups) {
        Arrangement layout = ofGroups == shown.get().pivot().groups() ? grid.arrangement() : shelved;
        for (ColumnChanges change : changes) {
            layout = layout.renamed(change::nameOf);
        }
        return layout;
    }

    void layOut(Arrangement columns, Arrangement groupColumns) {
        boolean grouped = shown.get().pivot().groups();
        changes.clear();
        shelved = grouped ? columns : groupColumns;
        grid.arrange(grouped ? groupColumns : columns);
    }

    /** Notes a change that the next answer will show. */
    void expect(ColumnChanges change) {
        changes.add(change);
    }

    /** Shows an answer. If it is to the same question, of another state of the table, it keeps its place. */
    void present(Sheet sheet, RowQuery rows, String script, boolean sameQuestion) {
        if (sameQuestion && changes.isEmpty() && rows.equals(shown.get()) && script.equals(query.get())) {
            grid.update(sheet);
            return;
        }
        boolean grouped = rows.pivot().groups();
        Arrangement arrangement = layout(grouped);
        shelved = layout(!grouped);
        changes.clear();
        Map<String, String> typed = new HashMap<>();
        rows.shownFilters().stream()
                .filter(filter -> !filter.typed().isEmpty())
                .forEach(filter -> typed.put(filter.column(), filter.typed()));
        shown.set(rows);
        query.set(script);
        GridModel.Marks marks = new GridModel.Marks(rows.sort(), typed, rows.sought());
        if (sameQuestion) {
            grid.showInPlace(sheet, marks, arrangement);
        } else {
            grid.show(sheet, marks, arrangement);
        }
    }
}
