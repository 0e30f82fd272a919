package furrow.engine.bench;

import java.util.function.DoubleSupplier;

/** Milliseconds for the first run and for the best. */
record Timing(double first, double best) {
    private static final int LONG_MILLIS = 1000;

    /** Takes something that runs once and gives its own time. What takes over a second runs only twice. */
    static Timing of(int runs, DoubleSupplier run) {
        double first = run.getAsDouble();
        double best = first;
        for (int done = 1; done < runs && (done < 2 || best < LONG_MILLIS); done++) {
            best = Math.min(best, run.getAsDouble());
        }
        return new Timing(first, best);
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
}
