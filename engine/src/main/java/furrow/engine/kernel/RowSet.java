package furrow.engine.kernel;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ColumnWriter;
import furrow.engine.column.DataType;
import furrow.engine.column.SequenceColumn;
import furrow.engine.column.StoredColumn;
import furrow.engine.task.Job;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicInteger;

/** The rows for which a condition is true, as one bit a row. */
public final class RowSet {
    private final Job job;
    private final long rows;
    private final MemorySegment bits;

    /** How many rows are selected before each morsel, and last, in all. */
    private final long[] before;

    private final int skipped;

    private enum Verdict {
        NONE,
        SOME,
        ALL
    }

    /** Tests every row, except in morsels whose bounds already give the answer. */
    public RowSet(Job job, Column condition) {
        this.job = job;
        rows = condition.rows();
        before = new long[Morsels.count(job, rows) + 1];
        bits = job.allocate(StoredColumn.maskBytes(rows)).segment();
        AtomicInteger decided = new AtomicInteger();
        Morsels.forEach(job, rows, (morsel, from, to, batch) -> {
            long pieceEnd = condition.pieceEnd(from);
            Verdict verdict = judge(condition, from, to, batch, pieceEnd != Column.NO_PIECES);
            if (verdict != Verdict.SOME) {
                decided.incrementAndGet();
                fill(from, to, verdict == Verdict.ALL);
                before[morsel + 1] = verdict == Verdict.ALL ? to - from : 0;
            } else {
                before[morsel + 1] =
                        pieceEnd >= to ? test(condition, from, to, batch) : testPieces(condition, from, to, batch);
            }
        });
        for (int morsel = 1; morsel < before.length; morsel++) {
            before[morsel] += before[morsel - 1];
        }
        skipped = decided.get();
    }

    /** The numbers of the rows for which a condition is true. */
    public static Column where(Job job, Column condition) {
        return new RowSet(job, condition).rowNumbers();
    }

    public long count() {
        return before[before.length - 1];
    }

    /** How much of the work block statistics spared, for the profile. */
    public String describeSkipping() {
        return skipped == 0 ? "" : "skipped " + skipped + " of " + (before.length - 1) + " blocks";
    }

    /** The selected rows in order, counted from 0. */
    public Column rowNumbers() {
        if (count() == 0 || count() == rows) {
            return new SequenceColumn(0, count());
        }
        ColumnWriter writer = ColumnWriter.ofRowNumbers(job, count(), rows);
        Morsels.forEach(job, rows, (morsel, from, to, batch) -> {
            if (before[morsel + 1] > before[morsel]) {
                expand(from, to, batch, writer, before[morsel]);
            }
        });
        StoredColumn numbers = writer.finish();
        boolean consecutive = numbers.bounds().max() - numbers.bounds().min() == count() - 1;
        return consecutive ? new SequenceColumn(numbers.bounds().min(), count()) : numbers;
    }

    /** For each of these selected rows, how many selected rows come before it. */
    public Column ranksOf(Column selectedRows) {
        long words = Math.ceilDiv(rows, 64);
        MemorySegment ranks = job.allocate(8 * words).segment();
        Morsels.forEach(job, rows, (morsel, from, to, _) -> {
            long rank = before[morsel];
            for (long word = from / 64; 64 * word < to; word++) {
                ranks.setAtIndex(JAVA_LONG, word, rank);
                rank += Long.bitCount(bits.getAtIndex(JAVA_LONG, word));
            }
        });
        Kernel rank = (in, out) -> {
            for (int i = 0; i < out.size; i++) {
                long row = in[0].values[i];
                long earlier = bits.getAtIndex(JAVA_LONG, row >>> 6) & ((1L << row) - 1);
                out.values[i] = ranks.getAtIndex(JAVA_LONG, row >>> 6) + Long.bitCount(earlier);
            }
        };
        Kernel bounded = rank.bounded(_ -> Bounds.ofRows(count(), false));
        return Columns.copy(job, DerivedColumn.of(DataType.INTEGER, bounded, selectedRows));
    }

