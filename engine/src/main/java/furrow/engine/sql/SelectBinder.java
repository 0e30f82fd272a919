package furrow.engine.sql;

import static java.util.Objects.requireNonNull;

import furrow.engine.error.FurrowException;
import furrow.engine.plan.Criteria;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Plans;
import furrow.engine.sql.tree.Ordering;
import furrow.engine.sql.tree.Query;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.value.Constant;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds one {@code SELECT}, and stacks the nodes of its clauses in the order in which they apply. */
final class SelectBinder {
    private final QueryBinder queries;
    private final Relation relation;
    private final Query.Select select;
    private final Query query;
    private final Place place;
    private final SelectList list;
    private final Aliases aliases;
    private final KeyBinder keys;

    SelectBinder(QueryBinder queries, Relation relation, Query.Select select, Query query) {
        this.queries = queries;
        this.relation = relation;
        this.select = select;
        this.query = query;
        place = query.place();
        list = new SelectList(relation, select.items());
        aliases = new Aliases(list.items());
        keys = new KeyBinder(queries, relation, aliases);
    }

    Plan bind() {
        Plan rows =
                where(relation.plan(), conditions(new TermBinder(queries, relation, "WHERE", aliases), select.where()));
        ResultBinder terms = isGrouped()
                ? new GroupBinder(queries, relation, aliases, keys, groupingSets())
                : new ResultBinder(queries, relation, aliases);
        List<Formula> items = IntStream.range(0, list.items().size())
                .mapToObj(k -> list.starred(k, terms).orElseGet(() -> terms.item(k)))
                .toList();
        List<Formula> having = terms.withoutWindows("HAVING", () -> conditions(terms, select.having()));
        List<Formula> qualify = conditions(terms, select.qualify());
        List<Plan.Sort.Key> order = order(terms, items);
        List<Formula> distinct = select.distinct() == null
                ? null
                : select.distinct().stream()
                        .map(term -> key(term, terms, items))
                        .toList();

        rows = where(terms.rows(rows, place), having);
        int width = rows.schema().width();
        UnaryOperator<Formula> settled = formula -> formula.replacing(
                column -> column.position() < WindowBinder.FIRST ? column : column.shifted(width - WindowBinder.FIRST));
        rows = where(terms.withWindows(rows), qualify.stream().map(settled).toList());
        Output output = new Output(
                rows,
                items.stream().map(settled).toList(),
                order.stream().map(key -> key.by(settled.apply(key.value()))).toList(),
                place);
        if (distinct != null) {
            output = distinct.isEmpty()
                    ? output.distinct()
                    : output.firstOfEach(distinct.stream().map(settled).toList());
        }
        return output.finish(
                list.names(), count(query.offset(), "OFFSET", 0), count(query.limit(), "LIMIT", Long.MAX_VALUE));
    }

    private static List<Formula> conditions(TermBinder terms, @Nullable Term term) {
        return term == null ? List.of() : terms.conditions(term);
    }

    /** What can fail or is costly is tested last, and in the order in which it is written. It may still link two tables. */
    static Plan where(Plan input, List<Formula> conditions) {
        Map<Boolean, List<Formula>> early = conditions.stream()
                .collect(Collectors.partitioningBy(condition -> condition.isMovable() || links(input, condition)));
        Plan rows = Plans.filter(input, requireNonNull(early.get(true)));
        for (Formula condition : requireNonNull(early.get(false))) {
            rows = new Plan.Filter(rows, condition);
        }
        return rows;
    }

    private static boolean links(Plan plan, Formula condition) {
        if (!(plan instanceof Plan.Join join && join.isFree()) || condition.hasSubquery()) {
            return false;
        }
        int width = join.left().schema().width();
        Criteria criteria = Criteria.of(List.of(condition), width);
        return !criteria.equalities().isEmpty()
                || criteria.ofLeft().stream().anyMatch(own -> links(join.left(), own))
                || criteria.ofRight().stream().anyMatch(own -> links(join.right(), own));
    }

    private boolean isGrouped() {
        return select.having() != null
                || (!select.groups().isEmpty() && !groupsByAll())
                || Stream.of(
                                list.items().stream().map(Query.Item::value),
                                query.order().stream().map(Ordering::value),
                                Stream.ofNullable(select.qualify()))
                        .flatMap(terms -> terms)
                        .anyMatch(keys::hasAggregate)
                || (groupsByAll() && !groupingSets().getFirst().isEmpty());
    }

    private boolean groupsByAll() {
        return select.groups().size() == 1 && isAll(select.groups().getFirst());
    }

    private static boolean isAll(List<Term> terms) {
        return terms.size() == 1
                && terms.getFirst() instanceof Term.Star star
                && star.table().isEmpty()
                && star.excluded().isEmpty()
                && star.replaced().isEmpty();
    }

    private List<List<Formula>> groupingSets() {
        IntFunction<Formula> item = k -> list.starred(k, keys).orElseGet(() -> aliases.bind(k, keys));
        if (groupsByAll()) {
            return List.of(IntStream.range(0, list.items().size())
                    .filter(k -> isKey(list.items().get(k).value()))
                    .mapToObj(item)
                    .filter(key -> key.columns().findAny().isPresent())
                    .toList());
        }
        return select.groups().isEmpty()
                ? List.of(List.of())
                : select.groups().stream()
                        .map(set -> set.stream()
                                .map(term ->
                                        list.numbered(term) < 0 ? keys.bind(term) : item.apply(list.numbered(term)))
                                .toList())
                        .toList();
    }

    /** Whether neither an aggregate nor a window function stands in it, be it through an alias. */
    private boolean isKey(Term term) {
        if (term instanceof Term.Name name && aliases.position(name) >= 0 && relation.find(name) == null) {
            return false;
        }
        return !TermBinder.isAggregate(term)
                && !(term instanceof Term.Call call && call.options().over() != null)
                && term.operands().allMatch(this::isKey);
    }

    private List<Plan.Sort.Key> order(TermBinder terms, List<Formula> items) {
        boolean all = isAll(query.order().stream().map(Ordering::value).toList());
        return query.order().stream()
                .flatMap(by -> (all ? items.stream() : Stream.of(key(by.value(), terms, items)))
                        .map(value -> new Plan.Sort.Key(value, by.descending(), by.nullsFirst(), true)))
                .toList();
    }

    private Formula key(Term term, TermBinder terms, List<Formula> items) {
        if (term instanceof Term.Literal literal && literal.kind() == Term.Literal.Kind.TEXT) {
            throw TermBinder.misplaced("this is a text. The name of a column goes between double quotes.", term);
        }
        int item = list.meant(term);
        return item < 0 ? terms.bind(term) : items.get(item);
    }

    private long count(@Nullable Term term, String clause, long otherwise) {
        Constant count =
                term == null ? null : queries.constant(new Term.Cast(term, "bigint", false, term.place()), clause);
        if (term != null && count != null && !count.missing() && count.bits() < 0) {
            throw new QueryException(FurrowException.Category.TYPE, clause + " cannot be negative", term.place());
        }
        return count == null || count.missing() ? otherwise : count.bits();
    }
}
