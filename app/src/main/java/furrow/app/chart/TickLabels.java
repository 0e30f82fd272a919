package furrow.app.chart;

import furrow.app.text.Notation;
import furrow.engine.chart.Period;
import furrow.engine.chart.Range;
import furrow.engine.column.DataType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Writes round values as briefly as their neighbours on an axis allow. Values are given as exact texts. */
final class TickLabels {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM uuuu", Locale.ENGLISH);
    private static final DateTimeFormatter MONTH = DateTimeFormatter.ofPattern("MMM uuuu", Locale.ENGLISH);
    private static final DateTimeFormatter QUARTER = DateTimeFormatter.ofPattern("QQQ uuuu", Locale.ENGLISH);
    private static final List<String> MULTIPLES = List.of("", "", "M", "B", "T");
    private static final int MOST_DIGITS_OF_A_MULTIPLE = 4;

    private TickLabels() {}

    /** Even steps share their places and their multiple, as in 0.5M, 1.0M. Powers have each their own. */
    static List<String> numbers(DataType type, List<String> exact, boolean powers) {
        if (Range.isMoment(type) || exact.stream().anyMatch(text -> text.contains("e"))) {
            return exact.stream().map(text -> Wording.value(type, text)).toList();
        }
        List<BigDecimal> values = exact.stream().map(BigDecimal::new).toList();
        // Years have no separator.
        boolean marked = powers || values.stream().anyMatch(value -> digits(value) > 4);
        return powers
                ? values.stream()
                        .flatMap(value -> alike(List.of(value), true).stream())
                        .toList()
                : alike(values, marked);
    }

    /** Marks of plain numbers in a notation such as per cent, without the places that are zero in all. */
    static List<Axis.Mark> written(List<Axis.Mark> marks, Notation notation) {
        if (!marks.stream().allMatch(mark -> mark.label().matches("-?[\\d,.]+"))) {
            return marks;
        }
        List<String> labels = marks.stream()
                .map(mark -> notation.write(mark.label().replace(",", "")))
                .toList();
        boolean whole = labels.stream().allMatch(label -> label.matches(".*\\.0+\\D*"));
        return IntStream.range(0, marks.size())
                .mapToObj(at -> new Axis.Mark(
                        marks.get(at).share(), whole ? labels.get(at).replaceFirst("\\.0+", "") : labels.get(at), ""))
                .toList();
    }

    static String time(DataType type, String exact, ChronoUnit grain) {
        if (grain.isDateBased() && !type.is(DataType.Kind.TIME)) {
            LocalDate date = dateOf(exact);
            return grain == ChronoUnit.YEARS
                    ? Integer.toString(date.getYear())
                    : (grain == ChronoUnit.MONTHS ? MONTH : DAY).format(date);
        }
        String time = exact.substring(exact.indexOf('T') + 1).replaceFirst("[Z+-].*", "");
        return grain.compareTo(ChronoUnit.MINUTES) >= 0 ? time.substring(0, "00:00".length()) : time;
    }

    static String day(String exact) {
        return DAY.format(dateOf(exact));
    }

    /** The name of the period that starts at a time, if periods of its length have names. */
    static Optional<String> period(DataType type, Period period, String start) {
        if (type.is(DataType.Kind.TIME)) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                switch (period.toString()) {
                    case "day", "month", "year" -> time(type, start, period.unit());
                    case "week" -> "Week of " + day(start);
                    case "quarter" -> QUARTER.format(dateOf(start));
                    default -> null;
                });
    }

    /** The longest period that each of some dates is the start of. */
    static Period commonPeriod(List<String> exact) {
        List<LocalDate> dates = exact.stream().map(TickLabels::dateOf).toList();
        if (dates.size() < 2 || dates.stream().anyMatch(date -> date.getDayOfMonth() > 1)) {
            return new Period(ChronoUnit.DAYS, 1);
        }
        return dates.stream().allMatch(date -> date.getMonthValue() == 1)
                ? new Period(ChronoUnit.YEARS, 1)
                : new Period(ChronoUnit.MONTHS, dates.stream().allMatch(date -> date.getMonthValue() % 3 == 1) ? 3 : 1);
    }

    private static List<String> alike(List<BigDecimal> values, boolean marked) {
        int longest = values.stream().mapToInt(TickLabels::digits).max().orElseThrow();
        int places = values.stream()
                .filter(value -> value.signum() != 0)
                .mapToInt(value -> value.stripTrailingZeros().scale())
                .max()
                .orElse(0);
        int thousands = (longest - 1) / 3;
        int multiple = thousands >= 2 && thousands < MULTIPLES.size() && longest + places <= MOST_DIGITS_OF_A_MULTIPLE
                ? thousands
                : 0;
        String pattern = (marked ? "%,." : "%.") + Math.max(0, places + 3 * multiple) + "f" + MULTIPLES.get(multiple);
        return values.stream()
                .map(value -> value.signum() == 0
                        ? "0"
                        : String.format(Locale.ROOT, pattern, value.movePointLeft(3 * multiple)))
                .toList();
    }

    private static int digits(BigDecimal value) {
        return value.precision() - value.scale();
    }

    private static LocalDate dateOf(String exact) {
        return LocalDate.parse(exact.replaceFirst("T.*", ""));
    }
}
