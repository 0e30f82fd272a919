package furrow.engine.sql.function;

import furrow.engine.column.DataType.Kind;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.function.TimeArithmetic;
import furrow.engine.plan.Formula;
import furrow.engine.time.Days;

/** Takes the parts of dates, times and intervals. A timestamp with a zone is read on the session's clock. */
final class DateParts {
    private static final Builtin SECONDS =
            Builtin.unlisted("EPOCH", Reach.ROW, (builder, in) -> TimeArithmetic.seconds(builder, in.getFirst()));

    private DateParts() {}

    static void register(Catalog<Arguments> catalog) {
        catalog.add(
                "datepart date_part(part, x)",
                "The part that the function of this name gives, as in date_part('year', x) or EXTRACT(year FROM x).",
                call -> of(call.site(), DatePart.named(call.word(0)), call.time(1)));
        add(catalog, "millennium", "The millennium.");
        add(catalog, "century", "The century.");
        add(catalog, "decade", "The year divided by 10.");
        add(catalog, "year", "The year.");
        add(catalog, "quarter", "The quarter, 1 to 4.");
        add(catalog, "month", "The month, 1 to 12.");
        add(catalog, "weekofyear week", "The ISO 8601 week, 1 to 53.");
        add(catalog, "isoyear", "The year of the ISO 8601 week.");
        add(catalog, "yearweek", "Both, as in 202409.");
        add(catalog, "dayofmonth day", "The day of the month.");
        add(catalog, "weekday dayofweek", "The day of the week, from 0 for Sunday.");
        add(catalog, "isodow", "The day of the week, from 1 for Monday.");
        add(catalog, "dayofyear", "The day of the year.");
        add(catalog, "hour", "The hour, 0 to 23.");
        add(catalog, "minute", "The minute.");
        add(catalog, "second", "The whole second.");
        add(catalog, "millisecond", "The milliseconds since the minute began.");
        add(catalog, "microsecond", "The microseconds since the minute began.");
        add(catalog, "epoch", "The seconds since 1970, or of an interval.");
        catalog.add(
                "dayname(x)",
                "The English name of the day.",
                call -> call.site().call("weekdays", call.moment(0)));
        catalog.add(
                "monthname(x)",
                "The English name of the month.",
                call -> call.site().call("months", call.moment(0)));
    }

    private static void add(Catalog<Arguments> catalog, String names, String help) {
        catalog.add(names + "(x)", help, call -> of(call.site(), DatePart.named(call.function()), call.time(0)));
    }

    private static Formula of(Site site, DatePart part, Formula x) {
        if (x.type().is(Kind.DURATION)) {
            return ofInterval(site, part, x);
        }
        if (x.type().is(Kind.TIME) && !part.isOfClock() && part != DatePart.EPOCH) {
            throw FurrowException.type("a time of day has no " + part.word());
        }
        Formula time =
                x.type().is(Kind.DATE) && (part.isOfClock() || part == DatePart.EPOCH) ? Dates.clock(site, x) : x;
        return switch (part) {
            case YEAR, QUARTER, MONTH, HOUR, MINUTE, SECOND -> site.call(part.word(), time);
            case DAY -> site.call("mday", x);
            case DAYOFYEAR -> site.call("yday", x);
            case WEEK -> site.call("isoweek", x);
            case DAYOFWEEK -> site.call("-", site.call("wday", x), site.of(1));
            case ISODOW ->
                site.call(
                        "+", site.call("%%", site.call("+", site.call("wday", x), site.of(5)), site.of(7)), site.of(1));
            case ISOYEAR -> Dates.isoYear(site, x);
            case YEARWEEK ->
                site.call("+", Intervals.times(site, Dates.isoYear(site, x), 100), site.call("isoweek", x));
            case DECADE -> Calculations.quotient(site, site.call("year", x), site.of(10));
            case CENTURY, MILLENNIUM ->
                site.call(
                        "%/%",
                        site.call("+", site.call("year", x), site.of(part.months / 12 - 1)), site.of(part.months / 12));
            case MILLISECOND, MICROSECOND ->
                site.call(
                        "%/%",
                        site.call("%%", Dates.micros(site, time), site.of(DatePart.MINUTE.micros)),
                        site.of(part.micros));
            case EPOCH -> site.call(SECONDS, time);
        };
    }

    private static Formula ofInterval(Site site, DatePart part, Formula interval) {
        IntervalParts parts = Intervals.partsOf(site, interval);
        Formula years = Calculations.quotient(site, parts.months(), site.of(12));
        Formula value = switch (part) {
            case MILLENNIUM, CENTURY, DECADE, YEAR -> Calculations.quotient(site, parts.months(), site.of(part.months));
            case QUARTER -> site.call("+", within(site, parts.months(), 12, 3), site.of(1));
            case MONTH -> within(site, parts.months(), 12, 1);
            case DAY -> parts.days();
            case HOUR -> Calculations.quotient(site, parts.micros(), site.of(part.micros));
            case MINUTE -> within(site, parts.micros(), DatePart.HOUR.micros, part.micros);
            case SECOND, MILLISECOND, MICROSECOND -> within(site, parts.micros(), DatePart.MINUTE.micros, part.micros);
            // A year has 365.25 days, which is 5.25 more than its months.
            case EPOCH ->
                Intervals.plus(
                        site,
                        Intervals.times(site, years, 21L * Days.SECONDS / 4),
                        site.call(SECONDS, Intervals.length(site, interval)));
            default -> throw FurrowException.type("an interval has no " + part.word());
        };
        return value instanceof Formula.Fixed ? site.onlyWhere(Conditions.isPresent(site, interval), value) : value;
    }

    private static Formula within(Site site, Formula count, long whole, long unit) {
        return Calculations.quotient(site, Calculations.remainder(site, count, site.of(whole)), site.of(unit));
    }
}
