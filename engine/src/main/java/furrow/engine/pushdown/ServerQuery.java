package furrow.engine.pushdown;

import furrow.engine.database.Product;
import furrow.engine.function.Pairing;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.remote.NotPushable;
import furrow.engine.remote.Relation;
import furrow.engine.remote.RemoteTable;
import furrow.engine.remote.Sql;
import furrow.engine.syntax.Place;
import furrow.engine.value.Builder;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * Translates a plan whose tables are all on one server, or throws {@link NotPushable}.
 *
 * @param builders gives what computes fixed values here
 */
public record ServerQuery(BiFunction<String, Place, Builder> builders) {
    public RemoteTable of(Plan plan) {
        return switch (plan) {
            case Plan.Remote remote -> remote.table();
            case Plan.Union _ -> throw new NotPushable("a union");
            case Plan.Scan _, Plan.Shared _ ->
                throw new NotPushable("a join with anything but a table of the same database");
            case Plan.Join join -> join(join);
            case Plan.Unary node -> {
                RemoteTable input = of(node.input());
                yield input.with(node.schema().names(), apply(node, input));
            }
        };
    }

    /** The input of a filter, less the rows that fail those parts of its condition that the server can test. */
    public Plan narrowed(Plan.Filter filter) {
        List<Formula> pushable = filter.condition().split("&").stream()
                .filter(part -> {
                    try {
                        of(new Plan.Filter(filter.input(), part));
                        return true;
                    } catch (NotPushable _) {
                        return false;
                    }
                })
                .toList();
        return pushable.isEmpty() ? filter.input() : new Plan.Filter(filter.input(), Formula.joined("&", pushable));
    }

    private Relation apply(Plan.Unary node, RemoteTable input) {
        Relation rows = input.relation();
        Product product = input.database().product();
        Formulas formulas = new Formulas(rows.columns(), product, builders);
        return switch (node) {
            case Plan.Filter filter -> rows.filter(formulas.test(filter.condition()));
            case Plan.Project project ->
                rows.project(project.values().stream().map(formulas::of).toList());
            case Plan.Aggregate groups -> group(groups, rows, formulas);
            case Plan.Sort sort ->
                rows.sort(sort.keys().stream()
                        .flatMap(
                                key -> Relation.ordering(
                                        formulas.of(key.value()), key.descending(), key.missingFirst(), product)
                                        .stream())
                        .toList());
            case Plan.Limit limit when limit.skipped() > 0 -> throw new NotPushable("OFFSET");
            case Plan.Limit limit -> limit.groups().isEmpty() ? rows.limit(limit.rows()) : rows;
            case Plan.Contenders _ -> rows;
            case Plan.Window _ -> throw new NotPushable("a window");
        };
    }

    private static Relation group(Plan.Aggregate node, Relation rows, Formulas formulas) {
        if (!node.keys().isEmpty() && !node.sorted() && !rows.order().isEmpty()) {
            throw new NotPushable("keeping groups in the order of their rows");
        }
        Relation groups = rows.group(
                node.keys().stream()
                        .map(formulas::of)
                        .map(key -> Sql.of(key.type(), "{0}", key))
                        .toList(),
                node.values().stream().map(formulas::of).toList(),
                node.evenIfEmpty());
        return !node.sorted()
                ? groups
                : groups.sort(groups.columns().stream()
                        .limit(node.keys().size())
                        .flatMap(key -> Relation.ordering(key, false, true, formulas.product).stream())
                        .toList());
    }

    private RemoteTable join(Plan.Join join) {
        Pairing pairing = join.pairing();
        if (pairing.leftKeys().isEmpty() || pairing.keepsRight() || pairing.order() == Pairing.Order.BY_KEY) {
            throw new NotPushable("this merge");
        }
        RemoteTable left = of(join.left());
        RemoteTable right = of(join.right());
        if (!left.database().isSame(right.database())) {
            throw new NotPushable("a join with anything but a table of the same database");
        }
        Relation i = left.relation().side("i");
        Relation x = right.relation().side("x");
        List<Sql> keys = pairing.leftKeys().stream().map(i.columns()::get).toList();
        Relation pairs = x.lookUp(
                i,
                IntStream.range(0, keys.size())
                        .mapToObj(k -> Formulas.sameKey(
                                x.columns().get(pairing.rightKeys().get(k)),
                                keys.get(k),
                                left.database().product()))
                        .toList(),
                pairing.keepsLeft());
        return left.with(
                join.schema().names(),
                pairs.project(pairing.layout().stream()
                        .map(origin -> switch (origin.side()) {
                            case KEY -> keys.get(origin.position());
                            case LEFT -> i.columns().get(origin.position());
                            case RIGHT -> x.columns().get(origin.position());
                        })
                        .toList()));
    }
}
