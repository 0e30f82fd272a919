package furrow.app.chart;

import furrow.app.grid.Outline;
import furrow.app.grid.Sheet;
import furrow.app.pivot.Measure;
import furrow.app.pivot.Pivot;
import furrow.app.text.Notation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the columns of a pivot's answer stand for. A table that is no pivot has neither keys nor values.
 *
 * @param heads what the grid calls each column, and how it writes its values
 */
record PivotShape(List<String> keys, List<Value> values, Map<String, Outline.Head> heads) {
    static final PivotShape NONE = new PivotShape(List.of(), List.of(), Map.of());

    /**
     * A column of figures.
     *
     * @param heading the values of the keys across the top, or empty
     * @param addsUp whether a sum of its figures means something, as one of means does not
     */
    record Value(String column, String measure, String heading, boolean total, boolean addsUp) {
        static Value of(String column, Outline.Head head, Pivot pivot) {
            Measure figure = pivot.measures().isEmpty()
                    ? Measure.COUNT
                    : pivot.measures().get(Math.max(0, head.measure()));
            if (pivot.columns().isEmpty()) {
                return new Value(column, head.whole(), "", head.total(), figure.addsUp());
            }
            String measure = pivot.measures().isEmpty() ? "Rows" : figure.label();
            return new Value(column, measure, head.whole().replace(" / " + measure, ""), head.total(), figure.addsUp());
        }
    }

    static PivotShape of(Sheet sheet, Pivot pivot) {
        List<String> names = sheet.table().names();
        return sheet.outline()
                .map(outline -> new PivotShape(
                        names.subList(0, outline.keys()),
                        IntStream.range(outline.keys(), names.size())
                                .mapToObj(position -> Value.of(
                                        names.get(position), outline.heads().get(position), pivot))
                                .toList(),
                        IntStream.range(0, names.size())
                                .boxed()
                                .collect(Collectors.toMap(names::get, outline.heads()::get, (first, _) -> first))))
                .orElse(NONE);
    }

    boolean isPivot() {
        return values.stream().anyMatch(value -> !value.total());
    }

    boolean addsUp(List<String> columns) {
        return columns.stream().allMatch(column -> value(column).addsUp());
    }

    /** What some columns have in common, for an axis: their measure, or else their names. */
    String title(List<String> columns) {
        return columns.stream()
                .map(column -> value(column).measure())
                .distinct()
                .collect(Collectors.joining(", "));
    }

    /** What tells a column from some others; or if none are given, from all. */
    String name(String column, List<String> others) {
        Value value = value(column);
        if (value.heading().isEmpty()) {
            return value.measure();
        }
        Stream<Value> rivals =
                others.isEmpty() ? values.stream() : others.stream().map(this::value);
        boolean alike = rivals.allMatch(other -> other.measure().equals(value.measure()));
        return alike ? value.heading() : value.measure() + ", " + value.heading();
    }

    /** The columns of the first measure, or of all if there are no keys across the top. */
    List<String> leadingColumns() {
        return values.stream()
                .filter(value -> !value.total())
                .filter(value -> value.heading().isEmpty()
                        || value.measure().equals(values.getFirst().measure()))
                .map(Value::column)
                .toList();
    }

    /** How the pivot writes a column's figures, if that is not as plain numbers: as per cent, say. */
    Optional<Notation> notation(String column) {
        return head(column).filter(head -> head.measure() >= 0).flatMap(Outline.Head::notation);
    }

    private Optional<Outline.Head> head(String column) {
        return Optional.ofNullable(heads.get(column));
    }

    private Value value(String column) {
        return values.stream()
                .filter(value -> value.column().equals(column))
                .findFirst()
                .orElseGet(() ->
                        new Value(column, head(column).map(Outline.Head::whole).orElse(column), "", false, true));
    }
}
