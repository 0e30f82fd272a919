package furrow.engine.function;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.time.Days;
import furrow.engine.time.Unit;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The parts of dates and times. An instant is read on the clock of the session's zone. */
final class TimeFunctions {
    private static final Map<String, Long> UNIT_SECONDS =
            Map.of("secs", 1L, "mins", 60L, "hours", 3600L, "days", 86_400L, "weeks", 604_800L);

    private TimeFunctions() {}

    static void register(Registry.Topic topic) {
        addDatePart(topic.of(Reach.ROW), "year", "The year.", null, days -> Days.civil(days) >> 9);
        addDatePart(
                topic.of(Reach.ROW),
                "quarter",
                "The quarter, 1 to 4.",
                4,
                days -> ((Days.civil(days) >> 5 & 15) + 2) / 3);
        addDatePart(topic.of(Reach.ROW), "month", "The month, 1 to 12.", 12, days -> Days.civil(days) >> 5 & 15);
        addDatePart(topic.of(Reach.ROW), "mday", "The day of the month.", 31, days -> Days.civil(days) & 31);
        addDatePart(
                topic.of(Reach.ROW),
                "wday",
                "The day of the week, from 1 for Sunday.",
                7,
                days -> Math.floorMod(days + 4, 7) + 1L);
        addDatePart(topic.of(Reach.ROW), "yday", "The day of the year.", 366, TimeFunctions::dayOfYear);
        addDatePart(
                topic.of(Reach.ROW),
                "isoweek",
                "The ISO 8601 week, 1 to 53.",
                53,
                days -> LocalDate.ofEpochDay(days).get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
        addDatePart(
                topic.of(Reach.ROW),
                "isoyear",
                "The year that the ISO 8601 week belongs to.",
                null,
                days -> Days.civil(days - Math.floorMod(days + 3, 7) + 3) >> 9);
        addDatePart(
                topic.of(Reach.ROW),
                "week",
                "yday(x) %/% 7 + 1, as in data.table. For weeks from Monday, use isoweek.",
                53,
                days -> dayOfYear(days) / 7 + 1);
        addTimePart(topic.of(Reach.ROW), "hour", "The hour, 0 to 23.", 3600, 24);
        addTimePart(topic.of(Reach.ROW), "minute", "The minute, 0 to 59.", 60, 60);
        addTimePart(topic.of(Reach.ROW), "second", "The whole second, 0 to 59.", 1, 60);
        addYearShare(topic.of(Reach.ROW), "yearmon", "month", 12);
        addYearShare(topic.of(Reach.ROW), "yearqtr", "quarter", 4);
        topic.add(
                "IDateTime(x)",
                "A table with the date of a timestamp, idate, and its time of day, itime.",
                call -> new Value.Items(
                        List.of("idate", "itime"),
                        List.of(call.builtin("as.IDate", call.vector("x")), call.builtin("as.ITime", call.vector("x"))),
                        true));
        Binning.register(topic);
        topic.add(
                "Sys.time()", "When the statement ran. A step that is repeated keeps that moment.", TimeFunctions::now);
        topic.add(
                "Sys.Date()",
                "The date of Sys.time() in the session's zone.",
                call -> Clocks.date(call, now(call), call.zone()));
        topic.of(Reach.ROW)
                .add(
                        "difftime(time1, time2, units)",
                        "time1 - time2 as a number of \"secs\", \"mins\", \"hours\", \"days\" or \"weeks\". Without units, days for two dates and else a duration.",
                        call -> {
                            if (!call.has("units")
                                    && call.vector("time1").type().is(Kind.DATE)
                                    && call.vector("time2").type().is(Kind.DATE)) {
                                return Arithmetic.apply(call, "-", call.vector("time1"), call.vector("time2"));
                            }
                            Vector difference =
                                    Arithmetic.apply(call, "-", timestamp(call, "time1"), timestamp(call, "time2"));
                            return call.has("units") ? inUnits(call, difference) : difference;
                        });
    }

    /** A duration as a number of the argument {@code units}. */
    static Vector inUnits(Invocation call, Vector duration) {
        long unit = requireNonNull(UNIT_SECONDS.get(call.choice("units", "secs", "mins", "hours", "days", "weeks")));
        return Arithmetic.apply(call.quietly(), "/", TimeArithmetic.seconds(call, duration), Vector.of(unit));
    }

    private static Vector now(Invocation call) {
        Instant now = call.caller().now();
        Unit unit = Unit.MICROSECONDS;
        return Vector.of(new DataType(Kind.INSTANT, unit), unit.ticks(now.getEpochSecond(), now.getNano()));
    }

    private static long dayOfYear(long days) {
        return days - Days.of((int) (Days.civil(days) >> 9), 1, 1) + 1;
    }

    private static void addDatePart(
            Registry.Topic topic, String name, String help, @Nullable Integer most, LongUnaryOperator part) {
        topic.add(name + "(x)", help, call -> {
            Vector days = TimeText.date(call.quietly(), call.vector("x"));
            Kernel kernel = most == null
                    ? Loops.monotone(part)
                    : Loops.unary(part)
                            .bounded(in -> new Bounds(1, most, in.getFirst().missing()));
            return call.applyCostly(DataType.INTEGER, kernel, days);
        });
    }

    private static void addYearShare(Registry.Topic topic, String name, String part, int parts) {
        topic.add(name + "(x)", "The year, plus the share of it that lies before the " + part + ".", call -> {
            Kernel kernel = Loops.toDouble(days -> {
                long number = Math.floorDiv(Days.monthOf(days), 12 / parts);
                return Math.floorDiv(number, parts) + Math.floorMod(number, parts) / (double) parts;
            });
            return call.applyCostly(DataType.DOUBLE, kernel, TimeText.date(call.quietly(), call.vector("x")));
        });
    }

    private static void addTimePart(Registry.Topic topic, String name, String help, long seconds, long count) {
        topic.add(name + "(x)", help, call -> {
            Vector time = TimeText.time(call.quietly(), call.vector("x"));
            Vector steps = Arithmetic.onIntegers(
                    call,
                    "%/%",
                    DataType.INTEGER,
                    time,
                    Vector.of(seconds * time.type().unit().perSecond()));
            return seconds * count == Days.SECONDS
                    ? steps
                    : Arithmetic.onIntegers(call.quietly(), "%%", DataType.INTEGER, steps, Vector.of(count));
        });
    }

    private static Vector timestamp(Invocation call, String parameter) {
        Vector time = call.vector(parameter);
        return time.type().isText()
                ? TimeText.timestamp(call, time)
                : time.type().is(Kind.DATE) ? Clocks.reading(call.quietly(), time, call.zone()) : time;
    }
}
