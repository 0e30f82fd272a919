package furrow.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.journal.Step;
import furrow.app.steps.Edit;
import furrow.app.steps.StepsModel.Line;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What becomes of a table, and of those made from it, when its steps change. */
class RevisedStepsTest extends BenchFixture {
    @BeforeEach
    void openTable() {
        open("t.csv", "id,px\na,1\nb,2\nc,3\n");
    }

    @Test
    void laterStepsRunAgainAfterOneIsEditedMovedOrDeleted() {
        apply("t", "t[, px := px + 1]");
        execute("t[, px := px * 10]");
        assertThat(linesOf("t")).extracting(Line::words).containsExactly("Open t.csv", "t[, px := px + 1]", "Set px");
        perform(() -> bench.stepsModel().move(linesOf("t").get(2), -1));
        assertThat(value("t$px")).isEqualTo("V1 11 21 31");
        assertThat(edit("t", 1, "t[, px := px * 100]")).isEmpty();
        assertThat(value("t$px")).isEqualTo("V1 101 201 301");
        assertThat(edit("t", 1, "t[, px := price]")).contains("no column or variable named `price`");
        assertThat(edit("t", 1, "t[px > 1]")).contains("does not change t");
        assertThat(edit("t", 1, "t <- data.table(px = 1)")).contains("would be lost");
        reopen();
        perform(() -> bench.stepsModel().delete(linesOf("t").get(1)));
        assertThat(value("t$px")).isEqualTo("V1 2 3 4");
    }

    @Test
    void aStepThatFailsIsSkippedUntilItCanRun() {
        apply("t", "t[, twice := px * 2]");
        apply("t", "t[, more := twice + 1]");
        apply("t", "t[, id := toupper(id)]");
        perform(() -> bench.stepsModel().move(linesOf("t").get(1), 1));
        assertThat(notices()).contains("t skips the step", "`twice`");
        reopen();
        assertThat(value("t[1]")).isEqualTo("id,px,twice A,1,2");
        assertThat(linesOf("t").get(1).skipped()).contains("no column or variable named `twice`");
        perform(() -> bench.stepsModel().move(linesOf("t").get(1), 1));
        assertThat(value("t[1]")).isEqualTo("id,px,twice,more A,1,2,3");
    }

    @Test
    void anEditedCellStaysWithItsRecord() {
        apply("t", "setorder(t, -px)");
        apply("t", "t[, id := toupper(id)]");
        setCell("t", 1, "px", "30");
        reopen();
        perform(() -> bench.stepsModel().delete(linesOf("t").get(2)));
        assertThat(value("t")).isEqualTo("id,px c,30 b,2 a,1");
        perform(() -> bench.stepsModel().delete(linesOf("t").get(1)));
        assertThat(value("t")).isEqualTo("id,px a,1 b,2 c,3");
        assertThat(linesOf("t").get(1).canRunAnyway()).isTrue();
        perform(() -> bench.stepsModel().runAnyway(linesOf("t").get(1)));
        assertThat(value("t")).isEqualTo("id,px a,30 b,2 c,3");

        write("t.csv", "id,px\nz,1\nb,2\nc,3\n");
        reopen();
        assertThat(value("t")).isEqualTo("id,px z,1 b,2 c,3");
        assertThat(notices()).contains("t skips the step \"Edit a cell\"");
    }

    @Test
    void anEditByPositionIsRefusedIfTheRowsMoveWhileItWaits() {
        perform(() -> {
            steps.apply(Edit.of("t", "Sort", "setorder(t, -px)"));
            steps.apply(Edit.of("t", "Fix", "setcells(t, 1, 'px', '0')").atRows("1"));
        });
        assertThat(value("t$px")).isEqualTo("V1 3 2 1");
        assertThat(notices()).contains("the rows had just moved");
    }

    @Test
    void derivedTablesFollowButCopiesAndNumbersOnlyOnAClick() {
        execute("k <- 1; big <- t[px > k]; k <- 2; n <- big[, .(n = .N)]; spare <- copy(t); total <- t[, sum(px)]");
        apply("t", "t[, px := px * 2]");
        assertThat(value("c(n$n, spare$px[1], total, k)")).isEqualTo("V1 3 1 6 2");
        assertThat(bench.tables().stale()).containsOnlyKeys("spare", "total", Step.RESULT);
        reopen();
        assertThat(value("c(n$n, spare$px[1], total, k)")).isEqualTo("V1 3 1 6 2");
        perform(() -> steps.refresh("total"));
        assertThat(value("total + 0")).isEqualTo("V1 12");

        apply("t", "setnames(t, 'px', 'price')");
        assertThat(bench.tables().stale().get("big")).contains("made from an earlier t", "`px`");
        apply("t", "t[, px := price / 2]");
        assertThat(value("n")).isEqualTo("n 2");
    }

