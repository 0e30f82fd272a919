package furrow.engine.function;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Grouping;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.kernel.Tables;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Parser;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Alignment;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** dcast: a row for each value of some keys, and a column for each value of others. */
final class Spreading {
    /** Options of data.table's dcast, which must not reach the function as if they were its own. */
    private static final Set<String> UNSUPPORTED_OPTIONS = Set.of("margins", "verbose");

    private static final Set<String> GUESSED_VALUES = Set.of("value", "(all)");

    /** The values of one side of the formula, in order, and for each row of the data, which of them it has. */
    private record Axis(Table keys, Column ids) {}

    /** One function of one column. It fills a column for each value on the right. */
    private record Summary(String name, int position, Value function) {}

    private Spreading() {}

    static Value cast(Invocation call) {
        Job job = call.job();
        Table table = rows(call);
        Node written = call.argument("formula").node();
        Node formula = written != null && written.calls("~")
                ? written
                : Parser.parse(call.text("formula")).stream().findFirst().orElse(null);
        if (!(formula instanceof Node.Call sides && sides.calls("~"))) {
            throw FurrowException.type("dcast needs a formula of column names, as in venue + date ~ side");
        }
        for (Argument argument : call.rest()) {
            if (call.isNull("fun.aggregate") || UNSUPPORTED_OPTIONS.contains(argument.name())) {
                throw Matching.unexpected(
                        "dcast",
                        argument,
                        List.of("data", "formula", "fun.aggregate", "fill", "value.var", "sep", "drop", "subset"));
            }
        }
        if (call.has("fill") && !call.isNull("fill") && !call.vector("fill").isScalar()) {
            throw FurrowException.type("dcast needs a single value as `fill`");
        }
        List<Summary> summaries = summaries(call, table);
        List<Integer> named =
                new ArrayList<>(summaries.stream().map(Summary::position).toList());
        formula.names(false).stream().map(table::position).forEach(named::add);
        boolean[] drop = call.flags("drop", 2);
        Axis rows = axis(job, side(call, table, sides.operand(0), named), drop[0]);
        Axis columns = axis(job, side(call, table, sides.operand(1), named), drop[1]);
        Values.checkWidth(rows.keys.width() + columns.keys.rows() * summaries.size());

        long height = rows.keys.rows();
        Kernel cell = Loops.monotoneBinary((row, column) -> column * height + row);
        Column cellIds = Columns.copy(job, DerivedColumn.of(DataType.INTEGER, cell, rows.ids, columns.ids));
        Groups cells = Grouping.of(job, List.of(cellIds));
        Column groupOfCell = Columns.copy(
                job,
                RowNumbers.positions(
                        job, GatheredColumn.of(cellIds, cells.firstRows(job)), height * columns.keys.rows()));
        List<String> labels = Reshaping.labels(call, columns.keys, call.text("sep"));
        List<String> names = new ArrayList<>(rows.keys.names());
        List<Column> result = new ArrayList<>(rows.keys.columns());
        for (Summary summary : summaries) {
            Column grid = fillCells(call, summary.function, table.column(summary.position), cells, groupOfCell);
            for (int column = 0; column < labels.size(); column++) {
                names.add(
                        summaries.size() == 1
                                ? labels.get(column)
                                : summary.name
                                        + (columns.keys.names().equals(List.of("."))
                                                ? ""
                                                : call.text("sep") + labels.get(column)));
                result.add(GatheredColumn.slice(grid, column * height, height));
            }
        }
        return new Value.Rows(new Table(Values.distinctNames(names), result).keyedBy(rows.keys.names()));
    }

    private static Table rows(Invocation call) {
        Table table = call.table("data");
        Node written = call.has("subset") ? call.argument("subset").node() : null;
        if (written == null) {
            return table;
        }
        Brackets brackets = new Brackets(call);
        Node test = requireNonNullElse(written.operandOf(".", "list"), written);
        return Values.table(call, brackets.query(new Value.Rows(table), brackets.parenthesized(test), null));
    }

    /** Each function with each column, or if value.var is a list too, with its own. */
    private static List<Summary> summaries(Invocation call, Table table) {
        int guess = GUESSED_VALUES.stream().mapToInt(table::position).max().orElse(-1);
        List<List<Integer>> columns = call.has("value.var")
                ? Values.vectors(Values.items(call.value("value.var"))).stream()
                        .map(names -> Values.positions(call, table, names))
                        .toList()
                : List.of(List.of(guess >= 0 ? guess : table.width() - 1));
        List<Value> functions = call.isNull("fun.aggregate")
                ? List.of(Value.Nothing.NULL)
                : Values.items(call.value("fun.aggregate")).values();
        if (columns.size() != 1 && columns.size() != functions.size()) {
            throw FurrowException.type("a list in value.var needs an item for each function in fun.aggregate");
        }
        List<Summary> summaries = new ArrayList<>();
        for (int k = 0; k < functions.size(); k++) {
            String suffix = functions.size() == 1 ? "" : call.text("sep") + functionName(call, k);
            for (int position : columns.get(k % columns.size())) {
                summaries.add(new Summary(table.names().get(position) + suffix, position, functions.get(k)));
            }
        }
        return summaries;
    }

