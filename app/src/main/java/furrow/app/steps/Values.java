package furrow.app.steps;

import furrow.app.journal.Lineage;
import furrow.engine.Session;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Holds values, each under its lineage, whatever the session does meanwhile. Any thread may use it. */
final class Values implements AutoCloseable {
    private final Session held;

    /** Equal lineages may differ in what their steps are noted to have met. These are the notes that fit the values. */
    private final Map<Lineage, Lineage> known = new HashMap<>();

    Values(Session session) {
        held = session.scratch();
    }

    /** The present values of a session's variables. */
    static Values of(Collection<Lineage> present, Session session) {
        Values values = new Values(session);
        present.forEach(value -> values.put(value, session));
        return values;
    }

    /** Takes what the value's variable now holds in a session. */
    synchronized void put(Lineage value, Session holder) {
        if (holder.keeper().has(value.variable())) {
            held.adopt(value.toString(), holder, value.variable());
            known.put(value, value);
        }
    }

    synchronized void put(Lineage value, Values other) {
        if (other.has(value)) {
            held.adopt(value.toString(), other.held, value.toString());
            known.put(value, value);
        }
    }

    synchronized Optional<Lineage> find(Lineage value) {
        return Optional.ofNullable(known.get(value));
    }

    synchronized boolean has(Lineage value) {
        return known.containsKey(value);
    }

    /** Gives a value to its variable in a session, if it is here. */
    synchronized boolean lend(Lineage value, Session borrower) {
        borrower.adopt(value.variable(), held, value.toString());
        return has(value);
    }

    synchronized void retain(Collection<Lineage> wanted) {
        known.keySet().stream()
                .filter(value -> !wanted.contains(value))
                .forEach(value -> held.remove(value.toString()));
        known.keySet().retainAll(wanted);
    }

    /** The memory that they take beside a session's own variables. */
    long bytesBeside(Session session) {
        return held.keeper().bytesBeside(session.keeper());
    }

    @Override
    public synchronized void close() {
        known.clear();
        held.close();
    }
}
