package furrow.engine.exec;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Argument;
import furrow.engine.function.Builtin;
import furrow.engine.function.Invocation;
import furrow.engine.function.Matching;
import furrow.engine.function.Pairing;
import furrow.engine.function.Registry;
import furrow.engine.io.StoreView;
import furrow.engine.join.Join;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Schemas;
import furrow.engine.remote.RemoteTable;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.table.Table;
import furrow.engine.value.Constant;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes one plan of the brackets and the calls of {@code merge}, {@code head} and {@code nrow} that hand a table on to each
 * other. Any other use of a table runs its plan, and a new one starts from the result.
 */
final class Binder {
    private static final Set<String> FUNCTIONS = Set.of("merge", "head", "nrow");
    private static final int HEAD_ROWS = 6;

    private final Evaluator evaluator;
    private final Scope scope;

    /** What a piece of a statement has become. */
    sealed interface Operand {}

    record Planned(Plan plan) implements Operand {}

    record Computed(Value value) implements Operand {}

    Binder(Evaluator evaluator, Scope scope) {
        this.evaluator = evaluator;
        this.scope = scope;
    }

    /** Whether a node may be more than a name for a table. A trial run has no rows to save, and so makes no plans. */
    static boolean takes(Node node, Evaluator evaluator, Scope scope) {
        return evaluator.trial() == null
                && (node instanceof Node.Index
                        || (node instanceof Node.Call call
                                && FUNCTIONS.contains(call.function())
                                && FormulaBinder.isBuiltin(call.function(), scope)));
    }

    Value evaluate(Node node) {
        return finish(bind(node));
    }

    Operand bind(Node node) {
        Operand bound = bindLeavingStores(node);
        return bound instanceof Planned(Plan.Scan(Table table)) ? operand(Stores.fixed(new Value.Rows(table))) : bound;
    }

    private Operand bindLeavingStores(Node node) {
        Node inner = node.operandOf("(");
        if (inner != null) {
            return bindLeavingStores(inner);
        }
        if (!takes(node, evaluator, scope)) {
            return operand(evaluator.evaluateDeferring(node, scope));
        }
        try {
            return node instanceof Node.Index index ? brackets(index) : call((Node.Call) node);
        } catch (FurrowException e) {
            throw QueryException.at(node.place(), e);
        }
    }

    private Operand brackets(Node.Index index) {
        return switch (bindLeavingStores(index.target())) {
            case Planned(Plan.Scan(Table table))
            when table.store() instanceof StoreView store -> Stores.query(evaluator, index, store, scope);
            case Planned(Plan plan) -> new QueryBinder(evaluator, index, plan, scope).bind();
            case Computed(Value value) -> operand(Indexing.apply(evaluator, index, value, scope));
        };
    }

    static Operand operand(Value value) {
        return switch (value) {
            case Value.Rows(Table table) -> new Planned(new Plan.Scan(table));
            case RemoteTable remote -> new Planned(new Plan.Remote(remote, remote.header()));
            default -> new Computed(value);
        };
    }

    /** Runs a plan, unless it is a query that can stay on its server. */
    Value finish(Operand operand) {
        return switch (operand) {
            case Planned(Plan plan) -> PlanRunner.answer(evaluator, scope, plan);
            case Computed(Value value) -> value;
        };
    }

    /** What can be bound, or null if the interpreter must see to it, be it only to report a mistake in its own words. */
    static <T> @Nullable T attempt(Evaluator evaluator, Supplier<T> binding) {
        try {
            return binding.get();
        } catch (Unbound | FurrowException _) {
            evaluator.job().monitor().checkCancelled();
            return null;
        }
    }

