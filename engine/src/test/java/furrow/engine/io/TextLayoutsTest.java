package furrow.engine.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.Result;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Text that is cut in other ways than at a usual separator. */
class TextLayoutsTest extends ImportFixture {
    private static final String CLEAN = "id,town,cost\n1,New York,0.5\n2,,20\n3,Köln,1200.25\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                """
            id  town         cost
             1  New York      0.5
             2                 20
             3  Köln      1200.25
            """,
                """
            COSTS BY TOWN         Page 1
            All towns

            id     town    cost
             1 New York     0.5
             2               20
             3     Köln 1200.25

            Printed on 14 Jan 2025
            """,
                """
            id          town       cost
            ----------- ---------- -------
                      1 New York       0.5
                      2                 20

            id          town       cost
            ----------- ---------- -------
                      3 Köln       1200.25

            3 rows selected.
            """,
                """
             id |   town   |  cost
            ----+----------+---------
              1 | New York |     0.5
              2 |          |      20
              3 | Köln     | 1200.25
            (3 rows)
            """,
                """
            mysql> select * from costs;
            +----+----------+---------+
            | id | town     | cost    |
            +----+----------+---------+
            |  1 | New York |     0.5 |
            |  2 |          |      20 |
            |  3 | Köln     | 1200.25 |
            +----+----------+---------+
            3 rows in set (0.00 sec)
            """,
                """
            ┌───────┬──────────┬─────────┐
            │  id   │   town   │  cost   │
            │ int32 │ varchar  │ double  │
            ├───────┼──────────┼─────────┤
            │     1 │ New York │     0.5 │
            │     2 │          │    20.0 │
            │     3 │ Köln     │ 1200.25 │
            ├───────┴──────────┴─────────┤
            │ 3 rows           3 columns │
            └────────────────────────────┘
            """,
                """
            # Costs

            | id | town | cost |
            |-:|:-|:-:|
            | 1 | New York | 0.5 |
            |2||20|
            | 3 | Köln | 1200.25
            """,
                """
            ACME LTD     COSTS     PAGE  9

            id  town          cost
            --  ---------  -------
             1  New York       0.5
             2                  20
            \fACME LTD     COSTS     PAGE 10

            id  town          cost
            --  ---------  -------
             3  Köln       1200.25

            (3 rows affected)

