package furrow.engine.time;

import furrow.engine.api.Api;

/** The tick in which a timestamp, a time of day or a duration is counted, coarsest first. */
@Api
public enum Unit {
    SECONDS(1),
    MILLISECONDS(1_000),
    MICROSECONDS(1_000_000),
    NANOSECONDS(1_000_000_000);

    private final long perSecond;

    Unit(long perSecond) {
        this.perSecond = perSecond;
    }

    /** The coarsest unit that holds this fraction of a second exactly. */
    public static Unit holding(long nanos) {
        if (nanos % 1_000_000 == 0) {
            return nanos % 1_000_000_000 == 0 ? SECONDS : MILLISECONDS;
        }
        return nanos % 1_000 == 0 ? MICROSECONDS : NANOSECONDS;
    }

    public long perSecond() {
        return perSecond;
    }

    /** The length of one tick. */
    public long nanos() {
        return NANOSECONDS.perSecond / perSecond;
    }

    public Unit finer(Unit other) {
        return perSecond >= other.perSecond ? this : other;
    }

    /** Counts a moment in ticks, or throws {@link ArithmeticException} if 64 bits cannot hold it. */
    public long ticks(long seconds, long nanosOfSecond) {
        return Math.addExact(Math.multiplyExact(seconds, perSecond), nanosOfSecond / nanos());
    }

    public long secondsOf(long ticks) {
        return Math.floorDiv(ticks, perSecond);
    }

    public int nanosOf(long ticks) {
        return (int) (Math.floorMod(ticks, perSecond) * nanos());
    }

    /** Whether any part of a second after so many whole ones can be counted in 64 bits. */
    public boolean holds(long seconds) {
        return Math.abs(seconds) < Long.MAX_VALUE / perSecond();
    }
}
