package furrow.app.text;

import furrow.engine.Snapshot;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run of rows few enough to hold as text. */
public record RowBlock(long from, int count) {
    private static final int CELLS = 1 << 16;

    /** The blocks of a range of rows, in order, for a table of this width. */
    public static List<RowBlock> covering(long from, long to, int width) {
        int step = Math.max(1, CELLS / Math.max(1, width));
        List<RowBlock> blocks = new ArrayList<>();
        for (long row = from; row < to; row += step) {
            blocks.add(new RowBlock(row, (int) Math.min(step, to - row)));
        }
        return blocks;
    }

    public @Nullable String[] cells(Snapshot snapshot, int column, ZoneId zone) {
        return snapshot.cells(column, from, count, zone);
    }

    /** The exact texts of some neighbouring columns, row by row. */
    public List<@Nullable String[]> rows(Snapshot snapshot, int firstColumn, int width, ZoneId zone) {
        List<@Nullable String[]> rows = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            rows.add(new @Nullable String[width]);
        }
        for (int column = 0; column < width; column++) {
            @Nullable String[] cells = cells(snapshot, firstColumn + column, zone);
            for (int row = 0; row < count; row++) {
                rows.get(row)[column] = cells[row];
            }
        }
        return rows;
    }
}
