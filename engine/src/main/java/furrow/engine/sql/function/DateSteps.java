package furrow.engine.sql.function;

import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.function.Casts;
import furrow.engine.kernel.Loops;
import furrow.engine.plan.Formula;
import furrow.engine.time.Days;
import furrow.engine.time.Unit;
import furrow.engine.value.Vector;
import java.util.List;
import java.util.function.UnaryOperator;

/** Rounds times down to steps of the calendar, and counts the steps between two times. */
final class DateSteps {
    private static final long DAY = DatePart.DAY.micros;
    private static final long FIRST_MONDAY_OF_2000 = Days.of(2000, 1, 3);

    private static final Builtin WHOLE_MONTHS = Builtin.unlisted(
            "WHOLE MONTHS",
            Reach.ROW,
            (builder, in) ->
                    builder.apply(DataType.INTEGER, Loops.binary(DateSteps::wholeMonths), in.getFirst(), in.getLast()));

    private static final Builtin AGE = Builtin.unlisted(
            "AGE",
            Reach.ROW,
            (builder, in) -> builder.apply(DataType.INTEGER, Loops.ternary(DateSteps::age), in.toArray(Vector[]::new)));

    private DateSteps() {}

    static void register(Catalog<Arguments> catalog) {
        catalog.add(
                "datetrunc date_trunc(part, x)",
                "The start of the year, month, week, day, hour or the like, as a timestamp.",
                call -> truncate(call.site(), DatePart.named(call.word(0)), call.moment(1)));
        catalog.add(
                "time_bucket(width, x[, origin])",
                "The start of the bucket that x is in. Buckets start from the origin, or from 2000-01-03, or months from 2000-01-01.",
                DateSteps::bucket);
        catalog.add("last_day(x)", "The last day of the month.", call -> lastDay(call.site(), call.moment(0)));
        catalog.add(
                "days_in_month(x)",
                "How many days the month has.",
                call -> call.site().call("mday", lastDay(call.site(), call.moment(0))));
        catalog.add("date_add(x, interval)", "x + interval.", call -> DateArithmetic.apply(call, "+"));
        catalog.add(
                "datediff date_diff(part, start, end)",
                "How many starts of a part lie between two times.",
                call -> between(call, false));
        catalog.add(
                "datesub date_sub(part, start, end)",
                "How many whole parts lie between two times.",
                call -> between(call, true));
        catalog.add(
                "age([end, ]start)",
                "The interval from start to end, or to today, in years, months and days.",
                DateSteps::age);
    }

    private static Formula lastDay(Site site, Formula x) {
        return site.call("-", Dates.firstDay(site, site.call("+", Dates.monthNumber(site, x), site.of(1))), site.of(1));
    }

    private static Formula truncate(Site site, DatePart part, Formula x) {
        if (part.isOfClock() && x.type().isTimestamp()) {
            return site.call("lowerBin", x, Intervals.duration(site, site.of(0), site.of(part.micros)));
        }
        Formula day = switch (part) {
            case WEEK, YEARWEEK -> Dates.monday(site, x);
            case ISOYEAR ->
                Dates.monday(
                        site,
                        site.call(
                                "+",
                                Dates.firstDay(site, Intervals.times(site, Dates.isoYear(site, x), 12)),
                                site.of(3)));
            default ->
                part.requireLength().months > 0
                        ? Dates.firstDay(site, down(site, Dates.monthNumber(site, x), part.months, site.of(0)))
                        : Dates.date(site, x);
        };
        return Dates.timestampLike(site, day, x);
    }

    /** Rounds integers down to the origin plus a multiple of the width. */
    private static Formula down(Site site, Formula x, long width, Formula origin) {
        if (width == 1) {
            return x;
        }
        Formula shift = site.call("%%", origin, site.of(width));
        Formula moved = Intervals.plus(site, x, site.call("-", shift));
        return Intervals.plus(site, site.call("lowerBin", moved, site.of(width)), shift);
    }

