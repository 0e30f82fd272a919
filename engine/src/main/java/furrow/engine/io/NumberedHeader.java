package furrow.engine.io;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Judges a first row that has numbers above numbers, as a pivot table's header has: {@code sym,1,2,3}. It is a header
 * if its numbers run in a way that those below do not, or if its words are unlike those below.
 */
public final class NumberedHeader {
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,18}([.,]\\d{1,18})?");
    private static final int LONG_RUN = 5;
    private static final Set<String> USUAL_NAMES = Set.of(("name id key code label item product category type class"
                    + " group variable metric measure sym symbol ticker country region state city site store team"
                    + " user customer account gene sample row index month weekday day date")
            .split(" ", -1));

    private final List<String> first;
    private final List<List<String>> below;
    private final List<Integer> numbered = new ArrayList<>();
    private final List<Integer> labelled = new ArrayList<>();
    private final List<BigDecimal> numbers;

    /** Takes the first rows of a table, with an empty text for an empty cell. */
    public NumberedHeader(List<List<String>> rows) {
        first = rows.getFirst();
        below = rows.stream().skip(1).filter(row -> !row.equals(first)).toList();
        for (int column = 0; column < first.size(); column++) {
            if (NUMBER.matcher(first.get(column)).matches()) {
                numbered.add(column);
            } else if (column == 0 || !first.get(column).isEmpty()) {
                labelled.add(column);
            }
        }
        numbers = numbers(first);
    }

    /** Whether the row is a header. */
    public boolean holds() {
        if (!isPossible()) {
            return false;
        }
        boolean counted = isOwn(NumberedHeader::isEven);
        boolean series =
                (counted && numbers.size() > 2) || (isOwn(NumberedHeader::isSorted) && numbers.size() > LONG_RUN);
        if (isOwn(NumberedHeader::areYears) && (numbers.size() > 1 || anyLabel(this::standsOut))) {
            return true;
        }
        if (labelled.isEmpty()) {
            // Programs number unnamed columns from 0.
            return counted
                    && (numbers.size() >= LONG_RUN
                            || isAboveFractions()
                            || (numbers.size() > 2 && numbers.getFirst().signum() == 0 && isStepOfOne(numbers)));
        }
        if (anyLabel(this::standsOut)) {
            return numbers.size() > 1 && (isRising(numbers) || anyLabel(this::isSureName));
        }
        boolean steps = counted || (numbers.size() > 2 && isRising(numbers));
        return (series || (steps && isAboveFractions())) && !anyLabel(this::blendsIn);
    }

    /** Lists the choice as a problem, unless the other one is far-fetched. */
    public void report(long line, Problems problems) {
        boolean plainYears = areYears(numbers) && below.stream().noneMatch(row -> areYears(numbers(row)));
        if (holds() && !plainYears) {
            problems.add(
                    line,
                    "",
                    String.join(", ", first),
                    "this row has numbers like those below it, but was taken for the header;"
                            + " header = FALSE keeps it as a row");
        } else if (!holds()
                && isPossible()
                && (anyLabel(this::standsOut)
                        || isOwn(NumberedHeader::areYears)
                        || (numbers.size() > 1
                                && (isOwn(NumberedHeader::isRising) || (isRising(numbers) && isAboveFractions()))))) {
            problems.add(
                    line,
                    "",
                    String.join(", ", first),
                    "this row has numbers like those below it and was kept as a row;"
                            + " header = TRUE takes it for the header");
        }
    }

    /** Names differ from each other, and from the values of their columns. */
    private boolean isPossible() {
        return !numbers.isEmpty()
                && numbers.stream().distinct().count() == numbers.size()
                && !anyLabel(column -> labels(column).contains(first.get(column)));
    }

    /** Whether the first row has a property that at most half of the others have. */
    private boolean isOwn(Predicate<List<BigDecimal>> property) {
        List<List<BigDecimal>> full = below.stream()
                .map(this::numbers)
                .filter(row -> row.size() == numbers.size())
                .toList();
        return !below.isEmpty()
                && property.test(numbers)
                && 2 * full.stream().filter(property).count() <= full.size();
    }

    private boolean isAboveFractions() {
        return !below.isEmpty()
                && numbers.stream().allMatch(number -> number.scale() == 0)
                && below.stream().flatMap(row -> numbers(row).stream()).allMatch(number -> number.scale() > 0);
    }

    private boolean isSureName(int column) {
        String name = first.get(column);
        return name.isEmpty()
                || USUAL_NAMES.contains(name.toLowerCase(Locale.ROOT))
                || (name.matches("[\\p{Ll}_.]+")
                        && labels(column).stream().noneMatch(label -> label.matches("\\p{Ll}\\D*")));
    }

    /** Whether a cell is a name, or a plain word above codes. */
    private boolean standsOut(int column) {
        String name = first.get(column);
        List<String> labels = labels(column);
        return !labels.isEmpty()
                && (isSureName(column)
                        || (name.matches("\\D*\\p{Ll}\\D*")
                                && labels.stream().allMatch(label -> label.matches("\\P{Ll}*|.*\\d.*|."))
                                && !blendsIn(column)));
    }

    /** Whether a cell is spelled like all below it, and does not break their order. */
    private boolean blendsIn(int column) {
        String name = first.get(column);
        List<String> labels = labels(column);
        boolean sorted = labels.equals(labels.stream().sorted().toList());
        return labels.stream().allMatch(label -> shape(label).equals(shape(name)))
                && (!sorted || labels.isEmpty() || name.compareTo(labels.getFirst()) < 0);
    }

    private boolean anyLabel(Predicate<Integer> property) {
        return labelled.stream().anyMatch(property);
    }

    private List<String> labels(int column) {
        return below.stream()
                .filter(row -> column < row.size())
                .map(row -> row.get(column))
                .toList();
    }

    private List<BigDecimal> numbers(List<String> row) {
        return numbered.stream()
                .filter(column ->
                        column < row.size() && NUMBER.matcher(row.get(column)).matches())
                .map(column -> new BigDecimal(row.get(column).replace(',', '.')))
                .toList();
    }

    private static String shape(String label) {
        return label.replaceAll("\\p{Lu}", "A").replaceAll("\\p{Ll}", "a").replaceAll("\\d+", "9");
    }

    private static boolean areYears(List<BigDecimal> row) {
        return !row.isEmpty()
                && (isRising(row) || isEven(row.reversed()))
                && row.stream()
                        .allMatch(year -> year.scale() == 0 && year.longValue() >= 1800 && year.longValue() < 2200);
    }

    private static boolean isSorted(List<BigDecimal> row) {
        return isRising(row) || isRising(row.reversed());
    }

    private static boolean isRising(List<BigDecimal> row) {
        return steps(row).stream().allMatch(step -> step.signum() > 0);
    }

    private static boolean isEven(List<BigDecimal> row) {
        return steps(row).stream().distinct().count() == 1 && (row.size() > 2 ? isSorted(row) : isStepOfOne(row));
    }

    private static boolean isStepOfOne(List<BigDecimal> row) {
        return steps(row).stream().allMatch(BigDecimal.ONE::equals);
    }

    private static List<BigDecimal> steps(List<BigDecimal> row) {
        return IntStream.range(1, row.size())
                .mapToObj(k -> row.get(k).subtract(row.get(k - 1)).stripTrailingZeros())
                .toList();
    }
}
