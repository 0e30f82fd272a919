package furrow.engine.kernel;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.PartedPool;
import furrow.engine.column.Pieces;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.Shares;
import furrow.engine.column.TextPool;
import furrow.engine.memory.Region;
import furrow.engine.profile.Span;
import furrow.engine.task.Job;
import furrow.engine.task.Shelf;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the pieces of a lazy column, loads each of them once, and knows their bounds before and after. */
final class KeptPieces implements PartedPool.Parts {
    /** Going to a file at all takes as long as decoding so much. */
    private static final long BYTES_A_READ = 1 << 16;

    final @Nullable PartedPool pool;

    private final String name;
    private final DataType type;
    private final Pieces source;
    private final Shelf shelf;
    private final long[] starts;
    private final Slot[] slots;

    /** The piece of every row whose number is a multiple of two to the power of {@link #shift}. */
    private final int[] signposts;

    private final int shift;
    private final int costly;
    private final long allBytes;
    private final AtomicInteger read = new AtomicInteger();
    private final AtomicLong bytesRead = new AtomicLong();
    private volatile @Nullable Whole whole;

    private static final class Slot {
        final ReentrantLock loading = new ReentrantLock();
        volatile @Nullable Column asLoaded;

        /** Texts have codes of the parted pool here. */
        volatile @Nullable Column values;
    }

    /** The bounds of all rows, as they were known when so many pieces had been read. */
    private record Whole(int read, @Nullable Bounds bounds) {}

    KeptPieces(String name, DataType type, Pieces source, Shelf shelf) {
        this.name = name;
        this.type = type;
        this.source = source;
        this.shelf = shelf;
        int count = source.count();
        pool = type.isText() ? new PartedPool(count, this) : null;
        slots = new Slot[count];
        Arrays.setAll(slots, _ -> new Slot());
        starts = new long[count + 1];
        long bytes = 0;
        int withBytes = 0;
        for (int piece = 0; piece < count; piece++) {
            starts[piece + 1] = starts[piece] + source.rows(piece);
            bytes += source.rows(piece) > 0 ? source.bytes(piece) : 0;
            withBytes += source.rows(piece) > 0 && source.bytes(piece) > 0 ? 1 : 0;
        }
        allBytes = bytes;
        costly = withBytes;
        shift = 63 - Long.numberOfLeadingZeros(starts[count] / (4L * count + 1) + 1);
        signposts = new int[(int) Math.ceilDiv(starts[count], 1L << shift)];
        for (int post = 0, piece = 0; post < signposts.length; post++) {
            while (starts[piece + 1] <= (long) post << shift) {
                piece++;
            }
            signposts[post] = piece;
        }
    }

    long start(int piece) {
        return starts[piece];
    }

    int pieceOf(long row) {
        int piece = signposts[(int) (row >>> shift)];
        while (starts[piece + 1] <= row) {
            piece++;
        }
        return piece;
    }

    void findPieces(long[] rows, int count, int[] pieces) {
        for (int i = 0; i < count; i++) {
            pieces[i] = pieceOf(rows[i]);
        }
    }

    /** However well a piece is compressed, it costs a read, and a byte for each row. */
    long unreadBytes(long from, long to, long enough) {
        long bytes = 0;
        for (long at = from, end; at < to && bytes < enough; at = end) {
            int piece = pieceOf(at);
            end = Math.min(to, starts[piece + 1]);
            Column held = ifAtHand(piece);
            if (held != null) {
                bytes += held.unreadBytes(at - starts[piece], end - starts[piece], enough);
            } else {
                bytes += Math.max(BYTES_A_READ, Math.max(source.bytes(piece), source.rows(piece)));
            }
        }
        return bytes;
    }

    /** Whether nothing is left that would have to be read. */
    boolean isComplete() {
        return read.get() >= costly;
    }

    Column get(int piece) {
        Column values = slots[piece].values;
        return values != null ? values : load(piece);
    }

    /** A piece with its own pool, as its source gave it. */
    Column asLoaded(int piece) {
        get(piece);
        return requireNonNull(slots[piece].asLoaded);
    }

    /** The piece, unless it would have to be read first. */
    @Nullable
    Column ifAtHand(int piece) {
        Column values = slots[piece].values;
        return values == null && source.bytes(piece) == 0 ? load(piece) : values;
    }

    /** Loads the pieces of a batch side by side. */
    void loadAll(Shares shares, int rows) {
        if (!isComplete()) {
            loadAll(IntStream.iterate(0, place -> place < rows, shares::end).map(shares::pieceAt));
        }
    }

    /** Likewise for a stretch of rows, which in a folder of small files has many. */
    void loadAll(long from, long to) {
        if (!isComplete() && to > from) {
            loadAll(IntStream.rangeClosed(pieceOf(from), pieceOf(to - 1))
                    .filter(piece -> starts[piece] < starts[piece + 1]));
        }
    }

