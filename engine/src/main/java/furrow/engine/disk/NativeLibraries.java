package furrow.engine.disk;

import furrow.engine.api.Api;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Libraries unpack their native code into the system's temporary folder, where a kill would leave it for good. */
@Api
public final class NativeLibraries {
    /** Snappy and Brotli read the first when they load. The JDK has read it by now, and is not affected. */
    private static final List<String> PROPERTIES = List.of("java.io.tmpdir", "ZstdTempFolder", "jna.tmpdir");

    private static boolean confined;

    private NativeLibraries() {}

    /** Sends them to an {@link Outlier}. Call it before using one. A program that keeps no ledger is left alone. */
    public static synchronized void confine() {
        if (confined || !Outlier.hasLedger()) {
            return;
        }
        confined = true;
        Outlier folder = Outlier.in(Path.of(System.getProperty("java.io.tmpdir")));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> close(folder)));
        try {
            // Others may write to the system's folder, so one that is there already is not ours.
            Folders.makePrivate(Files.createDirectory(folder.path()));
            PROPERTIES.forEach(name -> System.setProperty(name, folder.path().toString()));
        } catch (IOException e) {
            // Each library then tries its usual place, and reports its own failure.
        }
    }

    private static void close(Outlier folder) {
        try {
            folder.close();
        } catch (IOException e) {
            // The next start deletes what is left.
        }
    }
}
