package furrow.engine.sql.function;

import furrow.engine.error.FurrowException;
import furrow.engine.plan.Formula;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.QueryException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Compares lists of values, as in {@code (a, b) < (1, 2)}. In them, DuckDB takes NULL for the greatest value. */
final class RowComparisons {
    private RowComparisons() {}

    static Formula bind(Site site, Term.Call call, Function<Term, Formula> operand) {
        int width = ((Term.Row) call.arguments().getFirst()).values().size();
        List<List<Formula>> rows = new ArrayList<>();
        for (Term term : call.arguments()) {
            if (!(term instanceof Term.Row row) || row.values().size() != width) {
                throw new QueryException(
                        FurrowException.Category.TYPE,
                        width + " values between parentheses are needed here",
                        term.place());
            }
            rows.add(row.values().stream().map(operand).toList());
        }
        List<Formula> x = rows.getFirst();
        List<Formula> y = rows.getLast();
        return switch (call.function()) {
            case "=", "in" ->
                Conditions.any(
                        site,
                        rows.stream().skip(1).map(row -> equal(site, x, row)).toList());
            case "<" -> less(site, x, y);
            case ">" -> less(site, y, x);
            case "<=" -> Conditions.not(site, less(site, y, x));
            case ">=" -> Conditions.not(site, less(site, x, y));
            default -> Conditions.not(site, equal(site, x, y));
        };
    }

    private static Formula equal(Site site, List<Formula> x, List<Formula> y) {
        return IntStream.range(0, x.size())
                .mapToObj(k -> Comparisons.same(site, x.get(k), y.get(k)))
                .reduce(site.of(true), (left, right) -> Conditions.and(site, left, right));
    }

    private static Formula less(Site site, List<Formula> x, List<Formula> y) {
        Formula less = site.of(false);
        for (int k = x.size() - 1; k >= 0; k--) {
            Formula here = site.call(
                    "fcoalesce",
                    Comparisons.compare(site, "<", x.get(k), y.get(k)),
                    Conditions.isPresent(site, x.get(k)));
            less = Conditions.or(site, here, Conditions.and(site, Comparisons.same(site, x.get(k), y.get(k)), less));
        }
        return less;
    }
}
