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
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Alignment;
import furrow.engine.value.Expression;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Making tables, and looking at their size and their rows. */
final class TableFunctions {
    private TableFunctions() {}

    static void register(Registry.Topic topic) {
        topic.add(
                "data.table(..., keep.rownames = FALSE, check.names = FALSE, key = NULL, stringsAsFactors = FALSE)",
                "Makes a table from columns and tables. Shorter columns repeat if they fit evenly.",
                TableFunctions::make);
        topic.alias("cbind", "data.table");
        topic.add(
                "as.data.table(x, keep.rownames = FALSE, key = NULL)",
                "A list or a vector as a table. keep.rownames puts the names of the values, or the labels of what cor gives, in the first column.",
                call -> new Value.Rows(keyed(call, converted(call))));
        topic.add("setDT(x, key = NULL)", "Makes the list in a variable a table. A table stays as it is.", call -> {
            Table table = call.table("x");
            Table keyed = keyed(call, table);
            Node variable = call.argument("x").node();
            if (variable != null && (call.value("x") instanceof Value.Items || !call.isNull("key"))) {
                call.caller().replace(variable, table, keyed);
            }
            return new Value.Rows(keyed);
        });
        topic.add(
                "CJ(..., sorted = TRUE, unique = FALSE)",
                "A table of all combinations of the values, with all its columns as the key if it is sorted.",
                TableFunctions::combinations);
        topic.add(
                "copy(x)",
                "Writes every column out, so that later queries scan it at full speed.",
                call -> switch (call.value("x")) {
                    case Vector x ->
                        new Vector(new Expression.Data(Columns.copy(call.job(), call.lazy(x))), x.groups(), x.names());
                    case Value.Items list when !list.rectangular() -> list;
                    default -> new Value.Rows(Tables.copy(call.job(), call.table("x")));
                });
        topic.add(
                "head(x, n = 6)",
                "The first n rows or values; for a negative n, all but the last.",
                call -> edge(call, false));
        topic.add(
                "tail(x, n = 6)",
                "The last n rows or values; for a negative n, all but the first.",
                call -> edge(call, true));
        topic.add("nrow(x)", "The number of rows.", call -> call.sizes(Values.groups(call, tabular(call))));
        topic.add(
                Nature.SCHEMA,
                "ncol(x)",
                "The number of columns.",
                call -> Vector.of((long) names(call, tabular(call)).size()));
        topic.add("dim(x)", "The numbers of rows and columns.", call -> {
            Table table = Values.table(call, tabular(call));
            return Vector.of(ArrayColumn.of(DataType.INTEGER, table.rows(), table.width()));
        });
        topic.add(
                Nature.SCHEMA,
                "names(x)",
                "The names of the columns.",
                call -> call.value("x") instanceof Value.Items list
                                && !list.rectangular()
                                && list.names().stream().allMatch(String::isEmpty)
                        ? Value.Nothing.NULL
                        : Vector.of(ArrayColumn.ofTexts(names(call, call.value("x")))));
        topic.alias("colnames", "names");
        topic.add(
                Nature.DATA_SHAPED,
                "key(x)",
                "The columns that a table is sorted by, or NULL.",
                call -> call.table("x").key().isEmpty()
                        ? Value.Nothing.NULL
                        : Vector.of(ArrayColumn.ofTexts(call.table("x").key())));
        topic.add(
                Nature.DATA_SHAPED,
                "haskey(x)",
                "Whether it has a key.",
                call -> Vector.of(!call.table("x").key().isEmpty()));
        topic.add(
                Nature.DATA_SHAPED, "indices(x)", "The columns of each index, with __ between them, or NULL.", call -> {
                    List<String> names = call.table("x").indices().stream()
                            .filter(index -> index.order() != null)
                            .map(index -> String.join("__", index.columns()))
                            .toList();
                    return names.isEmpty() ? Value.Nothing.NULL : Vector.of(ArrayColumn.ofTexts(names));
                });
        topic.add("unique(x, by = NULL, fromLast = FALSE)", "The first of each set of equal values or rows.", call -> {
            Groups own = Values.groups(call, call.value("x"));
            Subset kept = call.flag("fromLast")
                    ? Subset.of(call, own, Logic.not(call.quietly(), Distinct.isRepeat(call)), false)
                    : Subset.ofRows(
                            call.job(),
                            own,
                            Distinct.groups(call, call.value("x")).firstRows(call.job()));
            return Values.subset(
                    call, call.value("x") instanceof Vector x ? Lists.withoutNames(x) : call.value("x"), kept);
        });
        topic.add(
                "na.omit(object, cols = NULL)",
                "The values or rows in which nothing is missing, or nothing in the columns cols.",
                call -> {
                    Value tested = call.someColumns("object", "cols");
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
                call -> Distinct.isComplete(
                        call,
                        call.positionalRest().stream()
                                .flatMap(argument -> Values.vectors(Values.items(argument.value())).stream())
                                .toList()));
    }

    private static Value tabular(Invocation call) {
        Value x = call.value("x");
        if (!Values.isTable(x)) {
            throw FurrowException.type(
                    call.name() + " needs a table, not " + x.describe() + ". To count values or items, use length.");
        }
        return x;
    }

    private static List<String> names(Invocation call, Value value) {
        return switch (value) {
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

    /** The columns that the arguments give. One without a name is numbered by its argument. */
    private static Value.Items columns(Invocation call) {
        List<String> names = new ArrayList<>();
        List<Value> values = new ArrayList<>();
        int number = 0;
        for (Argument argument : call.rest()) {
            if (argument.value() == Value.Nothing.NULL) {
                continue;
            }
            number++;
            Value.Items items = Values.items(argument.value());
            if (items.rectangular()) {
                String prefix = argument.name().isEmpty() ? "" : argument.name() + ".";
                items.names().forEach(name -> names.add(prefix + name));
                values.addAll(items.values());
            } else {
                names.add(argument.label().isEmpty() ? "V" + number : argument.label());
                values.add(argument.value() instanceof Value.Items ? asColumn(call, items) : argument.value());
            }
        }
        return new Value.Items(names, values, false);
    }

    private static Value asColumn(Invocation call, Value.Items list) {
        if (!Lists.holdsSingles(list)
                || Values.vectors(list).stream()
                                .filter(item -> !item.isUntypedMissing())
                                .map(item -> item.type().isNumber() ? DataType.DOUBLE : item.type())
                                .distinct()
                                .count()
                        > 1) {
            throw FurrowException.value(
                    call.name()
                            + " makes one column of a list, so its items must be single values of one type. For a column from each item, use as.data.table.");
        }
        return Lists.unlist(call, list);
    }

    private static List<String> checked(Invocation call, List<String> names) {
        return call.flag("check.names")
                ? Values.distinctNames(
                        names.stream().map(TableFunctions::syntactic).toList())
                : names;
    }

    /** A name that needs no backticks, as R's make.names writes it. */
    private static String syntactic(String name) {
        String plain =
                (name.matches("(?s)(\\p{L}|\\.(?!\\d)).*") ? name : "X" + name).replaceAll("[^\\p{L}\\p{N}._]", ".");
        return Lexer.quoteName(plain).equals(plain) ? plain : plain + ".";
    }

    /** The table with the key of the first argument that has one, unless another column has taken a name in it. */
    private static Table withInheritedKey(Invocation call, Table table) {
        for (Argument argument : call.rest()) {
            if (argument.value() instanceof Value.Rows(Table part)
                    && !part.key().isEmpty()) {
                return part.key().stream().anyMatch(name -> Collections.frequency(table.names(), name) > 1)
                        ? table
                        : table.keyedLike(part);
            }
        }
        return table;
    }

    private static Value make(Invocation call) {
        if (call.flag("keep.rownames")) {
            throw FurrowException.type(
                    "rows have no names to keep. For those of a vector x, add a column rn = names(x).");
        }
        Value.Items items = columns(call);
        List<Vector> vectors = Values.vectors(items);
        if (vectors.stream().anyMatch(vector -> vector.groups().count() != 1)) {
            if (!call.isNull("key")) {
                throw FurrowException.type("a table for each group has no key. Sort with order in i, or with keyby.");
            }
            return new Value.Items(
                    checked(call, items.names()), List.copyOf(Alignment.align(call, vectors, true)), true);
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
        table = withInheritedKey(call, new Table(checked(call, table.names()), table.columns()));
        return new Value.Rows(keyed(call, table));
    }

    private static Table keyed(Invocation call, Table table) {
        return call.isNull("key") ? table : InPlaceFunctions.withKey(call.job(), table, call.columnsOf(table, "key"));
    }

    private static Table converted(Invocation call) {
        Value x = call.value("x");
        boolean named = call.vector("keep.rownames").type().isText();
        if (!named && !call.flag("keep.rownames")) {
            return Values.table(
                    call,
                    x instanceof Vector && call.argument("x").node() instanceof Node.Name name
                            ? new Value.Items(List.of(name.name()), List.of(x), false)
                            : x);
        }
        Table table = Values.table(call, x);
        List<String> label = List.of(named ? call.text("keep.rownames") : Columnwise.LABELS);
        if (x instanceof Vector) {
            return new Table(
                    List.of(label.getFirst(), "V2"), List.of(ArrayColumn.ofTexts(names(call, x)), table.column(0)));
        }
        int own = table.position(Columnwise.LABELS);
        if (own < 0) {
            throw FurrowException.type("these rows have no names to keep. To number them, add a column rn = .I.");
        }
        return new Table(label, List.of(table.column(own))).beside(table.withoutColumns(List.of(own)));
    }

    private static Value combinations(Invocation call) {
        Job job = call.job();
        Value.Items items = new Value.Items(
                call.rest().stream().map(Argument::label).toList(),
                Lists.of(call.rest()).values(),
                false);
        if (Values.vectors(items).stream().anyMatch(vector -> vector.groups().count() != 1)) {
            throw FurrowException.type("CJ works on whole columns, not once for each group");
        }
        List<Column> values = Values.vectors(items).stream()
                .map(vector -> call.column(call.flag("unique") ? Lists.distinct(call, vector) : vector))
                .toList();
        long rows = RowNumbers.checked(
                (long) values.stream().mapToDouble(Column::rows).reduce(1, (x, y) -> x * y));
        if (call.caller().isTrial() && rows > Batch.ROWS) {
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
