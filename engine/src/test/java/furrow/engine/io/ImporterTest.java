package furrow.engine.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import furrow.engine.Result;
import furrow.engine.error.FurrowException;
import furrow.engine.error.FurrowException.Category;
import furrow.engine.memory.Lease;
import furrow.engine.memory.Memory;
import furrow.engine.table.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ImporterTest extends ImportFixture {
    private static String rows(int count, IntFunction<String> row) {
        return IntStream.range(0, count).mapToObj(row).collect(Collectors.joining("\n", "a,b\n", "\n"));
    }

    private void assertRefused(Path file, Category category, String cause) {
        assertThatThrownBy(() -> read(file))
                .isInstanceOfSatisfying(
                        FurrowException.class, e -> assertThat(e.category()).isEqualTo(category))
                .hasMessageContainingAll(file.toString(), cause);
    }

    @Test
    void badFilesGetAMessageThatNamesTheCause() throws IOException {
        byte[] noise = new byte[5000];
        new Random(1).nextBytes(noise);
        byte[] text = "a,b\nGrüße aus Köln,日本語".getBytes(UTF_8);
        assertRefused(folder.resolve("absent.csv"), Category.FILE, "no such file");
        assertRefused(Files.createDirectory(folder.resolve("empty")), Category.FILE, "a folder without tables");
        assertRefused(file(""), Category.FILE, "empty");
        assertRefused(file("\uFEFF \r\n\r\n"), Category.FILE, "empty");
        assertRefused(file(noise), Category.FILE, "binary");
        assertRefused(file("PK\003\004 and so on"), Category.FILE, "zip");
        assertRefused(file("a,b\n1,2\n3,\"cut sh"), Category.FILE, "quote on line 3 is never closed");
        assertRefused(file(Arrays.copyOf(text, text.length - 1)), Category.FILE, "not valid UTF-8");
        assertRefused(file("x,".repeat(100_001)), Category.LIMIT, "100,000 columns");
        assertRefused(file("a,b\n1,\"" + "x".repeat(66 << 20)), Category.LIMIT, "line 2 is longer than 64 MB");
        assertThat(read("a\n1\n").csv()).isEqualTo("a\n1\n");
    }

    @Test
    void anUnreadableFileSaysSo() throws IOException {
        Path file = Files.setPosixFilePermissions(file("a\n1\n"), Set.of());
        assumeFalse(Files.isReadable(file), "this user can read any file");
        assertRefused(file, Category.FILE, "permission is denied");
    }

    @Test
    void anUnusableCacheFolderIsNamed() throws IOException {
        Files.writeString(folder.resolve("cache"), "a file");
        assertRefused(file("a\n1\n"), Category.FILE, "into the cache");
    }

    @Test
    void reopeningGivesAllOfItBackWithoutParsing() throws IOException {
        Path file = file("Title\na;b\n1,5;x\n2\n");
        Result first = read(file);
        assertThat(first.problems()).hasSize(2);
        assertThat(read(file)).isEqualTo(first);
        assertThat(parsed()).isFalse();
        assertThat(read(file, "nrows", "1").columns().getFirst()).hasSize(1);
        assertThat(Files.getPosixFilePermissions(folder.resolve("cache/tables")))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void aChangeOfOneByteThatKeepsSizeAndTimeIsNoticed() throws IOException {
        String text = rows(100_000, row -> row + ",1");
        Path file = file(text);
        FileTime time = Files.getLastModifiedTime(file);
        read(file);
        Files.setLastModifiedTime(Files.writeString(file, text.replace("\n7000,1", "\n7000,2")), time);
        assertThat(read(file).columns().get(1).get(7000)).isEqualTo("2");
        assertThat(cached(".table")).hasSize(1);
    }

    @Test
    void aFileThatChangesWhileItIsReadIsRefused() {
        for (StandardOpenOption how : List.of(StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING)) {
            Path file = file(rows(50_000, row -> row + ",1"));
            preview = _ -> write(file, "1,2\n", how);
            assertRefused(file, Category.FILE, "changed while it was being read");
        }
    }

    @Test
    void aFileThatGrowsWhileItIsReadGivesItsCompleteLines() {
        Path file = file("a,b\n" + "1,x\n".repeat(50_000) + "2,\"un\nfinished");
        preview = _ -> write(file, ".", StandardOpenOption.APPEND);
        assertThat(read(file).columns().getFirst()).hasSize(50_000).containsOnly("1");
    }

    @Test
    void aFileThatGrowsAndIsAlsoRewrittenIsRefused() {
        Path file = file("a,b\n" + "1,x\n".repeat(50_000));
        StringBuilder text = new StringBuilder("a,b\n" + "1,x\n".repeat(50_000));
        preview = _ -> write(file, text.insert(100_000, text.length() + ",y\n").toString(), StandardOpenOption.WRITE);
        assertRefused(file, Category.FILE, "changed while it was being read");
    }

    private static void write(Path file, String text, StandardOpenOption how) {
        try {
            Files.writeString(file, text, how);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void aDamagedStoreIsNeverServed() throws IOException {
        Path file = file(rows(3000, row -> row + ",text " + row % 7));
        Result right = read(file);
        for (int damage = 0; damage < 4; damage++) {
            Path store = cached(".table").getFirst();
            byte[] bytes = Files.readAllBytes(store);
            switch (damage) {
                case 0 -> bytes[100] ^= 1;
                case 1 -> bytes[bytes.length - 40] ^= 1;
                case 2 -> bytes = Arrays.copyOf(bytes, bytes.length / 2);
                default -> Arrays.fill(bytes, 0, 4096, (byte) 0);
            }
            Files.write(store, bytes);
            assertThat(read(file)).isEqualTo(right);
            assertThat(parsed()).isTrue();
        }
    }

    @Test
    void aStoreFromBeforeARestartIsVerifiedAndThenUsed() throws IOException {
        Path file = file("a\n1\n");
        Result right = read(file);
        Path seal = cached(".seal").getFirst();
        Files.writeString(seal, Files.readString(seal).replace("started ", "started 9"));
        assertThat(read(file)).isEqualTo(right);
        assertThat(parsed()).isFalse();
        assertThat(monitor.profile().child("reopen").note()).isEqualTo("checksums verified");
    }

    @Test
    void theLeastRecentlyUsedStoreGoesFirstAndItsReaderReadsOn() throws IOException {
        String text = rows(10_000, row -> row + ",1");
        List<Path> files = List.of(file(text), file(text), file(text));
        sizes = new ImportSizes(1 << 19, 1 << 20, 70_000, 0);
        read(files.get(0));
        List<String> kept = with(files.get(1), ImportOptions.DETECT, (evicted, _) -> {
            for (Path seal : seals()) {
                assertThat(seal.toFile().setLastModified(1_000_000)).isTrue();
            }
            read(files.get(0));
            read(files.get(2));
            return texts(evicted.table().column(0));
        });
        assertThat(kept).hasSize(10_000).endsWith("9999");
        read(files.get(0));
        assertThat(parsed()).isFalse();
        read(files.get(1));
        assertThat(parsed()).isTrue();
        assertThat(cached(".table")).hasSize(2);
    }

    private List<Path> seals() {
        try {
            return cached(".seal");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void leftoversOfADeadProcessAreDeleted() throws IOException {
        Path file = file("a\n1\n");
        read(file);
        Path leftover = Files.writeString(folder.resolve("cache/tables/dead-1.tmp"), "half a table");
        read(file);
        assertThat(leftover).doesNotExist();
    }

    @Test
    void manyMayImportOneFileAtOnce() throws IOException {
        String text = rows(50_000, row -> row + ",x" + row % 100);
        Path file = file(text);
        assertThat(IntStream.range(0, 4).parallel().mapToObj(_ -> read(file).csv()))
                .containsOnly(text);
        assertThat(cached(".tmp")).isEmpty();
    }

    @Test
    void previewsGrowShowTrueValuesAndCanBeKept() {
        memory = new Memory(1 << 20, folder.resolve("spill"));
        useChunksOf(200_000);
        threads = 1;
        List<Table> previews = new ArrayList<>();
        try (Lease lease = new Lease()) {
            preview = table -> {
                table.regions(lease::hold);
                previews.add(table);
            };
            Result whole = read(rows(200_000, row -> (row == 150_000 ? "x" : row + ".50") + "," + row * 7919L));
            assertThat(previews)
                    .hasSizeGreaterThan(3)
                    .extracting(Table::rows)
                    .isSorted()
                    .doesNotHaveDuplicates();
            assertThat(texts(previews.getFirst().column(0))).startsWith("0.5", "1.5");
            Table last = previews.getLast();
            for (int column = 0; column < 2; column++) {
                assertThat(texts(last.column(column)))
                        .isEqualTo(whole.columns().get(column).subList(0, (int) last.rows()));
            }
        }
    }

    @Test
    void cancellingLeavesNothingBehind() {
        Path file = file(rows(200_000, row -> row + ",1"));
        useChunksOf(10_000);
        preview = table -> {
            if (table.rows() > 5000) {
                monitor.cancel();
            }
        };
        assertThatThrownBy(() -> read(file)).hasMessage("cancelled");
        assertThat(folder.resolve("cache/tables")).doesNotExist();
    }

    @Test
    void textThatRepeatsLateGetsADictionaryAndUniqueTextDoesNot() {
        Path file = file(rows(900_000, row -> "k" + row % 200_000 + ",u" + row));
        with(file, ImportOptions.DETECT, (imported, _) -> {
            Table table = imported.table();
            assertThat(table.column(0).pool().isDistinct()).isTrue();
            assertThat(table.column(0).pool().size()).isEqualTo(200_000);
            assertThat(table.column(1).pool().isDistinct()).isFalse();
            assertThat(texts(table.column(0)).get(899_999)).isEqualTo("k99999");
            return assertThat(texts(table.column(1))).startsWith("u0").endsWith("u899999");
        });
    }

    @Test
    void aCancelledExportKeepsTheOldFile() throws IOException {
        Path target =
                Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("t.tsv"), "old");
        with(file("a,b\n1,\"x\ty\"\n"), ImportOptions.DETECT, (imported, job) -> {
            ExportFormat.TSV.write(imported.table(), target, job);
            job.monitor().cancel();
            return assertThatThrownBy(() -> ExportFormat.CSV.write(imported.table(), target, job))
                    .hasMessage("cancelled");
        });
        assertThat(target).hasContent("a\tb\n1\t\"x\ty\"\n");
        assertThat(target.getParent().toFile().list()).containsExactly("t.tsv");
    }
}
