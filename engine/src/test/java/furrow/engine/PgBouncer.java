package furrow.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** A pooler of the test's own, on loopback, whose clients all take turns on one session of the server. */
final class PgBouncer implements AutoCloseable {
    private final int port = Postgres.freePort();
    private final Process process;

    PgBouncer(Postgres server, String mode, Path folder) throws IOException {
        Optional<Path> program = Stream.of(
                        (System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator, 0))
                .map(bin -> Path.of(bin, "pgbouncer"))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(program.isPresent() || Boolean.getBoolean("furrow.requireServers"), "PgBouncer is not installed");
        Path users = Files.writeString(folder.resolve("users.txt"), "\"owner\" \"" + Postgres.PASSWORD + "\"\n");
        Path settings = Files.writeString(folder.resolve("pgbouncer.ini"), """
                [databases]
                postgres = host=127.0.0.1 port=%d
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = scram-sha-256
                auth_file = %s
                pool_mode = %s
                default_pool_size = 1
                log_connections = 0
                log_disconnections = 0
                %s
                """.formatted(
                        server.port(), port, users, mode, Postgres.isRoot() ? "user = nobody" : ""));
        process = new ProcessBuilder(program.orElseThrow().toString(), settings.toString())
                .redirectErrorStream(true)
                .start();
        BufferedReader log = process.inputReader(UTF_8);
        StringBuilder said = new StringBuilder();
        while (said.indexOf("process up") < 0) {
            String line = log.readLine();
            if (line == null) {
                throw new IOException("PgBouncer failed: " + said);
            }
            said.append(line).append('\n');
        }
    }

    String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
