package furrow.engine.io.typed;

import furrow.engine.cache.Cells;
import furrow.engine.cache.Piece;
import furrow.engine.cache.PieceBuilder;
import furrow.engine.column.Batch;
import furrow.engine.column.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes the rows of one chunk from a reader, which sets cells at {@link #row} and then calls {@link #advance}. */
public final class ChunkWriter {
    private static final int CELLS_A_BATCH = 1 << 19;
    private static final int BYTES_A_BATCH = 1 << 24;

    /** This early, starting a chunk again costs less than reading all of it twice. */
    private static final int EARLY_ROWS = 1 << 15;

    private final Fields fields;
    private final int chunk;
    private final long mostRows;
    private final PieceBuilder builder;
    private final Consumer<ChunkWriter> afterBatch;
    private final List<ColumnCells> columns = new ArrayList<>();
    private final Map<String, ColumnCells> byName = new HashMap<>();
    private final List<Piece> pieces = new ArrayList<>();
    private final Cells cells = new Cells();
    private final int[] marks = new int[2 * Batch.ROWS];
    private long rowsBefore;
    private int row;
    private long bytes;
    private long line;
    private boolean stale;

    /** Ends the reading of a chunk early. */
    static final class Stop extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** What a finished chunk leaves: its pieces, and the type that it wrote each column in, null if none. */
    record Written(List<Piece> pieces, long rows, boolean stale, List<@Nullable DataType> types) {}

    ChunkWriter(Fields fields, int chunk, long mostRows, PieceBuilder builder, Consumer<ChunkWriter> afterBatch) {
        this.fields = fields;
        this.chunk = chunk;
        this.mostRows = mostRows;
        this.builder = builder;
        this.afterBatch = afterBatch;
    }

    /** The column that was added at this position. */
    public ColumnCells column(int index) {
        while (columns.size() <= index) {
            columns.add(new ColumnCells(fields.get(columns.size()), this));
        }
        return columns.get(index);
    }

    public ColumnCells column(Field field) {
        return column(field.index);
    }

    /** The column of this name, which is added if it is new. */
    public ColumnCells column(String name) {
        ColumnCells column = byName.get(name);
        if (column == null) {
            column = column(fields.named(name, (long) chunk << 32 | byName.size()).index);
            byName.put(name, column);
        }
        return column;
    }

    @Nullable
    ColumnCells inner(Field owner, List<String> keys) {
        String name = StoredFields.nameFor(owner.index, keys);
        Field field = name == null ? null : fields.inner(name);
        return field == null ? null : column(field.index);
    }

    /** Says where in the source the next row is, if not at its own number. */
    public void atLine(long number) {
        line = number;
    }

    long line() {
        return line;
    }

    /** Where the next row goes in the batch. */
    public int row() {
        return row;
    }

    /** How many rows may be set before advancing; at least one. */
    public int room() {
        return (int) Math.max(1, Math.min(capacity() - row, mostRows - rowsBefore - row));
    }

    public void advance(int rows) {
        row += rows;
        if (rowsBefore + row >= mostRows) {
            throw new Stop();
        }
        if (row >= capacity() || bytes > BYTES_A_BATCH) {
            flush();
            if (stale && rowsBefore <= EARLY_ROWS) {
                throw new Stop();
            }
            afterBatch.accept(this);
        }
    }

    Written finish() {
        flush();
        columns.forEach(ColumnCells::handInFinding);
        return written();
    }

    Written written() {
        List<@Nullable DataType> types = new ArrayList<>();
        columns.forEach(column -> types.add(column.writtenAs()));
        return new Written(List.copyOf(pieces), rowsBefore, stale, types);
    }

    int chunk() {
        return chunk;
    }

    long rowsBefore() {
        return rowsBefore;
    }

    void countBytes(long count) {
        bytes += count;
    }

    void markStale() {
        stale = true;
    }

    private int capacity() {
        return Math.clamp(CELLS_A_BATCH / (columns.size() + 1), 64, Batch.ROWS);
    }

    private void flush() {
        if (row > 0) {
            columns.forEach(column -> column.flush(row, builder, cells, marks));
            pieces.add(builder.finish(row));
            rowsBefore += row;
            row = 0;
            bytes = 0;
        }
    }
}
