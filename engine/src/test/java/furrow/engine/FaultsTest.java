package furrow.engine;

import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.cache.Cache;
import furrow.engine.disk.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What real processes do when they are killed, the disk fails them, or files change under them. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FaultsTest {
    private static final int ROWS = 400_000;
    private static final String DATA = IntStream.rangeClosed(1, ROWS)
            .mapToObj(row -> row + ",text " + row)
            .collect(Collectors.joining("\n", "a,b\n", "\n"));
    private static final String OPEN = "t <- fread('data.csv'); ";
    private static final String TOTALS = "t[, .(.N, s = sum(a), n = sum(nchar(b)), z = last(b))]";
    private static final String RIGHT = "N,s,n,z 400000,80000200000,4288895,text 400000";
    private static final String SPILLING = "data.table(k = sample(1e15, 3e6, TRUE))[order(k)][, .N]";
    private static final String ENDLESS_EXPORT = "fwrite(data.table(a = 1:3e11), 'out/t.csv')";

    @TempDir
    Path folder;

    private Path tables;
    private Path out;

    @BeforeEach
    void writeData() throws IOException {
        Files.writeString(folder.resolve("data.csv"), DATA);
        tables = folder.resolve("cache/tables");
        out = Files.createDirectory(folder.resolve("out"));
    }

    @Test
    void aKilledImportIsTidiedAtTheNextStartAndThenSucceeds() throws Exception {
        // The store is being written only briefly, so a kill may come too late.
        for (int attempt = 0; temporaries(tables).isEmpty(); attempt++) {
            assertThat(attempt).isLessThan(20);
            try (Child child = new Child(folder)) {
                child.send("for (i in 1:1000) fread('data.csv', nrows = 400000 + i + %d000)".formatted(attempt));
                child.await(() -> !temporaries(tables).isEmpty());
            }
        }
        try (Child next = new Child(folder)) {
            assertThat(temporaries(folder)).isEmpty();
            assertThat(next.ask(OPEN + TOTALS)).isEqualTo(RIGHT);
        }
        assertThat(Files.readString(folder.resolve("data.csv")).equals(DATA)).isTrue();
    }

    @Test
    void aKilledExportKeepsTheOldFileAndOnlyThenIsItsTemporaryDeleted() throws Exception {
        Path target = Files.writeString(out.resolve("t.csv"), "old");
        try (Child writer = new Child(folder)) {
            writer.send(ENDLESS_EXPORT);
            writer.await(() -> temporaries(out).stream().anyMatch(file -> file.length() > 0));
            // Stopped, it is still alive but fills no disk.
            writer.pause();
            new Child(folder).close();
            assertThat(temporaries(out)).hasSize(1);
        }
        Path alien = Files.writeString(out.resolve(".furrow-1234-1.tmp"), "not ours");
        new Child(folder).close();
        assertThat(temporaries(folder)).containsExactly(alien.toFile());
        assertThat(target).hasContent("old");
    }

    @Test
    void aKillLeavesEachPartitionWhollyOldOrWhollyNew() throws Exception {
        String fill = "for (k in 1:3) replacePartition(data.table(a = sample(300000), round = r), 'out/store', k = k)";
        String check =
                "fread('out/store')[, .(ok = .N == 300000 & uniqueN(round) == 1 & uniqueN(a) == .N), by = k][, sum(ok)]";
        for (String endless : List.of(
                "for (r in 1:100000) " + fill,
                "for (r in 1:100000) sortTables('out/store', c('a', 'round')[1:(1 + r %% 2)], 2)")) {
            try (Child child = new Child(folder)) {
                assertThat(child.ask("r <- 0; " + fill + "; 1")).isEqualTo("V1 1");
                child.send(endless);
                child.await(() -> !temporaries(out).isEmpty());
            }
            try (Child next = new Child(folder)) {
                assertThat(next.ask(check)).isEqualTo("V1 3");
                assertThat(temporaries(out)).isEmpty();
            }
        }
    }

    @Test
    void nativeLibrariesAreGoneAfterAQuitAndAfterTheStartThatFollowsAKill() throws Exception {
        Path tmp = folder.resolve("tmp");
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = duck.createStatement()) {
            sql.execute("COPY (SELECT range AS a FROM range(100)) TO '%s' (COMPRESSION snappy)"
                    .formatted(folder.resolve("s.parquet")));
        }
        String script = "fwrite(fread('s.parquet'), 'out/t.parquet'); fread('out/t.parquet')[, sum(a)]";
        try (Child killed = new Child(folder)) {
            assertThat(killed.ask(script)).isEqualTo("V1 4950");
            assertThat(tmp).isDirectoryRecursivelyContaining("glob:**snappy*");
        }
        try (Child next = new Child(folder)) {
            assertThat(tmp).isEmptyDirectory();
            assertThat(next.ask("fread('s.parquet', nrows = 3)[, sum(a)]")).isEqualTo("V1 3");
            assertThat(next.quit()).isZero();
        }
        assertThat(tmp).isEmptyDirectory();
        assertThat(temporaries(folder)).isEmpty();
    }

    @Test
    void aFullCacheDiskRefusesImportsAndSpillsButNotExports() throws Exception {
        try (Child child = Child.withSmallDisk(folder, "cache")) {
            assertThat(child.ask(OPEN + TOTALS)).startsWith("error").contains("cache", "the disk is full");
            assertThat(child.ask(SPILLING)).startsWith("error").contains("memory budget", "the disk is full");
            assertThat(child.ask("fread('data.csv', nrows = 10)[, sum(a)]")).isEqualTo("V1 55");
            Path cache = child.view(folder.resolve("cache"));
            Files.write(cache.resolve("filler"), new byte[(int) cache.toFile().getUsableSpace()]);
            assertThat(child.ask("fwrite(data.table(a = 1), 'out/t.csv'); 1")).isEqualTo("V1 1");
            assertThat(temporaries(cache)).isEmpty();
        }
        assertThat(out.resolve("t.csv")).hasContent("a\n1\n");
    }

    @Test
    void anExportToAFullDiskKeepsTheOldFile() throws Exception {
        try (Child child = Child.withSmallDisk(folder, "out")) {
            for (String extension : List.of("csv", "csv.gz", "parquet", "arrow", "jsonl", "xlsx", "ftab")) {
                String name = "t." + extension;
                Path target = Files.writeString(child.view(out).resolve(name), "old");
                assertThat(child.ask("fwrite(data.table(a = sample(1e15, 5e5, TRUE)), 'out/" + name + "')"))
                        .contains("error", "cannot write", name, "No space left on device");
                assertThat(target).hasContent("old");
                assertThat(temporaries(child.view(out))).isEmpty();
            }
        }
    }

    @Test
    void readOnlyFoldersAreNamedAndTheSessionGoesOn() throws Exception {
        Path target = Files.writeString(out.resolve("t.csv"), "old");
        for (Path denied : List.of(out, Files.createDirectory(folder.resolve("cache")))) {
            Files.setPosixFilePermissions(denied, PosixFilePermissions.fromString("r-x------"));
        }
        try (Child child = Child.unprivileged(folder)) {
            assertThat(child.ask(OPEN + TOTALS)).contains("error", "into the cache", "permission is denied");
            assertThat(child.ask(SPILLING)).contains("error", "cache/spill", "permission is denied");
            assertThat(child.ask("fwrite(data.table(a = 1), 'out/t.csv')"))
                    .contains("error", "cannot write", "t.csv: permission is denied");
            assertThat(child.ask("fwrite(data.table(a = 1), 'fine.csv'); 1")).isEqualTo("V1 1");
        }
        assertThat(target).hasContent("old");
        assertThat(folder.resolve("fine.csv")).hasContent("a\n1\n");
        assertThat(temporaries(folder)).isEmpty();
    }

    @Test
    void anOpenTableOutlivesWhateverHappensToItsFile() throws Exception {
        try (Child child = new Child(folder)) {
            assertThat(child.ask(OPEN + "fwrite(t, 'data.ftab'); " + TOTALS)).isEqualTo(RIGHT);
            for (String name : List.of("data.csv", "data.ftab")) {
                Path file = folder.resolve(name);
                String open = "t <- fread('" + name + "'); ";
                assertThat(child.ask(open + TOTALS)).isEqualTo(RIGHT);
                Files.write(file, new byte[(int) Files.size(file)], WRITE);
                assertThat(child.ask(TOTALS)).isEqualTo(RIGHT);
                truncate(file, 100);
                assertThat(child.ask(TOTALS)).isEqualTo(RIGHT);
                assertThat(child.ask(open + TOTALS)).contains("error", "cannot read", name);
                Files.delete(file);
                assertThat(child.ask(TOTALS)).isEqualTo(RIGHT);
                assertThat(child.ask(open + TOTALS)).contains("error", "no such file");
            }
        }
    }

    @Test
    void aSavedTableIsNotHeldOpenSoItCanBeWrittenOverFromItself() throws Exception {
        try (Child child = new Child(folder)) {
            assertThat(child.ask(OPEN + "fwrite(t, 'out/t.ftab'); t <- fread('out/t.ftab'); " + TOTALS))
                    .isEqualTo(RIGHT);
            assertThat(child.mappings()).contains(tables.toString()).doesNotContain("t.ftab");
            assertThat(child.ask("fwrite(t[a <= 10], 'out/t.ftab'); fread('out/t.ftab')[, sum(a)]"))
                    .isEqualTo("V1 55");
            assertThat(child.ask(TOTALS)).isEqualTo(RIGHT);
        }
    }

    @Test
    void aStoreThatIsCutShortWhileMappedGivesAClearErrorAndIsImportedAgain() throws Exception {
        try (Child child = new Child(folder)) {
            List<String> queries = List.of(TOTALS, "t[a %% 7 == 1][order(-a)]", "t[order(b)]", "t[, .N, by = b]", "t");
            // Compiled code meets the fault in other ways than the interpreter.
            assertThat(child.ask(OPEN + "for (i in 1:20) x <- " + TOTALS + "; x"))
                    .isEqualTo(RIGHT);
            truncate(stores().getFirst().toPath(), 0);
            for (String query : queries) {
                assertThat(child.ask(query)).as(query).contains("error", "was cut short", "Open the file again");
            }
            assertThat(child.ask(OPEN + TOTALS)).isEqualTo(RIGHT);
        }
    }

    @Test
    void aCutThatOnlyTheReadItselfMeetsGivesTheSameError() throws Exception {
        try (Child child = new Child(folder)) {
            assertThat(child.ask("t <- fread('data.csv', nrows = 5000); 1")).isEqualTo("V1 1");
            Path store = stores().getFirst().toPath();
            truncate(store, 0);
            Files.delete(store);
            assertThat(child.ask("t[1:5, sum(a)]")).contains("error", "was cut short");
        }
    }

    @Test
    void twoProcessesImportOneFileAndEitherMayEvictWhatTheOtherReads() throws Exception {
        try (Child one = new Child(folder);
                Child other = new Child(folder)) {
            for (int round = 0; round < 5; round++) {
                new Cache(tables, 0).clear();
                assertThat(stores()).isEmpty();
                one.send(OPEN + TOTALS);
                other.send(OPEN + TOTALS);
                assertThat(List.of(one.answer(), other.answer())).containsOnly(RIGHT);
                assertThat(stores()).hasSize(1);
            }
            one.send("for (i in 1:20) x <- " + TOTALS + "; x");
            Files.writeString(folder.resolve("data.csv"), "a,b\n1,x\n");
            assertThat(other.ask(OPEN + TOTALS)).isEqualTo("N,s,n,z 1,1,1,x");
            assertThat(one.answer()).isEqualTo(RIGHT);
            assertThat(stores()).singleElement().matches(store -> store.length() < 10_000);
            assertThat(one.ask(TOTALS)).isEqualTo(RIGHT);
        }
        assertThat(temporaries(folder)).isEmpty();
    }

    @Test
    void aStoreThatCouldNotBeDeletedWhileMappedGoesAtTheNextStart() throws IOException {
        Path retired = Files.writeString(Files.createDirectories(tables).resolve("1234-1.old"), "evicted");
        new Child(folder).close();
        assertThat(retired).doesNotExist();
    }

    private List<File> stores() {
        return Stream.of(Folders.list(tables))
                .filter(file -> file.getName().endsWith(".table"))
                .toList();
    }

    /** Unlike {@code Files.walk}, this bears files that vanish meanwhile. */
    private static List<File> temporaries(Path top) {
        return Stream.of(Folders.list(top))
                .flatMap(file -> file.getName().matches(".*\\.(tmp|old)")
                        ? Stream.of(file)
                        : temporaries(file.toPath()).stream())
                .toList();
    }

    private static void truncate(Path file, long size) throws IOException {
        try (FileChannel channel = FileChannel.open(file, WRITE)) {
            channel.truncate(size);
        }
    }
}
