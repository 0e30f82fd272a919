package furrow.app.pivot;

import static java.util.Objects.requireNonNull;

import furrow.app.text.QueryText;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.syntax.Lexer;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The query for a pivot of a table's filtered rows, and the way back from a cell of its answer to those rows. */
public final class PivotQuery {
    private final Table source;
    private final String condition;
    private final Set<String> taken = new HashSet<>();
    private final List<Measure> measures;
    private final List<Named> rows;
    private final List<Named> columns;
    private final List<Named> values;

    private record Named(String name, String expression) {
        String written() {
            String written = QueryText.name(name);
            boolean namesItself = written.equals(expression) || (name.equals("N") && expression.equals(".N"));
            return namesItself ? expression : written + " = " + expression;
        }
    }

    /** The source gives only names and types. The condition may be empty. */
    public PivotQuery(Pivot pivot, Table source, String condition) {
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
    }

    /** The query, on the table that this text stands for. */
    public String script(String table) {
        String grouped = grouped(
                table, values, Stream.concat(rows.stream(), columns.stream()).toList());
        if (columns.isEmpty()) {
            return grouped;
        }
        String names =
                values.stream().map(value -> Lexer.quoteText(value.name())).collect(Collectors.joining(", "));
        return "dcast(" + grouped + ", " + side(rows) + " ~ " + side(columns) + ", value.var = "
                + (values.size() == 1 ? names : "c(" + names + ")")
                + (measures.stream().allMatch(Measure::counts) ? ", fill = 0)" : ")");
    }

    /**
     * The conditions that pick, from the filtered source, the rows behind a cell of the answer. It reads rows.
     */
    public List<String> drill(Snapshot answer, long row, int column, String table, Session session, Monitor monitor) {
        ZoneId zone = session.settings().zone();
        List<String> conditions = new ArrayList<>(matching(rows, answer, row, zone));
        int cell = column - Math.max(1, rows.size());
        if (!columns.isEmpty() && cell >= 0) {
            // A heading cannot be read back: it joins its keys, and writes a missing one like the text NA.
            String script = grouped(table, List.of(new Named("N", ".N")), columns);
            try (Snapshot keys =
                    requireNonNull(session.runReadOnly(script, monitor).snapshot())) {
                conditions.addAll(matching(columns, keys, cell % keys.table().rows(), zone));
            }
        }
        return conditions;
    }

    private static List<String> matching(List<Named> keys, Snapshot groups, long row, ZoneId zone) {
        List<String> conditions = new ArrayList<>();
        for (int key = 0; key < keys.size(); key++) {
            conditions.add(QueryText.equalTo(
                    keys.get(key).expression(), groups.table().column(key).type(), groups.cells(key, row, 1, zone)[0]));
        }
        return conditions;
    }

    private String grouped(String table, List<Named> figures, List<Named> keys) {
        return table + "[" + condition + ", " + list(figures) + (keys.isEmpty() ? "" : ", keyby = " + list(keys)) + "]";
    }

    private static String list(List<Named> items) {
        return items.stream().map(Named::written).collect(Collectors.joining(", ", ".(", ")"));
    }

    private static String side(List<Named> keys) {
        return keys.isEmpty()
                ? "."
                : keys.stream().map(key -> QueryText.name(key.name())).collect(Collectors.joining(" + "));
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
