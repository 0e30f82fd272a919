package furrow.engine.time;

import static java.util.Map.entry;

import furrow.engine.error.FurrowException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;

/** The zones that follow a time in a text. */
public final class ZoneNames {
    /** Hours ahead of UTC. Names that are in wide use for several offsets, such as CST, IST and BST, are left out. */
    private static final Map<String, Integer> ABBREVIATIONS = Map.ofEntries(
            entry("WET", 0),
            entry("WEST", 1),
            entry("CET", 1),
            entry("CEST", 2),
            entry("EET", 2),
            entry("EEST", 3),
            entry("EST", -5),
            entry("EDT", -4),
            entry("MST", -7),
            entry("MDT", -6),
            entry("PST", -8),
            entry("PDT", -7),
            entry("HKT", 8),
            entry("SGT", 8),
            entry("JST", 9),
            entry("KST", 9),
            entry("AEST", 10),
            entry("AEDT", 11),
            entry("NZST", 12),
            entry("NZDT", 13));

    private ZoneNames() {}

    /** An abbreviation stands for one offset all year, even where a zone of that name has summer time, as CET has. */
    public static ZoneId inText(String name) {
        Integer hours = ABBREVIATIONS.get(name);
        try {
            return hours != null ? ZoneOffset.ofHours(hours) : ZoneClock.zoneNamed(name);
        } catch (FurrowException unknown) {
            throw new FurrowException(
                    FurrowException.Category.VALUE,
                    "there is no time zone named \"" + name
                            + "\", or there are several. Read the text with as.POSIXct and"
                            + " a format without %Z, and give the zone as in tz = \"America/Chicago\".",
                    unknown);
        }
    }
}
