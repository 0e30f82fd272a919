package furrow.engine.function;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.time.Days;
import furrow.engine.value.Builder;
import furrow.engine.value.Vector;
import java.util.function.LongUnaryOperator;

/** Bins of days, weeks and months, by the session's calendar. Their edges are dates, unless an offset has a time of day. */
final class CalendarBins {
    private static final long MONDAY_BEFORE_1970 = -3;

    private CalendarBins() {}

    static Vector of(Invocation call, Period width, boolean up) {
        if (width.count() < 1) {
            throw FurrowException.type(call.name() + " needs a width above zero");
        }
        Builder quiet = call.quietly();
        Period named = call.has("offset") && call.vector("offset").type().isText() ? Period.of(call, "offset") : null;
        long months = named == null || width.months() == 0 ? 0 : named.months();
        long seconds = months != 0
                ? 0
                : named == null
                        ? secondsOfOffset(call)
                        : call.scalar(named.duration()).bits();
        long days = Math.floorDiv(seconds, Days.SECONDS);
        long time = Math.floorMod(seconds, Days.SECONDS);

        LongUnaryOperator edge = edges(width, months, up);
        Kernel kernel = Loops.monotone(day -> edge.applyAsLong(day - days) + days);
        Vector x = call.vector("x");
        if (time == 0 && !up) {
            return call.applyCostly(DataType.DATE, kernel, TimeText.date(quiet, x));
        }
        Vector clock = Clocks.latestReading(quiet, x.type().isText() ? TimeText.timestamp(quiet, x) : x, call.zone());
        long perDay = Days.SECONDS * clock.type().unit().perSecond();
        long start = time * clock.type().unit().perSecond();
        Kernel day = Loops.monotone(ticks -> Binning.multiple(Math.subtractExact(ticks, start), perDay, up) / perDay);
        Vector dates = call.applyCostly(DataType.DATE, kernel, quiet.apply(DataType.DATE, day, clock));
        if (time == 0) {
            return dates;
        }
        Vector edges = Arithmetic.apply(quiet, "+", Clocks.reading(quiet, dates, call.zone()), Vector.of(time));
        return x.type().is(DataType.Kind.INSTANT) ? Clocks.firstReaching(quiet, edges, call.zone()) : edges;
    }

    /** From a day to the nearest first day of a bin, on one side of it. */
    private static LongUnaryOperator edges(Period width, long firstMonth, boolean up) {
        long months = width.months();
        if (months == 0) {
            long days = width.seconds() / Days.SECONDS;
            long origin = width.unit() == Period.Length.WEEK ? MONDAY_BEFORE_1970 : 0;
            return day -> Binning.multiple(day - origin, days, up) + origin;
        }
        return day -> {
            long month = up ? Days.monthOf(day - 1) + 1 : Days.monthOf(day);
            return Days.ofMonth(Binning.multiple(month - firstMonth, months, up) + firstMonth, 1);
        };
    }

    /** A number counts days, as it does when it is added to a date. */
    private static long secondsOfOffset(Invocation call) {
        if (!call.has("offset")) {
            return 0;
        }
        Vector offset = Vector.of(call.option("offset"));
        double seconds = offset.type().hasUnit()
                ? call.scalar(TimeArithmetic.seconds(call, offset)).number()
                : call.numbers("offset")[0] * Days.SECONDS;
        if (offset.type().isTimestamp() || seconds != Math.rint(seconds) || Math.abs(seconds) > 1e15) {
            throw FurrowException.type(
                    "the offset must be days, whole seconds such as 17 * HOUR, or a text such as \"3 months\"");
        }
        return (long) seconds;
    }
}
