package furrow.engine.function;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.table.Table;
import furrow.engine.value.Builder;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Puts tables one below the other. A table whose names are all empty was a bare list, and goes by position. */
final class Stacking {
    /** A column of the result: the first, second or later one of its name. */
    private record Slot(String name, int repeat) {}

    private Stacking() {}

    static Value bind(Invocation call, Value.Items parts, boolean byName) {
        List<Table> tables =
                parts.values().stream().map(part -> table(call, part)).toList();
        Table stacked = stack(call, tables, byName, call.flag("fill"));
        if (call.isNull("idcol")
                || stacked.width() == 0
                || (!call.vector("idcol").type().isText() && !call.flag("idcol"))) {
            return new Value.Rows(stacked);
        }
        Column sizes = ArrayColumn.of(
                DataType.INTEGER, tables.stream().mapToLong(Table::rows).toArray());
        Column ids =
                areEmpty(parts.names()) ? new SequenceColumn(1, tables.size()) : ArrayColumn.ofTexts(parts.names());
        Column source = Columns.copy(
                call.job(),
                GatheredColumn.of(ids, Groups.ofSizes(call.job(), sizes).ids(call.job())));
        return new Value.Rows(
                new Table(List.of(call.vector("idcol").type().isText() ? call.text("idcol") : ".id"), List.of(source))
                        .beside(stacked));
    }

    static Table stack(Builder builder, List<Table> all, boolean byName, boolean fill) {
        List<Table> tables = all.stream().filter(table -> table.width() > 0).toList();
        Map<Slot, Integer> slots = new LinkedHashMap<>();
        for (Table table : tables) {
            if (!areEmpty(table.names())) {
                List<Slot> own = slots(table);
                (byName ? own : own.subList(Math.min(slots.size(), own.size()), own.size()))
                        .forEach(slot ->
                                slots.putIfAbsent(byName ? slot : new Slot(slot.name, slots.size()), slots.size()));
            }
        }
        int width = Math.max(
                slots.size(), tables.stream().mapToInt(Table::width).max().orElse(0));
        if (!fill && tables.stream().anyMatch(table -> table.width() != width)) {
            throw FurrowException.type("the tables have different columns. Add fill = TRUE to leave the gaps missing.");
        }
        List<List<Vector>> parts =
                Stream.<List<Vector>>generate(ArrayList::new).limit(width).toList();
        for (Table table : tables) {
            Groups rows = Groups.single(table.rows());
            Vector gap = new Vector(Vector.missing(DataType.LOGICAL).expression(), rows);
            parts.forEach(part -> part.add(gap));
            List<Slot> own = byName && !areEmpty(table.names()) ? slots(table) : null;
            for (int k = 0; k < table.width(); k++) {
                List<Vector> part = parts.get(own == null ? k : requireNonNull(slots.get(own.get(k))));
                if (!isUntyped(builder, table.column(k))) {
                    part.set(part.size() - 1, Vector.of(table.column(k), rows));
                }
            }
        }
        List<String> names =
                new ArrayList<>(slots.keySet().stream().map(Slot::name).toList());
        names.addAll(Collections.nCopies(width - names.size(), ""));
        return new Table(
                Values.columnNames(names),
                parts.stream().map(part -> Combining.stack(builder, part)).toList());
    }

    /** A column that is empty in its file is logical only for want of a value. */
    private static boolean isUntyped(Builder builder, Column column) {
        return column.type().equals(DataType.LOGICAL)
                && Columns.bounds(builder.job(), column).isEmpty();
    }

    private static Table table(Invocation call, Value part) {
        if (part instanceof Vector) {
            throw FurrowException.type(call.name() + " stacks tables and lists, not " + part.describe()
                    + ". For a row, write list(a, b); to put values end to end, c(a, b).");
        }
        Table table = Values.table(call, part);
        return part instanceof Value.Items items ? new Table(items.names(), table.columns()) : table;
    }

    private static List<Slot> slots(Table table) {
        Map<String, Integer> seen = new HashMap<>();
        return table.names().stream()
                .map(name -> new Slot(name, seen.merge(name, 1, Integer::sum)))
                .toList();
    }

    private static boolean areEmpty(List<String> names) {
        return names.stream().allMatch(String::isEmpty);
    }
}
