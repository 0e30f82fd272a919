package furrow.engine.exec;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.DataType;
import furrow.engine.exec.Binder.Operand;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.remote.RemoteTable;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds one {@code DT[i, j, by]} to a plan. What has no form there is left to a {@link Query}, on the rows planned so far. */
final class QueryBinder {
    private final Evaluator evaluator;
    private final Node.Index node;
    private final Clauses clauses;
    private final Plan input;
    private final Scope outer;
    private final Scope scope;
    private final FormulaBinder formulas;

    QueryBinder(Evaluator evaluator, Node.Index node, Plan input, Scope outer) {
        this.evaluator = evaluator;
        this.node = node;
        this.input = input;
        this.outer = outer;
        scope = outer.forQuery();
        clauses = new Clauses(node);
        formulas = new FormulaBinder(evaluator, node, scope, input.schema(), input.schema()::position);
    }

    Operand bind() {
        Operand bound = null;
        if (clauses.isUpdate()) {
            bound = input instanceof Plan.Remote ? Binder.attempt(evaluator, this::updateOnServer) : null;
        } else if (!Indexing.runsForEachGroup(node, input.schema(), scope) && !seesUnchosenRows()) {
            if (clauses.get("on") != null) {
                bound = new LookupBinder(evaluator, node, input, scope, formulas).bind();
            } else if (Stream.of("nomatch", "mult", "roll", "allow.cartesian")
                    .allMatch(name -> clauses.get(name) == null)) {
                bound = select();
            }
        }
        return bound != null ? bound : interpret(input, node);
    }

    /** What each row must pass, row by row, for the query to see it at all. */
    List<Formula> conditions() {
        Node i = clauses.get("i");
        boolean filters = i != null && !clauses.isUpdate() && clauses.get("on") == null && !seesUnchosenRows();
        return filters && Binder.attempt(evaluator, () -> choose(requireNonNull(i))) instanceof Plan.Filter filter
                ? filter.condition().split("&")
                : List.of();
    }

    boolean sorts() {
        return isOrder(clauses.get("i"));
    }

    private @Nullable Operand select() {
        Node i = clauses.get("i");
        ResultBinder results = new ResultBinder(evaluator, node, input, scope, formulas);
        Function<Plan, Operand> result = Binder.attempt(evaluator, results::bind);
        LeadingRows leading = result == null && isOrder(i) ? Binder.attempt(evaluator, results::leadingRows) : null;
        if (result == null && leading == null && input instanceof Plan.Scan) {
            return null;
        }
        Plan rows = i == null ? input : Binder.attempt(evaluator, () -> choose(i));
        if (rows == null) {
            Long count = input instanceof Plan.Scan
                    ? null
                    : Binder.attempt(evaluator, () -> LeadingRows.lastOf(requireNonNull(i), formulas, scope));
            return count == null ? null : interpret(new Plan.Limit(input, 0, count, List.of()), node);
        }
        if (result != null) {
            return result.apply(rows);
        }
        return interpret(
                leading == null ? rows : new Plan.Limit(rows, 0, leading.rows(), leading.groups()),
                i == null ? node : keepingAll(i));
    }

    private Plan choose(Node i) {
        if (isOrder(i)) {
            List<Plan.Sort.Key> keys = new ArrayList<>();
            for (Node.Argument argument : ((Node.Call) i).arguments()) {
                Unbound.unless(argument.name().isEmpty() && argument.value() != null);
                // The minus is read, not computed, because text has no negative.
                Node negated = requireNonNull(argument.value()).operandOf("-");
                keys.add(new Plan.Sort.Key(
                        onColumns(negated == null ? argument.value() : negated), negated != null, false));
            }
            Unbound.unless(!keys.isEmpty());
            return new Plan.Sort(input, keys, i.place());
        }
        Unbound.unless(clauses.variableInI(scope) == null && formulas.isOnOwnColumns(i));
        Formula condition = onColumns(i);
        // Before numbers, a ! means all other rows.
        Node negated = i.operandOf("!");
        Unbound.unless(condition.type().equals(DataType.LOGICAL)
                && (negated == null
                        || !(condition instanceof Formula.Call not)
                        || not.arguments().getFirst().type().equals(DataType.LOGICAL)));
        return new Plan.Filter(input, condition);
    }

