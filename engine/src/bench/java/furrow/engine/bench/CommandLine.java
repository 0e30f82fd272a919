package furrow.engine.bench;

import furrow.engine.syntax.Lexer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Puts all the questions of a race in one script for {@code furrow query --time}, in a new process with no warm-up. */
final class CommandLine {
    private final Path folder;
    private final int threads;
    private final int runs;
    private final Map<Race.Heat, List<Question>> questions = new LinkedHashMap<>();
    private final List<String> script = new ArrayList<>();

    /** Its lines are those of the script at which it is asked. */
    private record Question(Step step, String check, Path sums, List<Integer> lines) {}

    CommandLine(Path folder, int threads, int runs) {
        this.folder = folder;
        this.threads = threads;
        this.runs = runs;
    }

    /** The check is the query that gives the {@link Engine#sums} of the answer. */
    void add(Race.Heat heat, Step step, String check) {
        List<Question> own = questions.computeIfAbsent(heat, _ -> new ArrayList<>());
        own.add(new Question(
                step,
                check,
                folder.resolve("sums-" + questions.size() + "-" + own.size() + ".csv"),
                new ArrayList<>()));
    }

    void run() throws IOException {
        questions.forEach(this::write);
        Path log = folder.resolve("times.txt");
        ProcessBuilder query = new ProcessBuilder(ProcessEngine.likeCommandLine(
                        "furrow.app.Main",
                        "query",
                        "--time",
                        "--threads",
                        "" + threads,
                        "--timezone",
                        "UTC",
                        "-f",
                        "" + Files.write(folder.resolve("race.fq"), script)))
                .redirectError(log.toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        query.environment().put("FURROW_HOME", folder.toString());
        try {
            ProcessEngine.finish(query);
        } catch (IllegalStateException e) {
            throw new IllegalStateException(Files.readString(log).replaceAll("(?m)^time.*\\R", ""), e);
        }
        Map<Integer, Double> millis = new HashMap<>();
        Files.readAllLines(log).stream()
                .filter(line -> line.startsWith("time\t"))
                .map(line -> line.split("\t", 0))
                .forEach(cells -> millis.merge(Integer.valueOf(cells[1]), Double.valueOf(cells[2]), Double::sum));
        for (Race.Heat heat : questions.keySet()) {
            for (Question question : questions.get(heat)) {
                heat.scores()
                        .add(
                                question.step.name(),
                                Contender.COMMAND,
                                Timing.of(
                                        question.lines.stream().map(millis::get).toList()),
                                Stream.of(Files.readAllLines(question.sums)
                                                .getLast()
                                                .split(",", 0))
                                        .mapToDouble(Double::parseDouble)
                                        .toArray());
            }
        }
    }

    /** The checks come last, so that they warm nothing up for the early runs. */
    private void write(Race.Heat heat, List<Question> own) {
        heat.files()
                .forEach((table, file) -> script.add(
                        table + " <- " + FurrowEngine.whole("fread(" + Lexer.quoteText("" + file) + ")", file)));
        own.forEach(question -> ask(question, Timing.EARLY_RUNS));
        for (Question question : own) {
            ask(question, Math.max(1, runs - Timing.EARLY_RUNS));
            script.add("fwrite(" + question.check + ", " + Lexer.quoteText("" + question.sums) + ")");
        }
        heat.files().keySet().forEach(table -> script.add(table + " <- 0"));
    }

    private void ask(Question question, int times) {
        for (int run = 0; run < times; run++) {
            script.add("answer <- 0");
            script.add(question.step.statements());
            question.lines.add(script.size());
        }
    }
}