    /** It leaves out the pieces that another thread is busy with. */
    private void loadAll(IntStream pieces) {
        Job job = Job.ofThisThread();
        List<Integer> wanted =
                pieces.filter(piece -> slots[piece].values == null).boxed().toList();
        if (job != null && wanted.size() > 1) {
            job.forEach(wanted.size(), k -> {
                if (!slots[wanted.get(k)].loading.isLocked()) {
                    get(wanted.get(k));
                }
            });
        }
    }

    private Column load(int piece) {
        Slot slot = slots[piece];
        slot.loading.lock();
        try {
            Column values = slot.values;
            if (values == null) {
                long start = System.nanoTime();
                Column loaded = shelf.fill(job -> fetch(piece, job));
                values = pool == null ? loaded : new RelabelledColumn(loaded, type, pool, PartedPool.firstCode(piece));
                slot.asLoaded = loaded;
                slot.values = values;
                account(piece, System.nanoTime() - start);
            }
            return values;
        } finally {
            slot.loading.unlock();
        }
    }

    private Column fetch(int piece, Job job) {
        Column loaded = source.load(piece, job);
        if (!loaded.type().equals(type) || loaded.rows() != source.rows(piece)) {
            throw new IllegalStateException(
                    "a piece of `" + name + "` has another type or length than its source said");
        }
        Column own = type.isText() && !hasPlainPool(loaded) ? Pools.withOwnPool(job, loaded) : loaded;
        own.regions(shelf::holdForReading);
        return own;
    }

    static boolean hasPlainPool(Column texts) {
        return texts.pool() != null && !(texts.pool() instanceof PartedPool);
    }

    private void account(int piece, long nanos) {
        long bytes = source.bytes(piece);
        if (bytes == 0) {
            return;
        }
        int left = costly - read.incrementAndGet();
        long bytesLeft = allBytes - bytesRead.addAndGet(bytes);
        Job job = Job.ofThisThread();
        if (job != null) {
            Span span = job.span().child("read " + name);
            span.addCalls(1, nanos / job.threads());
            span.addRows(0, source.rows(piece));
            span.addBytesRead(bytes);
            // The profile outlives the column, which it must not keep on the heap.
            int all = costly;
            span.note(() -> String.format(
                    Locale.ROOT,
                    "read %,d of %,d row groups (%,d bytes), skipped %,d (%,d bytes)",
                    span.calls(),
                    all,
                    span.bytesRead(),
                    left,
                    bytesLeft));
        }
    }

    /** Null if they are not known for some piece. Without {@code withNaN}, NaN may lie outside and counts as missing. */
    @Nullable
    Bounds bounds(long from, long to, boolean withNaN) {
        if (!withNaN || to - from < starts[slots.length]) {
            return boundsOfPieces(from, to, withNaN);
        }
        int now = read.get();
        Whole known = whole;
        if (known == null || known.read != now) {
            known = new Whole(now, boundsOfPieces(from, to, true));
            whole = known;
        }
        return known.bounds;
    }

    private @Nullable Bounds boundsOfPieces(long from, long to, boolean withNaN) {
        Bounds all = Bounds.NONE;
        for (long at = from, end; at < to; at = end) {
            int piece = pieceOf(at);
            end = Math.min(to, starts[piece + 1]);
            Column held = ifAtHand(piece);
            Bounds own = held == null
                    ? claimed(piece, withNaN)
                    : withNaN
                            ? held.bounds(at - starts[piece], end - starts[piece])
                            : held.boundsOfNumbers(at - starts[piece], end - starts[piece]);
            if (own == null) {
                return null;
            }
            all = all.union(own);
        }
        return all;
    }

    private @Nullable Bounds claimed(int piece, boolean withNaN) {
        Pieces.Claim claim = source.claim(piece);
        Bounds bounds = claim.bounds();
        if (bounds.isEmpty()) {
            return bounds;
        }
        if (pool != null) {
            return new Bounds(PartedPool.firstCode(piece), PartedPool.firstCode(piece + 1) - 1, bounds.missing());
        }
        boolean nan = type.isDouble() && claim.nan();
        return bounds.isWidest() || (nan && withNaN) ? null : bounds.orMissing(nan);
    }

    @Override
    public TextPool pool(int part) {
        return requireNonNull(asLoaded(part).pool());
    }

    @Override
    public boolean repeats(int part) {
        return pool(part).size() <= Math.max(1, source.rows(part) / 2);
    }

    @Override
    public Pieces.@Nullable TextRange range(int part) {
        return source.claim(part).texts();
    }

    @Override
    public void regions(Consumer<Region> visitor) {
        shelf.regions(visitor);
    }
}
