package furrow.engine.kernel;

import furrow.engine.column.Column;
import furrow.engine.column.Pieces;
import furrow.engine.task.Job;
import java.util.Arrays;
import java.util.List;

/** Columns end to end. A lazy one brings its own pieces, and any other is one piece. */
final class StackedPieces implements Pieces {
    private final List<Column> parts;
    private final int[] partOfPiece;
    private final int[] firstPieces;

    StackedPieces(List<? extends Column> columns) {
        parts = List.copyOf(columns);
        firstPieces = new int[parts.size() + 1];
        for (int part = 0; part < parts.size(); part++) {
            int own = parts.get(part) instanceof LazyColumn lazy ? lazy.source().count() : 1;
            firstPieces[part + 1] = firstPieces[part] + own;
        }
        partOfPiece = new int[firstPieces[parts.size()]];
        for (int part = 0; part < parts.size(); part++) {
            Arrays.fill(partOfPiece, firstPieces[part], firstPieces[part + 1], part);
        }
    }

    @Override
    public int count() {
        return partOfPiece.length;
    }

    @Override
    public long rows(int piece) {
        return part(piece) instanceof LazyColumn lazy
                ? lazy.source().rows(within(piece))
                : part(piece).rows();
    }

    /** Texts without a pool of their own must be written out, which takes at least a byte a row. */
    @Override
    public long bytes(int piece) {
        Column part = part(piece);
        return part instanceof LazyColumn lazy
                ? lazy.source().bytes(within(piece))
                : part.type().isText() && !KeptPieces.hasPlainPool(part) ? part.rows() : 0;
    }

    @Override
    public Claim claim(int piece) {
        return part(piece) instanceof LazyColumn lazy ? lazy.source().claim(within(piece)) : Claim.NONE;
    }

    @Override
    public Column load(int piece, Job job) {
        return part(piece) instanceof LazyColumn lazy ? lazy.kept().asLoaded(within(piece)) : part(piece);
    }

    private Column part(int piece) {
        return parts.get(partOfPiece[piece]);
    }

    private int within(int piece) {
        return piece - firstPieces[partOfPiece[piece]];
    }
}
