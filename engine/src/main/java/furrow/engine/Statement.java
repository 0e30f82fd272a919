package furrow.engine;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A top-level statement that has run, with all that is needed to run it again to the same effect.
 *
 * @param current the table that {@code DT} stood for
 * @param uses the variables that it read
 * @param makes the variables that it changed
 * @param seed where its random numbers began, if it drew any
 * @param folder where it looked for files, if it read one by a relative name
 * @param finished false if it failed or was cancelled
 */
public record Statement(
        String text,
        String current,
        List<String> uses,
        List<String> makes,
        @Nullable Long seed,
        @Nullable Path folder,
        boolean finished) {}
