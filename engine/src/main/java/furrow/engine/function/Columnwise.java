package furrow.engine.function;

import furrow.engine.column.ArrayColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.value.Alignment;
import furrow.engine.value.Builder;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Lets a function of single values take tables, as in {@code round(.SD / 3, 1)}. */
public final class Columnwise {
    /** What data.table calls the column that holds the row names of a matrix. */
    public static final String LABELS = "rn";

    private Columnwise() {}

    /** The body's value, or if x or y is a table, a table of its value for each column. Labels stay as they are. */
    static Value apply(Invocation call, Function<Invocation, Value> body) {
        Map<String, Value.Items> tables = new LinkedHashMap<>();
        for (String parameter : List.of("x", "y")) {
            if (call.has(parameter) && Values.isTable(call.value(parameter))) {
                tables.put(parameter, Values.items(call.value(parameter)));
            }
        }
        if (tables.isEmpty()) {
            return body.apply(call);
        }
        Value.Items first = tables.values().iterator().next();
        if (tables.values().stream()
                .anyMatch(table -> table.values().size() != first.values().size())) {
            throw FurrowException.type("`" + call.name() + "` needs two tables with equally many columns");
        }
        List<Value> results = new ArrayList<>();
        for (int k = 0; k < first.values().size(); k++) {
            Map<String, Value> columns = new HashMap<>();
            for (Map.Entry<String, Value.Items> table : tables.entrySet()) {
                columns.put(table.getKey(), table.getValue().values().get(k));
            }
            boolean labels = first.names().get(k).equals(LABELS)
                    && first.values().get(k) instanceof Vector column
                    && column.type().isText();
            results.add(labels ? first.values().get(k) : call.again(columns));
        }
        return Values.like(
                call, call.value(tables.keySet().iterator().next()), new Value.Items(first.names(), results, true));
    }

    /** A table with labels for its rows. They come last, so that {@code x[2, 4]} is the cell that it is in R's matrix. */
    static Value labelled(Builder builder, List<String> labels, List<String> names, List<Vector> columns) {
        List<Vector> all = new ArrayList<>(columns);
        all.add(Vector.of(ArrayColumn.ofTexts(labels)));
        Value.Items table = new Value.Items(
                Stream.concat(names.stream(), Stream.of(LABELS)).toList(),
                List.copyOf(Alignment.align(builder, all, false)),
                true);
        return Values.groups(builder, table).count() == 1 ? new Value.Rows(Values.table(builder, table)) : table;
    }
}
