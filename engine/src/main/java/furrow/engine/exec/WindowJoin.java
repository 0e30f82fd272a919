package furrow.engine.exec;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.function.Builtin;
import furrow.engine.function.Casts;
import furrow.engine.function.Choices;
import furrow.engine.function.Invocation;
import furrow.engine.function.RangeAggregates;
import furrow.engine.function.Registry;
import furrow.engine.function.Values;
import furrow.engine.group.Groups;
import furrow.engine.join.Condition;
import furrow.engine.join.Join;
import furrow.engine.join.Partners;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.RowSet;
import furrow.engine.kernel.Tables;
import furrow.engine.kernel.Within;
import furrow.engine.plan.Schemas;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Place;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Builder;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@code x[i, j, on = ..., by = .EACHI]} for a range on one column, if j uses the columns of x only inside aggregates.
 * Each of those is then a statistic of frames, and the pairs are never listed.
 */
final class WindowJoin {
    private static final Column NO_ROW = ConstantColumn.missing(DataType.INTEGER);
    private static final Set<String> OF_PAIRS = Set.of(".SD", ".I");

    private final Query query;
    private final Evaluator evaluator;
    private final Job job;
    private final Table i;
    private final List<On> on;
    private final List<Condition> conditions;

    /** A join that says what each name stands for. */
    private final RowChoice model;

    /** By the name that stands for each in j. No one can type those. */
    private final Map<String, Node.Call> aggregates = new LinkedHashMap<>();

    private WindowJoin(Query query, Value given) {
        this.query = query;
        evaluator = query.evaluator;
        job = query.builder.job();
        i = Values.table(query.builder, given);
        on = On.of(query, i, Lookup.isUnnamed(given));
        Unbound.unless(on.stream().anyMatch(part -> part.operator() != Condition.Operator.EQUAL));
        conditions = Lookup.conditions(query, i, on);
        model = rows(NO_ROW, NO_ROW);
    }

    /** Null if the pairs are needed, be it only to report a mistake. */
    static @Nullable Value attempt(Query query, Value given, Node j) {
        Clauses clauses = query.clauses;
        boolean possible = clauses.isEachI()
                && !(given instanceof Vector)
                && query.evaluator.trial() == null
                && Stream.of("mult", "roll", "with").allMatch(name -> clauses.get(name) == null)
                && isHarmless(j, query.scope)
                && isHarmless(requireNonNullElse(clauses.get("on"), j), query.scope);
        return possible ? Binder.attempt(query.evaluator, () -> new WindowJoin(query, given).run(j)) : null;
    }

    /** Whether it may be evaluated again. What a block in j assigns stays in j. */
    private static boolean isHarmless(Node node, Scope scope) {
        return node instanceof Node.Block block
                ? block.statements().stream()
                        .allMatch(part -> isHarmless(part instanceof Node.Assign assign ? assign.value() : part, scope))
                : FormulaBinder.isHarmless(node, scope);
    }

    private Value run(Node j) {
        Unbound.unless(!ColumnChoice.isSelection(j, model.view()) && query.table.rows() > 0);
        Node rest = withoutAggregates(Labels.inJ(j, true));
        // An aggregate is computed ahead of the statements before it.
        Unbound.unless(
                aggregates.values().stream().allMatch(call -> Collections.disjoint(call.names(true), j.assigned())));
        Partners all = Join.partners(job, conditions);
        Unbound.unless(all != null);
        boolean sorted = query.sortsGroups();
        Column iRows = shownRows(requireNonNull(all), sorted);
        Unbound.unless(iRows.rows() > 0);
        Partners partners = all.of(iRows);
        RowChoice rows = rows(ConstantColumn.missing(DataType.INTEGER).repeated(iRows.rows()), iRows);
        Table keyColumns = requireNonNull(rows.lookup()).keys();
        Keys keys =
                new Keys(keyColumns, Groups.each(iRows.rows()), Set.copyOf(keyColumns.names()), sorted, true, false);
        Frame frame = query.frame(rows, keys);
        Vector sizes = Vector.of(partners.sizes(), keys.groups());
        frame.define(".N", () -> sizes);
        aggregates.forEach((name, call) -> {
            Vector values = aggregate(call, partners, sizes);
            frame.define(name, () -> values);
        });
        return query.result(j, evaluator.evaluate(rest, frame), rows, keys);
    }

    /** The rows of i that the result has, in its order. */
    private Column shownRows(Partners partners, boolean sorted) {
        Column rows = query.dropsUnmatched()
                ? RowSet.where(job, DerivedColumn.of(DataType.LOGICAL, new Within(1, Long.MAX_VALUE), partners.sizes()))
                : new SequenceColumn(0, i.rows());
        if (!sorted) {
            return rows;
        }
        List<Column> keys = conditions.stream()
                .map(condition -> GatheredColumn.of(condition.i(), rows))
                .toList();
        return Columns.flatten(job, GatheredColumn.of(rows, Sort.order(job, SortKey.ascending(keys))));
    }

    private Vector aggregate(Node.Call call, Partners partners, Vector sizes) {
        Table columns = columnsOfX(call);
        // A row without a match is a group of one missing row, which the aggregate itself is asked about.
        Value ofNone = evaluator.evaluate(call, frameOf(Tables.select(job, columns, NO_ROW)));
        Unbound.unless(ofNone instanceof Vector single && single.isScalar());
        Vector unmatched = new Vector(((Vector) ofNone).expression(), Groups.single(1));
        Frame frame = frameOf(new Table(
                columns.names(),
                columns.columns().stream().map(partners::laidOut).toList()));
        Invocation invocation = new Invocation(
                new CallSite(evaluator, frame),
                requireNonNull(Registry.function(call.function())),
                evaluator.calls().arguments(call, frame, value -> value),
                call.place());
        try (Job.Step step = job.step(call.function() + " of ranges")) {
            step.rows(partners.order().rows(), sizes.rows());
            Vector values = RangeAggregates.of(invocation, partners);
            Unbound.unless(values != null && values.type().equals(unmatched.type()));
            Builder quiet = query.builder.quietly();
            Vector own = Vector.of(quiet.lazy(requireNonNull(values)), sizes.groups());
            return Choices.choose(quiet, Casts.logical(quiet, sizes), own, unmatched);
        }
    }