    private Operand call(Node.Call call) {
        Builtin function = requireNonNull(Registry.function(call.function()));
        List<Argument> arguments =
                evaluator.calls().arguments(call, scope, value -> evaluator.read(value, call.place()));
        Matching matching = Matching.of(function.name(), function.parameters(), arguments);
        List<Argument> tables = new ArrayList<>();
        List<Operand> operands = new ArrayList<>();
        for (String parameter : call.calls("merge") ? List.of("x", "y") : List.of("x")) {
            Argument table = matching.named().get(parameter);
            if (table != null) {
                tables.add(table);
                operands.add(table.node() == null ? operand(table.value()) : bind(table.node()));
            }
        }
        List<Plan> plans = operands.stream()
                .filter(Planned.class::isInstance)
                .map(operand -> ((Planned) operand).plan)
                .toList();
        Operand planned = plans.isEmpty() || plans.size() < operands.size()
                ? null
                : switch (function.name()) {
                    case "head" -> head(plans.getFirst(), matching.named().get("n"));
                    case "nrow" -> count(plans.getFirst(), call.place());
                    default -> plans.size() == 2 ? merge(function, arguments, tables, plans, call.place()) : null;
                };
        if (planned != null) {
            return planned;
        }
        List<Value> values = operands.stream()
                .map(operand -> evaluator.read(finish(operand), call.place()))
                .toList();
        return operand(evaluator.calls().apply(function, replaced(arguments, tables, values), call.place(), scope));
    }

    private static @Nullable Operand head(Plan table, @Nullable Argument n) {
        if (table instanceof Plan.Scan) {
            return null;
        }
        long rows = n == null ? HEAD_ROWS : rowCount(n.value());
        return rows < 0 ? null : new Planned(new Plan.Limit(table, 0, rows, List.of()));
    }

    /** A whole number that is known and not negative; else -1. */
    static long rowCount(Value value) {
        Constant count = value instanceof Vector vector ? vector.constant() : null;
        return count != null && count.type().isNumber() && count.number() >= 0 && count.number() % 1 == 0
                ? (long) count.number()
                : -1;
    }

    private @Nullable Operand count(Plan table, Place place) {
        if (table instanceof Plan.Scan) {
            return null;
        }
        Table schema = Schemas.of(List.of("N"), List.of(DataType.INTEGER));
        return column(
                new Plan.Aggregate(table, List.of(), List.of(new Formula.Count(place)), false, true, schema, place),
                null);
    }

    /** The only column of a plan, as a vector. {@code reason} says why it may not be long on a server. */
    Operand column(Plan plan, @Nullable String reason) {
        return new Computed(
                Vector.of(PlanRunner.rows(evaluator, scope, plan, null, reason).column(0)));
    }

    private Operand merge(
            Builtin function, List<Argument> arguments, List<Argument> tables, List<Plan> written, Place place) {
        Matching matching = Matching.of(function.name(), function.parameters(), arguments);
        boolean namesKeys = matching.named().containsKey("by")
                || (matching.named().containsKey("by.x") && matching.named().containsKey("by.y"));
        // Otherwise the tables' own keys decide, which are known only once they are made.
        List<Plan> sides = written.stream()
                .map(side -> namesKeys || side instanceof Plan.Remote
                        ? side
                        : new Plan.Scan(
                                PlanRunner.rows(evaluator, scope, side, null, "merge cannot run on the server")))
                .toList();
        List<Value> schemas =
                sides.stream().<Value>map(side -> new Value.Rows(side.schema())).toList();
        Pairing pairing = Pairing.ofMerge(
                new Invocation(new CallSite(evaluator, scope), function, replaced(arguments, tables, schemas), place));
        return new Planned(join(evaluator, sides.getFirst(), sides.getLast(), pairing, "merge", place));
    }

    static Plan join(Evaluator evaluator, Plan left, Plan right, Pairing pairing, String name, Place place) {
        List<DataType> types = pairing.types(evaluator.typist().builder(name, place), left.schema(), right.schema());
        List<String> key = pairing.order() == Pairing.Order.BY_KEY
                ? pairing.names().subList(0, pairing.leftKeys().size())
                : List.of();
        return new Plan.Join(
                left,
                right,
                pairing,
                List.of(),
                Join.Matches.ALL,
                Schemas.of(pairing.names(), types).keyedBy(key),
                place);
    }

    private static List<Argument> replaced(List<Argument> arguments, List<Argument> some, List<Value> values) {
        return arguments.stream()
                .map(argument -> some.contains(argument)
                        ? new Argument(argument.name(), argument.node(), () -> values.get(some.indexOf(argument)))
                        : argument)
                .toList();
    }
}
