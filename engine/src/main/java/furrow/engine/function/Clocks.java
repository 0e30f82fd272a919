package furrow.engine.function;

import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.error.FurrowException;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.time.Days;
import furrow.engine.time.Unit;
import furrow.engine.time.ZoneClock;
import furrow.engine.value.Builder;
import furrow.engine.value.Vector;
import java.time.ZoneId;

/** Moves between instants, clock readings and dates. */
public final class Clocks {
    private static final long FARTHEST_DAY = 365L * 100_000_000;

    private Clocks() {}

    /** What the zone's clocks show at a moment. A date gives its midnight. */
    public static Vector reading(Builder builder, Vector moment, ZoneId zone) {
        DataType type = new DataType(Kind.CLOCK, moment.type().unit());
        long perSecond = type.unit().perSecond();
        return switch (moment.type().kind()) {
            case CLOCK -> moment;
            case DATE -> builder.apply(type, Loops.monotone(days -> Math.multiplyExact(days, Days.SECONDS)), moment);
            case INSTANT -> {
                ZoneClock clock = ZoneClock.of(zone);
                yield clock.isFixed()
                        ? offset(builder, moment, type, clock.offsetAt(0))
                        : builder.apply(
                                type,
                                nearby(
                                        Loops.unary(ticks -> Math.addExact(
                                                ticks, perSecond * clock.offsetAt(Math.floorDiv(ticks, perSecond)))),
                                        Days.SECONDS * perSecond),
                                moment);
            }
            default ->
                throw FurrowException.type("a date or a timestamp is needed, not " + moment.describe()
                        + ". Convert it with as.IDate() or as.POSIXct().");
        };
    }

    /** The instant at which the zone's clocks show a reading. */
    public static Vector instant(Builder builder, Vector reading, ZoneId zone) {
        DataType type = new DataType(Kind.INSTANT, reading.type().unit());
        Unit unit = type.unit();
        ZoneClock clock = ZoneClock.of(zone);
        return clock.isFixed()
                ? offset(builder, reading, type, -clock.offsetAt(0))
                : builder.apply(
                        type,
                        Loops.unary(ticks -> unit.ticks(clock.instantOf(unit.secondsOf(ticks)), unit.nanosOf(ticks))),
                        reading);
    }

    /** Like {@link #reading}, but it never falls, so that no instant goes back over the edge of a bin. */
    static Vector latestReading(Builder builder, Vector moment, ZoneId zone) {
        ZoneClock clock = ZoneClock.of(zone);
        Unit unit = moment.type().unit();
        return !moment.type().is(Kind.INSTANT) || clock.isFixed()
                ? reading(builder, moment, zone)
                : builder.apply(
                        new DataType(Kind.CLOCK, unit),
                        Loops.monotone(ticks -> clock.latestReading(ticks, unit)),
                        moment);
    }

    /** Like {@link #instant}, but a skipped reading gives the moment of the jump, so that a bin starts before its rows. */
    static Vector firstReaching(Builder builder, Vector reading, ZoneId zone) {
        ZoneClock clock = ZoneClock.of(zone);
        Unit unit = reading.type().unit();
        return clock.isFixed()
                ? instant(builder, reading, zone)
                : builder.apply(
                        new DataType(Kind.INSTANT, unit),
                        Loops.monotone(ticks -> clock.firstReaching(ticks, unit)),
                        reading);
    }

    /** The date on the zone's calendar. */
    public static Vector date(Builder builder, Vector moment, ZoneId zone) {
        if (moment.type().is(Kind.DATE)) {
            return moment;
        }
        Vector perDay = Vector.of(Days.SECONDS * moment.type().unit().perSecond());
        return Arithmetic.onIntegers(builder, "%/%", DataType.DATE, reading(builder.quietly(), moment, zone), perDay);
    }

    /** The time of day on the zone's clocks. */
    public static Vector timeOfDay(Builder builder, Vector moment, ZoneId zone) {
        if (moment.type().is(Kind.TIME)) {
            return moment;
        }
        Unit unit = moment.type().unit();
        return Arithmetic.onIntegers(
                builder,
                "%%",
                new DataType(Kind.TIME, unit),
                reading(builder.quietly(), moment, zone),
                Vector.of(Days.SECONDS * unit.perSecond()));
    }

    /** Refuses a computed date or timestamp that no calendar can show. Finer units cannot reach that far. */
    static Vector checked(Builder builder, Vector moment) {
        if (!Casts.isMoment(moment.type()) || moment.type().unit().compareTo(Unit.MILLISECONDS) > 0) {
            return moment;
        }
        long limit = moment.type().is(Kind.DATE)
                ? FARTHEST_DAY
                : FARTHEST_DAY * Days.SECONDS * moment.type().unit().perSecond();
        Kernel check = Loops.unary(value -> {
            if (value < -limit || value > limit) {
                throw FurrowException.value("the result is more than 100 million years away");
            }
            return value;
        });
        return builder.quietly().apply(moment.type(), nearby(check, 0), moment);
    }

    /** For a kernel that moves no value further than a distance. */
    static Kernel nearby(Kernel kernel, long distance) {
        return kernel.bounded(in -> {
            Bounds own = in.getFirst();
            boolean fits = own.min() >= Long.MIN_VALUE + distance && own.max() <= Long.MAX_VALUE - distance;
            return own.isEmpty()
                    ? own
                    : fits ? new Bounds(own.min() - distance, own.max() + distance, own.missing()) : null;
        });
    }

    private static Vector offset(Builder builder, Vector moment, DataType type, long seconds) {
        return seconds == 0
                ? Casts.relabel(builder, moment, type)
                : Arithmetic.onIntegers(
                        builder,
                        "+",
                        type,
                        moment,
                        Vector.of(seconds * type.unit().perSecond()));
    }
}
