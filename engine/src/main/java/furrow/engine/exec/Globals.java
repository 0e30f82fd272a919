package furrow.engine.exec;

import furrow.engine.plan.Value;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The session's variables, as one script sees them. */
class Globals implements Scope {
    private final Variables variables;
    private final Job job;
    private final String current;
    private @Nullable String lastChanged;

    Globals(Variables variables, Job job) {
        this.variables = variables;
        this.job = job;
        this.current = variables.current();
    }

    /** The variable that a name stands for. */
    final String resolve(String name) {
        return name.equals(Variables.ALIAS) && !has(name) ? current : name;
    }

    /** The table that bare conditions filter, if there is one. */
    final @Nullable Table currentTable() {
        return find(has(current) ? current : Variables.ALIAS) instanceof Value.Rows(Table table) ? table : null;
    }

    /** The variable that was last assigned or updated, forgetting it. */
    final @Nullable String takeLastChanged() {
        String name = lastChanged;
        lastChanged = null;
        return name;
    }

    boolean has(String name) {
        return variables.has(name);
    }

    @Override
    public @Nullable Value find(String name) {
        return variables.get(resolve(name), job.lease());
    }

    @Override
    public void assign(String name, Value value) {
        variables.put(name, value);
        lastChanged = name;
    }

    @Override
    public void replace(String name, Table before, Table after) {
        variables.replace(resolve(name), before, after);
        lastChanged = resolve(name);
    }

    @Override
    public Stream<String> names() {
        return variables.names().stream();
    }
}
