package furrow.engine.exec;

import furrow.engine.column.Blocks;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.task.Job;
import furrow.engine.value.Constant;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** Guesses values that the first few rows in sorted order do not lie beyond, without reading all rows. */
final class Cutoffs {
    private static final int SAMPLE = 1 << 12;

    private Cutoffs() {}

    /** The guesses for so many rows, tightest first. */
    static List<Constant> of(Job job, SortKey key, int count) {
        Constant sampled = fromSample(job, key, count);
        DataType type = sampled.type();
        if (type.isText() || sampled.missing()) {
            return List.of(sampled);
        }
        long flip = key.descending() ? -1 : 0;
        // Each block has a row at its own extreme. So one block for each wanted row will do, and the others are
        // skipped.
        return extremes(key)
                .sorted()
                .skip(count - 1L)
                .limit(1)
                .filter(rank -> rank < (swapOrder(type, sampled.bits()) ^ flip))
                .mapToObj(rank -> List.of(new Constant(type, swapOrder(type, rank ^ flip), false, ""), sampled))
                .findFirst()
                .orElse(List.of(sampled));
    }

    private static Constant fromSample(Job job, SortKey key, int count) {
        Column column = key.column();
        Column sample = GatheredColumn.of(column, RowNumbers.sample(column.rows(), SAMPLE));
        Column sorted =
                GatheredColumn.of(sample, Sort.order(job, List.of(new SortKey(sample, key.descending(), true))));
        return Constant.at(sorted, Math.min(sample.rows() - 1, 2L * count * sample.rows() / column.rows() + 8));
    }

    /** The leading bound of each block that has one, as numbers of which the least leads. */
    private static LongStream extremes(SortKey key) {
        Column column = key.column();
        return LongStream.iterate(0, from -> from < column.rows(), from -> from + Blocks.ROWS)
                .mapToObj(from -> Optional.ofNullable(column.bounds(from, Math.min(column.rows(), from + Blocks.ROWS))))
                .flatMap(Optional::stream)
                .filter(bounds -> !bounds.isEmpty() && !(column.type().isDouble() && IsMissing.allowsNaN(bounds)))
                .mapToLong(bounds -> key.descending() ? ~bounds.max() : bounds.min());
    }

    private static long swapOrder(DataType type, long value) {
        return type.isDouble() ? Bounds.ordered(value) : value;
    }
}
