package furrow.engine.function;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Nature;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.kernel.Tables;
import furrow.engine.plan.Subset;
import furrow.engine.plan.Value;
import furrow.engine.plan.Vector;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.List;

/** Making tables, and looking at their size and their rows. */
final class TableFunctions {
    private TableFunctions() {}

    static void register(Registry.Topic topic) {
        topic.add(
                "data.table(..., key = NULL, stringsAsFactors = FALSE, check.names = FALSE)",
                "Makes a table from columns, lists and tables. Shorter columns repeat if they fit evenly.",
                TableFunctions::make);
        topic.alias("cbind", "data.table");
        topic.add(
                "as.data.table(x)",
                "A list or a vector as a table.",
                call -> new Value.Rows(Values.table(call, call.value("x"))));
        topic.add("setDT(x)", "Does nothing: every table is a data.table.", call -> new Value.Rows(call.table("x")));
        topic.add(
                "CJ(..., sorted = TRUE, unique = FALSE)",
                "A table of all combinations of the values, with all its columns as the key if it is sorted.",
                TableFunctions::combinations);
        topic.add(
                "copy(x)",
                "Writes every column out, so that later queries scan it at full speed.",
                call -> call.value("x") instanceof Vector x
                        ? Vector.of(Columns.copy(call.job(), call.lazy(x)), x.groups())
                        : new Value.Rows(Tables.copy(call.job(), call.table("x"))));
        topic.add(
                "head(x, n = 6)",
                "The first n rows or values; for a negative n, all but the last.",
                call -> edge(call, false));
        topic.add(
                "tail(x, n = 6)",
                "The last n rows or values; for a negative n, all but the first.",
                call -> edge(call, true));
        topic.add("nrow(x)", "The number of rows.", call -> call.sizes(Values.groups(call, call.value("x"))));
        topic.add(
                Nature.SCHEMA,
                "ncol(x)",
                "The number of columns.",
                call -> Vector.of((long) names(call).size()));
        topic.add(
                "dim(x)",
                "The numbers of rows and columns.",
                call -> Vector.of(ArrayColumn.of(
                        DataType.INTEGER,
                        call.table("x").rows(),
                        call.table("x").width())));
        topic.add(
                Nature.SCHEMA,
                "names(x)",
                "The names of the columns.",
                call -> Vector.of(ArrayColumn.ofTexts(names(call))));
        topic.alias("colnames", "names");
        topic.add(
                Nature.SCHEMA,
                "key(x)",
                "The columns that a table is sorted by, or NULL.",
                call -> call.table("x").key().isEmpty()
                        ? Value.Nothing.NULL
                        : Vector.of(ArrayColumn.ofTexts(call.table("x").key())));
        topic.add("unique(x, by = NULL, fromLast = FALSE)", "The first of each set of equal values or rows.", call -> {
            Groups own = Values.groups(call, call.value("x"));
            Subset kept = call.flag("fromLast")
                    ? Subset.of(call, own, Logic.not(call.quietly(), Distinct.isRepeat(call)), false)
                    : Subset.ofRows(
                            call.job(),
                            own,
                            Distinct.groups(call, call.value("x")).firstRows(call.job()));
            return Values.subset(call, call.value("x"), kept);
        });
        topic.add(
                "na.omit(object, cols = NULL)",
                "The values or rows in which nothing is missing, or nothing in the columns cols.",
                call -> {
                    Value.Items all = Values.items(call.value("object"));
                    Value tested = call.isNull("cols") ? all : all.select(call.columnsOf(Values.header(all), "cols"));
                    return Values.subset(
                            call,
                            call.value("object"),
                            Subset.of(
                                    call,
                                    Values.groups(call, call.value("object")),
                                    Distinct.isComplete(call, tested),
                                    false));
                });
        topic.add(
                "complete.cases(...)",
                "Whether nothing in a row is missing.",
                call -> Distinct.isComplete(call, Lists.splice(call.positionalRest())));
    }

    private static List<String> names(Invocation call) {
        return switch (call.value("x")) {
            case Value.Rows(Table table) -> table.names();
            case Value.Items items -> items.names();
            default -> {
                Vector x = call.known("x");
                if (x.names().size() != x.rows()) {
                    throw FurrowException.value(
                            "these values have no names. Keep names and values in two columns of a table.");
                }
                yield x.names();
            }
        };
    }

    private static Value edge(Invocation call, boolean last) {
        return Values.subset(
                call,
                call.value("x"),
                Subset.edge(call, Values.groups(call, call.value("x")), call.integer("n"), last));
    }

    private static Value make(Invocation call) {
        Value.Items items = Lists.splice(call.rest());
        List<Vector> vectors = Values.vectors(items);
        if (vectors.stream().anyMatch(vector -> vector.groups().count() != 1)) {
            return items;
        }
        long rows = vectors.stream().mapToLong(Vector::rows).max().orElse(0);
        Value.Items recycled = Lists.map(items, vector -> {
            long period = vector.rows();
            if (period < 2 || period == rows || rows % period != 0) {
                return vector;
            }
            Column cycle =
                    DerivedColumn.of(DataType.INTEGER, Loops.unary(row -> row % period), new SequenceColumn(0, rows));
            return call.gather(vector, cycle, Groups.single(rows));
        });
        Table table = Values.table(call, recycled);
        table = call.flag("check.names") ? new Table(Values.distinctNames(table.names()), table.columns()) : table;
        return new Value.Rows(
                call.isNull("key") ? table : InPlaceFunctions.withKey(call.job(), table, call.columnsOf(table, "key")));
    }

    private static Value combinations(Invocation call) {
        Job job = call.job();
        Value.Items items = Lists.splice(call.rest());
        if (Values.vectors(items).stream().anyMatch(vector -> vector.groups().count() != 1)) {
            throw FurrowException.type("CJ works on whole columns, not once for each group");
        }
        List<Column> values = Values.vectors(items).stream()
                .map(vector -> call.column(call.flag("unique") ? Lists.distinct(call, vector) : vector))
                .toList();
        long rows = RowNumbers.checked(
                (long) values.stream().mapToDouble(Column::rows).reduce(1, (x, y) -> x * y));
        if (call.context().isTrial() && rows > Batch.ROWS) {
            throw new Undecided();
        }
        List<Column> columns = new ArrayList<>();
        long repeats = rows;
        for (Column column : values) {
            repeats /= Math.max(1, column.rows());
            long run = repeats;
            long period = column.rows();
            Column cycle = DerivedColumn.of(
                    DataType.INTEGER, Loops.unary(row -> row / run % period), new SequenceColumn(0, rows));
            Column sorted = call.flag("sorted")
                    ? GatheredColumn.of(column, Sort.order(job, SortKey.ascending(List.of(column))))
                    : column;
            columns.add(Columns.copy(job, new GatheredColumn(sorted, cycle)));
        }
        Table table = new Table(Values.columnNames(items), columns);
        return new Value.Rows(
                call.flag("sorted") ? InPlaceFunctions.withKey(job, table, table.otherPositions(List.of())) : table);
    }
}
