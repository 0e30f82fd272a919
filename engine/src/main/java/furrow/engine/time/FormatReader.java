package furrow.engine.time;

import furrow.engine.error.FurrowException;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads times by R's {@code %} codes, as leniently as R does: what follows the format is ignored. A format with a
 * code that would have no effect is refused. Threads may share it.
 */
public final class FormatReader {
    /** Splits a format, once it is {@link #expand}ed, into codes and other characters. */
    public static final Pattern CODE = Pattern.compile("(?s)%(OS\\d?|.?)|.");

    /** The most digits of each code that is a number. */
    private static final Map<Character, Integer> DIGITS =
            Map.of('Y', 4, 'y', 2, 'm', 2, 'd', 2, 'e', 2, 'j', 3, 'H', 2, 'I', 2, 'M', 2, 'S', 2);

    private static final List<String> MONTHS =
            Stream.of(Month.values()).map(month -> month.name().substring(0, 3)).toList();

    private final String format;
    private final Pattern pattern;

    /** One for each group of the pattern. */
    private final String codes;

    public FormatReader(String format) {
        this.format = format;
        StringBuilder regex = new StringBuilder("\\s*+");
        StringBuilder found = new StringBuilder();
        for (Matcher token = CODE.matcher(expand(format)); token.find(); ) {
            String code = token.group(1);
            if (code == null || code.equals("%")) {
                regex.append(token.group().isBlank() ? "\\s*+" : Pattern.quote(code == null ? token.group() : code));
            } else {
                regex.append("\\s*+(").append(syntaxOf(code)).append(')');
                found.append(code.charAt(0));
            }
        }
        codes = found.toString();
        pattern = Pattern.compile(regex.toString());
        if (has("p") && !has("I")) {
            throw FurrowException.type("%p has no effect on %H. Write %I for an hour that comes with AM or PM.");
        }
    }

    /** Spells out the codes that stand for several. */
    public static String expand(String format) {
        return CODE.matcher(format)
                .replaceAll(token -> Matcher.quoteReplacement(
                        switch (token.group()) {
                            case "%F" -> "%Y-%m-%d";
                            case "%T" -> "%H:%M:%S";
                            case "%R" -> "%H:%M";
                            default -> token.group();
                        }));
    }

    /** Refuses a format that leaves the day open. R would give NA, or take the rest from today. */
    public void requireDate() {
        if (!has("Yy") || !(has("j") || (has("mbB") && has("de")))) {
            throw FurrowException.type(
                    "the format \"" + format + "\" needs a year, a month and a day. Paste on what the"
                            + " text lacks, as in paste0(x, \"-01\"); for a time of day, use as.ITime().");
        }
    }

    /** Whether it puts the day between the year and the month, where ISO 8601 has the month. */
    public boolean contradictsIso() {
        return codes.matches("Y[de]m.*");
    }

    /** Whether it is nothing but numbers that touch, so that its texts may have been taken for numbers. */
    public boolean isPacked() {
        return expand(format).matches("(%[YymdjHMS])+");
    }

    /** The text that a number was, for a packed format. Its leading zeros come back, but none in a year of four digits. */
    public String spell(long number) {
        String digits = Long.toString(number);
        int lost =
                codes.chars().map(code -> DIGITS.getOrDefault((char) code, 0)).sum() - digits.length();
        return "0".repeat(codes.startsWith("Y") ? 0 : Math.max(0, lost)) + digits;
    }

    /** Null if the text does not fit. */
    public @Nullable Written read(String text) {
        Matcher match = pattern.matcher(text);
        if (!match.lookingAt()) {
            return null;
        }
        if (codes.endsWith("y")
                && match.end(codes.length()) < text.length()
                && Character.isDigit(text.charAt(match.end(codes.length())))) {
            throw FurrowException.value(
                    "%y would read only the first two digits of the year in \"" + match.group() + "…\". Write %Y.");
        }
        Fields fields = new Fields();
        try {
            for (int at = 0; at < codes.length(); at++) {
                fields.set(codes.charAt(at), match.group(at + 1));
            }
            return fields.resolve();
        } catch (DateTimeException outOfRange) {
            return null;
        }
    }

