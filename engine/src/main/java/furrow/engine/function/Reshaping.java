package furrow.engine.function;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.CycleColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Nature;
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
import furrow.engine.value.Builder;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Turning columns into rows, and rows into columns. */
final class Reshaping {
    private static final Set<String> GUESSED_VALUES = Set.of("value", "(all)");

    /** Options of data.table's dcast, which must not reach the function as if they were its own. */
    private static final Set<String> UNSUPPORTED_OPTIONS = Set.of("drop", "margins", "subset", "verbose");

    private Reshaping() {}

    static void register(Registry.Topic topic) {
        topic.add(
                Nature.QUOTING,
                "melt(data, id.vars = NULL, measure.vars = NULL, variable.name = \"variable\", value.name = \"value\", na.rm = FALSE, variable.factor = FALSE)",
                "Makes a table long: a row for each row and measured column. A list of sets of columns, or several patterns, gives a value column for each.",
                Reshaping::melt);
        topic.add(
                Nature.DATA_SHAPED,
                "dcast(data, formula, fun.aggregate = NULL, ..., fill, value.var, sep = \"_\")",
                "Makes a table wide: dcast(DT, rows ~ columns, sum, value.var = \"size\"). Without a function, cells with several rows are counted.",
                Reshaping::cast);
        topic.add(
                Nature.DATA_SHAPED,
                "transpose(l, keep.names = NULL, make.names = NULL)",
                "Swaps rows and columns. keep.names names a column for the old names; make.names, the column with the new ones.",
                Reshaping::transpose);
    }

    private static Value melt(Invocation call) {
        Job job = call.job();
        Table table = call.table("data");
        if (call.flag("variable.factor")) {
            throw FurrowException.type("there are no factors, so the variable is text. Leave variable.factor out.");
        }
        Value measures = measures(call, table);
        Value.Items sets = Values.items(measures);
        List<List<Integer>> positions = Values.vectors(sets).stream()
                .map(set -> Values.positions(call, table, set))
                .toList();
        List<Table> values = positions.stream().map(table::withColumns).toList();
        Table ids = call.isNull("id.vars")
                ? table.withoutColumns(positions.stream().flatMap(List::stream).toList())
                : table.withColumns(call.columnsOf(table, "id.vars"));
        int width = values.stream().mapToInt(Table::width).max().orElse(0);
        if (width == 0) {
            throw FurrowException.name("melt has no column to measure. Name some with measure.vars.");
        }
        long rows = table.rows();
        Column sourceRows = rows == 0 ? new SequenceColumn(0, 0) : new CycleColumn(rows, rows * width);
        Column names = ArrayColumn.ofTexts(
                measures instanceof Vector
                        ? values.getFirst().names()
                        : IntStream.rangeClosed(1, width)
                                .mapToObj(Integer::toString)
                                .toList());
        Column variable = Columns.stack(
                job,
                IntStream.range(0, width)
                        .<Column>mapToObj(k ->
                                new ConstantColumn(DataType.TEXT, Columns.get(names, k), false, names.pool(), rows))
                        .toList());
        Table stacked = new Table(
                valueNames(call, sets.names()),
                values.stream().map(set -> endToEnd(call, set, width, rows)).toList());
        Table all = Tables.select(job, ids, sourceRows)
                .beside(new Table(List.of(call.text("variable.name")), List.of(variable)))
                .beside(stacked);
        Value molten = new Value.Rows(new Table(Values.distinctNames(all.names()), all.columns()));
        return call.flag("na.rm")
                ? Values.subset(
                        call,
                        molten,
                        Subset.of(
                                call,
                                Groups.single(sourceRows.rows()),
                                Distinct.isComplete(call, new Value.Rows(stacked)),
                                false))
                : molten;
    }

