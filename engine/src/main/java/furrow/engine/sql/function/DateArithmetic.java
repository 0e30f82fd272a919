package furrow.engine.sql.function;

import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Casts;
import furrow.engine.plan.Formula;
import java.util.List;
import java.util.function.UnaryOperator;

/** The arithmetic operators on dates, times and intervals. */
final class DateArithmetic {
    private DateArithmetic() {}

    static Formula apply(Arguments call, String symbol) {
        Site site = call.site();
        if (!call.has(1)) {
            return symbol.equals("+") ? call.get(0) : negate(site, call.get(0), call.interval(0));
        }
        boolean adding = symbol.equals("+") || symbol.equals("-");
        boolean swap = (symbol.equals("+") || symbol.equals("*")) && rank(call.get(1)) > rank(call.get(0));
        int other = swap ? 0 : 1;
        Formula x = operand(site, call.get(1 - other), call.get(other), symbol);
        Formula y = adding ? operand(site, call.get(other), x, symbol) : call.get(other);
        if (x.type().is(Kind.DURATION) && (symbol.equals("*") || symbol.equals("/"))) {
            return scale(site, symbol, Intervals.partsOf(site, x), call.number(other));
        }
        if (adding && y.type().is(Kind.DURATION) && rank(x) > 0) {
            return x.type().is(Kind.DURATION) ? sum(site, symbol, x, y) : shift(site, symbol, x, y);
        }
        if (x.type().is(Kind.DATE)
                && ((adding && y.type().equals(DataType.INTEGER))
                        || (symbol.equals("+") && y.type().is(Kind.TIME)))) {
            return site.call(symbol, x, y);
        }
        if (symbol.equals("-") && Coercion.holding(x.type(), y.type()) != null) {
            List<Formula> pair = Coercion.unify(site, List.of(x, y));
            return site.call(symbol, pair.getFirst(), pair.getLast());
        }
        throw FurrowException.type("`" + symbol + "` does not work on "
                + SqlType.nameOf(call.get(0).type()) + " and "
                + SqlType.nameOf(call.get(1).type())
                + ". To move a time, write x + INTERVAL 3 DAY; for a number, take epoch(x).");
    }

    private static int rank(Formula value) {
        DataType type = value.type();
        return Casts.isMoment(type) ? 3 : type.is(Kind.TIME) ? 2 : type.is(Kind.DURATION) ? 1 : 0;
    }

    /** A text in quotes is an interval if it can be one, and else a time. */
    private static Formula operand(Site site, Formula value, Formula other, String symbol) {
        if (Site.isNull(value)) {
            return site.missing(
                    other.type().is(Kind.DATE) && symbol.equals("+")
                            ? DataType.INTEGER
                            : symbol.equals("+") ? SqlType.INTERVAL : other.type());
        }
        if (!Site.isQuoted(value)) {
            return value;
        }
        Formula interval = Intervals.quoted(site, value);
        return interval != null
                ? interval
                : site.cast(value, Casts.isMoment(other.type()) ? other.type() : SqlType.TIMESTAMP);
    }

    private static Formula negate(Site site, Formula interval, IntervalParts parts) {
        return Intervals.known(site, interval) == null
                ? site.call("-", interval)
                : Intervals.of(site, IntervalParts.of(part -> site.call("-", part.apply(parts))));
    }

    private static Formula sum(Site site, String symbol, Formula x, Formula y) {
        if (Intervals.known(site, x) == null && Intervals.known(site, y) == null) {
            return site.call(symbol, x, y);
        }
        IntervalParts left = Intervals.partsOf(site, x);
        IntervalParts right = Intervals.partsOf(site, y);
        return Intervals.of(site, IntervalParts.of(part -> site.call(symbol, part.apply(left), part.apply(right))));
    }

    /** Months and days move the calendar, whatever the clocks do meanwhile, and hours are time that passes. */
    private static Formula shift(Site site, String symbol, Formula time, Formula interval) {
        IntervalParts parts = Intervals.known(site, interval);
        if (parts == null) {
            return site.call(symbol, time.type().is(Kind.DATE) ? Dates.clock(site, time) : time, interval);
        }
        Formula zero = site.of(0);
        Formula moved = time;
        if (time.type().is(Kind.DATE)
                || (time.type().isTimestamp() && (parts.hasMonths() || !Site.is(parts.days(), 0)))) {
            Formula clock = Dates.addMonths(site, Dates.clock(site, time), site.call(symbol, parts.months()));
            moved = Dates.timestampLike(
                    site, add(site, symbol, clock, Intervals.duration(site, parts.days(), zero)), time);
        }
        return add(site, symbol, moved, Intervals.duration(site, zero, parts.micros()));
    }

    private static Formula add(Site site, String symbol, Formula time, Formula duration) {
        return Site.is(duration, 0) ? time : site.call(symbol, time, duration);
    }

    /** A fraction of a month becomes days, and one of a day becomes hours. */
    private static Formula scale(Site site, String symbol, IntervalParts parts, Formula number) {
        UnaryOperator<Formula> scaled = part -> Site.is(part, 0) ? part : site.call(symbol, part, number);
        Formula micros = site.call(symbol, parts.micros(), number);
        if (micros.type().equals(DataType.INTEGER)) {
            return Intervals.of(
                    site, new IntervalParts(scaled.apply(parts.months()), scaled.apply(parts.days()), micros));
        }
        Formula months = scaled.apply(parts.months());
        Formula days =
                Intervals.plus(site, scaled.apply(parts.days()), fraction(site, months, IntervalText.DAYS_A_MONTH));
        Formula rest = Intervals.plus(site, fraction(site, days, DatePart.DAY.micros), micros);
        return Intervals.of(
                site, new IntervalParts(whole(site, months), whole(site, days), site.cast(rest, DataType.INTEGER)));
    }

    private static Formula whole(Site site, Formula number) {
        return site.cast(Rounding.truncate(site, number), DataType.INTEGER);
    }

    /** What is left of a number beyond its whole part, counted in a smaller unit. */
    private static Formula fraction(Site site, Formula number, long factor) {
        Formula rest = site.call("-", number, Rounding.truncate(site, number));
        return Rounding.round(site, Intervals.times(site, rest, factor), site.of(6));
    }
}
