package furrow.engine;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.Mark;
import furrow.engine.column.ValueText;
import furrow.engine.error.Causes;
import furrow.engine.memory.Lease;
import furrow.engine.table.Table;
import java.time.ZoneId;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A table that stays readable until this is closed, whatever the session does meanwhile. A bare value or vector is
 * a table of one column, {@code V1}. Once it is closed, its methods throw {@link IllegalStateException}.
 */
public final class Snapshot implements AutoCloseable {
    private final Table table;
    private final Lease lease;
    private volatile boolean closed;

    /** Holds a table whose memory is alive at this moment, such as that of another open snapshot. */
    public Snapshot(Table table) {
        this.table = table;
        lease = Lease.of(table::regions);
    }

    /** The table. Using its rows after the last snapshot or variable has let go of them throws. */
    public Table table() {
        if (closed) {
            throw new IllegalStateException("this Result or Snapshot is closed. Read it before you close it.");
        }
        if (table.store() != null) {
            table.store().requireWhole();
        }
        return table;
    }

    /** The exact texts of some rows of a column, with null for a missing value. Instants are shown in the zone. */
    public @Nullable String[] cells(int column, long fromRow, int count, ZoneId zone) {
        return read(column, fromRow, count, own -> ValueText.of(own, fromRow, count, zone));
    }

    /** The marks of some rows of a column, with null for a cell that has none. */
    public @Nullable Mark[] marks(int column, long fromRow, int count) {
        return read(column, fromRow, count, own -> Mark.of(own, fromRow, count));
    }

    private <T> T read(int column, long fromRow, int count, Function<Column, T> reader) {
        Objects.checkFromIndexSize(fromRow, count, table().rows());
        try (Lease reading = Lease.forReading()) {
            table.column(column).regions(reading::hold);
            return reader.apply(table.column(column));
        } catch (InternalError e) {
            throw Causes.ofMappingFault(e);
        }
    }

    /** The 64 bits of a cell that is not text, as {@link furrow.engine.column.DataType} describes them; nothing if it is missing. */
    public OptionalLong bits(int column, long row) {
        Batch cell = new Batch(1);
        table().column(column).read(Objects.checkIndex(row, table().rows()), 1, cell);
        return cell.isMissing(0) ? OptionalLong.empty() : OptionalLong.of(cell.values[0]);
    }

    @Override
    public void close() {
        closed = true;
        lease.close();
    }
}
