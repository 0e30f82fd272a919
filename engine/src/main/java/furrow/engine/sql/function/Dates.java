package furrow.engine.sql.function;

import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.kernel.Loops;
import furrow.engine.plan.Formula;
import furrow.engine.time.Days;
import furrow.engine.time.Unit;
import java.util.function.LongUnaryOperator;

/** The steps between dates, months and microseconds, of which the functions of dates are made. */
final class Dates {

    private static final Builtin MONTH_NUMBER = onDates("MONTH NUMBER", DataType.INTEGER, Days::monthOf);
    private static final Builtin FIRST_DAY = onDates("FIRST DAY", DataType.DATE, month -> Days.ofMonth(month, 1));

    private static final Builtin ADD_MONTHS = Builtin.unlisted("ADD MONTHS", Reach.ROW, (builder, in) -> {
        DataType type = in.getFirst().type();
        long perDay = Days.SECONDS * type.unit().perSecond();
        return builder.apply(
                type, Loops.binary((ticks, months) -> addMonths(ticks, months, perDay)), in.getFirst(), in.getLast());
    });

    private Dates() {}

    static Formula date(Site site, Formula moment) {
        return site.cast(moment, DataType.DATE);
    }

    /** What the session's clocks show at a date's start or at a timestamp. */
    static Formula clock(Site site, Formula moment) {
        return site.cast(moment, new DataType(Kind.CLOCK, moment.type().unit()));
    }

    /** A date or a clock's reading as a timestamp, with a zone if the other has one. */
    static Formula timestampLike(Site site, Formula value, Formula other) {
        return site.cast(
                value,
                new DataType(
                        other.type().is(Kind.INSTANT) ? Kind.INSTANT : Kind.CLOCK,
                        value.type().unit()));
    }

    /** How many of a unit have passed since 1970 or since midnight, or are in a duration. */
    static Formula ticks(Site site, Formula time, Unit unit) {
        Formula own = time.type().is(Kind.DATE) ? clock(site, time) : Intervals.length(site, time);
        return site.relabel(site.cast(own, own.type().in(unit)), DataType.INTEGER);
    }

    static Formula micros(Site site, Formula time) {
        return ticks(site, time, Unit.MICROSECONDS);
    }

    /** The months since the start of the year 0. */
    static Formula monthNumber(Site site, Formula moment) {
        return site.call(MONTH_NUMBER, date(site, moment));
    }

    static Formula firstDay(Site site, Formula monthNumber) {
        return site.call(FIRST_DAY, monthNumber);
    }

    /** The first day of the week. */
    static Formula monday(Site site, Formula moment) {
        return site.call("lowerBin", date(site, moment), site.of("week"));
    }

    /** The year that has most days of the week. */
    static Formula isoYear(Site site, Formula moment) {
        return site.call("isoyear", date(site, moment));
    }

    static Formula addMonths(Site site, Formula clock, Formula months) {
        return Site.is(months, 0) ? clock : site.call(ADD_MONTHS, clock, months);
    }

    /** A day that the month lacks becomes its last. */
    static long addMonths(long ticks, long months, long perDay) {
        long day = Math.floorDiv(ticks, perDay);
        long month = Math.addExact(Days.monthOf(day), months);
        long moved = Math.min(Days.ofMonth(month, (int) (Days.civil(day) & 31)), Days.ofMonth(month + 1, 1) - 1);
        return Math.addExact(ticks, Math.multiplyExact(moved - day, perDay));
    }

    private static Builtin onDates(String name, DataType type, LongUnaryOperator rising) {
        return Builtin.unlisted(
                name, Reach.ROW, (builder, in) -> builder.applyCostly(type, Loops.monotone(rising), in.getFirst()));
    }
}
