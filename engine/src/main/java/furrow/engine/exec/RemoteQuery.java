package furrow.engine.exec;

import static java.util.Objects.requireNonNull;

import furrow.engine.database.Product;
import furrow.engine.function.Values;
import furrow.engine.join.Condition;
import furrow.engine.plan.Deferred;
import furrow.engine.plan.Value;
import furrow.engine.plan.Vector;
import furrow.engine.pushdown.Formulas;
import furrow.engine.remote.NotPushable;
import furrow.engine.remote.Relation;
import furrow.engine.remote.RemoteTable;
import furrow.engine.remote.Sql;
import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One {@code DT[i, j, by]} on a remote table. The same query on tables without rows gives the result's names and types,
 * so those rules are not written twice.
 */
final class RemoteQuery {
    /** Stands for the table in {@code i}. No one can type this name. */
    private static final String OTHER = "`i`";

    private final Evaluator evaluator;
    private final RemoteTable table;
    private final Node.Index node;
    private final Clauses clauses;
    private final Locals scope;
    private final Product product;
    private final Map<String, Sql> columns = new HashMap<>();
    private final RowWise rowWise;
    private final @Nullable Value other;
    private Relation rows;
    private List<String> names;

    /** The keys of a join that keeps unmatched rows. {@code by} sees them as missing there, and {@code j} does not. */
    private List<String> unmatchedKeys = List.of();

    /** Either the answer, or what is left to do here, and on which rows. */
    sealed interface Outcome {}

    record Answer(Value value) implements Outcome {}

    record Rest(Table table, Node.Index query, Scope scope) implements Outcome {}

    private RemoteQuery(Evaluator evaluator, Node.Index written, RemoteTable table, Scope outer) {
        this.evaluator = evaluator;
        this.table = table;
        scope = new Locals(outer);
        product = table.database().product();
        rows = table.relation();
        names = table.names();
        IntStream.range(0, names.size())
                .forEach(k -> columns.putIfAbsent(names.get(k), rows.columns().get(k)));
        rowWise = new RowWise(evaluator, scope, columns::containsKey, evaluator.builder("", written.place()));
        Clauses given = new Clauses(written);
        Node i = given.get("i");
        other = i == null || given.get("on") == null || i.calls("!", ".", "list")
                ? null
                : evaluator.evaluateDeferring(i, outer);
        node = other == null
                ? written
                : new Node.Index(
                        written.target(),
                        written.arguments().stream()
                                .map(argument -> Objects.equals(argument.value(), i)
                                        ? new Node.Argument(
                                                argument.name(),
                                                new Node.Name(OTHER, argument.place()),
                                                argument.place())
                                        : argument)
                                .toList(),
                        written.place());
        clauses = new Clauses(node);
    }

    static Outcome run(Evaluator evaluator, Node.Index node, RemoteTable table, Scope scope) {
        RemoteQuery query = new RemoteQuery(evaluator, node, table, scope);
        try {
            return new Answer(query.push());
        } catch (NotPushable e) {
            return query.rest(e.getMessage() + " cannot run on the server");
        }
    }

    private Value push() {
        for (String clause : List.of("with", "mult", "roll", "which")) {
            refuse(clauses.get(clause) != null, "`" + clause + "`");
        }
        Node i = clauses.get("i");
        Node j = clauses.get("j");
        refuse(clauses.isEachI() || node.names(false).contains(".I"), "`.I` or `.EACHI`");
        if (clauses.isUpdate()) {
            return update((Node.Call) requireNonNull(j), i);
        }
        if (clauses.get("on") != null) {
            join();
        } else if (i instanceof Node.Call order && order.calls("order") && rowWise.isBuiltin("order")) {
            rows = rows.sort(order.arguments().stream()
                    .flatMap(key -> ordering(key).stream())
                    .toList());
        } else if (i != null) {
            refuse(rowWise.constant(i) != null, "choosing rows by number");
            rows = rows.filter(formulas().test(i));
        }
        return j == null ? table.with(names, rows) : compute(j, i != null);
    }

