package furrow.engine.sql.function;

import static java.util.Objects.requireNonNull;

import furrow.engine.error.FurrowException;
import furrow.engine.plan.Formula;
import furrow.engine.sql.tree.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes formulas of the calls that sum up a group. */
public final class SqlAggregates {
    private static final Catalog<Summing> AGGREGATES = new Catalog<>();

    /** The functions that take their values from {@code WITHIN GROUP}. */
    private static final Set<String> WITHIN_GROUP = Set.of("percentile_cont", "percentile_disc", "mode");

    static {
        Totals.register(AGGREGATES.under("Aggregates"));
        Picks.register(AGGREGATES);
        Statistics.register(AGGREGATES);
    }

    private final Scalars scalars;

    public SqlAggregates(Scalars scalars) {
        this.scalars = scalars;
    }

    public static boolean isOne(String function) {
        return AGGREGATES.find(function) != null;
    }

    static Stream<Catalog.Entry<Summing>> functions() {
        return AGGREGATES.functions();
    }

    /** One value for each group, with {@code DISTINCT}, {@code FILTER} and {@code ORDER BY}, but not {@code OVER}. */
    public Formula bind(Term.Call call, Function<Term, Formula> operand) {
        Site site = scalars.at(call.place());
        return site.placing(() -> bind(site, call, operand));
    }

    private static Formula bind(Site site, Term.Call call, Function<Term, Formula> operand) {
        String name = call.function();
        Term.Options options = call.options();
        Catalog.Entry<Summing> function = requireNonNull(AGGREGATES.find(name));
        List<Term> terms = new ArrayList<>(call.arguments());
        boolean within = WITHIN_GROUP.contains(name) && (terms.isEmpty() || !name.equals("mode"));
        if (within && options.order().size() != 1) {
            throw FurrowException.type(name + " needs WITHIN GROUP (ORDER BY x), with one value to order by");
        }
        function.check(within && terms.isEmpty() && name.equals("mode") ? 1 : terms.size());
        if (within) {
            terms.addFirst(options.order().getFirst().value());
        }
        Formula filter =
                options.filter() == null ? site.of(true) : Conditions.isTrue(site, operand.apply(options.filter()));
        Function<Term, Formula> bound =
                term -> Fallible.strictOnlyWhere(site, operand.apply(term), _ -> Fallible.lenient(site, filter));
        if (name.equals("count")
                && options.distinct()
                && terms.size() == 1
                && terms.getFirst() instanceof Term.Row row) {
            return Totals.countWhere(
                    site,
                    Summing.firstOfEqual(site, row.values().stream().map(bound).toList(), filter));
        }
        List<Summing.Key> order = options.order().stream()
                .map(key -> new Summing.Key(bound.apply(key.value()), key.descending(), key.nullsFirst()))
                .toList();
        Arguments arguments =
                new Arguments(site, name, terms.stream().map(bound).toList());
        return function.body().apply(new Summing(arguments, filter, options.distinct(), options.ignoresNulls(), order));
    }
}
