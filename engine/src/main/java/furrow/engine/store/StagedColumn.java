package furrow.engine.store;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.memory.Region;
import furrow.engine.time.Days;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One column of staged pieces, read in the type that the whole column has. Its blocks may be narrower: integers for
 * doubles, dates for timestamps, or a coarser unit. As a {@link Column} it is slow, and meant for previews.
 */
public final class StagedColumn implements Column {
    private final StagedRows rows;
    private final int column;
    private final DataType type;
    private final Dictionary.@Nullable View dictionary;

    /** A text column without a dictionary has plain blocks. */
    public StagedColumn(StagedRows rows, int column, DataType type, @Nullable Dictionary dictionary) {
        this.rows = rows;
        this.column = column;
        this.type = type;
        this.dictionary = dictionary == null ? null : dictionary.view();
    }

    @Override
    public DataType type() {
        return type;
    }

    @Override
    public long rows() {
        return rows.count();
    }

    @Override
    public void read(long from, int count, Batch out) {
        out.reset(count);
        for (int i = 0; i < count; i++) {
            out.values[i] = from + i;
        }
        gather(out);
    }

    @Override
    public void gather(Batch batch) {
        Batch one = batch.child(0);
        batch.pool = null;
        TextBuffer texts = type.isText() ? batch.newTexts() : null;
        for (int i = 0; i < batch.size; i++) {
            if (!batch.isMissing(i)) {
                long row = batch.values[i];
                readPart(row, 1, one);
                batch.values[i] = one.values[0];
                if (one.isMissing(0)) {
                    batch.setMissing(i);
                } else if (texts != null && dictionary != null) {
                    int code = (int) one.values[0];
                    texts.append(
                            dictionary.bytes(),
                            dictionary.ends()[code],
                            dictionary.ends()[code + 1]);
                } else if (texts != null) {
                    byte[] text = plainText(row, 1, one).toArray(JAVA_BYTE);
                    texts.append(text, 0, text.length);
                }
            }
            if (texts != null) {
                texts.endEntry();
            }
        }
    }

    @Override
    public void regions(Consumer<Region> visitor) {
        rows.regions.forEach(visitor);
    }

    Dictionary.@Nullable View dictionary() {
        return dictionary;
    }

    boolean isPlainText() {
        return type.isText() && dictionary == null;
    }

    /** Reads at most so many rows, and stops at the end of a piece. Plain text gives its ends within the piece. */
    void readPart(long from, long most, Batch out) {
        int index = rows.pieceAt(from);
        Piece piece = rows.pieces.get(index);
        Block block = piece.block(column);
        int first = (int) (from - rows.starts[index]);
        piece.read(block, first, (int) Math.min(most, piece.rows() - first), out);
        if (block.form() == Block.Form.VALUES && !block.type().equals(type)) {
            widen(block, out);
        }
    }

    /** The bytes of some plain texts in one piece. */
    MemorySegment plainText(long from, int count, Batch scratch) {
        int index = rows.pieceAt(from);
        Piece piece = rows.pieces.get(index);
        Block block = piece.block(column);
        int first = (int) (from - rows.starts[index]);
        long start = piece.textBefore(block, first, scratch);
        long length = piece.textBefore(block, first + count, scratch) - start;
        return piece.bytes().asSlice(length == 0 ? 0 : block.textOffset(piece.rows()) + start, length);
    }

    /** How many rows, from this one on, lie in the same piece. */
    int restOfPiece(long row) {
        return (int) (rows.starts[rows.pieceAt(row) + 1] - row);
    }

    /** Limits on all stored values. For doubles, only whether any is missing means anything. */
    Bounds range() {
        Bounds range = Bounds.NONE;
        for (Piece piece : rows.pieces) {
            Block block = piece.block(column);
            Bounds bounds = block.bounds();
            long scale = scale(block);
            range = range.union(
                    bounds.isEmpty()
                            ? bounds
                            : new Bounds(bounds.min() * scale, bounds.max() * scale, bounds.missing()));
        }
        return isPlainText() ? Bounds.ofRows(rows(), range.missing()) : range;
    }

    private void widen(Block block, Batch batch) {
        long scale = scale(block);
        long[] values = batch.values;
        for (int i = 0; i < batch.size; i++) {
            values[i] = type.isDouble() ? Double.doubleToRawLongBits((double) values[i]) : values[i] * scale;
        }
    }

    private long scale(Block block) {
        if (!type.hasUnit()) {
            return 1;
        }
        long ticks = type.unit().perSecond() / block.type().unit().perSecond();
        return block.type().is(DataType.Kind.DATE) ? ticks * Days.SECONDS : ticks;
    }
}
