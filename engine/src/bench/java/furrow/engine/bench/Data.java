package furrow.engine.bench;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes seeded tables on demand: those that db-benchmark describes, and ones with what its dense, uniform keys hide. */
final class Data {
    /** The tables that have a column of times. */
    static final List<String> TIMED = List.of("w", "tiny", "quotes");

    private static final int FEW = 100;
    private static final int SYMBOLS = 500;
    private static final int DEPOTS = 80;
    private static final long OPENING_MILLIS = 1_709_562_600_000L;
    private static final List<String> REGIONS = List.of("north", "south", "east", "west");
    private static final List<String> PLANS = List.of("basic", "pool", "plus", "van");
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'").withZone(ZoneOffset.UTC);

    private final Path folder;
    private final int size;

    private final SplittableRandom random = new SplittableRandom(108);
    private final StringBuilder line = new StringBuilder();

    Data(Path folder, int rows) {
        this.folder = folder;
        size = rows;
    }

    Map<String, Path> files(List<String> tables) throws IOException {
        Map<String, Path> files = new LinkedHashMap<>();
        for (String table : tables) {
            files.put(table, file(table));
        }
        return files;
    }

    Path file(String table) throws IOException {
        Path file = folder.resolve(table + ".csv");
        if (!Files.exists(file)) {
            switch (table) {
                case "x" -> writeGroups(file, size);
                case "w" -> writeTrades(file, size);
                case "tiny" -> writeTrades(file, 1000);
                case "quotes" ->
                    write(
                            file,
                            "sym,ts,bid",
                            size / 2,
                            row -> padded(upTo(SYMBOLS), 3).time(20L * row).measure());
                case "ticks" -> writeTicks(file, "price");
                case "bids" -> writeTicks(file, "bid");
                case "accounts" ->
                    write(
                            file,
                            "sparse,rate",
                            size / 10,
                            row -> number(scattered(row + size / 100)).measure());
                case "broad" ->
                    write(
                            file,
                            IntStream.range(0, 12_000)
                                            .mapToObj(k -> "c" + k + ",")
                                            .collect(Collectors.joining()) + "last",
                            1000,
                            _ -> {
                                random.ints(12_000, 0, 1000).forEach(this::number);
                                measure();
                            });
                case "rides" -> writeRides(file);
                case "riders" ->
                    write(
                            file,
                            "rider,since,credit",
                            size / 20,
                            row -> number(rider(row + 100))
                                    .number(2000 + upTo(25))
                                    .measure());
                case "parcels" -> writeParcels(file);
                case "senders" ->
                    write(
                            file,
                            "sender,tier,discount",
                            size / 40,
                            row -> number(sender(row + 30)).number(upTo(12)).measure());
                case "tariffs" ->
                    write(
                            file,
                            "depot,day,rate",
                            DEPOTS * 350,
                            row -> padded(1 + row % DEPOTS, 2)
                                    .number(row / DEPOTS)
                                    .measure());
                case "january", "february", "mixed" ->
                    writeOrders(file, !table.equals("january"), table.equals("mixed"));
                default -> writeJoins(size);
            }
        }
        return file;
    }

    private void writeTrades(Path file, int rows) throws IOException {
        write(file, "sparse,zipf,memo,gappy,batch,side,ticket,sym,ts,price,size,narrow,level", rows, row -> {
            number(scattered(random.nextInt(rows / 10))).number((long) Math.pow(rows / 10.0, random.nextDouble()));
            line.append(Long.toString(random.nextLong(1L << 41), 36))
                    .append(upTo(9))
                    .append(' ')
                    .append(REGIONS.get(random.nextInt(4)))
                    .append(' ');
            number(upTo(FEW));
            line.append(upTo(10) == 1 ? "" : upTo(1000)).append(',');
            number(row / FEW);
            line.append(random.nextBoolean() ? "buy," : "sell,");
            number(scattered(row)).padded(upTo(SYMBOLS), 3).time(10L * row + 1);
            line.append(upTo(20) == 1 ? "" : upTo(50_000) / 100.0).append(',');
            number(upTo(1000));
            line.append(BigDecimal.valueOf(
                            upTo(10) == 1
                                    ? random.nextLong(1_000_000_000_000_000L)
                                    : 500_000_000_000L + upTo(100_000_000),
                            9))
                    .append(',');
            measure();
        });
    }

    /** Prices that wander, at irregular milliseconds since the opening. The busiest symbol has a tenth of the rows. */
    private void writeTicks(Path file, String price) throws IOException {
        long[] cents = random.longs(SYMBOLS + 1, 10_000, 50_000).toArray();
        long[] now = {0};
        write(file, "sym,ts," + price, size, _ -> {
            int symbol = (int) Math.pow(SYMBOLS + 1, random.nextDouble());
            now[0] += upTo(4);
            cents[symbol] += upTo(3) - 2;
            padded(symbol, 3).number(now[0]);
            line.append(BigDecimal.valueOf(cents[symbol], 2)).append('\n');
        });
    }

