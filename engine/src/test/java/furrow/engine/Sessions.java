package furrow.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.io.ExportFormat;
import furrow.engine.task.Monitor;
import furrow.engine.task.Tuning;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;

/** Sessions and answers for tests. */
public final class Sessions {
    public static final Path ROOT = Path.of(System.getProperty("furrow.root", "."));
    static final Path QUERIES = ROOT.resolve("engine/src/test/queries");

    /** Between them these force every strategy, on tables of a few hundred rows. */
    public static final List<Tuning> TUNINGS = List.of(
            Tuning.DEFAULT,
            new Tuning(64, 1 << 21, 1 << 18, 1 << 21, 32),
            new Tuning(64, 0, 1 << 18, 0, 8),
            new Tuning(64, 1 << 21, 1 << 18, 0, 8).withoutRewrites(),
            new Tuning(128, 0, 0, 1 << 21, 16));

    private Sessions() {}

    public static Settings settings(Path cache) {
        return Settings.defaults().withCacheFolder(cache).withZone(ZoneOffset.UTC);
    }

    /** A session with the tables trades, quotes and syms, of which trades is current. */
    static Session withTables(Settings settings) {
        Session session = new Session(settings);
        for (String name : List.of("trades", "quotes", "syms")) {
            open(session, QUERIES.resolve("data/" + name + ".csv"), name);
        }
        session.setCurrent("trades");
        return session;
    }

    public static void open(Session session, Path file, String name) {
        session.open(file, name, new Monitor("open"), Snapshot::close)
                .snapshot()
                .close();
    }

    /** The value of a script as CSV. */
    public static String csv(Session session, String script) {
        try (Result result = session.run(script)) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            session.export(result.snapshot().table(), ExportFormat.CSV, out, new Monitor("write"));
            return out.toString(UTF_8).replaceFirst("\n$", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Asserts that two CSV texts are equal, but for doubles that differ by a relative 1e-9. */
    public static void assertSameCsv(String actual, String expected, String description) {
        String[] actualCells = actual.split("(?=[,\n])|(?<=[,\n])", -1);
        String[] expectedCells = expected.split("(?=[,\n])|(?<=[,\n])", -1);
        for (int at = 0; at < Math.min(actualCells.length, expectedCells.length); at++) {
            if (!actualCells[at].equals(expectedCells[at]) && areClose(actualCells[at], expectedCells[at])) {
                actualCells[at] = expectedCells[at];
            }
        }
        assertThat(String.join("", actualCells)).as(description).isEqualTo(expected);
    }

    /** Whether two texts are nearly the same number. Integers must be the very same, but for the sign of zero. */
    static boolean areClose(String actual, String expected) {
        String number = "-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?";
        if (!actual.matches(number)
                || !expected.matches(number)
                || (actual + "," + expected).matches("-?[1-9]\\d*,-?\\d+")) {
            return false;
        }
        double wanted = Double.parseDouble(expected);
        return Math.abs(Double.parseDouble(actual) - wanted) <= Math.max(1e-9 * Math.abs(wanted), 1e-12);
    }
}
