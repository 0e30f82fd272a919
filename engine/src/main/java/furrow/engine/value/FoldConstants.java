package furrow.engine.value;

import furrow.engine.column.Column;
import furrow.engine.error.FurrowException;
import furrow.engine.profile.Span;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.List;

/** Evaluates a call once when none of its arguments depends on a row. */
final class FoldConstants {
    private FoldConstants() {}

    /**
     * The call's value, or the call itself if it cannot be folded.
     *
     * @param rows how many rows the value will serve, for the profile
     */
    static Expression apply(Job job, Call call, long rows) {
        List<Column> inputs = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            if (!(argument instanceof Constant constant)) {
                return call;
            }
            inputs.add(constant.repeated(1));
        }
        String name = call.operation().name();
        long start = System.nanoTime();
        try {
            Constant value = Constant.at(call.over(inputs, 1, null, 1), 0);
            Span span = rows > 1 && !name.isEmpty() && Character.isLetter(name.charAt(0))
                    ? Planner.spanOf(job, call)
                    : null;
            if (span != null) {
                span.addCalls(1, System.nanoTime() - start);
                Planner.noteCalls(span, rows);
            }
            return value;
        } catch (FurrowException failure) {
            // Left in place, it fails again only if a row needs it.
            return call;
        }
    }
}
