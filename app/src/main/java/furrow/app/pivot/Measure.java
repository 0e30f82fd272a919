package furrow.app.pivot;

import furrow.app.text.QueryText;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import java.util.List;

/**
 * A figure to compute for each group. Missing values are left out, except by first and last.
 *
 * @param function {@code count}, or one of {@link #functions}
 * @param column empty for the count of rows
 */
public record Measure(String function, String column) {
    public static final Measure COUNT = new Measure("count", "");

    /** The functions that suit a type, the most usual first. */
    static List<String> functions(DataType type) {
        return switch (type.kind()) {
            case INTEGER, DOUBLE, DECIMAL, DURATION ->
                List.of("sum", "mean", "median", "min", "max", "sd", "first", "last", "distinct");
            case LOGICAL -> List.of("sum", "mean", "first", "last", "distinct");
            case TEXT -> List.of("distinct", "first", "last", "min", "max");
            case DATE, TIME, INSTANT, CLOCK -> List.of("min", "max", "first", "last", "distinct");
        };
    }

    String expression() {
        String name = QueryText.name(column);
        return switch (function) {
            case "count" -> ".N";
            case "distinct" -> "uniqueN(" + name + ", na.rm = TRUE)";
            case "first", "last" -> function + "(" + name + ")";
            case "sum", "mean", "median", "min", "max", "sd" -> function + "(" + name + ", na.rm = TRUE)";
            default -> throw FurrowException.name("there is no measure called " + function + ". Choose another.");
        };
    }

    String title() {
        return equals(COUNT) ? "N" : function + "_" + column;
    }

    /** Whether it is 0, rather than missing, where there are no rows. */
    boolean counts() {
        return equals(COUNT) || function.equals("distinct");
    }
}
