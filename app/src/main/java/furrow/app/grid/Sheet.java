package furrow.app.grid;

import furrow.app.text.CellFormat;
import furrow.app.text.RowBlock;
import furrow.engine.Snapshot;
import furrow.engine.column.DataType;
import furrow.engine.table.Table;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table made ready to be shown: a snapshot, with a format and a width for each column. It is made in the
 * background, because that reads rows; whoever holds it closes it.
 */
public final class Sheet implements AutoCloseable {
    private static final int SAMPLED_CELLS = 20_000;
    private static final int MOST_SAMPLED_ROWS = 256;
    private static final int GUESSED_TEXT = 16;

    /** Of the columns that are still in a file, those that a small window will show are read while it is laid out. */
    private static final int CELLS_IN_VIEW = 120;

    private static final long MOST_BYTES_READ = 2 << 20;
    static final int WIDEST_TEXT = 40;

    private final Snapshot snapshot;
    private final Table table;
    private final ZoneId zone;
    private final List<Heading> headings = new ArrayList<>();

    /**
     * What is known of a column before it is scrolled to.
     *
     * @param width in character cells
     * @param guessed whether its first rows are still in a file, so that the width waits for the first cells shown
     */
    record Heading(String name, CellFormat format, int width, boolean guessed) {}

    /** Takes over the snapshot. */
    public Sheet(Snapshot snapshot, ZoneId zone) {
        this.snapshot = snapshot;
        this.zone = zone;
        try {
            table = snapshot.table();
            int wanted = Math.clamp(SAMPLED_CELLS / Math.max(1, table.width()), 2, MOST_SAMPLED_ROWS);
            RowBlock sample = new RowBlock(0, (int) Math.min(table.rows(), wanted));
            int placed = 0;
            for (int column = 0; column < table.width(); column++) {
                DataType type = table.column(column).type();
                long affordable = placed < CELLS_IN_VIEW ? MOST_BYTES_READ : 1;
                boolean guessed = table.column(column).unreadBytes(0, sample.count(), affordable) >= affordable;
                @Nullable String[] cells = guessed ? new String[0] : sample.cells(snapshot, column, zone);
                CellFormat format = CellFormat.of(type, cells);
                int width = guessed && type.isText() ? GUESSED_TEXT : Math.min(WIDEST_TEXT, format.width(cells));
                headings.add(new Heading(table.names().get(column), format, width, guessed));
                placed += Math.max(width, table.names().get(column).length()) + ColumnLayout.PADDING;
            }
        } catch (RuntimeException | Error e) {
            snapshot.close();
            throw e;
        }
    }

    /** The table, for its size, names and identity, which outlast the sheet. The window's thread never reads its rows. */
    public Table table() {
        return table;
    }

    public ZoneId zone() {
        return zone;
    }

    List<Heading> headings() {
        return headings;
    }

    /** A hold on the table that outlasts this sheet, for one piece of background work. */
    public Snapshot borrow() {
        return new Snapshot(table);
    }

    /** The snapshot itself, for a reader that is done before the sheet is closed. */
    Snapshot snapshot() {
        return snapshot;
    }

    @Override
    public void close() {
        snapshot.close();
    }
}
