package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.error.FurrowException;
import furrow.engine.io.parquet.RowGroups;
import furrow.engine.profile.Span;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Parquet and Arrow files, whose columns are read when they are needed. */
class LazyFilesTest extends InSession {
    private static final String ROWS = """
            data.table(id = 1:1000)[, .(id, day = (id - 1L) %/% 100L, x = id / 4, sym = paste0("s", (id - 1L) %/% 100L),
              gappy = fifelse(id > 300, NA, id), note = paste("row", id))]""";

    private Path open(String name, String rows) {
        Path file = folder.resolve(name);
        if (name.endsWith(".parquet")) {
            RowGroups.write(session, rows, 100, file);
        } else {
            session.run("fwrite(%s, '%s')".formatted(rows, path(file))).close();
        }
        Sessions.open(session, file, "DT");
        return file;
    }

    private static String path(Path file) {
        return file.toString().replace('\\', '/');
    }

    private String answer(String script) {
        return Sessions.csv(session, script).replaceFirst(".*\n", "");
    }

    /** How many row groups of each column a script reads from a file that was just opened. */
    private Map<String, Long> groupsRead(String script) {
        Sessions.open(session, folder.resolve("t.parquet"), "DT");
        Monitor monitor = new Monitor("query");
        session.run(script, monitor).close();
        return monitor.profile()
                .descendants()
                .filter(span -> span.bytesRead() > 0)
                .collect(Collectors.groupingBy(
                        span -> span.name().replace("read ", ""), Collectors.summingLong(Span::calls)));
    }

    @Test
    void aQueryReadsOnlyTheRowGroupsThatItNeeds() {
        open("t.parquet", ROWS);
        assertThat(groupsRead("names(DT); nrow(DT); DT[, .N]; DT[id > 5000, sum(x)]"))
                .isEmpty();
        assertThat(groupsRead("copy(head(DT[, .(x, note)]))")).isEqualTo(Map.of("x", 1L, "note", 1L));
        assertThat(groupsRead("DT[id %between% c(250, 310), sum(x)]")).isEqualTo(Map.of("id", 2L, "x", 2L));
        assertThat(groupsRead("DT[x > 240, .N]")).isEqualTo(Map.of("x", 1L));
        assertThat(groupsRead("DT[sym == 's4', .N, by = note]")).isEqualTo(Map.of("sym", 1L, "note", 1L));
        assertThat(groupsRead("DT[note %like% '7$' & day %% 5 == 1, .N]")).containsEntry("note", 2L);
        assertThat(groupsRead("DT[gappy %% 200 == 7 & note %like% 'w', .N]")).containsEntry("note", 2L);
        assertThat(session.cache().bytes()).isZero();
    }

    @Test
    void theProfileTellsWhatWasReadAndSkippedAndTheSecondQueryReadsNothing() {
        open("t.parquet", ROWS);
        for (int turn = 0; turn < 2; turn++) {
            Monitor monitor = new Monitor("query");
            session.run("DT[id > 750 & id < 850, .N]", monitor).close();
            assertThat(monitor.profile().descendants().filter(span -> span.bytesRead() > 0))
                    .hasSize(1 - turn)
                    .allMatch(span -> span.note().matches("read 2 of 10 row groups \\(.* bytes\\), skipped 8 .*"));
        }
    }