    @Test
    void anActionOnTheResultIsUndoneButAQueryIsNot() {
        apply("t", "t[, px := px * 2]");
        execute("t[px > 2]");
        setCell(Step.RESULT, 1, "px", "9");
        perform(steps::undo);
        assertThat(value("c(.Last.value$px, t$px[1])")).isEqualTo("V1 4 6 2");
        perform(steps::undo);
        assertThat(value("c(.Last.value$px, t$px[1])")).isEqualTo("V1 4 6 1");
    }

    @Test
    void statementsOfSqlAreStepsLikeAnyOther() {
        execute("""
                sql("UPDATE t SET px = px * 2 WHERE id <> 'a'")
                sql("CREATE TABLE r AS SELECT sum(px) AS s FROM t")
                sql("CREATE VIEW v AS SELECT max(px) AS m FROM t")""");
        assertThat(linesOf("t").getLast().code()).isEqualTo("UPDATE t SET px = px * 2 WHERE id <> 'a'");
        assertThat(edit("t", 1, "UPDATE t SET px = px * 10 WHERE \"id\" <> 'b'"))
                .isEmpty();
        perform(() -> steps.refresh("r"));
        assertThat(value("c(r$s, v$m)")).isEqualTo("V1 42 30");
        assertThat(steps.objectionTo("t", "u")).get().asString().contains("The view v");
        perform(() -> steps.remove("v"));
        perform(() -> steps.rename("t", "u"));
        apply("u", "u[, px := px + 1L]");
        perform(() -> steps.refresh("r"));
        reopen();
        assertThat(value("r")).isEqualTo("s 45");
        execute("sql('DROP TABLE r')");
        perform(steps::undo);
        reopen();
        assertThat(value("r")).isEqualTo("s 45");
    }

    @Test
    void aTableThatSqlHasCreatedStaysAsItIs() {
        execute("sql('/* safe */ CREATE OR REPLACE TABLE kept AS SELECT * FROM t')");
        execute("sql('UPDATE kept SET px = px + 1')");
        execute("sql('DELETE FROM t')");
        reopen();
        assertThat(value("kept$px")).isEqualTo("V1 2 3 4");
        assertThat(bench.tables().stale()).containsKey("kept");
    }

    @Test
    void editedCellsSurviveAnotherFileOfWhatWasLookedUp() {
        open("towns.csv", "id,town\na,Ely\n");
        execute("ranks <- data.table(n = c(7, 8, 9))");
        apply("t", "t <- cbind(lookUp(t, towns, by = 'id', take = 'town'), ranks)");
        setCell("t", 1, "px", "9");
        setCell("t", 1, "id", "z");
        setCell("t", 1, "px", "8");
        reopen();
        perform(() -> steps.reviser().changeSource("towns", write("new.csv", "id,town\na,Ayr\n")));
        assertThat(value("t[1]")).isEqualTo("id,px,town,n z,8,Ayr,7");

        perform(() -> steps.reviser().changeSource("t", write("next.csv", "id,px\nc,1\nb,2\na,3\n")));
        assertThat(value("t$px")).isEqualTo("V1 1 2 3");
    }

    @Test
    void aScriptsOwnTablesStayAsItMadeThem() {
        execute("before <- t[, .(s = sum(px))]; t[, px := 0]");
        apply("t", "t[, px := 1]");
        assertThat(value("before")).isEqualTo("s 6");
        assertThat(bench.tables().stale()).containsOnlyKeys("before");
    }

    @Test
    void aSlowTableIsMarkedAndHoldsNoEditUp() {
        execute("long <- data.table(n = 1:200000); turns <- data.table(n = 1)");
        execute("slow <- { for (k in 1:turns$n) long[order(-n)]; turns[, .(n)] }");
        steps.apply(Edit.of("turns", "Many", "turns[, n := 1000000L]"));
        await(() -> bench.activities().running().stream()
                .anyMatch(work -> work.title().equals("Refresh slow")));
        apply("long", "long[, other := 1]");
        assertThat(value("c(slow$n, ncol(long))")).isEqualTo("V1 1 2");
        assertThat(bench.tables().stale()).containsKey("slow");
    }

