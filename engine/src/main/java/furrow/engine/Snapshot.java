package furrow.engine;

import furrow.engine.column.ValueText;
import furrow.engine.error.Causes;
import furrow.engine.memory.Lease;
import furrow.engine.memory.Region;
import furrow.engine.table.Table;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A table that stays readable until this is closed, whatever the session does meanwhile. A bare value or vector is
 * a table of one column, {@code V1}.
 */
public final class Snapshot implements AutoCloseable {
    private final Table table;
    private final Lease lease = new Lease();

    /** Holds a table whose memory is alive at this moment, such as that of another open snapshot. */
    public Snapshot(Table table) {
        this.table = table;
        table.regions(lease::hold);
    }

    /** The table. Reading it after {@link #close} is a bug. */
    public Table table() {
        return table;
    }

    /** The exact texts of some rows of a column, with null for a missing value. Instants are shown in the zone. */
    public @Nullable String[] cells(int column, long fromRow, int count, ZoneId zone) {
        Objects.checkFromIndexSize(fromRow, count, table.rows());
        table.column(column).regions(Region::requireWhole);
        try {
            return ValueText.of(table.column(column), fromRow, count, zone);
        } catch (InternalError e) {
            throw Causes.ofMappingFault(e);
        }
    }

    @Override
    public void close() {
        lease.close();
    }
}
