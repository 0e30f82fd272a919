package furrow.app.workspace;

import furrow.app.text.Version;
import furrow.app.text.Visible;
import furrow.engine.error.Addresses;
import furrow.engine.error.FurrowException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.logging.FileHandler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.SimpleFormatter;

/** The file in which Furrow's own faults are recorded, for a bug report. It is never sent anywhere. */
public final class FaultLog {
    private static final int MOST_BYTES = 1 << 20;

    private FaultLog() {}

    /** The release, the system and the stack trace. */
    public static String details(Throwable fault) {
        StringWriter trace = new StringWriter();
        fault.printStackTrace(new PrintWriter(trace));
        return Version.text() + ", Java " + Runtime.version() + ", " + System.getProperty("os.name") + " "
                + System.getProperty("os.arch") + "\n"
                + Visible.keeping("\n\t", Addresses.hideIn(trace.toString().replace("\r", "")));
    }

    /** Gives the file, unless it could not be written. A full one is kept as the older of two. */
    public static Optional<Path> write(Home home, Throwable fault) {
        try {
            Path newest = home.file("furrow-0.log");
            String folder = String.valueOf(newest.getParent()).replace("%", "%%");
            FileHandler log = new FileHandler(folder + "/furrow-%g.log", MOST_BYTES, 2, true);
            log.setEncoding("UTF-8");
            log.setFormatter(new SimpleFormatter());
            log.publish(new LogRecord(Level.SEVERE, details(fault)));
            log.close();
            return Optional.of(newest);
        } catch (IOException | FurrowException e) {
            return Optional.empty();
        }
    }
}
