package furrow.engine.join;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.group.KeyTable;
import furrow.engine.group.TextIdentity;
import furrow.engine.join.OneToOne.Sides;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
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
 * Finds rows by keys of any types that are unique in x. It looks only their hashes up, in one shared table, and then
 * checks the rows that it has found.
 */
final class HashLookup {
    private static final long MULTIPLIER = 0xD6E8_FEB8_6659_FD93L;
    private static final VarHandle SLOT = JAVA_LONG.varHandle();
    private static final long LOW_HALF = 0xFFFF_FFFFL;
    private static final long MISSING = 0x5851_F42D_4C95_7F2DL;

    /** A slot has the high half of a hash above a row plus one, or is 0. The low half says where the search starts. */
    private final MemorySegment slots;

    private final long mask;
    private volatile boolean repeats;

    private HashLookup(MemorySegment slots) {
        this.slots = slots;
        mask = slots.byteSize() / Long.BYTES - 1;
    }

    /** The row of x for each row of i; null if two different rows of x, or two different keys, have one hash. */
    static @Nullable Column rows(Job job, List<Sides> keys) {
        long count = RowNumbers.checked(keys.getFirst().x().rows());
        long bytes = Long.BYTES * Long.highestOneBit(4 * count + 1);
        if (!job.memory().hasRoomFor(bytes) || job.tuning().directSlots() == 0) {
            return null;
        }
        Region region = job.allocateZeroed(bytes);
        HashLookup table = new HashLookup(region.segment());
        Morsels.scan(job, hashes(keys, Sides::x), table::insert);
        Kernel search = (in, out) -> table.find(in[0], out);
        Column found = table.repeats
                ? null
                : Columns.copy(
                        job,
                        DerivedColumn.of(
                                DataType.INTEGER,
                                search.bounded(_ -> Bounds.ofRows(count, true)),
                                hashes(keys, Sides::i)));
        job.free(region);
        if (found == null) {
            return null;
        }
        List<Column> unequal = keys.stream()
                .map(key -> Unequal.between(GatheredColumn.of(key.x(), found), key.i(), 0))
                .toList();
        return new RowSet(job, OneToOne.anyInPairs(found, unequal)).count() == 0 ? found : null;
    }

    private static Column hashes(List<Sides> keys, Function<Sides, Column> side) {
        Column[] columns = keys.stream().map(side).toArray(Column[]::new);
        Kernel.SeeingMissing hashing = (in, out) -> {
            Arrays.fill(out.values, 0, out.size, 0);
            for (int k = 0; k < in.length; k++) {
                add(columns[k].type(), in[k], out.values);
            }
        };
        return DerivedColumn.of(DataType.INTEGER, hashing, columns);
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
        for (int i = 0; i < keys.size; i++) {
            long mixed = KeyTable.mix(hashes[i] + values[i]);
            hashes[i] = mixed ^ (mixed >>> 32);
        }
    }

    private void insert(long firstRow, Batch hashes) {
        if (repeats) {
            return;
        }
        loadFirstSlots(hashes, hashes.spare().values);
        for (int i = 0; i < hashes.size; i++) {
            long hash = hashes.values[i];
            long entry = (hash & ~LOW_HALF) | (firstRow + i + 1);
            long held;
            for (long at = hash & mask;
                    (held = (long) SLOT.compareAndExchange(slots, Long.BYTES * at, 0L, entry)) != 0;
                    at = (at + 1) & mask) {
                if ((held ^ hash) >>> 32 == 0) {
                    repeats = true;
                    return;
                }
            }
        }
    }

    private void find(Batch hashes, Batch out) {
        long[] rows = out.values;
        loadFirstSlots(hashes, rows);
        for (int i = 0; i < out.size; i++) {
            long hash = hashes.values[i];
            long held = rows[i];
            for (long at = hash + 1; held != 0 && (held ^ hash) >>> 32 != 0; at++) {
                held = slots.getAtIndex(JAVA_LONG, at & mask);
            }
            rows[i] = (held & LOW_HALF) - 1;
            if (held == 0) {
                out.setMissing(i);
            }
        }
    }

    /** In a loop of their own the cache misses overlap. */
    private void loadFirstSlots(Batch hashes, long[] out) {
        for (int i = 0; i < hashes.size; i++) {
            out[i] = slots.getAtIndex(JAVA_LONG, hashes.values[i] & mask);
        }
    }
}
