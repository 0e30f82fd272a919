package furrow.engine.store;

import furrow.engine.column.Batch;

/** Where the texts of one batch lie in a reader's buffer. The fields are open because parsers loop over them. */
public final class Cells {
    /** The spare bytes that {@link #text} must have after the last cell. */
    public static final int PADDING = 64;

    public final int[] from = new int[Batch.ROWS];
    public final int[] to = new int[Batch.ROWS];

    /** Gives the number of cells and the missing ones, which must be empty, and takes their values. */
    public final Batch batch = new Batch();

    public byte[] text = new byte[0];

    final TextKeys keys = new TextKeys();
}
