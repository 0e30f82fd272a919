package furrow.engine.plan;

import java.util.HashMap;
import java.util.Map;

/** Puts a shared plan that stands at only one place there, where the rules can reach into it. */
public final class Sharing {
    private final Map<Plan.Shared, Integer> uses;
    private final Map<Plan.Shared, Plan> kept = new HashMap<>();

    private Sharing(Map<Plan.Shared, Integer> uses) {
        this.uses = uses;
    }

    public static Plan onlyWhereRepeated(Plan plan) {
        Map<Plan.Shared, Integer> uses = uses(plan);
        return uses.isEmpty() ? plan : new Sharing(uses).rewrite(plan);
    }

    /** At how many places each shared plan stands, also inside others and in subqueries. */
    public static Map<Plan.Shared, Integer> uses(Plan plan) {
        Map<Plan.Shared, Integer> uses = new HashMap<>();
        count(plan, uses);
        return uses;
    }

    private static void count(Plan plan, Map<Plan.Shared, Integer> uses) {
        if (plan instanceof Plan.Shared shared && uses.merge(shared, 1, Integer::sum) == 1) {
            count(shared.plan(), uses);
        }
        plan.inputs().forEach(input -> count(input, uses));
        plan.formulas().flatMap(Formula::parts).forEach(part -> {
            if (part instanceof Formula.Subquery query) {
                count(query.plan(), uses);
            }
        });
    }

    private Plan rewrite(Plan plan) {
        if (plan instanceof Plan.Shared shared) {
            return uses.getOrDefault(shared, 0) > 1 ? keep(shared) : rewrite(shared.plan());
        }
        return plan.mapInputs(this::rewrite).mapFormulas(this::rewrite);
    }

    /** A formula may be computed several times, so a subquery without parameters stays shared. */
    private Formula rewrite(Formula formula) {
        return formula.map(part -> part instanceof Formula.Subquery query
                ? new Formula.Subquery(
                        query.plan() instanceof Plan.Shared shared ? keep(shared) : rewrite(query.plan()),
                        query.testsExistence(),
                        query.parameters(),
                        query.arguments().stream().map(this::rewrite).toList(),
                        query.place())
                : null);
    }

    private Plan keep(Plan.Shared shared) {
        Plan known = kept.get(shared);
        if (known == null) {
            known = new Plan.Shared(rewrite(shared.plan()));
            kept.put(shared, known);
        }
        return known;
    }
}
