package furrow.app.tables;

import furrow.app.grid.Arrangement;
import furrow.app.grid.GridModel;
import furrow.app.grid.Sheet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    /** The layouts that are not in use: under its name that of each pivot, and under none that of the rows. */
    private final Map<Optional<String>, Arrangement> shelved = new HashMap<>();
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

    /** The layout of the pivot with a name, which may be empty, or without one of the table's own columns. */
    Arrangement layout(Optional<String> pivot) {
        Arrangement layout =
                pivot.equals(pivotOf(shown.get())) ? grid.arrangement() : shelved.getOrDefault(pivot, Arrangement.NONE);
        for (ColumnChanges change : changes) {
            layout = layout.renamed(change::nameOf);
        }
        return layout;
    }

    /** Replaces all layouts. */
    void layOut(Map<Optional<String>, Arrangement> layouts) {
        changes.clear();
        shelved.clear();
        shelved.putAll(layouts);
        grid.arrange(shelved.getOrDefault(pivotOf(shown.get()), Arrangement.NONE));
    }

    /** Gives the pivot of one name the layout of another. */
    void copyLayout(String from, String to) {
        shelved.put(Optional.of(to), layout(Optional.of(from)));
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
        shelved.put(pivotOf(shown.get()), Arrangement.NONE);
        for (Optional<String> pivot : List.copyOf(shelved.keySet())) {
            shelved.put(pivot, layout(pivot));
        }
        changes.clear();
        Arrangement arrangement = shelved.getOrDefault(pivotOf(rows), Arrangement.NONE);
        if (!sameQuestion) {
            arrangement = NumberFormats.handedDown(
                    shelved.getOrDefault(Optional.empty(), Arrangement.NONE),
                    arrangement,
                    sheet,
                    shown.get().pivot(),
                    rows.pivot());
        }
        Map<String, String> typed = new HashMap<>();
        rows.shownFilters().stream()
                .filter(filter -> !filter.typed().isEmpty())
                .forEach(filter -> typed.put(filter.column(), filter.typed()));
        boolean otherColumns = !rows.pivot().asksTheSameAs(shown.get().pivot());
        shown.set(rows);
        query.set(script);
        GridModel.Marks marks = new GridModel.Marks(rows.sort(), typed, rows.sought());
        if (sameQuestion) {
            grid.showInPlace(sheet, marks, arrangement);
        } else {
            grid.show(sheet, marks, arrangement);
            if (otherColumns) {
                grid.goToStart();
            }
        }
    }

    private static Optional<String> pivotOf(RowQuery rows) {
        return Optional.of(rows.pivot().name()).filter(_ -> rows.pivot().groups());
    }
}
