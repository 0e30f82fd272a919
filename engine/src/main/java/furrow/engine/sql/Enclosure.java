package furrow.engine.sql;

import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Place;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The query around a subquery. Each value that the subquery takes from it becomes a parameter. */
final class Enclosure {
    private final TermBinder outer;
    private final Map<Formula.Outer, Formula> arguments = new HashMap<>();

    Enclosure(TermBinder outer) {
        this.outer = outer;
    }

    @Nullable
    Formula find(Term.Name name) {
        Formula value = outer.find(name);
        return value == null ? null : expose(value);
    }

    boolean hasColumn(Term.Name name) {
        Enclosure further = outer.queries.enclosure();
        return outer.relation.find(name) != null || (further != null && further.hasColumn(name));
    }

    Formula bind(Term term) {
        return expose(outer.bind(term));
    }

    /** A value of the outer query, as the subquery sees it. */
    Formula expose(Formula value) {
        if (value instanceof Formula.Fixed || value instanceof Formula.Outer) {
            return value;
        }
        for (Map.Entry<Formula.Outer, Formula> known : arguments.entrySet()) {
            if (known.getValue().sameAs(value)) {
                return known.getKey();
            }
        }
        Formula.Outer parameter = new Formula.Outer(new Object(), value.type(), value.place());
        arguments.put(parameter, value);
        return parameter;
    }

    /** The values that a plan takes from this very query. Any others are from further out. */
    Map<Formula.Outer, Formula> argumentsOf(Plan plan) {
        Map<Formula.Outer, Formula> own = new LinkedHashMap<>();
        plan.parameters()
                .filter(arguments::containsKey)
                .forEach(parameter -> own.put(parameter, arguments.get(parameter)));
        return own;
    }

    Formula valueOf(Plan plan, Place place) {
        return Formula.Subquery.value(plan, arguments, place);
    }

    Formula hasRows(Plan plan, Place place) {
        return Formula.Subquery.exists(plan, arguments, place);
    }
}
