package furrow.engine.function;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.SequenceColumn;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.Morsels;
import furrow.engine.kernel.Tables;
import furrow.engine.sort.Sort;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Spelling;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Alignment;
import furrow.engine.value.Builder;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads one sort of value as another: lists as tables, short vectors as Java values, names as positions. */
public final class Values {
    /** The most columns a table may have, and the most values that can serve as names or settings. */
    public static final int MOST_COLUMNS = 100_000;

    private static final String COLUMN = "a column";

    private Values() {}

    public static Vector vector(String user, Value value) {
        if (value instanceof Vector vector) {
            return vector;
        }
        String advice = value instanceof Value.Callable
                ? " If you meant a column, there is none of that name."
                : value instanceof Value.Nothing
                        ? ""
                        : user.equals(COLUMN) && !isTable(value)
                                ? " There are no columns of lists. Keep a row for each value, or join them with toString()."
                                : " Take one column, or use lapply.";
        throw FurrowException.type(
                (user.isEmpty() ? "this" : user) + " needs values, not " + value.describe() + "." + advice);
    }

    /** Whether it is a table, or one for each group. */
    public static boolean isTable(Value value) {
        return value instanceof Value.Rows || (value instanceof Value.Items items && items.rectangular());
    }

    /** Columns that were made from a value, as a whole table if that was one. */
    static Value like(Builder builder, Value source, Value.Items columns) {
        return source instanceof Value.Rows ? new Value.Rows(table(builder, columns)) : columns;
    }

    /** A table or a list as a list. */
    public static Value.Items items(Value value) {
        return switch (value) {
            case Value.Items items -> items;
            case Value.Rows(Table table) -> {
                Groups groups = Groups.single(table.rows());
                yield new Value.Items(
                        table.names(),
                        table.columns().stream()
                                .<Value>map(column -> Vector.of(column, groups))
                                .toList(),
                        true);
            }
            case Value.Nothing _ -> new Value.Items(List.of(), List.of(), false);
            default -> new Value.Items(List.of(""), List.of(value), false);
        };
    }

    /** A table with the names of a list and no rows, to choose among its items as among columns. */
    public static Table header(Value.Items items) {
        return header(items.names());
    }

    public static Table header(List<String> names) {
        return new Table(names, Collections.nCopies(names.size(), new SequenceColumn(0, 0)));
    }

    /** A table of one column serves as that column, as {@code cor(.SD)[1, 2]} must. */
    public static List<Vector> vectors(Value.Items items) {
        return items.values().stream()
                .map(value -> isTable(value) && items(value).values().size() == 1
                        ? items(value).values().getFirst()
                        : value)
                .map(value -> vector(COLUMN, value))
                .toList();
    }

    /** A table, or a list or a vector made into one. Columns without a name are called V1, V2 and so on. */
    public static Table table(Builder builder, Value value) {
        if (value instanceof Value.Rows(Table table)) {
            return table;
        }
        Value.Items items = items(value);
        List<Vector> vectors = Alignment.align(builder, vectors(items), false);
        if (!vectors.isEmpty() && vectors.getFirst().groups().count() != 1) {
            throw FurrowException.type((builder.name().isEmpty() ? "this" : builder.name())
                    + " works on whole tables, not once for each group");
        }
        return new Table(columnNames(items.names()), builder.columns(vectors));
    }

    public static List<String> columnNames(Value.Items items) {
        return columnNames(items.names());
    }

    public static List<String> columnNames(List<String> names) {
        return IntStream.range(0, names.size())
                .mapToObj(position -> names.get(position).isEmpty() ? "V" + (position + 1) : names.get(position))
                .toList();
    }

    /** Some rows of a vector, a table or {@code .SD}. */
    public static Value subset(Builder builder, Value value, Subset subset) {
        return switch (value) {
            case Value.Rows(Table table) -> new Value.Rows(rows(builder.job(), table, subset.rowNumbers()));
            case Value.Items items ->
                new Value.Items(
                        items.names(),
                        vectors(items).stream()
                                .<Value>map(vector -> subset.of(builder, vector))
                                .toList(),
                        true);
            default -> subset.of(builder, vector(builder.name(), value));
        };
    }

    /** Some rows of a table, which keeps its key if they are in order. */
    public static Table rows(Job job, Table table, Column rowNumbers) {
        boolean keyed = !table.key().isEmpty()
                && (table.rows() == 0
                        || (!Columns.bounds(job, rowNumbers).missing() && Sort.isSorted(job, rowNumbers)));
        return Tables.select(job, table, rowNumbers).keyedBy(keyed ? table.key() : List.of());
    }

