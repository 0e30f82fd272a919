package furrow.engine.sort;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;
import static java.util.Objects.requireNonNullElse;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Kernel;
import furrow.engine.task.Job;
import java.util.List;

/**
 * Values encoded as unsigned numbers from 0 to {@code max}, none missing, which are equal and ordered as the values
 * are. Sorting, grouping and joining see only these, so each is written once for all types.
 */
public record Key(Column codes, long max) {
    private static final long INFINITY = doubleToRawLongBits(Double.POSITIVE_INFINITY);

    /** Row or group numbers below a count. */
    public static Key ofNumbers(Column numbers, long count) {
        return new Key(numbers, Math.max(0, count - 1));
    }

    /** Encodes a column that is not text: as one key, or as two if its values and missing need 65 bits. */
    public static List<Key> encode(Job job, SortKey key) {
        Column column = Columns.flatten(job, requireNonNullElse(Columns.counts(key.column()), key.column()));
        Bounds bounds = Columns.bounds(job, column);
        boolean doubles = column.type().isDouble();
        boolean nan = doubles && IsMissing.allowsNaN(bounds);
        // Negative zero is encoded as zero, so a range that ends at it must take zero in.
        long min = bounds.isEmpty() ? 0 : doubles ? Math.clamp(bounds.min(), ~INFINITY, INFINITY) : bounds.min();
        long max = bounds.isEmpty() ? 0 : doubles ? Math.clamp(bounds.max(), ~INFINITY, INFINITY) : bounds.max();
        max = doubles && max == -1 ? 0 : max;
        int specials = (bounds.missing() ? 1 : 0) + (nan ? 1 : 0);
        if (specials == 0 && !doubles && !key.descending()) {
            return List.of(new Key(RelabelledColumn.plus(column, -min), max - min));
        }
        if (bounds.missing() && max - min == -1) {
            Column flags = DerivedColumn.of(DataType.LOGICAL, new IsMissing(false, !key.missingLast()), column);
            Kernel values = new Encoder(false, min, max, key.descending(), 0, 0, 0);
            return List.of(new Key(flags, 1), new Key(DerivedColumn.of(DataType.INTEGER, values, column), -1));
        }
        long last = max - min + specials;
        int first = (bounds.missing() && !key.missingLast() ? 1 : 0) + (nan && key.nanFirst() ? 1 : 0);
        long nanCode = key.nanFirst() ? first - 1 : first + max - min + 1;
        Kernel encoder = new Encoder(doubles, min, max, key.descending(), first, nanCode, key.missingLast() ? last : 0);
        return List.of(new Key(
                DerivedColumn.of(
                        DataType.INTEGER, encoder.bounded(_ -> last < 0 ? null : new Bounds(0, last, false)), column),
                last));
    }

    /** Whether this key and a less significant one fit one number together. */
    public boolean canPack(Key next) {
        return max >= 0 && next.max >= 0 && next.max < Long.MAX_VALUE && max < Long.MAX_VALUE / (next.max + 1);
    }

    public Key pack(Key next) {
        long radix = next.max + 1;
        Kernel packing = (in, out) -> pack(in[0].values, radix, in[1].values, out.values, out.size);
        Kernel kernel = packing.bounded(_ -> new Bounds(0, max * radix + next.max, false));
        return new Key(DerivedColumn.of(DataType.INTEGER, kernel, codes, next.codes), max * radix + next.max);
    }

    private static void pack(long[] high, long radix, long[] low, long[] packed, int size) {
        for (int i = 0; i < size; i++) {
            packed[i] = high[i] * radix + low[i];
        }
    }

    private record Encoder(
            boolean doubles, long min, long max, boolean descending, long firstCode, long nanCode, long missingCode)
            implements Kernel.SeeingMissing {

        @Override
        public void apply(Batch[] in, Batch out) {
            long[] values = in[0].values;
            long[] codes = out.values;
            long flip = descending ? -1 : 0;
            long offset = firstCode - (descending ? ~max : min);
            if (doubles) {
                for (int i = 0, size = out.size; i < size; i++) {
                    codes[i] = (Bounds.ordered(doubleToRawLongBits(longBitsToDouble(values[i]) + 0.0)) ^ flip) + offset;
                }
                long[] nans = in[0].child(0).values;
                if (out.masks().notANumber(values, out.words(), nans)) {
                    overwrite(nans, nanCode, out);
                }
            } else {
                for (int i = 0, size = out.size; i < size; i++) {
                    codes[i] = (values[i] ^ flip) + offset;
                }
            }
            if (in[0].hasMissing) {
                overwrite(in[0].missing, missingCode, out);
            }
        }

        private static void overwrite(long[] mask, long code, Batch out) {
            for (int word = 0; word < out.words(); word++) {
                for (long bits = mask[word]; bits != 0; bits &= bits - 1) {
                    out.values[64 * word + Long.numberOfTrailingZeros(bits)] = code;
                }
            }
        }
    }
}
