package furrow.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.steps.StepsModel;
import furrow.engine.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Any sequence of actions, undone, gives the first tables; redone or reopened, it gives the last. */
class RandomEditsTest extends BenchFixture {
    /** T and U stand for tables. Many fail, once a column is gone or has another name. */
    private static final List<String> STATEMENTS = List.of(
            "T[, px := px * 2]",
            "T[, id := toupper(id)]",
            "T[, luck := runif(.N)]",
            "T[px > 2, px := px - 1]",
            "T[, note := NULL]",
            "setnames(T, 'note', 'remark')",
            "setnames(T, 'remark', 'note')",
            "setorder(T, -px)",
            "T <- unique(T, by = 'id')",
            "T <- rbind(T, U, fill = TRUE)",
            "T[U, on = 'id', other := i.px]",
            "T[2, px := 0]",
            "T <- T[-1]");

    private static final List<String> SCRIPTS = List.of(
            "sums <- U[, .(px = sum(px)), by = id]",
            "T <- U[px > 1]",
            "spare <- copy(U)",
            "least <- U[, min(px)]; T[, px := px - least]",
            "for (k in 1:2) T[, px := px + k]",
            "old <- U[, .(id, px)]; U[, px := px + 1]",
            "T[, px := px + 1]; stopifnot(FALSE)");

    private final List<String> done = new ArrayList<>();
    private Random random;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("furrow.seeds", 12));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void undoGivesTheFirstTablesAndRedoOrReopeningTheLast(long seed) {
        random = new Random(seed);
        if (seed % 3 == 0) {
            // Most earlier tables are then let go, and must be made again.
            bench.session().configure(bench.session().settings().withMemoryBytes(256));
        }
        open("a.csv", "id,px,note\na,1,x\nb,2,\nb,3,z\nc,4,x\n");
        open("b.csv", "id,px,note\nc,10,p\na,20,q\nd,30,r\n");
        write("next.csv", "id,px,note\ne,5,y\na,6,y\nb,7,\nb,8,w\n");
        Map<String, String> first = values();
        for (int action = 0; action < 25; action++) {
            doSomething();
        }
        while (steps.canRedo()) {
            perform(steps::redo);
        }
        Map<String, String> last = values();
        List<String> order = tableNames();

        while (steps.canUndo()) {
            perform(steps::undo);
            assertThat(notices()).as("after %s", done).isEmpty();
        }
        assertThat(values()).as("undone, after %s", done).isEqualTo(first);
        while (steps.canRedo()) {
            perform(steps::redo);
        }
        assertThat(values()).as("redone, after %s", done).isEqualTo(last);
        assertThat(tableNames()).as("the list, after %s", done).isEqualTo(order);
        reopen();
        assertThat(values()).as("reopened, after %s", done).isEqualTo(last);
        assertThat(tableNames()).as("the list, after %s", done).isEqualTo(order);
        assertThat(notices()).as("after %s", done).isEmpty();
    }

    private void doSomething() {
        if (tableNames().isEmpty()) {
            note("undo", steps::undo);
            return;
        }
        String table = pick(tableNames());
        List<StepsModel.Line> lines = linesOf(table);
        StepsModel.Line line = pick(lines);
        StepsModel model = bench.stepsModel();
        String step = " step " + line.number() + " of " + table;
        String statement = filled(pick(STATEMENTS), table);
        String script = filled(pick(SCRIPTS), table);
        int places = random.nextBoolean() ? 1 : -1;
        switch (random.nextInt(20)) {
            case 0, 1 -> note("set a cell of " + table, () -> setCell(table, 1 + random.nextInt(3), "px", "9"));
            case 2, 3, 4 -> note(script, () -> execute(script));
            case 5, 6 -> noteIf(model.canDelete(line), "delete" + step, () -> model.delete(line));
            case 7, 8 ->
                noteIf(model.canMove(line, places), "move by " + places + step, () -> model.move(line, places));
            case 9 ->
                noteIf(
                        line.number() > 1,
                        statement + " as" + step,
                        () -> model.edit(line, statement, () -> {}, _ -> {}));
            case 10 -> note("rename " + table, () -> steps.rename(table, "t" + done.size()));
            case 11 -> noteIf(random.nextBoolean(), "remove " + table, () -> steps.remove(table));
            case 12 ->
                note(
                        "another source for " + table,
                        () -> steps.reviser().changeSource(table, folder.resolve("next.csv")));
            case 13 -> note("refresh " + table, () -> steps.refresh(table));
            case 14 -> note("undo", steps::undo);
            default -> note(statement, () -> apply(table, statement));
        }
    }

    private void noteIf(boolean possible, String what, Runnable action) {
        if (possible) {
            note(what, action);
        }
    }

    private void note(String what, Runnable action) {
        done.add(what);
        perform(action);
    }

    private String filled(String text, String table) {
        return text.replaceAll("\\bT\\b", table).replaceAll("\\bU\\b", pick(tableNames()));
    }

    private List<String> tableNames() {
        return bench.tables().variables().stream()
                .filter(variable -> !variable.columns().isEmpty())
                .map(Variable::name)
                .toList();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
