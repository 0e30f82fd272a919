package furrow.app.chart;

import furrow.app.grid.Sheet;
import furrow.app.tables.OpenTable;
import furrow.engine.table.Table;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows that a tab shows, in whichever order is the quickest to read. It belongs to the window's thread. */
public final class ShownRows {
    private final OpenTable table;
    private @Nullable Sheet sheet;
    private @Nullable Table rows;

    public ShownRows(OpenTable table) {
        this.table = table;
    }

    /** The same table as long as the rows are the same; none during an import. It is alive at this moment. */
    public Optional<Table> get() {
        Sheet now = table.importing().get() ? null : table.grid().sheet().orElse(null);
        if (!Objects.equals(now, sheet)) {
            sheet = now;
            rows = now == null ? null : table.withoutSort(now.leaves());
        }
        return Optional.ofNullable(rows);
    }

    /** Calls the listener whenever the rows may have changed, which includes all scrolling. */
    public void onChange(Runnable listener) {
        table.grid().onChange(listener);
        table.importing().subscribe((_, _) -> listener.run());
    }
}
