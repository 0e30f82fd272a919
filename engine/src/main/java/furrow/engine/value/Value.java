package furrow.engine.value;

import furrow.engine.database.Database;
import furrow.engine.table.Table;
import java.util.List;

/** What a piece of a script evaluates to. */
public sealed interface Value
        permits Vector, Value.Rows, Value.Items, Value.Nothing, Value.Callable, Value.Link, Deferred {
    /** How a message refers to this sort of value. */
    String describe();

    /** A table. */
    record Rows(Table table) implements Value {
        @Override
        public String describe() {
            return "a table";
        }
    }

    /**
     * A list, such as {@code .(a, b)}. An item without a name has an empty one.
     *
     * @param rectangular whether it stands for a table in each group, as {@code .SD} does
     */
    record Items(List<String> names, List<Value> values, boolean rectangular) implements Value {
        public Items select(List<Integer> positions) {
            return new Items(
                    positions.stream().map(names::get).toList(),
                    positions.stream().map(values::get).toList(),
                    rectangular);
        }

        @Override
        public String describe() {
            return rectangular ? "a table" : "a list";
        }
    }

    /** What {@code dbConnect} gives. */
    record Link(Database database) implements Value {
        @Override
        public String describe() {
            return "a database";
        }
    }

    /** {@code NULL}. */
    enum Nothing implements Value {
        NULL;

        @Override
        public String describe() {
            return "NULL";
        }
    }

    /** A built-in or a user's function. */
    non-sealed interface Callable extends Value {
        @Override
        default String describe() {
            return "a function";
        }
    }
}
