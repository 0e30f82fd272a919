package furrow.engine.sql.function;

import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.function.TextKernels;
import furrow.engine.plan.Formula;
import furrow.engine.time.FormatReader;
import furrow.engine.time.Unit;
import furrow.engine.time.Written;
import furrow.engine.value.Vector;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.TextStyle;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes and reads times by DuckDB's {@code %} codes. Names of months and days are English. */
final class DateFormats {
    private static final Pattern CODE = Pattern.compile("(?s)%S\\.%[fgn]|%-?.?|[^%]+");

    /** Ends both a format and a text, since the bracket language's reader ignores what follows its format. */
    private static final String END = "\u0001";

    private static final Builtin WRITE = Builtin.unlisted("STRFTIME", Reach.ROW, (builder, in) -> {
        Vector x = in.getFirst();
        Unit unit = x.type().unit();
        boolean zoned = x.type().is(Kind.INSTANT);
        ZoneId zone = zoned ? builder.zone() : ZoneOffset.UTC;
        String zoneName = !zoned ? "" : zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
        List<Function<OffsetDateTime, String>> parts = codesOf(
                        builder.scalar(in.getLast()).text())
                .map(code -> writer(code, zoneName))
                .toList();
        RowValues.Body write = row -> {
            Instant instant = Instant.ofEpochSecond(unit.secondsOf(row.integer(0)), unit.nanosOf(row.integer(0)));
            OffsetDateTime time = OffsetDateTime.ofInstant(instant, zone);
            StringBuilder text = new StringBuilder();
            parts.forEach(part -> text.append(part.apply(time)));
            return text.toString();
        };
        return builder.apply(DataType.TEXT, RowValues.kernel(DataType.TEXT, write), x);
    });

    private static final Builtin READ = Builtin.unlisted("STRPTIME", Reach.CONVERSION, (builder, in) -> {
        String format = builder.scalar(in.get(1)).text();
        List<String> codes = codesOf(format).toList();
        boolean hasYear = codes.stream().anyMatch(code -> code.matches("%-?[Yy]"));
        String own = codes.stream()
                .map(code -> forReader(code, codes.contains("%p")))
                .collect(Collectors.joining());
        FormatReader reader = new FormatReader((hasYear ? "" : "%Y" + END) + own + END);
        DataType type = codes.contains("%z") || codes.contains("%Z") ? SqlType.TIMESTAMPTZ : SqlType.TIMESTAMP;
        RowValues.Body read = row -> {
            Written time =
                    reader.read((hasYear ? "" : "1900" + END) + row.text(0).strip() + END);
            return time == null ? null : type.unit().ticks(time.seconds(), time.nanos());
        };
        return Fallible.apply(
                builder,
                type,
                RowValues.kernel(type, read),
                text -> text + " does not fit the format " + TextKernels.quote(format)
                        + ". To get NULL for such texts, use try_strptime.",
                List.of(in.getFirst(), in.getLast()));
    });

    private DateFormats() {}

    static void register(Catalog<Arguments> catalog) {
        catalog.add(
                "strftime(x, format)", "Writes a date or a timestamp as text, as in strftime(x, '%Y-%m').", call -> {
                    int time =
                            call.get(0).type().isText() && !call.get(1).type().isText() ? 1 : 0;
                    Formula x = call.moment(time);
                    return call.site()
                            .call(
                                    WRITE,
                                    Dates.timestampLike(call.site(), x, x),
                                    call.site().of(call.word(1 - time)));
                });
        catalog.add(
                "strptime(text, format)",
                "Reads a timestamp, as in strptime(text, '%d/%m/%Y').",
                call -> read(call, false));
        catalog.add(
                "try_strptime(text, format)",
                "The same, but NULL for a text that does not fit.",
                call -> read(call, true));
    }

    private static Formula read(Arguments call, boolean lenient) {
        return Fallible.call(
                call.site(), READ, List.of(call.text(0), call.site().of(call.word(1))), lenient);
    }

