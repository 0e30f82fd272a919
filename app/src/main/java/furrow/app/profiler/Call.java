package furrow.app.profiler;

import furrow.app.text.Visible;
import furrow.app.work.Activity;
import furrow.engine.profile.Excerpt;
import furrow.engine.profile.Span;
import furrow.engine.syntax.Place;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One row of the profiler: a span's figures at one moment.
 *
 * @param share the part of the whole run's time, from 0 to 1
 * @param earlierNanos the time of the same call in the run that this one is compared with, or 0
 */
public record Call(
        String name,
        long nanos,
        long selfNanos,
        double share,
        long cpuNanos,
        long rowsIn,
        long rowsOut,
        long bytes,
        long calls,
        String note,
        long earlierNanos,
        List<Excerpt> excerpts,
        List<Call> children) {
    /** The call tree of an activity, whose root has the time that the user waited. */
    static Call of(Activity activity, Optional<Activity> earlier) {
        long whole = Math.max(1, activity.nanos());
        Call root = of(rootOf(activity), earlier.map(Call::rootOf), whole);
        String note = switch (activity.state()) {
            case DONE, STANDING -> root.note;
            case RUNNING, FAILED, CANCELLED -> activity.state().name().toLowerCase(Locale.ROOT);
        };
        long self = Math.max(
                0, whole - root.children.stream().mapToLong(Call::nanos).sum());
        return new Call(
                root.name,
                whole,
                self,
                1,
                root.cpuNanos,
                root.rowsIn,
                root.rowsOut,
                root.bytes,
                root.calls,
                note,
                earlier.map(Activity::nanos).orElse(0L),
                root.excerpts,
                root.children);
    }

    /** How the time has changed since the earlier run, such as {@code −35%}; empty without one. */
    public String change() {
        if (earlierNanos == 0 || nanos == 0) {
            return "";
        }
        double ratio = (double) nanos / earlierNanos;
        return ratio >= 2
                ? String.format(Locale.ROOT, "%.1f×", ratio)
                : String.format(Locale.ROOT, "%+d%%", Math.round(100 * (ratio - 1)))
                        .replace('-', '−');
    }

    /** A script of one statement would show its text twice. */
    private static Span rootOf(Activity activity) {
        Span root = activity.monitor().profile();
        List<Span> children = root.children();
        boolean repeats = children.size() == 1
                && root.name().startsWith(children.getFirst().name().replace(Visible.ELLIPSIS, ""));
        return repeats ? children.getFirst() : root;
    }

    private static Call of(Span span, Optional<Span> earlier, long whole) {
        List<Span> children = span.children();
        List<Span> before = earlier.map(Span::children).orElse(List.of());
        return new Call(
                Visible.of(span.name()),
                span.nanos(),
                span.selfNanos(),
                Math.min(1, (double) span.nanos() / whole),
                span.cpuNanos(),
                span.rowsIn(),
                span.rowsOut(),
                span.bytes(),
                span.calls(),
                Visible.of(span.note()),
                earlier.map(Span::nanos).orElse(0L),
                span.excerpts(),
                IntStream.range(0, children.size())
                        .mapToObj(at -> of(children.get(at), partner(children, at, before), whole))
                        .toList());
    }

    /** The earlier call of the same name or, for a statement that was edited, the one in its place. */
    private static Optional<Span> partner(List<Span> spans, int at, List<Span> before) {
        Span span = spans.get(at);
        return before.stream()
                .filter(old -> old.name().equals(span.name()))
                .findFirst()
                .or(() -> before.stream()
                        .skip(at)
                        .findFirst()
                        .filter(old -> spans.size() == before.size() && isStatement(span) && isStatement(old)));
    }

    private static boolean isStatement(Span span) {
        return span.excerpts().stream()
                .anyMatch(part -> new Place(part.script(), part.start(), part.end())
                        .summary()
                        .equals(span.name()));
    }
}