    private Frame frameOf(Table columns) {
        return Frame.of(query.scope, query.builder, columns, Groups.single(columns.rows()));
    }

    /** The same node with a name in the place of each aggregate of x. What is left must do without the columns of x. */
    private Node withoutAggregates(Node node) {
        return switch (node) {
            case Node.Literal _ -> node;
            case Node.Name name -> {
                Unbound.unless(!OF_PAIRS.contains(name.name()) && columnOfX(name.name()) == null);
                yield node;
            }
            case Node.Block(List<Node> statements, Place place) ->
                new Node.Block(statements.stream().map(this::withoutAggregates).toList(), place);
            case Node.Assign(Node.Name target, String operator, Node value, Place place) ->
                new Node.Assign(target, operator, withoutAggregates(value), place);
            case Node.Call call when isOverSubset(call) -> withoutAggregates(spelledOut(call));
            case Node.Call call
            when isBuiltin(call)
                    && RangeAggregates.has(call.function())
                    && columnsOfX(call).width() > 0 -> {
                requireRowByRow(call);
                String name = "`" + aggregates.size() + "`";
                aggregates.put(name, call);
                yield new Node.Name(name, call.place());
            }
            case Node.Call call -> {
                Builtin function = isBuiltin(call) ? Registry.function(call.function()) : null;
                Unbound.unless(function == null || function.nature() != Builtin.Nature.QUOTING);
                List<Node.Argument> arguments = call.arguments().stream()
                        .map(argument -> argument.value() == null
                                ? argument
                                : new Node.Argument(
                                        argument.name(), withoutAggregates(argument.value()), argument.place()))
                        .toList();
                yield new Node.Call(call.function(), arguments, call.head(), call.place());
            }
            default -> throw new Unbound();
        };
    }

    /** The arguments are computed once for each row of x, matched or not. So they must not count the texts that they lose. */
    private void requireRowByRow(Node.Call call) {
        Table columns = columnsOfX(call);
        Unbound.unless(
                call.names(false).stream().allMatch(name -> columns.position(name) >= 0 || model.column(name) == null));
        Unbound.unless(columns.columns().stream()
                        .noneMatch(column -> column.type().isText())
                || call.names(true).stream()
                        .map(Registry::function)
                        .noneMatch(function -> function != null && function.reach() == Builtin.Reach.CONVERSION));
        FormulaBinder formulas =
                new FormulaBinder(evaluator, query.node, query.scope, Schemas.of(columns), columns::position);
        for (Node.Argument argument : call.arguments()) {
            Unbound.unless(argument.value() != null);
            formulas.ofRows(requireNonNull(argument.value()));
        }
    }

    /** Whether this is {@code lapply(.SD, name, ...)}. */
    private boolean isOverSubset(Node.Call call) {
        List<Node.Argument> arguments = call.arguments();
        return call.calls("lapply")
                && isBuiltin(call)
                && arguments.size() >= 2
                && arguments.get(0).value() instanceof Node.Name subset
                && subset.name().equals(".SD")
                && arguments.get(1).value() instanceof Node.Name;
    }

    /** A list with a call for each column of {@code .SD}. */
    private Node spelledOut(Node.Call lapply) {
        Place place = lapply.place();
        Set<String> keys = Set.copyOf(requireNonNull(model.lookup()).keys().names());
        List<Node.Argument> items = new ArrayList<>();
        for (int position :
                ColumnChoice.ofSubset(evaluator, query.clauses.get(".SDcols"), query.table, keys, query.scope)) {
            String name = model.view().names().get(position);
            Unbound.unless(columnOfX(name) != null);
            List<Node.Argument> arguments = new ArrayList<>(lapply.arguments());
            Node.Name function = (Node.Name) requireNonNull(arguments.remove(1).value());
            arguments.set(0, new Node.Argument("", new Node.Name(name, place), place));
            items.add(
                    new Node.Argument(name, new Node.Call(function.name(), arguments, function.place(), place), place));
        }
        return new Node.Call(".", items, lapply.head(), place);
    }

    private boolean isBuiltin(Node.Call call) {
        return FormulaBinder.isBuiltin(call.function(), query.scope);
    }

    private Table columnsOfX(Node node) {
        List<String> names = node.names(false).stream()
                .distinct()
                .filter(name -> columnOfX(name) != null)
                .toList();
        return new Table(
                names,
                names.stream().map(name -> requireNonNull(columnOfX(name))).toList());
    }

    /** The column of x whose matching values a name stands for, or null. */
    private @Nullable Column columnOfX(String name) {
        Lookup lookup = requireNonNull(model.lookup());
        if (model.column(name) == null || lookup.keys().position(name) >= 0 || lookup.isFromI(name, model.view())) {
            return null;
        }
        int position = model.view().position(name) >= 0
                ? model.view().position(name)
                : query.table.position(name.substring(2));
        return position < 0 ? null : query.table.column(position);
    }

    private RowChoice rows(Column xRows, Column iRows) {
        return Lookup.rows(query, i, on, conditions, new Join.Pairs(xRows, iRows));
    }
}
