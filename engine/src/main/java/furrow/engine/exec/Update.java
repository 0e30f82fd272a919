package furrow.engine.exec;

import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Casts;
import furrow.engine.function.Choices;
import furrow.engine.function.Fitting;
import furrow.engine.function.InPlaceFunctions;
import furrow.engine.function.Nesting;
import furrow.engine.function.Undecided;
import furrow.engine.function.Values;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Alignment;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code :=} in all its forms. It makes a new table, so a failure leaves the old one as it was. */
final class Update {
    /** A column to change: its position, or -1 if it is new. */
    private record Target(String name, int position) {
        /** What it holds so far, or null. A new column that is named as a field starts with that field's values. */
        @Nullable
        Column in(Builder builder, Table table) {
            return position >= 0
                    ? table.column(position)
                    : Nesting.Path.in(name, table) == null ? null : Nesting.column(builder, table, name);
        }
    }

    private record Change(Target target, Value value) {}

    private Update() {}

    /** The variable that changes along with a table written this way: a name, or earlier changes to that name. */
    static @Nullable String variableOf(@Nullable Node table) {
        if (table instanceof Node.Index index) {
            Clauses clauses = new Clauses(index);
            return clauses.isEmpty() || clauses.isUpdate() ? variableOf(index.target()) : null;
        }
        if (table instanceof Node.Call call
                && (InPlaceFunctions.NAMES.contains(call.function()) || call.calls("(", "setDT"))
                && !call.arguments().isEmpty()) {
            return variableOf(call.arguments().getFirst().value());
        }
        if (table instanceof Node.Block block && !block.statements().isEmpty()) {
            return variableOf(block.statements().getLast());
        }
        return table instanceof Node.Name name ? name.name() : null;
    }

    static Table apply(Query query, Node.Call assignment, RowChoice rows, Frame frame) {
        Job job = query.builder.job();
        Table table = query.table;
        List<Change> changes = changes(query, assignment, frame);
        if (table.width() == 0) {
            // A table without columns has no length yet: it takes that of its first ones.
            return Values.table(
                    query.builder,
                    new Value.Items(
                            changes.stream().map(change -> change.target.name).toList(),
                            changes.stream().map(Change::value).toList(),
                            false));
        }
        try (Job.Step step = job.step("update")) {
            step.rows(rows.view().rows(), table.rows());
            boolean everyRow = rows.sourceRows().equals(new SequenceColumn(0, table.rows()));
            Vector positions = everyRow
                    ? null
                    : Vector.of(
                            RowNumbers.positions(job, rows.sourceRows(), table.rows()), Groups.single(table.rows()));
            List<Vector> values = changes.stream()
                    .filter(change -> change.value != Value.Nothing.NULL)
                    .map(change -> forRows(query, change.target, Values.vector(":=", change.value), rows, frame))
                    .toList();
            Iterator<Column> computed = query.builder.columns(values).iterator();
            List<String> names = new ArrayList<>(table.names());
            List<Column> columns = new ArrayList<>(table.columns());
            List<Integer> removed = new ArrayList<>();
            for (Change change : changes) {
                String name = change.target.name;
                int position = change.target.position;
                if (!(change.value instanceof Vector value)) {
                    if (query.clauses.get("i") != null) {
                        throw FurrowException.type(
                                "a column is removed from all rows, so leave i empty. To clear some values, assign NA.");
                    }
                    removed.add(position < 0 ? Values.position(table, name) : position);
                    continue;
                }
                Column old = isWholeColumn(query, value) ? null : change.target.in(query.builder, table);
                Column column = old == null
                        ? merged(query, null, computed.next(), positions)
                        : changed(query, old, value, computed.next(), positions);
                if (position < 0) {
                    names.add(name);
                    columns.add(column);
                } else {
                    columns.set(position, column);
                }
            }
            return new Table(
                            names,
                            columns,
                            table.indicesOn(name ->
                                    columns.get(table.position(name)).equals(table.column(table.position(name)))))
                    .withoutColumns(removed);
        }
    }

    /** Whether a value replaces a column whatever its type, as one with a value for each row of the table does. */
    private static boolean isWholeColumn(Query query, Vector value) {
        return query.clauses.get("i") == null
                && query.clauses.grouping() == null
                && !(value.isScalar() && value.isUntypedMissing())
                && value.rows() == query.table.rows();
    }

    /** A column with new values in the chosen rows. */
    private static Column changed(Query query, Column old, Vector written, Column values, @Nullable Vector positions) {
        boolean keepsType = written.isUntypedMissing()
                || values.type().equals(old.type())
                || (old.type().isDouble() && values.type().isNumber());
        // Otherwise the rows and the values decide the column's type, and a trial knows neither.
        if (!keepsType && query.evaluator.trial() != null) {
            throw new Undecided();
        }
        return values.rows() == 0 ? old : merged(query, old, fitted(query, values, old.type()), positions);
    }

