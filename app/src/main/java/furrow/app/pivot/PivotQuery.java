package furrow.app.pivot;

import furrow.app.text.AsWritten;
import furrow.app.text.Notation;
import furrow.app.text.NumberStyle;
import furrow.app.text.QueryText;
import furrow.engine.syntax.Lexer;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes the queries for a pivot of a table's filtered rows. They first make <i>cells</i>, a long table with a row for
 * each group of the first so many row keys ({@code down}) and column keys ({@code across}), and then spread that out.
 */
public final class PivotQuery {
    /** In the name of a column of totals, it stands where a key would. Data often has a value "Total" of its own. */
    public static final String TOTAL = "(total)";

    private final Pivot pivot;
    private final Table source;
    private final String condition;
    private final Set<String> taken = new HashSet<>();
    private final List<Measure> measures;
    private final List<Named> rows;
    private final List<Named> columns;
    private final List<Named> values;
    private final String total;
    private final String depth;

    private record Named(String name, String expression) {
        String written() {
            boolean namesItself = quoted().equals(expression) || (name.equals("N") && expression.equals(".N"));
            return namesItself ? expression : quoted() + " = " + expression;
        }

        String quoted() {
            return QueryText.name(name);
        }
    }

    /** The source gives only names and types. The condition may be empty. */
    public PivotQuery(Pivot pivot, Table source, String condition) {
        this.pivot = pivot;
        this.source = source;
        this.condition = condition;
        measures = pivot.measures().isEmpty() ? List.of(Measure.COUNT) : pivot.measures();
        // Within a group a key is one value, so a key must not have the name of a column that is measured.
        measures.forEach(measure -> taken.add(measure.column()));
        // In a formula these two are not names.
        taken.addAll(List.of(".", "...", "+"));
        rows = pivot.rows().stream().map(this::named).toList();
        columns = pivot.columns().stream().map(this::named).toList();
        values = measures.stream()
                .map(measure -> named(measure.title(), measure.expression()))
                .toList();
        total = named("total", "").quoted();
        depth = named("depth", "").quoted();
    }

    /** The query for the rows that are no totals, on the table that this text stands for. */
    public String script(String table, boolean withTotalColumns) {
        return wide(
                withTotalColumns ? columnDepths() : List.of(columns.size()),
                across -> cells(table, rows.size(), across));
    }

    /** How a measure's figures are written, if that does not follow from them: a sum of amounts is an amount. */
    Optional<Notation> notationOf(Measure measure) {
        int position = source.position(measure.column());
        return measure.isShare()
                ? Optional.of(NumberStyle.PERCENT.notation())
                : measure.keepsUnit() && position >= 0
                        ? AsWritten.of(source.column(position).type(), true)
                        : Optional.empty();
    }

    /** Whether a column of the answer is there whatever values the rows have. */
    public boolean alwaysHas(String name) {
        return columns.isEmpty()
                || rows.stream().anyMatch(key -> key.name().equals(name))
                || name.equals(TOTAL)
                || values.stream().anyMatch(value -> name.equals(value.name() + "_" + TOTAL));
    }

    Pivot pivot() {
        return pivot;
    }

    Table source() {
        return source;
    }

    List<Measure> measures() {
        return measures;
    }

    String nameOf(int measure) {
        return values.get(measure).name();
    }

    /** The query text that gives each row of the source one of its keys. */
    String keyExpression(boolean across, int level) {
        return (across ? columns : rows).get(level).expression();
    }

    /** How many column keys each block of the wide answer has: first all, and then those of the totals. */
    List<Integer> columnDepths() {
        return Stream.concat(Stream.of(columns.size()), pivot.totalDepths(true).stream())
                .toList();
    }

    /** Whether every total follows from the figures of the smallest groups, which spares passes over the rows. */
    boolean followsFromParts() {
        return measures.stream().allMatch(measure -> measure.fromParts("").isPresent());
    }

    /** The cells, from the source. */
    String cells(String table, int down, int across) {
        return grouped(table, condition, written(values), written(keys(down, across)));
    }

    /** The source's rows with their keys, and the columns that are measured. */
    String keyed(String table) {
        Stream<String> measured = measures.stream()
                .filter(measure -> !measure.countsRows())
                .map(measure -> QueryText.name(measure.column()))
                .distinct();
        List<String> keys = written(keys(rows.size(), columns.size()));
        return grouped(table, condition, Stream.concat(keys.stream(), measured).toList(), List.of());
    }

    /** The cells, from the smallest ones if they {@linkplain #followsFromParts follow}, and else from {@link #keyed} rows. */
    String regrouped(String table, int down, int across) {
        List<Named> figures = !followsFromParts()
                ? values
                : IntStream.range(0, values.size())
                        .mapToObj(at -> new Named(
                                nameOf(at),
                                measures.get(at)
                                        .fromParts(values.get(at).quoted())
                                        .orElseThrow()))
                        .toList();
        return grouped(table, "", written(figures), quoted(keys(down, across)));
    }

