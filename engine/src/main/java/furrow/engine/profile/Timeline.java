package furrow.engine.profile;

import furrow.engine.api.Api;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Who did what, and when. It keeps only the longest slices, so a long loop costs no memory. Any thread may use it. */
@Api
public final class Timeline {
    /** The lane of the nested steps. Lanes from 1 are the workers. */
    public static final int STEPS = 0;

    public static final int MOST_SLICES = 4096;

    private final long origin = System.nanoTime();
    private final PriorityQueue<Slice> slices = new PriorityQueue<>();
    private long dropped;

    /** A stretch of work, in nanoseconds since the timeline began. */
    public record Slice(int lane, Span span, long start, long nanos) implements Comparable<Slice> {
        @Override
        public int compareTo(Slice other) {
            return Long.compare(nanos, other.nanos);
        }
    }

    /** The times are those of {@link System#nanoTime}. */
    public synchronized void add(int lane, Span span, long start, long end) {
        if (slices.size() == MOST_SLICES) {
            dropped++;
            if (end - start <= slices.element().nanos) {
                return;
            }
            slices.remove();
        }
        slices.add(new Slice(lane, span, start - origin, end - start));
    }

    /** The slices by their start, each before those inside it. */
    public List<Slice> slices() {
        List<Slice> copy;
        synchronized (this) {
            copy = new ArrayList<>(slices);
        }
        copy.sort(Comparator.comparingLong(Slice::start).thenComparing(Comparator.reverseOrder()));
        return copy;
    }

    /** How many slices were too short to keep. */
    public synchronized long dropped() {
        return dropped;
    }

    public static String laneName(int lane) {
        return lane == STEPS ? "Steps" : "Worker " + lane;
    }
}
