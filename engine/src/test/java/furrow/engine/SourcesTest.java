package furrow.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.io.ImportOptions;
import furrow.engine.profile.Span;
import furrow.engine.syntax.Lexer;
import furrow.engine.task.Monitor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** JSON, workbooks, archives and folders, as other programs write them. */
class SourcesTest {
    @TempDir
    Path folder;

    @TempDir
    Path cache;

    private Session session;

    @BeforeEach
    void open() {
        session = new Session(Sessions.settings(cache).withThreads(3));
    }

    @AfterEach
    void leaveNoMemory() {
        session.close();
        assertThat(session.liveRegions()).isZero();
    }

    @Test
    void jsonKeysAreUnitedAndNoDigitIsLost() throws IOException {
        String rows = """
                {"id": 9007199254740993, "px": 1, "mixed": 1.50, "day": "2024-03-07", "tags": [1.10, {"a": null}]}
                {"px": 2.5, "id": 2, "mixed": "x", "day": null, "zip": "007", "long": 0.12345678901234567890}""";
        String expected =
                "id,px,mixed,day,tags,zip,long\n9007199254740993,1,1.50,2024-03-07,\"[1.10,{\"\"a\"\":null}]\",,\n2,2.5,x,,,007,0.12345678901234567890";
        assertThat(read(write("a.jsonl", rows.replace("\n", "\r\n\n")), "")).isEqualTo(expected);
        assertThat(read(write("b.txt", "\uFEFF[\n" + rows.replace("\n", ",").replace(", ", ",\n ") + "\n]"), ""))
                .isEqualTo(expected);
        assertThat(Sessions.csv(session, "sapply(x, class)"))
                .isEqualTo("V1\ninteger\nnumeric\ncharacter\nDate\ncharacter\ncharacter\ncharacter");
    }

    @Test
    void theLastLineOfALongFileSettlesTypesAndAddsColumns() throws IOException {
        String lines = IntStream.range(0, 300_000)
                .mapToObj(n -> "{\"n\":" + n + ",\"code\":1.50,\"u\":\"key " + n + "\"}\n")
                .collect(Collectors.joining());
        Path file = write("long.jsonl", lines + "{\"n\":0.5,\"code\":\"X\",\"late\":true}\n");
        assertThat(read(file, "", "x[, .(.N, sum(n), code[1], uniqueN(u), u[299999], sum(late, na.rm = TRUE))]"))
                .endsWith("\n300001,44999850000.5,1.50,300001,key 299998,1");
        assertThat(read(file, ", nrows = 200000", "x[, .(.N, max(n))]")).endsWith("\n200000,199999");
        assertThatThrownBy(() -> read(write("bad.jsonl", lines + "{\"n\":"), ""))
                .hasMessageContaining("bad.jsonl: line 300001");
    }

    @Test
    void decimalCommasAreNotTakenForTheSeparator() throws IOException {
        for (String title : List.of("Orders", "Orders, first quarter")) {
            Path file = write("orders.csv", title + "\nitem;price;note\n" + "nut;1,25;ok\n".repeat(8) + "bolt;2,5\n");
            assertThat(read(file, "", "x[, .(.N, s = sum(price))]")).isEqualTo("N,s\n9,12.5");
        }
        assertThat(read(write("tags.csv", "a,b,c,d,e,tags\n" + "1,2,3,4,5,x;y\n".repeat(99)), "", "ncol(x)"))
                .endsWith("6");
    }

    @Test
    void badJsonIsRefusedWithItsCause() {
        assertThatThrownBy(() -> read(write("a.json", "[1, 2]"), ""))
                .hasMessageContaining("each row must be an object");
        assertThatThrownBy(() -> read(write("b.json", "{\"a\": 1, \"a\": 2}"), ""))
                .hasMessageContaining("appears twice");
        assertThatThrownBy(() -> read(write("c.json", "{\"a\":" + "[".repeat(100_000)), ""))
                .hasMessageContaining("nested more than 200 deep");
        assertThatThrownBy(() -> read(write("d.json", "{\"a\": 1}"), ", dec = ','"))
                .hasMessageContaining("`dec` is for delimited text");
    }

