package furrow.engine.pushdown;

import furrow.engine.database.Product;
import furrow.engine.function.Pairing;
import furrow.engine.join.Join;
import furrow.engine.plan.Correlation;
import furrow.engine.plan.Criteria;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Plans;
import furrow.engine.remote.NotPushable;
import furrow.engine.remote.Relation;
import furrow.engine.remote.RemoteTable;
import furrow.engine.remote.Sql;
import furrow.engine.syntax.Place;
import furrow.engine.value.Builder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Translates a plan whose tables are all on one server, or throws {@link NotPushable}. */
public final class ServerQuery {
    private final BiFunction<String, Place, Builder> builders;

    /** What a subquery takes from the queries around it, whose tables must have other names than its own. */
    private final Map<Formula.Outer, Sql> parameters;

    private final int depth;

    /** {@code builders} gives what computes fixed values here. */
    public ServerQuery(BiFunction<String, Place, Builder> builders) {
        this(builders, Map.of(), 0);
    }

    private ServerQuery(BiFunction<String, Place, Builder> builders, Map<Formula.Outer, Sql> parameters, int depth) {
        this.builders = builders;
        this.parameters = parameters;
        this.depth = depth;
    }

    public RemoteTable of(Plan plan) {
        return switch (plan) {
            case Plan.Remote remote -> remote.table();
            case Plan.Scan _, Plan.Shared _ -> throw elsewhere();
            case Plan.Union union -> {
                List<RemoteTable> parts = onOneServer(union.inputs());
                yield parts.getFirst()
                        .with(
                                union.schema().names(),
                                Relation.union(parts.stream()
                                        .map(RemoteTable::relation)
                                        .toList()));
            }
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

    Builder builderAt(Place place) {
        return builders.apply("", place);
    }

    @Nullable
    Sql valueOf(Formula.Outer parameter) {
        return parameters.get(parameter);
    }

    @Nullable
    Sql subquery(Formula.Subquery query, Formulas outer) {
        Plan plan = query.plan();
        if (outer.product == Product.TRINO && !query.arguments().isEmpty() && (depth > 0 || !suitsTrino(query))) {
            return null;
        }
        Map<Formula.Outer, Sql> values = new HashMap<>();
        for (Formula.Outer parameter : query.parameters()) {
            values.put(parameter, outer.of(query.arguments().get(values.size())));
        }
        ServerQuery inner = new ServerQuery(builders, values, depth + 1);
        // NOT IN asks whether the outer value is NULL. A server would ask that again for each row of the subquery.
        Correlation parts = query.testsExistence() && !values.isEmpty() ? Correlation.of(plan, query.place()) : null;
        Correlation apart = parts != null
                        && !parts.conditions().isEmpty()
                        && parts.conditions().stream()
                                .flatMapToInt(Formula::columns)
                                .findAny()
                                .isEmpty()
                ? parts
                : null;
        RemoteTable rows = inner.of(apart == null ? plan : apart.rows());
        if (!rows.database().isSame(outer.server.database())) {
            throw elsewhere();
        }
        if (apart != null) {
            Sql test = new Formulas(List.of(), rows, inner).test(Formula.joined("&", apart.conditions()));
            return Sql.of(
                    test.type(),
                    "coalesce({0}, false) and {1}",
                    test,
                    rows.relation().exists());
        }
        return query.testsExistence()
                ? rows.relation().exists()
                : rows.relation().value();
    }

    /** It takes outer values only in the conditions of a plain query, or of one that sums up all its rows. */
    private static boolean suitsTrino(Formula.Subquery query) {
        Plan rows = query.plan();
        if (!query.testsExistence()) {
            while (rows instanceof Plan.Project project && project.formulas().noneMatch(Formula::isCorrelated)) {
                rows = project.input();
            }
            if (!(rows instanceof Plan.Aggregate all
                    && all.keys().isEmpty()
                    && all.formulas().noneMatch(Formula::isCorrelated))) {
                return false;
            }
            rows = all.input();
        }
        while (rows instanceof Plan.Filter
                || (rows instanceof Plan.Project && rows.formulas().noneMatch(Formula::isCorrelated))) {
            rows = ((Plan.Unary) rows).input();
        }
        return !rows.isCorrelated();
    }

    private Relation apply(Plan.Unary node, RemoteTable input) {
        // A server would give an aggregate of nothing but outer columns to the outer query.
        boolean apart = node.formulas().anyMatch(Formula::hasSubquery)
                || (node instanceof Plan.Aggregate
                        && node.input()
                                .nodes()
                                .filter(Plan.Project.class::isInstance)
                                .flatMap(Plan::formulas)
                                .anyMatch(Formula::isCorrelated));
        Relation rows = apart ? input.relation().side("o" + depth) : input.relation();
        Formulas formulas = new Formulas(rows.columns(), input, this);
        return switch (node) {
            case Plan.Filter filter -> rows.filter(formulas.test(filter.condition()));
            case Plan.Project project ->
                rows.project(project.values().stream().map(formulas::of).toList());
            case Plan.Aggregate groups -> group(groups, rows, formulas);
            case Plan.Sort sort -> rows.sort(formulas.ordering(sort.keys()));
            case Plan.Limit limit -> limit.groups().isEmpty() ? rows.limit(limit.skipped(), limit.rows()) : rows;
            case Plan.Contenders _ -> rows;
            case Plan.Window window -> {
                Windows calls = new Windows(formulas, window, rows.order());
                yield rows.project(Plans.concat(
                                rows.columns(),
                                window.calls().stream().map(calls::of).toList()))
                        .side("t");
            }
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

    private List<RemoteTable> onOneServer(List<Plan> plans) {
        List<RemoteTable> tables = plans.stream().map(this::of).toList();
        if (!tables.stream()
                .allMatch(table -> table.database().isSame(tables.getFirst().database()))) {
            throw elsewhere();
        }
        return tables;
    }

    private static NotPushable elsewhere() {
        return new NotPushable("a join with anything but a table of the same database");
    }

    private RemoteTable join(Plan.Join join) {
        Pairing pairing = join.pairing();
        boolean byKeys = !pairing.leftKeys().isEmpty();
        if (byKeys
                ? pairing.keepsRight() || pairing.order() == Pairing.Order.BY_KEY
                : join.matches() != Join.Matches.ALL) {
            throw new NotPushable(byKeys ? "this merge" : "an ASOF join");
        }
        List<RemoteTable> sides = onOneServer(join.inputs());
        RemoteTable server = sides.getFirst();
        Product product = server.database().product();
        String suffix = depth == 0 ? "" : Integer.toString(depth);
        Relation i = (byKeys ? server.relation() : server.relation().unordered()).side("i" + suffix);
        Relation x = sides.getLast().relation().side("x" + suffix);
        List<Sql> keys = pairing.leftKeys().stream().map(i.columns()::get).toList();
        List<Sql> tests = new ArrayList<>();
        for (Sql key : keys) {
            tests.add(Comparisons.sameKey(x.columns().get(pairing.rightKeys().get(tests.size())), key, product));
        }
        if (!suits(join, product)) {
            throw new NotPushable("the condition of this outer join");
        }
        Formulas formulas = new Formulas(Plans.concat(i.columns(), x.columns()), server, this);
        join.conditions().forEach(condition -> tests.add(formulas.test(condition)));
        return server.with(
                join.schema().names(),
                x.lookUp(i, tests, pairing.keepsLeft(), pairing.keepsRight())
                        .project(pairing.layout().stream()
                                .map(origin -> switch (origin.side()) {
                                    case KEY -> keys.get(origin.position());
                                    case LEFT -> i.columns().get(origin.position());
                                    case RIGHT -> x.columns().get(origin.position());
                                })
                                .toList()));
    }

    /** PostgreSQL needs a plain equality for a full join, and Trino refuses most subqueries in an outer one. */
    private static boolean suits(Plan.Join join, Product product) {
        if (product == Product.TRINO) {
            return join.isInner()
                    || join.formulas().flatMap(Formula::parts).noneMatch(Formula.Subquery.class::isInstance);
        }
        return !join.pairing().keepsRight()
                || Criteria.of(join.conditions(), join.left().schema().width()).equalities().stream()
                        .anyMatch(equal -> equal.left().type().kind()
                                        == equal.right().type().kind()
                                && !equal.left().type().isDouble()
                                && !equal.written().hasSubquery());
    }
}
