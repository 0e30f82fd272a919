package furrow.engine.io.parquet;

import static java.lang.Double.doubleToRawLongBits;

import dev.hardwood.Validity;
import dev.hardwood.reader.ColumnReader;
import furrow.engine.column.Batch;
import furrow.engine.column.DataType;
import furrow.engine.io.typed.ColumnCells;
import furrow.engine.io.typed.JavaValues;

/** Widens the library's arrays into batches. Each type has a loop of its own, which the compiler vectorizes. */
final class PlainValues {
    private PlainValues() {}

    /** Takes as many values as the batch has rows, and sets them from a row of the cells on. */
    static void copy(ColumnReader column, int from, DataType type, Batch batch, ColumnCells cells, int row) {
        Validity validity = column.getLeafValidity();
        int to = from + batch.size;
        for (int at = validity.nextNull(from, to); at >= 0; at = at + 1 < to ? validity.nextNull(at + 1, to) : -1) {
            batch.setMissing(at - from);
        }
        switch (column.getColumnSchema().type()) {
            case INT32 -> widen(column.getInts(), from, batch.values, batch.size);
            case INT64 -> System.arraycopy(column.getLongs(), from, batch.values, 0, batch.size);
            case FLOAT -> widen(column.getFloats(), from, batch.values, batch.size);
            case DOUBLE -> widen(column.getDoubles(), from, batch.values, batch.size);
            case BYTE_ARRAY -> locate(column.getBinaryStarts(), column.getBinaryEnds(), from, batch.values, batch.size);
            default -> widen(column.getBooleans(), from, batch.values, batch.size);
        }
        if (type.isText()) {
            cells.setTexts(row, column.getBinaryValues(), batch);
        } else {
            cells.setAll(row, type, batch);
        }
    }

    private static void widen(int[] source, int from, long[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = source[from + i];
        }
    }

    private static void widen(float[] source, int from, long[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = doubleToRawLongBits(JavaValues.widen(source[from + i]));
        }
    }

    private static void widen(double[] source, int from, long[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = doubleToRawLongBits(source[from + i]);
        }
    }

    private static void widen(boolean[] source, int from, long[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = source[from + i] ? 1 : 0;
        }
    }

    private static void locate(int[] starts, int[] ends, int from, long[] places, int count) {
        for (int i = 0; i < count; i++) {
            places[i] = (long) starts[from + i] << 32 | (ends[from + i] - starts[from + i]);
        }
    }
}
