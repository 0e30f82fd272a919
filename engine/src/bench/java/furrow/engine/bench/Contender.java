package furrow.engine.bench;

import java.io.IOException;
import java.nio.file.Path;

/** The engines that can take part. */
enum Contender {
    COMMAND("`furrow query`"),
    FURROW("library"),
    POLARS("Polars"),
    DUCKDB("DuckDB"),
    DATA_TABLE("data.table");

    final String title;

    Contender(String title) {
        this.title = title;
    }

    boolean isPeer() {
        return this != COMMAND && this != FURROW;
    }

    /** data.table takes the text in brackets, but only that of a suite which Polars runs too. */
    boolean takes(Suite suite) {
        Step step = suite.steps().getFirst();
        return switch (this) {
            case POLARS -> step.texts().containsKey("polars");
            case DATA_TABLE -> step.texts().containsKey("polars") && !step.isOnlySql();
            default -> true;
        };
    }

    Engine start(Path folder, int threads) throws IOException {
        return switch (this) {
            case COMMAND, FURROW -> new FurrowEngine(folder, threads);
            case DUCKDB -> new DuckDbEngine(folder, threads);
            case POLARS -> ProcessEngine.polars(threads);
            case DATA_TABLE -> ProcessEngine.dataTable(threads);
        };
    }

    Engine startFresh(Path folder, int threads) throws IOException {
        return !isPeer() || this == DUCKDB ? ProcessEngine.fresh(this, folder, threads) : start(folder, threads);
    }
}
