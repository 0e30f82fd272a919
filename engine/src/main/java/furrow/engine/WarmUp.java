package furrow.engine;

import furrow.engine.task.Monitor;

/** Queries that reach the hot loops of every operator, in each storage width. */
final class WarmUp {
    private static final int ROUNDS = 3;
    private static final String DATA = """
            n <- 300000
            DT <- copy(data.table(
              sym = sample(paste0("s", 1:100), n, TRUE), code = sample(paste0("c", 1:40000), n, TRUE),
              small = sample(100, n, TRUE), middle = sample(5000, n, TRUE), large = sample(100000, n, TRUE),
              wide = sample(1000, n, TRUE) * 1000000007, price = runif(n), ts = as.POSIXct(1700000000 + 1:n)))
            DT[small == 1, price := NA]
            names <- DT[, .N, by = large]
            """;
    private static final String QUERIES = """
            copy(DT[price > 0.5 & small < 60]); DT[middle == 7 | is.na(price), .N]; DT[sym %in% c("s1", "s2"), .N]
            copy(DT[order(price)]); DT[order(small, -large)]; DT[order(code)]; DT[large < middle, .N]
            DT[, .(sum(small), mean(price), .N), by = sym]; DT[, .(sum(price), max(middle)), keyby = .(small, sym)]
            DT[, .(mean(small), min(price), sd(price)), by = large]; DT[, .(median(price), last(price)), by = wide]
            DT[, .N, by = .(code, wide, middle)]; DT[, .(sum(price * small + 1), sum(large))]
            DT[, .N, by = .(bar = lowerBin(ts, MINUTE))]; copy(names[DT, on = "large"]); DT[, head(price, 2), by = middle]
            """;

    private WarmUp() {}

    static void run(Session session, Monitor monitor) {
        session.run(DATA, monitor).close();
        for (int round = 0; round < ROUNDS; round++) {
            session.run(QUERIES, monitor).close();
        }
    }
}
