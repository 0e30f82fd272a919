package furrow.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.column.AmountStyle;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.Problem;
import furrow.engine.syntax.Lexer;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Amounts, per cents and guarded cells are read as the values that they show. */
class AmountsTest extends InSession {
    private List<Problem> problems = List.of();
    private int files;

    @Test
    void amountsAreNumbersThatAreWrittenAsTheyWere() throws IOException {
        for (String line : """
                ($82.25)|$2,400.00|$9.50 => -82.25 2400 9.5
                -$5|$1,234,567 => -5 1234567
                $-5.10|$0.99 => -5.1 0.99
                $(5.00)|$1,200.00 => -5 1200
                1.234,50 €|-7,00 € => 1234.5 -7
                12,00- EUR|3,50 EUR => -12 3.5
                1\u00A0234,56\u00A0zł|5,00\u00A0zł => 1234.56 5
                CHF 1'200.50|CHF -3.00 => 1200.5 -3
                USD12.50|USD7.00 => 12.5 7
                R$ 1.500,00|-R$ 2,00 => 1500 -2
                ₹1,23,456.50|₹12.00 => 123456.5 12
                ¥1,200|¥300 => 1200 300
                500円|20円 => 500 20
                $5.00 USD|$7.25 USD => 5 7.25
                R120.50|R9.99 => 120.5 9.99
                $3.499|$3.599 => 3.499 3.599
                Rs.500|Rs.20 => 500 20
                £1,234|£12,345 => 1234 12345
                PHP 1,200.00|PHP 5.50 => 1200 5.5
                5%|100%|12.5%|0.07% => 0.05 1 0.125 0.0007
                2,5 %|−0,1 % => 0.025 -0.001
                +1.10%|-33.30% => 0.011 -0.333
                (4.0%)|57.0% => -0.04 0.57
                """.lines().toList()) {
            String[] sides = line.split(" => ", -1);
            read(sides[0], Map.of());
            assertThat(values()).as(line).isEqualTo(sides[1]);
            assertThat(written()).as(line).isEqualTo(sides[0]);
            assertThat(problems).as(line).isEmpty();
        }
    }

    @Test
    void missingValuesDashesAndBareNumbersGoWithAmounts() throws IOException {
        read("N/A| $-   |7|$1.50|-|", Map.of());
        assertThat(values()).isEqualTo("NA 0 7 1.5 NA NA");
        read("0|5%", Map.of());
        assertThat(values()).isEqualTo("0 0.05");
        read("N/A|".repeat(300) + "$9", Map.of());
        assertThat(values()).endsWith("NA 9");
        read("7|".repeat(70_000) + "$9", Map.of());
        assertThat(Sessions.csv(session, "sum(t$v)")).isEqualTo("V1\n490009");
        assertThat(problems).isEmpty();
    }

    @Test
    void whatIsUnclearStaysTextWithItsCause() throws IOException {
        for (String line : """
                $5|€7 => several currencies, $ and €
                5 USD|7 EUR => several currencies, USD and EUR
                $5|7% => several units
                5%|0.07 => has no %
                $5|free => in row 2, this value is not an amount
                $1.5|$1,5 => is not an amount
                $12345678901234567.89|$1 => held exactly
                $9007199254740993|$1 => held exactly
                2.500 €|3.000 € => choose with dec
                $1.200|$15.990|$990 => choose with dec
                """.lines().toList()) {
            String[] sides = line.split(" => ", -1);
            read(sides[0], Map.of());
            assertThat(values()).as(line).isEqualTo(sides[0].replace('|', ' '));
            assertThat(problems)
                    .as(line)
                    .singleElement()
                    .extracting(Problem::reason)
                    .asString()
                    .contains(sides[1]);
        }
        read("2.500 €|3.000 €", Map.of("dec", List.of(",")));
        assertThat(values()).isEqualTo("2500 3000");
    }

    @Test
    void codesThatLookLikeAmountsStayText() throws IOException {
        for (String cells : List.of(
                "TOP 10|TOP 40",
                "CAD123|CAD124",
                "USD-1|USD-2",
                "PHP 7.4|PHP 8.1",
                "R1|R2",
                "R10.1|R10.10|R10.811",
                "%20|%41",
                "#5|#6",
                "5 kg|6 kg",
                "$a|$b",
                "5-10%|10-20%")) {
            read(cells, Map.of());
            assertThat(values()).isEqualTo(cells.replace('|', ' '));
            assertThat(problems).as(cells).isEmpty();
        }
    }

