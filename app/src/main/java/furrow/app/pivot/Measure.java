package furrow.app.pivot;

import furrow.app.text.QueryText;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A figure to compute for each group. Missing values are left out, except by first and last.
 *
 * @param function {@code count}, or one of {@link #functions}
 * @param column empty for the count of rows
 * @param share empty for the figure itself; else {@code row}, {@code column} or {@code total}, for a sum or a count as
 *     a fraction of that
 */
public record Measure(String function, String column, String share) {
    public static final Measure COUNT = new Measure("count", "");
    private static final List<String> SHARES = List.of("row", "column", "total");

    public Measure(String function, String column) {
        this(function, column, "");
    }

    /** The figures that suit a column of this type, the most usual first. */
    static List<Measure> of(String column, DataType type) {
        return withShares(functions(type).stream()
                .map(function -> new Measure(function, column))
                .toList());
    }

    /** The count of rows, and its shares. */
    static List<Measure> ofRows() {
        return withShares(List.of(COUNT));
    }

    private static List<Measure> withShares(List<Measure> figures) {
        Stream<Measure> shares = figures.stream()
                .filter(Measure::addsUp)
                .flatMap(whole -> SHARES.stream().map(share -> new Measure(whole.function, whole.column, share)));
        return Stream.concat(figures.stream(), shares).toList();
    }

    private static List<String> functions(DataType type) {
        return switch (type.kind()) {
            case INTEGER, DOUBLE, DECIMAL, DURATION ->
                List.of("sum", "mean", "median", "min", "max", "sd", "first", "last", "distinct");
            case LOGICAL -> List.of("sum", "mean", "first", "last", "distinct");
            case TEXT -> List.of("distinct", "first", "last", "min", "max");
            case DATE, TIME, INSTANT, CLOCK -> List.of("min", "max", "first", "last", "distinct");
        };
    }

    /** What a report calls it. */
    public String label() {
        if (isShare()) {
            return (countsRows() ? "Count" : column) + ", " + choice();
        }
        return switch (function) {
            case "count" -> "Count";
            case "distinct" -> "Distinct " + column;
            case "sd" -> "SD of " + column;
            default -> Character.toUpperCase(function.charAt(0)) + function.substring(1) + " of " + column;
        };
    }

    /** Whether it is in the unit of its column, as a count or a share is not. */
    public boolean keepsUnit() {
        return !counts() && !isShare();
    }

    /** What tells it from the other figures of its column. */
    String choice() {
        return isShare() ? "% of " + share : function;
    }

    /** The query text for a group's rows. A share is still to be divided by its whole. */
    String expression() {
        if (isShare() && !(addsUp() && SHARES.contains(share))) {
            throw FurrowException.name(
                    "there is no measure called " + function + " as " + choice() + ". Choose another.");
        }
        String name = QueryText.name(column);
        String figure = switch (function) {
            case "count" -> ".N";
            case "distinct" -> "uniqueN(" + name + ", na.rm = TRUE)";
            case "first", "last" -> function + "(" + name + ")";
            case "sum", "mean", "median", "min", "max", "sd" -> function + "(" + name + ", na.rm = TRUE)";
            default -> throw FurrowException.name("there is no measure called " + function + ". Choose another.");
        };
        return isShare() ? "as.numeric(" + figure + ")" : figure;
    }

    /** The query text that gives a group's figure from those of its parts, if it follows from them, as a mean does not. */
    Optional<String> fromParts(String parts) {
        boolean isExtreme = function.equals("min") || function.equals("max");
        return addsUp()
                ? Optional.of("sum(" + parts + ")")
                : isExtreme ? Optional.of(function + "(" + parts + ", na.rm = TRUE)") : Optional.empty();
    }

    /** What its column is called in the answer. */
    String title() {
        if (isShare()) {
            return share + "_share" + (countsRows() ? "" : "_" + column);
        }
        return countsRows() ? "N" : function + "_" + column;
    }

    boolean isShare() {
        return !share.isEmpty();
    }

    boolean countsRows() {
        return function.equals(COUNT.function);
    }

    /** Whether it is 0, rather than missing, where there are no rows. */
    boolean counts() {
        return countsRows() || function.equals("distinct");
    }

    /** Whether the figures of two groups together are their sum. */
    public boolean addsUp() {
        return countsRows() || function.equals("sum");
    }
}
