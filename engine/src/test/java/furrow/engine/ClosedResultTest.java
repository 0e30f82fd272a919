package furrow.engine;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.ValueText;
import furrow.engine.io.ExportFormat;
import furrow.engine.kernel.Columns;
import furrow.engine.memory.Lease;
import furrow.engine.memory.Memory;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClosedResultTest extends InSession {
    private static final int ROWS = 50_000;
    private static final String SCRIPT = "data.table(n = 1:" + ROWS + ")[, .(x = n * 0.5, s = paste0('t', n))]";

    @Test
    void aClosedResultThrowsEvenWhileAVariableHoldsItsTable() {
        Result result = session.run("kept = " + SCRIPT + "; kept");
        Table table = result.snapshot().table();
        result.close();
        result.close();
        assertThatIllegalStateException().isThrownBy(result.snapshot()::table).withMessageContaining("closed");
        assertThatIllegalStateException().isThrownBy(() -> result.snapshot().cells(0, 0, 1, ZoneOffset.UTC));
        assertThat(ValueText.of(table.column(1), 6, 1, ZoneOffset.UTC)).containsExactly("t7");
    }

    @ParameterizedTest
    @ValueSource(longs = {Memory.DEFAULT_BUDGET, 1})
    void aTableWhoseMemoryIsGoneCannotBeUsed(long budget) {
        session.configure(session.settings().withMemoryBytes(budget));
        Table table;
        Batch codes = new Batch();
        try (Result result = session.run(SCRIPT + "[order(-x)]")) {
            table = result.snapshot().table();
            table.column(1).read(0, 10, codes);
        }
        session.run("other = " + SCRIPT).close();
        Monitor monitor = new Monitor("");
        List<ThrowingCallable> uses = List.of(
                () -> table.column(0).read(0, 10, new Batch()),
                () -> table.column(1).read(0, 10, new Batch()),
                codes::texts,
                () -> new Snapshot(table),
                () -> session.bind("again", table),
                () -> session.ask(table, "DT[, sum(x)]", monitor),
                () -> session.export(table, ExportFormat.CSV, OutputStream.nullOutputStream(), monitor),
                () -> session.export(table, ExportFormat.PARQUET, folder.resolve("t.parquet"), monitor),
                () -> session.compute(monitor, job -> Columns.exactBounds(job, table.column(0))));
        uses.forEach(use -> assertThatIllegalStateException().isThrownBy(use).withMessageContaining("freed"));
    }

    @Test
    void aReadThatCloseOvertakesIsRightOrThrows() throws InterruptedException {
        for (int round = 0; round < 30; round++) {
            Result result = session.run(SCRIPT);
            Table table = result.snapshot().table();
            CountDownLatch reading = new CountDownLatch(1);
            CompletableFuture<Void> reader = CompletableFuture.runAsync(
                    () -> assertThatIllegalStateException().isThrownBy(() -> readForEver(table, reading)));
            reading.await();
            result.close();
            session.run(SCRIPT.replace("0.5", "7.5")).close();
            reader.join();
        }
    }

    @Test
    void testsSeePoisonInFreshAndInFreedMemory() {
        assumeTrue(Boolean.getBoolean("furrow.poison"));
        try (Memory memory = new Memory(Memory.DEFAULT_BUDGET, folder)) {
            MemorySegment block;
            try (Lease lease = new Lease()) {
                block = memory.allocate(1 << 20, lease, () -> {}).segment();
                assertThat(block.toArray(JAVA_BYTE)).containsOnly(0xA5);
                block.fill((byte) 1);
            }
            // A block of this size is kept for reuse, so it is safe to look at.
            assertThat(block.toArray(JAVA_BYTE)).containsOnly(0xA5);
        }
    }

    private static void readForEver(Table table, CountDownLatch started) {
        Column halves = table.column(0);
        Batch batch = new Batch();
        for (int from = 0; ; from = (from + Batch.ROWS) % (ROWS - Batch.ROWS)) {
            started.countDown();
            int last = Batch.ROWS - 1;
            halves.read(from, Batch.ROWS, batch);
            assertThat(batch.doubleAt(last)).isEqualTo((from + Batch.ROWS) * 0.5);
            table.column(1).read(from, Batch.ROWS, batch);
            assertThat(batch.texts().string(last)).isEqualTo("t" + (from + Batch.ROWS));
        }
    }
}
