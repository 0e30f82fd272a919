package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.cache.PieceBuilder;
import furrow.engine.cache.Stage;
import furrow.engine.column.Batch;
import furrow.engine.column.DataType;
import furrow.engine.profile.Span;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Room and work follow the values that a table has, not its rows times its columns. */
class CostTest extends InSession {
    private static final String SPARSE = """
            n <- 1:5000
            t <- data.table(n, none = NA, count = fifelse(n %% 999 == 1, n, NA), share = fifelse(n > 4990, n / 8, NA),
                word = fifelse(n %% 2048 < 2, paste0("w", n), NA), day = as.Date("2024-01-01") + fifelse(n == 64, n, NA))
            """;

    @Test
    void strayLinesTakeNoRoomInOtherRows() throws IOException {
        StringBuilder text = new StringBuilder("id,v\n");
        for (int row = 1; row <= 20_000; row++) {
            text.append(row)
                    .append(",1")
                    .append(row % 5000 == 2500 ? ",x,0.5".repeat(1000) : "")
                    .append('\n');
        }
        Sessions.open(session, Files.writeString(folder.resolve("t.csv"), text), "t");
        assertThat(Sessions.csv(session, "t[V2001 == 'x', .(id, V2002)]"))
                .isEqualTo("id,V2002\n2500,0.5\n7500,0.5\n12500,0.5\n17500,0.5");
        assertThat(session.cache().bytes()).isLessThan(2 << 20);
    }

    @Test
    void aStrayCellOfASheetTakesNoRoomInOtherRows() throws IOException {
        Path file = folder.resolve("t.xlsx");
        try (OutputStream out = Files.newOutputStream(file);
                Workbook book = new Workbook(out, "test", null)) {
            Worksheet sheet = book.newWorksheet("sheet");
            sheet.value(0, 0, "a");
            sheet.value(0, 1, "b");
            sheet.value(3, 2000, "stray");
            for (int row = 1; row <= 5000; row++) {
                sheet.value(row, 0, row);
                sheet.value(row, 1, 1);
            }
        }
        Sessions.open(session, file, "t");
        assertThat(Sessions.csv(session, "t[!is.na(V2001), .(a, V2001)]")).isEqualTo("a,V2001\n3,stray");
        assertThat(session.cache().bytes()).isLessThan(1 << 20);
    }

    @Test
    void stagedRowsTakeRoomOnlyForTheirValues() {
        Batch batch = new Batch();
        batch.reset(Batch.ROWS);
        IntStream.range(1, Batch.ROWS).forEach(batch::setMissing);
        int bytes = session.compute(new Monitor(""), job -> {
            try (Stage stage = new Stage(job, 0, 0)) {
                PieceBuilder piece = new PieceBuilder(stage);
                IntStream.range(0, 1000).forEach(_ -> piece.addMissing(0));
                piece.addValues(DataType.DOUBLE, batch, 0);
                return piece.finish(Batch.ROWS).bytes().capacity();
            }
        });
        assertThat(bytes).isLessThan(100);
    }

    /** Stretches of each density meet sparse and flat blocks in sparse and flat columns, and a late value widens them. */
    @ParameterizedTest
    @ValueSource(ints = {10, 40, 70, 3000})
    void rareValuesKeepTheirRows(int rowsAValue) throws IOException {
        Random random = new Random(rowsAValue);
        StringBuilder text = new StringBuilder("id,count,share,word");
        for (int row = 0; row < 150_000; row++) {
            text.append('\n').append(row);
            for (String value :
                    new String[] {"" + random.nextLong(), row + (row > 99_999 ? ".5" : ""), "w" + row % 500}) {
                boolean present = random.nextInt(row / 1000 == 70 ? 2 : rowsAValue) == 0;
                text.append(',').append(present ? value : "");
            }
        }
        Sessions.open(session, Files.writeString(folder.resolve("t.csv"), text), "t");
        assertThat(Sessions.csv(session, "t")).isEqualTo(text.toString());
        assertThat(Sessions.csv(session, "copy(t[order(word, -share)])[order(id)]"))
                .isEqualTo(text.toString());
    }

    /** The sample was saved when the second version was new, and is never written again. */
    @Test
    void aSavedTableKeepsItsRareValuesInLittleRoom() throws IOException {
        Path file = folder.resolve("t.ftab");
        session.setQuoted("f", file.toString());
        String expected = Sessions.csv(session, SPARSE + "fwrite(t, f); t");
        assertThat(Files.size(file)).isLessThan(14_000);
        assertThat(Sessions.csv(session, "fread(f)")).isEqualTo(expected);
        Sessions.open(session, Sessions.ROOT.resolve("engine/src/test/samples/version-2.ftab"), "saved");
        assertThat(Sessions.csv(session, "saved")).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", by = day"})
    void columnsUnderOneConditionShareTheirPasses(String by) {
        assertThat(steps(200, by)).isPositive().isEqualTo(steps(2, by));
    }

    private long steps(int width, String by) {
        session.run("t <- data.table(group = c('a', 'b', 'a', 'a'), day = c(1, 1, 2, 2)); columns <- paste0('c', 1:"
                        + width + "); for (name in columns) t[, (name) := runif(.N)]")
                .close();
        Monitor monitor = new Monitor("", Monitor.Detail.TRACE);
        session.run("t[, lapply(.SD, function(x) mean(x[group == 'a'])), .SDcols = columns" + by + "]", monitor)
                .close();
        return monitor.profile()
                .descendants()
                .filter(span -> span.name().equals("aggregate"))
                .mapToLong(Span::rowsIn)
                .sum();
    }
}
