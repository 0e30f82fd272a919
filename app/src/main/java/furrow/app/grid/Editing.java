package furrow.app.grid;

/** What a grid asks of whoever can change its cells. Rows and columns are counted as the grid shows them. */
public interface Editing {
    /** Whether the cells can be changed now. If not, the user has been told why. */
    boolean begin();

    /** Gives a cell what was typed, or throws a {@code FurrowException} that says why its column cannot hold that. */
    void set(long row, int column, String typed);

    /** Pastes tab-separated lines from the selection's first cell on. A single value fills the selection. */
    void paste(String text);

    /** Makes the selected cells missing. */
    void clear();

    /** Tells the user of typing that was left behind, and could not be taken. */
    void report(Throwable failure);
}