    private Formula onColumns(Node expression) {
        Formula formula = formulas.ofRows(expression);
        Unbound.unless(!(formula instanceof Formula.Fixed));
        return formula;
    }

    private boolean isOrder(@Nullable Node i) {
        return i != null && i.calls("order") && FormulaBinder.isBuiltin("order", scope);
    }

    /** Row numbers, and a test in {@code .SDcols}, are those of the whole table. */
    private boolean seesUnchosenRows() {
        return clauses.get("which") != null
                || clauses.isEachI()
                || node.arguments().stream()
                        .anyMatch(argument -> argument.value() != null
                                && argument.value().names(false).contains(".I"))
                || !ColumnChoice.isBlind(clauses.get(".SDcols"), scope);
    }

    /** Only the query changes, never the server's table. */
    private Operand updateOnServer() {
        Node.Call change = (Node.Call) requireNonNull(clauses.get("j"));
        Unbound.unless(node.arguments().stream()
                                .filter(argument -> argument.value() != null)
                                .count()
                        == 1
                && change.arguments().size() == 2
                && change.arguments().stream()
                        .allMatch(argument -> argument.name().isEmpty() && argument.value() != null));
        if (!(change.operand(0) instanceof Node.Name target)) {
            throw new Unbound();
        }
        Table schema = input.schema();
        List<String> names = new ArrayList<>(schema.names());
        List<Formula> values = new ArrayList<>();
        schema.otherPositions(List.of()).forEach(position -> values.add(formulas.reference(position, change)));
        Formula value = formulas.ofRows(change.operand(1));
        int position = schema.position(target.name());
        if (position < 0) {
            names.add(target.name());
            values.add(value);
        } else {
            Unbound.unless(
                    value.type().kind() == values.set(position, value).type().kind());
        }
        RemoteTable changed =
                PlanRunner.onServer(evaluator, ResultBinder.project(input, names, values, change.place()));
        Unbound.unless(changed != null);
        CallSite.rebind(node.target(), requireNonNull(changed), scope);
        return Binder.operand(changed);
    }

    /** The same query with {@code TRUE} for its i, which is not the same as having none. */
    private Node.Index keepingAll(Node i) {
        return clauses.withI(node, new Node.Literal(Lexer.tokens("TRUE").getFirst(), i.place()));
    }

    private Operand interpret(Plan rows, Node.Index query) {
        String reason = "`" + node.place().summary() + "` cannot run on the server";
        Table table = PlanRunner.rows(evaluator, scope, rows, rows.isRemote() ? namedColumns() : null, reason);
        return Binder.operand(Indexing.apply(evaluator, query, new Value.Rows(table), outer));
    }

    /** The columns that the query names, if it is sure to use no others; else null. */
    private @Nullable BitSet namedColumns() {
        Node j = clauses.get("j");
        Node by = clauses.grouping();
        List<String> mentioned = node.arguments().stream()
                .map(Node.Argument::value)
                .filter(Objects::nonNull)
                .flatMap(part -> part.names(true).stream())
                .toList();
        boolean onlyByName = j != null
                && j.calls(".", "list")
                && Stream.of("on", "with", ".SDcols").allMatch(name -> clauses.get(name) == null)
                && (clauses.get("i") == null
                        || isOrder(clauses.get("i"))
                        || formulas.isOnOwnColumns(requireNonNull(clauses.get("i"))))
                && Stream.of(".SD", "get", "mget").noneMatch(mentioned::contains)
                && (by == null
                        || Clauses.items(by).stream()
                                .allMatch(key -> !key.calls(":", "c") && formulas.isOnOwnColumns(key)));
        BitSet named = new BitSet();
        mentioned.stream()
                .mapToInt(input.schema()::position)
                .filter(position -> position >= 0)
                .forEach(named::set);
        return onlyByName ? named : null;
    }
}
