package furrow.engine.cache;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Encoding;
import java.util.Arrays;

/** One worker's buffers for writing only the values that a staged column has, and their rows. */
final class SparseWriter {
    private final CacheFile file;
    private final long[] read = new long[Batch.ROWS];
    private final long[] mask = new long[Batch.ROWS / 64 + 1];
    private final byte[] scratch = new byte[Part.SCRATCH_BYTES];
    private final long[] values = new long[Batch.ROWS];
    private final long[] places = new long[Batch.ROWS];

    SparseWriter(CacheFile file) {
        this.file = file;
    }

    void write(StagedColumn column, ColumnLayout ofValues, ColumnLayout ofPlaces) {
        long written = 0;
        int held = 0;
        for (long row = 0; written < ofValues.rows(); ) {
            Part part = column.part(row, Batch.ROWS);
            if (part.block().present() > 0) {
                part.readValues(read, scratch);
                Arrays.fill(mask, 0);
                part.markMissing(mask, 0, scratch);
                for (int i = 0; i < part.count(); i++) {
                    if ((mask[i >>> 6] >>> i & 1) != 0) {
                        continue;
                    }
                    values[held] = read[i];
                    places[held++] = row + i;
                    if (held == Batch.ROWS || written + held == ofValues.rows()) {
                        flush(ofValues, values, written, held);
                        flush(ofPlaces, places, written, held);
                        written += held;
                        held = 0;
                    }
                }
            }
            row += part.count();
        }
    }

    private void flush(ColumnLayout layout, long[] numbers, long first, int count) {
        Encoding encoding = layout.encoding();
        layout.blocks()
                .add(first, count, Bounds.of(numbers, 0, count, layout.type().isDouble()), 0);
        Packing.pack(encoding, layout.type(), numbers, count, scratch, 0);
        file.writeExtent(layout.values() + first * encoding.width(), scratch, count * encoding.width());
    }
}
