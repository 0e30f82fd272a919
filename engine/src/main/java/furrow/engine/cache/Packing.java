package furrow.engine.cache;

import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import furrow.engine.column.Encoding;
import furrow.engine.column.Places;
import furrow.engine.simd.Words;

/**
 * Applies an {@link Encoding} to byte arrays. An import mostly runs in a new process, where one small loop for all
 * widths is compiled much sooner than a vector loop for each. Arrays need eight spare bytes.
 */
final class Packing {
    private Packing() {}

    /** As narrow as {@link Encoding#of}, but equal for most blocks of a column, which can then be copied as they are. */
    static Encoding encoding(DataType type, Bounds bounds) {
        Encoding tight = Encoding.of(type, bounds);
        if (tight.width() == 8) {
            return tight;
        }
        long half = 1L << (8 * tight.width() - 1);
        if (bounds.min() >= 0 && bounds.max() < 2 * half) {
            return new Encoding(tight.width(), half);
        }
        return bounds.min() >= -half && bounds.max() < half ? new Encoding(tight.width(), 0) : tight;
    }

    /** Like {@link #encoding(DataType, Bounds)}, but doubles with so many places are stored as counts if that is narrower. */
    static Encoding encoding(DataType type, Bounds bounds, int places) {
        Bounds counts = type.isDouble() && places < Places.MANY ? Places.counted(bounds, places) : null;
        Encoding plain = counts == null ? encoding(type, bounds) : encoding(DataType.INTEGER, counts);
        return counts == null || plain.width() == Long.BYTES
                ? plain
                : new Encoding(plain.width(), plain.base(), places);
    }

    /** Packs values of a type, and may overwrite them. */
    static void pack(Encoding encoding, DataType type, long[] values, int count, byte[] bytes, int start) {
        if (encoding.counts(type)) {
            Places.toCounts(values, count, encoding.places());
        }
        pack(encoding, values, count, bytes, start);
    }

    static void pack(Encoding encoding, long[] values, int count, byte[] bytes, int start) {
        int width = encoding.width();
        long base = encoding.base();
        for (int i = 0; i < count; i++) {
            Words.put(bytes, start + i * width, values[i] - base);
        }
    }

    static void unpack(Encoding encoding, byte[] bytes, long[] values, int count) {
        int width = encoding.width();
        long base = encoding.base();
        int unused = 64 - 8 * width;
        for (int i = 0; i < count; i++) {
            values[i] = base + (Words.at(bytes, i * width) << unused >> unused);
        }
    }
}
