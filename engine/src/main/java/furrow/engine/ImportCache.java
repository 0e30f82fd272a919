package furrow.engine;

import furrow.engine.cache.Cache;

/** The copies of imported files on disk. */
public final class ImportCache {
    private final Cache cache;

    ImportCache(Cache cache) {
        this.cache = cache;
    }

    public long bytes() {
        return cache.bytes();
    }

    /** Deletes them all. Open tables stay readable. */
    public void clear() {
        cache.clear();
    }
}
