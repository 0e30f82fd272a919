package furrow.engine.store;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Packs one batch of each column in turn into a {@link Piece}. Each worker has its own. */
public final class PieceBuilder {
    private static final int USUAL_BYTES = 1 << 16;
    private static final int MOST_KEPT_BYTES = 1 << 24;

    private final Stage stage;
    private byte[] bytes = new byte[USUAL_BYTES];
    private long[] directory = new long[16 * Block.WORDS];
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
            end += cells.to[row] - cells.from[row];
            batch.values[row] = end;
        }
        add(new Block(form, DataType.TEXT, new Bounds(0, end, batch.hasMissing), length, 0), batch);
        reserve(length + end);
        copyTexts(cells);
    }

    public Piece finish(int rows) {
        Piece piece = stage.allocate(rows, width, length + 8L * Block.WORDS * width);
        MemorySegment.copy(bytes, 0, piece.bytes(), JAVA_BYTE, 0, length);
        MemorySegment.copy(directory, 0, piece.bytes(), JAVA_LONG_UNALIGNED, length, Block.WORDS * width);
        length = 0;
        width = 0;
        if (bytes.length > MOST_KEPT_BYTES) {
            bytes = new byte[USUAL_BYTES];
        }
        return piece;
    }

    private void copyTexts(Cells cells) {
        for (int row = 0; row < cells.batch.size; row++) {
            int count = cells.to[row] - cells.from[row];
            System.arraycopy(cells.text, cells.from[row], bytes, length, count);
            length += count;
        }
    }

    private void add(Block block, Batch batch) {
        list(block);
        long end = block.textOffset(batch.size);
        reserve(end);
        MemorySegment target = MemorySegment.ofArray(bytes);
        block.encoding().pack(batch, target.asSlice(length), 0);
        if (block.bounds().missing()) {
            MemorySegment.copy(
                    batch.missing, 0, target, JAVA_LONG_UNALIGNED, block.maskOffset(batch.size), batch.words());
        }
        length = (int) end;
    }

    private void list(Block block) {
        if (Block.WORDS * width == directory.length) {
            directory = Arrays.copyOf(directory, 2 * directory.length);
        }
        block.pack(directory, Block.WORDS * width++);
    }

    private void reserve(long size) {
        if (size > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.toIntExact(size + Math.min(size, MOST_KEPT_BYTES)));
        }
    }
}
