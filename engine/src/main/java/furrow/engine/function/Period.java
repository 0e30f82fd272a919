package furrow.engine.function;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.time.Days;
import furrow.engine.time.Unit;
import furrow.engine.value.Vector;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A length of time as a text gives it, such as {@code "3 months"}: either months or seconds.
 *
 * @param count how many of the unit
 */
record Period(long count, Period.Length unit) {
    private static final Pattern WRITTEN = Pattern.compile("(?:([-+]?\\d{1,9}) *)?([a-z]+?)s?");

    enum Length {
        SECOND(0, 1),
        MINUTE(0, 60),
        HOUR(0, 3600),
        DAY(0, Days.SECONDS),
        WEEK(0, 7 * Days.SECONDS),
        MONTH(1, 0),
        QUARTER(3, 0),
        YEAR(12, 0);

        private final int months;
        private final int seconds;

        Length(int months, int seconds) {
            this.months = months;
            this.seconds = seconds;
        }
    }

    static Period of(Invocation call, String parameter) {
        Matcher written = WRITTEN.matcher(call.text(parameter).strip());
        if (written.matches() && written.group(2).length() >= 3) {
            for (Length unit : Length.values()) {
                if (unit.name().toLowerCase(Locale.ROOT).startsWith(written.group(2))) {
                    return new Period(written.group(1) == null ? 1 : Long.parseLong(written.group(1)), unit);
                }
            }
        }
        throw FurrowException.type("`" + parameter
                + "` must be one of: sec, min, hour, day, week, month, quarter, year; or several, as in \"2 weeks\"");
    }

    /** Whether its steps begin with a date. */
    boolean isOfCalendar() {
        return unit.compareTo(Length.DAY) >= 0;
    }

    long months() {
        return count * unit.months;
    }

    long seconds() {
        return count * unit.seconds;
    }

    Vector duration() {
        if (months() != 0) {
            throw FurrowException.type("months differ in length, so they move only bins of months, quarters or years");
        }
        return Vector.of(new DataType(DataType.Kind.DURATION, Unit.SECONDS), seconds());
    }
}
