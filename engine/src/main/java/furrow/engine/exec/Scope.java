package furrow.engine.exec;

import furrow.engine.group.Groups;
import furrow.engine.table.Table;
import furrow.engine.value.Value;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where names are looked up. */
interface Scope {
    /** The value of a name here or further out, or null. */
    @Nullable
    Value find(String name);

    /** Like {@link #find}, but passing over columns. */
    default @Nullable Value findVariable(String name) {
        return find(name);
    }

    void assign(String name, Value value);

    /** Makes a variable, wherever it lives, hold a changed table. */
    void replace(String name, Table before, Table after);

    /** All that can be found, for suggestions. */
    Stream<String> names();

    /** The groups of the innermost query. */
    default @Nullable Groups frame() {
        return null;
    }

    /** The scope in which a query written here looks up what its own table lacks. */
    default Scope forQuery() {
        return this;
    }
}
