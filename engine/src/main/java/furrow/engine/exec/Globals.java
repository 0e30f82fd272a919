package furrow.engine.exec;

import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The session's variables, as one script sees them. */
class Globals implements Scope {
    private final Variables variables;
    private final Job job;
    private final String current;
    private final Set<String> used = new LinkedHashSet<>();
    private final Set<String> changed = new LinkedHashSet<>();
    private boolean usedDatabase;
    private Given given = new Given(Map.of());
    private @Nullable String lastChanged;
    private BiConsumer<String, Variables.View> refresher = (_, _) -> {};

    Globals(Variables variables, Job job, String current) {
        this.variables = variables;
        this.job = job;
        this.current = current;
    }

    /** The variable that a name stands for. */
    final String resolve(String name) {
        return name.equals(Variables.ALIAS) && !has(name) ? current : name;
    }

    /** The value of the table that bare conditions filter, if there is one. */
    final @Nullable Value currentTable() {
        return find(currentName());
    }

    final String currentName() {
        return has(current) ? current : Variables.ALIAS;
    }

    /** The variable that was last assigned or updated, forgetting it. */
    final @Nullable String takeLastChanged() {
        String name = lastChanged;
        lastChanged = null;
        return name;
    }

    final Variables variables() {
        return variables;
    }

    final Given given() {
        return given;
    }

    final void setGiven(Given variables) {
        given = variables;
    }

    /** Names who makes a view again when it is used after its inputs have changed. */
    final void setRefresher(BiConsumer<String, Variables.View> action) {
        refresher = action;
    }

    boolean isView(String name) {
        return variables.view(resolve(name)) != null;
    }

    /** What a statement has found and changed. The next starts afresh. */
    final Script.Footprint takeFootprint(Node statement, boolean finished) {
        Script.Footprint footprint = new Script.Footprint(
                List.copyOf(used),
                List.copyOf(changed),
                usedDatabase,
                finished,
                !changed.isEmpty()
                        && Positions.areEditedBy(statement, name -> variables.get(resolve(name), job.lease())));
        used.clear();
        changed.clear();
        usedDatabase = false;
        return footprint;
    }

    boolean has(String name) {
        return variables.has(name);
    }

    @Override
    public @Nullable Value find(String name) {
        String variable = resolve(name);
        Variables.View view = variables.view(variable);
        if (view != null && variables.isStale(variable)) {
            refresher.accept(variable, view);
        }
        Value value = variables.get(variable, job.lease());
        if (value != null && !changed.contains(variable) && used.add(variable)) {
            usedDatabase |= Variables.holdsDatabase(value);
        }
        given.noteRead(variable);
        return value;
    }

    @Override
    public void assign(String name, Value value) {
        given.requireRead(name);
        variables.put(name, value);
        lastChanged = name;
        changed.add(name);
    }

    void remove(String name) {
        used.add(name);
        variables.remove(name);
        changed.add(name);
    }

    @Override
    public void replace(String name, Table before, Table after) {
        variables.replace(resolve(name), before, after);
        lastChanged = resolve(name);
        changed.add(lastChanged);
    }

    @Override
    public Stream<String> names() {
        return variables.names().stream();
    }
}
