package furrow.engine.column;

import furrow.engine.memory.Region;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The pools of a column's pieces as one, without a copy and before they are loaded. The high half of a code is the
 * piece, and the low half a code in that piece's own pool. So most numbers below its size are no code at all.
 */
public final class PartedPool extends TextPool {
    private static final int PART_SHIFT = 32;

    /** Bytes that are not UTF-8 are read as 0x and their digits, which no file's statistics allow for. */
    private static final Pieces.TextRange SPELLED = new Pieces.TextRange(new byte[] {'0', 'x'}, new byte[] {'0', 'y'});

    private final int count;
    private final Parts parts;

    /** What the pool asks of the column that it belongs to. */
    public interface Parts {
        /** The pool of a piece, which is loaded if need be. */
        TextPool pool(int part);

        /** Whether a piece has many more rows than texts. */
        boolean repeats(int part);

        Pieces.@Nullable TextRange range(int part);

        void regions(Consumer<Region> visitor);
    }

    public PartedPool(int count, Parts parts) {
        super(new SequenceColumn(0, firstCode(count) + 1), MemorySegment.NULL, false, List.of());
        this.count = count;
        this.parts = parts;
    }

    public static long firstCode(int part) {
        return (long) part << PART_SHIFT;
    }

    public static int partOf(long code) {
        return (int) (code >>> PART_SHIFT);
    }

    /** Missing rows must have a code too. */
    public static boolean areOfOnePart(Batch codes) {
        int part = partOf(codes.values[0]);
        return codes.isWithin(firstCode(part), firstCode(part + 1));
    }

    public int count() {
        return count;
    }

    public Parts parts() {
        return parts;
    }

    /** Whether some piece with codes in these bounds has a range of texts that passes a test, or an unknown one. */
    public boolean mayHold(Bounds codes, Predicate<Pieces.TextRange> test) {
        if (test.test(SPELLED)) {
            return !codes.isEmpty();
        }
        int last = codes.isEmpty() ? -1 : partOf(Math.min(codes.max(), size() - 1));
        for (int part = partOf(Math.max(0, codes.min())); part <= last; part++) {
            Pieces.TextRange range = parts.range(part);
            if (range == null || test.test(range)) {
                return true;
            }
        }
        return false;
    }

    /** The texts are one more part. */
    @Override
    public TextPool followedBy(TextPool last, boolean distinct) {
        return new PartedPool(count + 1, new Parts() {
            @Override
            public TextPool pool(int part) {
                return part == count ? last : parts.pool(part);
            }

            @Override
            public boolean repeats(int part) {
                return part == count || parts.repeats(part);
            }

            @Override
            public Pieces.@Nullable TextRange range(int part) {
                return part == count ? null : parts.range(part);
            }

            @Override
            public void regions(Consumer<Region> visitor) {
                parts.regions(visitor);
                last.regions(visitor);
            }
        });
    }

    @Override
    public Column entries() {
        throw new UnsupportedOperationException("a parted pool has gaps between its codes: see Pools.compact");
    }

    @Override
    public void regions(Consumer<Region> visitor) {
        parts.regions(visitor);
    }

    @Override
    void load(Batch codes, TextBuffer out) {
        Batch local = codes.spare();
        if (!codes.fillMissingAlike()) {
            out.clear();
            for (int i = 0; i < codes.size; i++) {
                out.endEntry();
            }
        } else if (areOfOnePart(codes)) {
            int part = partOf(codes.values[0]);
            local.copyFrom(codes);
            local.add(-firstCode(part));
            parts.pool(part).load(local, out);
        } else {
            loadFromSeveral(codes, local, out);
        }
    }

    private void loadFromSeveral(Batch codes, Batch local, TextBuffer out) {
        Shares shares = codes.shares();
        for (int i = 0; i < codes.size; i++) {
            shares.pieces[i] = partOf(codes.values[i]);
        }
        boolean inOrder = shares.arrange(codes.size);
        int[] order = shares.order();
        TextBuffer arranged = inOrder ? out : local.spare().newTexts();
        arranged.clear();
        for (int from = 0, to; from < codes.size; from = to) {
            to = shares.end(from);
            local.reset(to - from);
            for (int place = from; place < to; place++) {
                local.values[place - from] = codes.values[order[place]] & (firstCode(1) - 1);
                if (codes.isMissing(order[place])) {
                    local.setMissing(place - from);
                }
            }
            local.pool = parts.pool(shares.pieceAt(from));
            arranged.addAll(local.texts());
        }
        if (!inOrder) {
            long[] places = local.values;
            for (int place = 0; place < codes.size; place++) {
                places[order[place]] = place;
            }
            out.clear();
            for (int i = 0; i < codes.size; i++) {
                out.add(arranged.bytes(), arranged.start((int) places[i]), arranged.end((int) places[i]));
            }
        }
    }
}