    private static String functionName(Invocation call, int item) {
        String given = Values.items(call.value("fun.aggregate")).names().get(item);
        Node written = call.argument("fun.aggregate").node() instanceof Node.Call list
                        && list.calls("list", ".", "c")
                        && item < list.arguments().size()
                ? list.operand(item)
                : null;
        return !given.isEmpty()
                ? given
                : written instanceof Node.Name name ? name.name() : written == null ? "fun" + (item + 1) : "function";
    }

    /** The combinations of the keys that occur, or without {@code drop}, all that their values make. */
    private static Axis axis(Job job, Table keys, boolean drop) {
        if (keys.width() == 0) {
            throw FurrowException.name("each side of the formula needs a column, or . for none");
        }
        if (drop || keys.width() == 1) {
            Groups groups = Grouping.sorted(job, keys.columns());
            return new Axis(Tables.select(job, keys, groups.firstRows(job)), groups.ids(job));
        }
        Axis outer = axis(job, keys.withColumns(List.of(0)), true);
        Axis inner = axis(job, keys.withoutColumns(List.of(0)), false);
        long period = inner.keys.rows();
        Column all = new SequenceColumn(0, RowNumbers.checked(outer.keys.rows() * period));
        return new Axis(
                Tables.select(
                                job,
                                outer.keys,
                                DerivedColumn.of(DataType.INTEGER, Loops.unary(row -> row / period), all))
                        .beside(Tables.select(
                                job,
                                inner.keys,
                                DerivedColumn.of(DataType.INTEGER, Loops.unary(row -> row % period), all))),
                DerivedColumn.of(
                        DataType.INTEGER,
                        Loops.monotoneBinary((first, rest) -> first * period + rest),
                        outer.ids,
                        inner.ids));
    }

    /** The columns on one side of a formula, where {@code .} is none and {@code ...} is all that are not named. */
    private static Table side(Invocation call, Table table, Node side, List<Integer> named) {
        if (side instanceof Node.Call sum && sum.calls("+") && sum.arguments().size() == 2) {
            return side(call, table, sum.operand(0), named).beside(side(call, table, sum.operand(1), named));
        }
        if (side instanceof Node.Name term) {
            return switch (term.name()) {
                case "." ->
                    new Table(
                            List.of("."),
                            List.of(requireNonNull(Vector.of(".").constant()).repeated(table.rows())));
                case "..." -> table.withoutColumns(named);
                default -> table.withColumns(List.of(Values.position(table, term.name())));
            };
        }
        Vector key = Values.vector("a formula", call.caller().evaluate(side, new Value.Rows(table)));
        String name = side.names(false).stream()
                .filter(own -> table.position(own) >= 0)
                .findFirst()
                .orElse(".");
        return new Table(
                List.of(name), List.of(call.column(Alignment.conform(call, key, Groups.single(table.rows()), false))));
    }

    /** All cells of one value column, column after column. An empty cell gets the function's answer for no values. */
    private static Column fillCells(Invocation call, Value function, Column values, Groups cells, Column groupOfCell) {
        Vector filled = Alignment.conform(
                call, summarize(call, function, Vector.of(values, cells), cells), Groups.each(cells.count()), true);
        Groups all = Groups.single(groupOfCell.rows());
        Vector grid = call.gather(filled, groupOfCell, all);
        Vector fill = call.has("fill") && !call.isNull("fill")
                ? Fitting.into(call, call.vector("fill"), grid.type())
                : summarize(call, function, Vector.of(GatheredColumn.slice(values, 0, 0), Groups.single(0)), cells);
        return call.column(
                fill.rows() == 0
                        ? grid
                        : Choices.choose(
                                call.quietly(),
                                Logic.isMissing(call.quietly(), Vector.of(groupOfCell, all)),
                                fill,
                                grid));
    }

    private static Vector summarize(Invocation call, Value function, Vector values, Groups cells) {
        if (function == Value.Nothing.NULL) {
            return cells.count() == cells.rows() ? values : call.sizes(values.groups());
        }
        List<Argument> arguments = new ArrayList<>(call.rest());
        arguments.addFirst(Argument.of(values));
        return Values.vector("dcast", call.caller().call(function, arguments, call.place()));
    }
}
