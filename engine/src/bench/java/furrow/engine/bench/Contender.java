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