    /** A few riders and cities have most of the rides. Distances, tips and notes are often missing. */
    private void writeRides(Path file) throws IOException {
        long[] now = {0};
        write(file, "ride,rider,city,plan,second,km,fare,tip,note,score", size, row -> {
            now[0] += upTo(6) - 1;
            double km = Math.exp(1 + random.nextGaussian()) + 0.001;
            number(3L * row + upTo(3)).number(rider((long) Math.pow(size / 18.0, random.nextDouble())));
            padded((int) Math.pow(300, random.nextDouble()), 3);
            line.append(PLANS.get(Integer.numberOfTrailingZeros(upTo(15)))).append(',');
            number(now[0]);
            line.append(upTo(12) == 1 ? "" : BigDecimal.valueOf((long) (1000 * km), 3))
                    .append(',');
            line.append(BigDecimal.valueOf(250 + (long) (180 * km) + upTo(400), 2))
                    .append(',');
            line.append(upTo(5) > 2 ? "" : BigDecimal.valueOf(upTo(1500), 2)).append(',');
            if (upTo(3) > 1) {
                line.append(REGIONS.get(random.nextInt(4))).append(" gate ").append(upTo(900));
                line.append(upTo(40) == 1 ? " refund " : " ref ").append(Long.toString(random.nextLong(1L << 30), 36));
            }
            line.append(',').append(random.nextGaussian()).append('\n');
        });
    }

    private static long rider(long number) {
        return 1 + (scattered(number) >>> 14);
    }

    /** A few senders and depots have most of the parcels. Weights, delays, insurance and addresses may be missing. */
    private void writeParcels(Path file) throws IOException {
        write(file, "parcel,sender,depot,day,kg,price,insured,delay,address,risk", size, row -> {
            double kg = 0.05 - 4 * Math.log(1 - random.nextDouble());
            number(1_000_000_000L + 7L * row + upTo(7));
            number(sender((long) (size / 35.0 * Math.pow(random.nextDouble(), 4))));
            padded(1 + (int) (DEPOTS * Math.pow(random.nextDouble(), 3)), 2).number(365L * row / size);
            line.append(upTo(14) == 1 ? "" : BigDecimal.valueOf((long) (100 * kg), 2))
                    .append(',');
            line.append(BigDecimal.valueOf(390 + (long) (85 * kg) + upTo(200), 2))
                    .append(',');
            line.append(upTo(10) > 3 ? "" : 50 * upTo(60)).append(',');
            line.append(upTo(7) == 1 ? "" : (long) (60 / Math.sqrt(1 - random.nextDouble())) - upTo(90))
                    .append(',');
            if (upTo(10) > 1) {
                line.append(upTo(400)).append(' ').append(Long.toString(random.nextLong(1L << 33), 36));
                line.append(upTo(25) == 1 ? " allée " : " street ").append(upTo(99_999));
            }
            line.append(',').append(random.nextDouble() * random.nextDouble()).append('\n');
        });
    }

    private static long sender(long number) {
        return scattered(number) >>> 20;
    }

    /** In the later version, 0.5% of the orders are gone, as many are new, and 1% have another value in some column. */
    private void writeOrders(Path file, boolean later, boolean shuffled) throws IOException {
        int[] order = shuffled ? permutation(size) : IntStream.range(0, size).toArray();
        write(file, "id,code,region,qty,price", size, row -> {
            long id = order[row] + (later && order[row] % 200 == 0 ? size : 0L);
            long seed = scattered(id);
            long change = later ? (seed >>> 40) % 300 : -1;
            number(id + 1);
            line.append(Long.toString(seed, 36)).append(',');
            line.append(REGIONS.get((int) ((seed + (change == 0 ? 1 : 0)) % 4))).append(',');
            number(seed % 997 + (change == 1 ? 1 : 0));
            line.append(BigDecimal.valueOf(seed % 99_991 + (change == 2 ? 1 : 0), 2))
                    .append('\n');
        });
    }

    /** Different numbers give different keys of up to 62 bits. */
    private static long scattered(long number) {
        long product = ((number + 1) * 0x9E37_79B9_7F4A_7C15L) & (-1L >>> 2);
        return product ^ (product >>> 31);
    }

    private Data time(long millis) {
        TIME.formatTo(Instant.ofEpochMilli(OPENING_MILLIS + millis), line);
        line.append(',');
        return this;
    }

    /** Keys of 100 values and of one for each 100 rows, as text and as integers, and three values. */
    private void writeGroups(Path file, int rows) throws IOException {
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
    private void writeJoins(int rows) throws IOException {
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

    private Data number(long value) {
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
