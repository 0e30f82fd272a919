package furrow.engine.join;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import org.jspecify.annotations.Nullable;

/**
 * How an as-of join fills in when its last condition has no equal value.
 *
 * @param limit the greatest distance allowed, as a value of the column's type; null for any
 * @param beforeFirst whether a value below all others takes the first
 * @param afterLast whether one above all others takes the last
 */
public record Roll(Direction direction, @Nullable Long limit, boolean beforeFirst, boolean afterLast) {
    /** One that passes an end only in its own direction. */
    public Roll(Direction direction, @Nullable Long limit) {
        this(direction, limit, direction != Direction.PREVIOUS, direction != Direction.NEXT);
    }

    /** Which neighbour is taken. */
    public enum Direction {
        PREVIOUS,
        NEXT,
        NEAREST
    }

    /**
     * Widens each empty range to the neighbour that the roll picks, if any.
     *
     * @param outer the rows that agree on the other conditions
     * @param equal those among them that also agree on the last; changed in place
     */
    void apply(Column sorted, Batch targets, Ranges.Some outer, Ranges.Some equal, Batch scratch) {
        boolean doubles = sorted.type().isDouble();
        Batch before = neighbours(sorted, equal, -1, scratch.child(0));
        Batch after = neighbours(sorted, equal, 0, scratch.child(1));
        for (int i = 0; i < targets.size; i++) {
            long at = equal.from()[i];
            if (at < equal.to()[i] || targets.isMissing(i) || (doubles && Double.isNaN(targets.doubleAt(i)))) {
                continue;
            }
            boolean first = at == outer.from()[i];
            boolean last = at == outer.to()[i];
            boolean hasBefore = !first && (last ? afterLast : direction != Direction.NEXT);
            boolean hasAfter = !last && (first ? beforeFirst : direction != Direction.PREVIOUS);
            long back = before.isMissing(i) ? -1 : distance(before.values[i], targets.values[i], doubles);
            long ahead = distance(targets.values[i], after.values[i], doubles);
            boolean goBack = hasBefore && (!hasAfter || Long.compareUnsigned(back, ahead) <= 0);
            if ((goBack || hasAfter) && (limit == null || Long.compareUnsigned(goBack ? back : ahead, limit) <= 0)) {
                equal.from()[i] = goBack ? at - 1 : at;
                equal.to()[i] = equal.from()[i] + 1;
            }
        }
    }

    private static Batch neighbours(Column sorted, Ranges.Some equal, int step, Batch out) {
        out.reset(equal.size());
        for (int i = 0; i < out.size; i++) {
            out.values[i] = Math.clamp(equal.from()[i] + step, 0, sorted.rows() - 1);
        }
        sorted.gather(out);
        return out;
    }

    /** A distance that compares without sign; the bits of positive doubles do. */
    private static long distance(long low, long high, boolean doubles) {
        return doubles ? doubleToRawLongBits(longBitsToDouble(high) - longBitsToDouble(low)) : high - low;
    }
}
