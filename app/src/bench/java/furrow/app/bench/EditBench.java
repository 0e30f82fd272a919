package furrow.app.bench;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;

import furrow.app.LiveWindow;
import furrow.app.grid.Editing;
import furrow.app.grid.GridModel;
import furrow.app.grid.SortOrder;
import furrow.app.steps.Edit;
import furrow.engine.column.Mark;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;

/** How soon the grid shows an edited cell, a renamed column or table, and the undoing of each, in a long table. */
record EditBench(LiveWindow live, Frames frames) {
    private static final int TIMES = 9;

    void run(long rows) throws InterruptedException {
        Thread.sleep(5000); // The time it takes to write a script, in which the window rehearses.
        live.run(Generated.script(rows, 4) + "; tall[, sym := letters[c1 %% 26 + 1]]");
        settle();
        live.await("the summaries", live.bench.summaries()::isSettled);
        Thread.sleep(3000); // The time it takes to find a cell and type.
        edit("a number", 2, "0.125");
        edit("a text", 4, "new");
        GridModel grid = get(live::grid);
        Edit rename = Edit.of("tall", "Rename c1", "setnames(tall, \"c1\", \"renamed\")");
        rename("a column", () -> live.bench.steps().apply(rename), () -> grid.name(1));
        rename(
                "the table",
                () -> live.bench.steps().rename("tall", "renamed"),
                () -> live.table().name());
        act(() -> live.table().clicks().sort(new SortOrder("c3", true), false));
        settle();
        edit("the key of a sorted view", 3, "-1");
    }

    private void edit(String what, int column, String typed) {
        GridModel grid = get(live::grid);
        Editing cells =
                get(() -> live.window.pane().orElseThrow().grid().editing().orElseThrow());
        double[][] millis = new double[2][TIMES];
        for (int k = 0; k < TIMES; k++) {
            long row = grid.rows() / TIMES * k;
            act(() -> grid.goToRow(row));
            settle();
            Optional<String> old = get(() -> grid.shown(row, column));
            millis[0][k] = frames.millisUntil(
                    () -> cells.set(row, column, typed), () -> grid.mark(row, column) == Mark.EDITED);
            settle();
            if (!get(() -> grid.shown(row, column).orElseThrow().strip()).equals(typed)) {
                throw new AssertionError("the edit does not show: " + live.rowsInView());
            }
            millis[1][k] = frames.millisUntil(
                    live.bench.steps()::undo, () -> grid.isFilled() && grid.mark(row, column) == null);
            settle();
            if (!get(() -> grid.shown(row, column).map(String::strip)).equals(old.map(String::strip))) {
                throw new AssertionError("the old value is not back: " + live.rowsInView());
            }
        }
        report("editing " + what, millis);
    }

    private void rename(String what, Runnable action, Supplier<String> name) {
        String old = get(name);
        double[][] millis = new double[2][TIMES];
        for (int k = 0; k < TIMES; k++) {
            millis[0][k] = frames.millisUntil(
                    action, () -> live.isFilled() && name.get().equals("renamed"));
            settle();
            millis[1][k] = frames.millisUntil(
                    live.bench.steps()::undo,
                    () -> live.isFilled() && name.get().equals(old));
            settle();
        }
        report("renaming " + what, millis);
    }

    private void settle() {
        live.awaitIdle();
        live.awaitCells();
    }

    private static void report(String what, double[][] millis) {
        System.out.println(what + ": " + figures(millis[0]) + "; undoing it: " + figures(millis[1]));
    }

    private static String figures(double[] millis) {
        double[] sorted = DoubleStream.of(millis).sorted().toArray();
        return "first %.0f ms, median %.0f ms, worst of %d %.0f ms"
                .formatted(millis[0], sorted[TIMES / 2], TIMES, sorted[TIMES - 1]);
    }
}