    /** As in DuckDB, a timestamp with a zone is cut by the clocks of UTC. */
    private static Formula bucket(Arguments call) {
        Site site = call.site();
        IntervalParts width = call.interval(0);
        long months = call.setting(0, width.months()).bits();
        long micros = call.setting(0, Dates.micros(site, Intervals.duration(site, width.days(), width.micros())))
                .bits();
        if (months < 0 || micros < 0 || (months > 0) == (micros > 0)) {
            throw FurrowException.type("a bucket's width must be above zero, and either months or days and hours");
        }
        Formula given = call.moment(1);
        boolean offset = call.has(2) && call.get(2).type().is(Kind.DURATION);
        Formula x = inUtc(site, given);
        x = offset ? DateArithmetic.apply(new Arguments(site, "-", List.of(x, call.get(2))), "-") : x;
        Formula origin = call.has(2) && !offset
                ? inUtc(site, call.moment(2))
                : Dates.clock(site, site.of(DataType.DATE, FIRST_MONDAY_OF_2000));
        Unit unit = x.type().unit().finer(origin.type().unit()).finer(Unit.holding(Unit.MICROSECONDS.nanosOf(micros)));
        Formula start = months > 0
                ? Dates.clock(
                        site,
                        Dates.firstDay(
                                site, down(site, Dates.monthNumber(site, x), months, Dates.monthNumber(site, origin))))
                : site.relabel(
                        down(
                                site,
                                Dates.ticks(site, x, unit),
                                unit.ticks(micros / 1_000_000, micros % 1_000_000 * 1000),
                                Dates.ticks(site, origin, unit)),
                        SqlType.TIMESTAMP.in(unit));
        start = offset ? DateArithmetic.apply(new Arguments(site, "+", List.of(start, call.get(2))), "+") : start;
        return given.type().is(Kind.DATE)
                ? Dates.date(site, start)
                : site.relabel(start, given.type().in(start.type().unit()));
    }

    private static Formula inUtc(Site site, Formula moment) {
        return moment.type().is(Kind.DATE)
                ? Dates.clock(site, moment)
                : site.relabel(moment, SqlType.TIMESTAMP.in(moment.type().unit()));
    }

    private static Formula between(Arguments call, boolean whole) {
        Site site = call.site();
        DatePart part = DatePart.named(call.word(0));
        List<Formula> ends = Coercion.unify(site, List.of(call.time(1), call.time(2)));
        if (part == DatePart.ISOYEAR && !whole) {
            return difference(site, ends, end -> Dates.isoYear(site, end));
        }
        if (!part.requireLength().isOfClock() && !Casts.isMoment(ends.getFirst().type())) {
            throw FurrowException.type("a time of day has no " + part.word());
        }
        UnaryOperator<Formula> micros = end -> Dates.micros(site, part.isOfClock() ? end : Dates.clock(site, end));
        if (whole) {
            return part.months > 0
                    ? Calculations.quotient(
                            site,
                            site.call(WHOLE_MONTHS, ends.stream().map(micros).toList()),
                            site.of(part.months))
                    : Calculations.quotient(site, difference(site, ends, micros), site.of(part.micros));
        }
        if (part.months > 0 || part.isOfClock()) {
            return difference(
                    site,
                    ends,
                    end -> site.call(
                            "%/%",
                            part.months > 0 ? Dates.monthNumber(site, end) : micros.apply(end),
                            site.of(part.months + part.micros)));
        }
        return Calculations.quotient(
                site, difference(site, ends, end -> Dates.date(site, end)), site.of(part.micros / DAY));
    }

    private static Formula difference(Site site, List<Formula> ends, UnaryOperator<Formula> count) {
        return site.call("-", count.apply(ends.getLast()), count.apply(ends.getFirst()));
    }

    private static long wholeMonths(long start, long end) {
        if (start > end) {
            return -wholeMonths(end, start);
        }
        long months = Days.monthOf(Math.floorDiv(end, DAY)) - Days.monthOf(Math.floorDiv(start, DAY));
        return Dates.addMonths(start, months, DAY) > end ? months - 1 : months;
    }

    private static Formula age(Arguments call) {
        Site site = call.site();
        Formula end = Dates.micros(
                site, Dates.clock(site, call.has(1) ? call.moment(0) : DateFunctions.now(site, DataType.DATE)));
        Formula start = Dates.micros(site, Dates.clock(site, call.moment(call.has(1) ? 1 : 0)));
        return Intervals.of(
                site,
                new IntervalParts(
                        site.call(AGE, start, end, site.of(0)),
                        site.call(AGE, start, end, site.of(1)),
                        site.call(AGE, start, end, site.of(2))));
    }

    /** The months (0), the days (1) or the microseconds (2) of an age. Days are borrowed from the earlier month. */
    private static long age(long start, long end, long part) {
        if (start > end) {
            return -age(end, start, part);
        }
        long from = Math.floorDiv(start, DAY);
        long to = Math.floorDiv(end, DAY);
        long micros = Math.floorMod(end, DAY) - Math.floorMod(start, DAY);
        long days = (Days.civil(to) & 31) - (Days.civil(from) & 31) - (micros < 0 ? 1 : 0);
        long month = Days.monthOf(from);
        if (part == 0) {
            return Days.monthOf(to) - month - (days < 0 ? 1 : 0);
        }
        long borrowed = days < 0 ? Days.ofMonth(month + 1, 1) - Days.ofMonth(month, 1) : 0;
        return part == 1 ? days + borrowed : Math.floorMod(micros, DAY);
    }
}