    private static Verdict judge(Column condition, long from, long to, Batch scratch, boolean inPieces) {
        Bounds bounds = condition.bounds(from, to);
        if (bounds != null && bounds.min() == 1 && bounds.max() == 1 && !bounds.missing()) {
            return Verdict.ALL;
        }
        return (bounds != null && bounds.max() < 1)
                        || (inPieces && DerivedColumn.failsThroughout(condition, from, to, scratch))
                ? Verdict.NONE
                : Verdict.SOME;
    }

    private void fill(long from, long to, boolean set) {
        bits.asSlice(from / 8, 8 * Math.ceilDiv(to - from, 64)).fill((byte) (set ? -1 : 0));
    }

    /** Judges each piece of a morsel by itself, so that none is loaded for the sake of its neighbour. */
    private long testPieces(Column condition, long from, long to, Batch batch) {
        fill(from, to, false);
        long count = 0;
        for (long start = from, end; start < to; start = end) {
            end = Math.min(to, condition.pieceEnd(start));
            if (judge(condition, start, end, batch, true) != Verdict.NONE) {
                count += test(condition, start, end, batch);
            }
        }
        return count;
    }

    /** Rows that do not start a word of the bits must find it cleared. */
    private long test(Column condition, long from, long to, Batch batch) {
        long count = 0;
        for (long at = from; at < to; at += batch.size) {
            job.monitor().checkCancelled();
            int shift = (int) (at & 63);
            DerivedColumn.readTrue(condition, at, (int) Math.min(shift == 0 ? Batch.ROWS : 64 - shift, to - at), batch);
            if (shift == 0) {
                MemorySegment.copy(batch.values, 0, bits, JAVA_LONG, at / 8, batch.words());
            } else {
                bits.setAtIndex(JAVA_LONG, at >>> 6, bits.getAtIndex(JAVA_LONG, at >>> 6) | batch.values[0] << shift);
            }
            for (int word = 0; word < batch.words(); word++) {
                count += Long.bitCount(batch.values[word]);
            }
        }
        return count;
    }

    private void expand(long from, long to, Batch out, ColumnWriter writer, long firstPosition) {
        Batch mask = out.child(0);
        long position = firstPosition;
        out.reset(0);
        for (long at = from; at < to; at += Batch.ROWS) {
            mask.reset((int) Math.min(Batch.ROWS, to - at));
            MemorySegment.copy(bits, JAVA_LONG, at / 8, mask.values, 0, mask.words());
            mask.clipMask(mask.values);
            for (int word = 0; word < mask.words(); word++) {
                if (out.size + 64 > out.values.length) {
                    position += write(out, position, writer);
                }
                out.size = expandWord(mask.values[word], at + 64L * word, out.values, out.size);
            }
        }
        write(out, position, writer);
    }

    private static int write(Batch rising, long position, ColumnWriter writer) {
        int size = rising.size;
        if (size > 0) {
            writer.write(position, rising, new Bounds(rising.values[0], rising.values[size - 1], false));
        }
        rising.reset(0);
        return size;
    }

    /** Writes four at a time, whether there are so many or not, which spares most mispredictions. It needs room for 64. */
    public static int expandWord(long word, long firstRow, long[] rowNumbers, int size) {
        int end = size + Long.bitCount(word);
        long rest = word;
        int at = size;
        do {
            rowNumbers[at] = firstRow + Long.numberOfTrailingZeros(rest);
            rest &= rest - 1;
            rowNumbers[at + 1] = firstRow + Long.numberOfTrailingZeros(rest);
            rest &= rest - 1;
            rowNumbers[at + 2] = firstRow + Long.numberOfTrailingZeros(rest);
            rest &= rest - 1;
            rowNumbers[at + 3] = firstRow + Long.numberOfTrailingZeros(rest);
            rest &= rest - 1;
            at += 4;
        } while (rest != 0);

        return end;
    }
}
