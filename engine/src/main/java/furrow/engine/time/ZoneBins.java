package furrow.engine.time;

import furrow.engine.time.ZoneClock.Period;

/**
 * Cuts instants into bins on a zone's clock. An edge is an instant at which the clocks show a multiple of the width,
 * or jump over one. When they go back, a multiple that comes twice is an edge both times only if a whole bin fits in
 * what is repeated: so the two runs of an hour stay apart, and a day stays in one piece.
 *
 * @param width in ticks of the unit, as are the instants
 */
public record ZoneBins(ZoneClock clock, Unit unit, long width) {
    /** No two offsets of a zone differ by this much. */
    private static final long FAR_SECONDS = 2L * Days.SECONDS;

    /** The last edge that is not after the instant. */
    public long lower(long instant) {
        for (long at = instant; ; ) {
            Period period = clock.periodAt(unit.secondsOf(at));
            long offset = ticks(period.offset());
            long edge = Math.subtractExact(
                    Math.multiplyExact(Math.floorDiv(Math.addExact(at, offset), width), width), offset);
            if (isEdgeIn(period, edge)) {
                return edge;
            }
            if (period.jump() > 0 && unit.secondsOf(edge) >= period.start() - period.jump()) {
                return ticks(period.start());
            }
            at = Math.min(ticks(period.start()) - 1, Math.addExact(edge, ticks(FAR_SECONDS)));
        }
    }

    /** The first edge that is not before the instant. */
    public long upper(long instant) {
        for (long at = instant; ; ) {
            Period period = clock.periodAt(unit.secondsOf(at));
            if (unit.secondsOf(at) == period.start() && lower(at) == at) {
                return at;
            }
            long offset = ticks(period.offset());
            long edge = Math.subtractExact(
                    Math.multiplyExact(Math.ceilDiv(Math.addExact(at, offset), width), width), offset);
            if (unit.secondsOf(edge) >= period.end()) {
                at = Math.max(ticks(period.end()), Math.subtractExact(edge, ticks(FAR_SECONDS)));
            } else if (isEdgeIn(period, edge)) {
                return edge;
            } else {
                at = edge + 1;
            }
        }
    }

    /** For a multiple on the period's clock that does not lie past its end. */
    private boolean isEdgeIn(Period period, long multiple) {
        int repeated = Math.max(0, -period.jump());
        return unit.secondsOf(multiple) >= period.start() + (width > ticks(repeated) ? repeated : 0);
    }

    private long ticks(long seconds) {
        return Math.multiplyExact(seconds, unit.perSecond());
    }
}
