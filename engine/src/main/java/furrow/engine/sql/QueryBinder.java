package furrow.engine.sql;

import furrow.engine.error.FurrowException;
import furrow.engine.function.Undecided;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Plans;
import furrow.engine.sql.function.Scalars;
import furrow.engine.sql.function.Widening;
import furrow.engine.sql.tree.Ordering;
import furrow.engine.sql.tree.Query;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.table.Table;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds queries at one place of a statement, which has its own named queries and may lie in a subquery. */
final class QueryBinder {
    private final Catalog catalog;
    private final Scalars scalars;
    private final List<Named> named;
    private final @Nullable Enclosure enclosure;

    /** A query of {@code WITH}. */
    private record Named(String name, Plan plan) {}

    QueryBinder(Catalog catalog, Widening widening) {
        this(catalog, new Scalars(catalog.composer(), widening), List.of(), null);
    }

    private QueryBinder(Catalog catalog, Scalars scalars, List<Named> named, @Nullable Enclosure enclosure) {
        this.catalog = catalog;
        this.scalars = scalars;
        this.named = named;
        this.enclosure = enclosure;
    }

    Catalog catalog() {
        return catalog;
    }

    Scalars scalars() {
        return scalars;
    }

    @Nullable
    Enclosure enclosure() {
        return enclosure;
    }

    QueryBinder inside(Enclosure subquery) {
        return new QueryBinder(catalog, scalars, named, subquery);
    }

    QueryBinder naming(String name, Plan plan) {
        return new QueryBinder(catalog, scalars, Plans.concat(List.of(new Named(name, plan)), named), enclosure);
    }

    /** The innermost query of this name, if there is one. */
    @Nullable
    Plan named(String name) {
        return named.stream()
                .filter(query -> query.name.equalsIgnoreCase(name))
                .map(Named::plan)
                .findFirst()
                .orElse(null);
    }

    List<String> names() {
        return Plans.concat(named.stream().map(Named::name).toList(), catalog.names());
    }

    QueryBinder with(List<Query.With> queries) {
        QueryBinder inner = this;
        Set<String> taken = new HashSet<>();
        for (Query.With query : queries) {
            if (!taken.add(query.name().toLowerCase(Locale.ROOT))) {
                throw Names.error("two queries are named " + Names.quote(query.name()), query.place());
            }
            Plan plan = query.recursive()
                    ? new Recursion(inner, query).bind()
                    : renamed(inner.bind(query.query()), query.columns(), query.place());
            inner = inner.naming(query.name(), Plan.Shared.ifPossible(plan));
        }
        return inner;
    }

    /** A plan whose columns have the query's names. */
    Plan bind(Query query) {
        QueryBinder inner = with(query.with());
        if (query.body() instanceof Query.Select select) {
            return new SelectBinder(inner, new FromBinder(inner).bind(select.from(), query.place()), select, query)
                    .bind();
        }
        Plan rows = switch (query.body()) {
            case Query.Values values -> inner.values(values.rows(), query.place());
            case Query.Combination combination -> new Combinations(inner, query.place()).bind(combination);
            case Query.Nested nested -> inner.bind(nested.query());
            case Query.Select _ -> throw new IllegalStateException("it is bound above");
        };
        if (query.order().isEmpty() && query.limit() == null && query.offset() == null) {
            return rows;
        }
        return new SelectBinder(
                        inner,
                        Relation.of(rows, "", query.place()),
                        Query.Select.all(null, null, query.place()),
                        byPositions(query))
                .bind();
    }