    @Test
    void otherColumnsSettleTheDecimalMarkEvenIfAScriptDoesNotUseThem() throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), "v;w\n2.500 €;1,25 €\n3.000 €;2,00 €\n");
        session.openFor("sum(t$v)", Set.of(), file, "t", new Monitor("open"))
                .snapshot()
                .close();
        assertThat(values()).isEqualTo("2500 3000");
    }

    @Test
    void randomAmountsKeepEveryDigitAndTheirSpellingAlsoFromTheCache() throws IOException {
        Random random = new Random(19);
        for (AmountStyle style : List.of(
                new AmountStyle("$", "$#", "($#)", ".", ",", false, 2),
                new AmountStyle("€", "# €", "#- €", ",", ".", false, 2),
                new AmountStyle("%", "#%", "-#%", ".", "", false, 0))) {
            List<BigDecimal> numbers = Stream.generate(() -> BigDecimal.valueOf(
                            random.nextLong() % Math.powExact(10L, 1 + random.nextInt(15)), random.nextInt(2, 7)))
                    .limit(3000)
                    .toList();
            String cells = Stream.concat(Stream.of(BigDecimal.ONE), numbers.stream())
                    .map(style::write)
                    .collect(joining("|"));
            Path file = read(cells, Map.of());
            session.close();
            session = new Session(Sessions.settings(folder.resolve("cache")).withTuning(Sessions.TUNINGS.get(1)));
            Monitor again = open(file, Map.of());
            assertThat(again.profile().children())
                    .extracting(span -> span.name())
                    .containsOnly("reopen");
            assertThat(written()).isEqualTo(cells);
            assertThat(Arrays.stream(values().split(" ", -1)).skip(1).map(BigDecimal::new))
                    .usingElementComparator(BigDecimal::compareTo)
                    .containsExactlyElementsOf(numbers);
        }
    }

    @Test
    void theFilesOfAFolderAgree() throws IOException {
        Path months = Files.createDirectory(folder.resolve("months"));
        Files.writeString(months.resolve("a.csv"), "k;v\n1;2.500 €\n");
        Files.writeString(months.resolve("b.csv"), "v;k\n1.234,50 €;2\n");
        Files.writeString(months.resolve("c.csv"), "k;v\n3;\n");
        open(months, Map.of());
        assertThat(values()).isEqualTo("2500 1234.5 NA");
        assertThat(written()).isEqualTo("2.500 €|1.234,5 €|NA");
        Files.writeString(months.resolve("d.csv"), "k;v\n4;5,00 $\n");
        open(months, Map.of());
        assertThat(values()).isEqualTo("2.500 € 1.234,50 € NA 5,00 $");
        assertThat(problems)
                .singleElement()
                .extracting(Problem::reason)
                .asString()
                .contains("several currencies");
    }

    @Test
    void theCommasOfASingleColumnOfAmountsSeparateNothing() throws IOException {
        open(Files.writeString(folder.resolve("a.csv"), "v\n$1,200.50\n$2,300.00\n$5.00\n"), Map.of());
        assertThat(values()).isEqualTo("1200.5 2300 5");
        open(Files.writeString(folder.resolve("b.csv"), "v\r\n1,50 €\r\n2,25 €\r\n"), Map.of());
        assertThat(values()).isEqualTo("1.5 2.25");
        open(Files.writeString(folder.resolve("c.csv"), "k,v\n1,50%\n2,25%\n"), Map.of());
        assertThat(values()).isEqualTo("0.5 0.25");
    }

    @Test
    void aPlainColumnBesideAmountsIsNotTakenForThem() throws IOException {
        open(Files.writeString(folder.resolve("t.csv"), "rate,kg,cost\n5%,1.5,$2.00\n"), Map.of());
        assertThat(Sessions.csv(session, "t[, paste(kg, 'kg')]")).isEqualTo("V1\n1.5 kg");
        assertThatThrownBy(() -> session.run("t[, nchar(cost)]")).hasMessageContaining("uses amounts as text");
    }

    @Test
    void guardedCellsAreTheirText() throws IOException {
        Path file = Files.writeString(
                folder.resolve("t.csv"), "k,v\n1,456\n2,=\"00123\"\n3,\"=\"\"a,b\"\"\"\n4,=\"a\"&\"b\"\n5,\n");
        open(file, Map.of());
        assertThat(values()).isEqualTo("456 00123 a,b =\"a\"&\"b\" NA");
        assertThat(problems).singleElement().matches(problem -> problem.reason().contains("nothing left to cut off"));
        open(file, ImportOptions.LITERAL);
        assertThat(values()).startsWith("456 =\"00123\"");
    }

    @Test
    void aTypeThatIsAskedForIsGiven() throws IOException {
        read("$5.50|€7|5%", Map.of("colClasses", List.of("v=numeric")));
        assertThat(values()).isEqualTo("5.5 7 0.05");
        read("$5.50|($7.00)", Map.of("colClasses", List.of("v=character")));
        assertThat(values()).isEqualTo("$5.50 ($7.00)");
        assertThat(Sessions.csv(session, "readAs(t$v, 'numeric')")).isEqualTo("V1\n5.5\n-7");
        read("$5.50|($7.00)", Map.of());
        assertThat(Sessions.csv(session, "readAs(t$v, 'character')")).isEqualTo("V1\n$5.50\n($7.00)");
    }

    @Test
    void cellsAreTypedAndSavedInTheirColumnsStyle() throws IOException {
        Path file = Files.writeString(
                folder.resolve("t.csv"),
                "v,rate,code\n\"$1,200.00\",5%,=\"001\"\n($3.10),7.5%,=\"002\"\n$4.0,1%,=\"003\"\n");
        open(file, Map.of());
        assertThatThrownBy(() -> session.run("setcells(t, 1, 'v', '€5')")).hasMessageContaining("is not one");
        session.run("setcells(t, 2, c('v', 'rate', 'code'), list('-$2,000.5', '0.07%', '009')); t[1, v := 0.125]")
                .close();
        try (Snapshot table = session.snapshot("t").orElseThrow()) {
            session.save(table.table(), file, ImportOptions.DETECT, SourceFiles.versionOf(file), new Monitor("save"));
        }
        assertThat(file)
                .hasContent("v,rate,code\n$0.125,5%,=\"001\"\n\"($2,000.5)\",0.07%,=\"009\"\n$4.0,1%,=\"003\"\n");
    }

    @Test
    void aSheetsTextsAreReadTooUnlessFurrowWroteThemAsTexts() throws IOException {
        read("5%|7%", ImportOptions.LITERAL);
        Path book = folder.resolve("t.xlsx");
        session.run("fwrite(t, " + Lexer.quoteText(book.toString()) + ")").close();
        open(book, Map.of());
        assertThat(values()).isEqualTo("5% 7%");
        try (FileSystem parts = FileSystems.newFileSystem(book)) {
            Path maker = parts.getPath("docProps/app.xml");
            Files.writeString(maker, Files.readString(maker).replace("Furrow", "Other"));
        }
        open(book, Map.of());
        assertThat(values()).isEqualTo("0.05 0.07");
    }

    /** A file with these cells as its column v. */
    private Path read(String cells, Map<String, List<String>> options) throws IOException {
        String[] all = cells.split("\\|", -1);
        Path file = Files.writeString(
                folder.resolve("t" + files++ + ".tsv"),
                IntStream.range(0, all.length).mapToObj(k -> k + "\t" + all[k]).collect(joining("\n", "k\tv\n", "\n")));
        open(file, options);
        return file;
    }

    private Monitor open(Path file, Map<String, List<String>> options) {
        Monitor monitor = new Monitor("open");
        Opened opened = session.open(file, ImportOptions.of(options), "t", monitor, Snapshot::close);
        problems = opened.problems();
        opened.snapshot().close();
        return monitor;
    }

    private String values() {
        try (Result result = session.run("t[, .(v)]")) {
            Snapshot rows = requireNonNull(result.snapshot());
            return Arrays.stream(rows.cells(0, 0, (int) rows.table().rows(), ZoneOffset.UTC))
                    .map(cell -> cell == null ? "NA" : cell)
                    .collect(joining(" "));
        }
    }

    private String written() {
        try (Snapshot rows = session.snapshot("t").orElseThrow()) {
            AmountStyle style = requireNonNull(
                    rows.table().column(rows.table().position("v")).type().style());
            return Arrays.stream(values().split(" ", -1))
                    .map(value -> value.equals("NA") ? value : style.write(value))
                    .collect(joining("|"));
        }
    }
}
