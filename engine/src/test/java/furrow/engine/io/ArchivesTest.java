package furrow.engine.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Archives, and folders as other programs leave them. */
class ArchivesTest extends ImportFixture {
    private static final Path SAMPLES = Path.of(System.getProperty("furrow.root", "."), "engine/src/test/samples");

    @ParameterizedTest
    @ValueSource(strings = {"", "gz", "xz", "zstd", "bzip2"})
    void aTarGivesItsOneTable(String compression) throws IOException {
        byte[] tar = tar(Map.of("./out/README", "words", "./out/._a.csv", "\0", "./out/a.csv", "k,v\nx,1\n"));
        Result result = read(file(compression.isEmpty() ? tar : packed(compression, tar)));
        assertThat(result.csv()).isEqualTo("k,v\nx,1\n");
        assertThat(result.settings()).containsEntry("packing", "tar");
        assertThat(new Parts(result.settings()).all()).isEmpty();
    }

    @Test
    void severalFilesAreOfferedByName() throws IOException {
        Path file = file(tar(Map.of("jan.csv", "n\n1\n", "März.csv", "n\n3\n")));
        assertThatThrownBy(() -> read(file))
                .isInstanceOfSatisfying(
                        SeveralTables.class, e -> assertThat(e.files()).containsExactly("März.csv", "jan.csv"));
        Result march = read(file, "sheet", "März.csv");
        assertThat(march.csv()).isEqualTo("n\n3\n");
        assertThat(new Parts(march.settings()).all())
                .extracting(part -> part.choice() + " " + part.read())
                .containsExactly("[März.csv] true", "[jan.csv] false");
        assertThat(read(file, "pattern", "^jan").csv()).isEqualTo("n\n1\n");
    }

    @Test
    void aTarThatIsCutShortIsRefused() throws IOException {
        byte[] tar = tar(Map.of("a.csv", "n\n" + "1\n".repeat(2000)));
        assertThatThrownBy(() -> read(file(Arrays.copyOf(tar, 2048)))).hasMessageContaining("damaged or cut short");
    }

    @Test
    void zerosAfterAGzipArePaddingButOtherBytesAreDamage() throws IOException {
        byte[] gzip = packed("gz", "n\n1\n".getBytes(UTF_8));
        byte[] padded = Arrays.copyOf(gzip, gzip.length + 500);
        assertThat(read(file(padded)).csv()).isEqualTo("n\n1\n");
        padded[gzip.length + 100] = 7;
        assertThatThrownBy(() -> read(file(padded))).hasMessageContaining("damaged");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mimetype content.xml | 0  | OpenDocument
            a.csv                | 14 | packed by a method
            """)
    void aSoundZipThatCannotBeReadIsNotCalledDamaged(String names, int method, String cause) throws IOException {
        Path file = folder.resolve("some.zip");
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(file)) {
            for (String name : names.split(" ", 0)) {
                ZipArchiveEntry entry = new ZipArchiveEntry(name);
                entry.setMethod(method);
                entry.setSize(0);
                entry.setCompressedSize(0);
                entry.setCrc(0);
                zip.addRawArchiveEntry(entry, InputStream.nullInputStream());
            }
        }
        assertThatThrownBy(() -> read(file)).hasMessageContaining(cause).hasMessageNotContaining("damaged");
    }

    @Test
    void emptyFilesOfAFolderAreSkippedAndListed() throws IOException {
        Path parts = Files.createDirectory(folder.resolve("parts"));
        Files.write(parts.resolve("a.parquet"), new byte[0]);
        Files.writeString(parts.resolve("c.csv"), "\uFEFF\n");
        Files.write(parts.resolve("d.csv.gz"), packed("gz", new byte[0]));
        Files.writeString(parts.resolve("e.json"), "[]");
        assertThatThrownBy(() -> read(parts)).hasMessageContaining("all its files are empty");
        Files.writeString(parts.resolve("b.csv"), "k,v\nx,1\n");
        Files.writeString(parts.resolve("f.csv"), "k,v\ny,2\n");
        Result result = read(parts);
        assertThat(result.csv()).isEqualTo("k,v\nx,1\ny,2\n");
        assertThat(result.problems())
                .extracting(Problem::text)
                .containsExactly("a.parquet", "c.csv", "d.csv.gz", "e.json");
    }

    @Test
    void partsWithoutAnExtensionAreTablesButANoteAmongNamedTablesIsNot() throws IOException {
        Path parts = Files.createDirectories(folder.resolve("parts/day=1")).getParent();
        Files.writeString(parts.resolve("day=1/part-00000"), "k,v\nx,1\n");
        Files.write(parts.resolve("day=1/part.log.1.gz"), packed("gz", "k,v\ny,2\n".getBytes(UTF_8)));
        Files.writeString(parts.resolve("README"), "some words");
        assertThat(read(parts).csv()).isEqualTo("k,v,day\nx,1,1\ny,2,1\n");
        Files.writeString(parts.resolve("day=1/named.csv"), "k,v\nz,3\n");
        assertThat(read(parts).csv()).isEqualTo("k,v,day\nz,3,1\n");
    }

    @Test
    void aLiteralReadingOfAFolderTakesOnlyTheFilesThatItAlwaysTook() throws IOException {
        Path parts = Files.createDirectory(folder.resolve("parts"));
        Files.writeString(parts.resolve("a.CSV"), "c\nfirst\n");
        Files.write(parts.resolve("b.csv.xz"), packed("xz", "c\nsecond\n".getBytes(UTF_8)));
        Files.copy(SAMPLES.resolve("pyarrow-deltas.arrow"), parts.resolve("part_0"));
        assertThat(read(parts).columns().getFirst()).containsExactly("first", "second", "a", "b", "c", "a");
        assertThat(literally(parts)).containsExactly("first");
        assertThat(literally(parts.resolve("part_*"))).containsExactly("a", "b", "c", "a");
        assertThat(read(parts.resolve("*"), "pattern", "xz$").csv()).isEqualTo("c\nsecond\n");
    }

    private List<String> literally(Path source) {
        return with(
                source,
                ImportOptions.of(ImportOptions.LITERAL),
                (read, _) -> texts(read.table().column(0)));
    }

    private static byte[] packed(String compression, byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(compression, bytes)) {
            out.write(content);
        }
        return bytes.toByteArray();
    }

    private static byte[] tar(Map<String, String> files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes, "UTF-8")) {
            tar.putArchiveEntry(new TarArchiveEntry("latest.csv", TarConstants.LF_SYMLINK));
            tar.closeArchiveEntry();
            for (Map.Entry<String, String> file : new TreeMap<>(files).entrySet()) {
                byte[] content = file.getValue().getBytes(UTF_8);
                TarArchiveEntry entry = new TarArchiveEntry(file.getKey());
                entry.setSize(content.length);
                tar.putArchiveEntry(entry);
                tar.write(content);
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }
}
