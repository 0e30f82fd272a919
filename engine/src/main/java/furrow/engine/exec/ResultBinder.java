package furrow.engine.exec;

import static java.util.Objects.requireNonNull;

import furrow.engine.exec.Binder.Operand;
import furrow.engine.exec.Binder.Planned;
import furrow.engine.function.Values;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Schemas;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Place;
import furrow.engine.table.Table;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Binds the {@code j} and the {@code by} of a query, or throws {@link Unbound}. */
final class ResultBinder {
    /** Binding more would take longer than any rule could save. */
    private static final int MOST_LOCAL_COLUMNS = 256;

    private final Evaluator evaluator;
    private final Clauses clauses;
    private final Scope scope;
    private final FormulaBinder formulas;
    private final Table schema;
    private final boolean remote;

    private record Named(String name, Node node) {}

    private record Keyed(List<String> names, List<Formula> formulas) {}

    ResultBinder(Evaluator evaluator, Node.Index query, Plan input, Scope scope, FormulaBinder formulas) {
        this(evaluator, query, input.schema(), input.isRemote(), scope, formulas);
    }

    /** {@code schema} has the columns that j can choose from. Formulas may know more. */
    ResultBinder(
            Evaluator evaluator, Node.Index query, Table schema, boolean remote, Scope scope, FormulaBinder formulas) {
        this.evaluator = evaluator;
        this.schema = schema;
        this.remote = remote;
        this.scope = scope;
        this.formulas = formulas;
        clauses = new Clauses(query);
    }

    /** What the query makes of its chosen rows. */
    Function<Plan, Operand> bind() {
        Node j = clauses.get("j");
        Node by = clauses.grouping();
        Unbound.unless(clauses.get("with") == null);
        if (j == null) {
            Unbound.unless(by == null && clauses.get(".SDcols") == null);
            return Planned::new;
        }
        if (ColumnChoice.isSelection(j, schema)) {
            Unbound.unless(by == null && clauses.get(".SDcols") == null && FormulaBinder.isHarmless(j, scope));
            return selection(j);
        }
        Keyed keys = keys();
        List<Named> items = items(j, keys);
        List<String> names = Values.columnNames(items.stream().map(Named::name).toList());
        boolean listed = by != null || j.calls(".", "list", "lapply");
        Binder binder = new Binder(evaluator, scope);
        if (by == null && items.stream().noneMatch(item -> formulas.summarizes(item.node))) {
            Unbound.unless(listed || remote);
            List<Formula> values =
                    items.stream().map(item -> formulas.ofRows(item.node)).toList();
            Unbound.unless(!values.stream().allMatch(Formula.Fixed.class::isInstance));
            return rows -> listed
                    ? new Planned(project(rows, names, values, j.place()))
                    : binder.column(
                            project(rows, names, values, j.place()), "a column outside .() cannot run on the server");
        }
        // In j, a key's name stands for the group's one value, and hides any column or variable of that name.
        Unbound.unless(
                items.stream().flatMap(item -> item.node.names(false).stream()).noneMatch(keys.names::contains)
                        && (by == null || !j.names(true).contains("get")));
        List<Formula> values =
                items.stream().map(item -> formulas.ofGroups(item.node)).toList();
        Unbound.unless(!values.stream().allMatch(Formula.Fixed.class::isInstance));
        boolean sorted = by != null && clauses.get("by") == null;
        Table result = Schemas.of(
                        Stream.concat(keys.names.stream(), names.stream()).toList(),
                        Stream.concat(keys.formulas.stream(), values.stream())
                                .map(Formula::type)
                                .toList())
                .keyedBy(sorted || !schema.key().isEmpty() ? keys.names : List.of());
        // As in data.table, a list computed from no chosen rows has no rows, even if it only counts them.
        boolean evenIfEmpty = !listed || clauses.get("i") == null;
        return rows -> {
            Plan groups = new Plan.Aggregate(rows, keys.formulas, values, sorted, evenIfEmpty, result, j.place());
            return listed ? new Planned(groups) : binder.column(groups, null);
        };
    }

    /** How many rows of each group j can see, as in {@code head(x, 2)}. */
    LeadingRows leadingRows() {
        Unbound.unless(clauses.get("j") != null && clauses.get("with") == null);
        List<Formula> keys = keys().formulas;
        Unbound.unless(keys.stream().allMatch(Formula.Reference.class::isInstance));
        return LeadingRows.of(
                requireNonNull(clauses.get("j")),
                keys.stream().flatMapToInt(Formula::columns).boxed().toList(),
                formulas,
                scope);
    }

    static Plan project(Plan rows, List<String> names, List<Formula> values, Place place) {
        Table result = Schemas.of(names, values.stream().map(Formula::type).toList());
        boolean keyed = !rows.schema().key().isEmpty() && !names.isEmpty();
        return new Plan.Project(rows, values, result.keyedBy(keyed ? names : List.of()), place);
    }

