package furrow.engine.column;

import furrow.engine.memory.Region;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Consumer;

/** A pool followed by a few more texts, without a copy of it. */
final class GrownPool extends TextPool {
    private final TextPool base;
    private final TextBuffer added = new TextBuffer();

    GrownPool(TextPool base, List<String> texts, boolean distinct) {
        super(new SequenceColumn(0, base.size() + texts.size() + 1), MemorySegment.NULL, distinct, List.of());
        this.base = base;
        texts.forEach(added::add);
    }

    @Override
    public void regions(Consumer<Region> visitor) {
        base.regions(visitor);
    }

    @Override
    void load(Batch codes, TextBuffer out) {
        long first = base.size();
        if (!codes.fillMissingAlike() || codes.isWithin(0, first)) {
            base.load(codes, out);
            return;
        }
        // Not the batch's spare one, in which a parted pool around this one collects its texts.
        Batch earlier = new Batch(codes.size);
        earlier.copyFrom(codes);
        earlier.pool = base;
        for (int i = 0; i < codes.size; i++) {
            if (codes.values[i] >= first) {
                earlier.setMissing(i);
            }
        }
        TextBuffer texts = earlier.texts();
        out.clear();
        for (int i = 0; i < codes.size; i++) {
            boolean late = codes.values[i] >= first && !codes.isMissing(i);
            TextBuffer from = late ? added : texts;
            int entry = late ? (int) (codes.values[i] - first) : i;
            out.add(from.bytes(), from.start(entry), from.end(entry));
        }
    }
}
