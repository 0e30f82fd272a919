package furrow.engine.io.parquet;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.Pieces;
import furrow.engine.io.Malformed;
import furrow.engine.io.SourceFile;
import furrow.engine.io.parquet.Pages.Directory;
import furrow.engine.io.parquet.Pages.Page;
import furrow.engine.kernel.IsMissing;
import furrow.engine.task.Job;
import furrow.engine.task.Shelf;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A flat column, row group by row group. A long one is cut up, so that a few rows cost only their own pages. */
final class FlatPieces implements Pieces {
    private static final int PIECE_ROWS = 1 << 17;

    private final SourceFile file;
    private final ParquetField field;
    private final Shelf shelf;
    private final List<Piece> pieces = new ArrayList<>();

    /** Some rows of a chunk, with what it shares with the chunk's other pieces if there are any. */
    private record Piece(
            Chunk chunk, long from, long to, @Nullable Shared shared) {}

    private static final class Shared {
        @Nullable
        Directory directory;

        /** The chunk as a whole, if its pages are too long to be decoded for each piece. */
        @Nullable
        Column whole;
    }

    FlatPieces(SourceFile file, ParquetField field, List<Chunk> chunks, Shelf shelf) {
        this.file = file;
        this.field = field;
        this.shelf = shelf;
        for (Chunk chunk : chunks) {
            if (chunk.rows() <= 2 * PIECE_ROWS) {
                pieces.add(new Piece(chunk, 0, chunk.rows(), null));
                continue;
            }
            Shared shared = new Shared();
            for (long from = 0; from < chunk.rows(); from += PIECE_ROWS) {
                pieces.add(new Piece(chunk, from, Math.min(chunk.rows(), from + PIECE_ROWS), shared));
            }
        }
    }

    @Override
    public int count() {
        return pieces.size();
    }

    @Override
    public long rows(int piece) {
        return pieces.get(piece).to - pieces.get(piece).from;
    }

    @Override
    public long bytes(int piece) {
        Chunk chunk = pieces.get(piece).chunk;
        return Math.max(1, (long) ((double) chunk.length() * (double) rows(piece) / (double) chunk.rows()));
    }

    @Override
    public Claim claim(int piece) {
        return pieces.get(piece).chunk.claim();
    }

    @Override
    public Column load(int number, Job job) {
        Piece piece = pieces.get(number);
        Pages pages = new Pages(file, piece.chunk, job);
        try {
            if (piece.shared != null) {
                return loadPart(piece, piece.shared, pages, job);
            }
            pages.readAhead(job);
            Directory directory = pages.list();
            return decode(piece.chunk, pages, directory, directory.data(), job);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Column loadPart(Piece piece, Shared shared, Pages pages, Job job) throws IOException {
        Directory directory;
        synchronized (shared) {
            directory = shared.directory != null ? shared.directory : pages.list();
            shared.directory = directory;
            if (shared.whole == null && directory.data().stream().anyMatch(page -> page.rows() > 2 * PIECE_ROWS)) {
                Column whole = decode(piece.chunk, pages, directory, directory.data(), job);
                whole.regions(shelf::hold);
                shared.whole = whole;
            }
            if (shared.whole != null) {
                return GatheredColumn.slice(shared.whole, piece.from, piece.to - piece.from);
            }
        }
        List<Page> own = directory.data().stream()
                .filter(page -> page.endRow() > piece.from && page.firstRow() < piece.to)
                .toList();
        Column decoded = decode(piece.chunk, pages, directory, own, job);
        return GatheredColumn.slice(decoded, piece.from - own.getFirst().firstRow(), piece.to - piece.from);
    }

    private Column decode(Chunk chunk, Pages pages, Directory directory, List<Page> some, Job job) throws IOException {
        Claim claim = chunk.claim();
        Column column = new PageDecoder(job, field, pages, directory.dictionary(), some).decode(claim.bounds());
        Bounds found = Objects.requireNonNull(column.bounds());
        boolean nan = field.type().isDouble() && claim.nan() && IsMissing.allowsNaN(found);
        // Operators have by now chosen their widths and skipped rows by the claim, so it is too late to do without.
        if (!(nan || claim.bounds().covers(found))
                || (found.missing() && !claim.bounds().missing())) {
            throw new Malformed("it is damaged: the values of `" + field.name() + "` contradict its statistics");
        }
        return column;
    }
}
