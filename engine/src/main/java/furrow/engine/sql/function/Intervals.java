package furrow.engine.sql.function;

import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.plan.Formula;
import furrow.engine.time.Unit;
import furrow.engine.value.Constant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Intervals. Their type is a duration, which cannot hold months or tell a day from 24 hours. So the statement remembers
 * the parts of each interval that it has made, and those with months must be used up within their expression.
 */
final class Intervals {
    private static final Builtin WITH_MONTHS = Builtin.unlisted("INTERVAL", Reach.ROW, (_, _) -> {
        throw FurrowException.type("an interval with months or years cannot be a column. Add it to a date, take a"
                + " part of it with date_part, or cast it to VARCHAR.");
    });

    private static final Builtin TO_TEXT = RowValues.builtin(
            "TO TEXT", DataType.TEXT, row -> new IntervalText(row.integer(0), row.integer(1), row.integer(2)).write());

    private Intervals() {}

    /** {@code INTERVAL amount unit}. The unit is empty if the amount is a text that holds it. */
    static Formula written(Site site, Formula amount, String unit) {
        if (unit.isEmpty()) {
            Formula text = site.cast(amount, DataType.TEXT);
            Formula quoted = quoted(site, text);
            return quoted != null ? quoted : site.cast(text, SqlType.INTERVAL);
        }
        Formula number = amount.type().isText() ? site.cast(amount, DataType.DOUBLE) : amount;
        return counting(
                site,
                new Arguments(site, "interval", List.of(number)).number(0),
                DatePart.named(unit).requireLength());
    }

    /** So many of a length of time. As in DuckDB, only seconds and their parts may have a fraction. */
    static Formula counting(Site site, Formula number, DatePart unit) {
        Formula zero = site.of(0);
        if (unit == DatePart.SECOND || unit == DatePart.MILLISECOND) {
            return of(
                    site, new IntervalParts(zero, zero, site.cast(times(site, number, unit.micros), DataType.INTEGER)));
        }
        Formula count = site.cast(Rounding.truncate(site, number), DataType.INTEGER);
        return of(
                site,
                new IntervalParts(
                        times(site, count, unit.months),
                        times(site, count, unit.micros / DatePart.DAY.micros),
                        times(site, count, unit.micros % DatePart.DAY.micros)));
    }

    /** Null unless the text is fixed, and an interval. */
    static @Nullable Formula quoted(Site site, Formula text) {
        Constant fixed = Site.constant(text);
        IntervalText read = fixed == null ? null : IntervalText.read(fixed.text());
        return read == null
                ? null
                : of(site, new IntervalParts(site.of(read.months()), site.of(read.days()), site.of(read.micros())));
    }

    static Formula of(Site site, IntervalParts parts) {
        Formula rest = duration(site, parts.days(), parts.micros());
        Formula whole =
                parts.hasMonths() ? site.declare(WITH_MONTHS, SqlType.INTERVAL, List.of(parts.months(), rest)) : rest;
        site.scalars().intervals().put(whole, parts);
        return whole;
    }

    /** Any other duration is split into days and the rest, as DuckDB splits the difference of two timestamps. */
    static IntervalParts partsOf(Site site, Formula interval) {
        IntervalParts known = known(site, interval);
        if (known != null) {
            return known;
        }
        Formula micros = Dates.micros(site, interval);
        Formula day = site.of(DatePart.DAY.micros);
        return new IntervalParts(
                site.of(0), Calculations.quotient(site, micros, day), Calculations.remainder(site, micros, day));
    }

    /** The parts of an interval that the statement has made itself. */
    static @Nullable IntervalParts known(Site site, Formula value) {
        return value.type().is(Kind.DURATION) ? site.scalars().intervals().get(value) : null;
    }

    static boolean hasMonths(Site site, Formula value) {
        IntervalParts parts = known(site, value);
        return parts != null && parts.hasMonths();
    }

    /** Gives the same interval in another unit the parts of the first. */
    static Formula alike(Site site, Formula first, Formula same) {
        IntervalParts parts = known(site, first);
        if (parts != null) {
            site.scalars().intervals().put(same, parts);
        }
        return same;
    }

    /** A plain duration, in which a month has 30 days. Any other value stays as it is. */
    static Formula length(Site site, Formula value) {
        IntervalParts parts = known(site, value);
        return parts == null || !parts.hasMonths()
                ? value
                : duration(
                        site,
                        plus(site, times(site, parts.months(), IntervalText.DAYS_A_MONTH), parts.days()),
                        parts.micros());
    }

    /** Chooses among values of one type, and among intervals with months once for each part. */
    static Formula partByPart(Site site, List<Formula> values, Function<List<Formula>, Formula> choose) {
        if (values.stream().noneMatch(value -> hasMonths(site, value))) {
            return choose.apply(values);
        }
        List<IntervalParts> all =
                values.stream().map(value -> partsOf(site, value)).toList();
        return of(
                site,
                IntervalParts.of(part -> choose.apply(all.stream().map(part).toList())));
    }

    static Formula toText(Site site, Formula interval) {
        IntervalParts parts = partsOf(site, interval);
        return site.call(TO_TEXT, parts.months(), parts.days(), parts.micros());
    }

    /** A fixed one gets the coarsest unit that is exact, so that it forces no column into a finer one. */
    static Formula duration(Site site, Formula days, Formula micros) {
        Formula total = plus(site, times(site, days, DatePart.DAY.micros), micros);
        Constant fixed = Site.constant(total);
        if (fixed == null) {
            return site.relabel(total, SqlType.INTERVAL);
        }
        Unit unit = Unit.holding(Unit.MICROSECONDS.nanosOf(fixed.bits()));
        return site.of(SqlType.INTERVAL.in(unit), fixed.bits() / (Unit.MICROSECONDS.perSecond() / unit.perSecond()));
    }

    /** A sum in which a fixed zero leaves no trace. */
    static Formula plus(Site site, Formula x, Formula y) {
        return Site.is(y, 0) ? x : Site.is(x, 0) ? y : site.call("+", x, y);
    }

    static Formula times(Site site, Formula x, long factor) {
        return factor == 0 ? site.of(0) : factor == 1 ? x : site.call("*", x, site.of(factor));
    }
}
