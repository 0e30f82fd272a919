package furrow.engine.store;

import furrow.engine.memory.Region;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A fixed sequence of pieces, which the columns of a staged table share. */
public final class StagedRows {
    final List<Piece> pieces;
    final Set<Region> regions = new HashSet<>();

    /** The first row of each piece, and last the number of rows. */
    final long[] starts;

    public StagedRows(List<Piece> pieces) {
        this.pieces = List.copyOf(pieces);
        starts = new long[pieces.size() + 1];
        for (int i = 0; i < pieces.size(); i++) {
            Piece piece = pieces.get(i);
            starts[i + 1] = starts[i] + piece.rows();
            if (piece.region() != null) {
                regions.add(piece.region());
            }
        }
    }

    public long count() {
        return starts[pieces.size()];
    }

    int pieceAt(long row) {
        int found = Arrays.binarySearch(starts, row);
        return found >= 0 ? found : -found - 2;
    }
}
