package furrow.app.grid;

import javafx.geometry.Point2D;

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

    /** Whether the rows are a table's own, so that a step can change them. */
    boolean flattens();

    /** Expands or unnests the focused column. */
    void flatten(Flattening way);

    /** Looks into the focused cell. */
    void open();

    /** Folds or opens the group of a report's row. */
    void fold(long row);

    /** Folds or opens the group of columns, with so many keys, that a column lies in. */
    void foldColumns(int column, int depth);

    /** A header is dragged to a point of the screen, or dropped there. Tells whether something beside the grid takes it. */
    boolean carry(int column, Point2D pointer, boolean drop);
}
