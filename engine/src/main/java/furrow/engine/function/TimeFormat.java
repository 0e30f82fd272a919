package furrow.engine.function;

import furrow.engine.column.DataType.Kind;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.time.FormatReader;
import furrow.engine.time.Unit;
import furrow.engine.value.Vector;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.regex.Matcher;

/** Writes dates and times by R's {@code %} codes. Names of months and days are English. */
final class TimeFormat {
    private TimeFormat() {}

    static void register(Registry.Topic topic) {
        topic.of(Reach.ROW)
                .add(
                        "weekdays(x, abbreviate = FALSE)",
                        "The English name of the day.",
                        call -> name(call, call.flag("abbreviate") ? "%a" : "%A"));
        topic.of(Reach.ROW)
                .add(
                        "months(x, abbreviate = FALSE)",
                        "The English name of the month.",
                        call -> name(call, call.flag("abbreviate") ? "%b" : "%B"));
        topic.add(
                "format(x, format = NULL, tz = NULL)",
                "Writes a date or a time as text, as in format(ts, \"%Y-%m\").",
                TimeFormat::write);
        topic.alias("strftime", "format");
    }

    private static Vector write(Invocation call) {
        Vector x = call.vector("x");
        x.type().requireUnstyled();
        if (x.type().isQuantity()) {
            throw FurrowException.type(
                    "format is for dates and times. For numbers, write sprintf(\"%.2f\", x) or as.character(x).");
        }
        boolean instant = x.type().is(Kind.INSTANT);
        ZoneId asked = TimeText.zone(call);
        boolean zoned = !asked.normalized().equals(call.zone().normalized())
                || (!call.isNull("format")
                        && call.text("format").replace("%%", "").matches("(?s).*%[zZ].*"));
        if (zoned && !instant && !x.type().is(Kind.DATE)) {
            throw FurrowException.type(
                    x.describe()
                            + " has no time zone. Say where its clock stood with as.POSIXct(x, tz = ...), or remove tz, %z and %Z.");
        }
        if (call.isNull("format")) {
            return Conversions.toText(call, instant ? Clocks.reading(call.quietly(), x, asked) : x);
        }
        DateTimeFormatter format = of(call.text("format"));
        // The offset of zero is named Z, where R writes UTC.
        ZoneId zone = instant && !asked.equals(ZoneOffset.UTC) ? asked : ZoneId.of("UTC");
        Vector moment = instant || x.type().is(Kind.TIME) ? x : Clocks.reading(call.quietly(), x, zone);
        Unit unit = moment.type().unit();
        return TextKernels.write(
                call,
                moment,
                ticks -> format.format(Instant.ofEpochSecond(unit.secondsOf(ticks), unit.nanosOf(ticks))
                        .atZone(zone)));
    }

    private static Vector name(Invocation call, String code) {
        DateTimeFormatter format = of(code);
        Vector x = call.vector("x");
        return TextKernels.write(
                call,
                x.type().isText() ? TimeText.date(call.quietly(), x) : Clocks.date(call.quietly(), x, call.zone()),
                day -> format.format(LocalDate.ofEpochDay(day)));
    }

    private static DateTimeFormatter of(String format) {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder();
        for (Matcher token = FormatReader.CODE.matcher(FormatReader.expand(format)); token.find(); ) {
            String code = token.group(1);
            switch (code) {
                case null -> builder.appendLiteral(token.group());
                case "%" -> builder.appendLiteral('%');
                case "Y" -> builder.appendValue(ChronoField.YEAR, 4, 10, SignStyle.NORMAL);
                case "u" -> builder.appendValue(ChronoField.DAY_OF_WEEK, 1);
                case "V" -> builder.appendValue(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2);
                default -> builder.appendPattern(patternOf(code));
            }
        }
        return builder.toFormatter(Locale.US);
    }

    private static String patternOf(String code) {
        return switch (code) {
            case "y" -> "uu";
            case "m" -> "MM";
            case "b" -> "MMM";
            case "B" -> "MMMM";
            case "d" -> "dd";
            case "e" -> "ppd";
            case "j" -> "DDD";
            case "a" -> "EEE";
            case "A" -> "EEEE";
            case "H" -> "HH";
            case "I" -> "hh";
            case "p" -> "a";
            case "M" -> "mm";
            case "S", "OS", "OS0" -> "ss";
            case "z" -> "xx";
            case "Z" -> "zzz";
            case String digits when digits.startsWith("OS") -> "ss." + "S".repeat(digits.charAt(2) - '0');
            default ->
                throw FurrowException.type("a time format has no code %" + code
                        + ". Use %Y %y %m %b %B %d %e %j %a %A %u %V %H %I %p %M %S %OS3 %F %T %R %z or %Z.");
        };
    }
}
