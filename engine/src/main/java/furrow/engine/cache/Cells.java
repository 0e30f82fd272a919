package furrow.engine.cache;

import furrow.engine.column.Batch;

/**
 * Where the texts of one batch lie in a reader's buffer. Each lies between two neighbouring marks, and the marks of
 * one cell and the next are a stride apart. So a column of a table of marks can be read where it is.
 */
public final class Cells {
    /** The spare bytes that {@link #text} must have after the last cell. */
    public static final int PADDING = 64;

    /** Gives the number of cells and the missing ones, which must be empty, and takes their values. */
    public final Batch batch = new Batch();

    public byte[] text = new byte[0];

    final TextKeys keys = new TextKeys();

    private int[] marks = new int[0];
    private int firstMark;
    private int stride;

    public void point(byte[] newText, int[] newMarks, int newFirstMark, int newStride) {
        text = newText;
        marks = newMarks;
        firstMark = newFirstMark;
        stride = newStride;
    }

    public int from(int cell) {
        return marks[firstMark + cell * stride] + 1;
    }

    public int to(int cell) {
        return marks[firstMark + cell * stride + 1];
    }
}
