package furrow.engine.pushdown;

import static furrow.engine.column.DataType.DATE;
import static furrow.engine.column.DataType.INTEGER;

import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.database.Product;
import furrow.engine.function.Casts;
import furrow.engine.plan.Formula;
import furrow.engine.remote.NotPushable;
import furrow.engine.remote.Sql;
import furrow.engine.time.Unit;
import furrow.engine.value.Constant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates the functions of dates and timestamps, and arithmetic on them. */
record Times(Formulas formulas) {
    private static final Map<Long, String> BINS = Map.of(1L, "second", 60L, "minute", 3600L, "hour");

    @Nullable
    Sql of(Formula.Call call) {
        List<Formula> in = call.arguments();
        if (Formulas.shape(call).equals("FIRST DAY/1")) {
            return Sql.of(
                    DATE,
                    "cast(date '2000-01-01' + ({0} - 24000) * interval '1' month as date)",
                    formulas.of(in.getFirst()));
        }
        if (in.isEmpty() || !Casts.isMoment(in.getFirst().type())) {
            return null;
        }
        Sql x = formulas.of(in.getFirst());
        ZoneId zone = formulas.builderAt(call).zone().normalized();
        return switch (Formulas.shape(call)) {
            case "quarter/1", "month/1", "hour/1", "minute/1" ->
                part(call.function().name(), x, zone);
            case "year/1" -> year(x, zone);
            case "mday/1" -> part("day", x, zone);
            case "yday/1" -> part("doy", x, zone);
            case "isoweek/1" -> part("week", x, zone);
            case "wday/1" -> Sql.of(INTEGER, "{0} % 7 + 1", part("dow", x, zone));
            case "second/1" -> part("second", x, zone);
            case "MONTH NUMBER/1" -> Sql.of(INTEGER, "12 * {0} + {1} - 1", year(x, zone), part("month", x, zone));
            case "isoyear/1" -> year(Sql.of(DATE, "{0} + interval '3' day", start("week", x, zone)), zone);
            case "ADD MONTHS/2" -> Sql.of(x.type(), "{0} + {1} * interval '1' month", x, formulas.of(in.getLast()));
            case "TO TIME/2" -> convert(x, in.getFirst().type().unit(), call.type(), zone);
            case "lowerBin/2" ->
                formulas.word(in.getLast()).matches("week|month|quarter|year")
                        ? start(formulas.word(in.getLast()), x, zone)
                        : bin(x, BINS.get(seconds(in.getLast())), zone);
            case "+/2", "-/2" -> add(call.function().name(), x, in.getLast());
            default -> null;
        };
    }

    /** A date as the timestamp of its start. */
    static Sql clock(Sql x) {
        return x.type().is(Kind.DATE)
                ? Sql.of(new DataType(Kind.CLOCK, Unit.SECONDS), "cast({0} as timestamp(6))", x)
                : x;
    }

    /** A fixed duration of whole seconds. Hours would be days in PostgreSQL, whose length varies. */
    @Nullable
    String interval(Formula duration) {
        long seconds = seconds(duration);
        return seconds == Long.MIN_VALUE ? null : "interval '" + seconds + "' second";
    }

    /** The least long if it is no such duration. */
    private long seconds(Formula duration) {
        Constant fixed = duration.type().is(Kind.DURATION) ? formulas.constant(duration) : null;
        long perSecond = duration.type().unit().perSecond();
        return fixed != null && fixed.bits() % perSecond == 0 && Math.abs(fixed.bits() / perSecond) < Integer.MAX_VALUE
                ? fixed.bits() / perSecond
                : Long.MIN_VALUE;
    }

    private @Nullable Sql add(String symbol, Sql x, Formula other) {
        boolean date = x.type().is(Kind.DATE);
        if (date && other.type().equals(INTEGER)) {
            return Sql.of(DATE, "cast({0} " + symbol + " {1} * interval '1' day as date)", x, formulas.of(other));
        }
        if (date && symbol.equals("-") && other.type().is(Kind.DATE)) {
            String days = formulas.product == Product.TRINO ? "date_diff('day', {1}, {0})" : "{0} - {1}";
            return Sql.of(INTEGER, days, x, formulas.of(other)).as(INTEGER);
        }
        String interval = date ? null : interval(other);
        return interval == null ? null : Sql.of(x.type(), "{0} " + symbol + " " + interval, x);
    }

    /** PostgreSQL has no year 0. */
    private Sql year(Sql x, ZoneId zone) {
        Sql year = part("year", x, zone);
        return formulas.product == Product.POSTGRESQL ? Sql.of(INTEGER, "{0} + cast({0} < 0 as integer)", year) : year;
    }

    private static Sql part(String name, Sql x, ZoneId zone) {
        return Sql.of(INTEGER, "cast(floor(extract(" + name + " from {0})) as bigint)", reading(x, zone));
    }

    private static Sql start(String period, Sql x, ZoneId zone) {
        return Sql.of(DATE, "cast(date_trunc('" + period + "', {0}) as date)", reading(x, zone));
    }

    /** What the session's clocks show. */
    private static Sql reading(Sql x, ZoneId zone) {
        return x.type().is(Kind.INSTANT)
                ? Sql.of(
                        new DataType(Kind.CLOCK, x.type().unit()),
                        "cast({0} at time zone " + quoted(zone) + " as timestamp(6))",
                        x)
                : clock(x);
    }

    private @Nullable Sql convert(Sql x, Unit unit, DataType type, ZoneId zone) {
        if (type.is(Kind.DATE)) {
            return Sql.of(type, "cast({0} as date)", reading(x, zone));
        }
        if (!type.isTimestamp() || type.unit().compareTo(unit) < 0) {
            return null;
        }
        if (type.is(Kind.CLOCK) || x.type().is(Kind.INSTANT)) {
            return Sql.of(type, "{0}", type.is(Kind.CLOCK) ? reading(x, zone) : x);
        }
        // Servers differ on the times that clocks skip or show twice.
        if (!zone.getRules().isFixedOffset() && !(x.type().is(Kind.DATE) && hasEveryMidnightOnce(zone.getRules()))) {
            return null;
        }
        String placed = formulas.product == Product.TRINO ? "with_timezone({0}, %s)" : "{0} at time zone %s";
        return Sql.of(type, placed.replace("%s", quoted(zone)), clock(x));
    }

    private static boolean hasEveryMidnightOnce(ZoneRules rules) {
        return Stream.concat(
                        rules.getTransitions().stream(),
                        rules.getTransitionRules().stream().map(rule -> rule.createTransition(2100)))
                .allMatch(change -> change.getDateTimeBefore()
                        .minusNanos(1)
                        .toLocalDate()
                        .equals(change.getDateTimeAfter().minusNanos(1).toLocalDate()));
    }

    private @Nullable Sql bin(Sql x, @Nullable String unit, ZoneId zone) {
        if (unit == null || !x.type().isTimestamp()) {
            return null;
        }
        // Trino would mistake the second of two hours that clocks show alike for the first.
        return x.type().is(Kind.INSTANT) && unit.equals("hour")
                ? Sql.of(x.type(), "date_trunc('minute', {0}) - {1} * interval '1' minute", x, part("minute", x, zone))
                : Sql.of(x.type(), "date_trunc('" + unit + "', {0})", x);
    }

    /** PostgreSQL reads an offset's sign the other way round, and some names as abbreviations. */
    private static String quoted(ZoneId zone) {
        String name = zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
        if (!name.matches("UTC|\\w+/[\\w/-]+")) {
            throw new NotPushable("a time in the zone " + name);
        }
        return "'" + name + "'";
    }
}