    private Function<Plan, Operand> selection(Node j) {
        // After a join, leaving out is about the columns of the outer table alone.
        Unbound.unless(clauses.get("on") == null || ColumnChoice.excluded(j) == null);
        Unbound.unless(remote
                || (schema.width() <= MOST_LOCAL_COLUMNS
                        && schema.indices().size() <= (schema.key().isEmpty() ? 0 : 1)));
        List<Integer> kept = ColumnChoice.of(evaluator, j, schema, scope);
        Unbound.unless(!kept.isEmpty());
        return rows -> new Planned(project(
                rows,
                kept.stream().map(schema.names()::get).toList(),
                kept.stream()
                        .<Formula>map(position -> formulas.reference(position, j))
                        .toList(),
                j.place()));
    }

    private Keyed keys() {
        Node by = clauses.grouping();
        if (by == null) {
            return new Keyed(List.of(), List.of());
        }
        Unbound.unless(clauses.get("by") == null || clauses.get("keyby") == null);
        List<Integer> positions;
        if (ColumnChoice.isRange(by, schema)) {
            positions = ColumnChoice.of(evaluator, by, schema, scope);
        } else if (formulas.isOnOwnColumns(by)) {
            List<Named> keys = listed(by, "");
            List<Formula> values =
                    keys.stream().map(key -> formulas.ofRows(key.node)).toList();
            Unbound.unless(values.stream().noneMatch(Formula.Fixed.class::isInstance));
            return new Keyed(
                    Values.distinctNames(keys.stream()
                            .map(key -> key.name.isEmpty() ? Labels.ofKey(key.node, clauses.get("j")) : key.name)
                            .toList()),
                    values);
        } else if (formulas.fixed(by) instanceof Vector names
                && names.type().isText()
                && names.names().isEmpty()
                && names.groups().count() == 1) {
            positions = Values.texts(evaluator.builder("", by.place()), names).stream()
                    .map(schema::position)
                    .toList();
        } else {
            throw new Unbound();
        }
        Unbound.unless(!positions.isEmpty() && !positions.contains(-1));
        return new Keyed(
                Values.distinctNames(positions.stream().map(schema.names()::get).toList()),
                positions.stream()
                        .<Formula>map(position -> formulas.reference(position, by))
                        .toList());
    }

    /** The columns of j, with {@code lapply(.SD, f, ...)} written out. */
    private List<Named> items(Node j, Keyed keys) {
        if (!j.calls("lapply")) {
            Unbound.unless(clauses.get(".SDcols") == null);
            return listed(Labels.inJ(j, false), Labels.of(j));
        }
        List<Node.Argument> arguments = ((Node.Call) j).arguments();
        if (!(arguments.size() >= 2
                && arguments.stream()
                        .limit(2)
                        .allMatch(argument -> argument.name().isEmpty())
                && arguments.get(0).value() instanceof Node.Name subset
                && subset.name().equals(".SD")
                && arguments.get(1).value() instanceof Node.Name function
                && FormulaBinder.isBuiltin("lapply", scope)
                && schema.position(function.name()) < 0
                && scope.find(function.name()) == null
                && clauses.get("on") == null
                && (remote || schema.width() <= MOST_LOCAL_COLUMNS))) {
            throw new Unbound();
        }
        Set<String> used = new HashSet<>(keys.names);
        keys.formulas.stream()
                .flatMapToInt(Formula::columns)
                .forEach(position -> used.add(schema.names().get(position)));
        List<Named> items = new ArrayList<>();
        for (int position : ColumnChoice.ofSubset(evaluator, clauses.get(".SDcols"), schema, used, scope)) {
            String name = schema.names().get(position);
            Unbound.unless(schema.position(name) == position);
            List<Node.Argument> own = new ArrayList<>(arguments.subList(2, arguments.size()));
            own.addFirst(new Node.Argument("", new Node.Name(name, j.place()), j.place()));
            items.add(new Named(name, new Node.Call(function.name(), own, function.place(), j.place())));
        }
        Unbound.unless(!items.isEmpty());
        return items;
    }

    /** The items of {@code .(...)}, or a lone one under a name. */
    private List<Named> listed(Node node, String loneName) {
        if (!(node instanceof Node.Call list && list.calls(".", "list"))) {
            return List.of(new Named(loneName, node));
        }
        Unbound.unless(FormulaBinder.isBuiltin(list.function(), scope)
                && !list.arguments().isEmpty()
                && list.arguments().stream().allMatch(argument -> argument.value() != null));
        return list.arguments().stream()
                .map(argument -> new Named(argument.name(), requireNonNull(argument.value())))
                .toList();
    }
}
