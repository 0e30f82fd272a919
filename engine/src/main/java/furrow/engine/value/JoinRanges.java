package furrow.engine.value;

import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Within;
import java.util.List;

/** Makes one test of {@code x >= a & x < b}, which reads x once. */
final class JoinRanges {
    private JoinRanges() {}

    static Call apply(Call call) {
        if (!isConjunction(call)
                || !(call.arguments().getFirst() instanceof Call left
                        && call.arguments().getLast() instanceof Call right)) {
            return call;
        }
        if (left.operation().kernel() instanceof Within first
                && right.operation().kernel() instanceof Within second
                && left.arguments().equals(right.arguments())) {
            Call.Operation both = call.operation();
            Within range = new Within(Math.max(first.low(), second.low()), Math.min(first.high(), second.high()));
            return new Call(
                    new Call.Operation(both.name(), both.place(), both.type(), null, range, false), left.arguments());
        }
        if (isConjunction(left)) {
            Call tail =
                    apply(new Call(call.operation(), List.of(left.arguments().getLast(), right)));
            return tail.operation().kernel() instanceof Within
                    ? new Call(left.operation(), List.of(left.arguments().getFirst(), tail))
                    : call;
        }
        return call;
    }

    private static boolean isConjunction(Call call) {
        return call.operation().kernel() instanceof Kernel.Connective connective && connective.isConjunction();
    }
}
