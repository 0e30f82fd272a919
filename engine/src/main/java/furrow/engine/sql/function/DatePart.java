package furrow.engine.sql.function;

import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A part of a date or a time. Those that are also a length of time have their months or microseconds. */
enum DatePart {
    MILLENNIUM(12_000, 0, "millennia millenniums millenium mil mils"),
    CENTURY(1200, 0, "centuries cent c"),
    DECADE(120, 0, "decades dec decs"),
    YEAR(12, 0, "years yr yrs y"),
    QUARTER(3, 0, "quarters"),
    MONTH(1, 0, "months mon mons"),
    WEEK(0, 604_800_000_000L, "weeks w weekofyear"),
    DAY(0, 86_400_000_000L, "days d dayofmonth"),
    HOUR(0, 3_600_000_000L, "hours hr hrs h"),
    MINUTE(0, 60_000_000, "minutes min mins m"),
    SECOND(0, 1_000_000, "seconds sec secs s"),
    MILLISECOND(0, 1000, "milliseconds ms msec msecs msecond mseconds"),
    MICROSECOND(0, 1, "microseconds us usec usecs usecond useconds"),
    DAYOFWEEK(0, 0, "dow weekday"),
    ISODOW(0, 0, ""),
    DAYOFYEAR(0, 0, "doy"),
    ISOYEAR(0, 0, ""),
    YEARWEEK(0, 0, ""),
    EPOCH(0, 0, "");

    final long months;
    final long micros;
    private final String aliases;

    DatePart(long months, long micros, String aliases) {
        this.months = months;
        this.micros = micros;
        this.aliases = aliases;
    }

    static @Nullable DatePart find(String written) {
        String word = written.toLowerCase(Locale.ROOT);
        return Stream.of(values())
                .filter(part -> part.word().equals(word)
                        || (!word.isEmpty() && List.of(part.aliases.split(" ")).contains(word)))
                .findFirst()
                .orElse(null);
    }

    static DatePart named(String written) {
        DatePart part = find(written);
        if (part == null) {
            List<String> words = Stream.of(values()).map(DatePart::word).toList();
            String guess = Spelling.suggest(written, words);
            throw FurrowException.name("a date has no part named " + Spelling.quote(written) + "."
                    + (guess.isEmpty() ? " Use one of " + String.join(", ", words) + "." : guess));
        }
        return part;
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean isLength() {
        return months + micros > 0;
    }

    /** Whether it is shorter than a day. */
    boolean isOfClock() {
        return micros > 0 && micros < DAY.micros;
    }

    DatePart requireLength() {
        if (!isLength()) {
            throw FurrowException.type(word() + " is not a length of time. Use one such as day, week or month.");
        }
        return this;
    }
}
