package furrow.engine.cache;

import furrow.engine.column.Blocks;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.Encoding;
import furrow.engine.column.SparseColumn;
import furrow.engine.column.StoredColumn;
import furrow.engine.column.TextPool;
import furrow.engine.memory.Region;
import java.io.DataOutput;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a column lies in a cache file.
 *
 * @param mask where the missing mask starts, or {@link #NO_MASK}
 * @param places for a sparse column, where its values belong; all else then describes those values alone
 */
record ColumnLayout(
        DataType type,
        long rows,
        Encoding encoding,
        long values,
        long mask,
        Blocks blocks,
        @Nullable Pool pool,
        @Nullable Places places) {
    static final long NO_MASK = -1;

    /** Stands in a manifest for the mask of a sparse column. */
    private static final long SPARSE = -2;

    /** The row of each value, in a column of so many rows. */
    record Places(ColumnLayout numbers, long rows) {}

    /** Where the texts of a column lie. */
    record Pool(ColumnLayout starts, long bytes, long byteCount, boolean distinct) {}

    static ColumnLayout read(ByteBuffer in) {
        DataType type = StoredTypes.read(in);
        long rows = in.getLong();
        int width = in.get();
        Encoding encoding = new Encoding(width & 0xF, in.getLong(), width >> 4 & 0xF);
        long values = in.getLong();
        long mask = in.getLong();
        long[] statistics = new long[in.getInt()];
        in.asLongBuffer().get(statistics);
        in.position(in.position() + 8 * statistics.length);
        Pool pool = type.isText() ? new Pool(read(in), in.getLong(), in.getLong(), in.get() != 0) : null;
        Places places = mask == SPARSE ? new Places(read(in), in.getLong()) : null;
        return new ColumnLayout(
                type, rows, encoding, values, places == null ? mask : NO_MASK, new Blocks(statistics), pool, places);
    }

    void write(DataOutput out) throws IOException {
        StoredTypes.write(type, out);
        out.writeLong(rows);
        out.writeByte(encoding.places() << 4 | encoding.width());
        out.writeLong(encoding.base());
        out.writeLong(values);
        out.writeLong(places == null ? mask : SPARSE);
        long[] statistics = blocks.toArray();
        out.writeInt(statistics.length);
        for (long number : statistics) {
            out.writeLong(number);
        }
        if (pool != null) {
            pool.starts.write(out);
            out.writeLong(pool.bytes);
            out.writeLong(pool.byteCount);
            out.writeBoolean(pool.distinct);
        }
        if (places != null) {
            places.numbers.write(out);
            out.writeLong(places.rows);
        }
    }

    /** The column, given the mapping of the whole file. */
    Column in(Region mapping) {
        return places == null
                ? flatIn(mapping)
                : new SparseColumn(places.rows, places.numbers.flatIn(mapping), flatIn(mapping), List.of(mapping));
    }

    private StoredColumn flatIn(Region mapping) {
        MemorySegment file = mapping.segment();
        List<Region> regions = List.of(mapping);
        TextPool texts = pool == null
                ? null
                : new TextPool(
                        pool.starts.flatIn(mapping), file.asSlice(pool.bytes, pool.byteCount), pool.distinct, regions);
        MemorySegment missing = mask == NO_MASK ? null : file.asSlice(mask, StoredColumn.maskBytes(rows));
        MemorySegment data = file.asSlice(values, rows * encoding.width());
        return new StoredColumn(type, rows, encoding, data, missing, blocks, texts, regions);
    }
}
