package furrow.engine.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleSupplier;

/** Milliseconds for the first run, for the better of the second and third, and for the best of all. */
record Timing(double first, double early, double best) {
    static final int EARLY_RUNS = 3;
    static final int LONG_MILLIS = 1000;

    static Timing of(List<Double> runs) {
        List<Double> early = runs.subList(Math.min(1, runs.size() - 1), Math.min(EARLY_RUNS, runs.size()));
        return new Timing(runs.getFirst(), Collections.min(early), Collections.min(runs));
    }

    /** Takes something that runs once and gives its own time. What takes over a second runs at most three times. */
    static Timing of(int runs, DoubleSupplier run) {
        List<Double> times = new ArrayList<>();
        while (times.size() < runs && (times.size() < EARLY_RUNS || Collections.min(times) < LONG_MILLIS)) {
            times.add(run.getAsDouble());
        }
        return of(times);
    }

    /** The clean-up before each run is not timed. */
    static Timing of(int runs, Runnable action, Runnable before) {
        return of(runs, () -> {
            before.run();
            return millis(action);
        });
    }

    static double millis(Runnable action) {
        long start = System.nanoTime();
        action.run();
        return (System.nanoTime() - start) / 1e6;
    }

    /** Each figure from whichever of the two has it better. */
    Timing or(Timing other) {
        return new Timing(Math.min(first, other.first), Math.min(early, other.early), Math.min(best, other.best));
    }
}
