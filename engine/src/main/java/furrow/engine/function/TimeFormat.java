package furrow.engine.function;

import furrow.engine.error.FurrowException;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.Map;

/** Translates R's {@code %} codes for dates and times. Names of months and days are English. */
final class TimeFormat {
    private static final Map<Character, ChronoField> TWO_DIGITS = Map.of(
            'm',
            ChronoField.MONTH_OF_YEAR,
            'd',
            ChronoField.DAY_OF_MONTH,
            'H',
            ChronoField.HOUR_OF_DAY,
            'I',
            ChronoField.CLOCK_HOUR_OF_AMPM,
            'M',
            ChronoField.MINUTE_OF_HOUR,
            'S',
            ChronoField.SECOND_OF_MINUTE);
    private static final Map<Character, String> PATTERNS =
            Map.of('b', "MMM", 'B', "MMMM", 'a', "EEE", 'A', "EEEE", 'p', "a", 'j', "DDD", 'e', "ppd", 'Z', "zzz");

    private TimeFormat() {}

    static DateTimeFormatter of(String format, boolean reading) {
        String codes = format.replace("%%", "\0")
                .replace("%F", "%Y-%m-%d")
                .replace("%T", "%H:%M:%S")
                .replace("%R", "%H:%M");
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        for (int at = 0; at < codes.length(); at++) {
            if (codes.charAt(at) != '%') {
                builder.appendLiteral(codes.charAt(at) == '\0' ? '%' : codes.charAt(at));
            } else if (codes.startsWith("%OS", at)) {
                int digits = at + 3 < codes.length() ? Character.digit(codes.charAt(at + 3), 10) : -1;
                builder.appendValue(ChronoField.SECOND_OF_MINUTE, 2);
                if (reading || digits != 0) {
                    builder.appendFraction(
                            ChronoField.NANO_OF_SECOND,
                            reading ? 0 : Math.max(0, digits),
                            reading || digits < 0 ? 9 : digits,
                            true);
                }
                at += digits < 0 ? 2 : 3;
            } else {
                // Numbers may be written with one digit, unless they touch another.
                boolean apart = !codes.startsWith("%", at + 2) && !codes.startsWith("%", at - 2);
                append(builder, ++at < codes.length() ? codes.charAt(at) : ' ', reading, reading && apart);
            }
        }
        return builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
    }

    private static void append(DateTimeFormatterBuilder builder, char code, boolean reading, boolean allowOneDigit) {
        ChronoField field = TWO_DIGITS.get(code);
        String pattern = PATTERNS.get(code);
        if (field != null) {
            builder.appendValue(field, allowOneDigit ? 1 : 2, 2, SignStyle.NOT_NEGATIVE);
        } else if (pattern != null) {
            builder.appendPattern(pattern);
        } else {
            switch (code) {
                case 'Y' ->
                    builder.appendValue(
                            ChronoField.YEAR, 4, reading ? 4 : 10, reading ? SignStyle.NOT_NEGATIVE : SignStyle.NORMAL);
                case 'y' -> builder.appendValueReduced(ChronoField.YEAR, 2, 2, 1969);
                case 'u' -> builder.appendValue(ChronoField.DAY_OF_WEEK, 1);
                case 'V' -> builder.appendValue(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2);
                case 'z' -> builder.appendPattern(reading ? "[XXX][XX]" : "xx");
                default ->
                    throw FurrowException.type("a time format has no code %" + code
                            + ". Use %Y %y %m %b %B %d %e %j %a %A %u %V %H %I %p %M %S %OS %F %T %R %z or %Z.");
            }
        }
    }
}
