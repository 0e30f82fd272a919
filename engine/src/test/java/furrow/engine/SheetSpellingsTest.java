package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.io.ImportOptions;
import furrow.engine.syntax.Lexer;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;

/** Sheets as people type them. */
class SheetSpellingsTest extends InSession {
    private List<String> problems = List.of();

    @Test
    void valuesTypedAsTextJoinTheirColumn() throws IOException {
        Path file = sheet(
                List.of("item", "point", "comma", "day", "time"),
                List.of(" nut ", "1,234.5", 2, "25.03.2024", "1:20:28.5 PM"),
                List.of("007", 3, "1234,5", LocalDate.of(2024, 3, 7), "n/a"),
                List.of("NA", "(4)", "-", "1 Apr 2024", "09:00"));
        assertThat(read(file, Map.of())).isEqualTo("""
                item,point,comma,day,time
                nut,1234.5,2,2024-03-25,13:20:28.500
                007,3,1234.5,2024-03-07,
                NA,-4,,2024-04-01,09:00:00""");
        assertThat(problems)
                .filteredOn(problem -> problem.contains("were read as"))
                .hasSize(4);
        assertThat(problems).hasSize(5).anyMatch(problem -> problem.matches("2 item .*outer spaces.*strip.white.*"));
        assertThat(read(file, Map.of("colClasses", List.of("character"), "strip.white", List.of("FALSE"))))
                .contains("\" nut \",\"1,234.5\",2,25.03.2024");
        assertThat(problems).isEmpty();
    }

    @Test
    void ambiguousTextsStayTextUntilTheUserChooses() throws IOException {
        Path file = sheet(List.of("n", "day"), List.of("1,500", "01/02/2024"), List.of(7, "03/04/2024"));
        assertThat(read(file, Map.of())).isEqualTo("n,day\n\"1,500\",01/02/2024\n7,03/04/2024");
        assertThat(problems).hasSize(2);
        assertThat(problems.getFirst()).startsWith("2 day 01/02/2024").contains("date.order =");
        assertThat(problems.getLast()).startsWith("2 n 1,500").contains("dec =");
        assertThat(read(file, Map.of("dec", List.of("."), "date.order", List.of("mdy"))))
                .isEqualTo("n,day\n1500,2024-01-02\n7,2024-03-04");
    }

    @Test
    void aWordAboveNumbersIsNamed() throws IOException {
        assertThat(read(sheet(List.of("k", "n"), List.of(1, "soon"), List.of(2, 5)), Map.of()))
                .isEqualTo("k,n\n1,soon\n2,5");
        assertThat(problems).singleElement().asString().startsWith("2 n soon");
    }

    @Test
    void groupTitlesAreSkippedAndATotalIsSetAside() throws IOException {
        Path file = sheet(
                List.of("Details", "", "Values"),
                List.of("item", "bin", "qty", "price"),
                List.of("nut", "a", 1, 2),
                List.of("Total", "", 1, 2));
        assertThat(read(file, Map.of())).isEqualTo("item,bin,qty,price\nnut,a,1,2");
        assertThat(problems.getLast()).startsWith("4  Total").contains("was set aside");
        assertThat(read(file, ImportOptions.LITERAL)).isEqualTo("item,bin,qty,price\nnut,a,1,2\nTotal,,1,2");
        assertThat(problems).hasSize(2);
        assertThat(problems.getFirst()).startsWith("1  Details, Values").contains("was skipped");
        assertThat(problems.getLast()).startsWith("4  Total").contains("looks like a total");
    }

    @Test
    void aRowOfUnitsIsReportedWithTheWayToLeaveItOut() throws IOException {
        Path sheet = sheet(
                List.of("item", "qty", "price"), List.of("", "-", "$"), List.of("nut", 1, 2), List.of("cap", 3, 4));
        Path text = Files.writeString(folder.resolve("units.csv"), "item,qty,price\n,-,$\nnut,1,2\ncap,3,4\n");
        for (Path file : List.of(sheet, text)) {
            read(file, Map.of("set.aside", List.of("FALSE")));
            assertThat(problems).anyMatch(problem -> problem.matches("2 .*units.*skip = 2 with header = FALSE.*"));
            assertThat(read(file, Map.of("skip", List.of("2"), "header", List.of("FALSE"))))
                    .isEqualTo("V1,V2,V3\nnut,1,2\ncap,3,4");
        }
    }

    @Test
    void exportedTextComesBackAsTextWhateverItLooksLike() {
        Path file = folder.resolve("out.xlsx");
        session.run(
                        "fwrite(data.table(a = c('12', '1.50'), b = c('2024-03-07', 'NA'), c = c(' x ', '=1+1'), d = 'NA'), "
                                + Lexer.quoteText(file.toString()) + ")")
                .close();
        assertThat(read(file, Map.of())).contains("1.50").contains(" x ").contains("=1+1");
        assertThat(Sessions.csv(session, "unique(sapply(x, class))")).isEqualTo("V1\ncharacter");
        assertThat(problems).isEmpty();
    }

