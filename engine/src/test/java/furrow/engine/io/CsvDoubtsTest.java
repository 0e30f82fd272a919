package furrow.engine.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Delimited text that can be read in more than one way. A tilde parts the lines. */
class CsvDoubtsTest extends ImportFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            sym,1,2,3 ~ A,5,2,7 ~ B,1,4,4                      | sym
            sym,1,2,3 ~ A,1,2,3 ~ B,4,5,6                      | sym
            g,1,2,3 ~ a,5,2,7 ~ b,1,4,4                        | g
            shop,307,101 ~ North,5,2 ~ South,1,4               | shop
            fruit,10,20,30 ~ apple,5,2,7 ~ fig,1,4,4           | fruit
            Venue,0.25,0.5 ~ XNYS,5.5,2 ~ XLON,1,4             | Venue
            country,2024 ~ France,5 ~ Peru,1                   | country
            Land,2024,2023,2022 ~ Peru,5,2,7                   | Land
            name,2023,2024 ~ y,2020,2021 ~ z,2022,2019         | name
            1990,2000 ~ 5,2 ~ 1,4                              | 1990
            0,1,2 ~ 5,2,7 ~ 1,4,4                              | 0
            0,1 ~ 0.5,0.25 ~ 1.5,2.5                           | 0
            ,0,1 ~ 0,5,2 ~ 1,1,4                               | V1
            "k","7","3" ~ "a",5,2 ~ "b",1,4                    | k
            Tenor,1,2,5 ~ Bund,1.5,1.7,2.0 ~ Gilt,3.5,3.7,4.0  | Tenor
            Key,Values,, ~ sym,2023,2024,2025 ~ A,5,2,7        | sym
            Sales,,, ~ sym,1,2,3 ~ A,5,2,7 ~ B,1,4,4           | sym
            """)
    void numbersCanBeAHeader(String lines, String firstName) {
        Result result = read(text(lines));
        assertThat(result.settings()).containsEntry("header", "yes");
        assertThat(result.names().getFirst()).isEqualTo(firstName);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1,2,3 ~ 4,5,6 ~ 7,8,9                              | false
            1,2,3 ~ 5,2,7 ~ 1,4,4                              | true
            A,1,2,3 ~ B,5,2,7 ~ C,1,4,4                        | true
            a,1,2,3 ~ b,5,2,7 ~ a,1,4,4                        | false
            USA,10,20 ~ France,5,9 ~ Peru,1,4                  | false
            Ann,1950,2001 ~ Bob,1961,2019 ~ Cy,1970,           | false
            alice,30,170 ~ bob,25,180                          | false
            Brand,2023 ~ Acme,5 ~ Zed,1                        | true
            """)
    void aFirstRowLikeTheOthersIsKept(String lines, boolean doubtful) {
        Result result = read(text(lines));
        assertThat(result.settings()).containsEntry("header", "no");
        assertThat(result.problems().stream()
                        .anyMatch(problem -> problem.reason().contains("header = TRUE")))
                .isEqualTo(doubtful);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            x,k ~ 1,a ~ "2,3",b ~ "1,4",c                      | text    | 2,3
            x,k ~ "10,12",a ~ "11,15",b                        | text    | 11,15
            x,k ~ 7,a ~ "3,12",b ~ "1,234",c                   | text    | 3,12
            x;k ~ 1;0.5 ~ 2,3;1.5                              | text    | 2,3
            x;k ~ 1;a ~ 2,3;b                                  | double  | 2.3
            x;k ~ 1,05;0.5 ~ 2,3;1.5                           | double  | 2.3
            x,k ~ "12,50",a ~ "3,99",b                         | double  | 3.99
            x,k ~ "21,5",a ~ "9,8",b ~ "19,1",c                | double  | 9.8
            x,k ~ "1.234,5",a ~ "2,3",b                        | double  | 2.3
            x,k ~ 1,"0,05" ~ "2,3","1,5"                       | double  | 2.3
            x,k ~ 1,a ~ "2,300",b                              | integer | 2300
            """)
    void aCommaIsADecimalMarkOnlyIfSomethingShowsIt(String lines, String type, String second) {
        Result result = read(text(lines));
        assertThat(result.types().getFirst()).isEqualTo(type);
        assertThat(result.columns().getFirst().get(1)).isEqualTo(second);
        assertThat(result.problems()).hasSize(type.equals("text") ? 1 : 0);
        assertThat(result.problems()).allMatch(problem -> problem.reason().contains("dec = \",\""));
        assertThat(read(text(lines), "dec", ",").types().getFirst()).isEqualTo("double");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            16-07-88         | dmy | 1988-07-16
            07-16-88         | mdy | 1988-07-16
            88-07-16         | ymd | 1988-07-16
            25/01/14         | ymd | 2025-01-14
            25.1.4           | ymd | 2025-01-04
            24-Mar-07        | ymd | 2024-03-07
            1.2.24           | dmy | 2024-02-01
            01-02-03 4:05 PM | mdy | 2003-01-02T16:05:00
            2024/3/7         | dmy | 2024-03-07
            """)
    void theOrderOfDatesIsObeyed(String cell, String order, String value) {
        assertThat(read("day,n\n" + cell + ",1\n", "date.order", order)
                        .columns()
                        .getFirst())
                .containsExactly(value);
    }

    @Test
    void aTypeThatIsAskedForIsGivenOrRefused() {
        assertThat(read("day\n20250114\n", "colClasses", "Date").csv()).isEqualTo("day\n2025-01-14\n");
        assertThat(read("day\n140125\n01022025\n", "colClasses", "Date", "date.order", "dmy")
                        .csv())
                .isEqualTo("day\n2025-01-14\n2025-02-01\n");
        assertThat(read("a,b\n1,2\n3,4,1.50\n", "colClasses", "character").types())
                .containsOnly("text");
        assertThatThrownBy(() -> read("day,n\n01/02/2024,1\n", "colClasses", "day=Date"))
                .hasMessageContainingAll("`day`", "01/02/2024", "date.order");
        assertThatThrownBy(() -> read("x\tk\n1.5\ta\n2,5\tb\n", "colClasses", "x=numeric"))
                .hasMessageContainingAll("`x`", "2,5");
    }

    @Test
    void anArgumentThatCannotApplyIsNotPassedOver() {
        assertThatThrownBy(() -> read("a,b\n1,2\n", "sheet", "2")).hasMessageContaining("`sheet` is for workbooks");
        assertThatThrownBy(() -> read("{\"a\": 1}", "sheet", "2")).hasMessageContaining("`sheet` is for workbooks");
        assertThat(read("day,n\n4/25/2025,1\n", "date.order", "dmy").problems())
                .singleElement()
                .matches(problem -> problem.reason().contains("date.order"));
        assertThat(read("\uFEFFa,b\né,2\n", "encoding", "Latin-1").problems())
                .singleElement()
                .matches(problem -> problem.reason().contains("byte-order mark"));
    }

    @Test
    void aCellThatSwallowsRowsIsAProblem() {
        for (String lineEnd : new String[] {"\n", "\r\n", "\r"}) {
            for (int rows : new int[] {1, 5000}) {
                String text = "id,size,n\n1,M8,2\n2,\"big,3\n" + "3,M6,1\n".repeat(rows) + "4,12\",5\n5,M4,1\n";
                useChunksOf(1000);
                assertThat(read(text.replace("\n", lineEnd)).problems())
                        .singleElement()
                        .matches(problem ->
                                problem.line() == 3 && problem.reason().contains((rows + 1) + " lines"));
                assertThat(read(text, "quote", "").columns().getFirst()).hasSize(rows + 4);
            }
        }
        assertThat(read("id,memo,n\n1,\"Dear Kim,\n\nthanks, and\nregards\",2\n")
                        .problems())
                .isEmpty();
    }

    @Test
    void aWordAboveAllValuesOfItsColumnIsNamed() {
        assertThat(read("id,px\n1,\n2,#DIV/0!\n3,1.5\n4,2\n").problems())
                .extracting(Problem::line, Problem::column, Problem::text)
                .containsExactly(tuple(3L, "px", "#DIV/0!"));
    }

    @Test
    void aDecimalCommaThatNothingShowsOrDeniesIsAProblem() {
        String text = "id\tx\n1\t1\n2\t2,3\n";
        assertThat(read(text).columns().get(1)).containsExactly("1", "2.3");
        assertThat(read(text).problems()).extracting(Problem::column).containsExactly("x");
        assertThat(read(text, "dec", ".").columns().get(1)).containsExactly("1", "2,3");
    }

    private static String text(String lines) {
        return lines.replace(" ~ ", "\n") + "\n";
    }
}
