package furrow.engine.memory;

import java.util.HashSet;
import java.util.Set;

/** Keeps a set of regions alive until it is closed. */
public final class Lease implements AutoCloseable {
    private final Set<Region> regions = new HashSet<>();

    public synchronized void hold(Region region) {
        if (regions.add(region)) {
            region.retain();
        }
    }

    /** Lets go of one region early. */
    public synchronized void drop(Region region) {
        if (regions.remove(region)) {
            region.release();
        }
    }

    /** Makes another lease hold all that this one does, and closes this one. */
    public synchronized void handTo(Lease heir) {
        regions.forEach(heir::hold);
        close();
    }

    @Override
    public synchronized void close() {
        regions.forEach(Region::release);
        regions.clear();
    }
}
