package furrow.engine.exec;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.function.Builtin;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Place;
import furrow.engine.table.Table;
import furrow.engine.value.Constant;
import furrow.engine.value.Expression;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * A variable's value, taken apart into tables.
 *
 * @param form the expression that puts it together again; empty if it is just its one table
 */
public record Parts(String form, List<Table> tables) {
    /** What a form calls one of the tables. */
    public static String name(int part) {
        return "part" + (part + 1);
    }

    /** Nothing, if the value is or holds what is not in memory, or a password. */
    public static Optional<Parts> of(Value value) {
        List<Table> tables = new ArrayList<>();
        return formOf(value, tables).map(form -> new Parts(form.equals(name(0)) ? "" : form, tables));
    }

    private static Optional<String> formOf(Value value, List<Table> tables) {
        return switch (value) {
            case Value.Rows rows when Stores.isOne(rows) -> Optional.empty();
            case Value.Rows(Table table) -> Optional.of(table.width() == 0 ? "data.table()" : add(table, tables));
            case Vector vector -> Optional.of(formOf(vector, tables));
            case Value.Items items ->
                listed(items.names(), items.values(), tables)
                        .map(listed -> (items.rectangular() ? "data.table" : "list") + listed);
            case Value.Nothing _ -> Optional.of("NULL");
            case Builtin function -> Optional.of(Lexer.quoteName(function.name()));
            case Closure closure -> formOf(closure, tables);
            default -> Optional.empty();
        };
    }

    private static String formOf(Vector vector, List<Table> tables) {
        Column values = vector.expression() instanceof Constant constant
                ? constant.repeated(vector.rows())
                : ((Expression.Data) vector.expression()).column();
        if (vector.names().isEmpty()) {
            return add(new Table(List.of("value"), List.of(values)), tables) + "$value";
        }
        String part =
                add(new Table(List.of("value", "name"), List.of(values, ArrayColumn.ofTexts(vector.names()))), tables);
        return "setNames(" + part + "$value, " + part + "$name)";
    }

    private static Optional<String> formOf(Closure closure, List<Table> tables) {
        Place definition = closure.definition().place();
        if (!definition.withoutSecrets().equals(definition.text())) {
            return Optional.empty();
        }
        if (closure.captured().isEmpty()) {
            return Optional.of(definition.text());
        }
        List<String> names = closure.captured().keySet().stream().sorted().toList();
        String parameters =
                String.join(", ", names.stream().map(Lexer::quoteName).toList());
        return listed(names, names.stream().map(closure.captured()::get).toList(), tables)
                .map(listed -> "do.call(function(" + parameters + ") " + definition.text() + ", list" + listed + ")");
    }

    private static Optional<String> listed(List<String> names, List<Value> values, List<Table> tables) {
        StringJoiner text = new StringJoiner(", ", "(", ")");
        for (int item = 0; item < values.size(); item++) {
            Optional<String> form = formOf(values.get(item), tables);
            if (form.isEmpty()) {
                return form;
            }
            text.add((names.get(item).isEmpty() ? "" : Lexer.quoteName(names.get(item)) + " = ") + form.get());
        }
        return Optional.of(text.toString());
    }

    private static String add(Table table, List<Table> tables) {
        tables.add(table);
        return name(tables.size() - 1);
    }
}
