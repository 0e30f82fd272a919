package furrow.engine.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Workbooks as programs other than Excel write them. All here are strict, and have only the parts that they need. */
class WorkbooksTest extends ImportFixture {
    private static final String LINKS = "http://purl.oclc.org/ooxml/officeDocument/relationships";
    private static final String MAIN = " xmlns='http://purl.oclc.org/ooxml/spreadsheetml/main' xmlns:r='" + LINKS + "'";

    private final Map<String, String> parts = new LinkedHashMap<>();
    private final StringBuilder sheets = new StringBuilder();
    private final StringBuilder links = new StringBuilder();
    private String properties = "";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            14             | d | 2024-03-01                      | 2024-03-01
            14             | d | 2024-03-01T00:00:00.000Z        | 2024-03-01
            0              | d | 1850-01-05                      | 1850-01-05
            22             | d | 2024-03-01T13:20:28.49999999850 | 2024-03-01T13:20:28.500
            22             | d | 2024-03-01T13:20:00+02:00       | 2024-03-01T11:20:00Z
            21             | d | 13:20:00                        | 13:20:00
            21             | d | 1899-12-30T13:20:00             | 13:20:00
            46             | d | PT30H                           | 108000
            14             | d | 2024-02-30                      | 2024-02-30
            14             | n | 59                              | 1900-02-28
            22             | n | 45351.9999999999                | 2024-03-01T00:00:00
            27             | n | 45352                           | 2024-03-01
            58             | n | 45352                           | 2024-03-01
            55             | n | 45352                           | 2024-03-01
            55             | n | 0.75                            | 18:00:00
            77             | n | 45352.5                         | 2024-03-01T12:00:00
            [$-411]ggge"年" | n | 45352                           | 2024-03-01
            yyyy"년" m"월"   | n | 45352                           | 2024-03-01
            G/標準           | n | 45352                           | 45352
            0.00E+00       | n | 45352                           | 45352
            """)
    void aCellIsWhatItsTypeAndFormatSay(String format, String type, String saved, String value) throws IOException {
        assertThat(read(formatted(format, type, saved)).columns().getFirst()).containsExactly(value);
    }

    @Test
    void daysMayCountFrom1904() throws IOException {
        properties = "<workbookPr date1904='1'/>";
        assertThat(read(formatted("14", "n", "43890")).csv()).isEqualTo("x\n2024-03-01\n");
    }

    @Test
    void aTextIsItsRunsWithoutTheirReading() throws IOException {
        String text = "<r><t>東</t></r>\n<r><t>京</t></r><rPh><t>トウキョウ</t></rPh>";
        parts.put("xl/sharedStrings.xml", "<sst" + MAIN + "><si>" + text + "</si></sst>");
        sheet(
                "S",
                "",
                rows("town") + "<row><c t='s'><v>0</v></c></row><row><c t='inlineStr'><is>" + text + "</is></c></row>");
        assertThat(read(book()).csv()).isEqualTo("town\n東京\n東京\n");
    }

    @Test
    void theFirstVisibleTableIsReadAndTheOthersAreOffered() throws IOException {
        sheet("Lookup", "hidden", rows("code,name", "1,old"));
        sheets.append("<sheet name='Chart' r:id='chart'/>");
        links.append("<Relationship Id='chart' Type='" + LINKS + "/chartsheet' Target='chartsheets/sheet1.xml'/>");
        sheet("Blank", "", "");
        sheet("Front", "", rows("Sales", "", "As they stood at the end of March", "Date:,today"));
        sheet("Contents", "", rows("Table 1,Orders", "Table 2,Returns"));
        sheet("Orders", "", rows("id,n", "1,5"));
        Path file = book();
        Result result = read(file);
        assertThat(result.csv()).isEqualTo("id,n\n1,5\n");
        assertThat(new Parts(result.settings()).all())
                .extracting(part -> part.name() + (part.hidden() ? " hidden" : "") + (part.read() ? " read" : ""))
                .containsExactly("Lookup hidden", "Front", "Contents", "Orders read");
        assertThat(result.problems()).singleElement().matches(new Parts(result.settings())::covers);
        assertThat(read(file, "sheet", "6").problems()).isEmpty();
        assertThat(literally(file)).containsExactly("1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id,n          | id
            name;Ann;Bo   | name
            n;1;;2        | n
            Report;;Draft | other
            """)
    void aNarrowOrRowlessTableIsNotPassedOver(String first, String name) throws IOException {
        sheet("First", "", rows(first.split(";", -1)));
        sheet("Second", "", rows("other,n", "1,5"));
        assertThat(read(book()).names()).startsWith(name);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            item,qty;nut,1;cap,2;Total,3                                         | nut cap
            item,qty;nut,1;cap,2;;Total,3;;Source: the warehouse count           | nut cap
            item,qty;nut,1;cap,2;Total,7                                         | nut cap Total
            item,qty;,-;nut,1;cap,2                                              | nut cap
            item,qty;nut,1;item,qty;cap,2                                        | nut cap
            item,qty,weight;,pcs,kg;nut,1,2;cap,2,3                              | nut cap
            Stock;;Author,Kim;Period,March;;item,qty,weight;nut,1,2;cap,2,3      | nut cap
            """)
    void rowsAroundATableAreSetAsideAsInDelimitedText(String lines, String items) throws IOException {
        sheet("S", "", rows(lines.split(";", -1)));
        Result result = read(book());
        assertThat(result.columns().getFirst()).containsExactly(items.split(" ", 0));
        assertThat(result.types()).startsWith("text", "integer");
        assertThat(result.problems()).isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.200,50 € | 1.25  | 1200.5     | 1.25
            1.200,50 € | 1.234 | 1.200,50 € | 1.234
            2.500 €    | 1.25  | 2.500 €    | 1.25
            2 €        | 1.234 | 2          | 1.234
            $1,200.50  | 1.234 | 1200.5     | 1.234
            """)
    void aNumberAmongAmountsKeepsItsValue(String amount, String number, String first, String second)
            throws IOException {
        sheet("S", "", rows("cost") + "<row><c t='str'><v>" + amount + "</v></c></row>" + rows(number));
        assertThat(read(book()).columns().getFirst()).containsExactly(first, second);
    }

    @Test
    void aTotalBelowManyRowsIsSetAsideWhateverNrowsSays() throws IOException {
        sheet("S", "", rows("item,qty") + rows("nut,2").repeat(300) + rows("Total,600"));
        Path file = book();
        assertThat(read(file).columns().getFirst()).hasSize(300).containsOnly("nut");
        assertThat(read(file, "nrows", "290").columns().getFirst()).hasSize(290);
        assertThat(read(file, "nrows", "301").columns().getFirst()).hasSize(300);
        assertThat(literally(file)).hasSize(301);
    }

    @Test
    void aLiteralReadingLeavesRegionalDatesAsNumbers() throws IOException {
        assertThat(literally(formatted("31", "n", "45352"))).containsExactly("45352");
    }

    @Test
    void aSheetOfAWorkbookInAnArchiveIsNamedAfterItsFile() throws IOException {
        sheet("North", "", rows("n", "1"));
        sheet("South", "", rows("n", "2"));
        byte[] book = Files.readAllBytes(book());
        Path file = zip("both.zip", Map.of("a.xlsx", book, "b.csv", new byte[] {'n'}));
        List<Parts.Part> offered = new Parts(read(file, "sheet", "a.xlsx").settings()).all();
        assertThat(offered.get(1).choice()).containsExactly("a.xlsx", "South");
        assertThat(read(file, "sheet", "a.xlsx|South").csv()).isEqualTo("n\n2\n");
    }

    @Test
    void aValueThatWasNeverCalculatedOrIsNoNumberIsAProblem() throws IOException {
        properties = "<calcPr fullCalcOnLoad='1'/>";
        sheet("Zeros", "", rows("a,b") + "<row><c><v>NaN</v></c><c><f>A2*2</f><v>0</v></c></row>");
        sheet(
                "Real",
                "",
                rows("a,b")
                        + "<row><c><f>1+1</f><v>2</v></c><c><f>1-1</f><v>0</v></c><c t='str'><f>T(0)</f><v/></c></row>");
        sheet("Beside", "", rows("a") + "<row><c><v>1</v></c><c><f>A2</f></c></row>");
        sheet("Only", "", "<row><c><f>1+1</f></c></row>");
        Path file = book();
        assertThat(read(file, "sheet", "Zeros").problems())
                .extracting(Problem::text)
                .containsExactly("NaN", "=A2*2");
        assertThat(read(file, "sheet", "Real").problems()).isEmpty();
        assertThat(read(file, "sheet", "Beside").problems())
                .extracting(Problem::text)
                .containsExactly("=A2");
        assertThatThrownBy(() -> read(file, "sheet", "Only")).hasMessageContaining("saved without their values");
    }

    @ParameterizedTest
    @CsvSource({"word/document.xml, not a workbook", "xl/workbook.bin, .xlsb"})
    void otherOfficeFilesAreRefusedByName(String main, String cause) throws IOException {
        parts.put(
                "_rels/.rels",
                "<Relationships><Relationship Id='a' Type='" + LINKS + "/officeDocument' Target='" + main
                        + "'/></Relationships>");
        parts.put(main, "<document/>");
        assertThatThrownBy(() -> read(book())).hasMessageContaining(cause).hasMessageNotContaining("damaged");
    }

    private List<String> literally(Path file) {
        return with(
                file,
                ImportOptions.of(ImportOptions.LITERAL),
                (read, _) -> texts(read.table().column(0)));
    }

    private Path formatted(String format, String type, String saved) throws IOException {
        boolean builtIn = format.matches("\\d+");
        // A conditional format may use the same number for another.
        parts.put(
                "xl/styles.xml",
                "<styleSheet" + MAIN + "><numFmts><numFmt numFmtId='164' formatCode='" + format + "'/></numFmts>"
                        + "<cellXfs><xf/><xf numFmtId='" + (builtIn ? format : "164") + "'/></cellXfs>"
                        + "<dxfs><dxf><numFmt numFmtId='164' formatCode='h:mm'/></dxf></dxfs></styleSheet>");
        sheet("S", "", rows("x") + "<row><c s='1' t='" + type + "'><v>" + saved + "</v></c></row>");
        return book();
    }

    /** Takes lines whose cells are parted by commas. */
    private static String rows(String... lines) {
        return Stream.of(lines)
                .map(line -> Stream.of(line.split(",", -1))
                        .map(cell -> cell.isEmpty()
                                ? "<c/>"
                                : (cell.matches("-?[\\d.]+") ? "<c>" : "<c t='str'>") + "<v>" + cell + "</v></c>")
                        .collect(Collectors.joining("", "<row>", "</row>")))
                .collect(Collectors.joining());
    }

    private void sheet(String name, String state, String rows) {
        sheets.append("<sheet name='" + name + "' state='" + state + "' r:id='" + name + "'/>");
        links.append(
                "<Relationship Id='" + name + "' Type='" + LINKS + "/worksheet' Target='../xl/" + name + ".xml'/>");
        parts.put("xl/" + name + ".xml", "<worksheet" + MAIN + "><sheetData>" + rows + "</sheetData></worksheet>");
    }

    private Path book() throws IOException {
        parts.put("[Content_Types].xml", "<Types/>");
        parts.put(
                "xl/workbook.xml",
                "<workbook" + MAIN + ">" + properties + "<sheets>" + sheets + "</sheets></workbook>");
        parts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
        Map<String, byte[]> files = new LinkedHashMap<>();
        parts.forEach((name, xml) -> files.put(name, xml.getBytes(StandardCharsets.UTF_8)));
        return zip("book.xlsx", files);
    }

    private Path zip(String name, Map<String, byte[]> files) throws IOException {
        Path file = folder.resolve(name);
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, byte[]> part : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue());
            }
        }
        return file;
    }
}
