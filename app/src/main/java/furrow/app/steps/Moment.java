package furrow.app.steps;

import furrow.app.journal.Lineage;
import furrow.app.journal.Replay;
import furrow.app.journal.Step;
import furrow.app.tables.Tables;
import furrow.engine.Session;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Some variables as they were before a change. */
final class Moment implements History.Entry {
    private final String title;
    private final Session session;
    private final List<String> order;
    private final Map<String, Lineage> lineages;
    private final Set<String> names = new LinkedHashSet<>();
    private final Map<String, Runnable> removed = new HashMap<>();
    private final Set<String> files = new HashSet<>();
    private final List<Replay.Loss> losses;
    private final Set<String> stale;
    private final int writes;
    private Values values;
    private long bytes;

    /** It holds all the variables, until it is told which of them have changed. */
    Moment(String title, Session session, Tables tables, int writes) {
        this.title = title;
        this.session = session;
        this.writes = writes;
        lineages = tables.journal().lineages();
        order = List.copyOf(lineages.keySet());
        losses = new ArrayList<>(tables.losses());
        stale = Set.copyOf(tables.stale().keySet());
        values = Values.of(lineages.values(), session);
    }

    /** Keeps those of these variables that are now different, and tells whether there are any. */
    boolean narrow(Collection<String> touched, Map<String, Lineage> now) {
        touched.stream()
                .filter(name -> !Objects.equals(lineages.get(name), now.get(name)))
                .forEach(names::add);
        lineages.keySet().retainAll(names);
        losses.removeIf(loss -> !names.contains(loss.variable()));
        values.retain(lineages.values());
        weigh();
        return !names.isEmpty();
    }

    /** Takes over from a later moment the variables that had not changed until then. The result may be another by the time of an undo. */
    void extend(Moment later) {
        later.lineages.forEach((name, value) -> {
            if (!name.equals(Step.RESULT) && names.add(name)) {
                lineages.put(name, value);
                values.put(value, later.values);
            }
        });
        weigh();
    }

    private void weigh() {
        bytes = values.bytesBeside(session);
        lineages.values().stream()
                .flatMap(value -> value.ancestry().stream())
                .forEach(link -> files.addAll(link.step().keptFiles()));
    }

    /** Notes what brings back the tab and the view of a variable that is being removed. */
    void noteRemoval(String name, Runnable bringBack) {
        removed.put(name, bringBack);
    }

    void bringBackRemoved() {
        removed.values().forEach(Runnable::run);
    }

    @Override
    public String title() {
        return title;
    }

    /** The variables that have changed. One without a lineage did not exist. */
    Set<String> names() {
        return names;
    }

    Map<String, Lineage> lineages() {
        return lineages;
    }

    /** Those of the variables that could not be made. */
    List<Replay.Loss> losses() {
        return losses;
    }

    /** The variables that were out of date. */
    Set<String> stale() {
        return stale;
    }

    List<String> order() {
        return order;
    }

    Set<String> files() {
        return files;
    }

    /** How many files had been written until then. */
    int writes() {
        return writes;
    }

    Values values() {
        return values;
    }

    long bytes() {
        return bytes;
    }

    /** Hands over the values, to be closed. */
    Values letGo() {
        Values held = values;
        values = new Values(session);
        bytes = 0;
        return held;
    }
}
