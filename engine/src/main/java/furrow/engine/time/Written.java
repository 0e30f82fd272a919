package furrow.engine.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.ZoneId;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A time as it was written: on the face of a clock, or if it has an offset, in UTC. */
public record Written(long seconds, int nanos, IsoReader.Form form) {
    /** A month, a day, an hour or the like that lacks its leading zero. */
    private static final Pattern LONE_DIGIT = Pattern.compile("(?<=[-: T])\\d(?!\\d)");

    private static final Pattern OFFSET = Pattern.compile("(Z|[-+]\\d\\d?(:?\\d\\d)?)\\s*$");

    /** Reads ISO 8601, also with slashes or without leading zeros. */
    public static @Nullable Written iso(String text) {
        IsoReader reader = new IsoReader();
        String stripped = text.strip();
        String dashed = stripped.indexOf('/') == 4 ? stripped.replace('/', '-') : stripped;
        IsoReader.Form form = reader.read(dashed);
        form = form == IsoReader.Form.INVALID
                ? reader.read(LONE_DIGIT.matcher(dashed).replaceAll("0$0"))
                : form;
        return form == IsoReader.Form.INVALID ? null : new Written(reader.seconds(), reader.nanos(), form);
    }

    /** Reads ISO 8601 that ends in an offset as if it did not. */
    public static @Nullable Written beforeOffset(String text) {
        return iso(OFFSET.matcher(text).replaceFirst(""));
    }

    /** Reads a time without a date. */
    public static @Nullable Written timeAlone(String text) {
        IsoReader reader = new IsoReader();
        String stripped = text.strip();
        byte[] bytes = (stripped.indexOf(':') == 1 ? "0" + stripped : stripped).getBytes(UTF_8);
        return reader.readTime(bytes, 0, bytes.length)
                ? new Written(reader.seconds(), reader.nanos(), IsoReader.Form.CLOCK)
                : null;
    }

    /** The instant that it means to a reader in this zone. */
    public Written in(ZoneId zone) {
        return form == IsoReader.Form.INSTANT
                ? this
                : new Written(ZoneClock.of(zone).instantOf(seconds), nanos, IsoReader.Form.INSTANT);
    }

    /** What the zone's clocks show at that time. */
    public Written onClockOf(ZoneId zone) {
        return form == IsoReader.Form.INSTANT
                ? new Written(seconds + ZoneClock.of(zone).offsetAt(seconds), nanos, IsoReader.Form.CLOCK)
                : this;
    }

    /** The date on the zone's calendar, in days since 1970. */
    public long day(ZoneId zone) {
        return Math.floorDiv(onClockOf(zone).seconds, Days.SECONDS);
    }

    /** The time of day on the zone's clocks. */
    public Written timeOfDay(ZoneId zone) {
        return new Written(Math.floorMod(onClockOf(zone).seconds, Days.SECONDS), nanos, IsoReader.Form.CLOCK);
    }
}
