package furrow.engine.sql.function;

import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.function.Choices;
import furrow.engine.plan.Formula;
import java.util.ArrayList;
import java.util.List;

/** {@code CASE} and the functions that choose among values. */
final class Branches {
    /** Unlike the bracket language's, it takes NaN for a value. */
    static final Builtin COALESCE = Builtin.unlisted(
            "fcoalesce",
            Reach.ROW,
            (builder, in) -> Choices.choose(
                    builder, Conditions.isNull(builder.quietly(), in.getFirst()), in.getLast(), in.getFirst()));

    private Branches() {}

    static void register(Catalog<Arguments> catalog) {
        catalog.add("ifnull coalesce(value, ...)", "The first value that is not NULL.", Branches::coalesce);
        catalog.add("nullif(x, y)", "NULL if x equals y, and else x.", call -> {
            Site site = call.site();
            Formula equal = Conditions.isTrue(site, Comparisons.compare(site, "=", call.get(0), call.get(1)));
            return site.onlyWhere(Conditions.not(site, equal), call.get(0));
        });
        catalog.add(
                "if(condition, x, y)",
                "x if the condition is true, and else y.",
                call -> choose(call.site(), call.values()));
        catalog.add(
                "greatest(value, ...)", "The greatest of the values that are not NULL.", call -> extreme(call, "pmax"));
        catalog.add("least(value, ...)", "The least of the values that are not NULL.", call -> extreme(call, "pmin"));
        catalog.add("try(x)", "x, or NULL where it would fail.", call -> Fallible.lenient(call.site(), call.get(0)));
        catalog.add(
                "typeof(x)",
                "The name of the type of x.",
                call -> call.site().of(SqlType.nameOf(call.get(0).type())));
    }

    /** Takes conditions and values in turn, and last the value for all other rows. */
    static Formula choose(Site site, List<Formula> parts) {
        List<Formula> tests = new ArrayList<>();
        List<Formula> values = new ArrayList<>();
        for (int at = 0; at + 1 < parts.size(); at += 2) {
            tests.add(Conditions.isTrue(site, parts.get(at)));
            values.add(parts.get(at + 1));
        }
        values.add(parts.getLast());
        return Intervals.partByPart(site, Coercion.unify(site, values), branches -> choose(site, tests, branches));
    }

    private static Formula choose(Site site, List<Formula> tests, List<Formula> values) {
        Formula result = Fallible.strictOnlyWhere(site, values.getLast(), _ -> none(site, tests));
        for (int k = tests.size() - 1; k >= 0; k--) {
            List<Formula> earlier = tests.subList(0, k);
            Formula test = tests.get(k);
            Formula value = Fallible.strictOnlyWhere(
                    site, values.get(k), _ -> Conditions.and(site, none(site, earlier), Fallible.lenient(site, test)));
            result =
                    site.call("fifelse", Fallible.strictOnlyWhere(site, test, _ -> none(site, earlier)), value, result);
        }
        return result;
    }

    private static Formula none(Site site, List<Formula> tests) {
        return tests.isEmpty()
                ? site.of(true)
                : Conditions.not(site, Fallible.lenient(site, Conditions.any(site, tests)));
    }

    private static Formula coalesce(Arguments call) {
        Site site = call.site();
        return Intervals.partByPart(site, Coercion.unify(site, call.values()), values -> {
            Formula result = values.getFirst();
            for (int k = 1; k < values.size(); k++) {
                List<Formula> earlier = values.subList(0, k);
                Formula next = Fallible.strictOnlyWhere(
                        site,
                        values.get(k),
                        _ -> none(
                                site,
                                earlier.stream()
                                        .map(value -> Conditions.isPresent(site, value))
                                        .toList()));
                result = site.call(COALESCE, result, next);
            }
            return result;
        });
    }

    private static Formula extreme(Arguments call, String function) {
        Site site = call.site();
        List<Formula> values = Coercion.unify(site, call.values());
        Formula best = site.callWith(
                function,
                values.stream().map(value -> NaNOrder.ranked(site, value)).toList(),
                "na.rm",
                site.of(true));
        return NaNOrder.unranked(site, best, values.getFirst().type());
    }
}
