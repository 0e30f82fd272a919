package furrow.engine.function;

import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.time.Unit;
import furrow.engine.time.ZoneBins;
import furrow.engine.time.ZoneClock;
import furrow.engine.value.Builder;
import furrow.engine.value.Vector;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Rounds numbers and times to multiples of a width. */
final class Binning {
    private static final int EXACT_DIGITS = 15;
    private static final long LONGEST_CLOCK_CHANGE = 3600;

    private Binning() {}

    static void register(Registry.Topic topic) {
        topic.of(Reach.ROW)
                .add(
                        "lowerBin(x, width, offset)",
                        "Rounds a time or a number down to a multiple of the width, as in lowerBin(ts, 5 * MINUTE). A width of \"day\", \"week\", \"month\", \"quarter\", \"year\" or \"2 weeks\" gives the date on which that begins. An offset, such as 17 * HOUR or \"3 months\", moves the edges.",
                        call -> bin(call, false));
        topic.of(Reach.ROW)
                .add(
                        "upperBin(x, width, offset)",
                        "Rounds a time or a number up to the next edge of those bins, unless it is on one.",
                        call -> bin(call, true));
    }

    /** The start of the hour, the week or another such unit that x is in. */
    static Vector startOfUnit(Invocation call, String parameter) {
        Vector x = call.vector("x");
        if (!Casts.isMoment(x.type())) {
            throw FurrowException.type(
                    call.name() + " takes a unit of time only for a date or a timestamp, not " + x.describe());
        }
        // R counts several units from the earliest value, so its bins would be others.
        Period unit = Period.of(call, parameter);
        if (unit.count() != 1) {
            throw FurrowException.type(
                    "for bins of several units, write lowerBin(x, \"" + call.text(parameter) + "\")");
        }
        return x.type().is(Kind.DATE) && !unit.isOfCalendar() ? x : call.builtin("lowerBin", x, call.vector(parameter));
    }

    /** The same, but a timestamp stays one. */
    static Vector truncated(Invocation call) {
        Vector start = startOfUnit(call, "units");
        DataType type = call.vector("x").type();
        if (start.type().is(type.kind())) {
            return start;
        }
        Vector midnight = Clocks.reading(call.quietly(), start, call.zone());
        return type.is(Kind.INSTANT) ? Clocks.instant(call.quietly(), midnight, call.zone()) : midnight;
    }

    private static Vector bin(Invocation call, boolean up) {
        Vector x = call.vector("x").type().isDecimal() ? call.number("x") : call.vector("x");
        Period period = call.vector("width").type().isText() ? Period.of(call, "width") : null;
        if (period != null && period.isOfCalendar()) {
            return CalendarBins.of(call, period, up);
        }
        Vector width = period == null ? Vector.of(call.option("width")) : period.duration();
        if (!call.has("offset")) {
            return bin(call, x, width, up);
        }
        Vector offset = call.vector("offset").type().isText()
                ? Period.of(call, "offset").duration()
                : Vector.of(call.option("offset"));
        // An edge at 17:00 stays there when the clocks change. Short bins must tell the runs of a repeated hour apart.
        boolean byClock = x.type().is(Kind.INSTANT)
                && call.scalar(Comparison.compare(call.quietly(), ">", width, Vector.of(LONGEST_CLOCK_CHANGE)))
                                .bits()
                        != 0;
        Builder quiet = call.quietly();
        Vector moved = Arithmetic.apply(quiet, "-", byClock ? Clocks.latestReading(quiet, x, call.zone()) : x, offset);
        Vector edges = Arithmetic.apply(quiet, "+", bin(call, moved, width, up), offset);
        return byClock ? Clocks.firstReaching(quiet, edges, call.zone()) : edges;
    }

    private static Vector bin(Invocation call, Vector x, Vector width, boolean up) {
        if (x.type().isText()
                || !(width.type().isNumber() || width.type().is(Kind.DURATION))
                || !(call.scalar(width).number() > 0
                        && Double.isFinite(call.scalar(width).number()))) {
            throw FurrowException.type(call.name() + " needs a time or a number, and a width above zero");
        }
        if (x.type().hasUnit()) {
            Vector duration = TimeArithmetic.duration(call, width);
            DataType type = x.type().in(x.type().unit().finer(duration.type().unit()));
            long ticks = Math.max(
                    1,
                    call.scalar(Casts.to(call, duration, duration.type().in(type.unit())))
                            .bits());
            return call.apply(type, onTimes(type, ticks, up, call.zone()), Casts.to(call, x, type));
        }
        Vector step = !width.type().hasUnit()
                ? width
                : x.type().is(Kind.DATE)
                        ? Arithmetic.apply(
                                call, "/", width, Registry.constants().getOrDefault("DAY", width))
                        : TimeArithmetic.seconds(call, width);
        double size = call.scalar(step).number();
        // Integers stay exact under a width such as 1e9, although that is a double.
        if (x.type().isDouble() || (x.type().isNumber() && size != (double) (long) size)) {
            return call.apply(DataType.DOUBLE, onDoubles(size, up), Casts.to(call, x, DataType.DOUBLE));
        }
        long whole = call.scalar(Casts.wholeNumber(call, step)).bits();
        return call.apply(x.type(), Loops.monotone(value -> multiple(value, whole, up)), x);
    }

    /**
     * No double is 0.01, so a multiple of it may miss the double that 0.07 is read as. An edge is therefore a quotient
     * of whole numbers, 7 / 100, which is rounded once, just as reading rounds.
     */
    private static Kernel onDoubles(double width, boolean up) {
        BigDecimal written = BigDecimal.valueOf(width).stripTrailingZeros();
        boolean decimal = written.scale() > 0
                && written.scale() <= Mathematics.EXACT_POWERS
                && written.precision() <= EXACT_DIGITS;
        boolean reciprocal = !decimal && 1 / Math.rint(1 / width) == width;
        double numerator = decimal ? written.unscaledValue().doubleValue() : reciprocal ? 1 : width;
        double denominator = decimal ? Math.pow(10, written.scale()) : reciprocal ? Math.rint(1 / width) : 1;
        double sign = up ? -1 : 1;
        double perUnit = 1 / width;
        return Loops.unaryDouble(value -> {
            double x = sign * value;
            double steps = x * perUnit;
            // Leaning upward by more than the rounding error, the guess is never too low and seldom too high.
            double count = Math.floor(steps + Math.abs(steps) * 0x1p-50);
            double edge = count * numerator / denominator;
            if (!(Math.abs(steps) < 0x1p52)) {
                return value;
            }
            while (edge > x) {
                edge = --count * numerator / denominator;
            }
            return sign * edge + 0.0;
        });
    }

    private static Kernel onTimes(DataType type, long width, boolean up, ZoneId zone) {
        ZoneClock clock = ZoneClock.of(type.is(Kind.INSTANT) ? zone : ZoneOffset.UTC);
        Unit unit = type.unit();
        if (clock.isFixed()) {
            long offset = clock.offsetAt(0) * unit.perSecond();
            return Loops.monotone(
                    ticks -> Math.subtractExact(multiple(Math.addExact(ticks, offset), width, up), offset));
        }
        ZoneBins bins = new ZoneBins(clock, unit, width);
        return Loops.monotone(up ? bins::upper : bins::lower);
    }

    static long multiple(long value, long width, boolean up) {
        return Math.multiplyExact(up ? Math.ceilDiv(value, width) : Math.floorDiv(value, width), width);
    }
}
