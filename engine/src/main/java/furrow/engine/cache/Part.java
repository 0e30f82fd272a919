package furrow.engine.cache;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import furrow.engine.column.Encoding;
import furrow.engine.column.Places;
import furrow.engine.simd.Words;
import furrow.engine.time.Days;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Some consecutive rows of one block, in a column of the given type. */
record Part(Piece piece, Block block, DataType type, int first, int count) {
    /** The size of the scratch array that reading needs. */
    static final int SCRATCH_BYTES = 8 * Batch.ROWS + 8;

    /** Limits on the values of the whole block, in the column's type. */
    Bounds bounds() {
        Bounds own = block.bounds();
        return own.isEmpty() || !isNarrower()
                ? own
                : new Bounds(widenBound(own.min()), widenBound(own.max()), own.missing());
    }

    /** Copies the values as they are staged, if that is how the encoding would write them. */
    boolean copyValues(Encoding encoding, byte[] target, int at) {
        Encoding own = block.encoding();
        boolean alike =
                own.width() == encoding.width() && own.base() == encoding.base() && own.places() == encoding.places();
        if (!alike || block.isSparse(piece.rows()) || block.form() == Block.Form.PLAIN || isNarrower()) {
            return false;
        }
        piece.bytes().get(block.offset() + first * own.width(), target, at, count * own.width());
        return true;
    }

    /** The values in the column's type. Plain text gives where each text ends in the block. */
    void readValues(long[] values, byte[] scratch) {
        Encoding own = block.encoding();
        if (block.isSparse(piece.rows())) {
            long[] present = unpack(own, block.offset(), scratch);
            long[] rows = sparseRows(scratch);
            for (int i = 0; i < rows.length; i++) {
                if (rows[i] >= first && rows[i] < first + count) {
                    values[(int) rows[i] - first] = present[i];
                }
            }
        } else {
            piece.bytes().get(block.offset() + first * own.width(), scratch, 0, count * own.width());
            Packing.unpack(own, scratch, values, count);
        }
        if (isNarrower()) {
            widen(values);
        } else if (own.counts(block.type())) {
            Places.toBits(values, count, own.places());
        }
    }

    /** Sets the bits of the missing rows, from a bit of the mask on. The mask needs a spare word. */
    void markMissing(long[] mask, int firstBit, byte[] scratch) {
        if (!block.bounds().missing()) {
            return;
        }
        if (block.isSparse(piece.rows())) {
            long[] rows = sparseRows(scratch);
            Arrays.fill(scratch, 0, Batch.ROWS / 8, (byte) -1);
            for (long row : rows) {
                scratch[(int) row >>> 3] &= (byte) ~(1 << (row & 7));
            }
        } else {
            piece.bytes().get(block.maskOffset(piece.rows()), scratch, 0, 8 * Math.ceilDiv(piece.rows(), 64));
        }
        for (int done = 0; done < count; done += 64) {
            int at = 8 * ((first + done) >>> 6);
            long bits = Words.at(scratch, at) >>> first | Words.at(scratch, at + 8) << 1 << (63 - first);
            bits &= -1L >>> Math.max(0, 64 - (count - done));
            mask[(firstBit + done) >>> 6] |= bits << firstBit;
            mask[((firstBit + done) >>> 6) + 1] |= bits >>> 1 >>> (63 - firstBit);
        }
    }

    /** The bytes of the rows' plain text. */
    ByteBuffer text() {
        int start = textBefore(first);
        int length = textBefore(first + count) - start;
        return piece.bytes().slice(length == 0 ? 0 : block.textOffset(piece.rows()) + start, length);
    }

    private long[] sparseRows(byte[] scratch) {
        return unpack(
                Block.ROW_NUMBERS,
                block.offset() + block.present() * block.encoding().width(),
                scratch);
    }

    /** A number for each row of a sparse block that has a value. */
    private long[] unpack(Encoding encoding, int offset, byte[] scratch) {
        long[] numbers = new long[block.present()];
        piece.bytes().get(offset, scratch, 0, numbers.length * encoding.width());
        Packing.unpack(encoding, scratch, numbers, numbers.length);
        return numbers;
    }

    private int textBefore(int row) {
        long[] end = {0};
        if (row > 0) {
            new Part(piece, block, type, row - 1, 1).readValues(end, new byte[8]);
        }
        return (int) end[0];
    }

    private boolean isNarrower() {
        return block.form() == Block.Form.VALUES
                && (block.type().kind() != type.kind() || block.type().unit() != type.unit());
    }

    private void widen(long[] values) {
        long scale = scale();
        boolean doubles = type.isDouble();
        for (int i = 0; i < count; i++) {
            values[i] = doubles ? Double.doubleToRawLongBits((double) values[i]) : values[i] * scale;
        }
    }

    private long widenBound(long value) {
        return type.isDouble() ? Bounds.ordered(Double.doubleToRawLongBits((double) value)) : value * scale();
    }

    private long scale() {
        long ticks = type.unit().perSecond() / block.type().unit().perSecond();
        return block.type().is(DataType.Kind.DATE) ? ticks * Days.SECONDS : ticks;
    }
}
