package furrow.app.text;

import furrow.engine.Snapshot;
import furrow.engine.table.Table;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a table as text, for a preview.
 *
 * @param names those of all columns, like the types
 * @param cells the exact texts of the first {@link #MOST_COLUMNS} columns, row by row
 */
public record TextRows(List<String> names, List<String> types, List<@Nullable String[]> cells) {
    public static final int MOST_COLUMNS = 60;
    public static final TextRows NONE = new TextRows(List.of(), List.of(), List.of());

    public static TextRows of(Snapshot snapshot, int mostRows, ZoneId zone) {
        Table table = snapshot.table();
        return new TextRows(
                table.names(),
                table.columns().stream().map(column -> column.type().toString()).toList(),
                new RowBlock(0, (int) Math.min(mostRows, table.rows()))
                        .rows(snapshot, 0, Math.min(MOST_COLUMNS, table.width()), zone));
    }
}
