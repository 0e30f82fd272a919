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
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A flat column, row group by row group. A long one is cut up, so that a few rows cost only their own pages. */
final class FlatPieces implements Pieces {
    private static final int PIECE_ROWS = 1 << 17;

    private final SourceFile file;
    private final ParquetField field;
    private final List<Group> groups;
    private final Claims claims;
    private final Shelf shelf;
    private final List<Piece> pieces;
    private final Map<Integer, Shared> shared = new ConcurrentHashMap<>();

    /** Threads race to fill it, with equal answers. */
    private final @Nullable Chunk[] chunks;

    /** Some rows of a row group. All columns of a file are cut alike. */
    record Piece(int group, long from, long to) {}

    /** What the pieces of a chunk that is cut up have in common. */
    private static final class Shared {
        @Nullable
        Directory directory;

        /** The chunk as a whole, if its pages are too long to be decoded for each piece. */
        @Nullable
        Column whole;
    }

    FlatPieces(
            SourceFile file, ParquetField field, List<Group> groups, List<Piece> pieces, Claims claims, Shelf shelf) {
        this.file = file;
        this.field = field;
        this.groups = groups;
        this.pieces = pieces;
        this.claims = claims;
        this.shelf = shelf;
        chunks = new Chunk[groups.size()];
    }

    static List<Piece> cut(List<Group> groups) {
        List<Piece> pieces = new ArrayList<>();
        for (int group = 0; group < groups.size(); group++) {
            long rows = groups.get(group).rows();
            long step = rows <= 2 * PIECE_ROWS ? rows : PIECE_ROWS;
            for (long from = 0; from < rows; from += step) {
                pieces.add(new Piece(group, from, Math.min(rows, from + step)));
            }
        }
        return pieces;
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
        Group group = groups.get(pieces.get(piece).group);
        return Math.max(1, (long)
                ((double) group.bytes(field.leaf().columnIndex()) * (double) rows(piece) / (double) group.rows()));
    }

    @Override
    public Claim claim(int piece) {
        try {
            return chunk(pieces.get(piece)).claim();
        } catch (RuntimeException | StackOverflowError damaged) {
            // Loading the piece reports it.
            return Claim.NONE;
        }
    }

    private Chunk chunk(Piece piece) {
        Chunk known = chunks[piece.group];
        if (known == null) {
            known = groups.get(piece.group).chunk(field.leaf().columnIndex(), claims);
            chunks[piece.group] = known;
        }
        return known;
    }

    @Override
    public Column load(int number, Job job) {
        Piece piece = pieces.get(number);
        Pages pages = new Pages(file, chunk(piece), job);
        try {
            if (rows(number) < groups.get(piece.group).rows()) {
                return loadPart(piece, shared.computeIfAbsent(piece.group, _ -> new Shared()), pages, job);
            }
            pages.readAhead(job);
            Directory directory = pages.list();
            return decode(chunk(piece), pages, directory, directory.data(), job);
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
                Column whole = decode(chunk(piece), pages, directory, directory.data(), job);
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
        Column decoded = decode(chunk(piece), pages, directory, own, job);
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
