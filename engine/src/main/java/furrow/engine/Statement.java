package furrow.engine;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A top-level statement that has run, with all that is needed to run it again to the same effect.
 *
 * @param text its text, without any password
 * @param current the table that {@code DT} stood for
 * @param uses the variables that it read
 * @param makes the variables that it changed
 * @param seed where its random numbers began, if it drew any
 * @param moment what it took for the present, if it asked
 * @param folder where it looked for files, if it read one by a relative name
 * @param reads the files that it read, as it named them
 * @param stores likewise the stores, which later statements may read
 */
public record Statement(
        String text,
        String current,
        List<String> uses,
        List<String> makes,
        @Nullable Long seed,
        @Nullable Instant moment,
        @Nullable Path folder,
        List<Path> reads,
        List<Path> stores,
        List<Written> writes,
        Repetition repetition) {

    /** The same statement with another text, and another verdict on running it again. */
    public Statement as(String other, Repetition verdict) {
        return new Statement(other, current, uses, makes, seed, moment, folder, reads, stores, writes, verdict);
    }

    /** What running it again would do. */
    public enum Repetition {
        /** It means the same on any version of its inputs. */
        SOUND,
        /** It edits rows by their positions, so on other rows it would hit other records. */
        BY_POSITION,
        /** It would be refused, because it used a database or standard input. */
        EXTERNAL,
        /** It failed or was cancelled on the way. */
        UNFINISHED,
        /** It held a password, which its text has lost. */
        SECRET
    }
}
