package furrow.engine.store;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import furrow.engine.column.Batch;
import furrow.engine.memory.Region;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Up to a batch of staged rows: a {@link Block} for each column, and last their directory. Columns past its width are
 * missing.
 */
public record Piece(
        int rows, int width, MemorySegment bytes, @Nullable Region region) {

    public Block block(int column) {
        if (column >= width) {
            return Block.ABSENT;
        }
        long[] words = new long[Block.WORDS];
        long at = bytes.byteSize() - 8L * Block.WORDS * (width - column);
        MemorySegment.copy(bytes, JAVA_LONG_UNALIGNED, at, words, 0, Block.WORDS);
        return Block.unpack(words);
    }

    /** Fills the batch with some of a block's values, as they were staged. */
    void read(Block block, int first, int count, Batch out) {
        out.reset(count);
        if (block.form() == Block.Form.MISSING) {
            out.setAllMissing();
            return;
        }
        block.encoding().unpack(bytes.asSlice(block.offset()), first, out);
        if (block.bounds().missing()) {
            long[] mask = new long[Math.ceilDiv(rows, 64) + 1];
            MemorySegment.copy(bytes, JAVA_LONG_UNALIGNED, block.maskOffset(rows), mask, 0, mask.length - 1);
            for (int word = 0, at = first >>> 6; word < out.words(); word++, at++) {
                out.missing[word] = mask[at] >>> first | mask[at + 1] << 1 << (63 - first);
            }
            out.clipMask(out.missing);
            out.hasMissing = true;
        }
    }

    /** How many bytes of plain text come before a row of the block. */
    long textBefore(Block block, int row, Batch scratch) {
        if (row == 0 || block.form() != Block.Form.PLAIN) {
            return 0;
        }
        read(block, row - 1, 1, scratch);
        return scratch.values[0];
    }
}
