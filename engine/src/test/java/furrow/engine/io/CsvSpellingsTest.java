package furrow.engine.io;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import furrow.engine.Result;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvSpellingsTest extends ImportFixture {
    private static final String CLEAN = "item,n,cost\nbolt,4,0.5\nnut,6,1200.25\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "item;n;cost\r\nbolt;4;0,5\r\nnut;6;1.200,25",
                "item\tn\tcost\rbolt\t4\t.5\rnut\t6\t1,200.25\r\r\r",
                "item | n | cost\r\r\nbolt | 4 | 0.5\r\r\nnut  | 6 | 1200.25\r\r\n",
                "item   n     cost\nbolt   4      0.5  \n nut   6  1200.25\n",
                "\uFEFF\"item\",\"n\",\"cost\"\n\"bolt\", \"4\" ,\"0.5\"\n\"nut\",\"6\",\"1 200.25\"\n\032",
                "'item','n','cost'\n'bolt',4,0.5\n'nut',6,1200.25\n",
                "```csv\nitem,n,cost\nbolt,4,0.5\nnut,6,1200.25\n```\n",
                "sep=:\nitem:n:cost\nbolt:4:0.5\nnut:6:1200.25\n",
                "Stock, by item\nAuthor,Kim\n\nitem,n,cost\nbolt,4,0.5\nnut,6,1200.25\n",
                "Stock,,\n,,\nitem,n,cost\nbolt,4,0.5\n\n , ,\nnut,6,1200.25\n,,\n",
                "# made today\n# a, b, c\nitem,n,cost\nbolt,4,0.5\n# half way\nnut,6,1200.25\n",
                "item,n,cost,\nbolt,4,0.5,\nnut,6,1200.25,\n",
                "item,n,cost\nbolt,4,0.5,\nnut,6,1200.25,,\n"
            })
    void aFileAsPeopleSaveItReadsLikeTheCleanOne(String text) {
        assertThat(read(text).csv()).isEqualTo(CLEAN);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    0042 ~ 42                                  | text      | 0042 ~ 42
                    +4915112345678 ~ 1                         | text      | +4915112345678 ~ 1
                    31415926535897932384 ~ 1                   | text      | 31415926535897932384 ~ 1
                    9007199254740993 ~ -9223372036854775808    | integer   | 9007199254740993 ~ -9223372036854775808
                    9007199254740993 ~ 0.5                     | text      | 9007199254740993 ~ 0.5
                    1 ~ 9223372036854775808                    | text      | 1 ~ 9223372036854775808
                    0.5 ~ 3.14159265358979323846               | text      | 0.5 ~ 3.14159265358979323846
                    1.000000000000000056e-01 ~ -Inf ~ NaN      | double    | 0.1 ~ -Inf ~ NaN
                    1 ~ 1e999                                  | text      | 1 ~ 1e999
                    2310009E13 ~ 1                             | text      | 2310009E13 ~ 1
                    (1,234.50) ~ −2 ~ 3- ~ 1'000 ~ 12,34,567        | double    | -1234.5 ~ -2 ~ -3 ~ 1000 ~ 1234567
                    1,234 ~ 1,234,567                          | integer   | 1234 ~ 1234567
                    1.234 ~ 2,5                                | double    | 1234 ~ 2.5
                    1.234 ~ 2                                  | double    | 1.234 ~ 2
                    1,234 ~ 2                                  | text      | 1,234 ~ 2
                    192.168.100.200 ~ 172.116.254.101          | text      | 192.168.100.200 ~ 172.116.254.101
                    1 ~ NA ~ n/a ~ NULL ~ -                    | integer   | 1 ~ null ~ null ~ null ~ null
                    NA ~ ZA                                    | text      | NA ~ ZA
                    None ~ None                                | text      | None ~ None
                    tRUE ~ false                               | logical   | TRUE ~ FALSE
                    03/04/2025 ~ 25/4/2025                     | date      | 2025-04-03 ~ 2025-04-25
                    03/04/2025 ~ 4/25/25                       | date      | 2025-03-04 ~ 2025-04-25
                    03/04/2025 ~ 05/06/2025                    | text      | 03/04/2025 ~ 05/06/2025
                    7-Mar-24 ~ Thu, March 7th, 2024 ~ 2024/3/7 | date      | 2024-03-07 ~ 2024-03-07 ~ 2024-03-07
                    1.2.10 ~ 1.20.11                           | text      | 1.2.10 ~ 1.20.11
                    2023-02-29 ~ 2024-02-29                    | text      | 2023-02-29 ~ 2024-02-29
                    1 ~ 7 ~ 07                                 | text      | 1 ~ 7 ~ 07
                    2024-01-05 10:00:00 ~ 2024-01-05 10:00:61  | text      | 2024-01-05 10:00:00 ~ 2024-01-05 10:00:61
                    12:05 AM ~ 13:20:01.5                      | time      | 00:05:00 ~ 13:20:01.500
                    2024-01-05 ~ 31.12.9999 11:59 pm     | local timestamp | 2024-01-05T00:00:00 ~ 9999-12-31T23:59:00
                    2024-01-05 10:00+01:00 ~ 5 Jan 2024 9:00 GMT | timestamp | 2024-01-05T09:00:00Z ~ 2024-01-05T09:00:00Z
                    2024-01-05 10:00Z ~ 2024-01-05 10:00       | text      | 2024-01-05 10:00Z ~ 2024-01-05 10:00
                    9999-01-01 10:00 ~ 2024-01-01 10:00:00.000000001 | text | 9999-01-01 10:00 ~ 2024-01-01 10:00:00.000000001
                    """)
    void everyValueSettlesTheType(String cells, String type, String values) {
        for (int chunkBytes : new int[] {1, 1000}) {
            useChunksOf(chunkBytes);
            Result result = read("x\tk\n" + cells.replace(" ~ ", "\tk\n") + "\tk\n", "header", "TRUE");
            assertThat(result.types().getFirst()).isEqualTo(type);
            assertThat(String.join(" ~ ", result.columns().getFirst())).isEqualTo(values);
        }
    }

    @Test
    void eachTimestampKeepsItsOwnOffset() {
        List<String> offsets =
                List.of("Z", "+01:00", "+01:00", "-01:00", "+0530", "+0530", "+02", "-02", " +0100", " UTC");
        String text = "t,k\n2024-01-05 12:00:00" + String.join(",k\n2024-01-05 12:00:00", offsets) + ",k\n";
        assertThat(read(text).columns().getFirst())
                .extracting(instant -> instant.substring(11, 16))
                .containsExactly(
                        "12:00", "11:00", "11:00", "13:00", "06:30", "06:30", "10:00", "14:00", "11:00", "12:00");
    }

    @Test
    void otherEncodingsGiveTheSameText() {
        String text = "ort,n\n" + "plain,1\n".repeat(40_000) + "Köln,2\nMünchen Süd,3\n";
        for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
            assertThat(read(file(("\uFEFF" + text).getBytes(charset))).csv()).isEqualTo(text);
        }
        Result guessed = read(file(text.getBytes(Charset.forName("windows-1252"))));
        assertThat(guessed.csv()).isEqualTo(text);
        assertThat(guessed.settings()).containsEntry("encoding", "windows-1252");
        assertThat(read(file(text.getBytes(UTF_16LE)), "encoding", "UTF-16LE").csv())
                .isEqualTo(text);
    }

    @Test
    void loneBytesBeyondAsciiAreWesternAndWholeWordsAreDetected() {
        for (int rows : new int[] {1, 3, 1000}) {
            String text = "item,price\n" + "tea,£5 a pot\n".repeat(rows);
            assertThat(read(file(text.getBytes(Charset.forName("windows-1252"))))
                            .csv())
                    .isEqualTo(text);
        }
        String russian = "город,n\n" + "столица россии москва,1\nнижний новгород,2\n".repeat(5);
        assertThat(read(file(russian.getBytes(Charset.forName("windows-1251")))).csv())
                .isEqualTo(russian);
        String japanese = "名前,n\n" + "これは日本語の文章です,1\n東京都の天気,2\n".repeat(5);
        assertThat(read(file(japanese.getBytes(Charset.forName("Shift_JIS")))).csv())
                .isEqualTo(japanese);
    }

    @Test
    void emptyLinesInOneColumnAreMissingValues() {
        for (String text : List.of("x\n1\n", "x\n1\n\n", "x\n\n1\n\n2\n\n\n", "x\n\n\n", "x\n", "x\n\n\n7\n")) {
            for (String lineEnd : List.of("\n", "\r\n", "\r")) {
                for (int chunkBytes : new int[] {1, 3, 1000}) {
                    useChunksOf(chunkBytes);
                    assertThat(read(text.replace("\n", lineEnd)).csv())
                            .as(
                                    "line end %s, chunks of %d",
                                    lineEnd.chars().boxed().toList(), chunkBytes)
                            .isEqualTo(text);
                }
            }
        }
    }

    @Test
    void decimalsAreDoublesOnlyIfEveryDigitComesBack() {
        for (String cell : List.of(
                "12345678901234567.89",
                "1700000000.1234569",
                "9999999999999.9999",
                "0.30000000000000003",
                "8.0000000000000001",
                "3.0000000000000003e-1",
                "1.23456e-320")) {
            assertThat(read("x\n1.5\n" + cell + "\n").columns().getFirst()).containsExactly("1.5", cell);
            assertThat(read("x\n1.5\n" + cell + "\n").types()).as(cell).containsExactly("text");
        }
        Random random = new Random(1);
        StringBuilder printed = new StringBuilder("shortest,full\n");
        for (int i = 0; i < 5000; i++) {
            double value = random.nextGaussian() * Math.pow(10, random.nextInt(-12, 14));
            printed.append(
                    value + "," + new BigDecimal(value).round(new MathContext(17, RoundingMode.HALF_EVEN)) + "\n");
        }
        assertThat(read(printed.toString()).types()).containsExactly("double", "double");
    }

    @Test
    void oddQuotesLoseNoRow() {
        assertThat(read("a,b\n1,3\" bore\n2,\"Big\" Al\n3,\"say \"hi\"\"\n4,\"\"\n5,\n")
                        .columns()
                        .get(1))
                .containsExactly("3\" bore", "\"Big\" Al", "say \"hi\"", "", null);
        assertThat(read("a,b\n1,\"8\\\" or 9\\\", long\"\n2,x\n").columns().get(1))
                .containsExactly("8\" or 9\", long", "x");
        assertThat(read("a,b\n1,\"C:\\\"\n2,x\n").columns().get(1)).containsExactly("C:\\", "x");
    }

    @Test
    void headersAreFoundAndNamesMadeDistinct() {
        assertThat(read("px,px,px_2,\n1,2,3,4\n").names()).containsExactly("px", "px_3", "px_2", "V4");
        assertThat(read("a,1\nb,2\n").csv()).isEqualTo("V1,V2\na,1\nb,2\n");
        assertThat(read("land,2019,2020\nFR,1,2\n").names()).containsExactly("land", "2019", "2020");
        assertThat(read("#id,name\n1,a\n2,b\n").names()).containsExactly("#id", "name");
        assertThat(read("\"x\" \"y\"\n\"r1\" 1 2\n\"r2\" 3 4\n").csv()).isEqualTo("V1,x,y\nr1,1,2\nr2,3,4\n");
        assertThat(read("full name\nAnn Lee\nBo Chen\n").names()).containsExactly("full name");
        assertThat(read("x\n1,5\n\n2,25\n").columns()).containsExactly(Arrays.asList("1.5", null, "2.25"));
    }

    @Test
    void problemsNameTheLineTheColumnAndTheText() {
        useChunksOf(7);
        Result result = read("k,v,day\n\"a\nb\",1.50,1/2/2024\nc,2,3/4/2024,extra\nd,X77\n");
        assertThat(result.csv()).isEqualTo("k,v,day,V4\n\"a\nb\",1.50,1/2/2024,\nc,2,3/4/2024,extra\nd,X77,,\n");
        assertThat(result.problems())
                .extracting(Problem::line, Problem::column, Problem::text)
                .containsExactly(
                        tuple(1L, "day", "1/2/2024"),
                        tuple(4L, "", "c,2,3/4/2024,extra"),
                        tuple(5L, "", "d,X77"),
                        tuple(5L, "v", "X77"));
        assertThat(result.problems().getFirst().reason()).contains("dmy", "mdy");
        useChunksOf(1000);
        assertThat(read("k,v\na,1\nTotal,1\n").problems())
                .extracting(Problem::text)
                .containsExactly("Total,1");
        Result many = read("a,b\n1,2\n" + "3\n".repeat(5000));
        assertThat(many.problemCount()).isEqualTo(5000);
        assertThat(many.problems()).hasSize(Imported.MOST_PROBLEMS);
        assertThat(many.problems().getLast().line()).isEqualTo(1002);
    }

    @Test
    void everyGuessCanBeOverridden() {
        assertThat(read("a,b\n1,2\n", "header", "FALSE").csv()).isEqualTo("V1,V2\na,b\n1,2\n");
        assertThat(read("a,b\nx,y\n", "sep", "", "col.names", "line").csv()).isEqualTo("line\n\"x,y\"\n");
        assertThat(read("x,y\na,b\n1,2\nc,d\n", "skip", "1", "nrows", "1").types())
                .containsOnly("integer");
        assertThat(read("a,b\n1,2\n", "nrows", "0").csv()).isEqualTo("a,b\n");
        assertThat(read("a,b\n\"x,2\n", "quote", "").columns().getFirst()).containsExactly("\"x");
        assertThat(read("a;b\n1.234;1/2/2024\n", "dec", ",", "date.order", "mdy")
                        .csv())
                .isEqualTo("a,b\n1234,2024-01-02\n");
        assertThat(read("a,b\n-99,x\n1,NA\n2,?\n", "na.strings", "-99|?").csv()).isEqualTo("a,b\n,x\n1,NA\n2,\n");
        assertThat(read("a,b\n x ,1\n", "strip.white", "FALSE").columns().getFirst())
                .containsExactly(" x ");
        Result forced = read("zip,n\n1.50,007\n2,oops\n", "colClasses", "zip=character|n=integer");
        assertThat(forced.csv()).isEqualTo("zip,n\n1.50,7\n2,\n");
        assertThat(forced.problems()).extracting(Problem::text).containsExactly("oops");
    }

    @Test
    void wrongOptionsAreRefused() {
        assertThatThrownBy(() -> read(CLEAN, "seps", ",")).hasMessageContainingAll("`seps`", "sep, quote");
        assertThatThrownBy(() -> read(CLEAN, "sep", "ab")).hasMessageContaining("not just letters");
        assertThatThrownBy(() -> read(CLEAN, "skip", "-1")).hasMessageContaining("0 or more");
        assertThatThrownBy(() -> read(CLEAN, "encoding", "Klingon")).hasMessageContaining("character set");
        assertThatThrownBy(() -> read(CLEAN, "colClasses", "zip=text")).hasMessageContaining("`zip`");
    }
}