    private Query model() {
        return new Query(evaluator, node, table.header(), scope, TopRows.UNLIMITED);
    }

    private Formulas formulas() {
        return new Formulas(columns, product, rowWise);
    }

    private List<Relation.Ordering> ordering(Node.Argument argument) {
        Node key = argument.value();
        refuse(key == null || !argument.name().isEmpty(), "order with options");
        Node negated = requireNonNull(key).operandOf("-");
        refuse(rowWise.constant(key) != null, "ordering by a fixed value");
        return Relation.ordering(formulas().of(negated == null ? key : negated), negated != null, false, product);
    }

    private void join() {
        if (!(other instanceof RemoteTable i) || !i.database().isSame(table.database())) {
            throw new NotPushable("a join with anything but a table of the same database");
        }
        scope.assign(OTHER, new Value.Rows(i.header()));
        Query model = model();
        List<On> on = On.of(model, i.header(), false);
        refuse(
                on.stream().anyMatch(part -> part.operator() != Condition.Operator.EQUAL)
                        || on.stream().map(On::x).distinct().count() < on.size(),
                "a join on a range");
        Relation ours = rows.side("x");
        Relation theirs = i.relation().side("i");
        rows = ours.lookUp(
                theirs,
                on.stream()
                        .map(part -> Formulas.sameKey(
                                ours.columns().get(part.x()), theirs.columns().get(part.i()), product))
                        .toList(),
                !model.dropsUnmatched());
        unmatchedKeys = model.dropsUnmatched()
                ? List.of()
                : on.stream().map(part -> table.names().get(part.x())).toList();
        List<Sql> view = new ArrayList<>(ours.columns());
        on.forEach(part -> view.set(part.x(), theirs.columns().get(part.i())));
        i.header()
                .otherPositions(on.stream().map(On::i).toList())
                .forEach(k -> view.add(theirs.columns().get(k)));
        rows = rows.project(view);
        names = Lookup.join(model, new Value.Rows(i.header())).view().names();
        columns.clear();
        IntStream.range(0, names.size()).forEach(k -> columns.put(names.get(k), view.get(k)));
        IntStream.range(0, table.names().size())
                .forEach(k -> columns.putIfAbsent(
                        "x." + table.names().get(k), ours.columns().get(k)));
        IntStream.range(0, i.names().size())
                .forEach(k -> Stream.of("", "i.")
                        .forEach(prefix -> columns.putIfAbsent(
                                prefix + i.names().get(k), theirs.columns().get(k))));
    }

