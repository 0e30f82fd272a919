package furrow.app.tables;

import furrow.app.grid.CellRange;
import furrow.app.grid.GridModel;
import furrow.app.grid.Sheet;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import furrow.engine.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The cells of the rows that are selected in a grid, as exact texts by column. It belongs to the window's thread. */
public final class SelectedRows {
    private static final int MOST_ROWS = 1000;

    private final GridModel grid;
    private final Latest reader;
    private final ObjectProperty<List<Map<String, @Nullable String>>> rows = new SimpleObjectProperty<>(List.of());
    private List<String> columns = List.of();
    private List<Object> seen = List.of();

    public SelectedRows(GridModel grid, Activities activities, Notices notices) {
        this.grid = grid;
        reader = new Latest(activities, notices);
        grid.onChange(this::refresh);
    }

    /** The first thousand of them. A row of totals lacks the keys that it adds up. */
    public ReadOnlyObjectProperty<List<Map<String, @Nullable String>>> rows() {
        return rows;
    }

    /** Names the columns to read; with none, nothing is. */
    public void watch(List<String> names) {
        columns = names;
        refresh();
    }

    private void refresh() {
        CellRange range = grid.selection().range();
        Optional<Sheet> sheet = grid.sheet()
                .filter(shown ->
                        !columns.isEmpty() && range.firstRow() < shown.table().rows());
        List<Object> now =
                sheet.isEmpty() ? List.of() : List.of(sheet.get(), columns, range.firstRow(), range.endRow());
        if (now.equals(seen)) {
            return;
        }
        seen = now;
        if (sheet.isEmpty()) {
            reader.cancel();
            rows.set(List.of());
        } else {
            List<String> names = columns;
            int count = (int) Math.min(
                    MOST_ROWS, Math.min(range.endRow(), sheet.get().table().rows()) - range.firstRow());
            reader.ask(
                    sheet.get(),
                    (snapshot, _) -> read(snapshot, sheet.get(), names, range.firstRow(), count),
                    rows::set);
        }
    }

    private static List<Map<String, @Nullable String>> read(
            Snapshot snapshot, Sheet sheet, List<String> names, long from, int count) {
        List<Map<String, @Nullable String>> read = Stream.<Map<String, @Nullable String>>generate(HashMap::new)
                .limit(count)
                .toList();
        int[] depths = sheet.depths(from, count);
        for (String name : names) {
            int position = snapshot.table().position(name);
            @Nullable
            String[] cells = position < 0 ? new String[0] : snapshot.cells(position, from, count, sheet.zone());
            for (int row = 0; row < cells.length; row++) {
                if (depths.length == 0 || sheet.outline().orElseThrow().label(position, depths[row]) == null) {
                    read.get(row).put(name, cells[row]);
                }
            }
        }
        return read;
    }
}