    @Test
    void anotherSourceReachesTotalsThatWereLookedUp() {
        execute("sums <- t[, .(total = sum(px)), by = id]; t[sums, on = 'id', total := i.total]; all <- t[, sum(px)]");
        assertThat(bench.tables().stale()).isEmpty();
        perform(() -> steps.reviser().changeSource("sums", write("next.csv", "id,px,extra\na,1.5,x\na,2,y\n")));
        assertThat(value("c(t$total, sums$total, all)")).isEqualTo("V1 3.5 3.5 3.5 3.5");
        assertThat(notices()).contains("new: extra", "px (was integer, now double)");
        assertThat(bench.tables().journal().steps())
                .noneMatch(step -> step.inputs().containsKey(folder.resolve("t.csv")));
        perform(steps::undo);
        assertThat(value("c(t$total, all)")).isEqualTo("V1 1 2 3 6");
    }

    @Test
    void aScriptsOwnCallReadsTheOtherSource() {
        execute("u <- fread('@t.csv', select = 'px')[px > 1]");
        perform(() -> steps.reviser().changeSource("u", write("next.csv", "id,px\nx,1\ny,7\n")));
        assertThat(value("u")).isEqualTo("px 7");
        perform(() -> steps.reviser().changeSource("u", folder.resolve("none.csv")));
        assertThat(value("u")).isEqualTo("px 7");
        assertThat(notices()).contains("none.csv");
    }

    @Test
    void aRenamedTableKeepsItsStepsEvenIfAColumnHasItsName() {
        apply("t", "t[, t := px * 2]");
        execute("r <- t[t > 2, .(t)]");
        perform(() -> steps.rename("t", "my sales"));
        assertThat(steps.objectionTo("my sales", "r")).isPresent();
        assertThat(linesOf("my sales").getLast().code()).isEqualTo("`my sales`[, t := px * 2]");
        reopen();
        assertThat(edit("my sales", 1, "`my sales`[, t := px * 3]")).isEmpty();
        assertThat(value("r")).isEqualTo("t 3 6 9");
        assertThat(values()).containsOnlyKeys("my sales", "r");
    }

    @Test
    void anUndoOutlivesAWriteOverTheSource() {
        execute("r <- t[, .(s = sum(px))]");
        apply("t", "t[, px := px * 2]");
        execute("fwrite(t, '@t.csv')");
        apply("t", "t[, px := px + 1]");
        assertThat(value("r")).isEqualTo("s 15");
        perform(steps::undo);
        perform(steps::undo);
        reopen();
        assertThat(value("c(t$px, r$s)")).isEqualTo("V1 1 2 3 6");
    }

    @Test
    void anUndoMakesAgainTheRowsThatTookTooMuchMemory() {
        bench.session().configure(bench.session().settings().withMemoryBytes(1 << 20));
        execute("u <- data.table(x = runif(100000))");
        String first = value("sum(u$x)");
        for (int turn = 0; turn < 3; turn++) {
            apply("u", "u[, x := x * 2]");
        }
        for (int turn = 0; turn < 3; turn++) {
            perform(steps::undo);
        }
        assertThat(value("sum(u$x)")).isEqualTo(first);
    }

    @Test
    void aMissingTableKeepsItsStepsThroughItsRemovalAndCanSkipOne() {
        apply("t", "t[, px := px * 2]");
        write("t.csv", "id\na\n");
        reopen();
        perform(() -> steps.remove("t"));
        perform(steps::undo);
        perform(() -> bench.remaker().skipping(bench.tables().losses().getFirst()));
        assertThat(value("t")).isEqualTo("id a");
        assertThat(linesOf("t").getLast().skipped()).contains("`px`");
    }

    /** Edits the step at a place, and gives why that failed, if it did. */
    private String edit(String table, int place, String code) {
        StringBuilder why = new StringBuilder();
        Line line = linesOf(table).get(place);
        perform(() -> bench.stepsModel().edit(line, code, () -> {}, failure -> why.append(failure.getMessage())));
        return why.toString();
    }
}