    private Value compute(Node j, boolean chosen) {
        Node by = clauses.grouping();
        Table header = table.with(names, rows).header();
        boolean joined = clauses.get("on") != null;
        Node subset = clauses.get(".SDcols");
        refuse(subset != null && (joined || !needsNoRows(subset, header)), "this `.SDcols`");
        if (by == null && ColumnChoice.isSelection(j, header)) {
            refuse(joined && (j.calls("!", "-", "(") || !unmatchedKeys.isEmpty()), "this choice of a join's columns");
            List<Integer> kept = ColumnChoice.of(evaluator, j, header, scope);
            return table.with(
                    kept.stream().map(names::get).toList(),
                    rows.project(kept.stream().map(rows.columns()::get).toList()));
        }
        List<Node> keys = by == null ? List.of() : keys(by, header);
        refuse(
                keys.stream().flatMap(key -> key.names(false).stream()).anyMatch(unmatchedKeys::contains),
                "grouping by a key of a join that keeps unmatched rows");
        List<Node> parts = parts(j, keys, header);
        boolean listed = j.calls(".", "list", "lapply") || by != null;
        boolean summary = by != null || parts.stream().anyMatch(Formulas::summarizes);
        refuse(
                parts.isEmpty()
                        || (summary
                                ? parts.stream().noneMatch(Formulas::summarizes)
                                : parts.stream().allMatch(part -> rowWise.constant(part) != null)),
                "`" + j.place().summary() + "`" + (by == null ? "" : " by group"));
        Relation result;
        if (summary) {
            boolean sorted = clauses.get("keyby") != null;
            refuse(
                    by != null
                            && (sorted
                                    ? clauses.get("by") != null
                                    : !rows.order().isEmpty()),
                    "keeping groups in the order of their rows");
            List<Sql> groups = keys.stream()
                    .map(formulas()::of)
                    .map(key -> Sql.of(key.type(), "{0}", key))
                    .toList();
            // In j, a key's name stands for the group's one value, and hides any column or variable of that name.
            List<String> keyNames = by == null
                    ? List.of()
                    : Keys.of(model(), RowChoice.all(header)).table().names();
            refuse(
                    parts.stream().flatMap(part -> part.names(false).stream()).anyMatch(keyNames::contains),
                    "using a group's key in j");
            Formulas ofGroups = formulas().ofGroups();
            result = rows.group(groups, parts.stream().map(ofGroups::of).toList(), !(chosen && listed));
            result = !sorted
                    ? result
                    : result.sort(result.columns().stream()
                            .limit(keys.size())
                            .flatMap(key -> Relation.ordering(key, false, true, product).stream())
                            .toList());
        } else {
            result = rows.project(parts.stream().map(formulas()::of).toList());
        }
        RemoteTable answer = named(result, model().run());
        return listed
                ? answer
                : Vector.of(
                        answer.load(evaluator.job(), summary ? null : "a column outside .() cannot run on the server")
                                .column(0));
    }

    /** Whether a choice of columns goes by their names, numbers or types, and not by a test of their values. */
    private boolean needsNoRows(Node choice, Table header) {
        Node inner = choice.operandOf("!", "-", "(");
        return inner != null
                ? needsNoRows(inner, header)
                : ColumnChoice.isRange(choice, header)
                        || choice.calls("patterns")
                        || (choice instanceof Node.Name test
                                && test.name().matches("is\\.(numeric|integer|double|character|logical)")
                                && rowWise.isBuiltin(test.name()))
                        || rowWise.constant(choice) != null;
    }

    /** Also checks that the translation has arrived at the types that the interpreter does. */
    private RemoteTable named(Relation result, Value model) {
        Value.Items items = Values.items(model);
        refuse(
                !Values.vectors(items).stream()
                        .map(column -> column.type().kind())
                        .toList()
                        .equals(result.columns().stream()
                                .map(column -> column.type().kind())
                                .toList()),
                "`" + node.place().summary() + "`");
        return table.with(Values.columnNames(items), result);
    }

    private List<Node> keys(Node by, Table header) {
        if (by.calls(".", "list")) {
            return TopRows.parts(by);
        }
        boolean range = ColumnChoice.isRange(by, header);
        Vector fixed = range ? null : rowWise.constant(by);
        if (!range && fixed == null) {
            return List.of(by);
        }
        refuse(fixed != null && !fixed.type().isText(), "grouping by a variable's values");
        refuse(fixed != null && !fixed.names().isEmpty(), "renaming keys with c()");
        Table keys = Keys.of(model(), RowChoice.all(header)).table();
        return keys.names().stream()
                .<Node>map(name -> new Node.Name(name, by.place()))
                .toList();
    }

