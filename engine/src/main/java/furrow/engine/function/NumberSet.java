package furrow.engine.function;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.group.KeyTable;
import furrow.engine.kernel.Form;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Morsels;
import furrow.engine.kernel.RowSet;
import furrow.engine.task.Job;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Tests whether numbers are in a set on the heap, however far apart its members lie. */
final class NumberSet implements Kernel.Test {
    /** Up to this many members, comparing with each is faster than looking up. */
    static final int FEW = 4;

    /** In rising order. */
    private final long[] members;

    private final KeyTable table = new KeyTable();

    /** A bit for the leading bits of each member's hash. It stays in cache, and spares most other values the table. */
    private final long[] sieve;

    private final int shift;
    private final boolean hasMissing;
    private final boolean doubles;

    NumberSet(Job job, Column values) {
        doubles = values.type().isDouble();
        LongStream.Builder present = LongStream.builder();
        Morsels.scanInOrder(job, values, (_, batch) -> {
            canonical(batch);
            IntStream.range(0, batch.size).filter(i -> !batch.isMissing(i)).forEach(i -> present.add(batch.values[i]));
        });
        members = present.build().sorted().toArray();
        hasMissing = members.length < values.rows();
        sieve = new long[Integer.highestOneBit(members.length + 1)];
        shift = Long.numberOfLeadingZeros(64L * sieve.length - 1);
        for (long member : members) {
            table.putIfAbsent(member, 0);
            long bit = KeyTable.mix(member) >>> shift;
            sieve[(int) (bit >>> 6)] |= 1L << bit;
        }
    }

    /** Gives equal doubles equal bits. */
    private void canonical(Batch batch) {
        for (int i = 0; doubles && i < batch.size; i++) {
            batch.values[i] = Double.doubleToLongBits(batch.doubleAt(i) + 0.0);
        }
    }

    @Override
    public void apply(Batch[] in, Batch out) {
        canonical(in[0]);
        if (members.length > FEW) {
            lookUp(in[0], out.values);
        } else {
            compare(in[0], out.values);
        }
        in[0].decideMissing(out.values, hasMissing);
    }

    private void compare(Batch keys, long[] mask) {
        long[] equal = keys.child(0).values;
        Arrays.fill(mask, 0, keys.words(), 0);
        for (long member : members) {
            keys.within(member, member, equal);
            for (int word = 0; word < keys.words(); word++) {
                mask[word] |= equal[word];
            }
        }
    }

    private void lookUp(Batch keys, long[] mask) {
        long[] rows = keys.child(0).values;
        toBits(keys.values, 64 * keys.words(), shift, rows);
        keys.masks().among(rows, keys.words(), sieve, mask);
        keys.clipMask(mask);
        Batch open = keys.child(1);
        open.reset(0);
        for (int word = 0; word < keys.words(); word++) {
            open.size = RowSet.expandWord(mask[word], 64L * word, rows, open.size);
        }
        for (int k = 0; k < open.size; k++) {
            open.values[k] = keys.values[(int) rows[k]];
        }
        long[] numbers = keys.child(2).values;
        table.get(open, open.size, numbers);
        for (int k = 0; k < open.size; k++) {
            mask[(int) rows[k] >>> 6] ^= numbers[k] >>> 63 << rows[k];
        }
    }

    private static void toBits(long[] keys, int size, int shift, long[] bits) {
        for (int i = 0; i < size; i++) {
            bits[i] = KeyTable.mix(keys[i]) >>> shift;
        }
    }

    @Override
    public Form inputForm() {
        return doubles || members.length > FEW ? Form.VALUES : Form.PACKED;
    }

    @Override
    public boolean seesMissing() {
        return true;
    }

    @Override
    public Bounds bounds(List<Bounds> in) {
        Bounds x = in.getFirst();
        int at = Arrays.binarySearch(members, x.min());
        boolean some = at >= 0 || (~at < members.length && members[~at] <= x.max());
        return new Bounds(0, doubles || some || (hasMissing && x.missing()) ? 1 : 0, false);
    }
}
