package furrow.engine.time;

import furrow.engine.error.FurrowException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Converts between instants and what a zone's clocks show, both in seconds since 1970, by table lookup. */
public final class ZoneClock {
    private static final Map<ZoneId, ZoneClock> CLOCKS = new ConcurrentHashMap<>();
    private static final Map<String, String> SHORT_NAMES = Map.of(
            "NY",
            "America/New_York",
            "CHI",
            "America/Chicago",
            "LA",
            "America/Los_Angeles",
            "LON",
            "Europe/London",
            "TOK",
            "Asia/Tokyo",
            "HK",
            "Asia/Hong_Kong",
            "SYD",
            "Australia/Sydney");

    /** The table reaches about 270 years to either side of 1970, in steps of 48 days. */
    private static final long REACH = 1L << 33;

    private static final int STEP_BITS = 22;

    private final ZoneId zone;
    private final ZoneRules rules;
    private final long[] periodEnds;
    private final int[] offsets;
    private final Period[] periods;
    private final int[] periodOfStep;

    /**
     * The instants from {@code start} up to {@code end}, during which the offset stays the same.
     *
     * @param jump how far the clocks went forward at its start
     */
    record Period(long start, long end, int offset, int jump) {}

    private ZoneClock(ZoneId zone) {
        this.zone = zone;
        rules = zone.getRules();
        List<ZoneOffsetTransition> changes = new ArrayList<>();
        for (ZoneOffsetTransition change = rules.nextTransition(Instant.ofEpochSecond(-REACH));
                change != null && change.toEpochSecond() < REACH;
                change = rules.nextTransition(change.getInstant())) {
            changes.add(change);
        }
        periodEnds = new long[changes.size() + 1];
        offsets = new int[periodEnds.length];
        Arrays.setAll(
                periodEnds,
                period -> period < changes.size() ? changes.get(period).toEpochSecond() : REACH);
        periods = new Period[periodEnds.length];
        Arrays.setAll(periods, period -> slowPeriodAt(periodEnds[period] - 1));
        Arrays.setAll(offsets, period -> periods[period].offset);
        periodOfStep = new int[(int) ((2 * REACH) >> STEP_BITS)];
        for (int step = 1; step < periodOfStep.length; step++) {
            periodOfStep[step] = periodFrom(periodOfStep[step - 1], ((long) step << STEP_BITS) - REACH);
        }
    }

    public static ZoneClock of(ZoneId zone) {
        return CLOCKS.computeIfAbsent(zone, ZoneClock::new);
    }

    /** The zone of an IANA name, an offset, or a short name such as {@code NY}. */
    public static ZoneId zoneNamed(String name) {
        try {
            return ZoneId.of(name, SHORT_NAMES);
        } catch (DateTimeException e) {
            throw new FurrowException(
                    FurrowException.Category.VALUE,
                    "there is no time zone named \"" + name
                            + "\". Use a name such as America/New_York, NY, LON, TOK or UTC.",
                    e);
        }
    }

    /** Whether the clocks never change. */
    public boolean isFixed() {
        return rules.isFixedOffset();
    }

    /** How many seconds the clocks are ahead of UTC at an instant. */
    public int offsetAt(long instant) {
        return isInTable(instant) ? offsets[indexAt(instant)] : slowOffsetAt(instant);
    }

    Period periodAt(long instant) {
        return isInTable(instant) ? periods[indexAt(instant)] : slowPeriodAt(instant);
    }

    /** The instant at which the clocks show this: the first of two, or for a skipped time, as far past the gap. */
    public long instantOf(long reading) {
        int before = offsetAt(reading - Days.SECONDS);
        return before == offsetAt(reading + Days.SECONDS)
                ? reading - before
                : LocalDateTime.ofEpochSecond(reading, 0, ZoneOffset.UTC)
                        .atZone(zone)
                        .toEpochSecond();
    }

    /** The latest reading that the clocks have shown by an instant. It stands still while they repeat an hour. */
    public long latestReading(long ticks, Unit unit) {
        long second = unit.secondsOf(ticks);
        Period period = periodAt(second);
        return period.jump < 0 && second < period.start - period.jump
                ? Math.multiplyExact(period.start + period.offset - period.jump, unit.perSecond()) - 1
                : Math.addExact(ticks, period.offset * unit.perSecond());
    }

    /** The first instant at which the clocks show a reading, or jump over it. */
    public long firstReaching(long ticks, Unit unit) {
        long second = unit.secondsOf(ticks);
        long instant = instantOf(second);
        return instant + offsetAt(instant) == second
                ? unit.ticks(instant, unit.nanosOf(ticks))
                : unit.ticks(periodAt(instant).start, 0);
    }

    private static boolean isInTable(long instant) {
        return instant >= -REACH && instant < REACH;
    }

    private int indexAt(long instant) {
        return periodFrom(periodOfStep[(int) ((instant + REACH) >> STEP_BITS)], instant);
    }

    private Period slowPeriodAt(long instant) {
        ZoneOffsetTransition before = rules.previousTransition(Instant.ofEpochSecond(instant + 1));
        ZoneOffsetTransition after = rules.nextTransition(Instant.ofEpochSecond(instant));
        return new Period(
                before == null ? Long.MIN_VALUE : before.toEpochSecond(),
                after == null ? Long.MAX_VALUE : after.toEpochSecond(),
                slowOffsetAt(instant),
                before == null ? 0 : (int) before.getDuration().toSeconds());
    }

    private int periodFrom(int earliest, long instant) {
        int period = earliest;
        while (periodEnds[period] <= instant) {
            period++;
        }
        return period;
    }

    private int slowOffsetAt(long instant) {
        return rules.getOffset(Instant.ofEpochSecond(instant)).getTotalSeconds();
    }
}
