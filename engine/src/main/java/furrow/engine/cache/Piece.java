package furrow.engine.cache;

import furrow.engine.memory.Region;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Up to a batch of staged rows: a {@link Block} for each column, and last their directory. A column that is not listed
 * there is missing.
 */
public record Piece(
        int rows, int listed, ByteBuffer bytes, @Nullable Region region, Stage stage) {

    public Block block(int column) {
        int low = 0;
        // The first look finds it if no column is left out.
        for (int high = Math.min(column, listed - 1), at = high; low <= high; at = (low + high) >>> 1) {
            int found = Block.columnAt(bytes, entry(at));
            if (found == column) {
                return listed(at);
            }
            low = found < column ? at + 1 : low;
            high = found < column ? high : at - 1;
        }
        return Block.ABSENT;
    }

    /** The block at this place of the directory. */
    public Block listed(int index) {
        byte[] entry = new byte[Block.BYTES];
        bytes.get(entry(index), entry);
        return Block.read(entry);
    }

    private int entry(int index) {
        return bytes.capacity() - Block.BYTES * (listed - index);
    }
}
