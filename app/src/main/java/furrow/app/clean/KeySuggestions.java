package furrow.app.clean;

import furrow.engine.Snapshot;
import furrow.engine.table.Table;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Guesses by which columns the rows of one table are found in another, from their names and their first values. */
public final class KeySuggestions {
    private static final int MOST_COLUMNS = 60;
    private static final int MOST_ROWS = 2000;
    private static final int MOST_SUGGESTED = 4;
    private static final double LEAST_SCORE = 0.3;
    private static final Pattern LEADING_ZEROS = Pattern.compile("^0+(?=\\d)");

    private KeySuggestions() {}

    /** A column of each table. */
    public record KeyPair(String own, String other) {}

    /** The different values among a column's first, and the share of those that are different. */
    private record Sample(String name, Set<String> values, double distinctness) {}

    private record Scored(KeyPair key, double score) {}

    /** The likeliest first. It reads rows, so the tables' memory must be alive and the thread not the window's. */
    public static List<KeyPair> of(Table own, Table other, String otherName) {
        List<Sample> others = samples(other, own);
        List<Scored> all = new ArrayList<>();
        for (Sample mine : samples(own, other)) {
            // Small whole numbers, such as quantities, are found among any row numbers.
            double weight = mine.values.stream().allMatch(value -> value.matches("-?\\d{1,3}")) ? 0.4 : 1;
            for (Sample theirs : others) {
                double named = kinship(plain(mine.name), plain(theirs.name), plain(otherName));
                double shared =
                        mine.values.stream().filter(theirs.values::contains).count()
                                / (double) Math.max(1, mine.values.size());
                double score = (named + weight * shared) * (0.25 + 0.75 * theirs.distinctness);
                if (score >= LEAST_SCORE || named == 1) {
                    all.add(new Scored(new KeyPair(mine.name, theirs.name), score));
                }
            }
        }
        return all.stream()
                .sorted(Comparator.comparingDouble(scored -> -scored.score))
                .limit(MOST_SUGGESTED)
                .map(Scored::key)
                .toList();
    }

    /** As between {@code customer_id} or {@code customer} and the {@code id} of {@code customers}. */
    private static double kinship(String own, String other, String otherTable) {
        String stem = own.endsWith(other) ? own.substring(0, own.length() - other.length()) : own;
        boolean namesTable = stem.length() > 2 && otherTable.startsWith(stem.replaceFirst("y$", ""));
        if (namesTable && (own.endsWith(other) || other.matches("id|key|code|no|number"))) {
            return 1.1;
        }
        return own.equals(other)
                ? 1
                : Math.min(own.length(), other.length()) > 1 && (own.contains(other) || other.contains(own)) ? 0.4 : 0;
    }

    /** Of a wide table, those columns come first whose names the partner has too. */
    private static List<Sample> samples(Table table, Table partner) {
        Set<String> shared = partner.names().stream().map(KeySuggestions::plain).collect(Collectors.toSet());
        int rows = (int) Math.min(MOST_ROWS, table.rows());
        try (Snapshot snapshot = new Snapshot(table)) {
            return IntStream.range(0, table.width())
                    .boxed()
                    .sorted(Comparator.comparing(
                            position -> !shared.contains(plain(table.names().get(position)))))
                    .limit(MOST_COLUMNS)
                    .map(position -> {
                        Set<String> values = Arrays.stream(snapshot.cells(position, 0, rows, ZoneOffset.UTC))
                                .filter(Objects::nonNull)
                                .map(value -> LEADING_ZEROS
                                        .matcher(value.strip().toLowerCase(Locale.ROOT))
                                        .replaceFirst(""))
                                .collect(Collectors.toSet());
                        return new Sample(
                                table.names().get(position), values, values.size() / (double) Math.max(1, rows));
                    })
                    .toList();
        }
    }

    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
    }
}
