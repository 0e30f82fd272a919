package furrow.engine.chart;

import furrow.engine.api.Api;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.ZoneId;

/**
 * How a range of values is laid along an axis: evenly, by their logarithms, or with gaps left out. Places are shares,
 * from 0 at the first value to 1 at the last. A logarithmic scale has only positive values, and no gaps.
 */
@Api
public record Scale(Range range, boolean logarithmic, Gaps gaps) {
    public Scale showing(Range other) {
        return new Scale(other, logarithmic, gaps);
    }

    public double share(long key) {
        if (!bends()) {
            return closed().share(gaps.close(key));
        }
        return key <= 0 ? Double.NEGATIVE_INFINITY : (log(key) - log(range.first())) / logWidth();
    }

    /** The value that lies so far along, which may be beyond either end. */
    public long at(double share) {
        if (share == 0 || share == 1) {
            return share == 0 ? range.first() : range.last();
        }
        if (!bends()) {
            return gaps.open(closed().at(share));
        }
        double value = Math.min(Double.MAX_VALUE, Math.exp(log(range.first()) + share * logWidth()));
        return Math.max(1, range.key(BigDecimal.valueOf(value)));
    }

    /** The part between two shares, moved to lie within another range, and cut to that if it is the wider. */
    public Range between(double from, double to, Range outer) {
        double least = share(outer.first());
        double most = share(outer.last());
        if (to - from >= most - least) {
            return outer;
        }
        double shift = from < least ? least - from : to > most ? most - to : 0;
        return new Range(
                range.type(),
                from <= least ? outer.first() : Math.clamp(at(from + shift), outer.first(), outer.last()),
                to >= most ? outer.last() : Math.clamp(at(to + shift), outer.first(), outer.last()));
    }

    /** How many times longer the axis would be with its gaps in it. */
    public double shrinkage() {
        Range closed = closed();
        return closed.first() == closed.last()
                ? 1
                : range.width().divide(closed.width(), MathContext.DECIMAL64).doubleValue();
    }

    /** The share of the axis that each value has, if they are counted off one by one; else 0. */
    public double cell() {
        return range.isDiscrete() && !logarithmic ? 1 / (closed().width().doubleValue() + 1) : 0;
    }

    /** Round values to mark: about so many, or fewer, outside the gaps. */
    public Ticks ticks(int most, ZoneId zone) {
        return logarithmic ? Ticks.byPowers(range, most, false) : Ticks.over(range, steps(most), zone);
    }

    /** How many even steps span the range, if so many lie outside the gaps. */
    public int steps(int shown) {
        return (int) (shown * Math.min(shrinkage(), 24));
    }

    /** Values so close that their logarithms agree are laid out evenly. */
    private boolean bends() {
        return logarithmic && logWidth() > 1e-9;
    }

    private Range closed() {
        return gaps.isEmpty() ? range : new Range(range.type(), gaps.close(range.first()), gaps.close(range.last()));
    }

    private double logWidth() {
        return log(range.last()) - log(range.first());
    }

    private double log(long key) {
        return Math.log(range.roughly(key));
    }
}
