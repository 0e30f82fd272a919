package furrow.engine.io.typed;

import furrow.engine.io.Malformed;
import java.io.IOException;

/** A source cut into parts that can be read at the same time, and more than once. */
public interface Chunks {
    int count();

    /** The refusal of a source in which no column has turned up. */
    default RuntimeException withoutColumns() {
        return new Malformed("it has no columns");
    }

    /** About how many rows there are in all. */
    long expectedRows();

    void read(int chunk, ChunkWriter out) throws IOException;
}
