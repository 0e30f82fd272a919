package furrow.app.chart;

import furrow.app.tables.OpenTable;
import java.util.Map;
import java.util.WeakHashMap;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The chart of each open table. */
public final class Charts {
    private final Map<OpenTable, ObjectProperty<ChartState>> states = new WeakHashMap<>();

    /** Read it to save a table's chart, and set it to restore one, also while the table is still being imported. */
    public ObjectProperty<ChartState> state(OpenTable table) {
        return states.computeIfAbsent(table, _ -> new SimpleObjectProperty<>(ChartState.NONE));
    }
}
