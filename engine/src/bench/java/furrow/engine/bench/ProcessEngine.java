package furrow.engine.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;

/** An engine in a new process, which times itself. It gets a line of words between tabs, and answers with numbers. */
final class ProcessEngine implements Engine {
    private final String key;
    private final Process process;

    private ProcessEngine(String key, int threads, List<String> command) throws IOException {
        this.key = key;
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        Stream.of("BENCH_THREADS", "POLARS_MAX_THREADS")
                .forEach(name -> builder.environment().put(name, "" + threads));
        process = builder.start();
        if (!"ready".equals(process.inputReader().readLine())) {
            throw new IOException(command.getFirst() + " did not start");
        }
    }

    static Engine polars(int threads) throws IOException {
        return new ProcessEngine(
                "polars",
                threads,
                List.of("python3", "-B", Suite.FOLDER.resolve("peer.py").toString()));
    }

    static Engine dataTable(int threads) throws IOException {
        return new ProcessEngine(
                "r", threads, List.of("Rscript", Suite.FOLDER.resolve("peer.R").toString()));
    }

    /** Furrow or DuckDB in a Java of its own, in which nothing is compiled yet. It can only load. */
    static Engine fresh(Contender contender, Path folder, int threads) throws IOException {
        return new ProcessEngine(
                "",
                threads,
                likeCommandLine(ProcessEngine.class.getName(), contender.name(), folder.toString(), "" + threads));
    }

    /** Like {@link #java}, with the cache of classes that every start of Furrow's command line has. */
    static List<String> likeCommandLine(String main, String... arguments) {
        List<String> command = java(main, arguments);
        command.add(
                1,
                "-XX:AOTCache="
                        + Path.of(System.getProperty("furrow.root", "."), "packaging", "target", "command.aot"));
        return command;
    }

    /** Runs a process, which must succeed. */
    static void finish(ProcessBuilder process) {
        try {
            if (process.start().onExit().join().exitValue() != 0) {
                throw new IllegalStateException(String.join(" ", process.command()) + " failed");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The command that starts a class in another Java like this one. */
    static List<String> java(String main, String... arguments) {
        List<String> command =
                new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addFirst(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        Collections.addAll(command, "-Xlog:disable", "-cp", System.getProperty("java.class.path"), main);
        Collections.addAll(command, arguments);
        return command;
    }

    /** The other end of {@link #fresh}. */
    static void main(String[] arguments) throws IOException {
        try (Engine engine =
                Contender.valueOf(arguments[0]).start(Path.of(arguments[1]), Integer.parseInt(arguments[2]))) {
            System.out.println("ready");
            new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(line -> {
                String[] words = line.split("\t", 0);
                double[] reply = words[0].equals("load")
                        ? new double[] {engine.load(words[1], Path.of(words[2]))}
                        : engine.sums(-1);
                System.out.println(Arrays.toString(reply).replaceAll("[\\[\\],]", ""));
            });
        }
    }

    /** Polars looks for times only if told to, which would slow it on the other files. */
    @Override
    public double load(String table, Path file) {
        return send("load", table, file.toString(), "" + Data.TIMED.contains(table))[0];
    }

    @Override
    public double ask(Step step) {
        return ways(step).getFirst().getAsDouble();
    }

    @Override
    public List<DoubleSupplier> ways(Step step) {
        return (key.equals("polars") ? Stream.of("streaming", "in-memory") : Stream.of("-"))
                .<DoubleSupplier>map(engine -> () -> send("ask", step.text(key), engine)[0])
                .toList();
    }

    @Override
    public void encode(List<String> tables, List<String> columns) {
        if (!columns.isEmpty()) {
            send("encode", String.join(" ", tables), String.join(" ", columns));
        }
    }

    @Override
    public void drop(String table) {
        send("drop", table);
    }

    @Override
    public double[] sums(int ordered) {
        return send("sums", "" + ordered, "" + CHECKED_COLUMNS);
    }

    private double[] send(String... words) {
        try {
            process.outputWriter().append(String.join("\t", words)).append('\n').flush();
            String reply = process.inputReader().readLine();
            if (reply == null) {
                throw new IOException("the peer ended, perhaps out of memory, at: " + String.join(" ", words));
            }
            return Stream.of(reply.strip().split(" ", 0))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