    private boolean has(String anyOf) {
        return anyOf.chars().anyMatch(code -> codes.indexOf(code) >= 0);
    }

    private static String syntaxOf(String code) {
        return switch (code.startsWith("OS") ? "OS" : code) {
            case "Y" -> "\\d{4}";
            case "y", "m", "d", "e", "j", "H", "I", "M", "S" -> "\\d{1," + DIGITS.get(code.charAt(0)) + "}+";
            case "OS" -> "\\d{1,2}+(?:\\.\\d*+)?+";
            case "b", "B" -> namesOf(Month.values());
            case "a", "A" -> namesOf(DayOfWeek.values());
            case "u" -> "[1-7]";
            case "p" -> "(?i:[AP]M)";
            case "z" -> "Z|[-+]\\d\\d(?::?\\d\\d)?+";
            case "Z" -> "[A-Za-z_]++(?:/[-+\\w]++)*+(?![-+]\\d)";
            default ->
                throw FurrowException.type("a format for reading times has no code %" + code
                        + ". Use %Y %y %m %b %B %d %e %j %a %A %u %H %I %p %M %S %OS %F %T %R %z or %Z.");
        };
    }

    /** The English names, whole or cut to three letters. */
    private static String namesOf(Enum<?>[] values) {
        return Stream.of(values)
                .map(value ->
                        value.name().substring(0, 3) + "(?:" + value.name().substring(3) + ")?+")
                .collect(Collectors.joining("|", "(?i:", ")"));
    }

    private static final class Fields {
        private int year = 1970;
        private int month = 1;
        private int day = 1;
        private int dayOfYear = -1;
        private int hour;
        private int afternoon;
        private int minute;
        private int second;
        private int nanos;
        private @Nullable ZoneOffset offset;
        private @Nullable String zoneName;

        void set(char code, String text) {
            int number = DIGITS.containsKey(code) ? Integer.parseInt(text) : 0;
            switch (code) {
                case 'Y' -> year = number;
                case 'y' -> year = number + (number < 69 ? 2000 : 1900);
                case 'm' -> month = number;
                case 'b', 'B' -> month = MONTHS.indexOf(text.substring(0, 3).toUpperCase(Locale.ROOT)) + 1;
                case 'd', 'e' -> day = number;
                case 'j' -> dayOfYear = number;
                case 'H' -> hour = number;
                case 'I' -> hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(number) % 12;
                case 'p' -> afternoon = text.equalsIgnoreCase("PM") ? 12 : 0;
                case 'M' -> minute = number;
                case 'S' -> second = number;
                case 'O' -> {
                    int point = (text + ".").indexOf('.');
                    second = Integer.parseInt(text, 0, point, 10);
                    nanos = Integer.parseInt(text + "0".repeat(10), point + 1, point + 10, 10);
                }
                case 'z' -> offset = ZoneOffset.of(text);
                case 'Z' -> zoneName = text;
                default -> {} // The day of the week follows from the date.
            }
        }

        @Nullable
        Written resolve() {
            long time = 3600L * (hour + afternoon) + 60L * minute + second;
            // As in R, 24:00:00 and a leap second run over into what follows.
            if (minute > 59 || second > 60 || time > Days.SECONDS) {
                return null;
            }
            LocalDate date = dayOfYear < 0 ? LocalDate.of(year, month, day) : LocalDate.ofYearDay(year, dayOfYear);
            Written clock = new Written(date.toEpochDay() * Days.SECONDS + time, nanos, IsoReader.Form.CLOCK);
            ZoneId zone = offset != null || zoneName == null ? offset : ZoneNames.inText(zoneName);
            return zone == null ? clock : clock.in(zone);
        }
    }
}
