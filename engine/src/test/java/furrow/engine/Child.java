package furrow.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import furrow.engine.error.FurrowException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Furrow in a process of its own, which runs a script for each line that it is sent and answers in one line. */
final class Child implements AutoCloseable {
    private final Process process;

    /** Starts in a folder, with {@code cache} and {@code tmp} in it, and returns once it has tidied. */
    Child(Path folder) throws IOException {
        this(folder, List.of());
    }

    private Child(Path folder, List<String> wrapper) throws IOException {
        List<String> command = new ArrayList<>(wrapper);
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Sessions.ROOT.resolve("packaging/jvm.options").toAbsolutePath(),
                "-Xmx512m",
                "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")),
                "-cp",
                System.getProperty("java.class.path"),
                Child.class.getName()));
        process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        assertThat(answer()).isEqualTo("ready");
    }

    /** One that sees a disk of 2 MB at a subfolder. The mount is its alone, and ends with it. */
    static Child withSmallDisk(Path folder, String subfolder) throws IOException, InterruptedException {
        String disk = Files.createDirectories(folder.resolve(subfolder)).toString();
        List<String> wrapper =
                List.of("unshare", "-rm", "sh", "-c", "mount -t tmpfs -o size=2m none \"$0\" && exec \"$@\"", disk);
        assumeTrue(works(wrapper), "this user may not mount a small disk");
        return new Child(folder, wrapper);
    }

    /** One that permissions bind, even if the tests run as root. */
    static Child unprivileged(Path folder) throws IOException, InterruptedException {
        if (!System.getProperty("user.name").equals("root")) {
            return new Child(folder);
        }
        List<String> wrapper = List.of("setpriv", "--bounding-set=-all", "--inh-caps=-all");
        assumeTrue(works(wrapper), "root cannot give up its privileges here");
        return new Child(folder, wrapper);
    }

    /** A path as the process sees it, with its own mounts. */
    Path view(Path path) {
        return Path.of("/proc/" + process.pid() + "/root" + path);
    }

    String mappings() throws IOException {
        return Files.readString(Path.of("/proc/" + process.pid() + "/maps"));
    }

    void pause() throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -STOP " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    void send(String script) throws IOException {
        process.outputWriter().write(script + "\n");
        process.outputWriter().flush();
    }

    /** The next value as CSV with spaces for line ends, or "error: " and a message. */
    String answer() throws IOException {
        String line = process.inputReader().readLine();
        assertThat(line).as("the answer of a process that should be alive").isNotNull();
        return line;
    }

    String ask(String script) throws IOException {
        send(script);
        return answer();
    }

    /** Waits until something is so, which it must be before the process answers or ends. */
    void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            assertThat(process.isAlive() && !process.inputReader().ready())
                    .as("still at work")
                    .isTrue();
        }
    }

    /** Lets it end by itself, and gives its exit status. */
    int quit() throws IOException, InterruptedException {
        process.outputWriter().close();
        return process.waitFor();
    }

    /** Kills it as {@code kill -9} does. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private static boolean works(List<String> wrapper) throws InterruptedException {
        List<String> command = new ArrayList<>(wrapper);
        command.add("true");
        try {
            return new ProcessBuilder(command).start().waitFor() == 0;
        } catch (IOException notInstalled) {
            return false;
        }
    }

    public static void main(String[] arguments) throws IOException {
        Settings settings = Sessions.settings(Path.of("cache").toAbsolutePath()).withMemoryBytes(16 << 20);
        Housekeeping.start(settings);
        System.out.println("ready");
        BufferedReader scripts = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        try (Session session = new Session(settings)) {
            for (String script = scripts.readLine(); script != null; script = scripts.readLine()) {
                try {
                    System.out.println(Sessions.csv(session, script).replace('\n', ' '));
                } catch (FurrowException e) {
                    System.out.println("error: " + e.getMessage().replace('\n', ' '));
                }
            }
        }
    }
}
