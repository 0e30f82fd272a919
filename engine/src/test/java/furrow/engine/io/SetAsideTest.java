package furrow.engine.io;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows that stand in a table without being its data. A tilde parts the lines. */
class SetAsideTest extends ImportFixture {
    private static final String HEADER = "item,n,cost";
    private static final String ROWS = "bolt,4,0.5 ~ nut,6,2.25";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ROWS ~ Total,10,2.75                                  | 4
            ROWS ~ Grand total:,10,1.375                          | 4
            ROWS ~ Summe,,2.8                                     | 4
            ROWS ~ ,10,2.75                                       | 4
            ROWS ~ ----,--,---- ~ Total,10,2.75 ~  ~ Source: us   | 4 5 7
            ROWS ~ *** end of report ***                          | 4
            ROWS ~ Notes:,, ~ 1. Costs are provisional,,          | 4 5
            ROWS ~  ~ Counted by the night shift                  | 5
            ROWS ~ Records:,2                                     | 4
            ,pcs,EUR ~ ROWS                                       | 2
            <chr>,<int>,<dbl> ~ ROWS                              | 2
            bolt,4,0.5 ~ HEADER ~ nut,6,2.25 ~ HEADER             | 3 5
            ,,[kg] ~ bolt,4,0.5 ~ (1 row) ~ HEADER ~ ,,[kg] ~ nut,6,2.25 ~ (1 row) | 2 4 5 6 8
            """)
    void whatIsNoDataIsListedAndCanBeKept(String body, String lines) {
        String text = text(HEADER + " ~ " + body.replace("ROWS", ROWS).replace("HEADER", HEADER));
        for (int bytes : new int[] {5, 1000}) {
            useChunksOf(bytes);
            Result result = read(text);
            assertThat(result.csv()).isEqualTo(text(HEADER + " ~ " + ROWS));
            assertThat(result.types()).containsExactly("text", "integer", "double");
            assertThat(result.problems())
                    .allMatch(SetAsideTest::listsAside)
                    .map(problem -> "" + problem.line())
                    .containsExactly(lines.split(" ", -1));
        }
        assertThat(read(text, "set.aside", "FALSE").columns().getFirst()).hasSize(2 + lines.split(" ", -1).length);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "firm,n ~ BP,1 ~ Shell,2 ~ Total,5",
                "firm,n,land ~ Shell,2,NL ~ BP,3,UK ~ Total,5,FR",
                "fund,n,price ~ Growth,10,150.25 ~ Bonds,10,20.1 ~ Total Stock Market,20,240.1",
                "school,pupils,staff ~ Oak Hill,200,10 ~ St Mary,310,15 ~ All Saints,450,25",
                "item,n ~ Soap,1 ~ Colgate Total,1",
                "town,people,rank ~ Izmir,2900,1 ~ Manisa,720,2 ~ Soma,110,3",
                "id,firm,n ~ 1,BP,4 ~ 2,Shell,9 ~ 3,Total,5",
                "k,n ~ a,1 ~ b,1 ~ c,2 ~ d,4 ~ ,8",
                "ph,nitrate ~ <7,<0.1 ~ 7.1,0.4 ~ 7.3,0.5",
                "id,kg,cost ~ ,pending,n.d. ~ 2,3.5,12 ~ 3,4.5,15",
                "from,to ~ text,json ~ image,png ~ audio,wav",
                "from,to ~ varchar,text ~ NUMBER,numeric ~ CLOB,longtext",
                "k,a,b ~ x,1,1 ~ y,2,2 ~ z,3,3",
                "k,n ~ x,1 ~ y,2 ~ ,3",
                "k,n ~ x,0 ~ y,0 ~ Total,0",
                "name,score ~ Ann,absent ~ Bo,3 ~ Cy,4",
                "grade,size ~ A,L ~ B,38 ~ C,40",
                "size ~ m ~ 38 ~ 40",
                "land,n,m ~ Peru,1,2 ~ Chad,3,4 ~ Democratic Republic of the Congo,,",
                "land,n ~ Peru,1 ~ Chad,3 ~ Papua New Guinea",
                "film,year ~ Up,2009 ~ Heat,1995 ~ End of Days, ~ End,",
                "id,n,m ~ 1,2,3 ~ 4,5,6 ~ 7",
                "id,n,m ~ 1,2,3 ~ 4,5,6 ~ X7,8",
                "id,memo ~ 1,a ~ 2,b ~ 3,Source: unknown",
                "memo,n ~ Note: a, ~ b,1 ~ Note: c,",
                "yes,no ~ no,no ~ yes,no ~ no,yes",
                "a,b ~ ,x ~ ,Source: y ~ ,z"
            })
    void aRowThatMayBeDataStays(String lines) {
        Result result = read(text(lines));
        assertThat(result.problems()).noneMatch(SetAsideTest::listsAside);
        assertThat(result.csv())
                .isEqualTo(read(text(lines), "set.aside", "FALSE").csv());
    }

    @Test
    void theLinesOfAQuotedCellAreNoFooters() {
        assertThat(read("id,memo\n1,a\n2,\"x\nid,memo\n\nSource: y\n\"\n")
                        .columns()
                        .get(1))
                .containsExactly("a", "x\nid,memo\n\nSource: y\n");
    }

    @Test
    void aTotalIsJudgedByAllRowsAndColumns() {
        useChunksOf(500);
        String rows = "day;n;eur\n" + "25.01.2025;1;1.000,10\n".repeat(5000);
        assertThat(read(rows + "Summe;5000;5.000.500,00\n", "select", "day").types())
                .containsExactly("date");
        Result unequal = read(rows + "Summe;7;1,00\n");
        assertThat(unequal.types()).containsExactly("date", "integer", "double");
        assertThat(unequal.problems())
                .singleElement()
                .matches(problem -> problem.line() == 5002 && problem.reason().contains("differs"));
        assertThat(read(rows + "Summe;5000;\n", "nrows", "5000").problems()).isEmpty();
        assertThat(read("k,v\na,\"$1,200.50\"\nb,$3.00\nTotal,\"$1,203.50\"\n")
                        .columns()
                        .getFirst())
                .containsExactly("a", "b");
    }

    @Test
    void aSumThatIsBeyondChanceShowsATotal() {
        String rows = "k,n,a,b,c\nx,121,1,5,2\ny,202,3,6,2\n";
        assertThat(read(rows + "Total,323,2,5.5,2\n").csv()).isEqualTo(rows);
        assertThat(read(rows + "All regions,323,2,5.5,2\n").csv()).isEqualTo(rows);
        assertThat(read("lines,file\n121,a\n202,b\n323,total\n").csv()).isEqualTo("lines,file\n121,a\n202,b\n");
        assertThat(read("a,b\nvarchar,varchar\nx,y\nz,w\n").csv()).isEqualTo("a,b\nx,y\nz,w\n");
    }

    @Test
    void eachFileOfAFolderHasItsOwnFooter() throws IOException {
        Path files = Files.createDirectory(folder.resolve("reports"));
        Files.writeString(files.resolve("a.csv"), "k,n\na,1\nSource: us,\n");
        Files.writeString(files.resolve("b.csv"), "k,n\nb,2\nc,3\nAll sites,5\n");
        Files.writeString(files.resolve("c.csv"), "k,n\nd,4\n");
        assertThat(read(files).csv()).isEqualTo("k,n\na,1\nb,2\nc,3\nd,4\n");
    }

    private static boolean listsAside(Problem problem) {
        return problem.reason().endsWith("was set aside; set.aside = FALSE keeps it");
    }

    private static String text(String lines) {
        return lines.replace(" ~ ", "\n") + "\n";
    }
}