    /** The names or numbers of the measured columns, or a list with those for each value column of the result. */
    private static Value measures(Invocation call, Table table) {
        if (call.argument("measure.vars").node() instanceof Node.Call patterns && patterns.calls("patterns")) {
            List<Value> sets = patterns.arguments().stream()
                    .<Value>map(one -> numbers(Patterns.columns(
                            call,
                            call.caller(),
                            table,
                            new Node.Call("patterns", List.of(one), patterns.head(), patterns.place()))))
                    .toList();
            return sets.size() == 1
                    ? sets.getFirst()
                    : new Value.Items(
                            patterns.arguments().stream()
                                    .map(Node.Argument::name)
                                    .toList(),
                            sets,
                            false);
        }
        if (!call.isNull("measure.vars")) {
            Values.items(call.value("measure.vars")).values().forEach(call.caller()::requireKnown);
            return call.value("measure.vars");
        }
        if (!call.isNull("id.vars")) {
            return numbers(table.otherPositions(call.columnsOf(table, "id.vars")));
        }
        if (table.columns().stream().anyMatch(column -> !column.type().isText() && !Casts.isNumeric(column.type()))) {
            throw FurrowException.type(
                    "melt cannot tell whether dates and times are measured. Give id.vars or measure.vars.");
        }
        return numbers(IntStream.range(0, table.width())
                .filter(k -> !table.column(k).type().isText())
                .boxed()
                .toList());
    }

    private static Vector numbers(List<Integer> positions) {
        return Vector.of(ArrayColumn.of(
                DataType.INTEGER,
                positions.stream().mapToLong(position -> position + 1L).toArray()));
    }

    private static List<String> valueNames(Invocation call, List<String> ofSets) {
        List<String> given = call.texts("value.name");
        if (!ofSets.contains("") || given.size() == ofSets.size()) {
            return ofSets.contains("") ? given : ofSets;
        }
        if (given.size() != 1) {
            throw FurrowException.value("value.name needs one name, or one for each set of measured columns");
        }
        return IntStream.rangeClosed(1, ofSets.size())
                .mapToObj(k -> given.getFirst() + k)
                .toList();
    }

    /** The columns of a table as one, filled up with missing values if there are fewer than width. */
    private static Column endToEnd(Builder builder, Table table, int width, long rows) {
        List<Vector> parts = new ArrayList<>(Values.vectors(Values.items(new Value.Rows(table))));
        parts.addAll(Collections.nCopies(
                width - parts.size(),
                new Vector(Vector.missing(DataType.LOGICAL).expression(), Groups.single(rows))));
        return Combining.stack(builder, parts);
    }

