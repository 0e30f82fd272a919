package furrow.engine.bench;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The times of one suite, whose answers it checks against Furrow's. */
final class Scores {
    private final String title;
    private final Map<String, Map<Contender, Timing>> timings = new LinkedHashMap<>();
    private final Map<String, double[]> answers = new HashMap<>();
    private final Set<Contender> contenders = EnumSet.noneOf(Contender.class);

    Scores(String title) {
        this.title = title;
    }

    /** The first to add a step must be Furrow. */
    void add(String step, Contender contender, Timing timing, double... sums) {
        double[] ours = answers.computeIfAbsent(step, _ -> sums);
        if (ours.length != sums.length
                || !IntStream.range(0, sums.length)
                        .allMatch(k -> Math.abs(ours[k] - sums[k]) <= 1e-9 * Math.abs(ours[k]))) {
            throw new IllegalStateException(step + ": Furrow's check sums are " + Arrays.toString(ours) + ", but "
                    + contender.title + " has " + Arrays.toString(sums));
        }
        contenders.add(contender);
        timings.computeIfAbsent(step, _ -> new EnumMap<>(Contender.class)).put(contender, timing);
    }

    /** A Markdown table. Each ratio is the fastest peer's time over Furrow's. */
    void print() {
        System.out.println("\n| " + title
                + contenders.stream().map(one -> " | " + one.title).collect(Collectors.joining())
                + " | ratio | first run |");
        System.out.println("| ---" + " | --:".repeat(contenders.size() + 2) + " |");
        timings.forEach((step, row) -> System.out.println("| " + step
                + contenders.stream()
                        .map(one -> " | "
                                + (row.containsKey(one) ? figure(row.get(one).best()) : "failed"))
                        .collect(Collectors.joining())
                + " | " + times(ratio(row, Timing::best)) + " | " + times(ratio(row, Timing::first)) + " |"));
        if (timings.size() > 1) {
            System.out.println("| **geometric mean**" + " |".repeat(contenders.size()) + " | **"
                    + times(mean(Timing::best)) + "** | **" + times(mean(Timing::first)) + "** |");
        }
    }

    private double mean(ToDoubleFunction<Timing> time) {
        return Math.exp(timings.values().stream()
                .mapToDouble(row -> Math.log(ratio(row, time)))
                .average()
                .orElseThrow());
    }

    private static double ratio(Map<Contender, Timing> row, ToDoubleFunction<Timing> time) {
        return row.values().stream().skip(1).mapToDouble(time).min().orElse(Double.NaN)
                / time.applyAsDouble(row.get(Contender.FURROW));
    }

    static String figure(double millis) {
        return String.format(Locale.ROOT, millis < 1 ? "%.2f" : millis < 100 ? "%.1f" : "%.0f", millis);
    }

    private static String times(double ratio) {
        return Double.isNaN(ratio) ? "" : String.format(Locale.ROOT, ratio < 1 ? "%.2fx" : "%.1fx", ratio);
    }
}
