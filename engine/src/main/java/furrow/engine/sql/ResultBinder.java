package furrow.engine.sql;

import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Place;
import java.util.function.Supplier;

/** Binds the terms that make a query's result, in which window functions may stand. */
class ResultBinder extends TermBinder {
    private final Aliases aliases;
    private final WindowBinder windows;

    /** Where no window function may stand just now; else empty. */
    private String closed = "";

    ResultBinder(QueryBinder queries, Relation relation, Aliases aliases) {
        super(queries, relation, "this part of a query", aliases);
        this.aliases = aliases;
        windows = new WindowBinder(queries.catalog().composer(), queries.scalars());
    }

    Formula item(int position) {
        return aliases.bind(position, this);
    }

    /** The rows that the terms were bound on, from those that passed {@code WHERE}. */
    Plan rows(Plan input, Place place) {
        return input;
    }

    final Plan withWindows(Plan rows) {
        return windows.over(rows);
    }

    final <T> T withoutWindows(String clause, Supplier<T> binding) {
        closed = clause;
        try {
            return binding.get();
        } finally {
            closed = "";
        }
    }

    @Override
    Formula aggregate(Term.Call call) {
        throw misplaced("this needs a GROUP BY in the query whose columns it uses", call);
    }

    @Override
    final Formula window(Term.Call call) {
        if (!closed.isEmpty()) {
            return new TermBinder(queries, relation, closed).window(call);
        }
        return withoutWindows("another one", () -> windows.bind(call, this::bind));
    }
}
