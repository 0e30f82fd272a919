package furrow.app.bench;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;

import furrow.app.LiveWindow;
import furrow.app.work.Activity;
import furrow.engine.bench.Step;
import furrow.engine.bench.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Types the questions of the engine's benchmark into a window that has been open for five seconds. */
final class QuestionBench {
    /** Nobody types the next question sooner. */
    private static final int PAUSE_MILLIS = 250;

    private final LiveWindow live;
    private final Frames frames;
    private final Path folder;

    /** Milliseconds as the status bar gives them, and until the answer's cells have been drawn. */
    private record Run(double answered, double shown) {}

    /** The folder has a CSV file for each table. */
    QuestionBench(LiveWindow live, Frames frames, Path folder) {
        this.live = live;
        this.frames = frames;
        this.folder = folder;
    }

    void run(String name) throws IOException, InterruptedException {
        Suite suite = Suite.onCsv(_ -> true).stream()
                .filter(one -> one.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("questions.txt has no suite named " + name));
        Thread.sleep(Long.getLong("furrow.idle", 5) * 1000);
        for (String table : suite.tables()) {
            load(folder.resolve(table + ".csv"));
        }
        List<Run> first = askAll(suite);
        List<Run> second = askAll(suite);
        System.out.printf(
                "| %s, ms | first run | second run | first, until shown |%n| --- | --: | --: | --: |%n", name);
        for (int k = 0; k < first.size(); k++) {
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.1f | %.1f | %.0f |%n",
                    suite.steps().get(k).name(),
                    first.get(k).answered,
                    second.get(k).answered,
                    first.get(k).shown);
        }
    }

    private void load(Path file) throws IOException {
        if (!Files.exists(file)) {
            throw new NoSuchFileException(
                    file.toString(), null, "write it with ./bench SUITE --rows ROWS --data FOLDER");
        }
        act(() -> live.drop(file));
        live.awaitCells();
    }

    private List<Run> askAll(Suite suite) throws InterruptedException {
        List<Run> runs = new ArrayList<>();
        for (Step step : suite.steps()) {
            runs.add(ask(step));
        }
        return runs;
    }

    private Run ask(Step step) throws InterruptedException {
        act(() -> live.bench.editor().text().set(step.statements()));
        Thread.sleep(PAUSE_MILLIS);
        double shown = frames.millisUntil(
                live.window.editor()::run,
                () -> live.bench.activities().running().isEmpty() && live.isFilled());
        Activity query = get(() -> live.bench.activities().recent().getFirst());
        if (get(query::state) != Activity.State.DONE) {
            throw new AssertionError(
                    step.name() + " failed: " + get(live.bench.editor().mistake()::get));
        }
        return new Run(get(query::nanos) / 1e6, shown);
    }
}
