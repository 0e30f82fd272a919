package furrow.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.stream.Stream;

/**
 * The Python that {@code -Dfurrow.python} names, or else that of the PATH. Without pyarrow and Polars in it the test is
 * skipped, except in CI. {@code -Dfurrow.python=none} skips it there too.
 */
final class Python {
    private static final String PROGRAM = System.getProperty("furrow.python", "python3");

    private Python() {}

    static void require() throws InterruptedException {
        assumeFalse(PROGRAM.equals("none"), "there is no Python with pyarrow and Polars");
        boolean found;
        try {
            found = new ProcessBuilder(PROGRAM, "-c", "import pyarrow, polars")
                            .start()
                            .waitFor()
                    == 0;
        } catch (IOException e) {
            found = false;
        }
        String lack = PROGRAM + " lacks pyarrow or Polars. Name another with -Dfurrow.python.";
        assumeTrue(found || Boolean.getBoolean("furrow.requireServers"), lack);
        assertThat(found).as(lack).isTrue();
    }

    /** Calls a function of {@code stores.py}, and gives what it prints. */
    static String call(Object... arguments) throws IOException, InterruptedException {
        Object script = Sessions.ROOT.resolve("engine/src/test/peers/stores.py");
        Process process = new ProcessBuilder(
                        Stream.concat(Stream.of(PROGRAM, "-X", "utf8", script), Stream.of(arguments))
                                .map(Object::toString)
                                .toList())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output.replace("\r", "").strip();
    }
}
