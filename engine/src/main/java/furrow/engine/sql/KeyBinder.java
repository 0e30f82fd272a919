package furrow.engine.sql;

import furrow.engine.plan.Formula;
import furrow.engine.sql.tree.Term;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Binds the terms of {@code GROUP BY}. Subqueries that are written alike give one formula, by which a key is recognized. */
final class KeyBinder extends TermBinder {
    private final Map<List<Object>, Formula> subqueries = new HashMap<>();

    KeyBinder(QueryBinder queries, Relation relation, Aliases aliases) {
        super(queries, relation, "GROUP BY", aliases);
    }

    @Override
    Formula subquery(Term term) {
        List<Object> written = List.of(term.getClass(), QueryBinder.spelling(term));
        Formula known = subqueries.get(written);
        if (known == null) {
            known = super.subquery(term);
            subqueries.put(written, known);
        }
        return known;
    }
}
