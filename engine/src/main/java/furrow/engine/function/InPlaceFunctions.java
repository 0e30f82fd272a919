package furrow.engine.function;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Nature;
import furrow.engine.kernel.Tables;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Token;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** The functions that change the table in a variable: its order, its indices, its names or some cells. */
public final class InPlaceFunctions {
    /** Their names, by which the interpreter knows a statement that updates a variable. */
    public static final Set<String> NAMES = Set.of(
            "setkey",
            "setkeyv",
            "setindex",
            "setindexv",
            "setorder",
            "setorderv",
            "setnames",
            "setcolorder",
            "setcells",
            "set",
            "setnafill");

    private InPlaceFunctions() {}

    static void register(Registry.Topic topic) {
        add(
                topic,
                "setkey(x, ...)",
                "Sorts a table by columns, missing first, and makes them its key, which x[.(value)] searches.",
                (call, table) -> withKey(call.job(), table, written(call, table)));
        add(
                topic,
                "setkeyv(x, cols)",
                "setkey, with the names as text.",
                (call, table) ->
                        withKey(call.job(), table, call.isNull("cols") ? List.of() : call.columnsOf(table, "cols")));
        add(
                topic,
                "setindex(x, ...)",
                "Remembers the order by some columns without moving rows, so that joins on them search it.",
                (call, table) -> withIndex(call.job(), table, written(call, table)));
        add(
                topic,
                "setindexv(x, cols)",
                "setindex, with the names as text.",
                (call, table) -> withIndex(call.job(), table, call.columnsOf(table, "cols")));
        add(
                topic,
                "setorder(x, ..., na.last = FALSE)",
                "Sorts a table by columns; -column sorts downward.",
                (call, table) -> {
                    List<Boolean> descending = call.rest().stream()
                            .map(argument ->
                                    argument.node() != null && argument.node().calls("-"))
                            .toList();
                    return ordered(call, table, written(call, table), descending);
                });
        add(
                topic,
                "setorderv(x, cols = NULL, order = 1, na.last = FALSE)",
                "setorder, with the names as text, and 1 or -1 for each.",
                (call, table) -> {
                    List<Integer> positions =
                            call.isNull("cols") ? table.otherPositions(List.of()) : call.columnsOf(table, "cols");
                    return ordered(call, table, positions, descending(call, positions.size()));
                });
        add(
                topic,
                "setnames(x, old, new, skip_absent = FALSE)",
                "Renames columns; with one vector of names or a function such as tolower, all of them.",
                InPlaceFunctions::renamed);
        add(
                topic,
                "setcells(x, rows, cols, values)",
                "Sets the cells in some rows, by their numbers, without copying a column. values is a vector, or a list with one for each column. Texts are read as the column's type, and one that does not fit is an error.",
                SetCells::apply);
        add(
                topic,
                "set(x, i = NULL, j, value)",
                "x[i, (j) := value]. It writes the whole column, so one call for all rows is much faster than a loop over them.",
                (call, table) ->
                        new Brackets(call).update(table, call.value("i"), call.value("j"), call.value("value")));
        add(
                topic,
                "setnafill(x, type = \"const\", fill = NA, cols = NULL)",
                "nafill on some columns of a table, or all.",
                (call, table) -> {
                    Value.Items columns = call.someColumns("x", "cols");
                    return new Brackets(call)
                            .update(
                                    table,
                                    Value.Nothing.NULL,
                                    Vector.of(ArrayColumn.ofTexts(columns.names())),
                                    Lists.map(columns, x -> Windows.fill(call, x)));
                });
        add(
                topic,
                "setcolorder(x, neworder = NULL, before = NULL, after = NULL)",
                "Moves columns, or else those of the key, to the front or next to another.",
                InPlaceFunctions::reordered);
    }

    /** The table sorted by some columns and written out, with those as its key. With none, it has no key. */
    public static Table withKey(Job job, Table table, List<Integer> positions) {
        if (positions.isEmpty()) {
            return new Table(table.names(), table.columns());
        }
        Table keys = table.withColumns(positions);
        Column order = Sort.order(job, SortKey.ascending(keys.columns()));
        Table sorted = order instanceof SequenceColumn ? table : Tables.copy(job, Tables.select(job, table, order));
        return sorted.keyedBy(keys.names());
    }

    /** For each of so many columns, whether the argument {@code order} sorts it downward. */
    static List<Boolean> descending(Invocation call, int columns) {
        long[] signs = call.integers("order");
        if ((signs.length != 1 && signs.length != columns)
                || Arrays.stream(signs).anyMatch(sign -> sign != 1 && sign != -1)) {
            throw FurrowException.value("order must be 1 or -1, once or for each column");
        }
        return IntStream.range(0, columns)
                .mapToObj(k -> signs[k % signs.length] < 0)
                .toList();
    }

    private static void add(
            Registry.Topic topic, String usage, String help, BiFunction<Invocation, Table, Table> change) {
        topic.add(Nature.QUOTING, usage, help, call -> {
            Table before = call.table("x");
            Table after = change.apply(call, before);
            Node variable = call.argument("x").node();
            if (variable != null) {
                call.caller().replace(variable, before, after);
            }
            return new Value.Rows(after);
        });
    }

