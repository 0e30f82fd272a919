package furrow.engine.exec;

import static java.util.Objects.requireNonNull;

import furrow.engine.plan.Formula;
import furrow.engine.syntax.Node;
import java.util.List;

/**
 * The first rows of each group, which are all that some ways of writing a query look at. Each method throws
 * {@link Unbound} if it is not one of those.
 *
 * @param groups the positions of the columns that make the groups
 */
record LeadingRows(long rows, List<Integer> groups) {
    /** For a j made of {@code head(x, n)}, {@code first(x)}, {@code x[n]} and {@code x[1:n]}, where x is a column or {@code .SD}. */
    static LeadingRows of(Node j, List<Integer> groups, FormulaBinder formulas, Scope scope) {
        Unbound.unless(!j.calls(".", "list") || FormulaBinder.isBuiltin(((Node.Call) j).function(), scope));
        long rows = Clauses.items(j).stream()
                .mapToLong(item -> seenBy(item, formulas, scope))
                .max()
                .orElseThrow(Unbound::new);
        return new LeadingRows(rows, groups);
    }

    /** The last of the rows that {@code n} or {@code m:n} chooses. */
    static long lastOf(Node numbers, FormulaBinder formulas, Scope scope) {
        if (numbers instanceof Node.Call range && range.calls(":") && FormulaBinder.isBuiltin(":", scope)) {
            return Math.max(count(range.operand(0), formulas), count(range.operand(1), formulas));
        }
        return count(numbers, formulas);
    }

    private static long seenBy(Node item, FormulaBinder formulas, Scope scope) {
        if (item instanceof Node.Index index && hasPlain(index.arguments(), 1) && isData(index.target(), formulas)) {
            return lastOf(requireNonNull(index.arguments().getFirst().value()), formulas, scope);
        }
        if (item instanceof Node.Call call
                && call.calls("head", "first")
                && FormulaBinder.isBuiltin(call.function(), scope)
                && hasPlain(call.arguments(), call.calls("head") ? 2 : 1)
                && isData(call.operand(0), formulas)) {
            return call.calls("head") ? count(call.operand(1), formulas) : 1;
        }
        throw new Unbound();
    }

    private static boolean hasPlain(List<Node.Argument> arguments, int count) {
        return arguments.size() == count
                && arguments.stream()
                        .allMatch(argument ->
                                argument.value() != null && argument.name().matches("n?"));
    }

    private static boolean isData(Node node, FormulaBinder formulas) {
        return node instanceof Node.Name name
                && (name.name().equals(".SD") || formulas.ofRows(node) instanceof Formula.Reference);
    }

    private static long count(Node node, FormulaBinder formulas) {
        Unbound.unless(node instanceof Node.Literal || node instanceof Node.Name);
        long count = Binder.rowCount(formulas.fixed(node));
        Unbound.unless(count > 0);
        return count;
    }
}
