package furrow.app.pivot;

import furrow.app.text.Notation;
import furrow.app.text.Period;
import furrow.app.text.QueryText;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Lexer;
import furrow.engine.table.Table;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A column to group by.
 *
 * @param bin empty for each value; else a width such as {@code 10} or {@code 5 minutes}, or a part of the calendar
 */
public record Key(String column, String bin) {
    private static final Pattern WIDTH = Pattern.compile(
            "(\\d{1,18}(?:\\.\\d{1,18})?|\\.\\d{1,18}) ?(|ms|milliseconds?|s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?)");
    private static final List<String> CLOCK = List.of("1 second", "1 minute", "5 minutes", "15 minutes", "1 hour");
    private static final List<String> CALENDAR = List.of("week", "month", "quarter", "year", "month number");

    /** The usual bins for a type; none if it cannot be binned. */
    static List<String> bins(DataType type) {
        return switch (type.kind()) {
            case LOGICAL, TEXT -> List.of();
            case INTEGER -> List.of("5", "10", "100", "1000");
            case DOUBLE, DECIMAL -> List.of("0.5", "1", "10", "100", "1000");
            case DATE -> CALENDAR;
            case TIME, DURATION -> CLOCK;
            case INSTANT, CLOCK ->
                List.of(CLOCK, List.of("day"), CALENDAR).stream()
                        .flatMap(List::stream)
                        .toList();
        };
    }

    /** The query text that gives each row its key. */
    String expression(Table table) {
        String name = QueryText.name(column);
        return switch (wording()) {
            case "" -> name;
            case "day" -> "as.IDate(" + name + ")";
            case "week" -> "as.IDate(" + name + ") - (wday(" + name + ") + 5) %% 7";
            case "month", "quarter", "year" -> "lowerBin(" + name + ", " + Lexer.quoteText(wording()) + ")";
            case "month number", "quarter number", "year number" -> unit() + "(" + name + ")";
            case "month as text" -> "format(as.IDate(" + name + "), \"%Y-%m\")";
            default -> "lowerBin(" + name + ", " + width(table) + ")";
        };
    }

    /** What the key's column is called in the answer. */
    String title() {
        return wording().isEmpty() ? column : column + "_" + (unit().matches("[a-z]+") ? unit() : "bin");
    }

    /** What a report calls it. */
    String label() {
        return wording().isEmpty() ? column : column + " (" + wording() + ")";
    }

    /** How its dates are written, if each stands for a longer period. */
    Optional<Notation> notation() {
        return Stream.of(Period.values())
                .filter(period -> period.name().equalsIgnoreCase(wording()))
                .map(Notation.class::cast)
                .findFirst();
    }

    private String unit() {
        return wording().split(" ", 2)[0];
    }

    private String wording() {
        return bin.strip().toLowerCase(Locale.ROOT);
    }

    private String width(Table table) {
        Matcher width = WIDTH.matcher(wording());
        int position = table.position(column);
        boolean isTime = position >= 0 && !table.column(position).type().isQuantity();
        if (!width.matches()
                || new BigDecimal(width.group(1)).signum() == 0
                || width.group(2).isEmpty() == isTime) {
            throw FurrowException.value(Lexer.quoteText(bin) + " is not a bin for " + column + ". Write "
                    + (isTime
                            ? "5 minutes, 2 hours, 7 days, week, month, quarter or year."
                            : "a width such as 10 or 0.5."));
        }
        if (!isTime) {
            return width.group(1);
        }
        String word = width.group(2);
        Length unit = word.equals("ms") || word.startsWith("milli")
                ? Length.MILLISECOND
                : switch (word.charAt(0)) {
                    case 's' -> Length.SECOND;
                    case 'm' -> Length.MINUTE;
                    case 'h' -> Length.HOUR;
                    default -> Length.DAY;
                };
        if (table.position(unit.name()) < 0) {
            return width.group(1) + " * " + unit;
        }
        // A column named HOUR hides the constant. A bare width is in seconds, or for dates in days.
        boolean inDays = table.column(position).type().is(DataType.Kind.DATE);
        return width.group(1) + " * " + unit.millis + " / " + (inDays ? Length.DAY : Length.SECOND).millis;
    }

    private enum Length {
        MILLISECOND(1),
        SECOND(1000),
        MINUTE(60_000),
        HOUR(3_600_000),
        DAY(86_400_000);

        final int millis;

        Length(int millis) {
            this.millis = millis;
        }
    }
}
