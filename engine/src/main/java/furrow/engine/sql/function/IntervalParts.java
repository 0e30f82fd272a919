package furrow.engine.sql.function;

import furrow.engine.plan.Formula;
import java.util.function.Function;

/** An interval as three integers, since months and days have no fixed length. */
record IntervalParts(Formula months, Formula days, Formula micros) {
    static IntervalParts of(Function<Function<IntervalParts, Formula>, Formula> each) {
        return new IntervalParts(
                each.apply(IntervalParts::months), each.apply(IntervalParts::days), each.apply(IntervalParts::micros));
    }

    boolean hasMonths() {
        return !Site.is(months, 0);
    }
}