    /** A union may be ordered by a term that is written just as an item of its first query is. */
    private static Query byPositions(Query query) {
        Query.Body first = query.body();
        while (!(first instanceof Query.Select || first instanceof Query.Values)) {
            first = first instanceof Query.Nested nested
                    ? nested.query().body()
                    : ((Query.Combination) first).left().body();
        }
        List<String> items = (first instanceof Query.Select select ? select.items() : List.<Query.Item>of())
                .stream()
                        .map(Query.Item::value)
                        .takeWhile(item -> !(item instanceof Term.Star))
                        .map(QueryBinder::spelling)
                        .toList();
        List<Ordering> order = new ArrayList<>();
        for (Ordering by : query.order()) {
            Place place = by.value().place();
            boolean plain = by.value() instanceof Term.Literal
                    || (by.value() instanceof Term.Name name && name.parts().size() == 1);
            int position = plain ? -1 : items.indexOf(spelling(by.value()));
            Term number = new Term.Literal(Term.Literal.Kind.NUMBER, Integer.toString(position + 1), place);
            order.add(position < 0 ? by : new Ordering(number, by.descending(), by.nullsFirst()));
        }
        return new Query(query.with(), query.body(), order, query.limit(), query.offset(), query.place());
    }

    static String spelling(Term term) {
        return term.place().text();
    }

    static Plan renamed(Plan plan, List<String> first, Place place) {
        return first.isEmpty()
                ? plan
                : project(plan, Names.renamed(plan.schema().names(), first, place), Plans.columns(plan, place), place);
    }

    static Plan project(Plan rows, List<String> names, List<Formula> values, Place place) {
        return new Plan.Project(rows, values, Plans.schema(Names.distinct(names), values), place);
    }

    /** A function or an operator of SQL, on values that are bound already. */
    Formula apply(String function, Place place, Formula... values) {
        Term[] stands = IntStream.range(0, values.length)
                .mapToObj(k -> new Term.Parameter(Integer.toString(k), place))
                .toArray(Term[]::new);
        return scalars.bind(
                new Term.Call(function, place, stands),
                stand -> values[List.of(stands).indexOf(stand)]);
    }

    /** A term that can use no column here. */
    Formula alone(Term term, String clause) {
        return new TermBinder(this, FromBinder.oneRow(), clause).bind(term);
    }

    /** A term whose value must be known before any row is read. */
    Constant constant(Term term, String clause) {
        Formula value = alone(term, clause);
        if (value instanceof Formula.Fixed fixed) {
            return catalog.composer().builder(term.place()).scalar(fixed.value());
        }
        if (value.isCorrelated()) {
            throw Names.error(clause + " cannot depend on a column", term.place());
        }
        Table computed = catalog.rows(Plans.project(FromBinder.oneRow().plan(), List.of(value), term.place()));
        if (computed.rows() == 0) {
            throw new Undecided();
        }
        return Constant.at(computed.column(0), 0);
    }

    private Plan values(List<List<Term>> rows, Place place) {
        int width = rows.getFirst().size();
        for (List<Term> row : rows) {
            if (row.size() != width || width == 0) {
                throw new QueryException(
                        FurrowException.Category.TYPE,
                        "each row of VALUES needs as many values as the first, and at least one",
                        row.isEmpty() ? place : row.getFirst().place());
            }
        }
        List<String> names = IntStream.range(0, width).mapToObj(k -> "col" + k).toList();
        List<List<Formula>> columns = IntStream.range(0, width)
                .mapToObj(k -> scalars.unify(
                        rows.stream().map(row -> alone(row.get(k), "VALUES")).toList(), place))
                .toList();
        if (rows.size() == 1 || !columns.stream().flatMap(List::stream).allMatch(Formula.Fixed.class::isInstance)) {
            return new Plan.Union(IntStream.range(0, rows.size())
                    .mapToObj(row -> project(
                            FromBinder.oneRow().plan(),
                            names,
                            columns.stream().map(column -> column.get(row)).toList(),
                            place))
                    .toList());
        }
        Builder builder = catalog.composer().builder(place);
        Plan table = new Plan.Scan(new Table(
                names,
                columns.stream()
                        .map(column -> Constant.column(column.stream()
                                .map(value -> builder.scalar(((Formula.Fixed) value).value()))
                                .toList()))
                        .toList()));
        List<Formula> values = new ArrayList<>(Plans.columns(table, place));
        for (int k = 0; k < width; k++) {
            if (columns.get(k).stream()
                    .allMatch(value -> ((Formula.Fixed) value).value().isUntypedMissing())) {
                values.set(k, columns.get(k).getFirst());
            }
        }
        return project(table, names, values, place);
    }
}
