package furrow.app.shell;

import furrow.app.text.Failures;
import furrow.engine.error.FurrowException;
import furrow.engine.task.Monitor;
import javafx.animation.PauseTransition;
import javafx.util.Duration;

/** Exercises the engine while the user is doing nothing, so that the first queries run compiled code. */
final class WarmUp {
    private final Workbench bench;
    private final PauseTransition idle = new PauseTransition(Duration.millis(500));
    private Monitor monitor = new Monitor("warm-up");
    private volatile boolean done;

    private WarmUp(Workbench bench) {
        this.bench = bench;
    }

    /** Starts at the next idle moment. Any work of the user's stops it until the one after that. */
    static Runnable schedule(Workbench bench) {
        WarmUp warmUp = new WarmUp(bench);
        warmUp.idle.setOnFinished(_ -> warmUp.start());
        bench.activities().running().subscribe(warmUp::restart);
        warmUp.restart();
        return warmUp::stop;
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
        Monitor mine = new Monitor("warm-up");
        monitor = mine;
        bench.activities().quietly(() -> {
            try {
                bench.session().warmUp(mine);
                done = !mine.isCancelled();
            } catch (FurrowException e) {
                // Being cancelled is usual. Anything else, such as a full disk, is reported by the work it affects.
                done = !Failures.isCancellation(e);
            }
        });
    }
}
