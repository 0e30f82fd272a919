package furrow.engine.memory;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps a set of regions alive until it is closed. */
public final class Lease implements AutoCloseable {
    private final Set<Region> regions = new HashSet<>();
    private final boolean reading;

    /** The columns of a wide table name one region thousands of times over. */
    private @Nullable Region lastHeld;

    public Lease() {
        this(false);
    }

    private Lease(boolean reading) {
        this.reading = reading;
    }

    /** A lease on all the regions that something names. If one is already freed, it fails and holds none. */
    public static Lease of(Consumer<Consumer<Region>> regions) {
        Lease lease = new Lease();
        try {
            regions.accept(lease::hold);
            return lease;
        } catch (RuntimeException e) {
            lease.close();
            throw e;
        }
    }

    /** A lease for work that will read what it holds, and so fails on a region that is not whole. */
    public static Lease forReading() {
        return new Lease(true);
    }

    /** An empty lease of the same kind. */
    public Lease another() {
        return new Lease(reading);
    }

    public synchronized void hold(Region region) {
        if (!region.equals(lastHeld) && !regions.contains(region)) {
            region.retain();
            regions.add(region);
            lastHeld = region;
            if (reading) {
                region.requireWhole();
            }
        }
    }

    /** Lets go of one region early. */
    public synchronized void drop(Region region) {
        lastHeld = null;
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
        lastHeld = null;
    }
}
