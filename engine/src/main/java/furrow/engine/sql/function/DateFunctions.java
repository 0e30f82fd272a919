package furrow.engine.sql.function;

import static furrow.engine.column.DataType.DATE;
import static furrow.engine.column.DataType.DOUBLE;
import static furrow.engine.column.DataType.INTEGER;

import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.function.Clocks;
import furrow.engine.plan.Formula;
import furrow.engine.time.Days;
import furrow.engine.time.Unit;
import furrow.engine.time.ZoneClock;
import furrow.engine.value.Constant;
import furrow.engine.value.Vector;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes dates, times and intervals, and moves between zones. */
final class DateFunctions {
    private static final int FARTHEST_YEAR = 290_000;

    private static final Builtin AT_TIME_ZONE = Builtin.unlisted("AT TIME ZONE", Reach.ROW, (builder, in) -> {
        Vector x = in.getFirst();
        boolean instant = x.type().is(Kind.INSTANT);
        Constant fixed = in.getLast().constant();
        if (fixed != null) {
            ZoneId zone = zoneNamed(fixed.text());
            return instant ? Clocks.reading(builder, x, zone) : Clocks.instant(builder, x, zone);
        }
        Unit unit = x.type().unit();
        DataType type = new DataType(instant ? Kind.CLOCK : Kind.INSTANT, unit);
        RowValues.Body move = row -> {
            ZoneClock clock = ZoneClock.of(zoneNamed(row.text(1)));
            long seconds = unit.secondsOf(row.integer(0));
            return unit.ticks(
                    instant ? seconds + clock.offsetAt(seconds) : clock.instantOf(seconds),
                    unit.nanosOf(row.integer(0)));
        };
        return builder.apply(type, RowValues.kernel(type, move), x, in.getLast());
    });

    private DateFunctions() {}

    static void register(Catalog<Arguments> catalog) {
        catalog.add(
                "current_timestamp get_current_timestamp transaction_timestamp now()",
                "When the statement started.",
                call -> now(call.site(), SqlType.TIMESTAMPTZ));
        catalog.add(
                "current_localtimestamp localtimestamp()",
                "The same, without a zone.",
                call -> now(call.site(), SqlType.TIMESTAMP));
        catalog.add("today current_date()", "Its date.", call -> now(call.site(), DATE));
        catalog.add(
                "localtime current_localtime current_time()",
                "Its time of day.",
                call -> now(call.site(), SqlType.TIME));
        catalog.add("date(x)", "CAST(x AS DATE).", call -> call.site().cast(call.get(0), DATE));
        RowValues.addFallible(
                catalog,
                "make_date(year, month, day)",
                "The date of these numbers.",
                DATE,
                DateFunctions::day,
                INTEGER,
                INTEGER,
                INTEGER);
        RowValues.addFallible(
                catalog,
                "make_time(hour, minute, seconds)",
                "The time of day of these numbers.",
                SqlType.TIME,
                row -> time(row, 0),
                INTEGER,
                INTEGER,
                DOUBLE);
        Function<Arguments, Formula> ofParts = RowValues.fallible(
                "MAKE_TIMESTAMP",
                SqlType.TIMESTAMP,
                row -> {
                    Long day = day(row);
                    Long time = time(row, 3);
                    return day == null || time == null ? null : day * DatePart.DAY.micros + time;
                },
                INTEGER,
                INTEGER,
                INTEGER,
                INTEGER,
                INTEGER,
                DOUBLE);
        catalog.add(
                "make_timestamp(year[, month, day, hour, minute, seconds])",
                "The timestamp of six numbers, or of the microseconds since 1970.",
                call -> {
                    if (call.has(1) && !call.has(5)) {
                        throw FurrowException.type(
                                "make_timestamp needs a year, a month, a day, an hour, a minute and seconds");
                    }
                    return call.has(1) ? ofParts.apply(call) : call.site().relabel(call.integer(0), SqlType.TIMESTAMP);
                });
        registerEpochs(catalog);
        catalog.operator("at time zone", call -> inZone(call, 0, 1));
        catalog.add(
                "timezone(zone, x)",
                "x AT TIME ZONE zone: what that zone's clocks show at x, or when they show x.",
                call -> inZone(call, 1, 0));
        for (DatePart unit : EnumSet.range(DatePart.YEAR, DatePart.MICROSECOND)) {
            catalog.add(
                    "to_" + unit.word() + "s(n)",
                    "INTERVAL (n) " + unit + ".",
                    call -> Intervals.counting(call.site(), call.number(0), unit));
        }
    }

    private static void registerEpochs(Catalog<Arguments> catalog) {
        catalog.add("to_timestamp(seconds)", "The timestamp so many seconds after 1970 began.", call -> {
            Site site = call.site();
            return site.relabel(
                    site.cast(Intervals.times(site, call.doubles(0), DatePart.SECOND.micros), INTEGER),
                    SqlType.TIMESTAMPTZ);
        });
        catalog.add(
                "make_timestamp_ms epoch_ms(x)",
                "The milliseconds since 1970 of a timestamp, or the timestamp of so many.",
                call -> call.get(0).type().isQuantity()
                        ? call.site().relabel(call.integer(0), SqlType.TIMESTAMP.in(Unit.MILLISECONDS))
                        : Dates.ticks(call.site(), call.time(0), Unit.MILLISECONDS));
        catalog.add("epoch_us(x)", "The microseconds since 1970.", call -> Dates.micros(call.site(), call.time(0)));
        catalog.add(
                "epoch_ns(x)",
                "The nanoseconds since 1970.",
                call -> Dates.ticks(call.site(), call.time(0), Unit.NANOSECONDS));
    }

    static Formula now(Site site, DataType type) {
        return site.cast(site.call("Sys.time"), type);
    }

    private static Formula inZone(Arguments call, int time, int zone) {
        Formula x = call.moment(time);
        return call.site().call(AT_TIME_ZONE, Dates.timestampLike(call.site(), x, x), call.text(zone));
    }

    /** SQL's names of zones are in any case. */
    private static ZoneId zoneNamed(String name) {
        Set<String> known = Zones.NAMES.subSet(name, true, name, true);
        return ZoneClock.zoneNamed(
                known.isEmpty()
                        ? ZoneId.SHORT_IDS.getOrDefault(name, name)
                        : known.iterator().next());
    }

    /** Apart, so that the zones are listed only when one is named. */
    private static final class Zones {
        static final TreeSet<String> NAMES = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

        static {
            NAMES.addAll(ZoneId.getAvailableZoneIds());
        }
    }

    private static @Nullable Long day(RowValues row) {
        int year = Math.clamp(row.integer(0), -FARTHEST_YEAR, FARTHEST_YEAR);
        int month = Math.clamp(row.integer(1), 0, 13);
        int day = Math.clamp(row.integer(2), 0, 32);
        return year == row.integer(0) && Days.isValid(year, month, day) ? Days.of(year, month, day) : null;
    }

    private static @Nullable Long time(RowValues row, int first) {
        long hour = row.integer(first);
        long minute = row.integer(first + 1);
        double seconds = row.number(first + 2);
        return hour >= 0 && hour < 24 && minute >= 0 && minute < 60 && seconds >= 0 && seconds < 60
                ? (60 * hour + minute) * DatePart.MINUTE.micros + Math.round(seconds * DatePart.SECOND.micros)
                : null;
    }
}
