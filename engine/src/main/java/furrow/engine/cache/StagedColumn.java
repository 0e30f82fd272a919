package furrow.engine.cache;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.memory.Lease;
import furrow.engine.memory.Region;
import java.nio.ByteBuffer;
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
        try (Lease _ = Lease.of(this::regions)) {
            gatherHeld(batch);
        }
    }

    private void gatherHeld(Batch batch) {
        byte[] scratch = new byte[Part.SCRATCH_BYTES];
        long[] value = new long[1];
        long[] missing = new long[2];
        batch.pool = null;
        TextBuffer texts = type.isText() ? batch.newTexts() : null;
        for (int i = 0; i < batch.size; i++) {
            if (!batch.isMissing(i)) {
                Part part = part(batch.values[i], 1);
                part.readValues(value, scratch);
                batch.values[i] = value[0];
                missing[0] = 0;
                part.markMissing(missing, 0, scratch);
                if (missing[0] != 0) {
                    batch.setMissing(i);
                } else if (texts != null) {
                    appendText(part, (int) value[0], texts);
                }
            }
            if (texts != null) {
                texts.endEntry();
            }
        }
    }

    private void appendText(Part row, int code, TextBuffer texts) {
        if (dictionary != null) {
            texts.append(dictionary.bytes(), dictionary.ends()[code], dictionary.ends()[code + 1]);
        } else {
            ByteBuffer text = row.text();
            byte[] bytes = new byte[text.remaining()];
            text.get(bytes);
            texts.append(bytes, 0, bytes.length);
        }
    }

    @Override
    public void regions(Consumer<Region> visitor) {
        rows.regions.keySet().forEach(visitor);
    }

    Dictionary.@Nullable View dictionary() {
        return dictionary;
    }

    boolean isPlainText() {
        return type.isText() && dictionary == null;
    }

    /** At most so many rows from this one on, up to the end of its piece. */
    Part part(long from, long most) {
        int index = rows.pieceAt(from);
        Piece piece = rows.pieces.get(index);
        int first = (int) (from - rows.starts[index]);
        return new Part(piece, piece.block(column), type, first, (int) Math.min(most, piece.rows() - first));
    }

    /** Limits on the values as they will be stored, how many there are, and how many places doubles have. Plain text is stored as row numbers. */
    record Census(Bounds range, long present, int places) {}

    Census census() {
        Bounds range = Bounds.NONE;
        long present = 0;
        int places = 0;
        for (Piece piece : rows.pieces) {
            Block block = piece.block(column);
            range = block.present() == 0
                    ? range.orMissing(true)
                    : range.union(new Part(piece, block, type, 0, piece.rows()).bounds());
            present += block.present();
            places = Math.max(places, block.places());
        }
        return new Census(isPlainText() ? Bounds.ofRows(rows(), range.missing()) : range, present, places);
    }

    /** For all columns of its table: see {@link StagedRows#releaseBefore}. */
    void releaseBefore(long row) {
        rows.releaseBefore(row);
    }
}
