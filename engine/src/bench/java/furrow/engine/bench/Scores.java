package furrow.engine.bench;

import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
        timings.computeIfAbsent(step, _ -> new EnumMap<>(Contender.class)).merge(contender, timing, Timing::or);
    }

    /** The least time that any peer has needed so far. */
    double fastestPeer(String step) {
        return fastestPeer(timings.getOrDefault(step, Map.of()), Timing::best).orElse(Double.POSITIVE_INFINITY);
    }

    /** A Markdown table of the better of the second and third runs. Each ratio is the fastest peer's time over Furrow's. */
    void print() {
        List<Contender> ours = contenders.stream().filter(one -> !one.isPeer()).toList();
        System.out.println();
        printRow(
                title,
                one -> one.title,
                "a peer's first run",
                ours,
                one -> one.title + ": first run | second or third | steady");
        printRow("---", _ -> "--:", "--:", ours, _ -> "--: | --: | --:");
        timings.forEach((step, row) -> printRow(
                step,
                one -> row.containsKey(one) ? figure(row.get(one).early()) : "failed",
                fastestPeer(row, Timing::first).stream()
                        .mapToObj(Scores::figure)
                        .findFirst()
                        .orElse(""),
                ours,
                one -> ratios(List.of(row), one)));
        if (timings.size() > 1) {
            printRow("**geometric mean**", _ -> "", "", ours, one -> ratios(timings.values(), one));
        }
    }

    private void printRow(
            String name,
            Function<Contender, String> time,
            String peersFirst,
            List<Contender> ours,
            Function<Contender, String> ratios) {
        System.out.println(Stream.of(
                        contenders.stream().map(time),
                        Stream.of(peersFirst),
                        ours.stream().map(ratios))
                .flatMap(cells -> cells)
                .collect(Collectors.joining(" | ", "| " + name + " | ", " |")));
    }

    /** By geometric mean. */
    private static String ratios(Collection<Map<Contender, Timing>> rows, Contender ours) {
        return Stream.<ToDoubleFunction<Timing>>of(Timing::first, Timing::early, Timing::best)
                .map(time -> times(Math.exp(rows.stream()
                        .mapToDouble(row ->
                                Math.log(fastestPeer(row, time).orElse(Double.NaN) / time.applyAsDouble(row.get(ours))))
                        .average()
                        .orElseThrow())))
                .collect(Collectors.joining(" | "));
    }

    private static OptionalDouble fastestPeer(Map<Contender, Timing> row, ToDoubleFunction<Timing> time) {
        return row.keySet().stream()
                .filter(Contender::isPeer)
                .map(row::get)
                .mapToDouble(time)
                .min();
    }

    static String figure(double millis) {
        return String.format(Locale.ROOT, millis < 1 ? "%.2f" : millis < 100 ? "%.1f" : "%.0f", millis);
    }

    private static String times(double ratio) {
        return Double.isNaN(ratio) ? "" : String.format(Locale.ROOT, ratio < 1 ? "%.2fx" : "%.1fx", ratio);
    }
}