            Completion time: 2025-01-14T10:00:00.1234567+01:00
            """,
                "id,town,cost\n--,----,----\n1,New York,0.5\n2,,20\n3,Köln,1200.25\n\n(3 rows affected)\n"
            })
    void aPrintedTableReadsLikeTheCleanFile(String text) {
        assertThat(read(text).csv()).isEqualTo(CLEAN);
        useChunksOf(9);
        assertThat(read(text.replace("\n", "\r\n")).csv()).isEqualTo(CLEAN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"~", "^", ":", "::", "||", "|~|", "¦", "\001"})
    void rareSeparatorsAreFound(String separator) {
        assertThat(read(CLEAN.replace(",", separator)).csv()).isEqualTo(CLEAN);
    }

    @Test
    void barsAndSeparatorsInsideCellsStay() {
        assertThat(read(" k   | v\n-----+---\n a|b | 1\n --- | \n c   | 2\n")
                        .columns()
                        .getFirst())
                .containsExactly("a|b", "---", "c");
        assertThat(read("| k | v |\n|---|---|\n| a \\| b | 1 |\n").columns().getFirst())
                .containsExactly("a | b");
        assertThat(read("k<>v\n\"a<>\"\"b\"<>1\n", "sep", "<>").columns().getFirst())
                .containsExactly("a<>\"b");
        String table = "| a | b |\n|---|---|\n" + "| 1 | 2 |\n".repeat(9);
        assertThat(read("id,body\n1,\"see\n" + table + "\"\n").columns().get(1)).containsExactly("see\n" + table);
    }

    @Test
    void alignedColumnsHoldLaterValuesOfAnyWidthInAnyChunks() {
        Random random = new Random(1);
        List<String> towns = List.of("New York", "Oslo", "", "São Paulo", "Rio de Janeiro");
        StringBuilder aligned = new StringBuilder("id     town            n\n");
        StringBuilder clean = new StringBuilder("id,town,n\n");
        for (int row = 0; row < 3000; row++) {
            String town = towns.get(random.nextInt(row < 500 ? 4 : 5));
            int n = random.nextInt(row < 500 ? 100 : 100_000);
            aligned.append(String.format(Locale.ROOT, "%-7d%-10s%7d\n", row, town, n));
            clean.append(row + "," + town + "," + n + "\n");
        }
        for (int bytes : new int[] {700, 1 << 19}) {
            useChunksOf(bytes);
            assertThat(read(aligned.toString()).csv()).isEqualTo(clean.toString());
        }
    }

    @Test
    void anEmptyCellBelowManyFullRowsKeepsTheOthersInTheirColumns() {
        assertThat(read("id    low   high\n" + " 1    0.5    2.5\n".repeat(900) + " 2           7.5\n")
                        .csv())
                .endsWith("1,0.5,2.5\n2,,7.5\n");
    }

    @Test
    void aWrappedCellInABoxIsAProblem() {
        assertThat(read("+---+---+\n| a | b |\n+---+---+\n| 1 | x+|\n|   | y |\n+---+---+\n")
                        .problems())
                .singleElement()
                .matches(problem -> problem.line() == 4 && problem.reason().contains("goes on in the next line"));
    }

    @Test
    void aSecondLineBetweenTheRulesOfARowIsAProblem() {
        String plain = "+---+---+\n| a | b |\n+---+---+\n| 1 | x |\n|   | y |\n+---+---+\n|   | z |\n+---+---+\n";
        String drawn = "┌───┬───┐\n│ a │ b │\n├───┼───┤\n│ 1 │ x │\n│   │ y │\n├───┼───┤\n│   │ z │\n└───┴───┘\n";
        for (String text : List.of(plain, drawn, drawn.replace("\n", "\r\n"))) {
            assertThat(read(text).problems())
                    .singleElement()
                    .matches(problem -> problem.line() == 5 && problem.reason().contains("the row above"));
        }
    }

    @Test
    void fixedWidthsAreOfferedAndCutCharacters() {
        String text = "A01Köln20250114\nB02Oslo20250115\nC03Rome20250116\n";
        assertThat(read(text).problems())
                .singleElement()
                .matches(problem -> problem.reason().contains("widths ="));
        assertThat(read(text, "widths", "3|4|8").csv())
                .isEqualTo("V1,V2,V3\nA01,Köln,20250114\nB02,Oslo,20250115\nC03,Rome,20250116\n");
        assertThat(read(text, "widths", "3|4").columns()).hasSize(3);
    }

    @Test
    void serverLogsHaveNamedAndTypedColumns() {
        String entry = "192.0.2.7 - ann lee [14/Jan/2025:10:00:05 +0100] \"GET /a?b=1,2 HTTP/1.1\" 200 -";
        assertThat(read("192.0.2.1 - - [01/Dec/2024:00:00:00 -0500] \"\\x16\\x03\" 400 7\n" + entry)
                        .csv())
                .isEqualTo("""
                client,identity,user,time,method,path,protocol,status,bytes
                192.0.2.1,,,2024-12-01T05:00:00Z,,\\x16\\x03,,400,7
                192.0.2.7,,ann lee,2025-01-14T09:00:05Z,GET,"/a?b=1,2",HTTP/1.1,200,
                """);
        Result sites =
                read("example.org:443 " + entry.replace("ann lee", "-") + " \"-\" \"Kit (\\\"a\\\"; b, c)\" 0.25\n");
        assertThat(sites.names()).startsWith("site", "client").endsWith("referrer", "agent", "V13");
        assertThat(sites.columns().get(11)).containsExactly("Kit (\\\"a\\\"; b, c)");
        String restart = "#Version: 1.0\n#Fields: date cs-uri sc-status\n2025-01-14 /a 200\n";
        assertThat(read(restart.repeat(2)).csv())
                .isEqualTo("date,cs-uri,sc-status\n" + "2025-01-14,/a,200\n".repeat(2));
        assertThat(read("2025/01/14 10:00:00 [error] 12#12: no file, client: 192.0.2.1, server: a\n")
                        .csv())
                .endsWith("\n2025-01-14T10:00:00,error,12,192.0.2.1,\"no file, client: 192.0.2.1, server: a\"\n");
        assertThat(read("[Tue Jan 14 10:00:00.5 2025] [core:warn] [pid 35:tid 4] slow\n")
                        .csv())
                .endsWith("\n2025-01-14T10:00:00.500,core:warn,35,,slow\n");
    }

    @Test
    void aPreambleOfAnyLengthIsSkippedButAnotherTableIsNot() {
        for (String line : List.of("##key=<a=1,b=2>\n", "Setting,on\n", "Some words about it\n")) {
            for (int count : new int[] {7, 60, 30_000}) {
                Result result = read(line.repeat(count) + "\n" + CLEAN);
                assertThat(result.csv()).as("%d of %s", count, line).isEqualTo(CLEAN);
                assertThat(result.settings()).containsEntry("lines skipped", Integer.toString(count + 1));
            }
        }
        assertThat(read("a,b,c\n" + "x,y,z\n".repeat(9) + "\nk,l,m,n\n" + "p,1,2,3\n".repeat(5))
                        .names())
                .startsWith("a");
    }

    @Test
    void rowsFromBeforeATableGainedAColumnAreNoPreamble() {
        assertThat(read("name,mail\n" + "a,b\n".repeat(200) + "name,mail,age\n" + "c,d,3\n".repeat(20))
                        .columns()
                        .getFirst())
                .hasSize(221);
        assertThat(read("1,0.5\n".repeat(2000) + "t,v,w\n" + "2,1.5,3\n".repeat(20))
                        .columns()
                        .getFirst())
                .hasSize(2021);
    }

    @Test
    void aStatementsSummaryIsSkippedThoughItHasEmptyCells() {
        for (int rows : new int[] {3, 300}) {
            Result result = read("Konto:;Giro;\n\nVon:;01.01.2025;\nBis:;31.01.2025;\nStand:;5,00 EUR;\n\n"
                    + "Tag;Text;Wer;Betrag;\n" + "25.01.2025;Karte;Laden;-4,50;\n".repeat(rows));
            assertThat(result.csv()).isEqualTo("Tag,Text,Wer,Betrag\n" + "2025-01-25,Karte,Laden,-4.5\n".repeat(rows));
        }
    }

    @Test
    void oneColumnSaysWhatElseItCouldBe() {
        assertThat(read("root:x:0:/root\nbin:x:2:/bin\n").problems())
                .singleElement()
                .matches(problem -> problem.reason().contains("sep = \":\" would make 4"));
        assertThat(read("fe80::1\nfe80::2\n2001:db8::3\n").names()).hasSize(1);
        for (String plain : List.of(
                "at\n2025-01-14 10:00:00\n", "10:00:01\n11:00:02\n", "word\nash\nelm\n", "url\nhttp://a\nhttp://b\n")) {
            assertThat(read(plain).names()).hasSize(1);
            assertThat(read(plain).problems()).isEmpty();
        }
    }

    @Test
    void aLayoutThatIsNamedIsUsedOrRefused() {
        String towns = "ab cd\nef gh\n";
        assertThat(read(towns).names()).hasSize(1);
        assertThat(read(towns, "layout", "aligned").csv()).isEqualTo("ab,cd\nef,gh\n");
        assertThatThrownBy(() -> read(CLEAN, "layout", "log")).hasMessageContaining("do not have the layout \"log\"");
        assertThatThrownBy(() -> read(CLEAN, "layout", "ruled", "sep", ";")).hasMessageContaining("`sep` goes with no");
        assertThatThrownBy(() -> read(CLEAN, "widths", "0")).hasMessageContaining("from 1");
    }

    @Test
    void theSettingsOfEarlierWorkspacesLeaveTheNewLayoutsAlone() {
        Map<String, String> tables = Map.of(
                "a~b\n1~2\n",
                "a~b\n1~2\n",
                "a | b\n--+--\n1 | 2\n(1 row)\n",
                "a,b\n--+--,\n1,2\n(1 row),\n",
                "k,n\n,kg\na,1\nk,n\nTotal,1\n",
                "k,n\n,kg\na,1\nk,n\nTotal,1\n",
                "Key,on\n".repeat(200) + CLEAN,
                "Key,on,V3\n" + "Key,on,\n".repeat(199) + CLEAN);
        tables.forEach((text, table) -> assertThat(read(
                                text,
                                ImportOptions.LITERAL.entrySet().stream()
                                        .filter(pin -> !pin.getKey().equals(ImportOptions.PATTERN))
                                        .flatMap(pin -> Stream.of(
                                                pin.getKey(), pin.getValue().getFirst()))
                                        .toArray(String[]::new))
                        .csv())
                .isEqualTo(table));
    }

    @Test
    void aByteOfAnotherEncodingIsRefusedWithItsLine() {
        String text =
                new String(("name,n\r\n" + "Zoë,1\r\n".repeat(20_000)).getBytes(UTF_8), ISO_8859_1) + "Café,2\r\n";
        assertThatThrownBy(() -> read(file(text.getBytes(ISO_8859_1))))
                .hasMessageContaining("UTF-8 text on line 20002");
    }
}
