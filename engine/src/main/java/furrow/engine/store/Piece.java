package furrow.engine.store;

import furrow.engine.memory.Region;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Up to a batch of staged rows: a {@link Block} for each column, and last their directory. Columns past its width are
 * missing.
 */
public record Piece(
        int rows, int width, ByteBuffer bytes, @Nullable Region region, Stage stage) {

    public Block block(int column) {
        if (column >= width) {
            return Block.ABSENT;
        }
        byte[] entry = new byte[Block.BYTES];
        bytes.get(bytes.capacity() - Block.BYTES * (width - column), entry);
        return Block.read(entry);
    }
}
