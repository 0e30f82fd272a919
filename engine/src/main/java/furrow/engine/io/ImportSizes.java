package furrow.engine.io;

/**
 * The sizes by which an import works. Tests shrink them to reach every path with a tiny file.
 *
 * @param chunkBytes how much of a file a worker takes at a time, unless rows are very long
 * @param dictionaryBytes how much of the heap the dictionaries of one import may take
 * @param cacheBytes how much the cache may hold
 * @param previewMillis the time between previews
 */
public record ImportSizes(int chunkBytes, long dictionaryBytes, long cacheBytes, long previewMillis) {
    public static final ImportSizes DEFAULT =
            new ImportSizes(1 << 19, Runtime.getRuntime().maxMemory() / 3, 20L << 30, 250);

    public ImportSizes withCacheBytes(long bytes) {
        return new ImportSizes(chunkBytes, dictionaryBytes, bytes, previewMillis);
    }
}
