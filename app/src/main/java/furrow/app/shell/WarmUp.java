package furrow.app.shell;

import furrow.app.chart.Sketches;
import furrow.app.tables.OpenTable;
import furrow.app.text.Failures;
import furrow.engine.error.FurrowException;
import furrow.engine.task.Monitor;
import java.util.List;
import javafx.animation.PauseTransition;
import javafx.collections.ListChangeListener;
import javafx.scene.Scene;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Exercises the engine while the user is doing nothing, so that the first queries and charts run compiled code. */
final class WarmUp {
    /** Someone who has just interrupted it is likely to go on, and the compiler would then still be busy with it. */
    private static final Duration AFTER_INTERRUPTION = Duration.seconds(2);

    private final Workbench bench;
    private final Scene scene;
    private final PauseTransition idle = new PauseTransition(Duration.millis(300));
    private Monitor monitor = new Monitor("warm-up");
    private @Nullable Rehearsal rehearsal;
    private volatile boolean queried;
    private volatile boolean done;

    private WarmUp(Workbench bench, Scene scene) {
        this.scene = scene;
        this.bench = bench;
    }

    /** Starts at the next idle moment. Work and scrolling stop it until the one after that, and the result for good. */
    static Runnable schedule(Workbench bench, Scene scene) {
        WarmUp warmUp = new WarmUp(bench, scene);
        warmUp.idle.setOnFinished(_ -> warmUp.start());
        bench.activities().running().subscribe(warmUp::restart);
        bench.tables().open().addListener((ListChangeListener<OpenTable>) change -> {
            while (change.next()) {
                change.getAddedSubList().forEach(table -> table.grid().onChange(warmUp::restart));
            }
        });
        warmUp.restart();
        return () -> {
            warmUp.done = true;
            warmUp.stop();
            if (warmUp.rehearsal != null) {
                warmUp.rehearsal.stop();
            }
        };
    }

    private void restart() {
        stop();
        if (!done && bench.activities().running().isEmpty()) {
            idle.playFromStart();
        }
    }

    private void stop() {
        idle.stop();
        monitor.cancel();
    }

    private void start() {
        idle.setDuration(AFTER_INTERRUPTION);
        if (rehearsal == null && bench.activities().recent().isEmpty()) {
            rehearsal = new Rehearsal(bench, scene.getStylesheets());
            rehearsal.run(() -> {});
        }
        Monitor mine = new Monitor("warm-up");
        monitor = mine;
        List<String> styleSheets = List.copyOf(scene.getStylesheets());
        bench.activities().quietly(() -> {
            try {
                if (!queried) {
                    bench.session().warmUp(mine);
                    queried = !mine.isCancelled();
                }
                if (queried) {
                    Sketches.warmUp(bench.session().settings(), styleSheets, mine);
                    done = true;
                }
            } catch (FurrowException e) {
                // Being cancelled is usual. Anything else, such as a full disk, is reported by the work it affects.
                if (!Failures.isCancellation(e)) {
                    done = true;
                }
            }
        });
    }
}
