package furrow.engine.value;

import furrow.engine.column.GatheredColumn;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** Finds the calls that are used more than once, which are then computed once and kept. */
final class ShareRepeats {
    private static final Set<String> CHEAP = Set.of("", "+", "-", "*");
    private static final int DEEPEST_CHEAP = 3;

    private final Set<Call> seen = new HashSet<>();
    private final Set<Call> repeated = new HashSet<>();

    ShareRepeats(Collection<Expression> roots) {
        roots.stream().filter(Call.class::isInstance).distinct().forEach(this::visit);
    }

    boolean isRepeated(Call call) {
        // Converting a stored column again, or a little arithmetic, is cheaper than keeping the result.
        return repeated.contains(call)
                && (call.depth() > 1 || !call.operation().name().isEmpty())
                && !(call.depth() <= DEEPEST_CHEAP && isArithmetic(call));
    }

    private static boolean isArithmetic(Call call) {
        return CHEAP.contains(call.operation().name())
                && !call.operation().costly()
                && call.arguments().stream()
                        .allMatch(argument -> argument instanceof Call inner
                                ? isArithmetic(inner)
                                : !(argument instanceof Expression.Data(GatheredColumn _)));
    }

    private void visit(Expression expression) {
        if (expression instanceof Call call) {
            if (seen.add(call)) {
                call.arguments().forEach(this::visit);
            } else {
                repeated.add(call);
            }
        }
    }
}
