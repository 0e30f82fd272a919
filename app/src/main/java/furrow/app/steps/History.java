package furrow.app.steps;

import furrow.engine.Session;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What can be undone, and what has been. */
final class History {
    private static final int MOST = 100;
    private static final long USUAL_BYTES = 2L << 30;

    private final Session session;
    private final Executor background;
    private final Deque<Entry> past = new ArrayDeque<>();
    private final Deque<Entry> undone = new ArrayDeque<>();

    /** A change, and the way back from it. */
    sealed interface Entry permits Moment, Renaming {
        String title();
    }

    /** The way back is to give {@code from} the name {@code to}. */
    record Renaming(String title, String from, String to) implements Entry {}

    History(Session session, Executor background) {
        this.session = session;
        this.background = background;
    }

    void add(Entry entry) {
        drop(undone, 0);
        push(past, entry);
    }

    /** Lets what has followed from the last change be undone with it. */
    void extend(Moment later) {
        if (past.peek() instanceof Moment last) {
            last.extend(later);
        }
        release(later);
    }

    Optional<Entry> next(boolean undoing) {
        return Optional.ofNullable((undoing ? past : undone).peek());
    }

    /** Notes that the next entry was followed, and the way back from there, if there is one. */
    void turn(boolean undoing, Optional<? extends Entry> back) {
        release((undoing ? past : undone).pop());
        back.ifPresent(entry -> push(undoing ? undone : past, entry));
    }

    List<Values> values() {
        return moments().map(Moment::values).toList();
    }

    /** The files that an undo or a redo may need again. */
    Set<String> files() {
        return moments().flatMap(moment -> moment.files().stream()).collect(Collectors.toSet());
    }

    void clear() {
        drop(past, 0);
        drop(undone, 0);
    }

    /** Past their share of the memory, the older moments let go of their rows. Their steps can make those again. */
    private void push(Deque<Entry> stack, Entry entry) {
        stack.push(entry);
        drop(stack, MOST);
        long chosen = session.settings().memoryBytes();
        long room = chosen > 0 ? chosen / 2 : USUAL_BYTES;
        long bytes = 0;
        for (Moment moment : moments().toList()) {
            bytes += moment.bytes();
            if (bytes > room && moment.bytes() > 0 && !moment.equals(entry)) {
                bytes -= moment.bytes();
                release(moment);
            }
        }
    }

    private Stream<Moment> moments() {
        return Stream.concat(past.stream(), undone.stream())
                .filter(Moment.class::isInstance)
                .map(Moment.class::cast);
    }

    private void drop(Deque<Entry> stack, int kept) {
        while (stack.size() > kept) {
            release(stack.removeLast());
        }
    }

    private void release(Entry entry) {
        if (entry instanceof Moment moment) {
            background.execute(moment.letGo()::close);
        }
    }
}
