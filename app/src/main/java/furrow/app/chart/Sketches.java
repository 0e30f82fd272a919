package furrow.app.chart;

import static java.util.Objects.requireNonNull;

import furrow.engine.Result;
import furrow.engine.Session;
import furrow.engine.Settings;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.util.List;
import java.util.Map;
import javafx.application.Platform;
import javafx.scene.Group;
import javafx.scene.Scene;

/** Charts made-up rows off screen, so that the user's first chart finds its classes loaded and its loops compiled. */
public final class Sketches {
    private static final String ROWS = """
        copy(data.table(row = 1:300000)[, .(sym = sample(paste0("s", 1:8), .N, TRUE), price = 100 + rnorm(.N),
            ts = as.POSIXct(1700000000 + row), size = row %% 30011, weight = runif(.N), venue = row %% 9)])""";
    private static final List<ChartState> CHARTS = List.of(
            chart(Kind.LINE, "ts", "price"),
            chart(Kind.HISTOGRAM, "price"),
            chart(Kind.BAR, "venue", "price"),
            chart(Kind.LINE, "weight", "price"),
            chart(Kind.AREA, "ts", "size"),
            chart(Kind.SCATTER, "weight", "price"),
            chart(Kind.BOX, "venue", "price"),
            chart(Kind.HEAT, "ts", "price"),
            chart(Kind.CANDLES, "ts", "price"));
    private static final int WIDTH = 600;
    private static final int HEIGHT = 400;

    private Sketches() {}

    /** Runs in the background, and throws when it is cancelled. */
    public static void warmUp(Settings settings, List<String> styleSheets, Monitor monitor) {
        try (Session session = new Session(settings);
                Result rows = session.runReadOnly(ROWS, monitor)) {
            Table table = requireNonNull(rows.snapshot()).table();
            for (ChartState wanted : CHARTS) {
                ChartState state = new Choices(table, PivotShape.NONE, "", "").complete(wanted);
                Request request = new Request(
                        table, PivotShape.NONE, state, WIDTH, HEIGHT, 1, settings.zone(), new WholeScales(table));
                Plot plot = session.compute(monitor, request::plot);
                Platform.runLater(() -> {
                    if (!monitor.isCancelled()) {
                        draw(plot, styleSheets);
                    }
                });
            }
        }
    }

    private static void draw(Plot plot, List<String> styleSheets) {
        Picture picture = new Picture(null);
        Scene scene = new Scene(new Group(picture));
        scene.getStylesheets().setAll(styleSheets);
        picture.setManaged(false);
        picture.resize(WIDTH, HEIGHT);
        picture.show(plot, Map.of());
        scene.snapshot(null);
    }

    private static ChartState chart(Kind kind, String x, String... y) {
        return ChartState.NONE.with(draft -> {
            draft.kind = kind.id();
            draft.x = x;
            draft.y = List.of(y);
            draft.series = "sym";
        });
    }
}
