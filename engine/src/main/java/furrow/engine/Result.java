package furrow.engine;

import org.jspecify.annotations.Nullable;

/**
 * What the last statement of a script gave.
 *
 * @param snapshot its value; null for a function, a loop and the like
 * @param variable the variable that it assigned or updated, if any
 * @param statement that statement; null for an empty script
 */
public record Result(
        @Nullable Snapshot snapshot,
        @Nullable String variable,
        @Nullable Statement statement) implements AutoCloseable {
    @Override
    public void close() {
        if (snapshot != null) {
            snapshot.close();
        }
    }
}
