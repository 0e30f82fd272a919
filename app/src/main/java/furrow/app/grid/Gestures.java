package furrow.app.grid;

/** What a grid asks of its owner, who knows the query behind the rows. Columns are counted as the grid shows them. */
public interface Gestures {
    /** Sorts by a column, instead of the present keys or after them. */
    void sort(int column, boolean adding);

    /**
     * Filters by the text of a column's box, or throws a {@code FurrowException} that says why it cannot be read.
     *
     * @param amending whether it only carries on with the text that was given last
     */
    void filter(String column, String typed, boolean amending);

    /** What can be typed into a column's box. */
    String examples(int column);

    void listValues(int column);

    /** Looks into the focused cell. */
    void open();
}
