package furrow.engine.io.typed;

import java.io.IOException;

/** A source cut into parts that can be read at the same time, and more than once. */
public interface Chunks {
    int count();

    /** About how many rows there are in all. */
    long expectedRows();

    void read(int chunk, ChunkWriter out) throws IOException;
}
