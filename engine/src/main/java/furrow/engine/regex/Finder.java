package furrow.engine.regex;

/** Finds the matches in the texts of a buffer, one text at a time. Places are indices into the buffer's bytes. */
public interface Finder {
    /** Turns to the text of this row. */
    void enter(int row);

    /** Looks for the first match that starts at this place or later. */
    boolean find(int from);

    /** Where a group of the match starts, or -1 if it took no part. Group 0 is the whole match. */
    int start(int group);

    int end(int group);
}
