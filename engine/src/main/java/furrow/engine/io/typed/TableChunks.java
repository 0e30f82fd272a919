package furrow.engine.io.typed;

import furrow.engine.column.Batch;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Tables that exist already, as a source: one after the other, each with the columns that it has. */
public final class TableChunks implements Chunks {
    private static final int ROWS = 1 << 18;

    private final List<Slice> slices = new ArrayList<>();
    private long rows;

    private record Slice(Table table, List<Field> fields, long from, long to) {}

    /** One table, for each of whose columns it adds a field of that type. */
    public static TableChunks of(Table table, Fields fields) {
        TableChunks chunks = new TableChunks();
        chunks.add(
                table,
                IntStream.range(0, table.width())
                        .mapToObj(k ->
                                fields.add(table.names().get(k), table.column(k).type()))
                        .toList());
        return chunks;
    }

    /** Adds a table, whose columns go into these fields. */
    public void add(Table table, List<Field> fields) {
        for (long from = 0; from < table.rows(); from += ROWS) {
            slices.add(new Slice(table, fields, from, Math.min(table.rows(), from + ROWS)));
        }
        rows += table.rows();
    }

    @Override
    public int count() {
        return slices.size();
    }

    @Override
    public long expectedRows() {
        return rows;
    }

    @Override
    public void read(int chunk, ChunkWriter out) {
        Slice slice = slices.get(chunk);
        List<ColumnCells> targets =
                slice.fields.stream().map(field -> out.column(field.index)).toList();
        Batch batch = new Batch();
        for (long from = slice.from; from < slice.to; from += batch.size) {
            int count = (int) Math.min(out.room(), slice.to - from);
            for (int k = 0; k < targets.size(); k++) {
                slice.table.column(k).read(from, count, batch);
                copy(batch, slice.table.column(k).type(), targets.get(k), out.row());
            }
            out.advance(count);
        }
    }

    private static void copy(Batch batch, DataType type, ColumnCells cells, int row) {
        if (!type.isText()) {
            cells.setAll(row, type, batch);
            return;
        }
        TextBuffer texts = batch.texts();
        for (int i = 0; i < batch.size; i++) {
            batch.values[i] = (long) texts.start(i) << 32 | texts.length(i);
        }
        cells.setTexts(row, texts.bytes(), batch);
    }
}
