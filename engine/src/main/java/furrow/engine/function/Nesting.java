package furrow.engine.function;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ColumnWriter;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.NestedColumn;
import furrow.engine.column.Shape;
import furrow.engine.column.TextBuffer;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.group.Groups;
import furrow.engine.io.json.NestedValues;
import furrow.engine.io.typed.Field;
import furrow.engine.io.typed.PoolWriter;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.Morsels;
import furrow.engine.kernel.Tables;
import furrow.engine.syntax.Spelling;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Builder;
import furrow.engine.value.Expression;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields of nested values, and the two ways to flatten a nested column. */
public final class Nesting {
    public static final String FIELD = "field";

    private Nesting() {}

    static void register(Registry.Topic topic) {
        topic.of(Reach.ROW)
                .add(
                        FIELD + "(x, ..., text = FALSE)",
                        "What nested values have under some keys, or in a list at a position from 1. field(user, \"age\") is also written user.age. It is text if text = TRUE, or if x is ordinary text that holds JSON.",
                        Nesting::fieldOf);
        topic.add(
                "expand(x, cols)",
                "Replaces nested columns by a column for each of their fields, at any depth, named as in user.age. Without cols, all that have fields.",
                Nesting::expand);
        topic.add(
                "unnest(x, col)",
                "Gives a row for each item of the lists in a column. A row whose list is empty or missing stays, with a missing value.",
                Nesting::unnest);
    }

    /** A name such as {@code user.age}, taken apart. */
    public record Path(String column, List<String> keys) {
        /** The field that a name stands for among columns whose types a function gives, if it has them; else null. */
        public static @Nullable Path in(String name, Function<String, @Nullable DataType> types) {
            for (int point = name.lastIndexOf('.'); point > 0; point = name.lastIndexOf('.', point - 1)) {
                DataType type = types.apply(name.substring(0, point));
                Shape shape = type == null ? null : type.shape();
                List<String> keys = shape == null ? null : shape.keysIn(name.substring(point + 1));
                if (keys != null) {
                    return new Path(name.substring(0, point), keys);
                }
            }
            return null;
        }

        public static @Nullable Path in(String name, Table table) {
            return in(
                    name,
                    own -> table.position(own) < 0
                            ? null
                            : table.column(table.position(own)).type());
        }
    }

    /** Whether a name stands for a column of a table, or for a field of one. */
    public static boolean isIn(String name, Table table) {
        return table.position(name) >= 0 || Path.in(name, table) != null;
    }

    /** The column or the field of this name. */
    public static Column column(Builder builder, Table table, String name) {
        Path path = table.position(name) < 0 ? Path.in(name, table) : null;
        Column column = table.column(Values.position(table, path == null ? name : path.column));
        return path == null
                ? column
                : builder.column(field(builder, Vector.of(column, Groups.single(table.rows())), path.keys));
    }

    /** For one who has asked lists for a field. */
    public static String aboutLists(String name) {
        return Spelling.quote(name) + " holds lists. " + Spelling.quote(name + ".1")
                + " is the first item, and unnest gives a row for each.";
    }

    /** The names of all fields of a column, for suggestions. */
    public static Stream<String> names(String column, DataType type) {
        return Shape.of(type).paths(List.of(column)).map(keys -> String.join(".", keys));
    }

    /** The field that a name stands for among the values that a function gives by name, or null. */
    public static @Nullable Vector named(Builder builder, String name, Function<String, @Nullable Value> columns) {
        Path path = Path.in(name, own -> columns.apply(own) instanceof Vector vector ? vector.type() : null);
        return path == null ? null : field(builder, (Vector) requireNonNull(columns.apply(path.column)), path.keys);
    }

    private static Value fieldOf(Invocation call) {
        List<String> keys = new ArrayList<>();
        for (Argument argument : call.positionalRest()) {
            call.caller().requireKnown(argument.value());
            keys.addAll(Values.texts(call, Values.vector(FIELD, argument.value())));
        }
        Vector x = call.textVector("x");
        return call.flag("text") || x.type().shape() == null
                ? call.apply(DataType.TEXT, NestedValues.field(keys, DataType.TEXT), x)
                : field(call, x, keys);
    }

    private static Vector field(Builder builder, Vector x, List<String> keys) {
        Shape whole = Shape.of(x.type());
        Shape shape = whole.under(keys);
        if (shape == null) {
            String name = String.join(".", keys);
            throw FurrowException.name("these values have no field " + Spelling.quote(name) + "."
                    + Spelling.suggest(
                            name,
                            whole.paths(List.of())
                                    .map(own -> String.join(".", own))
                                    .toList()));
        }
        DataType type = shape.type();
        Column stored =
                x.expression() instanceof Expression.Data(Column column) ? NestedColumn.stored(column, keys) : null;
        return stored != null ? Vector.of(stored, x.groups()) : builder.apply(type, NestedValues.field(keys, type), x);
    }

