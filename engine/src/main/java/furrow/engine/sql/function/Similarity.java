package furrow.engine.sql.function;

import static furrow.engine.column.DataType.DOUBLE;
import static furrow.engine.column.DataType.INTEGER;
import static furrow.engine.column.DataType.TEXT;
import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** How alike two texts are. As in DuckDB, it is their bytes that are compared. */
final class Similarity {
    private static final long MOST_PAIRS = 1L << 28;

    private Similarity() {}

    static void register(Catalog<Arguments> catalog) {
        add(
                catalog,
                "editdist3 levenshtein(text, other)",
                "The fewest insertions, deletions and changes between them.",
                INTEGER,
                Similarity::edits);
        RowValues.addFallible(
                catalog,
                "mismatches hamming(text, other)",
                "In how many places two texts of one length differ.",
                INTEGER,
                row -> {
                    byte[] x = row.text(0).getBytes(UTF_8);
                    byte[] y = row.text(1).getBytes(UTF_8);
                    return x.length != y.length
                            ? null
                            : IntStream.range(0, x.length)
                                    .filter(k -> x[k] != y[k])
                                    .count();
                },
                TEXT,
                TEXT);
        add(catalog, "jaccard(text, other)", "The share of their characters that both have.", DOUBLE, (x, y) -> {
            BitSet both = bytesIn(x);
            BitSet either = bytesIn(x);
            both.and(bytesIn(y));
            either.or(bytesIn(y));
            return (double) both.cardinality() / either.cardinality();
        });
        add(catalog, "jaro_similarity(text, other)", "How alike they are, from 0 to 1.", DOUBLE, Similarity::jaro);
        add(
                catalog,
                "jaro_winkler_similarity(text, other)",
                "The same, with more weight on a common start.",
                DOUBLE,
                (x, y) -> {
                    double jaro = jaro(x, y);
                    int common = Arrays.mismatch(x, y);
                    return jaro > 0.7 ? jaro + Math.clamp(common, 0, 4) * 0.1 * (1 - jaro) : jaro;
                });
    }

    private static void add(
            Catalog<Arguments> catalog,
            String usage,
            String help,
            DataType type,
            BiFunction<byte[], byte[], Number> measure) {
        RowValues.add(
                catalog,
                usage,
                help,
                type,
                row -> {
                    byte[] x = row.text(0).getBytes(UTF_8);
                    byte[] y = row.text(1).getBytes(UTF_8);
                    if ((long) x.length * y.length > MOST_PAIRS) {
                        throw FurrowException.limit("texts of more than 16,000 characters take too long to compare");
                    }
                    return measure.apply(x, y);
                },
                TEXT,
                TEXT);
    }

    private static BitSet bytesIn(byte[] text) {
        BitSet found = new BitSet();
        IntStream.range(0, text.length).forEach(at -> found.set(Byte.toUnsignedInt(text[at])));
        return found;
    }

    private static int edits(byte[] x, byte[] y) {
        int[] costs = IntStream.rangeClosed(0, y.length).toArray();
        for (byte own : x) {
            int diagonal = costs[0]++;
            for (int j = 1; j <= y.length; j++) {
                int changed = diagonal + (own == y[j - 1] ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(changed, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        return costs[y.length];
    }

    private static double jaro(byte[] x, byte[] y) {
        int reach = Math.max(0, Math.max(x.length, y.length) / 2 - 1);
        BitSet taken = new BitSet();
        byte[] matched = new byte[x.length];
        int count = 0;
        for (int i = 0; i < x.length; i++) {
            for (int j = Math.max(0, i - reach); j <= i + reach && j < y.length; j++) {
                if (x[i] == y[j] && !taken.get(j)) {
                    taken.set(j);
                    matched[count++] = x[i];
                    break;
                }
            }
        }
        int[] partners = taken.stream().toArray();
        long swaps = IntStream.range(0, count)
                        .filter(k -> matched[k] != y[partners[k]])
                        .count()
                / 2;
        double matches = count;
        return count == 0 ? 0 : (matches / x.length + matches / y.length + (matches - (double) swaps) / matches) / 3;
    }
}
