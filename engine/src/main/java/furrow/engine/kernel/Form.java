package furrow.engine.kernel;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import furrow.engine.column.Batch;
import java.lang.foreign.MemorySegment;

/** How a batch holds what passes from one kernel to the next. Neighbours that agree on a form spare converting it. */
public enum Form {
    /** 64 bits a row in {@link Batch#values}, as columns give them. */
    VALUES,
    /** Logicals as one bit a row in the first words of {@link Batch#values}, set where present and true. */
    MASK,
    /** Doubles in {@link Batch#doubles}. */
    DOUBLES,
    /** Only for inputs: values as {@link Batch#packing} says, which for a stored column spares widening them. */
    PACKED;

    /** Puts a batch of this form into another. */
    void convert(Batch batch, Form wanted) {
        if (this == wanted) {
            return;
        }
        if (this == MASK) {
            batch.masks().expand(batch.values, batch.words(), batch.values);
        } else if (this == DOUBLES) {
            batch.adoptDoubles();
        }
        if (wanted == MASK) {
            batch.masks().within(batch.values, batch.words(), 1, 1, batch.values);
            tidyMask(batch);
        } else if (wanted == DOUBLES) {
            MemorySegment.copy(MemorySegment.ofArray(batch.values), JAVA_DOUBLE, 0, batch.doubles(), 0, batch.size);
        }
    }

    /** Clears the bits of missing rows, and those past the end. */
    static void tidyMask(Batch mask) {
        mask.decideMissing(mask.values, false);
        mask.clipMask(mask.values);
    }
}
