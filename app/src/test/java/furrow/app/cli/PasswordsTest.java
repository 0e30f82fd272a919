package furrow.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.Mistyped;
import furrow.engine.Postgres;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PasswordsTest {
    @TempDir
    Path folder;

    @Test
    void noMessageOrTraceRepeatsAMistypedPassword() throws IOException {
        Path trace = folder.resolve("trace.json");
        try (Postgres server = new Postgres()) {
            for (String script : Mistyped.scripts(server.port())) {
                assertThat(errors("query", "-e", script, "--profile", trace.toString()))
                        .as(script)
                        .doesNotContainIgnoringCase(Mistyped.MARK)
                        .doesNotContain("fault in Furrow");
                if (Files.exists(trace)) {
                    assertThat(Files.readString(trace)).as(script).doesNotContainIgnoringCase(Mistyped.MARK);
                }
            }
            assertThat(trace).exists();
            String url = server.url() + "?password=zq7";
            String login = "postgresql://me:zq7/zq7@127.0.0.1:" + server.port() + "/postgres";
            String script = "dbConnect('" + server.url() + "', 'me', 'zq7')";
            Stream.of(
                            List.of("query", "-e", "1", "--password=zq7"),
                            List.of("query", "-e", "1", "--password", "zq7"),
                            List.of("query", "-e", "1", "-pzq7"),
                            List.of("query", "-e", "dbConnect(url,", "password", "=", "zq7)"),
                            List.of("query", "-e", script, "-e", script),
                            List.of("query", "-e", script, "-f", "a.fq"),
                            List.of("query", "-e", script, "--threads"),
                            List.of("query", script),
                            List.of("query", script, "-e", "1"),
                            List.of("query", "-f", script),
                            List.of("query", "-e", "1", "-t", login),
                            List.of("query", "-e", "1", "-t", "db=" + url),
                            List.of("query", "-e", "1", "--set", login),
                            List.of("query", "-e", "dbConnect(url)", "--set", "url=" + url),
                            List.of(
                                    "query",
                                    "-e",
                                    "dbConnect(url, 'me', word)",
                                    "--set",
                                    "url=" + server.url(),
                                    "--set",
                                    "word=zq7"),
                            List.of("query", url, "-e", "DT"),
                            List.of("query", login, "-e", "DT"),
                            List.of("schema", login))
                    .forEach(line -> assertThat(errors(line.toArray(String[]::new)))
                            .as(line.toString())
                            .startsWith("furrow: ")
                            .doesNotContain(Mistyped.MARK));
        }
    }

    private static String errors(String... arguments) {
        StringWriter err = new StringWriter();
        FurrowCommand.run(
                new Terminal(OutputStream.nullOutputStream(), new PrintWriter(err), () -> false), _ -> {}, arguments);
        return err.toString();
    }
}
