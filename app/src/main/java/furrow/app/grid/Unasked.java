package furrow.app.grid;

import furrow.engine.column.Column;

/** How much the window reads from files that the user has not asked to see. */
public final class Unasked {
    private static final long MOST_BYTES = 4 << 20;

    private Unasked() {}

    /** Whether going through these rows of a column would take too much from its files. */
    public static boolean isTooDear(Column column, long from, long to) {
        return column.unreadBytes(from, to, MOST_BYTES) >= MOST_BYTES;
    }
}