    private static Value expand(Invocation call) {
        Table table = call.table("x");
        List<Integer> chosen = call.has("cols") ? call.columnsOf(table, "cols") : null;
        Groups rows = Groups.single(table.rows());
        List<String> names = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (int k = 0; k < table.width(); k++) {
            String name = table.names().get(k);
            Shape shape = Shape.of(table.column(k).type());
            boolean asked = chosen == null ? shape.hasFields() : chosen.contains(k);
            if (asked && !shape.hasFields()) {
                throw FurrowException.type(Spelling.quote(name) + " has no fields to expand"
                        + (shape.items() == null ? "" : ". Its lists become rows with unnest."));
            }
            if (!asked || !isOnlyFields(shape)) {
                names.add(name);
                columns.add(table.column(k));
            }
            for (List<String> keys : asked ? shape.paths(List.of()).toList() : List.<List<String>>of()) {
                if (!isOnlyFields(requireNonNull(shape.under(keys)))) {
                    names.add(freeName(name + "." + String.join(".", keys), table, names));
                    Values.checkWidth(names.size());
                    columns.add(call.column(field(call, Vector.of(table.column(k), rows), keys)));
                }
            }
        }
        return new Value.Rows(new Table(names, columns).keyedLike(table));
    }

    /** Whether its fields leave nothing out. Where lists or plain values stand among objects, the column itself stays too. */
    private static boolean isOnlyFields(Shape shape) {
        return shape.hasFields() && shape.plain() == null && shape.entries() == null && shape.items() == null;
    }

    private static String freeName(String name, Table table, List<String> taken) {
        String free = name;
        for (int number = 2; table.position(free) >= 0 || taken.contains(free); number++) {
            free = name + "_" + number;
        }
        return free;
    }

    private static Value unnest(Invocation call) {
        Table table = call.table("x");
        List<Integer> chosen = call.columnsOf(table, "col");
        if (chosen.size() != 1) {
            throw FurrowException.type("unnest takes one column. For each pair of the items of two, call it twice.");
        }
        Column lists = table.column(chosen.getFirst());
        Shape shape = Shape.of(lists.type());
        Shape items = shape.items();
        if (items == null) {
            throw FurrowException.type(Spelling.quote(table.names().get(chosen.getFirst())) + " has no lists to unnest"
                    + (shape.hasFields() ? ". Its fields become columns with expand." : ""));
        }
        DataType type = items.unitedWith(new Shape(shape.plain(), shape.fields(), shape.entries(), null), Field::wider)
                .type();

        Job job = call.job();
        List<Column> columns = new ArrayList<>(table.columns());
        Column values = ConstantColumn.missing(type).repeated(0);
        if (table.rows() > 0) {
            ColumnWriter counts = new ColumnWriter(
                    job, DataType.INTEGER, table.rows(), new Bounds(1, Integer.MAX_VALUE, false), null);
            Column texts = split(job, lists, counts);
            values = call.column(call.apply(
                    type, NestedValues.field(List.of(), type), Vector.of(texts, Groups.single(texts.rows()))));
            Column rows = Groups.ofSizes(job, counts.finish()).ids(job);
            columns = new ArrayList<>(Tables.select(job, table, rows).columns());
        }
        columns.set(chosen.getFirst(), values);
        return new Value.Rows(new Table(table.names(), columns));
    }

    /** All items as JSON, one list after the other. It writes how many each list has. */
    private static Column split(Job job, Column lists, ColumnWriter counts) {
        Column[] parts = new Column[Morsels.count(job, lists.rows())];
        Morsels.forEach(job, lists.rows(), (morsel, from, to, scratch) -> {
            PoolWriter pool = new PoolWriter(job, "", 0, 0);
            TextBuffer items = new TextBuffer();
            ColumnWriter.Appender sizes = counts.appender(from);
            Morsels.scan(job, lists, from, to, scratch, (_, batch) -> {
                TextBuffer texts = batch.texts();
                items.clear();
                for (int i = 0; i < batch.size; i++) {
                    sizes.add(NestedValues.addItems(batch, texts, i, items));
                }
                pool.addAll(items);
            });
            sizes.flush();
            parts[morsel] = pool.finish().entries();
        });
        return Columns.stack(job, List.of(parts));
    }
}
