package furrow.engine.sql;

import furrow.engine.error.FurrowException;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Schemas;
import furrow.engine.plan.Sharing;
import furrow.engine.sql.tree.Query;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import java.util.ArrayList;
import java.util.List;

/** Runs a query of {@code WITH RECURSIVE}: its second part again and again, on the rows that the last round added. */
record Recursion(QueryBinder queries, Query.With written) {
    private static final int MOST_ROUNDS = 20_000;

    Plan bind() {
        Query query = written.query();
        Place place = written.place();
        if (!(query.body() instanceof Query.Combination union && union.operation() == Query.Operation.UNION)) {
            return QueryBinder.renamed(queries.bind(query), written.columns(), place);
        }
        QueryBinder inner = queries.with(query.with());
        Plan start = QueryBinder.renamed(inner.bind(union.left()), written.columns(), place);
        Plan.Shared itself = new Plan.Shared(new Plan.Scan(Schemas.of(start.schema())));
        if (!Sharing.uses(inner.naming(written.name(), itself).bind(union.right()))
                .containsKey(itself)) {
            return QueryBinder.renamed(queries.bind(query), written.columns(), place);
        }
        if (union.byName() || !query.order().isEmpty() || query.limit() != null || query.offset() != null) {
            throw refusal("BY NAME, ORDER BY and LIMIT are not supported in a recursive query");
        }
        Combinations sets = new Combinations(inner, place);
        List<Plan> rounds = new ArrayList<>();
        Plan added = run(union.all() ? start : sets.distinct(start));
        for (long rows = 0; rounds.isEmpty() || added.schema().rows() > 0; ) {
            rounds.add(added);
            rows += added.schema().rows();
            RowNumbers.checked(rows);
            if (rounds.size() > MOST_ROUNDS) {
                throw new QueryException(
                        FurrowException.Category.LIMIT,
                        "this has not ended after 20,000 rounds. Is it endless?",
                        place);
            }
            Plan next = sets.fitted(inner.naming(written.name(), added).bind(union.right()), start.schema());
            added = run(union.all() ? next : sets.among(sets.distinct(next), sets.stacked(rounds), false));
        }
        return sets.stacked(rounds);
    }

    private Plan run(Plan plan) {
        if (plan.isCorrelated()) {
            throw refusal("a recursive query that uses a column of an outer one is not supported");
        }
        return new Plan.Scan(queries.catalog().rows(plan));
    }

    private QueryException refusal(String reason) {
        return new QueryException(FurrowException.Category.SYNTAX, reason, written.place());
    }
}