    @Test
    void numbersAndDatesCanBeAHeader() throws IOException {
        assertThat(read(sheet(List.of("land", 2023, 2024), List.of("Peru", 5, 2), List.of("Chad", 1, 4)), Map.of()))
                .isEqualTo("land,2023,2024\nPeru,5,2\nChad,1,4");
        assertThat(read(sheet(List.of("k", LocalDate.of(2024, 3, 7)), List.of("a", 5)), Map.of()))
                .isEqualTo("k,2024-03-07\na,5");
        assertThat(read(sheet(List.of("Stock"), List.of("k", "n"), List.of("a", 5)), Map.of()))
                .isEqualTo("k,n\na,5");
    }

    @Test
    void tickedOptionsAndDashedDatesWaitForTheUsersWord() throws IOException {
        Path file = sheet(List.of("ticks", "born"), List.of(1, "16-07-88"), List.of("2,3", "01-02-03"));
        assertThat(read(file, Map.of())).isEqualTo("ticks,born\n1,16-07-88\n\"2,3\",01-02-03");
        assertThat(read(file, Map.of("dec", List.of(","), "date.order", List.of("dmy"))))
                .isEqualTo("ticks,born\n1,1988-07-16\n2.3,2003-02-01");
    }

    @Test
    void theWorkbooksOfAFolderAreSettledTogether() throws IOException {
        Path books = Files.createDirectory(folder.resolve("books"));
        Files.move(sheet(List.of("day", "n"), List.of("03/04/2025", 1)), books.resolve("a.xlsx"));
        Files.move(sheet(List.of("day", "n"), List.of("25/04/2025", 2.5)), books.resolve("b.xlsx"));
        assertThat(read(books, Map.of())).isEqualTo("day,n\n2025-04-03,1\n2025-04-25,2.5");
    }

    @Test
    void rowsAndCellsWithoutAnAddressFollowTheOneBefore() throws IOException {
        Path file = withRows("""
   <row r="3"><c><v>1</v></c><c r="C3"><v>3</v></c><c><v>4</v></c></row>
   <row><c r="B4"><v>2</v></c><c><v>3</v></c><c/></row>
   <row r="9"><c><v>1</v></c><c/><c><v>3</v></c></row>""");
        assertThat(read(file, Map.of("header", List.of("FALSE")))).isEqualTo("V1,V2,V3,V4\n1,,3,4\n,2,3,\n1,,3,");
    }

    @Test
    void aFormulaWithoutASavedValueIsAProblem() throws IOException {
        Path file = withRows("""
   <row r="1"><c r="A1"><v>1</v></c><c r="B1"><v>1</v></c><c r="C1" t="str"><f>""</f><v></v></c></row>
   <row r="2"><c r="A2"><v>2</v></c><c r="B2"><f>A2*2</f><v></v></c></row>""");
        read(file, Map.of("header", List.of("FALSE")));
        assertThat(problems).singleElement().asString().startsWith("2 V2 =A2*2");
    }

    @Test
    void anExportedTableComesBackWithAllItsRowsAndItsNames() {
        String table = "data.table(` a ` = c(NA, 1, NA, 2, NA), b = c(NA, 'x', NA, NA, NA))";
        for (String name : List.of("out.xlsx", "out.csv")) {
            Path file = folder.resolve(name);
            session.run("fwrite(" + table + ", " + Lexer.quoteText(file.toString()) + ")")
                    .close();
            assertThat(read(file, Map.of())).isEqualTo(Sessions.csv(session, table));
        }
    }

    /** A workbook whose sheet has this XML for its rows. */
    private Path withRows(String rows) throws IOException {
        Path file = sheet(List.of(1));
        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            Path xml = zip.getPath("xl/worksheets/sheet1.xml");
            Files.writeString(xml, Files.readString(xml).replaceFirst("<row.*</row>", rows));
        }
        return file;
    }

    private String read(Path file, Map<String, List<String>> options) {
        Opened opened = session.open(file, ImportOptions.of(options), "x", new Monitor(""), Snapshot::close);
        opened.snapshot().close();
        problems = opened.problems().stream()
                .map(problem -> problem.line() + " " + problem.column() + " " + problem.text() + " " + problem.reason())
                .toList();
        return Sessions.csv(session, "x");
    }

    /** An empty text stands for no cell. */
    private Path sheet(List<?>... rows) throws IOException {
        Path file = folder.resolve("book.xlsx");
        try (OutputStream out = Files.newOutputStream(file);
                Workbook book = new Workbook(out, "Test", "1.0")) {
            Worksheet sheet = book.newWorksheet("Stock");
            for (int row = 0; row < rows.length; row++) {
                for (int column = 0; column < rows[row].size(); column++) {
                    Object value = rows[row].get(column);
                    if (value instanceof Number number) {
                        sheet.value(row, column, number);
                    } else if (value instanceof LocalDate date) {
                        sheet.value(row, column, date);
                        sheet.style(row, column).format("d/m/yy").set();
                    } else if (!value.equals("")) {
                        sheet.value(row, column, value.toString());
                    }
                }
            }
        }
        return file;
    }
}
