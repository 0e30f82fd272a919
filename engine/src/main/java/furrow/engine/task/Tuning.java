package furrow.engine.task;

import furrow.engine.api.Api;

/**
 * The sizes at which operators change strategy. Tests shrink them to reach every path with a tiny table.
 *
 * @param morselRows the rows that a worker takes at a time; a multiple of 64
 * @param directSlots the most key values that are grouped in a plain array
 * @param hashedGroups the most groups in one hash table, beyond which rows are partitioned first
 * @param accumulatedGroups the most groups that are accumulated side by side, beyond which rows are sorted into runs
 * @param localSortRows the most rows that one worker sorts alone
 * @param rewrites whether plans go through the rules, or run as they are written
 */
@Api
public record Tuning(
        int morselRows, int directSlots, int hashedGroups, int accumulatedGroups, int localSortRows, boolean rewrites) {
    public static final Tuning DEFAULT = new Tuning(1 << 16, 1 << 21, 1 << 18, 1 << 21, 1 << 18);

    public Tuning(int morselRows, int directSlots, int hashedGroups, int accumulatedGroups, int localSortRows) {
        this(morselRows, directSlots, hashedGroups, accumulatedGroups, localSortRows, true);
    }

    public Tuning withoutRewrites() {
        return new Tuning(morselRows, directSlots, hashedGroups, accumulatedGroups, localSortRows, false);
    }
}