    /** The values in the type of their column, if that loses nothing. */
    private static Column fitted(Query query, Column values, DataType type) {
        if (values.type().equals(type)) {
            return values;
        }
        Builder builder = query.builder;
        if (values.rows() != 1 && !(values instanceof ConstantColumn)) {
            return builder.column(Fitting.into(builder, Vector.of(values, Groups.single(values.rows())), type));
        }
        Vector value = Vector.of(Constant.at(values, 0));
        Constant constant = value.constant();
        boolean text = constant != null && constant.type().isText();
        if (constant != null && text && Casts.isNumeric(type)) {
            // A number in quotes, such as "7", must not turn a column of numbers into text.
            Vector read = Fitting.into(builder, Literals.read(constant.text()), type);
            value = read.type().equals(type) ? read : value;
        } else if (text || type.isText()) {
            value = Casts.unify(builder, List.of(value, Vector.missing(type))).getFirst();
        }
        return builder.scalar(Fitting.into(builder, value, type)).repeated(values.rows());
    }

    /** A value for each chosen row. A group that is given none keeps what it has. */
    private static Vector forRows(Query query, Target target, Vector value, RowChoice rows, Frame frame) {
        Builder builder = query.builder;
        Table chosen = rows.lookup() == null ? rows.view() : rows.lookup().x();
        Column held = query.clauses.grouping() == null ? null : target.in(builder, chosen);
        Vector old = held == null ? null : Vector.of(held, frame.frame());
        if (value.rows() == 0
                && value.groups().count() == 1
                && old != null
                && frame.frame().rows() > 0) {
            return old;
        }
        Groups own = value.groups();
        boolean mayLack = query.clauses.grouping() != null && !own.isOneRowEach() && !own.equals(frame.frame());
        Vector spread = Alignment.conform(builder, value, frame.frame(), mayLack);
        if (!mayLack
                || old == null
                || Columns.exactBounds(builder.job(), builder.column(builder.sizes(own)))
                                .min()
                        > 0) {
            return spread;
        }
        return Choices.choose(builder, Casts.logical(builder, builder.sizes(own)), spread, old);
    }

    /** The new values in the chosen rows and the old ones elsewhere, in a type that holds both. */
    private static Column merged(Query query, @Nullable Column old, Column fresh, @Nullable Vector positions) {
        Builder builder = query.builder;
        Groups rows = Groups.single(query.table.rows());
        if (positions == null && (old == null || query.clauses.get("i") == null)) {
            return Columns.flatten(builder.job(), fresh);
        }
        Vector at = positions != null ? positions : Vector.of(new SequenceColumn(0, rows.rows()), rows);
        Vector placed = Vector.of(GatheredColumn.of(fresh, builder.lazy(at)), rows);
        if (old == null) {
            return Columns.copy(builder.job(), builder.lazy(placed));
        }
        // A single value stays one, so that a double can be read as the decimal that the column holds.
        Vector assigned =
                fresh instanceof ConstantColumn single ? Vector.of(Constant.at(single.repeated(1), 0)) : placed;
        Vector untouched = builder.apply(DataType.LOGICAL, new IsMissing(false, false), at);
        return builder.column(Choices.choose(builder, untouched, Vector.of(old, rows), assigned));
    }

    private static List<Change> changes(Query query, Node.Call assignment, Frame frame) {
        List<Node.Argument> arguments = assignment.arguments();
        List<Target> targets;
        List<Value> values;
        if (!arguments.isEmpty()
                && arguments.stream().noneMatch(argument -> argument.name().isEmpty())) {
            targets = named(
                    query.table, arguments.stream().map(Node.Argument::name).toList());
            values = IntStream.range(0, targets.size())
                    .mapToObj(k -> query.evaluator.evaluate(assignment.operand(k), frame))
                    .toList();
        } else if (arguments.size() == 2
                && arguments.stream().allMatch(argument -> argument.name().isEmpty() && argument.value() != null)) {
            targets = targets(query, assignment.operand(0), frame);
            Value value = query.evaluator.evaluate(assignment.operand(1), frame);
            values = value instanceof Value.Items || value instanceof Value.Rows
                    ? Values.items(value).values()
                    : List.of(value);
            values = values.size() == 1 ? Collections.nCopies(targets.size(), values.getFirst()) : values;
        } else {
            throw FurrowException.type("write column := value, or `:=`(a = 1, b = 2) with a name for each value");
        }
        if (values.size() != targets.size()) {
            throw FurrowException.type(
                    ":= has " + targets.size() + " names on the left, but " + values.size() + " values on the right");
        }
        if (new HashSet<>(targets).size() < targets.size()) {
            throw FurrowException.name(":= assigns to one column twice");
        }
        // A group that gives NULL has nothing to assign; it does not remove the column.
        Value nothing = Vector.of(ConstantColumn.missing(DataType.LOGICAL).repeated(0));
        List<Change> changes = new ArrayList<>();
        for (int k = 0; k < targets.size(); k++) {
            boolean skipped = values.get(k) == Value.Nothing.NULL && query.clauses.grouping() != null;
            changes.add(new Change(targets.get(k), skipped ? nothing : values.get(k)));
        }
        return changes;
    }

    private static List<Target> targets(Query query, Node left, Frame frame) {
        Table table = query.table;
        if (left instanceof Node.Name name) {
            return named(table, List.of(name.name()));
        }
        Scope scope = left.names(false).contains(".SD") ? frame : query.scope;
        Vector which = Values.vector("the left of :=", query.evaluator.evaluateKnown(left, scope));
        return which.type().isText()
                ? named(table, Values.texts(query.builder, which))
                : Values.positions(query.builder, table, which).stream()
                        .map(position -> new Target(table.names().get(position), position))
                        .toList();
    }

    private static List<Target> named(Table table, List<String> names) {
        return names.stream()
                .map(name -> new Target(name, table.position(name)))
                .toList();
    }
}