    @Test
    void statisticsLoseNoNaNAndNoZero() {
        open("t.parquet", "data.table(x = c(rep(1, 99), NaN, rep(-0.0, 100), rep(NaN, 100), 5, NA))");
        assertThat(answer("DT[is.na(x), .N]")).isEqualTo("102");
        assertThat(answer("DT[x >= 0, .N]")).isEqualTo("200");
        Sessions.open(session, folder.resolve("t.parquet"), "DT");
        assertThat(answer("DT[!(x > 3), .N]")).isEqualTo("199");
        Sessions.open(session, folder.resolve("t.parquet"), "DT");
        assertThat(answer("DT[, .N, by = x]$N")).isEqualTo("99\n101\n100\n1\n1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.parquet", "t.arrow"})
    void aTableKeepsItsRowsWhenFurrowWritesOverItsFile(String name) {
        Path file = open(name, ROWS);
        session.run("fwrite(data.table(other = 1), '%s')".formatted(path(file))).close();
        assertThat(answer("DT[, .(sum(id), last(note))]")).isEqualTo("500500,row 1000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.parquet", "t.arrow"})
    @DisabledOnOs(OS.WINDOWS)
    void aTableKeepsItsRowsWhenItsFileIsReplacedOrDeleted(String name) throws IOException {
        Path file = open(name, ROWS);
        Files.move(Files.writeString(folder.resolve("new"), "a\n1\n"), file, StandardCopyOption.ATOMIC_MOVE);
        assertThat(answer("DT[, sum(id)]")).isEqualTo("500500");
        Files.delete(file);
        assertThat(answer("DT[, last(note)]")).isEqualTo("row 1000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cut", "overwrite", "overwrite and restore the time", "overwrite and delete"})
    void aFileThatChangesInPlaceGivesTheRowsThatWereReadAndRefusesTheRest(String change) throws IOException {
        Path file = open("t.parquet", ROWS);
        assertThat(answer("DT[, sum(id)]")).isEqualTo("500500");
        FileTime time = Files.getLastModifiedTime(file);
        if (change.equals("cut")) {
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                channel.truncate(channel.size() / 2);
            }
        } else {
            RowGroups.write(session, ROWS.replace("id / 4", "id / 8"), 100, file);
        }
        if (change.endsWith("time")) {
            Files.setLastModifiedTime(file, time);
        } else if (change.endsWith("delete")) {
            Files.delete(file);
        }
        assertThat(answer("DT[, sum(id)]")).isEqualTo("500500");
        assertThatThrownBy(() -> answer("DT[, sum(x)]")).hasMessageContaining("has changed", "Reload");
    }

    @Test
    void anInterruptedThreadDoesNotCostTheTableItsFile() {
        open("t.parquet", ROWS);
        try (Result result = session.run("DT")) {
            Thread.currentThread().interrupt();
            String[] cells =
                    result.snapshot().cells(5, 998, 2, session.settings().zone());
            assertThat(Thread.interrupted()).isTrue();
            assertThat(cells).containsExactly("row 999", "row 1000");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.parquet", "t.arrow"})
    void aDamagedFileIsReadOrRefusedInTheUsersWords(String name) throws IOException {
        byte[] whole = Files.readAllBytes(open(name, "head(" + ROWS + ", 320)"));
        Random random = new Random(2);
        int refused = 0;
        for (int round = 0; round < 100; round++) {
            byte[] bytes = whole.clone();
            random.ints(1 + round % 8, 8, bytes.length).forEach(at -> bytes[at] = (byte) random.nextInt());
            Path file = Files.write(folder.resolve(round + name), bytes);
            try {
                answer("fread('%s')[id > 3 & sym != 'x'][order(-x)]".formatted(path(file)));
            } catch (FurrowException e) {
                assertThat(e).hasMessageFindingMatch("cannot read|no column|cannot compare");
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    @Test
    void piecesBeyondTheMemoryBudgetSpill() {
        String rows = "data.table(id = 1:200000)[, .(id, note = paste('row', id))]";
        RowGroups.write(session, rows, 5000, folder.resolve("t.parquet"));
        try (Session small =
                new Session(Sessions.settings(folder.resolve("small")).withMemoryBytes(1 << 18))) {
            Sessions.open(small, folder.resolve("t.parquet"), "DT");
            assertThat(Sessions.csv(small, "DT[order(-id)][note == paste('row', id), .(.N, last(note))]"))
                    .endsWith("\n200000,row 1");
            small.remove("DT");
            assertThat(small.liveRegions()).isZero();
        }
    }

    @Test
    void bytesThatAreNotTextAreSpelledOutAndFound() throws SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = duck.createStatement()) {
            sql.execute("COPY (FROM (VALUES ('a'::BLOB), (unhex('c3')), (unhex('a9')), (encode('é'))) t(b)) TO '%s'"
                    .formatted(folder.resolve("t.parquet")));
        }
        Sessions.open(session, folder.resolve("t.parquet"), "DT");
        assertThat(answer("DT[b == '0xc3', .N]")).isEqualTo("1");
        assertThat(answer("DT")).isEqualTo("a\n0xc3\n0xa9\né");
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 150, 100_000})
    void conditionsOnTextsWithGapsGiveWhatTheyDoInMemory(int different) {
        session.run("""
                M <- data.table(id = 1:3000)[, .(id, k = fifelse(id %% 11 == 0, NA, id %% 40), s = fifelse(
                  id %% 7 == 0 | id %between% c(500, 650), NA, paste0("t", (id * 7919) %% N)))]""".replace("N)", different + ")")).close();
        for (String name : List.of("t.parquet", "t.arrow")) {
            for (String condition : List.of(
                    "s == 't1'",
                    "s != 't1'",
                    "s %in% c('t2', NA)",
                    "!(s > 't2')",
                    "is.na(nchar(s))",
                    "id %% 50 == 0 & !startsWith(s, 't1')",
                    "s %like% '3' | paste(k) == 'NA'")) {
                open(name, "M");
                for (String query : List.of("[C, .(.N, sum(id))]", "[order(k, id)][C, .N, by = s]")) {
                    String asked = query.replace("C", condition);
                    assertThat(answer("DT" + asked)).as(name + asked).isEqualTo(answer("M" + asked));
                }
            }
        }
    }

    @Test
    void aLongRowGroupIsReadPageByPage() {
        String rows = """
                data.table(id = 1:300000)[, .(id, k = fifelse(id %% 7 == 0, NA, id %% 1000),
                  note = fifelse(id %% 50000 == 0, NA, paste("row", id)))]""";
        RowGroups.write(session, rows, 300_000, folder.resolve("t.parquet"));
        assertThat(groupsRead("copy(DT[299999, .(note)])")).isEqualTo(Map.of("note", 1L));
        String query =
                "[, .(sum(id), sum(k, na.rm = TRUE), sum(is.na(note)), sum(note == paste('row', id), na.rm = TRUE))]";
        assertThat(answer("DT" + query)).isEqualTo(answer(rows + query));
    }

    @ParameterizedTest
    @ValueSource(strings = {"COMPRESSION snappy, ROW_GROUP_SIZE 400000", "COMPRESSION zstd, PARQUET_VERSION v2"})
    void theValuesAreThoseThatDuckDbWrote(String options) throws SQLException {
        Path parquet = folder.resolve("duck.parquet");
        Path csv = folder.resolve("duck.csv");
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = duck.createStatement()) {
            sql.execute("""
                    CREATE TABLE t AS SELECT i, (i * 7919 % 3000)::INTEGER - 9 AS few, (hash(i) >> 32)::UINTEGER AS unsigned,
                    (i * 3)::UBIGINT AS big, if(i % 3 = 0, NULL, i / 8) AS x, if(i % 11 = 0, NULL, i % 5 = 0) AS flag,
                    ((i - 1000) / 4)::DECIMAL(30, 2) AS money, if(i % 13 = 0, NULL, 'é' || i % 300) AS word,
                    if(i > 270000 AND i % 9 = 0, NULL, 'text ' || i) AS note FROM range(280000) AS r(i)""");
            sql.execute("COPY t TO '%s' (%s)".formatted(parquet, options));
            sql.execute("COPY t TO '%s'".formatted(csv));
        }
        Sessions.open(session, parquet, "P");
        assertThat(session.cache().bytes()).isZero();
        Sessions.open(session, csv, "C");
        for (String column : List.of("i", "few", "unsigned", "big", "x", "flag", "money", "word", "note")) {
            assertThat(answer("sum(P$X != C$X, na.rm = TRUE) + sum(is.na(P$X) != is.na(C$X))".replace("X", column)))
                    .as(column)
                    .isEqualTo("0");
        }
    }
}
