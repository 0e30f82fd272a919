package furrow.engine.join;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.StoredColumn;
import furrow.engine.sort.Search;
import furrow.engine.task.Job;
import java.util.function.Supplier;

/** Searches sorted ranges for batches of targets, on one thread. */
interface Finder {
    /**
     * Finds the first position in each range whose value is above the target, or with {@code orEqual}, not below it.
     *
     * @param firstRow the row of i that the batch starts with
     * @param found receives the positions; it may be either end of the ranges
     */
    void firstAbove(long firstRow, Batch targets, boolean orEqual, Ranges.Some ranges, long[] found, Batch scratch);

    /** Makes the quickest finders for some targets in so many different ranges of a column. */
    static Supplier<Finder> in(Job job, Column sorted, Column targets, long ranges) {
        Finder halving = (_, batch, orEqual, some, found, scratch) ->
                Search.firstAbove(sorted, batch, orEqual, some.from(), some.to(), found, scratch);
        return Bookmarks.suit(job, sorted, targets, ranges)
                ? () -> new Bookmarks((StoredColumn) sorted, halving)
                : () -> halving;
    }

    /** Finds in each range the stretch that equals its target, or the empty one where that would stand. */
    default void findEqual(long firstRow, Batch targets, Ranges.Some outer, Ranges.Some equal, Batch scratch) {
        firstAbove(firstRow, targets, true, outer, equal.from(), scratch.child(0));
        // Most targets of an as-of join have no equal, which one look shows; only the others search on.
        for (int i = 0; i < outer.size(); i++) {
            equal.to()[i] = Math.min(equal.from()[i] + 2, outer.to()[i]);
        }
        long[] near = scratch.values;
        firstAbove(firstRow, targets, false, equal, near, scratch.child(0));
        for (int i = 0; i < outer.size(); i++) {
            equal.to()[i] = near[i] == equal.to()[i] ? outer.to()[i] : near[i];
        }
        firstAbove(
                firstRow,
                targets,
                false,
                new Ranges.Some(near, equal.to(), outer.size()),
                equal.to(),
                scratch.child(0));
    }
}
