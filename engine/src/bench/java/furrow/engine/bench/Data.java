package furrow.engine.bench;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes seeded tables of the shapes that db-benchmark describes. */
final class Data {
    private static final int FEW = 100;

    private final SplittableRandom random = new SplittableRandom(108);
    private final StringBuilder line = new StringBuilder();

    /** Keys of 100 values and of one for each 100 rows, as text and as integers, and three values. */
    void writeGroups(Path file, int rows) throws IOException {
        int many = Math.max(1, rows / FEW);
        write(file, "id1,id2,id3,id4,id5,id6,v1,v2,v3", rows, _ -> {
            padded(upTo(FEW), 3).padded(upTo(FEW), 3).padded(upTo(many), 10);
            number(upTo(FEW))
                    .number(upTo(FEW))
                    .number(upTo(many))
                    .number(upTo(5))
                    .number(upTo(15))
                    .measure();
        });
    }

    /**
     * A table of facts and three to look up in, of a millionth, a thousandth and all of its rows. Each key comes as an
     * integer and as text; 90% of its values are on both sides, and each side has others of its own.
     */
    void writeJoins(Path folder, int rows) throws IOException {
        int[][] keys = {shuffled(Math.max(10, rows / 1_000_000)), shuffled(Math.max(10, rows / 1000)), shuffled(rows)};
        writeJoin(folder.resolve("facts.csv"), keys, 3, true);
        writeJoin(folder.resolve("small.csv"), keys, 1, false);
        writeJoin(folder.resolve("medium.csv"), keys, 2, false);
        writeJoin(folder.resolve("big.csv"), keys, 3, false);
    }

    private void writeJoin(Path file, int[][] keys, int keyCount, boolean left) throws IOException {
        int rows = keys[keyCount - 1].length * 10 / 11;
        int[] order = permutation(rows);
        String header = IntStream.range(0, 2 * keyCount)
                .mapToObj(k -> "id" + (k < keyCount ? k + 1 : k - keyCount + 4) + ",")
                .collect(Collectors.joining());
        int[] values = new int[keyCount];
        write(file, header + (left ? "v1" : "v2"), rows, row -> {
            for (int k = 0; k < keyCount; k++) {
                int distinct = keys[k].length * 10 / 11;
                int index = k == keyCount - 1 ? order[row] : random.nextInt(distinct);
                values[k] = 1 + keys[k][left ? index : keys[k].length - 1 - index];
                number(values[k]);
            }
            Arrays.stream(values).forEach(value -> padded(value, 0));
            measure();
        });
    }

    private int[] shuffled(int distinct) {
        return permutation(distinct / 10 * 11);
    }

    private int[] permutation(int size) {
        int[] values = new int[size];
        for (int i = 0; i < size; i++) {
            int other = random.nextInt(i + 1);
            values[i] = values[other];
            values[other] = i;
        }
        return values;
    }

    private void write(Path file, String header, int rows, IntConsumer row) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(header + "\n");
            for (int index = 0; index < rows; index++) {
                line.setLength(0);
                row.accept(index);
                out.append(line);
            }
        }
    }

    private int upTo(int most) {
        return 1 + random.nextInt(most);
    }

    private Data number(int value) {
        line.append(value).append(',');
        return this;
    }

    private Data padded(int value, int digits) {
        line.append("id")
                .repeat('0', Math.max(0, digits - Integer.toString(value).length()));
        return number(value);
    }

    /** A number below 100 with up to six decimals, which ends the line. */
    private void measure() {
        line.append(BigDecimal.valueOf(random.nextInt(100_000_000), 6)
                        .stripTrailingZeros()
                        .toPlainString())
                .append('\n');
    }
}
