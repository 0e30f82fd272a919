package furrow.app.bench;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;

import furrow.app.LiveWindow;
import furrow.app.grid.GridModel;
import furrow.app.grid.Selection;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import javafx.application.Platform;

/**
 * Watches the window's frames. JavaFX starts a frame only when the one before it has been rendered, so the times
 * between frames include rendering.
 */
final class Frames {
    private final LiveWindow live;
    private int jumps;

    /** The times between frames in rising order, and how many frames showed a new place with every cell in it. */
    record Timing(double[] millis, int filled) {
        @Override
        public String toString() {
            return "%.1f filled frames a second (%d of %d frames); frame time: median %.1f ms, 99%% %.1f ms, worst %.1f ms"
                    .formatted(
                            1000 * filled / Arrays.stream(millis).sum(),
                            filled,
                            millis.length,
                            millis[millis.length / 2],
                            millis[(int) Math.ceil(millis.length * 0.99) - 1],
                            millis[millis.length - 1]);
        }
    }

    Frames(LiveWindow live) {
        this.live = live;
    }

    /** The milliseconds from an action until the frame after the first that shows its effect. */
    double millisUntil(Runnable action, BooleanSupplier effect) {
        long[] times = new long[2];
        boolean[] seen = {false};
        Runnable start = () -> {
            times[0] = System.nanoTime();
            action.run();
        };
        eachFrame(start, () -> {
            boolean rendered = seen[0];
            seen[0] = effect.getAsBoolean();
            times[1] = System.nanoTime();
            return !rendered;
        });
        return (times[1] - times[0]) / 1e6;
    }

    /** Jumps to a random cell whenever the last one has been drawn, and checks that cell's value, unless null is expected. */
    Timing jump(int seconds, BiFunction<Long, Integer, String> expected) {
        long end = System.nanoTime() + seconds * 1_000_000_000L;
        SplittableRandom random = new SplittableRandom(++jumps);
        GridModel grid = get(live::grid);
        List<Long> times = new ArrayList<>();
        int[] filled = {0};
        eachFrame(() -> {}, () -> {
            times.add(System.nanoTime());
            if (grid.isFilled()) {
                Selection at = grid.selection();
                String shown = grid.shown(at.row(), at.column()).orElseThrow();
                String wanted = expected.apply(at.row(), at.column());
                if (wanted != null
                        && !shown.equals(wanted)
                        && new BigDecimal(shown.strip()).compareTo(new BigDecimal(wanted)) != 0) {
                    throw new AssertionError(at + " shows " + shown + " instead of " + wanted);
                }
                filled[0] += times.size() > 1 ? 1 : 0;
                Platform.runLater(
                        () -> grid.focus(random.nextLong(grid.rows()), random.nextInt(grid.columns()), false));
            }
            return times.size() < 2 || System.nanoTime() < end;
        });
        return timing(times, filled[0]);
    }

    /** Does something after each of so many frames. */
    Timing repeat(int count, Runnable action) {
        List<Long> times = new ArrayList<>();
        eachFrame(() -> {}, () -> {
            times.add(System.nanoTime());
            if (times.size() <= count) {
                Platform.runLater(action);
            }
            return times.size() <= count;
        });
        return timing(times, count);
    }

    private static Timing timing(List<Long> times, int filled) {
        double[] millis = IntStream.range(1, times.size())
                .mapToDouble(i -> (times.get(i) - times.get(i - 1)) / 1e6)
                .sorted()
                .toArray();
        return new Timing(millis, filled);
    }

    private void eachFrame(Runnable start, BooleanSupplier goOn) {
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        Runnable listener = () -> {
            try {
                if (!done.isDone() && !goOn.getAsBoolean()) {
                    done.complete(true);
                }
            } catch (RuntimeException | AssertionError e) {
                done.completeExceptionally(e);
            }
            Platform.requestNextPulse();
        };
        act(() -> {
            start.run();
            live.stage.getScene().addPostLayoutPulseListener(listener);
            Platform.requestNextPulse();
        });
        done.orTimeout(5, TimeUnit.MINUTES).join();
        act(() -> live.stage.getScene().removePostLayoutPulseListener(listener));
    }
}