    /** The columns of j, with {@code lapply(.SD, f, ...)} written out. */
    private List<Node> parts(Node j, List<Node> keys, Table header) {
        if (!(j instanceof Node.Call lapply
                && lapply.calls("lapply")
                && rowWise.isBuiltin("lapply")
                && lapply.arguments().size() >= 2
                && lapply.arguments().get(0).value() instanceof Node.Name subset
                && subset.name().equals(".SD")
                && lapply.arguments().get(1).value() instanceof Node.Name function)) {
            return TopRows.parts(j);
        }
        Node chosen = clauses.get(".SDcols");
        List<Integer> positions = chosen != null
                ? ColumnChoice.of(evaluator, chosen, header, scope)
                : header.otherPositions(keys.stream()
                        .flatMap(key -> key.names(false).stream())
                        .map(header::position)
                        .toList());
        return namesAt(positions, j).stream()
                .<Node>map(column -> {
                    List<Node.Argument> arguments = new ArrayList<>(
                            lapply.arguments().subList(2, lapply.arguments().size()));
                    arguments.addFirst(new Node.Argument("", column, j.place()));
                    return new Node.Call(function.name(), arguments, function.place(), j.place());
                })
                .toList();
    }

    private List<Node> namesAt(List<Integer> positions, Node place) {
        return positions.stream()
                .<Node>map(position -> new Node.Name(names.get(position), place.place()))
                .toList();
    }

    /** Only the query changes, never the server's table. */
    private Value update(Node.Call change, @Nullable Node i) {
        if (i != null
                || clauses.grouping() != null
                || change.arguments().size() != 2
                || !change.arguments().stream()
                        .allMatch(argument -> argument.name().isEmpty() && argument.value() != null)
                || !(change.operand(0) instanceof Node.Name target)) {
            throw new NotPushable(":= on some rows, by group or of several columns");
        }
        List<String> newNames = new ArrayList<>(names);
        List<Sql> values = new ArrayList<>(rows.columns());
        Sql value = formulas().of(change.operand(1));
        int position = names.indexOf(target.name());
        if (position < 0) {
            newNames.add(target.name());
            values.add(value);
        } else {
            refuse(value.type().kind() != values.set(position, value).type().kind(), "changing a column's type");
        }
        RemoteTable changed = table.with(newNames, rows.project(values));
        DeferredTables.rebind(node.target(), changed, scope.outer());
        return changed;
    }

    /** The server still drops the rows and the columns that the query is sure not to need. */
    private Rest rest(String reason) {
        Job job = evaluator.job();
        columns.clear();
        IntStream.range(0, table.names().size())
                .forEach(k -> columns.putIfAbsent(
                        table.names().get(k), table.relation().columns().get(k)));
        Relation fewer = table.relation();
        for (Node test : rowWise.canDropRowsFirst(clauses, node)
                ? RowWise.conjuncts(requireNonNull(clauses.get("i")))
                : List.<Node>of()) {
            try {
                fewer = rowWise.constant(test) == null ? fewer.filter(formulas().test(test)) : fewer;
            } catch (NotPushable e) {
                // It is applied here, with all the others.
            }
        }
        List<Integer> used = usedColumns();
        RemoteTable needed = table.with(
                used.stream().map(table.names()::get).toList(),
                fewer.project(used.stream().map(fewer.columns()::get).toList()));
        if (other != null) {
            scope.assign(
                    OTHER, other instanceof Deferred deferred ? new Value.Rows(deferred.load(job, reason)) : other);
        }
        return new Rest(needed.load(job, reason), node, other == null ? scope.outer() : scope);
    }

    private List<Integer> usedColumns() {
        Node j = clauses.get("j");
        Node by = clauses.grouping();
        List<String> mentioned = node.names(true);
        List<Integer> all = table.header().otherPositions(List.of());
        boolean onlyByName = j != null
                && j.calls(".", "list")
                && clauses.get("on") == null
                && Stream.of(".SD", "get", "mget").noneMatch(mentioned::contains)
                && clauses.get(".SDcols") == null
                && (by == null
                        || TopRows.parts(by).stream()
                                .allMatch(key -> !key.calls(":") && rowWise.constant(key) == null));
        List<Integer> named = all.stream()
                .filter(position -> mentioned.contains(table.names().get(position)))
                .toList();
        return onlyByName && !named.isEmpty() ? named : all;
    }

    private static void refuse(boolean refused, String part) {
        if (refused) {
            throw new NotPushable(part);
        }
    }
}
