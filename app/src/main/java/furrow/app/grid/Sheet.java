package furrow.app.grid;

import furrow.engine.Snapshot;
import furrow.engine.table.Table;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A table made ready to be shown: a snapshot, with a format and a width for each column. It is made in the
 * background, because that reads rows; whoever holds it closes it.
 */
public final class Sheet implements AutoCloseable {
    private final Snapshot snapshot;
    private final Table table;
    private final ZoneId zone;
    private final @Nullable Outline outline;
    private final List<Snapshot> held = new ArrayList<>();
    private final List<Heading> headings;

    /** Takes over the snapshot. */
    public Sheet(Snapshot snapshot, ZoneId zone) {
        this(snapshot, zone, null, null);
    }

    /** Takes over the snapshot of a report, and holds the tables of its outline, which are alive at this moment. */
    public Sheet(Snapshot snapshot, ZoneId zone, Outline outline) {
        this(snapshot, zone, outline, null);
    }

    private Sheet(Snapshot snapshot, ZoneId zone, @Nullable Outline outline, @Nullable List<Heading> known) {
        this.snapshot = snapshot;
        this.zone = zone;
        this.outline = outline;
        try {
            table = snapshot.table();
            if (outline != null) {
                outline.tables().forEach(part -> held.add(new Snapshot(part)));
            }
            headings = known != null ? known : new Headings(snapshot, zone, outline).read();
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /** The table, for its size, names and identity, which outlast the sheet. The window's thread never reads its rows. */
    public Table table() {
        return table;
    }

    /** The table without its rows of totals. It has the same columns, and is alive as long as the sheet. */
    public Table leaves() {
        return outline == null ? table : outline.leaves();
    }

    /** Nothing unless the sheet is a report. */
    public Optional<Outline> outline() {
        return Optional.ofNullable(outline);
    }

    /** The {@linkplain Outline#depths depths} of some rows, or none unless the sheet is a report. It reads rows. */
    public int[] depths(long from, int count) {
        if (outline == null) {
            return new int[0];
        }
        try (Snapshot depths = new Snapshot(outline.depths())) {
            return LongStream.range(from, from + count)
                    .mapToInt(row -> (int) depths.bits(0, row).orElseThrow())
                    .toArray();
        }
    }

    /** What stands in a cell in place of a key that its row of totals lacks. It reads rows. */
    public Optional<String> label(int position, long row) {
        return outline().map(report -> report.label(position, depths(row, 1)[0]));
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

    /** Like {@link #borrow}, for work that also needs the outline. */
    public Sheet share() {
        return new Sheet(borrow(), zone, outline, headings);
    }

    /** The snapshot itself, for a reader that is done before the sheet is closed. */
    public Snapshot snapshot() {
        return snapshot;
    }

    @Override
    public void close() {
        snapshot.close();
        held.forEach(Snapshot::close);
    }
}