    /** The rows and groups of a vector, a table or {@code .SD}. */
    public static Groups groups(Builder builder, Value value) {
        return switch (value) {
            case Value.Rows(Table table) -> Groups.single(table.rows());
            case Value.Items items
            when items.rectangular() ->
                items.values().isEmpty()
                        ? Groups.single(0)
                        : groups(builder, items.values().getFirst());
            default -> vector(builder.name(), value).groups();
        };
    }

    /** The texts of a short vector, none missing. Other types are converted. */
    public static List<String> texts(Builder builder, Vector vector) {
        List<String> texts = new ArrayList<>();
        for (String text : ValueText.of(builder.column(shortVector(vector)), 0, (int) vector.rows(), builder.zone())) {
            if (text == null) {
                throw FurrowException.value("a name or a setting cannot be missing");
            }
            texts.add(text);
        }
        return texts;
    }

    /** The positions of columns given by name or by number. */
    public static List<Integer> positions(Builder builder, Table table, Vector which) {
        if (which.type().isText()) {
            return texts(builder, which).stream()
                    .map(name -> position(table, name))
                    .toList();
        }
        if (which.type().equals(DataType.LOGICAL)) {
            throw FurrowException.type(
                    "columns are given here by name or by number. For those that pass a test, write which(test).");
        }
        List<Integer> positions = new ArrayList<>();
        for (long number : bits(builder, Casts.wholeNumber(builder, which))) {
            if (number < 1 || number > table.width()) {
                throw FurrowException.name("there is no column " + number + ": the table has " + table.width());
            }
            positions.add((int) number - 1);
        }
        return positions;
    }

    public static int position(Table table, String name) {
        int position = table.position(name);
        Nesting.Path field = position < 0 ? Nesting.Path.in(name, table) : null;
        if (field != null) {
            throw FurrowException.name(
                    Spelling.quote(name) + " is a field, and here a column is needed. Make it one with expand(x, "
                            + Lexer.quoteText(field.column()) + ").");
        }
        if (position < 0) {
            throw FurrowException.name(
                    "no column named " + Spelling.quote(name) + "." + Spelling.suggest(name, table.names()));
        }
        return position;
    }

    /** The names, with {@code .1}, {@code .2} and so on added to those that repeat. */
    public static List<String> distinctNames(List<String> names) {
        return distinctNames(names, ".");
    }

    /** Likewise, with another mark before the number. */
    public static List<String> distinctNames(List<String> names, String mark) {
        Set<String> given = new HashSet<>(names);
        Set<String> used = new LinkedHashSet<>();
        for (String name : names) {
            String free = name;
            for (int suffix = 1; (suffix > 1 && given.contains(free)) || !used.add(free); suffix++) {
                free = name + mark + suffix;
            }
        }
        return List.copyOf(used);
    }

    /** So many flags, from a setting that gives them one by one or once for all. */
    public static boolean[] flags(Builder builder, String setting, Vector given, int count) {
        if (!given.type().equals(DataType.LOGICAL) || (given.rows() != 1 && given.rows() != count)) {
            throw FurrowException.type("`" + setting + "` must be TRUE or FALSE, or " + count + " of those");
        }
        long[] bits = bits(builder, given);
        boolean[] flags = new boolean[count];
        for (int k = 0; k < count; k++) {
            flags[k] = bits[k % bits.length] != 0;
        }
        return flags;
    }

    static long[] bits(Builder builder, Vector vector) {
        long[] bits = new long[(int) shortVector(vector).rows()];
        Morsels.scanInOrder(builder.job(), builder.column(vector), (from, batch) -> {
            if (batch.missingCount() > 0) {
                throw FurrowException.value("a position or a setting cannot be missing");
            }
            System.arraycopy(batch.values, 0, bits, (int) from, batch.size);
        });
        return bits;
    }

    public static void checkWidth(long columns) {
        if (columns > MOST_COLUMNS) {
            throw FurrowException.limit(String.format(
                    Locale.ROOT, "this would make %,d columns, and a table has at most %,d", columns, MOST_COLUMNS));
        }
    }

    private static Vector shortVector(Vector vector) {
        if (vector.groups().count() != 1) {
            throw FurrowException.type("a name or a setting must be the same for all groups");
        }
        if (vector.rows() > MOST_COLUMNS) {
            throw FurrowException.limit("at most 100,000 values can serve as names or settings");
        }
        return vector;
    }
}
