package furrow.app;

import furrow.app.cli.FurrowCommand;
import furrow.app.cli.Terminal;
import furrow.app.shell.FurrowApplication;
import furrow.engine.Housekeeping;
import furrow.engine.Settings;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javafx.application.Platform;

/**
 * Does what users do first, so that Java can record the classes and the hot code in a cache for later starts. It takes
 * a script, a scratch folder, and {@code command} or {@code window}.
 */
public final class Training {
    /** A window that is stuck must not hold the build up for ever. */
    private static final int MOST_WINDOW_SECONDS = 60;

    private Training() {}

    public static void main(String[] arguments) {
        Housekeeping.start(Settings.defaults());
        String csv = Path.of(arguments[1], "trial.csv").toString();
        String parquet = Path.of(arguments[1], "trial.parquet").toString();
        boolean window = arguments[2].equals("window");
        // The window warms up further by itself.
        String rows = window ? "n=300000" : "n=1000000";
        run("query", "--set", rows, "--set", "file=" + csv, "--set", "parquet=" + parquet, "-f", arguments[0]);
        run("query", csv, "-e", "head(DT, 5000)", "-o", parquet);
        run("query", parquet, "-e", "DT[price > 50, .N, by = sym]", "--format", "table");
        run("query", csv, "--sql", "SELECT sym, count(*), avg(price) FROM DT WHERE price > 50 GROUP BY sym ORDER BY 2");
        if (window) {
            CompletableFuture.delayedExecutor(MOST_WINDOW_SECONDS, TimeUnit.SECONDS)
                    .execute(Platform::exit);
            FurrowApplication.practise(Path.of(csv));
        }
        System.exit(0);
    }

    private static void run(String... arguments) {
        if (FurrowCommand.run(Terminal.system(), _ -> {}, arguments) != 0) {
            System.exit(1);
        }
    }
}
