package furrow.engine.column;

import furrow.engine.memory.Region;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Consumer;

/** One pool followed by another, without a copy of either. */
final class GrownPool extends TextPool {
    private final TextPool base;
    private final TextPool added;

    GrownPool(TextPool base, TextPool added, boolean distinct) {
        super(new SequenceColumn(0, base.size() + added.size() + 1), MemorySegment.NULL, distinct, List.of());
        this.base = base;
        this.added = added;
    }

    @Override
    public void regions(Consumer<Region> visitor) {
        base.regions(visitor);
        added.regions(visitor);
    }

    @Override
    void load(Batch codes, TextBuffer out) {
        long first = base.size();
        if (!codes.fillMissingAlike() || codes.isWithin(0, first)) {
            base.load(codes, out);
            return;
        }
        TextBuffer earlier = textsOf(base, 0, codes);
        TextBuffer later = textsOf(added, first, codes);
        out.clear();
        for (int i = 0; i < codes.size; i++) {
            TextBuffer from = codes.values[i] < first ? earlier : later;
            out.add(from.bytes(), from.start(i), from.end(i));
        }
    }

    /** The texts of those codes that lie in one of the two pools. The others are empty. */
    private static TextBuffer textsOf(TextPool part, long first, Batch codes) {
        // Not the batch's spare one, in which a parted pool around this one collects its texts.
        Batch own = new Batch(codes.size);
        own.copyFrom(codes);
        own.pool = part;
        for (int i = 0; i < codes.size; i++) {
            own.values[i] -= first;
            if (own.values[i] < 0 || own.values[i] >= part.size()) {
                own.values[i] = 0;
                own.setMissing(i);
            }
        }
        return own.texts();
    }
}