    @Test
    void aSheetKeepsItsTypesBelowItsTitle() throws IOException {
        Path file = folder.resolve("book.xlsx");
        try (OutputStream out = Files.newOutputStream(file);
                Workbook book = new Workbook(out, "Test", "1.0")) {
            book.newWorksheet("Cover").value(0, 0, "nothing");
            Worksheet sheet = book.newWorksheet("Stock");
            sheet.value(0, 1, "Stock report");
            List<String> cells = List.of("zip ", " day", "cost", "007", "", "N/A", "60601");
            IntStream.range(0, cells.size())
                    .filter(k -> k != 4)
                    .forEach(k -> sheet.value(2 + k / 3, 1 + k % 3, cells.get(k)));
            sheet.value(3, 2, LocalDate.of(2024, 2, 29));
            sheet.style(3, 2).format("d/m/yy").set();
            sheet.value(4, 3, 0.25);
            sheet.style(4, 3).format("[Red]0.00\" days\"").set();
        }
        assertThat(read(file, ", sheet = 'Stock'")).isEqualTo("zip,day,cost\n007,2024-02-29,\n60601,,0.25");
        assertThat(read(file, ", sheet = 2, nrows = 1", "class(x$day)")).endsWith("Date");
        assertThatThrownBy(() -> read(file, ", sheet = 'Stok'")).hasMessageContaining("one of: Cover, Stock");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bzip2", "zstd", "xz", "lz4-framed"})
    void compressedFilesAreReadToTheirLastMember(String packing) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String member : List.of("a;b\n1;x\n", "2;y\n")) {
            try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(packing, bytes)) {
                out.write(member.getBytes(UTF_8));
            }
        }
        assertThat(read(Files.write(folder.resolve("packed"), bytes.toByteArray()), ""))
                .isEqualTo("a,b\n1,x\n2,y");
    }

    @Test
    void anArchiveOfSeveralTablesAsksWhichOne() throws IOException {
        assertThat(read(zip("one.zip", "README.txt", "__MACOSX/._a.csv", "a.csv"), ""))
                .isEqualTo("name,n\na.csv,1");
        Path two = zip("two.zip", "a.csv", "b.csv");
        assertThatThrownBy(() -> read(two, ""))
                .hasMessageContaining("it has 2 files. Choose with sheet = one of: a.csv, b.csv");
        assertThat(read(two, ", sheet = 'b.csv'")).isEqualTo("name,n\nb.csv,1");
    }

    @Test
    void aFolderIsOneTableThatFollowsItsFiles() throws IOException {
        write("eod/date=2024-03-04/desk=a%2Fb/part.csv", "code,px\n1.50,1\n");
        write("eod/date=2024-03-05/desk=__HIVE_DEFAULT_PARTITION__/part.CSV", "px,code,note\n2.5,X,hi\n");
        write("eod/_SUCCESS", "");
        write("eod/notes.md", "words");
        assertThat(read(folder.resolve("eod"), ""))
                .isEqualTo("code,px,date,desk,note\n1.50,1,2024-03-04,a/b,\nX,2.5,2024-03-05,,hi");
        write("eod/date=2024-03-06/more.jsonl", "{\"px\": 7}");
        assertThat(read(folder.resolve("eod"), "", "x[, .(sum(px), max(date) + 1)]"))
                .endsWith("\n10.5,2024-03-07");
        assertThat(read(folder.resolve("eod/*/*.jsonl"), ", source.column = 'file'"))
                .isEqualTo("px,date,file\n7,2024-03-06,date=2024-03-06/more.jsonl");
        assertThatThrownBy(() -> read(folder.resolve("eod/*.xlsx"), "")).hasMessageContaining("no file matches");
    }

    @Test
    void followingAppendsCompleteLinesWithoutReadingAllAgain() throws IOException {
        Path file = write("log.csv", "day;px;memo\n25/03/2024;1,5;a\n" + "01/02/2024;2;7\n".repeat(100_000) + "02/0");
        try (Follower follower = session.follow(file, ImportOptions.DETECT, "log")) {
            assertThat(rowsParsed(follower)).isGreaterThan(100_000);
            assertThat(follower.poll(new Monitor(""))).isFalse();
            append(file, "3/2024;3;\"two\n");
            assertThat(follower.poll(new Monitor(""))).isFalse();
            append(file, "lines\"\n04/05/2024;;007\n5");
            assertThat(rowsParsed(follower)).isBetween(2L, 10_000L);
            assertThat(Sessions.csv(session, "log[100002:.N]"))
                    .isEqualTo("day,px,memo\n2024-03-02,3,\"two\nlines\"\n2024-05-04,,007");
            append(file, "/6/2024;none yet;x\n");
            assertThat(rowsParsed(follower)).isGreaterThan(100_000);
            assertThat(Sessions.csv(session, "log[c(1, .N), px]")).isEqualTo("V1\n\"1,5\"\nnone yet");
            write("log.csv", "n\n1\n");
            assertThat(follower.poll(new Monitor(""))).isTrue();
            session.run("log[, twice := 2 * n]").close();
            append(file, "2\n");
            assertThatThrownBy(() -> follower.poll(new Monitor(""))).hasMessageContaining("was changed");
            assertThat(Sessions.csv(session, "log")).isEqualTo("n,twice\n1,2");
        }
    }

    @Test
    void followingNoticesAChangeFarFromBothEnds() throws IOException {
        String half = "1\n".repeat(100_000);
        Path file = write("log.csv", "n\n" + half + "1\n" + half);
        try (Follower follower = session.follow(file, ImportOptions.DETECT, "log")) {
            assertThat(follower.poll(new Monitor(""))).isTrue();
            write("log.csv", "n\n" + half + "5\n" + half + "1\n");
            assertThat(follower.poll(new Monitor(""))).isTrue();
            assertThat(Sessions.csv(session, "log[, sum(n)]")).isEqualTo("V1\n200006");
        }
    }

    @Test
    void timesSince1970AreImportedAndFollowedExactly() throws IOException {
        Path file = write("log.csv", "ns,s\n1700000000123456789,1700000000.123456789\n");
        String exact = "2023-11-14T22:13:20.123456789Z";
        assertThat(read(
                        file,
                        ", colClasses = c(ns = 'epoch.ns', s = 'epoch.s')",
                        "x[, .(same = ns == s & s == as.POSIXct('" + exact + "'))]"))
                .isEqualTo("same\nTRUE");
        assertThat(read(
                        write("log.jsonl", "{\"t\": 1700000000123}\n"),
                        ", colClasses = c(t = 'epoch.ms')",
                        "x[, t == as.POSIXct('2023-11-14T22:13:20.123Z')]"))
                .isEqualTo("V1\nTRUE");
        ImportOptions options = ImportOptions.of(Map.of("colClasses", List.of("ns=epoch.ns", "s=epoch.s")));
        try (Follower follower = session.follow(file, options, "log")) {
            assertThat(follower.poll(new Monitor(""))).isTrue();
            append(file, "1700000001500000000,1700000001.5\n");
            assertThat(follower.poll(new Monitor(""))).isTrue();
            assertThat(Sessions.csv(session, "log[, sum(ns == s)]")).isEqualTo("V1\n2");
        }
    }

    @Test
    void followingJsonLinesTakesNewKeys() throws IOException {
        Path file = write("log.jsonl", "{\"a\": 1.5, \"t\": \"x\"}\n{\"a\"");
        try (Follower follower = session.follow(file, ImportOptions.DETECT, "log")) {
            for (String more : List.of("", ": 2}\n", "{\"b\": true}\n")) {
                append(file, more);
                assertThat(follower.poll(new Monitor(""))).isTrue();
            }
            assertThat(Sessions.csv(session, "log")).isEqualTo("a,t,b\n1.5,x,\n2,,\n,,TRUE");
        }
    }

    private static long rowsParsed(Follower follower) {
        Monitor monitor = new Monitor("");
        assertThat(follower.poll(monitor)).isTrue();
        return monitor.profile()
                .descendants()
                .filter(span -> span.name().equals("parse"))
                .mapToLong(Span::rowsOut)
                .sum();
    }

    private static void append(Path file, String text) throws IOException {
        Files.writeString(file, text, StandardOpenOption.APPEND);
    }

    private Path zip(String name, String... entries) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
            for (String entry : entries) {
                zip.putNextEntry(new ZipEntry(entry));
                zip.write(("name,n\n" + entry + ",1\n").getBytes(UTF_8));
            }
        }
        return folder.resolve(name);
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private String read(Path file, String arguments) {
        return read(file, arguments, "x");
    }

    private String read(Path file, String arguments, String query) {
        return Sessions.csv(session, "x <- fread(" + Lexer.quoteText(file.toString()) + arguments + "); " + query);
    }
}
