package furrow.engine.sql;

import static java.util.Objects.requireNonNullElse;

import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Plans;
import furrow.engine.sql.function.Widening;
import furrow.engine.sql.tree.Command;
import furrow.engine.sql.tree.Query;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Place;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Gives the plan of each kind of statement. One that changes a table is the query for the table after it. */
public final class SqlBinder {
    private final QueryBinder queries;

    public SqlBinder(Catalog catalog, Widening widening) {
        queries = new QueryBinder(catalog, widening);
    }

    /** A query, with any new names for its first columns. */
    public Plan query(Query query, List<String> columns) {
        return QueryBinder.renamed(queries.bind(query), columns, query.place());
    }

    public Plan insert(Command.Insert insert, Table table) {
        Plan rows = queries.bind(insert.rows());
        Combinations sets = new Combinations(queries, insert.rows().place());
        List<String> columns = insert.byName()
                ? rows.schema().names()
                : insert.columns().stream()
                        .map(column -> table.names().get(Names.position(column, table.names())))
                        .toList();
        if (columns.isEmpty()) {
            return sets.stacked(List.of(new Plan.Scan(table), sets.fitted(rows, table)));
        }
        requireOnce(columns, insert.rows().place());
        sets.requireWidth(rows, columns.size());
        return sets.stacked(
                List.of(new Plan.Scan(table), sets.fitted(rows, sets.inOrder(rows, columns, table.names()), table)));
    }

    public Plan delete(Command.Delete delete, Table table) {
        TermBinder terms = terms(delete.target(), table, List.of());
        Place place = delete.target().table().place();
        Term spared = new Term.Call("not", place, new Term.Call("is true", place, chosen(delete.target())));
        return new Plan.Filter(new Plan.Scan(table), queries.scalars().condition(terms.bind(spared)));
    }

    public Plan update(Command.Update update, Table table) {
        Command.Target target = update.target();
        Place place = target.table().place();
        TermBinder terms = terms(target, table, update.values());
        List<Integer> positions = update.columns().stream()
                .map(column -> Names.position(column, table.names()))
                .toList();
        requireOnce(positions.stream().map(table.names()::get).toList(), place);
        Term chosen = chosen(target);
        Formula test = terms.bind(chosen);
        List<Formula> values = new ArrayList<>(Plans.columns(terms.relation.plan(), place));
        for (int k = 0; k < positions.size(); k++) {
            Formula old = values.get(positions.get(k));
            Term written = update.values().get(k);
            Formula changed = new Combinations(queries, place)
                    .stored(terms.bind(target.other() == null ? written : lookedUp(target, written)), old.type());
            List<Term> parts = List.of(chosen, written, update.columns().get(k));
            List<Formula> bound = List.of(test, changed, old);
            Formula value = queries.scalars()
                    .bind(new Term.Case(parts, written.place()), part -> bound.get(parts.indexOf(part)));
            values.set(positions.get(k), queries.scalars().cast(value, changed.type(), written.place()));
        }
        return new Plan.Project(terms.relation.plan(), values, Plans.schema(table.names(), values), place);
    }

    private TermBinder terms(Command.Target target, Table table, List<Term> values) {
        Place place = target.table().place();
        QueryBinder inner = queries.with(target.with());
        Relation own = Relation.of(new Plan.Scan(table), target.alias(), place);
        if (target.other() != null) {
            // In a subquery, a name that both tables have would be the other's without a word.
            Relation other = new FromBinder(inner).bind(target.other(), place);
            TermBinder both = new TermBinder(
                    inner, new Relation(own.plan(), Plans.concat(own.fields(), other.fields())), "UPDATE or DELETE");
            Stream.concat(values.stream(), Stream.ofNullable(target.where())).forEach(both::bind);
        }
        return new TermBinder(inner, own, "UPDATE or DELETE");
    }

    private static Term chosen(Command.Target target) {
        Place place = target.table().place();
        return target.other() != null
                ? new Term.Exists(new Query(Query.Select.all(target.other(), target.where(), place), place), place)
                : requireNonNullElse(target.where(), new Term.Literal(Term.Literal.Kind.LOGICAL, "true", place));
    }

    /** Partners that disagree on a value are an error. */
    private static Term lookedUp(Command.Target target, Term value) {
        Place place = value.place();
        List<Query.Item> items = List.of(new Query.Item(value, "", place));
        return new Term.Scalar(
                new Query(
                        new Query.Select(List.of(), items, target.other(), target.where(), List.of(), null, null),
                        place),
                place);
    }

    private static void requireOnce(List<String> columns, Place place) {
        Set<String> seen = new HashSet<>();
        for (String column : columns) {
            if (!seen.add(column)) {
                throw Names.error(Names.quote(column) + " is named twice", place);
            }
        }
    }
}
