package furrow.engine.join;

import furrow.engine.column.Column;
import furrow.engine.column.GatheredColumn;
import furrow.engine.group.DistinctGuess;
import furrow.engine.join.OneToOne.Sides;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.task.Job;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses how a join finds the row of x for each row of i, if no two rows of x have one key. */
final class Lookups {

    private Lookups() {}

    /** Null if a key repeats, memory is short, or grouping both sides is better. The current span gets a note. */
    static @Nullable Column ifUnique(Job job, List<Sides> keys) {
        Sides first = keys.getFirst();
        Column direct = keys.size() == 1 ? DirectLookup.rows(job, first.x(), first.i()) : null;
        Column found = direct != null || !suit(keys) || seemToRepeat(job, keys) ? direct : HashLookup.rows(job, keys);
        if (found != null) {
            job.span().note(direct != null ? "direct array" : "hash table");
        }
        return found;
    }

    /** Among several keys, texts are quicker by their codes than hashed row by row. */
    static boolean suit(List<Sides> keys) {
        return keys.size() == 1 || keys.stream().noneMatch(key -> key.x().type().isText());
    }

    private static boolean seemToRepeat(Job job, List<Sides> keys) {
        long rows = keys.getFirst().x().rows();
        if (rows <= job.tuning().morselRows()) {
            return false;
        }
        Column some = RowNumbers.sample(rows, DistinctGuess.SAMPLE_ROWS);
        return DistinctGuess.of(
                        keys.stream()
                                .map(key -> GatheredColumn.of(key.x(), some))
                                .toList(),
                        rows)
                < (double) rows;
    }
}
