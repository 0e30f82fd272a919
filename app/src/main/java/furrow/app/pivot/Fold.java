package furrow.app.pivot;

/**
 * Turns over the groups of one level that meet a condition: those that are open fold, and the other way round. So one
 * group can be open among groups that are all folded.
 *
 * @param across whether they are groups of columns
 * @param depth how many keys they have
 * @param condition query text on their keys, which are called {@code k1}, {@code k2} and so on
 */
public record Fold(boolean across, int depth, String condition) {
    static final String ALL = "TRUE";

    /** The name of a key in the conditions, counted from 0. */
    static String key(int level) {
        return "k" + (level + 1);
    }
}