    /** The columns named by the arguments as they are written: all if there are none, and none for NULL. */
    private static List<Integer> written(Invocation call, Table table) {
        if (call.rest().isEmpty()) {
            return IntStream.range(0, table.width()).boxed().toList();
        }
        List<Integer> positions = new ArrayList<>();
        for (Argument argument : call.positionalRest()) {
            Node node = argument.node() instanceof Node.Call sign
                            && sign.calls("-", "+")
                            && call.name().equals("setorder")
                    ? sign.operand(0)
                    : argument.node();
            if (node instanceof Node.Name name) {
                positions.add(Values.position(table, name.name()));
            } else if (node instanceof Node.Literal literal && literal.token().kind() == Token.Kind.STRING) {
                positions.add(Values.position(table, literal.token().value()));
            } else if (!(node instanceof Node.Literal literal && literal.token().is("NULL"))) {
                throw FurrowException.type(
                        call.name() + " takes bare column names. For names in a variable, use " + call.name() + "v.");
            }
        }
        return positions;
    }

    private static Table withIndex(Job job, Table table, List<Integer> positions) {
        Table keys = table.withColumns(positions);
        List<Table.Index> indices = new ArrayList<>(table.indices());
        indices.removeIf(index ->
                index.order() != null && (positions.isEmpty() || index.columns().equals(keys.names())));
        if (!positions.isEmpty()) {
            indices.add(new Table.Index(keys.names(), Sort.order(job, SortKey.ascending(keys.columns()))));
        }
        return new Table(table.names(), table.columns(), indices);
    }

    private static Table ordered(Invocation call, Table table, List<Integer> positions, List<Boolean> descending) {
        List<SortKey> keys = new ArrayList<>();
        for (int k = 0; k < positions.size(); k++) {
            keys.add(new SortKey(
                    table.column(positions.get(k)),
                    !descending.isEmpty() && descending.get(k % descending.size()),
                    call.flag("na.last")));
        }
        return keys.isEmpty() ? table : Values.rows(call.job(), table, Sort.order(call.job(), keys));
    }

    private static Table reordered(Invocation call, Table table) {
        Set<Integer> moved = new LinkedHashSet<>(
                call.isNull("neworder")
                        ? table.key().stream().map(table::position).toList()
                        : call.columnsOf(table, "neworder"));
        boolean after = !call.isNull("after");
        int edge = 0;
        if (after || !call.isNull("before")) {
            List<Integer> neighbour = call.columnsOf(table, after ? "after" : "before");
            if (neighbour.size() != 1 || (after && !call.isNull("before"))) {
                throw FurrowException.type("setcolorder takes one column, as either `before` or `after`");
            }
            edge = neighbour.getFirst() + (after ? 1 : 0);
        }
        Set<Integer> positions = new LinkedHashSet<>();
        IntStream.range(0, edge).filter(position -> !moved.contains(position)).forEach(positions::add);
        positions.addAll(moved);
        IntStream.range(0, table.width()).forEach(positions::add);
        return table.withColumns(List.copyOf(positions));
    }

    private static Table renamed(Invocation call, Table table) {
        boolean some = call.has("old") && call.has("new");
        List<Integer> positions = !some
                ? table.otherPositions(List.of())
                : call.flag("skip_absent") && call.vector("old").type().isText()
                        ? call.texts("old").stream().map(table::position).toList()
                        : call.columnsOf(table, "old");
        String parameter = call.has("new") ? "new" : "old";
        List<String> wanted = call.value(parameter) instanceof Value.Callable function
                ? mapped(call, function, table, positions)
                : call.texts(parameter);
        if (wanted.size() != positions.size()) {
            throw FurrowException.type("setnames needs " + positions.size() + " new names, not " + wanted.size());
        }
        List<Integer> present =
                positions.stream().filter(position -> position >= 0).toList();
        if (new HashSet<>(present).size() < present.size()) {
            throw FurrowException.name("setnames is given one column twice");
        }
        List<String> names = new ArrayList<>(table.names());
        IntStream.range(0, wanted.size())
                .filter(k -> positions.get(k) >= 0)
                .forEach(k -> names.set(positions.get(k), wanted.get(k)));
        if (new HashSet<>(names).size() < new HashSet<>(table.names()).size()) {
            throw FurrowException.name("two columns would have the same name");
        }
        List<Table.Index> indices = table.indices().stream()
                .map(index -> new Table.Index(
                        index.columns().stream()
                                .map(name -> names.get(table.position(name)))
                                .toList(),
                        index.order()))
                .toList();
        return new Table(names, table.columns(), indices);
    }

    private static List<String> mapped(Invocation call, Value function, Table table, List<Integer> positions) {
        Vector old = Vector.of(ArrayColumn.ofTexts(positions.stream()
                .map(at -> at < 0 ? "" : table.names().get(at))
                .toList()));
        Value names = call.caller().call(function, List.of(Argument.of(old)), call.place());
        call.caller().requireKnown(names);
        return Values.texts(call, Values.vector(call.name(), names));
    }
}
