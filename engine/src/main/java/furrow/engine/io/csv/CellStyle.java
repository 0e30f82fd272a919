package furrow.engine.io.csv;

import furrow.engine.column.AmountStyle;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.lines.LineWriter;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How a file spells the values of one column, as some of its cells show. No spelling loses a digit. */
final class CellStyle {
    private static final Pattern OFFSET = Pattern.compile("[-+]\\d\\d(:?\\d\\d)?$");
    private static final Pattern FRACTION = Pattern.compile("[.,](\\d+)$");
    private static final List<String> TRUTHS = List.of(
            "TRUE FALSE", "true false", "True False", "T F", "t f", "1 0", "Y N", "y n", "YES NO", "Yes No", "yes no");
    private static final List<String> CLOCKS =
            List.of("HH:mm:ss", "HH:mm:ss.SSS", "HH:mm:ss.SSSSSS", "HH:mm", "H:mm:ss", "H:mm", "h:mm:ss a", "h:mm a");

    private final DataType type;
    private final Function<String, String> spelling;
    private final CellReader reader;

    /** A value's exact text, and what the file has for it between any quotes. */
    record Example(String exact, String written) {}

    /**
     * Takes the spelling that gives most of the examples.
     *
     * @param settings what the import detected, which decides where the examples do not
     */
    CellStyle(DataType type, List<Example> examples, Map<String, String> settings, ImportOptions options) {
        this.type = type;
        reader = new CellReader(options);
        String sample = examples.isEmpty() ? "" : examples.getFirst().written;
        boolean monthFirst = "month first".equals(settings.get("date order"));
        Stream<Function<String, String>> candidates = switch (type.kind()) {
            case TEXT -> Stream.of(Function.identity(), Guards::around);
            case LOGICAL -> TRUTHS.stream().map(pair -> exact -> pair.split(" ", -1)[exact.equals("TRUE") ? 0 : 1]);
            case INTEGER, DOUBLE, DECIMAL, DURATION -> numbers(sample, "comma".equals(settings.get("decimal mark")));
            case DATE -> days(monthFirst).map(pattern -> time(pattern, LocalDate::parse));
            case TIME -> CLOCKS.stream().map(pattern -> time(pattern, LocalTime::parse));
            case CLOCK -> moments(monthFirst).map(pattern -> time(pattern, LocalDateTime::parse));
            case INSTANT -> instants(sample, monthFirst);
        };
        Function<String, String> best = Function.identity();
        long most = type.isQuantity() ? -1 : 0;
        for (Iterator<Function<String, String>> all = candidates.iterator();
                most < examples.size() && all.hasNext(); ) {
            Function<String, String> next = all.next();
            long fitting = examples.stream()
                    .filter(example -> next.apply(example.exact).equalsIgnoreCase(example.written)
                            && (!type.is(Kind.LOGICAL)
                                    || next.apply(example.exact).equals(example.written)))
                    .count();
            best = fitting > most ? next : best;
            most = Math.max(most, fitting);
        }
        spelling = best;
    }

    /** Follows a column of amounts or per cents. */
    CellStyle(DataType type, AmountStyle style, ImportOptions options) {
        this.type = type;
        reader = new CellReader(options);
        spelling = style::write;
    }

    /** A time that the column's pattern has no room for is written in full, as ISO 8601. */
    String spell(String exact) {
        String spelled = spelling.apply(exact);
        boolean isTime = type.is(Kind.DATE) || type.is(Kind.TIME) || type.isTimestamp();
        return !isTime || spelled.equals(exact) || !Collections.disjoint(readings(spelled), readings(exact))
                ? spelled
                : exact;
    }

    private List<BigDecimal> readings(String text) {
        byte[] bytes = LineWriter.padded(text);
        int all = reader.read(bytes, 0, bytes.length - Long.BYTES, Readings.DATES | Readings.TIME | Readings.FORCED);
        return IntStream.of(all & Readings.FIRST, all & Readings.SECOND)
                .filter(own -> own != Readings.TEXT)
                .mapToObj(own -> reader.seconds(Readings.preferred(own)))
                .toList();
    }

    private static Stream<Function<String, String>> numbers(String sample, boolean comma) {
        Matcher fraction = FRACTION.matcher(sample);
        List<Integer> places = fraction.find() ? List.of(0, fraction.group(1).length()) : List.of(0);
        return (comma ? Stream.of(",", ".") : Stream.of(".", ","))
                .flatMap(mark -> Stream.of("", ",", ".", "'", " ")
                        .filter(group -> !group.equals(mark))
                        .flatMap(group -> places.stream().map(least -> exact -> number(exact, mark, group, least))));
    }

    private static String number(String exact, String mark, String group, int leastPlaces) {
        if (exact.contains("e") || !Character.isDigit(exact.charAt(exact.length() - 1))) {
            return exact.replace(".", mark);
        }
        int point = exact.contains(".") ? exact.indexOf('.') : exact.length();
        StringBuilder text = new StringBuilder(exact.substring(0, point));
        for (int at = point - 3; at > (exact.startsWith("-") ? 1 : 0); at -= 3) {
            text.insert(at, group);
        }
        String fraction = exact.substring(Math.min(exact.length(), point + 1));
        return fraction.isEmpty() && leastPlaces == 0
                ? text.toString()
                : text + mark + fraction + "0".repeat(Math.max(0, leastPlaces - fraction.length()));
    }

    private static Stream<String> days(boolean monthFirst) {
        Stream<String> ordered = (monthFirst
                        ? Stream.of("MM/dd", "M/d", "dd/MM", "d/M")
                        : Stream.of("dd/MM", "d/M", "MM/dd", "M/d"))
                .flatMap(start -> Stream.of(start + "/uuuu", start + "/uu"));
        return Stream.concat(
                Stream.concat(Stream.of("uuuu/MM/dd", "uuuu/M/d", "uu/MM/dd"), ordered)
                        .flatMap(pattern -> Stream.of("-", "/", ".").map(mark -> pattern.replace("/", mark))),
                Stream.of(
                        "uuuuMMdd",
                        "dd-MMM-uuuu",
                        "d-MMM-uuuu",
                        "dd-MMM-uu",
                        "d-MMM-uu",
                        "dd MMM uuuu",
                        "d MMM uuuu",
                        "d MMMM uuuu",
                        "MMM d, uuuu",
                        "MMM d uuuu",
                        "MMMM d, uuuu"));
    }

    private static Stream<String> moments(boolean monthFirst) {
        return days(monthFirst)
                .flatMap(day -> CLOCKS.stream().flatMap(clock -> Stream.of(day + " " + clock, day + "'T'" + clock)));
    }

    private static Stream<Function<String, String>> instants(String sample, boolean monthFirst) {
        Matcher offset = OFFSET.matcher(sample);
        ZoneOffset own = offset.find() ? ZoneOffset.of(offset.group()) : ZoneOffset.UTC;
        return moments(monthFirst)
                .flatMap(moment ->
                        Stream.of("XXX", "xxx", "xx", "x", " xx", "' UTC'").map(zone -> moment + zone))
                .map(pattern ->
                        time(pattern, exact -> OffsetDateTime.parse(exact).withOffsetSameInstant(own)));
    }

    private static Function<String, String> time(String pattern, Function<String, TemporalAccessor> parser) {
        DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.US);
        return exact -> {
            try {
                return format.format(parser.apply(exact));
            } catch (DateTimeException beyondTheCalendar) {
                return exact;
            }
        };
    }
}