    /** The codes, and the stretches of text between them. */
    private static Stream<String> codesOf(String format) {
        return CODE.matcher(format).results().map(found -> found.group()).flatMap(code -> switch (code) {
            case "%c" -> codesOf("%x %X");
            case "%x", "%F" -> codesOf("%Y-%m-%d");
            case "%X", "%T" -> codesOf("%H:%M:%S");
            case "%h" -> Stream.of("%b");
            default -> Stream.of(code);
        });
    }

    private static String forReader(String code, boolean halfDays) {
        String plain = code.startsWith("%-") ? code.replace("-", "") : code;
        if (code.startsWith("%") && !plain.matches("%([YymbBdjaAuHIpMSzZ%]|S\\..*)")) {
            throw FurrowException.type("strptime has no code " + code
                    + ". Use %Y %y %m %b %B %d %j %a %A %u %H %I %p %M %S %S.%f %z or %Z.");
        }
        return plain.startsWith("%S.") ? "%OS" : halfDays && plain.equals("%H") ? "%I" : plain;
    }

    private static Function<OffsetDateTime, String> writer(String code, String zoneName) {
        if (code.startsWith("%S.")) {
            Function<OffsetDateTime, String> fraction = writer(code.substring(3), zoneName);
            return time -> padded(time.getSecond(), 2) + "." + fraction.apply(time);
        }
        int two = code.startsWith("%-") ? 1 : 2;
        return switch (code.startsWith("%-") ? code.replace("-", "") : code) {
            case "%%" -> _ -> "%";
            case "%Y" -> time -> time.getYear() < 0 ? Integer.toString(time.getYear()) : padded(time.getYear(), 4);
            case "%y" -> time -> padded(Math.abs(time.getYear()) % 100, two);
            case "%G" -> time -> padded(time.get(IsoFields.WEEK_BASED_YEAR), 4);
            case "%m" -> time -> padded(time.getMonthValue(), two);
            case "%b" -> time -> time.getMonth().getDisplayName(TextStyle.SHORT, Locale.US);
            case "%B" -> time -> time.getMonth().getDisplayName(TextStyle.FULL, Locale.US);
            case "%V" -> time -> padded(time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR), 2);
            case "%U" ->
                time -> padded((time.getDayOfYear() + 6 - time.getDayOfWeek().getValue() % 7) / 7, 2);
            case "%W" ->
                time -> padded((time.getDayOfYear() + 7 - time.getDayOfWeek().getValue()) / 7, 2);
            case "%d" -> time -> padded(time.getDayOfMonth(), two);
            case "%j" -> time -> padded(time.getDayOfYear(), 2 * two - 1);
            case "%a" -> time -> time.getDayOfWeek().getDisplayName(TextStyle.SHORT, Locale.US);
            case "%A" -> time -> time.getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.US);
            case "%u" -> time -> padded(time.getDayOfWeek().getValue(), 1);
            case "%w" -> time -> padded(time.getDayOfWeek().getValue() % 7, 1);
            case "%H" -> time -> padded(time.getHour(), two);
            case "%I" -> time -> padded((time.getHour() + 11) % 12 + 1, two);
            case "%p" -> time -> time.getHour() < 12 ? "AM" : "PM";
            case "%M" -> time -> padded(time.getMinute(), two);
            case "%S" -> time -> padded(time.getSecond(), two);
            case "%g" -> time -> padded(time.getNano() / 1_000_000, 3);
            case "%f" -> time -> padded(time.getNano() / 1000, 6);
            case "%n" -> time -> padded(time.getNano(), 9);
            case "%z" -> time -> time.getOffset().getId().replace("Z", "+00").replace(":00", "");
            case "%Z" -> _ -> zoneName;
            case String text when !text.startsWith("%") -> _ -> text;
            default ->
                throw FurrowException.type(
                        "strftime has no code " + code
                                + ". Use %Y %y %G %m %b %B %V %U %W %d %j %a %A %u %w %H %I %p %M %S %g %f %n %z or %Z, and %-d for no zeros.");
        };
    }

    private static String padded(int number, int width) {
        String digits = Integer.toString(number);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }
}
