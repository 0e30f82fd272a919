package furrow.engine.bench;

import java.util.Arrays;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;

/** Milliseconds for the first run and for the best. */
record Timing(double first, double best) {
    /** Takes something that runs once and gives its own time. */
    static Timing of(int runs, DoubleSupplier run) {
        double[] times = DoubleStream.generate(run).limit(runs).toArray();
        return new Timing(times[0], Arrays.stream(times).min().orElseThrow());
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
