package furrow.app.shell;

import furrow.app.chart.Sketches;
import furrow.app.grid.GridModel;
import furrow.app.tables.OpenTable;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Uses a new window as people do, a step in each idle frame, and then ends JavaFX. The start-up cache records it. */
final class Practice extends AnimationTimer {
    private static final int JUMPS = 60;
    private static final List<String> QUERIES = List.of(
            "answer <- trial[small < 60, .(total = sum(price), .N), by = sym]",
            "SELECT sym, avg(price) FROM trial GROUP BY sym ORDER BY 2",
            "trial[price > 50]");

    private final Workbench bench;
    private final Deque<Runnable> toDo = new ArrayDeque<>();

    /** The window is opening the table of the engine's rehearsal, under the name {@code trial}. */
    Practice(Stage stage, MainWindow window, Workbench bench) {
        this.bench = bench;
        List<String> styleSheets = List.copyOf(stage.getScene().getStylesheets());
        for (String query : QUERIES) {
            toDo.add(() -> bench.editor().text().set(query));
            toDo.add(window.editor()::run);
        }
        toDo.add(() -> table().clicks().cycleSort("price", false));
        toDo.addAll(Collections.nCopies(JUMPS, this::jump));
        toDo.add(() -> bench.activities()
                .start(
                        "Charts",
                        monitor -> {
                            Sketches.warmUp(bench.session().settings(), styleSheets, monitor);
                            return true;
                        },
                        _ -> {},
                        bench::reportLater));
        toDo.add(() -> new Rehearsal(bench, styleSheets).run(Platform::exit));
    }

    @Override
    public void handle(long now) {
        boolean shown =
                bench.tables().selected().get().isPresent() && table().grid().isFilled();
        if (shown && !toDo.isEmpty() && bench.activities().running().isEmpty()) {
            toDo.remove().run();
        }
    }

    private void jump() {
        GridModel grid = table().grid();
        grid.focus(toDo.size() * grid.rows() / JUMPS, toDo.size() % grid.columns(), false);
    }

    private OpenTable table() {
        return bench.tables().selected().get().orElseThrow();
    }
}
