package furrow.app.welcome;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.io.AtomicFile;
import furrow.engine.io.FileErrors;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.SplittableRandom;

/** Makes up a week of trades and quotes in shares that do not exist. It is the same week every time. */
public final class Sample {
    /** Something to try on the sample. */
    public static final String SCRIPT = """
            # Five-minute bars. Run this, or replace it with a condition such as: size >= 500 & sym == "ORCA"
            trades[, .(vwap = weighted.mean(price, size), volume = sum(size), .N),
                   keyby = .(sym, bar = lowerBin(ts, 5 * MINUTE))]""";

    /** The same in SQL. */
    public static final String SQL = """
            -- Five-minute bars. Run this, or replace it with a query such as: SELECT * FROM trades WHERE size >= 500
            SELECT sym, time_bucket(INTERVAL '5 minutes', ts) AS bar,
                   sum(price * size) / sum(size) AS vwap, sum(size) AS volume, count(*) AS N
            FROM trades GROUP BY sym, bar ORDER BY sym, bar""";

    private static final List<String> SYMBOLS = List.of("ORCA", "LYNX", "WREN", "IBEX", "NEWT", "PUMA", "KIWI", "YAK");
    private static final List<String> VENUES = List.of("North", "Harbour", "Summit", "Delta");
    private static final Instant FIRST_OPENING = Instant.parse("2024-03-04T14:30:00Z");
    private static final String TRADE_COLUMNS = "date,ts,sym,price,size,side,venue,odd_lot\n";
    private static final int DAYS = 5;
    private static final int QUOTES_A_DAY = 40_000;
    private static final int MILLIS_A_DAY = 23_400_000;

    private final SplittableRandom random = new SplittableRandom(1);
    private final long[] cents = random.longs(SYMBOLS.size(), 2_000, 30_000).toArray();

    private Sample() {}

    /** Writes the two files into a folder, and gives their paths, trades last. */
    public static List<Path> write(Path folder, Monitor monitor) {
        StringBuilder trades = new StringBuilder(TRADE_COLUMNS);
        StringBuilder quotes = new StringBuilder("date,ts,sym,bid,ask,bid_size,ask_size\n");
        Sample sample = new Sample();
        for (int day = 0; day < DAYS; day++) {
            monitor.checkCancelled();
            monitor.progress((double) day / DAYS);
            sample.day(FIRST_OPENING.plusSeconds(day * 86_400L), QUOTES_A_DAY, trades, quotes);
        }
        return List.of(save(folder.resolve("quotes.csv"), quotes), save(folder.resolve("trades.csv"), trades));
    }

    /** Writes a few thousand trades. */
    public static Path writeSmall(Path file) {
        StringBuilder trades = new StringBuilder(TRADE_COLUMNS);
        new Sample().day(FIRST_OPENING, QUOTES_A_DAY / 4, trades, new StringBuilder());
        return save(file, trades);
    }

    private void day(Instant opening, int quoteCount, StringBuilder trades, StringBuilder quotes) {
        String date = LocalDate.ofInstant(opening, ZoneOffset.UTC).toString();
        for (int millis : random.ints(quoteCount, 0, MILLIS_A_DAY).sorted().toArray()) {
            int symbol = Math.min(random.nextInt(SYMBOLS.size()), random.nextInt(SYMBOLS.size() + 2));
            cents[symbol] += random.nextInt(-1, 2);
            long bid = cents[symbol];
            long ask = bid + random.nextInt(1, 5);
            String start = date + "," + opening.plusMillis(millis) + "," + SYMBOLS.get(symbol);
            line(quotes, start, bid / 100.0, ask / 100.0, roundLots(), roundLots());
            if (random.nextBoolean()) {
                boolean buy = random.nextBoolean();
                boolean odd = random.nextInt(4) == 0;
                String venue = random.nextInt(25) == 0 ? "" : VENUES.get(random.nextInt(VENUES.size()));
                int size = odd ? random.nextInt(1, 100) : roundLots();
                line(
                        trades,
                        start,
                        (buy ? ask : bid) / 100.0,
                        size,
                        buy ? "buy" : "sell",
                        venue,
                        odd ? "TRUE" : "FALSE");
            }
        }
    }

    private int roundLots() {
        return 100 * (1 + (int) (3 * random.nextExponential()));
    }

    private static void line(StringBuilder file, String start, Object... cells) {
        file.append(start);
        for (Object cell : cells) {
            file.append(',').append(cell);
        }
        file.append('\n');
    }

    private static Path save(Path file, StringBuilder text) {
        try {
            Files.createDirectories(file.getParent());
            AtomicFile.write(file, out -> out.write(text.toString().getBytes(UTF_8)));
            return file;
        } catch (IOException e) {
            throw FileErrors.failed("write " + file, e);
        }
    }
}
