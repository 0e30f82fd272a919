package furrow.engine.pushdown;

import furrow.engine.column.ValueText;
import furrow.engine.database.Product;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Plans;
import furrow.engine.plan.WindowCall;
import furrow.engine.remote.NotPushable;
import furrow.engine.remote.Relation;
import furrow.engine.remote.Sql;
import furrow.engine.value.Constant;
import furrow.engine.window.Frame;
import furrow.engine.window.WindowFunction;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Translates the calls of one window.
 *
 * @param before the order that the rows have so far, in which ties stay
 */
record Windows(Formulas formulas, Plan.Window node, List<Relation.Ordering> before) {
    Sql of(WindowCall call) {
        Sql sql = translate(call);
        if (sql == null) {
            throw new NotPushable("`" + call.place().summary() + "`");
        }
        return sql;
    }

    private @Nullable Sql translate(WindowCall call) {
        boolean trino = formulas.product == Product.TRINO;
        Sql window = specification(call);
        if (window == null
                || (call.ignoresMissing() && !trino)
                || (call.frame().exclusion() != Frame.Exclusion.NO_OTHERS && trino)) {
            return null;
        }
        List<Formula> in = call.arguments();
        Aggregations over = formulas.over(window).aggregations();
        String name = call.function().name();
        String nulls = call.ignoresMissing() ? " ignore nulls" : "";
        return switch (call.function()) {
            case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST -> over.apply(call.type(), name + "()");
            case NTILE ->
                over.apply(call.type(), "ntile(" + Math.min(Integer.MAX_VALUE, formulas.positive(in.getFirst())) + ")");
            case FIRST_VALUE, LAST_VALUE -> over.apply(call.type(), name + "({0})" + nulls, formulas.of(in.getFirst()));
            case LAG, LEAD, NTH_VALUE -> {
                long n = formulas.positive(in.getLast());
                yield n == 0 || n > Integer.MAX_VALUE
                        ? null
                        : over.apply(call.type(), name + "({0}, " + n + ")" + nulls, formulas.of(in.getFirst()));
            }
            case AGGREGATE -> formulas.over(window).of(in.getFirst());
            default -> in.isEmpty() ? over.rows() : over.plain(call.function(), call.type(), in.getFirst());
        };
    }

    /** What stands between the parentheses of {@code OVER}. */
    private @Nullable Sql specification(WindowCall call) {
        Frame frame = call.frame();
        List<Frame.Edge> edges = List.of(frame.start(), frame.end());
        List<Relation.Ordering> order = formulas.ordering(node.order());
        boolean ranks =
                EnumSet.range(WindowFunction.RANK, WindowFunction.CUME_DIST).contains(call.function());
        boolean byValue = !call.limits().isEmpty();
        boolean byPeers = edges.stream().anyMatch(edge -> edge.step() == Frame.Step.PEERS);
        boolean groups =
                byPeers && edges.stream().anyMatch(edge -> edge.step() == Frame.Step.PEERS && edge.distance() != 0);
        if (byValue) {
            Formula key = call.limits().getFirst();
            if (key.type().isDouble()
                    || !key.sameAs(call.limits().get(call.limits().size() - 2))) {
                return null;
            }
            order = formulas.ordering(List.of(node.order().getFirst().by(key)));
        } else if (!ranks && !byPeers && frame.exclusion().compareTo(Frame.Exclusion.CURRENT_ROW) <= 0) {
            order = Plans.concat(order, before);
        }
        String start = edge(frame.start(), "preceding", call.limits());
        String end = edge(
                frame.end(),
                "following",
                call.limits()
                        .subList(
                                Math.max(0, call.limits().size() - 2),
                                call.limits().size()));
        // Trino asks for an order where there would be nothing to go by.
        boolean needsOrder = groups
                || byValue
                || (formulas.product == Product.TRINO && call.function().name().matches("LAG|LEAD"));
        boolean backward = edges.stream().noneMatch(Frame.Edge.UNBOUNDED::equals)
                && frame.start().distance() > frame.end().distance();
        if (start == null || end == null || backward || (needsOrder && order.isEmpty())) {
            return null;
        }
        String rows = call.function().compareTo(WindowFunction.FIRST_VALUE) < 0
                ? ""
                : (groups ? "groups" : byValue || byPeers ? "range" : "rows") + " between " + start + " and " + end
                        + (frame.exclusion() == Frame.Exclusion.NO_OTHERS
                                ? ""
                                : " exclude " + frame.exclusion().name().replace('_', ' '));
        List<Sql> partition = node.partition().stream().map(formulas::of).toList();
        return Sql.clause(
                (partition.isEmpty() ? "" : "partition by ") + "{0} {1} " + rows,
                Sql.listed(partition),
                Relation.orderBy(order));
    }

    private @Nullable String edge(Frame.Edge edge, String unbounded, List<Formula> limits) {
        if (edge.step() == Frame.Step.UNBOUNDED || edge.distance() == 0) {
            return edge.step() == Frame.Step.UNBOUNDED ? "unbounded " + unbounded : "current row";
        }
        String distance = edge.step() == Frame.Step.VALUE
                ? distance(limits.get(0), limits.get(1))
                : Long.toString(Math.abs(edge.distance()));
        return distance == null || distance.contains("-")
                ? null
                : distance + (edge.distance() < 0 ? " preceding" : " following");
    }

    /** The fixed amount by which a limit differs from its key, if there is one. */
    private @Nullable String distance(Formula key, Formula limit) {
        if (!(limit instanceof Formula.Call call
                && Formulas.shape(call).matches("[-+]/2")
                && call.arguments().getFirst().sameAs(key))) {
            return null;
        }
        Constant amount = formulas.constant(call.arguments().getLast());
        return amount != null && amount.type().isQuantity() && key.type().isQuantity()
                ? ValueText.of(amount.type(), amount.bits(), ZoneOffset.UTC)
                : new Times(formulas).interval(call.arguments().getLast());
    }
}
