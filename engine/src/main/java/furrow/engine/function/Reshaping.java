package furrow.engine.function;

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
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.Tables;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Turning columns into rows, and rows into columns. */
final class Reshaping {
    private Reshaping() {}

    static void register(Registry.Topic topic) {
        topic.add(
                Nature.QUOTING,
                "melt(data, id.vars = NULL, measure.vars = NULL, variable.name = \"variable\", value.name = \"value\", na.rm = FALSE, variable.factor = FALSE, value.factor = FALSE)",
                "Makes a table long: a row for each row and measured column. A list of sets of columns, or several patterns, gives a value column for each; measure(part, value.name, sep = \"_\") takes the names apart.",
                Reshaping::melt);
        topic.add(
                Nature.DATA_SHAPED,
                "dcast(data, formula, fun.aggregate = NULL, ..., fill, value.var, sep = \"_\", drop = TRUE, subset)",
                "Makes a table wide: dcast(DT, rows ~ columns, sum, value.var = \"size\"). Without a function, cells with several rows are counted. A list of functions gives columns for each, and drop = FALSE keeps combinations that do not occur.",
                Spreading::cast);
        topic.add(
                Nature.DATA_SHAPED,
                "transpose(l, keep.names = NULL, make.names = NULL)",
                "Swaps rows and columns. keep.names names a column for the old names; make.names, the column with the new ones.",
                Reshaping::transpose);
    }

    private static Value melt(Invocation call) {
        Job job = call.job();
        Table table = call.table("data");
        if (call.flag("variable.factor") || call.flag("value.factor")) {
            throw FurrowException.type(
                    "there are no factors, so the variable is text. Leave variable.factor and value.factor out.");
        }
        Measures measures = Measures.of(call, table);
        Table ids = call.isNull("id.vars")
                ? table.withoutColumns(
                        measures.sets().stream().flatMap(List::stream).toList())
                : table.withColumns(call.columnsOf(table, "id.vars"));
        long rows = table.rows();
        Column sourceRows = rows == 0
                ? new SequenceColumn(0, 0)
                : new CycleColumn(rows, rows * measures.variables().rows());
        Table variables = new Table(
                measures.variables().names(),
                measures.variables().columns().stream()
                        .map(values -> eachRepeated(job, values, rows))
                        .toList());
        Table stacked = new Table(
                measures.names(),
                measures.sets().stream().map(set -> endToEnd(call, table, set)).toList());
        Table all = Tables.select(job, ids, sourceRows).beside(variables).beside(stacked);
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

    private static Column eachRepeated(Job job, Column values, long times) {
        List<Column> parts = new ArrayList<>();
        for (long row = 0; row < values.rows(); row++) {
            boolean missing = Constant.at(values, row).missing();
            parts.add(new ConstantColumn(
                    values.type(), missing ? 0 : Columns.get(values, row), missing, values.pool(), times));
        }
        return Columns.stack(job, parts);
    }

    /** Some columns of a table as one, with missing values for a position of -1. */
    private static Column endToEnd(Builder builder, Table table, List<Integer> positions) {
        Groups rows = Groups.single(table.rows());
        Vector gap = new Vector(Vector.missing(DataType.LOGICAL).expression(), rows);
        return Combining.stack(
                builder,
                positions.stream()
                        .map(at -> at < 0 ? gap : Vector.of(table.column(at), rows))
                        .toList());
    }

    /** A name for each row of some keys. */
    static List<String> labels(Builder builder, Table keys, String separator) {
        List<List<String>> parts =
                keys.columns().stream().map(column -> texts(builder, column)).toList();
        return IntStream.range(0, (int) keys.rows())
                .mapToObj(row -> parts.stream().map(part -> part.get(row)).collect(Collectors.joining(separator)))
                .toList();
    }

    /** Values as names, with NA for a missing one. */
    static List<String> texts(Builder builder, Column column) {
        return Values.texts(
                builder,
                Choices.coalesce(
                        builder.quietly(),
                        Conversions.asWritten(builder.quietly(), Vector.of(column)),
                        Vector.of("NA")));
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
        Column cells = endToEnd(call, table, table.otherPositions(List.of()));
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
