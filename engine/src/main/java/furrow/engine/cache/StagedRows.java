package furrow.engine.cache;

import furrow.engine.memory.Region;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A fixed sequence of pieces, which the columns of a staged table share. */
public final class StagedRows {
    final List<Piece> pieces;

    /** Each region, with the last piece that lies in it. */
    final Map<Region, Integer> regions = new HashMap<>();

    /** The first row of each piece, and last the number of rows. */
    final long[] starts;

    public StagedRows(List<Piece> pieces) {
        this.pieces = List.copyOf(pieces);
        starts = new long[pieces.size() + 1];
        for (int i = 0; i < pieces.size(); i++) {
            Piece piece = pieces.get(i);
            starts[i + 1] = starts[i] + piece.rows();
            if (piece.region() != null) {
                regions.put(piece.region(), i);
            }
        }
    }

    public long count() {
        return starts[pieces.size()];
    }

    /** Frees what only the rows before this one need. No one may read those afterwards, but through a lease of their own. */
    void releaseBefore(long row) {
        regions.forEach((region, last) -> {
            if (starts[last + 1] <= row) {
                pieces.get(last).stage().release(region);
            }
        });
    }

    int pieceAt(long row) {
        int found = Arrays.binarySearch(starts, row);
        return found >= 0 ? found : -found - 2;
    }
}
