package furrow.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --format arrow} on standard output. */
class ArrowPipeTest {
    private static final String TABLE =
            "data.table(n = c(9007199254740993, NA), s = c('', NA), d = as.Date('2024-02-29'))";

    @TempDir
    Path folder;

    private final StringWriter err = new StringWriter();

    private byte[] output(boolean interactive, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        FurrowCommand.run(new Terminal(out, new PrintWriter(err), () -> interactive), _ -> {}, arguments);
        return out.toByteArray();
    }

    @Test
    void aPipeGetsAStreamThatReadsBackWhole() throws IOException {
        byte[] stream = output(false, "query", "-e", TABLE, "--format", "arrow");
        assertThat(stream).startsWith(-1, -1, -1, -1);
        Path file = Files.write(folder.resolve("piped.arrows"), stream);
        assertThat(output(false, "query", file.toString(), "-e", "DT")).isEqualTo(output(false, "query", "-e", TABLE));
    }

    @Test
    void aTerminalIsRefusedUnlessAFileIsNamed() {
        assertThat(output(true, "query", "-e", TABLE, "--format", "arrow")).isEmpty();
        assertThat(err.toString()).contains("standard output is a terminal");
        Path file = folder.resolve("out");
        output(true, "query", "-e", TABLE, "--format", "arrow", "-o", file.toString());
        assertThat(file).binaryContent().startsWith('A', 'R', 'R', 'O', 'W');
    }
}
