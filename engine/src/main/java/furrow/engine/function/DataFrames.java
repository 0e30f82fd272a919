package furrow.engine.function;

import furrow.engine.column.Column;
import furrow.engine.column.GatheredColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Nature;
import furrow.engine.group.Grouping;
import furrow.engine.group.Groups;
import furrow.engine.group.Runs;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.RowSet;
import furrow.engine.kernel.Tables;
import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Alignment;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** Base R's ways with tables. */
final class DataFrames {
    private DataFrames() {}

    static void register(Registry.Topic topic) {
        topic.alias("data.frame", "data.table");
        topic.alias("as.data.frame", "as.data.table");
        topic.add(
                Nature.SCHEMA,
                "is.data.table(x)",
                "Whether x is a table.",
                call -> Vector.of(Values.isTable(call.value("x"))));
        topic.alias("is.data.frame", "is.data.table");
        topic.add(
                "as.matrix(x)",
                "The table itself, since a table serves wherever R needs a matrix.",
                call -> Values.isTable(call.value("x"))
                        ? call.value("x")
                        : new Value.Rows(Values.table(call, call.value("x"))));
        topic.add(
                Nature.QUOTING,
                "with(data, expr)",
                "Computes a formula on the columns of a table or the items of a list.",
                call -> {
                    Node formula = call.argument("expr").node();
                    return formula == null ? call.value("expr") : call.caller().evaluate(formula, call.value("data"));
                });
        topic.add(
                Nature.QUOTING,
                "subset(x, subset, select)",
                "The rows that meet a condition, and the columns in select, such as c(a, b), a:c or -d.",
                DataFrames::subset);
        topic.add(
                Nature.QUOTING,
                "transform(_data, ...)",
                "A copy with columns added or replaced: transform(DT, value = price * size).",
                call -> {
                    Brackets brackets = new Brackets(call);
                    List<Node.Argument> changes = call.rest().stream()
                            .map(argument -> brackets.clause(argument.name(), brackets.written(argument)))
                            .toList();
                    if (changes.isEmpty()
                            || changes.stream().anyMatch(change -> change.name().isEmpty())) {
                        throw FurrowException.type("transform needs a name for each value, as in value = price * size");
                    }
                    return brackets.query(new Value.Rows(call.table("_data")), null, brackets.call(":=", changes));
                });
        topic.add(
                Nature.DATA_SHAPED,
                "split(x, f, drop = FALSE, by, sorted = FALSE, keep.by = TRUE)",
                "A list with a table for each value of the columns in by, as they first appear, or of the vector f, in order. To compute on each, a query with by is much faster.",
                DataFrames::split);
    }

    private static Value subset(Invocation call) {
        Brackets brackets = new Brackets(call);
        Value rows = call.value("x");
        if (rows instanceof Vector x) {
            return Subset.of(call, x.groups(), Casts.logical(call, call.vector("subset")), false)
                    .of(call, x);
        }
        if (call.has("subset")) {
            // Any other value in i would be looked up, or taken for row numbers.
            Node test = brackets.call(
                    "&",
                    List.of(
                            brackets.clause("", brackets.written(call.argument("subset"))),
                            brackets.clause("", brackets.variable(Vector.of(true)))));
            rows = brackets.query(rows, test, null);
        }
        if (!call.has("select")) {
            return rows;
        }
        List<String> names = Values.items(rows).names();
        List<Value> numbers = LongStream.rangeClosed(1, names.size())
                .<Value>mapToObj(Vector::of)
                .toList();
        Node written = call.argument("select").node();
        Value chosen = written == null
                ? call.value("select")
                : call.caller().evaluate(written, new Value.Items(names, numbers, false));
        return brackets.query(rows, null, brackets.columns(chosen));
    }

    private static Value split(Invocation call) {
        Job job = call.job();
        if (call.has("f") == call.has("by")) {
            throw FurrowException.type(
                    "split needs either by, with the names of columns, or f, with a value for each row");
        }
        Table table = Values.table(call, call.value("x"));
        List<Integer> by = call.has("by") ? call.columnsOf(table, "by") : List.of();
        Table keys = table.withColumns(by);
        if (call.has("f")) {
            Vector f = Alignment.conform(call, call.vector("f"), Groups.single(table.rows()), false);
            Column present = RowSet.where(job, call.lazy(Distinct.isComplete(call, List.of(f))));
            keys = Tables.select(job, Values.table(call, f), present);
            table = Values.rows(job, table, present);
        }
        if (keys.width() == 0) {
            throw FurrowException.type("by needs at least one column");
        }
        Groups groups = call.has("f") || call.flag("sorted")
                ? Grouping.sorted(job, keys.columns())
                : Grouping.of(job, keys.columns());
        if (groups.count() > Values.MOST_COLUMNS) {
            throw FurrowException.limit(
                    "split makes at most 100,000 parts. To compute on each group, write DT[, j, by].");
        }
        Table kept = call.flag("keep.by") ? table : table.withoutColumns(by);
        Runs runs = groups.runs(job);
        List<Value> parts = new ArrayList<>();
        for (long group = 0; group < groups.count(); group++) {
            long start = Columns.get(runs.starts(), group);
            Table part = Values.rows(
                    job,
                    kept,
                    GatheredColumn.slice(runs.order(), start, Columns.get(runs.starts(), group + 1) - start));
            parts.add(call.value("x") instanceof Vector ? Vector.of(part.column(0)) : new Value.Rows(part));
        }
        return new Value.Items(
                Reshaping.labels(call, Tables.select(job, keys, groups.firstRows(job)), "."), parts, false);
    }
}
