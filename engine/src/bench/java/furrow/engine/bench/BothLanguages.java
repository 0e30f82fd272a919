package furrow.engine.bench;

import furrow.engine.syntax.Language;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Times the same questions in brackets and in SQL, by turns in one session, and checks that the answers agree. */
final class BothLanguages {
    private BothLanguages() {}

    static void run(Suite suite, Path folder, Data data, int threads, int runs) throws IOException {
        System.out.println(
                "\n| " + suite.name() + " | brackets | SQL | SQL over brackets |\n| --- | --: | --: | --: |");
        List<Double> ratios = new ArrayList<>();
        try (FurrowEngine engine = new FurrowEngine(folder, threads)) {
            for (String table : suite.tables()) {
                engine.load(table, data.file(table));
            }
            engine.session.warmUp(new Monitor(""));
            for (Step step : suite.steps()) {
                // Some of the texts for DuckDB use its lists, its row numbers or its pivots.
                if (engine.session.check(Language.SQL, step.text("sql")).isEmpty()) {
                    ratios.add(compare(engine, step, runs));
                }
            }
        }
        System.out.printf(
                Locale.ROOT,
                "| **geometric mean** | | | **%.2f** |%n",
                Math.exp(ratios.stream().mapToDouble(Math::log).average().orElse(0)));
    }

    private static double compare(FurrowEngine engine, Step step, int runs) {
        List<Step> forms = List.of(step, new Step(step.name(), Map.of("sql", step.text("sql"))));
        double[] best = {Double.MAX_VALUE, Double.MAX_VALUE};
        Scores answers = new Scores("");
        for (int run = 0; run < 2 * runs; run++) {
            double millis = engine.ask(forms.get(run % 2));
            best[run % 2] = Math.min(best[run % 2], millis);
            if (run < 2) {
                answers.add(step.name(), Contender.FURROW, Timing.of(List.of(millis)), engine.sums(step.ordered()));
            }
        }
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %s | %.2f |%n",
                step.name(),
                Scores.figure(best[0]),
                Scores.figure(best[1]),
                best[1] / best[0]);
        return best[1] / best[0];
    }
}