    /** The rows of a table with keys that belong to the rows of a wide answer, in their order. */
    String within(String table, String answer) {
        String on = ", on = "
                + rows.stream().map(key -> Lexer.quoteText(key.name())).collect(Collectors.joining(", ", "c(", ")"));
        return table + "[!" + table + "[!" + answer + on + "]" + on + "]";
    }

    /** The rows that are no totals: the row keys, and a block of columns for each depth. */
    String wide(List<Integer> depths, IntFunction<String> cells) {
        List<String> side = quoted(rows);
        List<String> blocks = new ArrayList<>();
        for (int across : depths) {
            String shares = shares(side, across, "");
            String block = spread(cells.apply(across) + shares, side, across);
            if (columns.isEmpty()) {
                // The value of a query that ends in := is not shown.
                return block + (shares.isEmpty() ? "" : "[]");
            }
            blocks.add(block + (blocks.isEmpty() ? "" : side.size() > 1 ? "[, -(1:" + side.size() + ")]" : "[, -1]"));
        }
        return blocks.size() == 1 ? blocks.getFirst() : "cbind(" + String.join(", ", blocks) + ")";
    }

    /**
     * One block of the rows of totals: their depth, the row keys that the deepest has, and the columns of figures.
     *
     * @param all the cells without row keys, from before any group was filtered out. They bring the columns that the
     *     remaining groups lack, and are the whole that shares are taken of
     * @param cells the cells of the remaining groups, with so many row keys
     */
    String totalRows(int across, String all, IntFunction<String> cells) {
        List<Integer> depths = pivot.totalDepths(false);
        String stack = depths.stream()
                .map(down -> cells.apply(down) + "[, " + depth + " := " + down + "]")
                .collect(Collectors.joining(", ", "rbind(" + all + "[, " + depth + " := -1], ", ", fill = TRUE)"));
        List<String> side = Stream.concat(Stream.of(depth), quoted(keys(depths.getLast(), 0)).stream())
                .toList();
        String block = spread(stack + shares(side, across, "[" + depth + " < 0]"), side, across);
        String order = columns.isEmpty()
                ? ", "
                        + list(Stream.concat(side.stream(), quoted(values).stream())
                                .toList())
                : "";
        return block + "[" + depth + " >= 0" + order + "]";
    }

    /** Divides each figure that is a share. {@code whole} picks the cells that a column's or the grand total is made of. */
    private String shares(List<String> side, int across, String whole) {
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < measures.size(); at++) {
            String share = measures.get(at).share();
            String name = values.get(at).quoted();
            if (!share.isEmpty()) {
                List<String> by = share.equals("row") ? side : quoted(keys(0, share.equals("column") ? across : 0));
                text.append("[, " + name + " := " + name + " / sum(" + name + (share.equals("row") ? "" : whole) + ")"
                        + (by.isEmpty() ? "" : ", by = " + list(by)) + "]");
            }
        }
        return text.toString();
    }

    private String spread(String cells, List<String> side, int across) {
        if (columns.isEmpty()) {
            return cells;
        }
        boolean isTotal = across < columns.size();
        List<String> top = new ArrayList<>(quoted(keys(0, across)));
        top.addAll(isTotal ? List.of(total) : List.of());
        String names =
                values.stream().map(value -> Lexer.quoteText(value.name())).collect(Collectors.joining(", "));
        return "dcast(" + cells + (isTotal ? "[, " + total + " := " + Lexer.quoteText(TOTAL) + "]" : "") + ", "
                + (side.isEmpty() ? "." : String.join(" + ", side)) + " ~ " + String.join(" + ", top)
                + ", value.var = " + (values.size() == 1 ? names : "c(" + names + ")")
                + (measures.stream().allMatch(Measure::counts) ? ", fill = 0)" : ")");
    }

    private List<Named> keys(int down, int across) {
        return Stream.concat(rows.stream().limit(down), columns.stream().limit(across))
                .toList();
    }

    private static String grouped(String table, String where, List<String> figures, List<String> keys) {
        return table + "[" + where + ", " + list(figures) + (keys.isEmpty() ? "" : ", keyby = " + list(keys)) + "]";
    }

    private static String list(List<String> items) {
        return ".(" + String.join(", ", items) + ")";
    }

    private static List<String> written(List<Named> items) {
        return items.stream().map(Named::written).toList();
    }

    private static List<String> quoted(List<Named> items) {
        return items.stream().map(Named::quoted).toList();
    }

    private Named named(Key key) {
        return named(taken.contains(key.title()) ? key.title() + "_key" : key.title(), key.expression(source));
    }

    private Named named(String wanted, String expression) {
        String name = wanted;
        for (int number = 2; !taken.add(name); number++) {
            name = wanted + "_" + number;
        }
        return new Named(name, expression);
    }
}
