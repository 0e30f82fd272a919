package furrow.engine.bench;

import java.io.IOException;
import java.nio.file.Path;

/** The engines that can take part. */
enum Contender {
    FURROW("Furrow"),
    DUCKDB("DuckDB"),
    POLARS("Polars"),
    DATA_TABLE("data.table");

    final String title;

    Contender(String title) {
        this.title = title;
    }

    Engine start(Path folder, int threads) throws IOException {
        return switch (this) {
            case FURROW -> new FurrowEngine(folder, threads);
            case DUCKDB -> new DuckDbEngine(folder, threads);
            case POLARS -> ProcessEngine.polars(threads);
            case DATA_TABLE -> ProcessEngine.dataTable(threads);
        };
    }

    Engine startFresh(Path folder, int threads) throws IOException {
        return this == FURROW || this == DUCKDB ? ProcessEngine.fresh(this, folder, threads) : start(folder, threads);
    }
}
