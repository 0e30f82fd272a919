package furrow.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import furrow.app.workspace.VersionOne;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineTest {
    @TempDir
    Path folder;

    private String file;
    private boolean interactive;

    private record Outcome(int status, String out, String err) {}

    @BeforeEach
    void writeFile() throws IOException {
        String text = "sym,price,ok\nORCA,101.5,TRUE\n\"\",0.00000001,FALSE\n,250,\n";
        file = Files.writeString(folder.resolve("t.csv"), text).toString();
    }

    @Test
    void aSavedQueryRunsWithItsSourcesZoneAndVariables() throws IOException {
        String workspace = VersionOne.copyTo(folder).toString();
        assertThat(run("query", "-w", workspace, "--name", "by hour"))
                .isEqualTo(new Outcome(0, "code,hour\n2,10\n3,11\n", ""));
        assertThat(run("query", "-w", workspace, "--name", "by hour", "--set", "limit=200", "--timezone", "UTC")
                        .out())
                .isEqualTo("code,hour\n3,16\n");
        assertThat(run("query", "-w", workspace, "--name", "daily").err())
                .contains("no query named `daily`", "`by hour`");
        assertThat(run("query", "-w", workspace).status()).isEqualTo(2);
        Files.delete(folder.resolve("data/trades.csv"));
        Outcome moved = run("query", "-w", workspace, "--name", "by hour");
        assertThat(moved.status()).isEqualTo(1);
        assertThat(moved.err()).contains("trades.csv", "no such file");
    }

    @Test
    void theRecordsOfJsonCanBeChosenAndTheirFieldsUsed() throws IOException {
        String reply = Files.writeString(folder.resolve("r.json"), """
                {"data": [{"id": 1, "user": {"age": 30}}, {"id": 2, "user": {"age": 41}}], "more": [{"id": 7}]}
                """).toString();
        assertThat(run("query", reply, "-e", "DT[, .(s = sum(user.age))]").out())
                .isEqualTo("s\n71\n");
        assertThat(run("query", reply, "--sql", "select max(USER.age) as m from DT")
                        .out())
                .isEqualTo("m\n41\n");
        assertThat(run("query", reply, "-e", "expand(DT, 'user')").out()).isEqualTo("id,user.age\n1,30\n2,41\n");
        assertThat(run("query", reply, "--read", "records=more", "-e", "DT").out())
                .isEqualTo("id\n7\n");
        assertThat(run("schema", reply).out()).contains("Fields\n  user.age  integer\n");
    }

    @Test
    void aGivenValueOverrulesTheDefaultAndTakesItsType() {
        String script = """
                DT[, day := 1]; day <- as.Date("2020-01-01"); code = "A"; least <- 0.5; n <- n + 1
                t <- fread("gone.csv")
                data.table(next_day = day + 1, size = nchar(code), least = class(least), n, rows = nrow(t))""";
        assertThat(run(
                        "query",
                        file,
                        "-e",
                        script,
                        "-t",
                        "t=" + file,
                        "--set",
                        "day=2024-02-29",
                        "--set",
                        "code=100",
                        "--set",
                        "least=3",
                        "--set",
                        "n=1"))
                .isEqualTo(new Outcome(0, "next_day,size,least,n,rows\n2024-03-01,3,numeric,2,3\n", ""));
        assertThat(run("query", "-e", "day <- as.Date('2020-01-01'); day", "--set", "day=soon"))
                .matches(refused ->
                        refused.status() == 1 && refused.err().contains("`day` is a date, but was given \"soon\""));
        for (String given : List.of("day=2024-03-04 10:00", "all=2")) {
            assertThat(run("query", "-e", "day <- as.Date('2020-01-01'); all <- TRUE", "--set", given)
                            .err())
                    .contains("does not read as one");
        }
        assertThat(run("query", "-e", "for (day in 1:2) print(day)", "--set", "day=3"))
                .matches(refused ->
                        refused.out().isEmpty() && refused.err().contains("another value here before it is used"));
        assertThat(run("query", "-e", "limit <- 1; limit", "--set", "limt=3"))
                .matches(refused -> refused.status() == 2 && refused.err().contains("Did you mean `limit`"));
    }

    @Test
    void aSavedQueryKeepsItsVariablesTypesAndStartsAtItsFolder() throws IOException {
        Path workspace = Files.writeString(folder.resolve("w.furrow"), """
                {"furrow-workspace": 1, "zone": "UTC", "variables": ["day"],
                 "steps": [{"do": "run", "lines": ["day <- as.Date('2020-01-01')"], "makes": ["day"]}],
                 "queries": [{"name": "q", "lines": ["fwrite(fread('t.csv')[1, .(sym, due = day + 1)], 'due.csv')"]}]}""");
        assertThat(run("query", "-w", workspace.toString(), "--name", "q", "--set", "day=2024-12-31"))
                .isEqualTo(new Outcome(0, "", ""));
        assertThat(folder.resolve("due.csv")).hasContent("sym,due\nORCA,2025-01-01\n");
    }

    @Test
    void aSavedQueryThatWritesOverItsEditedSourceDoesNotEditItTwice() throws IOException {
        Path source = Files.writeString(folder.resolve("p.csv"), "px,run\n10,r" + UUID.randomUUID() + "\n");
        String workspace = Files.writeString(folder.resolve("w.furrow"), """
                {"furrow-workspace": 1, "zone": "UTC", "variables": ["p"],
                 "steps": [{"do": "open", "table": "p", "file": "p.csv"},
                   {"do": "run", "lines": ["p[, px := px * 2]"], "uses": ["p"], "makes": ["p"]}],
                 "queries": [{"name": "q", "lines": ["fwrite(p, 'p.csv')"]}]}""").toString();
        assertThat(run("query", "-w", workspace, "--name", "q").status()).isZero();
        assertThat(run("query", "-w", workspace, "--name", "q").err()).contains("may hold its effect already");
        assertThat(source).content().startsWith("px,run\n20,");
    }

    @Test
    void aConversionTellsWhatItMadeMissing() {
        assertThat(run("query", "-e", "as.numeric(c('1', 'n/a', 'x'))"))
                .matches(outcome ->
                        outcome.status() == 0 && outcome.err().contains("made 2 values missing, such as \"n/a\""));
    }

    @Test
    void theProfileReplacesOnlyAnotherProfile() throws IOException {
        String before = Files.readString(Path.of(file));
        assertThat(run("query", "--profile", file, "-e", "1").status()).isEqualTo(2);
        assertThat(Path.of(file)).hasContent(before);
        for (int time = 0; time < 2; time++) {
            assertThat(run("query", "--profile", folder + "/trace.json", "-e", "1")
                            .status())
                    .isZero();
        }
    }

    @Test
    void theProfileIsAChromeTrace() throws IOException {
        Path trace = folder.resolve("trace.json");
        assertThat(run("query", file, "-e", "price < 200", "--profile", trace.toString())
                        .status())
                .isZero();
        JsonNode root = new ObjectMapper().readTree(trace.toFile());
        assertThat(root.get("traceEvents"))
                .anyMatch(event -> event.get("name").asText().equals("filter")
                        && event.get("ph").asText().equals("X")
                        && event.get("dur").asDouble() > 0);
        assertThat(root.get("calls").findParents("name").getFirst().get("calls"))
                .anyMatch(call -> call.get("name").asText().equals("price < 200")
                        && call.get("rowsOut").asInt() == 2);
    }

    @Test
    void aDashReadsStandardInput() {
        InputStream real = System.in;
        System.setIn(new ByteArrayInputStream("zip;n\n007;1\n042;2\n".getBytes(UTF_8)));
        try {
            assertThat(run("query", "-", "-e", "n > 1")).isEqualTo(new Outcome(0, "zip,n\n042,2\n", ""));
        } finally {
            System.setIn(real);
        }
    }

    @Test
    void aPatternIsOneTable() throws IOException {
        Files.writeString(folder.resolve("day-1.csv"), "a,b\n1,x\n");
        Files.writeString(folder.resolve("day-2.csv"), "b,a\ny,2\n");
        assertThat(run("query", folder + "/day-*.csv", "-e", "DT")).isEqualTo(new Outcome(0, "a,b\n1,x\n2,y\n", ""));
    }

    @Test
    void aPipeGetsExactCsv() {
        assertThat(run("query", file, "-e", "price < 200"))
                .isEqualTo(new Outcome(0, "sym,price,ok\nORCA,101.5,TRUE\n\"\",1e-8,FALSE\n", ""));
    }

    @Test
    void aTerminalGetsAlignedTextAndOnlyTheEndsOfALongTable() {
        interactive = true;
        assertThat(run("query", file, "-e", "DT[c(1, 3)]").out()).isEqualTo("""
                sym        price  ok
                <text>  <double>  <logical>
                ORCA       101.5  TRUE
                NA         250.0  NA
                """);
        assertThat(run("query", "-e", "1:3e9").out())
                .hasLineCount(44)
                .endsWith("3000000000\n3,000,000,000 rows × 1 column\n");
    }

    @Test
    void noControlCharacterReachesATerminal() throws IOException {
        interactive = true;
        Files.writeString(Path.of(file), "\"a\033]0;x\",b\nfine,1\n\"\033[2J" + (char) 0x9b + "\",2\n");
        for (String format : List.of("table", "csv", "tsv", "jsonl")) {
            assertThat(run("query", file, "-e", "DT", "--format", format).out())
                    .contains("[2J")
                    .doesNotContainPattern("[\\x1b\\x9b]");
        }
        assertThat(run("schema", file).out()).contains("a\\x1b]0;x");
        assertThat(run("query", file, "-e", "`a\\x1b]0;y` > 1").err())
                .contains("]0;")
                .doesNotContain("\033");
    }

    @Test
    void jsonLinesKeepTypes() {
        assertThat(run("query", file, "-e", "DT[2:3]", "--format", "jsonl").out())
                .isEqualTo("""
                {"sym":"","price":1e-8,"ok":false}
                {"sym":null,"price":250,"ok":null}
                """);
    }

    @Test
    void tablesVariablesScriptFilesAndTimes() throws IOException {
        Path script = Files.writeString(folder.resolve("s.fq"), "big <- t[price > least]\nbig[, .(label, price)]");
        Outcome outcome = run(
                "query",
                "-t",
                "t=" + file,
                "-f",
                script.toString(),
                "--set",
                "least=200",
                "--set",
                "label=a=\"b\"",
                "--time",
                "--threads",
                "1",
                "--memory",
                "1g",
                "--timezone",
                "Asia/Tokyo");
        assertThat(outcome.out()).isEqualTo("label,price\n\"a=\"\"b\"\"\",250\n");
        assertThat(outcome.err()).matches("time\t1\t\\d+\\.\\d{3}\t1\ntime\t2\t\\d+\\.\\d{3}\t1\n");
    }

    @Test
    void anOutputFileTakesItsFormatFromItsNameAndSurvivesAFailure() {
        Path out = folder.resolve("out.tsv");
        assertThat(run("query", file, "-e", "DT[1]", "-o", out.toString())).isEqualTo(new Outcome(0, "", ""));
        assertThat(run("query", file, "-e", "nothing", "-o", out.toString()).status())
                .isEqualTo(1);
        assertThat(out).hasContent("sym\tprice\tok\nORCA\t101.5\tTRUE\n");
        assertThat(run("query", file, "-e", "DT", "-o", folder + "/out.pdf").err())
                .contains("End its name in one of");
    }

    @Test
    void sqlKnowsTheFileAsDtAndByItsName() throws IOException {
        String script = """
                -- the dear ones
                CREATE TABLE dear AS SELECT price FROM T WHERE price > $least;

                SELECT count(*) AS n, (SELECT count(*) FROM DT, other) AS pairs FROM dear""";
        Path saved = Files.writeString(folder.resolve("dear.SQL"), script);

        for (List<String> source : List.of(List.of("--sql", script), List.of("-f", saved.toString()))) {
            Outcome outcome = run(
                    "query", file, "-t", "other=" + file, source.get(0), source.get(1), "--set", "least=200", "--time");
            assertThat(outcome.out()).isEqualTo("n,pairs\n1,9\n");
            assertThat(outcome.err()).matches("time\t2\t[\\d.]+\t1\ntime\t4\t[\\d.]+\t1\n");
        }
        assertThat(run("query", file, "--sql", "DELETE FROM DT WHERE ok; SELECT count(*) AS n FROM t")
                        .out())
                .isEqualTo("n\n2\n");
        assertThat(run("query", file, "--sql", "DROP TABLE t")).isEqualTo(new Outcome(0, "", ""));
        assertThat(run("query", "-e", "sql('SELECT $a AS a')", "--set", "a=1").out())
                .isEqualTo("a\n1\n");
        assertThat(run("query", "--sql", "SELECT $limit", "--set", "limt=1").status())
                .isEqualTo(2);
        assertThat(run("query", file, "--sql", "SELECT prize FROM t"))
                .matches(failed -> failed.status() == 1 && failed.err().contains("^^^^^"));
    }

    @Test
    void aScriptInTheOtherLanguageIsToldItsOption() {
        assertThat(run("query", file, "-e", "SELECT * FROM DT"))
                .isEqualTo(new Outcome(1, "", "furrow: this is SQL. Use --sql in place of -e.\n"));
        assertThat(run("query", file, "--sql", "DT[price > 1]").err()).contains("Use -e");
        assertThat(run("query", "-e", "select <- 2; select * 3").out()).isEqualTo("V1\n6\n");
    }

    @Test
    void importSettingsNameALayout() throws IOException {
        String codes =
                Files.writeString(folder.resolve("codes.txt"), "A17\nB25\n").toString();
        assertThat(run("query", codes, "--read", "widths=1,2", "-e", "DT[, sum(V2)]")
                        .out())
                .isEqualTo("V1\n42\n");
        assertThat(run("schema", codes, "--read", "layout=ruled").err()).contains("do not have the layout");
        assertThat(run("query", "--read", "sep=;", "-e", "1").status()).isEqualTo(2);
    }

    @Test
    void schemaListsColumnsAndSettings() {
        assertThat(run("schema", file).out())
                .contains("3 rows × 3 columns", "  price  double\n", "separator", "Problems\n  none");
    }

    @Test
    void failuresExitWithOneAndWrongUsageWithTwo() {
        Outcome misspelt = run("query", file, "-e", "prize > 1");
        assertThat(misspelt.status()).isEqualTo(1);
        assertThat(misspelt.err()).contains("line 1", "price", "^^^^^");
        assertThat(run("schema", folder + "/gone.csv"))
                .matches(gone -> gone.status() == 1 && gone.err().contains("no such file"));
        for (String wrong :
                List.of("query", "query -e 1 -f a", "query -e 1 --memory lots", "query -e 1 --threads 0", "--nope")) {
            assertThat(run(wrong.split(" ", -1)).status()).as(wrong).isEqualTo(2);
        }
    }

    @Test
    void filesWithoutACommandGoToTheWindow() {
        assertThat(run("a.csv", "@b.csv").out()).isEqualTo("window [a.csv, @b.csv]");
        assertThat(run("--version").out()).matches("furrow \\d+\\.\\d+\\.\\d+\n");
    }

    private Outcome run(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        StringWriter err = new StringWriter();
        Terminal terminal = new Terminal(out, new PrintWriter(err), () -> interactive);
        int status =
                FurrowCommand.run(terminal, files -> out.writeBytes(("window " + files).getBytes(UTF_8)), arguments);
        return new Outcome(status, out.toString(UTF_8), err.toString());
    }
}
