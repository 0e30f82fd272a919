package furrow.engine.join;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.group.KeyTable;
import furrow.engine.group.TextIdentity;
import furrow.engine.join.OneToOne.Sides;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Morsels;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.kernel.RowSet;
import furrow.engine.kernel.Unequal;
import furrow.engine.memory.Region;
import furrow.engine.task.Job;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds rows by keys of any types that are unique in x, in one shared table of their hashes. The hash of a single number
 * stands for it one to one; for other keys it then checks the rows that it has found.
 */
final class HashLookup {
    private static final long MULTIPLIER = 0xD6E8_FEB8_6659_FD93L;
    private static final VarHandle HASH = JAVA_LONG.varHandle();
    private static final int SLOT_BYTES = 2 * Long.BYTES;
    private static final long MISSING = 0x5851_F42D_4C95_7F2DL;

    /** Keeps the commonest key, 0, from having the hash of a free slot. */
    private static final long SEED = 0x2545_F491_4F6C_DD1DL;

    /** Up to so many rows, a table stays in the cache even if it is nearly empty, which spares most second looks. */
    private static final int FEW_ROWS = 1 << 13;

    /** A slot has a hash and then a row, or 0 while it is free. */
    private final MemorySegment slots;

    private final long mask;
    private final int shift;
    private volatile boolean repeats;

    private HashLookup(MemorySegment slots) {
        this.slots = slots;
        mask = slots.byteSize() / SLOT_BYTES - 1;
        shift = Long.numberOfLeadingZeros(mask);
    }

    /** The row of x for each row of i; null if two rows of x, or two different keys, have one hash. */
    static @Nullable Column rows(Job job, List<Sides> keys) {
        Column first = keys.getFirst().x();
        long count = RowNumbers.checked(first.rows());
        long bytes = SLOT_BYTES * Long.highestOneBit((count < FEW_ROWS ? 8 : 3) * count + 2);
        if (!job.memory().hasRoomFor(bytes) || job.tuning().directSlots() == 0) {
            return null;
        }
        boolean exact = keys.size() == 1
                && !first.type().isText()
                && !Columns.bounds(job, first).missing();
        Region region = job.allocateZeroed(bytes);
        HashLookup table = new HashLookup(region.segment());
        Morsels.scan(job, hashes(keys, Sides::x, exact), table::insert);
        Kernel search = (in, out) -> table.find(in[0], out);
        Column found = table.repeats
                ? null
                : Columns.copy(
                        job,
                        DerivedColumn.of(
                                DataType.INTEGER,
                                search.bounded(_ -> Bounds.ofRows(count, true)),
                                hashes(keys, Sides::i, exact)));
        job.free(region);
        if (found == null || exact) {
            return found;
        }
        Column paired = IsMissing.presentRows(job, found);
        Column partners = Columns.flatten(job, GatheredColumn.of(found, paired));
        return keys.stream()
                        .map(key -> key.at(partners, paired))
                        .allMatch(pair -> new RowSet(job, Unequal.between(pair.x(), pair.i(), 0)).count() == 0)
                ? found
                : null;
    }

    /** An exact hash is missing if its key is. */
    private static Column hashes(List<Sides> keys, Function<Sides, Column> side, boolean exact) {
        Column[] columns = keys.stream().map(side).toArray(Column[]::new);
        Kernel hashing = (in, out) -> {
            Arrays.fill(out.values, 0, out.size, SEED);
            for (int k = 0; k < in.length; k++) {
                add(columns[k].type(), in[k], out.values);
            }
        };
        return DerivedColumn.of(DataType.INTEGER, exact ? hashing : (Kernel.SeeingMissing) hashing::apply, columns);
    }

    private static void add(DataType type, Batch keys, long[] hashes) {
        long[] values = keys.values;
        if (type.isText()) {
            TextIdentity.hash(keys.texts(), MULTIPLIER, keys);
        }
        for (int i = 0; type.isDouble() && i < keys.size; i++) {
            // One zero, and one NaN.
            values[i] = Double.doubleToLongBits(keys.doubleAt(i) + 0.0);
        }
        keys.fillMissing(MISSING);
        mixIn(values, hashes, keys.size);
    }

    private static void mixIn(long[] values, long[] hashes, int size) {
        for (int i = 0; i < size; i++) {
            hashes[i] = KeyTable.mix(hashes[i] + values[i]);
        }
    }

    private void insert(long firstRow, Batch hashes) {
        if (!repeats) {
            long[] places = homes(hashes);
            load(places, 0, hashes.size, hashes.child(1).values);
            if (!claim(hashes.values, places, hashes.size, firstRow)) {
                repeats = true;
            }
        }
    }

    private boolean claim(long[] hashes, long[] places, int size, long firstRow) {
        for (int i = 0; i < size; i++) {
            long at = places[i];
            long held;
            while ((held = (long) HASH.compareAndExchange(slots, SLOT_BYTES * at, 0L, hashes[i])) != 0
                    && held != hashes[i]) {
                at = (at + 1) & mask;
            }
            if (held == hashes[i]) {
                return false;
            }
            slots.set(JAVA_LONG, SLOT_BYTES * at + Long.BYTES, firstRow + i);
        }
        return true;
    }

    /** All keys look at their first slot, then those that found another key there at their second, and so on, without a branch. */
    private void find(Batch hashes, Batch out) {
        long[] places = homes(hashes);
        long[] held = hashes.child(1).values;
        long[] rows = hashes.child(2).values;
        Batch open = hashes.child(3);
        SequenceColumn.fill(0, out.size, open);
        for (int count = out.size; count > 0; ) {
            load(places, 0, count, held);
            load(places, Long.BYTES, count, rows);
            count = settle(hashes.values, held, rows, places, open.values, count, out.values);
        }
        out.masks().within(out.values, out.words(), -1, -1, held);
        for (int word = 0; word < out.words(); word++) {
            out.missing[word] |= held[word];
        }
        out.clipMask(out.missing);
        out.hasMissing = true;
    }

    /** Writes the row of each key, or -1 at a free slot, and moves the keys that must look further to the front. */
    private int settle(long[] hashes, long[] held, long[] rows, long[] places, long[] open, int count, long[] found) {
        int kept = 0;
        for (int k = 0; k < count; k++) {
            int i = (int) open[k];
            long taken = (held[k] | -held[k]) >> 63;
            long other = held[k] ^ hashes[i];
            found[i] = rows[k] | ~taken;
            places[kept] = (places[k] + 1) & mask;
            open[kept] = i;
            kept += (int) ((taken & (other | -other)) >>> 63);
        }
        return kept;
    }

    private long[] homes(Batch hashes) {
        long[] values = hashes.values;
        long[] places = hashes.child(0).values;
        for (int i = 0, size = hashes.size; i < size; i++) {
            places[i] = values[i] >>> shift;
        }
        return places;
    }

    /** In a loop of their own the cache misses overlap. */
    private void load(long[] places, int offset, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = slots.get(JAVA_LONG, SLOT_BYTES * places[i] + offset);
        }
    }
}
