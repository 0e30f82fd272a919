package furrow.engine.cache;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import furrow.engine.column.Encoding;
import furrow.engine.column.Places;
import java.util.Arrays;

/** Packs one batch of each column in turn into a {@link Piece}. Each worker has its own. */
public final class PieceBuilder {
    private static final int USUAL_BYTES = 1 << 16;
    private static final int MOST_KEPT_BYTES = 1 << 24;

    private final Stage stage;
    private byte[] bytes = new byte[USUAL_BYTES];
    private byte[] directory = new byte[16 * Block.BYTES];
    private int length;
    private int column;
    private int listed;

    public PieceBuilder(Stage stage) {
        this.stage = stage;
    }

    /** With the tag 0, it takes no room. */
    public void addMissing(int tag) {
        if (tag != 0) {
            list(new Block(Block.Form.MISSING, DataType.LOGICAL, Block.ABSENT.bounds(), column, 0, length, tag, 0));
        }
        column++;
    }

    public void addValues(DataType type, Batch batch, int tag) {
        add(Block.Form.VALUES, type, Bounds.of(batch, type.isDouble()), batch, tag);
    }

    public void addTexts(Cells cells, TextCoder coder) {
        Batch batch = cells.batch;
        Block.Form form = coder.encode(cells);
        if (form != Block.Form.PLAIN) {
            add(form, DataType.TEXT, Bounds.of(batch, false), batch, 0);
            return;
        }
        long end = 0;
        for (int row = 0; row < batch.size; row++) {
            end += cells.to(row) - cells.from(row);
            batch.values[row] = end;
        }
        add(form, DataType.TEXT, new Bounds(0, end, batch.hasMissing), batch, 0);
        reserve(length + end);
        copyTexts(cells);
    }

    public Piece finish(int rows) {
        Piece piece = stage.allocate(rows, listed, length + Block.BYTES * listed);
        piece.bytes().put(0, bytes, 0, length).put(length, directory, 0, Block.BYTES * listed);
        length = 0;
        column = 0;
        listed = 0;
        if (bytes.length > MOST_KEPT_BYTES) {
            bytes = new byte[USUAL_BYTES];
        }
        return piece;
    }

    private void copyTexts(Cells cells) {
        for (int row = 0; row < cells.batch.size; row++) {
            int count = cells.to(row) - cells.from(row);
            System.arraycopy(cells.text, cells.from(row), bytes, length, count);
            length += count;
        }
    }

    private void add(Block.Form form, DataType type, Bounds bounds, Batch batch, int tag) {
        int places = type.isDouble() && !bounds.isEmpty() ? Places.of(batch.values, batch.size) : 0;
        Block block = new Block(form, type, bounds, column++, batch.size - batch.missingCount(), length, tag, places);
        if (block.encoding().counts(type)) {
            Places.toCounts(batch.values, batch.size, places);
        }
        list(block);
        reserve(length + 8L * (batch.size + batch.words() + 1));
        if (block.isSparse(batch.size)) {
            addSparse(block, batch);
            return;
        }
        append(block.encoding(), batch.values, batch.size);
        if (bounds.missing()) {
            append(Encoding.WIDE, batch.missing, batch.words());
        }
    }

    private void addSparse(Block block, Batch batch) {
        long[] values = new long[block.present()];
        long[] rows = new long[values.length];
        for (int row = 0, count = 0; count < values.length; row++) {
            if (!batch.isMissing(row)) {
                values[count] = batch.values[row];
                rows[count++] = row;
            }
        }
        append(block.encoding(), values, values.length);
        append(Block.ROW_NUMBERS, rows, rows.length);
    }

    private void append(Encoding encoding, long[] values, int count) {
        Packing.pack(encoding, values, count, bytes, length);
        length += count * encoding.width();
    }

    private void list(Block block) {
        if (Block.BYTES * listed == directory.length) {
            directory = Arrays.copyOf(directory, 2 * directory.length);
        }
        block.write(directory, Block.BYTES * listed++);
    }

    private void reserve(long size) {
        if (size > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.toIntExact(size + Math.min(size, MOST_KEPT_BYTES)));
        }
    }
}
