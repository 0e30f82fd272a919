package furrow.app.profiler;

import furrow.app.text.Visible;
import furrow.app.work.Activity;
import furrow.engine.profile.Span;
import java.util.List;
import java.util.Locale;

/**
 * One row of the profiler: a span's figures at one moment.
 *
 * @param share the part of the whole run's time, from 0 to 1
 */
public record Call(
        String name,
        long nanos,
        double share,
        long rowsIn,
        long rowsOut,
        long calls,
        String note,
        List<Call> children) {

    /** The call tree of an activity, whose root has the time that the user waited. */
    static Call of(Activity activity) {
        long whole = Math.max(1, activity.nanos());
        Call root = of(activity.monitor().profile(), whole);
        if (root.children.size() == 1
                && root.name.startsWith(root.children.getFirst().name.replace(Visible.ELLIPSIS, ""))) {
            root = root.children.getFirst(); // A script of one statement would show its text twice.
        }
        String note = switch (activity.state()) {
            case DONE, STANDING -> root.note;
            case RUNNING, FAILED, CANCELLED -> activity.state().name().toLowerCase(Locale.ROOT);
        };
        return new Call(root.name, whole, 1, root.rowsIn, root.rowsOut, root.calls, note, root.children);
    }

    private static Call of(Span span, long whole) {
        return new Call(
                Visible.of(span.name()),
                span.nanos(),
                Math.min(1, (double) span.nanos() / whole),
                span.rowsIn(),
                span.rowsOut(),
                span.calls(),
                Visible.of(span.note()),
                span.children().stream().map(child -> of(child, whole)).toList());
    }
}
