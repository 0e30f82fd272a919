package furrow.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Lexer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.IntStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files past a stated limit, and damaged archives, are refused by name and cause, and leave no table. */
class RefusalsTest extends InSession {
    private static final long PETABYTE = 1L << 50;

    @Test
    void tooManyColumns() throws IOException {
        String keys =
                IntStream.range(0, 100_001).mapToObj(n -> "\"c" + n + "\":1").collect(joining(",", "{", "}\n"));
        expectRefusal(write("wide.jsonl", keys), "more than 100,000 columns");
        expectRefusal(write("sparse.jsonl", keys.replace(",", "}\n{")), "more than 100,000 columns");
        expectRefusal(write("wide.csv", "a,b\n1,2\n" + "1,".repeat(100_000) + "1\n"), "more than 100,000 columns");
    }

    @Test
    void tooLongACell() throws IOException {
        String text = "x".repeat(65 << 20);
        expectRefusal(write("cell.csv", "a,b\n1,\"" + text + "\"\n"), "line 2 is longer than 64 MB");
        expectRefusal(write("cell.jsonl", "{\"a\":\"" + text + "\"}\n"), "a cell is longer than 64 MB");
    }

    @Test
    void tooDeepANesting() throws IOException {
        expectRefusal(
                write("deep.json", "{\"a\":" + "[".repeat(300) + "]".repeat(300) + "}"), "nested more than 200 deep");
    }

    @Test
    void aZipThatUnpacksPastTheFreeDisk() throws IOException {
        Path file = folder.resolve("huge.zip");
        try (ZipArchiveOutputStream out = new ZipArchiveOutputStream(file)) {
            addHugeEntry(out, "a.csv");
        }
        expectRefusal(file, "that are free in");
    }

    @Test
    void aWorkbookTooLargeForTheHeap() throws IOException {
        Path file = folder.resolve("huge.xlsx");
        try (ZipArchiveOutputStream out = new ZipArchiveOutputStream(file)) {
            out.putArchiveEntry(new ZipArchiveEntry("[Content_Types].xml"));
            out.closeArchiveEntry();
            addHugeEntry(out, "xl/sharedStrings.xml");
        }
        expectRefusal(file, "MB of Java's heap");
    }

    @Test
    void aWorkbookWhoseDamageLeavesValidXml() throws IOException {
        Path whole = folder.resolve("whole.xlsx");
        session.run("fwrite(data.table(n = 12345), " + Lexer.quoteText(whole.toString()) + ")")
                .close();
        Path file = folder.resolve("changed.xlsx");
        try (ZipFile zip = ZipFile.builder().setPath(whole).get();
                ZipArchiveOutputStream out = new ZipArchiveOutputStream(file)) {
            for (ZipArchiveEntry part : Collections.list(zip.getEntries())) {
                String xml = new String(zip.getInputStream(part).readAllBytes(), UTF_8);
                ZipArchiveEntry stored = new ZipArchiveEntry(part);
                stored.setMethod(ZipArchiveEntry.STORED);
                stored.setCompressedSize(part.getSize());
                out.addRawArchiveEntry(
                        stored,
                        new ByteArrayInputStream(xml.replace("12345", "12945").getBytes(UTF_8)));
            }
        }
        expectRefusal(file, "checksum of xl/worksheets/sheet1.xml is wrong");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bzip2", "zstd", "xz"})
    void aCompressedFileThatIsCutShort(String packing) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(packing, bytes)) {
            out.write(IntStream.range(0, 100_000)
                    .mapToObj(n -> n + ",x\n")
                    .collect(joining())
                    .getBytes(UTF_8));
        }
        for (int length : new int[] {12, bytes.size() / 2, bytes.size() - 2}) {
            expectRefusal(
                    Files.write(folder.resolve("cut" + length), Arrays.copyOf(bytes.toByteArray(), length)),
                    "damaged or cut short");
        }
    }

    /** Only the stated size is huge: the refusal must come before any of it is read. */
    private static void addHugeEntry(ZipArchiveOutputStream out, String name) throws IOException {
        ZipArchiveEntry entry = new ZipArchiveEntry(name);
        entry.setMethod(ZipArchiveEntry.DEFLATED);
        entry.setSize(PETABYTE);
        entry.setCompressedSize(2);
        entry.setCrc(0);
        out.addRawArchiveEntry(entry, new ByteArrayInputStream(new byte[2]));
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private void expectRefusal(Path file, String cause) {
        assertThatThrownBy(() -> Sessions.open(session, file, "x"))
                .isInstanceOf(FurrowException.class)
                .hasMessageContaining(file.toString())
                .hasMessageContaining(cause);
        assertThat(session.variables()).isEmpty();
    }
}
