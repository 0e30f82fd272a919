package furrow.engine.exec;

import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Casts;
import furrow.engine.function.Choices;
import furrow.engine.function.InPlaceFunctions;
import furrow.engine.function.Values;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.plan.Alignment;
import furrow.engine.plan.Builder;
import furrow.engine.plan.Constant;
import furrow.engine.plan.Value;
import furrow.engine.plan.Vector;
import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code :=} in all its forms. It makes a new table, so a failure leaves the old one as it was. */
final class Update {
    private Update() {}

    /** The variable that changes along with a table written this way: a name, or earlier changes to that name. */
    static @Nullable String variableOf(@Nullable Node table) {
        if (table instanceof Node.Index index) {
            Clauses clauses = new Clauses(index);
            return clauses.isEmpty() || clauses.isUpdate() ? variableOf(index.target()) : null;
        }
        if (table instanceof Node.Call call
                && InPlaceFunctions.NAMES.contains(call.function())
                && !call.arguments().isEmpty()) {
            return variableOf(call.arguments().getFirst().value());
        }
        return table instanceof Node.Name name ? name.name() : null;
    }

    static Table apply(Query query, Node.Call assignment, RowChoice rows, Frame frame) {
        Job job = query.builder.job();
        Table table = query.table;
        Value.Items changes = changes(query, assignment, frame);
        try (Job.Step step = job.step("update")) {
            step.rows(rows.view().rows(), table.rows());
            boolean everyRow = rows.sourceRows().equals(new SequenceColumn(0, table.rows()));
            Vector positions = everyRow
                    ? null
                    : Vector.of(
                            RowNumbers.positions(job, rows.sourceRows(), table.rows()), Groups.single(table.rows()));
            List<Vector> values = IntStream.range(0, changes.names().size())
                    .filter(k -> changes.values().get(k) != Value.Nothing.NULL)
                    .mapToObj(k -> forRows(
                            query,
                            changes.names().get(k),
                            Values.vector(":=", changes.values().get(k)),
                            frame))
                    .toList();
            Iterator<Vector> written = values.iterator();
            Iterator<Column> computed = query.builder.columns(values).iterator();
            List<String> names = new ArrayList<>(table.names());
            List<Column> columns = new ArrayList<>(table.columns());
            List<Integer> removed = new ArrayList<>();
            for (int k = 0; k < changes.names().size(); k++) {
                String name = changes.names().get(k);
                int position = table.position(name);
                if (changes.values().get(k) == Value.Nothing.NULL) {
                    if (query.clauses.get("i") != null) {
                        throw FurrowException.type(
                                "a column is removed from all rows, so leave i empty. To clear some values, assign NA.");
                    }
                    removed.add(Values.position(table, name));
                    continue;
                }
                Column column = merged(
                        query,
                        position < 0 ? null : table.column(position),
                        written.next().isUntypedMissing(),
                        computed.next(),
                        positions,
                        query.clauses.get("i") == null);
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
                            table.indicesOn(name -> !changes.names().contains(name)))
                    .withoutColumns(removed);
        }
    }

    /** A value for each chosen row. A group that is given none keeps what it has. */
    private static Vector forRows(Query query, String name, Vector value, Frame frame) {
        Builder builder = query.builder;
        Value old = query.table.position(name) < 0 ? null : frame.find(name);
        if (value.rows() == 0
                && value.groups().count() == 1
                && query.clauses.grouping() != null
                && old instanceof Vector kept
                && frame.frame().rows() > 0) {
            return Alignment.conform(builder, kept, frame.frame(), false);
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
        return Choices.choose(builder, Casts.logical(builder, builder.sizes(own)), spread, Values.vector(":=", old));
    }

    /** The new values in the chosen rows and the old ones elsewhere, in a type that holds both. */
    private static Column merged(
            Query query,
            @Nullable Column old,
            boolean clearing,
            Column values,
            @Nullable Vector positions,
            boolean replacing) {
        Builder builder = query.builder;
        Groups rows = Groups.single(query.table.rows());
        Column fresh =
                clearing && old != null ? ConstantColumn.missing(old.type()).repeated(values.rows()) : values;
        if (positions == null && (old == null || replacing)) {
            return Columns.flatten(builder.job(), fresh);
        }
        Vector at = positions != null ? positions : Vector.of(new SequenceColumn(0, rows.rows()), rows);
        Vector placed = Vector.of(GatheredColumn.of(fresh, builder.lazy(at)), rows);
        if (old == null) {
            return Columns.copy(builder.job(), builder.lazy(placed));
        }
        // A single value stays one, so that a text can be read as the date or time that the column holds.
        Vector assigned =
                fresh instanceof ConstantColumn single ? Vector.of(Constant.at(single.repeated(1), 0)) : placed;
        Vector untouched = builder.apply(DataType.LOGICAL, new IsMissing(false, false), at);
        return builder.column(Choices.choose(builder, untouched, Vector.of(old, rows), assigned));
    }

    /** The names to assign to, and a value for each. */
    private static Value.Items changes(Query query, Node.Call assignment, Frame frame) {
        List<Node.Argument> arguments = assignment.arguments();
        List<String> names;
        List<Value> values;
        if (!arguments.isEmpty()
                && arguments.stream().noneMatch(argument -> argument.name().isEmpty())) {
            names = arguments.stream().map(Node.Argument::name).toList();
            values = IntStream.range(0, names.size())
                    .mapToObj(k -> query.evaluator.evaluate(assignment.operand(k), frame))
                    .toList();
        } else if (arguments.size() == 2
                && arguments.stream().allMatch(argument -> argument.name().isEmpty() && argument.value() != null)) {
            names = targets(query, assignment.operand(0), frame);
            Value value = query.evaluator.evaluate(assignment.operand(1), frame);
            values = value instanceof Value.Items || value instanceof Value.Rows
                    ? Values.items(value).values()
                    : List.of(value);
            values = values.size() == 1 ? Collections.nCopies(names.size(), values.getFirst()) : values;
        } else {
            throw FurrowException.type("write column := value, or `:=`(a = 1, b = 2) with a name for each value");
        }
        if (values.size() != names.size()) {
            throw FurrowException.type(
                    ":= has " + names.size() + " names on the left, but " + values.size() + " values on the right");
        }
        if (new HashSet<>(names).size() < names.size()) {
            throw FurrowException.name(":= assigns to one column twice");
        }
        // A group that gives NULL has nothing to assign; it does not remove the column.
        Value nothing = Vector.of(ConstantColumn.missing(DataType.LOGICAL).repeated(0));
        return new Value.Items(
                names,
                values.stream()
                        .map(value -> value == Value.Nothing.NULL && query.clauses.grouping() != null ? nothing : value)
                        .toList(),
                false);
    }

    private static List<String> targets(Query query, Node left, Frame frame) {
        if (left instanceof Node.Name name) {
            return List.of(name.name());
        }
        Scope scope = left.names(false).contains(".SD") ? frame : query.scope;
        Vector which = Values.vector("the left of :=", query.evaluator.evaluateKnown(left, scope));
        return which.type().isText()
                ? Values.texts(query.builder, which)
                : query.table
                        .withColumns(Values.positions(query.builder, query.table, which))
                        .names();
    }
}
