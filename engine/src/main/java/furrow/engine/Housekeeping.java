package furrow.engine;

import furrow.engine.disk.Outlier;
import furrow.engine.disk.Temporary;
import furrow.engine.io.Importer;

/** What a program does once, as it starts, so that being killed leaves no files behind for long. */
public final class Housekeeping {
    private Housekeeping() {}

    /**
     * Deletes the temporary files of processes that died, and has this one's recorded in the cache folder for later
     * starts. From then on, reading some formats redirects {@code java.io.tmpdir}. It never fails.
     */
    public static void start(Settings settings) {
        Outlier.keepLedgerIn(settings.cacheFolder().resolve("ledger"));
        Temporary.sweep(settings.spillFolder());
        new Importer(settings.cacheFolder()).cache().sweep();
    }
}
