package furrow.engine.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.ValueText;
import furrow.engine.memory.Memory;
import furrow.engine.task.Job;
import furrow.engine.task.Monitor;
import furrow.engine.task.Shelf;
import furrow.engine.task.Tuning;
import furrow.engine.task.Workers;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LazyColumnTest {
    @TempDir
    Path folder;

    @Test
    void aStackOfTextsReadsAndGathersAsItsPartsDo() {
        Random random = new Random(1);
        try (Workers workers = new Workers(3);
                Memory memory = new Memory(Memory.DEFAULT_BUDGET, folder)) {
            for (int round = 0; round < 12; round++) {
                try (Job job = new Job(workers, memory, Tuning.DEFAULT, new Monitor("test"))) {
                    check(job, random, 1 + random.nextInt(round % 2 == 0 ? 5 : 600), round % 3 == 0 ? 9999 : 3);
                }
                assertThat(memory.liveRegions()).isZero();
            }
        }
    }

    private static void check(Job job, Random random, int pieces, int different) {
        List<String> all = new ArrayList<>();
        List<Column> parts = new ArrayList<>();
        while (parts.size() < pieces || all.isEmpty()) {
            List<String> texts = random.ints(random.nextInt(1 + 9000 / pieces), 0, different)
                    .mapToObj(k -> k == 0 ? null : "t" + (k + parts.size()))
                    .toList();
            all.addAll(texts);
            parts.add(Columns.copy(job, ArrayColumn.ofTexts(texts)));
        }
        Column lazy = LazyColumn.stack("x", DataType.TEXT, parts, new Shelf(job));
        assertThat(texts(lazy)).isEqualTo(all);
        for (boolean rising : List.of(true, false, false)) {
            long[] rows = random.longs(3000, 0, all.size()).toArray();
            if (rising) {
                Arrays.sort(rows);
            }
            BitSet missing = new BitSet();
            random.ints(20, 0, rows.length).forEach(missing::set);
            List<String> expected = new ArrayList<>();
            for (int k = 0; k < rows.length; k++) {
                expected.add(missing.get(k) ? null : all.get((int) rows[k]));
            }
            Column view = new GatheredColumn(lazy, new ArrayColumn(DataType.INTEGER, rows, missing, null));
            assertThat(texts(view)).isEqualTo(expected);
            assertThat(texts(Pools.compact(job, Columns.copy(job, view)))).isEqualTo(expected);
            assertThat(texts(Pools.compact(job, view))).isEqualTo(expected);
        }
    }

    private static List<String> texts(Column column) {
        return Arrays.asList(ValueText.of(column, 0, (int) column.rows(), ZoneOffset.UTC));
    }
}