    private static Value cast(Invocation call) {
        Job job = call.job();
        Table table = call.table("data");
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
                        "dcast", argument, List.of("data", "formula", "fun.aggregate", "fill", "value.var", "sep"));
            }
        }
        if (call.has("fill") && !call.vector("fill").isScalar()) {
            throw FurrowException.type("dcast needs a single value as `fill`");
        }
        int guess = GUESSED_VALUES.stream().mapToInt(table::position).max().orElse(-1);
        List<Integer> valuePositions = call.has("value.var")
                ? call.columnsOf(table, "value.var")
                : List.of(guess >= 0 ? guess : table.width() - 1);
        List<Integer> named = new ArrayList<>(valuePositions);
        formula.names(false).stream().map(table::position).forEach(named::add);
        Table rowKeys = side(call, table, sides.operand(0), named);
        Table columnKeys = side(call, table, sides.operand(1), named);
        if (rowKeys.width() == 0 || columnKeys.width() == 0) {
            throw FurrowException.name("each side of the formula needs a column, or . for none");
        }
        Groups rows = Grouping.sorted(job, rowKeys.columns());
        Groups columns = Grouping.sorted(job, columnKeys.columns());
        Values.checkWidth(rowKeys.width() + columns.count() * valuePositions.size());
        long height = rows.count();
        Kernel cell = Loops.monotoneBinary((row, column) -> column * height + row);
        Column cellIds = Columns.copy(job, DerivedColumn.of(DataType.INTEGER, cell, rows.ids(job), columns.ids(job)));
        Groups cells = Grouping.of(job, List.of(cellIds));
        Column groupOfCell = Columns.copy(
                job,
                RowNumbers.positions(job, GatheredColumn.of(cellIds, cells.firstRows(job)), height * columns.count()));
        List<String> labels = labels(call, Tables.select(job, columnKeys, columns.firstRows(job)));
        List<String> names = new ArrayList<>(rowKeys.names());
        List<Column> result =
                new ArrayList<>(Tables.select(job, rowKeys, rows.firstRows(job)).columns());
        for (int position : valuePositions) {
            Column grid = fillCells(call, table.column(position), cells, groupOfCell);
            String prefix = valuePositions.size() > 1 ? table.names().get(position) + call.text("sep") : "";
            for (int column = 0; column < labels.size(); column++) {
                boolean bare = !prefix.isEmpty() && columnKeys.names().equals(List.of("."));
                names.add(bare ? table.names().get(position) : prefix + labels.get(column));
                result.add(GatheredColumn.slice(grid, column * height, height));
            }
        }
        return new Value.Rows(new Table(Values.distinctNames(names), result).keyedBy(rowKeys.names()));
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
        Vector key = Values.vector("a formula", call.caller().evaluate(side, table));
        String name = side.names(false).stream()
                .filter(own -> table.position(own) >= 0)
                .findFirst()
                .orElse(".");
        return new Table(
                List.of(name), List.of(call.column(Alignment.conform(call, key, Groups.single(table.rows()), false))));
    }

    private static List<String> labels(Invocation call, Table keys) {
        List<List<String>> parts =
                keys.columns().stream().map(column -> texts(call, column)).toList();
        String separator = call.text("sep");
        return IntStream.range(0, (int) keys.rows())
                .mapToObj(row -> parts.stream().map(part -> part.get(row)).collect(Collectors.joining(separator)))
                .toList();
    }

    /** Values as names, with NA for a missing one. */
    static List<String> texts(Builder builder, Column column) {
        return Values.texts(
                builder,
                Choices.coalesce(
                        builder.quietly(), Casts.to(builder, Vector.of(column), DataType.TEXT), Vector.of("NA")));
    }

    /** All cells of one value column, column after column. An empty cell gets the function's answer for no values. */
    private static Column fillCells(Invocation call, Column values, Groups cells, Column groupOfCell) {
        Vector filled = Alignment.conform(
                call, summarize(call, Vector.of(values, cells), cells), Groups.each(cells.count()), true);
        Groups all = Groups.single(groupOfCell.rows());
        Vector grid = call.gather(filled, groupOfCell, all);
        Vector fill = call.has("fill")
                ? Fitting.into(call, call.vector("fill"), grid.type())
                : summarize(call, Vector.of(GatheredColumn.slice(values, 0, 0), Groups.single(0)), cells);
        return call.column(
                fill.rows() == 0
                        ? grid
                        : Choices.choose(
                                call.quietly(),
                                Logic.isMissing(call.quietly(), Vector.of(groupOfCell, all)),
                                fill,
                                grid));
    }

    private static Vector summarize(Invocation call, Vector values, Groups cells) {
        if (call.isNull("fun.aggregate")) {
            return cells.count() == cells.rows() ? values : call.sizes(values.groups());
        }
        List<Argument> arguments = new ArrayList<>(call.rest());
        arguments.addFirst(Argument.of(values));
        return Values.vector("dcast", call.caller().call(call.value("fun.aggregate"), arguments, call.place()));
    }

    private static Value transpose(Invocation call) {
        Job job = call.job();
        if (call.value("l") instanceof Value.Items list
                && Values.vectors(list).stream().map(Vector::rows).distinct().count() > 1) {
            throw FurrowException.value("transpose needs items of one length");
        }
        Table given = call.table("l");
        Values.checkWidth(given.rows());
        List<Integer> header = call.isNull("make.names") ? List.of() : call.columnsOf(given, "make.names");
        Table table = given.withoutColumns(header);
        if (table.width() == 0) {
            return new Value.Rows(table);
        }
        Column cells = endToEnd(call, table, table.width(), table.rows());
        Column firstCells = ArrayColumn.of(
                DataType.INTEGER,
                LongStream.range(0, table.width()).map(k -> k * table.rows()).toArray());
        List<Column> columns = LongStream.range(0, table.rows())
                .mapToObj(row -> GatheredColumn.of(cells, RelabelledColumn.plus(firstCells, row)))
                .toList();
        List<String> names = header.isEmpty()
                ? LongStream.rangeClosed(1, table.rows())
                        .mapToObj(row -> "V" + row)
                        .toList()
                : texts(call, given.column(header.getFirst()));
        Table transposed = Tables.copy(job, new Table(names, columns));
        return new Value.Rows(
                call.isNull("keep.names")
                        ? transposed
                        : new Table(List.of(call.text("keep.names")), List.of(ArrayColumn.ofTexts(table.names())))
                                .beside(transposed));
    }
}
