package furrow.app.editing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellBlockTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a                    | [[a]]
            a;                   | [[a]]
            a;;b;                | [[a], [null], [b]]
            ;                    | [[null]]
            a>;>b                | [[a, null], [null, b]]
            a>                   | [[a, null]]
            "a>b;c">""           | [[a>b;c, ]]
            "say ""hi""\">5" nail | [[say "hi", 5" nail]]
            "open>"so" it goes   | [["open, "so" it goes]]
            """)
    void tabsAndLineEndsPartCellsUnlessTheyAreInQuotes(String clipboard, String cells) {
        for (String lineEnd : List.of("\n", "\r\n", "\r")) {
            String parsed = CellBlock.parse(clipboard.replace(">", "\t").replace(";", lineEnd))
                    .lines()
                    .toString();
            assertThat(parsed.replace("\t", ">").replace(lineEnd, ";")).isEqualTo(cells);
        }
    }
}
