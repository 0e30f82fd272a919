package furrow.engine.kernel;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.Pieces;
import furrow.engine.column.Shares;
import furrow.engine.column.TextPool;
import furrow.engine.memory.Region;
import furrow.engine.task.Job;
import furrow.engine.task.Shelf;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A column whose pieces are loaded when they are first read, and then kept on a shelf. */
public final class LazyColumn implements Column {
    /** Gathering from piece after piece is a few times slower than from one flat column, and a copy about as fast. */
    private static final int SCATTERED_SHARE = 4;

    private final String name;
    private final DataType type;
    private final long rows;
    private final Pieces source;
    private final Shelf shelf;
    private final AtomicLong scattered = new AtomicLong();

    /** Made on first use, since most columns of a wide table or a folder never have one. */
    private volatile @Nullable KeptPieces kept;

    private volatile @Nullable Column flat;
    private volatile @Nullable Column compact;

    /** The name is the one that the profile shows. */
    public LazyColumn(String name, DataType type, Pieces source, Shelf shelf) {
        this.name = name;
        this.type = type;
        this.source = source;
        this.shelf = shelf;
        long all = 0;
        for (int piece = 0; piece < source.count(); piece++) {
            all += source.rows(piece);
        }
        rows = all;
    }

    /**
     * Columns of one type end to end, without reading or copying any: lazy ones, constants, stored ones or views. The
     * shelf holds them from now on.
     */
    public static LazyColumn stack(String name, DataType type, List<? extends Column> parts, Shelf shelf) {
        parts.forEach(part -> part.regions(shelf::hold));
        return new LazyColumn(name, type, new StackedPieces(parts), shelf);
    }

    /** The lazy column that a column is, or is a view of; else null. */
    public static @Nullable LazyColumn under(Column column) {
        return column instanceof GatheredColumn view
                ? under(view.source())
                : column instanceof LazyColumn lazy ? lazy : null;
    }

    @Override
    public DataType type() {
        return type;
    }

    @Override
    public long rows() {
        return rows;
    }

    public Pieces source() {
        return source;
    }

    @Override
    public long unreadBytes(long from, long to, long enough) {
        // A grid asks this of the first rows of all columns, and shows few of them.
        long first = kept == null && from == 0 && to > 0 && source.rows(0) > 0 ? source.bytes(0) : 0;
        return first >= enough ? first : kept().unreadBytes(from, to, enough);
    }

    @Override
    public void read(long from, int count, Batch out) {
        read(Form.VALUES, from, count, out);
    }

    void read(Form form, long from, int count, Batch out) {
        KeptPieces pieces = kept();
        int piece = count == 0 ? -1 : pieces.pieceOf(from);
        if (piece >= 0 && from + count <= pieces.start(piece + 1)) {
            DerivedColumn.read(pieces.get(piece), form, from - pieces.start(piece), count, out);
            return;
        }
        pieces.loadAll(from, from + count);
        out.reset(count);
        out.pool = pieces.pool;
        Batch part = out.spare();
        for (int done = 0; done < count; done += part.size) {
            piece = pieces.pieceOf(from + done);
            int size = (int) Math.min(count - done, pieces.start(piece + 1) - from - done);
            pieces.get(piece).read(from + done - pieces.start(piece), size, part);
            System.arraycopy(part.values, 0, out.values, done, size);
            for (int i = 0; part.hasMissing && i < size; i++) {
                if (part.isMissing(i)) {
                    out.setMissing(done + i);
                }
            }
        }
        Form.VALUES.convert(out, form);
    }

    @Override
    public void gather(Batch batch) {
        Column whole = flat;
        if (whole != null) {
            whole.gather(batch);
            return;
        }
        KeptPieces pieces = kept();
        batch.pool = pieces.pool;
        if (!batch.fillMissingAlike()) {
            return;
        }
        int first = pieces.pieceOf(batch.values[0]);
        if (batch.isWithin(pieces.start(first), pieces.start(first + 1))) {
            batch.add(-pieces.start(first));
            pieces.get(first).gather(batch);
            return;
        }
        Shares shares = batch.shares();
        pieces.findPieces(batch.values, batch.size, shares.pieces);
        boolean inOrder = shares.arrange(batch.size);
        pieces.loadAll(shares, batch.size);
        for (int from = 0, to; from < batch.size; from = to) {
            to = shares.end(from);
            int piece = shares.pieceAt(from);
            gatherShare(pieces.get(piece), pieces.start(piece), shares.order(), from, to, batch);
        }
        if (!inOrder) {
            noteScattered(batch.size);
        }
    }

    private static void gatherShare(Column piece, long start, int[] order, int from, int to, Batch batch) {
        Batch share = batch.spare();
        share.reset(to - from);
        long[] values = batch.values;
        long[] own = share.values;
        for (int place = from; place < to; place++) {
            own[place - from] = values[order[place]] - start;
        }
        piece.gather(share);
        for (int place = from; place < to; place++) {
            values[order[place]] = own[place - from];
        }
        for (int place = from; share.hasMissing && place < to; place++) {
            if (share.isMissing(place - from)) {
                batch.setMissing(order[place]);
            }
        }
    }

    /** Once a sort or a join has read a good share of the rows in no order, one thread writes them out side by side. */
    private void noteScattered(int count) {
        Job job = Job.ofThisThread();
        if (job != null
                && scattered.addAndGet(count) > rows / SCATTERED_SHARE
                && kept().isComplete()
                && job.memory().hasRoomFor(2L * Long.BYTES * rows)
                && scattered.getAndSet(Long.MIN_VALUE) > 0) {
            flat = keep(Columns.copy(job, this));
        }
    }

    /** The same texts with a pool of their own, if they have been given one. */
    @Nullable
    Column compact() {
        return compact;
    }

    Column keepCompact(Column texts) {
        compact = keep(texts);
        return texts;
    }

    private Column keep(Column column) {
        column.regions(shelf::hold);
        return column;
    }

    @Override
    public long pieceEnd(long row) {
        KeptPieces pieces = kept();
        int piece = pieces.pieceOf(row);
        Column held = pieces.ifAtHand(piece);
        long start = pieces.start(piece);
        return start + Math.min(pieces.start(piece + 1) - start, held == null ? rows : held.pieceEnd(row - start));
    }

    @Override
    public @Nullable Bounds bounds(long from, long to) {
        return kept().bounds(from, to, true);
    }

    @Override
    public @Nullable Bounds boundsOfNumbers(long from, long to) {
        return kept().bounds(from, to, false);
    }

    @Override
    public @Nullable TextPool pool() {
        return type.isText() ? kept().pool : null;
    }

    @Override
    public void regions(Consumer<Region> visitor) {
        shelf.regions(visitor);
    }

    KeptPieces kept() {
        KeptPieces known = kept;
        return known != null ? known : startKeeping();
    }

    private synchronized KeptPieces startKeeping() {
        KeptPieces known = kept;
        if (known == null) {
            known = new KeptPieces(name, type, source, shelf);
            kept = known;
        }
        return known;
    }
}
