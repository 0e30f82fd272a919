package furrow.app.grid;

import furrow.app.text.CellFormat;
import furrow.app.text.RowBlock;
import furrow.engine.Snapshot;
import furrow.engine.column.DataType;
import furrow.engine.table.Table;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses a format and a width for each column of a sheet, from a sample of its rows. */
final class Headings {
    static final int WIDEST_TEXT = 40;
    private static final int SAMPLED_CELLS = 20_000;
    private static final int MOST_SAMPLED_ROWS = 256;
    private static final int MOST_SPREAD_ROWS = 32;
    private static final int GUESSED_TEXT = 16;
    /** Of the columns that are still in a file, those that a small window will show are read while it is laid out. */
    private static final int CELLS_IN_VIEW = 120;

    private static final long MOST_BYTES_READ = 2 << 20;

    private final Snapshot snapshot;
    private final Table table;
    private final ZoneId zone;
    private final @Nullable Outline outline;
    private final RowBlock firstRows;

    Headings(Snapshot snapshot, ZoneId zone, @Nullable Outline outline) {
        this.snapshot = snapshot;
        this.zone = zone;
        this.outline = outline;
        table = snapshot.table();
        int wanted = Math.clamp(SAMPLED_CELLS / Math.max(1, table.width()), 2, MOST_SAMPLED_ROWS);
        firstRows = new RowBlock(0, (int) Math.min(table.rows(), wanted));
    }

    List<Heading> read() {
        return outline == null ? ofTable() : ofReport(outline.heads());
    }

    private List<Heading> ofTable() {
        List<Heading> headings = new ArrayList<>();
        int placed = 0;
        for (int column = 0; column < table.width(); column++) {
            String name = table.names().get(column);
            DataType type = table.column(column).type();
            long affordable = placed < CELLS_IN_VIEW ? MOST_BYTES_READ : 1;
            boolean guessed = table.column(column).unreadBytes(0, firstRows.count(), affordable) >= affordable;
            @Nullable String[] cells = guessed ? new String[0] : firstRows.cells(snapshot, column, zone);
            CellFormat format = CellFormat.readable(name, type, cells, false);
            if (format.rounds() && table.rows() > firstRows.count()) {
                // The first rows of a sorted column would give all of it the places of its least values.
                @Nullable String[] spread = spread(column);
                format = spread.length > 1
                        ? CellFormat.readable(name, type, spread, true).widenedFor(cells)
                        : format;
            }
            int width = guessed && type.isText() ? GUESSED_TEXT : Math.min(WIDEST_TEXT, format.width(cells));
            headings.add(new Heading(name, Outline.Head.plain(name), format, width, guessed));
            placed += Math.max(width, name.length()) + ColumnLayout.PADDING;
        }
        return headings;
    }

    /** All columns of one figure get one format. */
    private List<Heading> ofReport(List<Outline.Head> heads) {
        List<@Nullable String[]> samples = new ArrayList<>();
        Map<String, List<@Nullable String>> families = new HashMap<>();
        for (int column = 0; column < table.width(); column++) {
            List<@Nullable String> sample = new ArrayList<>();
            Collections.addAll(sample, firstRows.cells(snapshot, column, zone));
            if (table.rows() > firstRows.count()) {
                Collections.addAll(sample, spread(column));
            }
            samples.add(sample.toArray(new @Nullable String[0]));
            families.computeIfAbsent(heads.get(column).family(), _ -> new ArrayList<>())
                    .addAll(sample);
        }
        Map<String, CellFormat> formats = new HashMap<>();
        List<Heading> headings = new ArrayList<>();
        for (int column = 0; column < table.width(); column++) {
            Outline.Head head = heads.get(column);
            DataType type = table.column(column).type();
            CellFormat shared = formats.computeIfAbsent(
                    head.family(),
                    family -> CellFormat.readable(
                            family,
                            type,
                            families.getOrDefault(family, List.of()).toArray(new @Nullable String[0]),
                            head.measure() >= 0));
            @Nullable String[] cells = samples.get(column);
            CellFormat format = head.notation()
                    .map(own -> shared.withAutomatic(own.widenedFor(cells)))
                    .orElse(shared);
            int width = Math.min(WIDEST_TEXT, format.width(cells));
            headings.add(new Heading(table.names().get(column), head, format, width, false));
        }
        return headings;
    }

    /** Cells at even steps from the first row to the last, without those that are still in a file. */
    private @Nullable String[] spread(int column) {
        int count = Math.min(firstRows.count(), MOST_SPREAD_ROWS);
        List<@Nullable String> cells = new ArrayList<>();
        for (int step = 0; step < count; step++) {
            long row = Math.round((double) (table.rows() - 1) * step / (count - 1));
            if (!table.column(column).isUnread(row, row + 1)) {
                cells.add(snapshot.cells(column, row, 1, zone)[0]);
            }
        }
        return cells.toArray(new @Nullable String[0]);
    }
}
