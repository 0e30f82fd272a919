package furrow.engine.window;

import furrow.engine.column.Batch;
import furrow.engine.column.StoredColumn;

/**
 * The values in a frame, for statistics that cannot be put together from parts. From one frame to the next, only the
 * rows that enter or leave are looked at.
 */
abstract class Tally implements Frames.Reader {
    private final StoredColumn codes;
    private final long[] held = new long[6];

    /** {@code codes} stand for the values, by position. */
    Tally(StoredColumn codes) {
        this.codes = codes;
    }

    /** Takes a value in if the sign is 1, and out if it is -1. */
    abstract void change(long code, int sign);

    abstract void answer(Batch out, int row);

    @Override
    public final void read(Batch[] edges, Batch out) {
        for (int i = 0; i < out.size; i++) {
            for (int k = 0; k < edges.length; k += 2) {
                long from = edges[k].values[i];
                long to = edges[k + 1].values[i];
                changeOutside(held[k], held[k + 1], from, to, -1);
                changeOutside(from, to, held[k], held[k + 1], 1);
                held[k] = from;
                held[k + 1] = to;
            }
            answer(out, i);
        }
    }

    /** For the positions of one stretch that are not in another. */
    private void changeOutside(long from, long to, long otherFrom, long otherTo, int sign) {
        for (long position = from; position < Math.min(to, otherFrom); position++) {
            change(codes.get(position), sign);
        }
        for (long position = Math.max(from, otherTo); position < to; position++) {
            change(codes.get(position), sign);
        }
    }
}
