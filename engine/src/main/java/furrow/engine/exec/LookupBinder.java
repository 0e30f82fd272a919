package furrow.engine.exec;

import static java.util.Objects.requireNonNull;

import furrow.engine.exec.Binder.Operand;
import furrow.engine.exec.Binder.Planned;
import furrow.engine.function.Pairing;
import furrow.engine.function.Pairing.Origin;
import furrow.engine.function.Pairing.Side;
import furrow.engine.join.Condition;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Schemas;
import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds {@code x[i, on = ...]} for a table in i and equal keys. The left side of the join is i, whose order it keeps. */
final class LookupBinder {
    /** Stands for the table in {@code i}, once that is made. No one can type this name. */
    private static final String OTHER = "`i`";

    private final Evaluator evaluator;
    private final Node.Index node;
    private final Clauses clauses;
    private final Plan x;
    private final Scope scope;
    private final FormulaBinder formulas;

    LookupBinder(Evaluator evaluator, Node.Index node, Plan x, Scope scope, FormulaBinder formulas) {
        this.evaluator = evaluator;
        this.node = node;
        this.x = x;
        this.scope = scope;
        this.formulas = formulas;
        clauses = new Clauses(node);
    }

    /** Null if nothing has been evaluated, and all is left to the interpreter. */
    @Nullable
    Operand bind() {
        Node i = requireNonNull(clauses.get("i"));
        // A key or an index is searched, which is quicker than any join. And only a server gains by being told of j.
        if (Stream.of("mult", "roll").anyMatch(name -> clauses.get(name) != null)
                || !x.schema().indices().isEmpty()
                || (clauses.get("j") != null && !x.isRemote())
                || !(i instanceof Node.Name || Binder.takes(i, evaluator, scope))
                || !FormulaBinder.isHarmless(i, scope)) {
            return null;
        }
        Operand other = Binder.attempt(evaluator, () -> new Binder(evaluator, formulas.withoutColumns()).bind(i));
        if (!(other instanceof Planned(Plan rows))) {
            return null;
        }
        Operand joined = Binder.attempt(evaluator, () -> join(rows));
        if (joined != null) {
            return joined;
        }
        String reason = "`" + node.place().summary() + "` cannot run on the server";
        Locals named = new Locals(scope);
        named.assign(OTHER, new Value.Rows(PlanRunner.rows(evaluator, scope, rows, null, reason)));
        Table table = PlanRunner.rows(evaluator, scope, x, null, reason);
        return Binder.operand(new Query(evaluator, clauses.withI(node, new Node.Name(OTHER, i.place())), table, named)
                .run());
    }

    private Operand join(Plan i) {
        Query model = new Query(evaluator.typist(), node, Schemas.of(x.schema()), scope);
        Table other = Schemas.of(i.schema());
        List<On> on = On.of(model, other, false);
        List<Integer> xKeys = on.stream().map(On::x).toList();
        List<Integer> iKeys = on.stream().map(On::i).toList();
        Unbound.unless(on.stream().allMatch(part -> part.operator() == Condition.Operator.EQUAL)
                && xKeys.stream().distinct().count() == on.size());
        Node j = clauses.get("j");
        Node by = clauses.grouping();
        // In a row without a match, by and a choice of columns see a missing key, where formulas see that of i.
        Unbound.unless(j == null
                || model.dropsUnmatched()
                || !(ColumnChoice.isSelection(j, x.schema())
                        || (by != null
                                && (!formulas.isOnOwnColumns(by)
                                        || by.calls(":")
                                        || by.names(false).stream()
                                                .map(x.schema()::position)
                                                .anyMatch(xKeys::contains)))));
        Table view = Lookup.join(model, new Value.Rows(other)).view();
        List<Origin> layout = new ArrayList<>();
        IntStream.range(0, x.schema().width())
                .forEach(column -> layout.add(
                        xKeys.contains(column)
                                ? new Origin(Side.KEY, xKeys.indexOf(column))
                                : new Origin(Side.RIGHT, column)));
        other.otherPositions(iKeys).forEach(column -> layout.add(new Origin(Side.LEFT, column)));
        List<String> names = new ArrayList<>(view.names());
        if (j != null) {
            offer(names, layout, Side.RIGHT, "x.", x.schema());
            offer(names, layout, Side.LEFT, "", other);
            offer(names, layout, Side.LEFT, "i.", other);
        }
        Pairing pairing = new Pairing(
                iKeys,
                xKeys,
                !model.dropsUnmatched(),
                false,
                model.flag("allow.cartesian", false),
                Pairing.Order.OF_LEFT,
                layout,
                names);
        Plan pairs = Binder.join(evaluator, i, x, pairing, "", node.place());
        FormulaBinder ofPairs = new FormulaBinder(evaluator, node, scope, pairs.schema(), pairs.schema()::position);
        Function<Plan, Operand> result =
                new ResultBinder(evaluator, node, Schemas.of(view), x.isRemote(), scope, ofPairs).bind();
        return result.apply(pairs);
    }

    /** Adds the columns that only j can name. */
    private static void offer(List<String> names, List<Origin> layout, Side side, String prefix, Table table) {
        for (int column = 0; column < table.width(); column++) {
            names.add(prefix + table.names().get(column));
            layout.add(new Origin(side, column));
        }
    }
}
