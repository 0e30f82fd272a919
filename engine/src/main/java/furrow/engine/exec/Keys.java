package furrow.engine.exec;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Column;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Nesting;
import furrow.engine.function.Values;
import furrow.engine.group.Grouping;
import furrow.engine.group.Groups;
import furrow.engine.group.Runs;
import furrow.engine.kernel.Tables;
import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Alignment;
import furrow.engine.value.Builder;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What {@code by} or {@code keyby} makes of the chosen rows.
 *
 * @param table the keys of each group; without columns if the query is not grouped
 * @param usedNames the columns that the keys are made from, which {@code .SD} leaves out
 * @param sorted whether the groups are in the order of their keys
 * @param eachI whether there is a group for each row of a join's i
 * @param bare whether each key is just the column of its name
 */
record Keys(Table table, Groups groups, Set<String> usedNames, boolean sorted, boolean eachI, boolean bare) {

    static Keys of(Query query, RowChoice rows) {
        Node node = query.clauses.grouping();
        boolean sorted = query.sortsGroups();
        Job job = query.builder.job();
        if (query.clauses.isEachI()) {
            return eachI(job, rows, sorted);
        }
        Table view = rows.view();
        Table columns = node == null ? new Table(List.of(), List.of()) : columns(query, node, view, rows.sourceRows());
        if (columns.width() == 0) {
            return new Keys(columns, Groups.single(view.rows()), Set.of(), false, false, false);
        }
        Set<String> used = new HashSet<>(columns.names());
        used.addAll(requireNonNull(node).names(false));
        return of(job, view, columns, sorted, used);
    }

    /** Groups rows by the key that each has. */
    static Keys of(Job job, Table view, Table columns, boolean sorted, Set<String> used) {
        Groups groups = sorted ? Grouping.sorted(job, columns.columns()) : Grouping.of(job, columns.columns());
        return new Keys(
                Tables.select(job, columns, groups.firstRows(job)),
                groups,
                used,
                sorted || columns.keyedLike(view).key().equals(columns.names()),
                false,
                IntStream.range(0, columns.width()).allMatch(k -> {
                    int position = view.position(columns.names().get(k));
                    return position >= 0 && view.column(position).equals(columns.column(k));
                }));
    }

    /** The result of a grouped query: each group's keys beside its values, group after group. */
    Table beside(Builder builder, Value.Items items) {
        Job job = builder.job();
        try (Job.Step step = job.step("compute columns")) {
            Table result;
            if (items.values().isEmpty()) {
                result = items.rectangular() ? table : Tables.select(job, table, new SequenceColumn(0, 0));
            } else {
                List<Vector> vectors = new ArrayList<>(Values.vectors(items));
                if (vectors.stream().allMatch(vector -> vector.groups().count() == 1)) {
                    vectors.set(0, Subset.forEachGroup(builder, vectors.getFirst(), groups.count()));
                }
                List<Vector> aligned = Alignment.align(builder, vectors, true);
                Groups shape = aligned.getFirst().groups();
                if (shape.count() != groups.count()) {
                    throw FurrowException.type("these values belong to the groups of another query");
                }
                Table values = new Table(Values.columnNames(items), builder.columns(aligned));
                result = shape.isOneRowEach() ? table.beside(values) : inGroupOrder(job, shape, values);
            }
            step.rows(groups.rows(), result.rows());
            return sorted ? result.keyedBy(table.names()) : result;
        }
    }

    private Table inGroupOrder(Job job, Groups shape, Table values) {
        Runs runs = shape.runs(job);
        // What a window has computed in this order need not go to its rows and back.
        List<Integer> ready = IntStream.range(0, values.width())
                .filter(k -> shape.asComputed(values.column(k)) != null)
                .boxed()
                .toList();
        List<Column> columns = new ArrayList<>(
                Tables.select(job, values.withoutColumns(ready), runs.order()).columns());
        ready.forEach(k -> columns.add(k, requireNonNull(shape.asComputed(values.column(k)))));
        return Tables.select(job, table, runs.groupOfPosition(job)).beside(new Table(values.names(), columns));
    }

    private static Keys eachI(Job job, RowChoice rows, boolean sorted) {
        Lookup lookup = rows.lookup();
        if (lookup == null) {
            throw FurrowException.type("by = .EACHI needs a table in i");
        }
        Table keys = lookup.keys();
        List<Column> order = new ArrayList<>(sorted ? keys.columns() : List.of());
        order.add(lookup.iRows());
        Groups groups = sorted ? Grouping.sorted(job, order) : Grouping.of(job, order);
        return new Keys(
                Tables.select(job, keys, groups.firstRows(job)), groups, Set.copyOf(keys.names()), sorted, true, false);
    }

    /** The key of each row. */
    private static Table columns(Query query, Node node, Table view, Column sourceRows) {
        if (ColumnChoice.isRange(node, view)) {
            return view.withColumns(ColumnChoice.of(query.evaluator, node, view, query.scope));
        }
        Builder builder = query.builder;
        Groups rows = Groups.single(view.rows());
        // As in data.table, c(...) holds names, so a column does not hide a variable there.
        boolean listsNames =
                node.calls("c") && node.names(false).stream().allMatch(name -> query.scope.findVariable(name) != null);
        Frame frame = Frame.of(query.scope, builder, view, rows);
        frame.define(".I", () -> Vector.of(RelabelledColumn.plus(sourceRows, 1), rows));
        Value value = query.evaluator.evaluate(node, listsNames ? query.scope : frame);
        boolean usesColumns = node.names(true).contains("get")
                || (!listsNames
                        && node.names(false).stream().anyMatch(name -> Nesting.isIn(name, view) || name.equals(".I")));
        if (!usesColumns && value instanceof Vector names && names.type().isText()) {
            query.evaluator.requireKnown(names);
            Stream<String> split = Values.texts(builder, names).stream()
                    .flatMap(name -> view.position(name) >= 0
                            ? Stream.of(name)
                            : Stream.of(name.split(",")).map(String::strip));
            List<String> wanted = split.toList();
            Table named = new Table(
                    wanted,
                    wanted.stream()
                            .map(name -> Nesting.column(builder, view, name))
                            .toList());
            List<String> given = names.names().size() == named.width() ? names.names() : named.names();
            return new Table(
                    Values.distinctNames(IntStream.range(0, named.width())
                            .mapToObj(k -> (given.get(k).isEmpty() ? named.names() : given).get(k))
                            .toList()),
                    named.columns());
        }
        Value.Items items = Values.items(value);
        List<String> names = new ArrayList<>(items.names());
        for (int k = 0; k < names.size(); k++) {
            if (names.get(k).isEmpty()) {
                names.set(
                        k,
                        Labels.ofKey(
                                node instanceof Node.Call list
                                                && list.calls(".", "list")
                                                && list.arguments().size() == names.size()
                                        ? list.operand(k)
                                        : node,
                                query.clauses.get("j")));
            }
        }
        List<Vector> keys = Values.vectors(items).stream()
                .map(key -> Alignment.conform(builder, key, rows, false))
                .toList();
        return new Table(Values.distinctNames(names), builder.columns(keys));
    }
}
