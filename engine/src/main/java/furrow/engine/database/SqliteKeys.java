package furrow.engine.database;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import furrow.engine.column.DataType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** SQLite has no type for times or decimals, and any column may hold any type. So a key is sent in each usual form. */
final class SqliteKeys {
    private static final double MILLIS_A_DAY = 86_400_000;
    private static final long JULIAN_MILLIS_OF_1970 = 210_866_760_000_000L;
    private static final Pattern INTEGER = Pattern.compile("0|-?[1-9]\\d{0,17}");

    private SqliteKeys() {}

    /** How many forms a key of this type can have. */
    static int mostForms(DataType type) {
        return type.hasUnit() || type.is(DataType.Kind.DATE) ? 64 : 3;
    }

    /** The most usual one is first. */
    static List<Object> forms(Object key, ZoneId zone) {
        return switch (key) {
            case String text
            when INTEGER.matcher(text).matches() -> List.of(text, KeyColumn.bytes(text), Long.valueOf(text));
            case String text -> List.of(text, KeyColumn.bytes(text));
            case BigDecimal number
            when BigDecimal.valueOf(number.doubleValue()).compareTo(number) == 0 ->
                List.of(number.toPlainString(), number.doubleValue());
            case LocalTime time -> List.copyOf(texts(time));
            case LocalDate date -> forms(date.atStartOfDay(), zone);
            case LocalDateTime clock -> forms(clock, clock.atZone(zone));
            case OffsetDateTime moment -> {
                ZonedDateTime here = moment.atZoneSameInstant(zone);
                yield forms(here.toLocalDateTime(), here);
            }
            default -> List.of(key);
        };
    }

    /** As everywhere in Furrow, a text without an offset is a reading of the session's clock. */
    private static List<Object> forms(LocalDateTime clock, ZonedDateTime moment) {
        List<Object> forms = new ArrayList<>();
        if (clock.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            forms.add(clock.toLocalDate().toString());
        }
        LocalDateTime utc = LocalDateTime.ofInstant(moment.toInstant(), ZoneOffset.UTC);
        forms.addAll(texts(clock, ""));
        forms.addAll(texts(utc, "Z"));
        forms.addAll(texts(utc, "+00:00"));
        forms.addAll(texts(moment.toLocalDateTime(), moment.getOffset().getId()));
        if (clock.get(NANO_OF_SECOND) % 1_000_000 == 0) {
            long millis = moment.toInstant().toEpochMilli();
            forms.addAll(List.of(millis, millis / 1000.0, (millis + JULIAN_MILLIS_OF_1970) / MILLIS_A_DAY));
        }
        return forms.stream().distinct().toList();
    }

    private static List<String> texts(LocalDateTime clock, String offset) {
        return Stream.of(" ", "T")
                .flatMap(gap ->
                        texts(clock.toLocalTime()).stream().map(time -> clock.toLocalDate() + gap + time + offset))
                .toList();
    }

    /** With as few places as it needs, with each usual number of them, and without seconds if it has none. */
    private static List<String> texts(LocalTime time) {
        String shortest = DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        String longest = shortest + (time.get(NANO_OF_SECOND) == 0 ? "." : "") + "0".repeat(9);
        Stream<String> padded = Stream.of(1, 3, 6, 7, 9)
                .map(places -> longest.substring(0, "00:00:00.".length() + places))
                .filter(text -> text.length() > shortest.length());
        return Stream.concat(Stream.of(shortest, time.toString()), padded)
                .distinct()
                .toList();
    }
}
