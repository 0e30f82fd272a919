package furrow.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.io.ImportOptions;
import furrow.engine.syntax.Lexer;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SaveToSourceTest extends InSession {
    private Path file;
    private ImportOptions options = ImportOptions.DETECT;
    private String version;

    @Test
    void anEditChangesOnlyItsCellAndSpellsItLikeItsNeighbours() throws IOException {
        String text = """
                \uFEFFSales of March\r
                \r
                "Name";"Day";"Amount";"Paid";"Note"\r
                "Ash";25.03.2024;1.200,50;true;\r
                # a comment\r
                "Elm";26.03.2024;  7,00;false;"a;b"\r
                "Oak";27.03.2024;NA;true\r
                "Yew";28.03.2024;3,10;true;x""";
        read("t.csv", text, Map.of());
        assertThat(saved("t")).isEqualTo(text);
        assertThat(saved("""
                        setcells(t, 3, c("Name", "Day", "Amount", "Paid", "Note"), list('O"k', "2024-04-01", "12345.6", "FALSE", "y;z"))
                        setcells(t, 4, "Amount", NA); setcells(t, 1, "Amount", "0.125")
                        """))
                .isEqualTo(text.replace("\"Oak\";27.03.2024;NA;true", "\"O\"\"k\";01.04.2024;12.345,60;false;\"y;z\"")
                        .replace("3,10", "NA")
                        .replace("1.200,50", "0,125"));
    }

    @Test
    void aTimeThatItsColumnsPatternWouldCutIsWrittenInFull() throws IOException {
        read("t.csv", "day,at\n3/25/24,2024-03-25 09:30+01:00\n3/26/24,2024-03-26 09:30+01:00\n", Map.of());
        assertThat(saved("""
                        setcells(t, 1:2, "day", c("1950-01-02", "2024-12-31"))
                        setcells(t, 1:2, "at", c("2024-01-01T00:00:00Z", "2024-01-01T00:00:07Z"))
                        """)).isEqualTo("day,at\n1950-01-02,2024-01-01 01:00+01:00\n12/31/24,2024-01-01T00:00:07Z\n");
    }

    @Test
    void rowsAndColumnsThatTheImportLeftOutStayWithTheirRows() throws IOException {
        read(
                "t.csv",
                "id,secret,zip,v\n1,a,01,1.50\n2,b,02,2.50\n3,c,03,3.50\nTotal,,,7.50\n",
                Map.of(
                        "select",
                        List.of("v", "id", "zip"),
                        "nrows",
                        List.of("3"),
                        "colClasses",
                        List.of("zip=integer")));
        assertThat(saved("t <- t[id != 2][order(-id)]; setnames(t, 'zip', 'code'); t[, twice := 2 * v]"))
                .isEqualTo("id,secret,code,v,twice\n3,c,03,3.50,7\n1,a,01,1.50,3\nTotal,,,7.50\n");
        assertThatThrownBy(() -> saved("t <- t[, .(v = sum(v))]")).hasMessageContaining("the import left columns out");
    }

    @Test
    void filesOfOneColumnOrNoRowsCanGrow() throws IOException {
        read("t.txt", "name\nAsh, Elm\n\nOak\n", Map.of("sep", List.of("")));
        assertThat(saved("t[, n := .I]")).isEqualTo("name,n\n\"Ash, Elm\",1\n,2\nOak,3\n");
        read("t.csv", "a,b\r\n", Map.of());
        assertThat(saved("t")).isEqualTo("a,b\r\n");
        assertThat(saved("t <- data.table(a = 1, b = 'x')")).isEqualTo("a,b\r\n1,x\r\n");
    }

    @Test
    void theEncodingStaysAndRefusesWhatItCannotHold() throws IOException {
        file = Files.writeString(folder.resolve("t.csv"), "name,n\nJosé,1\nZoë,2\n", ISO_8859_1);
        reopen();
        save("setcells(t, 2, 'name', 'Søren')");
        assertThat(file).usingCharset(ISO_8859_1).hasContent("name,n\nJosé,1\nSøren,2\n");
        assertThatThrownBy(() -> save("setcells(t, 2, 'name', 'Łódź')")).hasMessageContaining("cannot hold \"Łódź\"");
        assertThat(file).usingCharset(ISO_8859_1).hasContent("name,n\nJosé,1\nSøren,2\n");
    }

    @Test
    void aFileThatHasChangedIsLeftAlone() throws IOException {
        read("t.csv", "a,b\n1,2\n", Map.of());
        Files.writeString(file, "a,b\n5,6\n1,2\n");
        assertThatThrownBy(() -> save("setcells(t, 1, 'a', 9)")).hasMessageContaining("has changed since");
        assertThat(file).hasContent("a,b\n5,6\n1,2\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv.gz", "tsv", "parquet", "arrow", "jsonl", "json", "ftab"})
    void eachFormatStaysWhatItIs(String extension) {
        file = folder.resolve("t." + extension);
        session.run("fwrite(data.table(a = 1:3, b = c('x', 'y', NA)), " + Lexer.quoteText(file.toString()) + ")")
                .close();
        Map<String, String> before = reopen();
        save("setcells(t, 3, 'b', 'z')");
        assertThat(reopen()).isEqualTo(before);
    }

    @Test
    void whatWouldLoseItsStructureIsRefused() throws IOException {
        read("t.jsonl", "{\"a\": 1, \"tags\": [1, 2]}\n", Map.of());
        assertThatThrownBy(() -> save("t")).hasMessageContaining("`tags` may hold lists");
        read("t.jsonl", "{\"a\": 1, \"b\": 2}\n", Map.of("select", List.of("a")));
        assertThatThrownBy(() -> save("t")).hasMessageContaining("leave out rows or columns");
        file = folder.resolve("t.xlsx");
        options = ImportOptions.DETECT;
        session.run("fwrite(t, " + Lexer.quoteText(file.toString()) + ")").close();
        reopen();
        assertThatThrownBy(() -> save("t")).hasMessageContaining("Export the table");
    }

    @Test
    void anyStepsOnAnyLayoutAreReadBack() throws IOException {
        Random random = new Random(11);
        List<String> steps = List.of(
                "setcells(t, 1, 'word', 'two\\nlines, \"quoted\"')",
                "setcells(t, nrow(t), c('id', 'word'), NA); setcells(t, nrow(t), 'word', ' x ')",
                "setcells(t, 2, 'id', 123456789012345678)",
                "t <- t[-1]",
                "t <- t[nrow(t):1]",
                "t <- rbind(t, t[1])",
                "t[, more := id %% 7]",
                "setcolorder(t, 'word')");
        for (int round = 0; round < 24; round++) {
            String gap = List.of(",", ";", "\t", " ").get(round % 4);
            String end = List.of("\n", "\r\n", "\r").get(round % 3);
            StringBuilder text = new StringBuilder("id" + gap + "word");
            for (int row = 0; row < (round == 0 ? 90_000 : 12); row++) {
                text.append(end).append(row).append(gap).append(row % 5 == 0 ? "\"a" + gap + "b\"" : "word" + row);
                text.append(row % 9 == 8 ? end : "");
            }
            read("t.csv", text + (random.nextBoolean() ? end : ""), Map.of("sep", List.of(gap)));
            for (int saves = 0; saves < 2; saves++) {
                save(steps.get(random.nextInt(steps.size())) + "; " + steps.get(random.nextInt(steps.size())));
            }
        }
    }

    @Test
    void rowsThatWereSetAsideStayInTheFileUnlessTheyWouldBecomeUntrue() throws IOException {
        String text = "k,n\n,kg\na,1\nk,n\nb,2\n\nSource: us\n";
        read("t.csv", text, Map.of());
        assertThat(saved("setcells(t, 2, 'n', '5'); t <- rbind(t, data.table(k = 'c', n = 7L))"))
                .isEqualTo(text.replace("b,2", "b,5\nc,7"));
        assertThatThrownBy(() -> save("setnames(t, 'n', 'm')")).hasMessageContainingAll("units", "set.aside = FALSE");
        read("t.csv", "k,n\na,1\nb,2\n", Map.of());
        assertThat(saved("t <- rbind(t, data.table(k = 'Total', n = 3L))")).endsWith("Total,3\n");
        read("t.csv", "k,n\na,1\nb,2\nTotal,3\n", Map.of());
        assertThatThrownBy(() -> save("setcells(t, 2, 'n', '5')")).hasMessageContaining("total row");
        read("t.txt", "k::n\na::1\n", Map.of());
        assertThatThrownBy(() -> save("setcells(t, 1, 'n', '5')")).hasMessageContaining("not this layout");
    }

    private void read(String name, String text, Map<String, List<String>> arguments) throws IOException {
        file = Files.writeString(folder.resolve(name), text);
        options = ImportOptions.of(arguments);
        reopen();
    }

    private Map<String, String> reopen() {
        version = SourceFiles.versionOf(file);
        Opened opened = session.open(file, options, "t", new Monitor("open"), Snapshot::close);
        opened.snapshot().close();
        return opened.settings();
    }

    /** Saves after some steps, and checks that the file then gives the table. */
    private void save(String steps) {
        String table = Sessions.csv(session, steps + "\nt");
        try (Snapshot snapshot = session.snapshot("t").orElseThrow()) {
            options = session.save(snapshot.table(), file, options, version, new Monitor("save"));
        }
        reopen();
        assertThat(Sessions.csv(session, "t")).as(steps).isEqualTo(table);
    }

    private String saved(String steps) throws IOException {
        save(steps);
        return Files.readString(file);
    }
}
