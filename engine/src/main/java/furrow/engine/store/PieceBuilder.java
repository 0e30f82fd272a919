package furrow.engine.store;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import furrow.engine.column.Encoding;
import java.util.Arrays;

/** Packs one batch of each column in turn into a {@link Piece}. Each worker has its own. */
public final class PieceBuilder {
    private static final int USUAL_BYTES = 1 << 16;
    private static final int MOST_KEPT_BYTES = 1 << 24;

    private final Stage stage;
    private byte[] bytes = new byte[USUAL_BYTES];
    private byte[] directory = new byte[16 * Block.BYTES];
    private int length;
    private int width;

    public PieceBuilder(Stage stage) {
        this.stage = stage;
    }

    public void addMissing(int tag) {
        list(new Block(Block.Form.MISSING, DataType.LOGICAL, Block.ABSENT.bounds(), length, tag));
    }

    public void addValues(DataType type, Batch batch, int tag) {
        add(new Block(Block.Form.VALUES, type, Bounds.of(batch, type.isDouble()), length, tag), batch);
    }

    public void addTexts(Cells cells, TextCoder coder) {
        Batch batch = cells.batch;
        Block.Form form = coder.encode(cells);
        if (form != Block.Form.PLAIN) {
            add(new Block(form, DataType.TEXT, Bounds.of(batch, false), length, 0), batch);
            return;
        }
        long end = 0;
        for (int row = 0; row < batch.size; row++) {
            end += cells.to(row) - cells.from(row);
            batch.values[row] = end;
        }
        add(new Block(form, DataType.TEXT, new Bounds(0, end, batch.hasMissing), length, 0), batch);
        reserve(length + end);
        copyTexts(cells);
    }

    public Piece finish(int rows) {
        Piece piece = stage.allocate(rows, width, length + Block.BYTES * width);
        piece.bytes().put(0, bytes, 0, length).put(length, directory, 0, Block.BYTES * width);
        length = 0;
        width = 0;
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

    private void add(Block block, Batch batch) {
        list(block);
        Encoding encoding = block.encoding();
        reserve(length + 8L * (batch.size + batch.words() + 1));
        Packing.pack(encoding, batch.values, batch.size, bytes, length);
        length += batch.size * encoding.width();
        if (block.bounds().missing()) {
            Packing.pack(Encoding.WIDE, batch.missing, batch.words(), bytes, length);
            length += 8 * batch.words();
        }
    }

    private void list(Block block) {
        if (Block.BYTES * width == directory.length) {
            directory = Arrays.copyOf(directory, 2 * directory.length);
        }
        block.write(directory, Block.BYTES * width++);
    }

    private void reserve(long size) {
        if (size > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.toIntExact(size + Math.min(size, MOST_KEPT_BYTES)));
        }
    }
}
