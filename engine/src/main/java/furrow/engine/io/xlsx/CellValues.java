package furrow.engine.io.xlsx;

import furrow.engine.column.DataType.Kind;
import furrow.engine.column.ValueText;
import furrow.engine.time.Days;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.dhatim.fastexcel.reader.Cell;

/** What the cells of a sheet hold. A number is a date or a time if its format says so. */
final class CellValues {
    private final Map<String, Clock> formats = new HashMap<>();

    /** What a number format makes of a number. */
    private enum Clock {
        NONE,
        DATE,
        TIMESTAMP,
        TIME,
        ELAPSED
    }

    /** A cell as a column's name. */
    String name(Cell cell) {
        Object value = of(cell);
        return value instanceof Double number
                ? ValueText.of(number)
                : value instanceof Boolean flag ? (flag ? "TRUE" : "FALSE") : value.toString();
    }

    Object of(Cell cell) {
        if (cell.getValue() instanceof BigDecimal number) {
            return valueOf(cell, number.doubleValue());
        }
        if (cell.getValue() instanceof Boolean flag) {
            return flag;
        }
        return Escapes.unescape(cell.getText());
    }

    private Object valueOf(Cell cell, double number) {
        Clock clock = formats.computeIfAbsent(
                Objects.requireNonNullElse(cell.getDataFormatString(), ""), CellValues::clockOf);
        if (clock == Clock.NONE || number < 0 || number > 3e6) {
            return number == Math.rint(number) && Math.abs(number) < 0x1p53 ? (Object) (long) number : (Object) number;
        }
        Duration elapsed = Duration.ofMillis(Math.round(number * Days.SECONDS * 1000));
        if (clock == Clock.ELAPSED || (clock == Clock.TIME && elapsed.toDays() == 0)) {
            return clock == Clock.ELAPSED ? elapsed : LocalTime.MIDNIGHT.plus(elapsed);
        }
        LocalDateTime moment = cell.asDate();
        return clock == Clock.DATE && number == Math.rint(number) ? moment.toLocalDate() : moment;
    }

    static Kind kindOf(Object value) {
        return switch (value) {
            case Boolean _ -> Kind.LOGICAL;
            case Number _ -> Kind.DOUBLE;
            case Duration _ -> Kind.DURATION;
            case LocalTime _ -> Kind.TIME;
            default -> Kind.CLOCK;
        };
    }

    private static Clock clockOf(String format) {
        String codes =
                format.toLowerCase(Locale.ROOT).replaceAll("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general", "");
        boolean time = codes.matches(".*[hs].*");
        if (codes.contains("[")) {
            return Clock.ELAPSED;
        }
        if (codes.matches(".*[dy].*") || (!time && codes.contains("m"))) {
            return time ? Clock.TIMESTAMP : Clock.DATE;
        }
        return time ? Clock.TIME : Clock.NONE;
    }
}
