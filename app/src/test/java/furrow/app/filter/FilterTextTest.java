package furrow.app.filter;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.Session;
import furrow.engine.Settings;
import furrow.engine.Snapshot;
import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilterTextTest {
    private static final ZoneId ZONE = ZoneId.of("America/New_York");
    private static final String ROWS = """
            id,s,n,x,d,ts,t,ok
            1,ORCA,5,1.5,2023-12-31,2024-03-04T14:30:00Z,09:30:00,TRUE
            2,orca pod,10,-2,2024-03-04,2024-03-04T14:30:59.5Z,09:30:30,FALSE
            3,a.c (x),20,1000.25,2024-03-13,2024-03-05T04:59:59Z,16:00:00,TRUE
            4,"NA",1000,0.5,2024-04-01,2024-03-05T21:00:00Z,23:59:30,FALSE
            5,,,,,,,
            """;

    private Session session;
    private Snapshot rows;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        session = new Session(
                Settings.defaults().withCacheFolder(folder.resolve("cache")).withZone(ZONE));
        rows = session.open(
                        Files.writeString(folder.resolve("rows.csv"), ROWS), "DT", new Monitor("open"), Snapshot::close)
                .snapshot();
    }

    @AfterEach
    void close() {
        rows.close();
        session.close();
    }

    @Test
    void texts() {
        expect("s", "12", "orca", " OrCa ", "orc*", "orca|nothing");
        expect("s", "1", "=ORCA", "== ORCA", "\"ORCA\"", "'ORCA'", "“ORCA”", "*ca");
        expect("s", "345", "!orca", "! orca");
        expect("s", "2345", "!=ORCA", "<>ORCA");
        expect("s", "3", ".", "(x", "a.c (x)");
        expect("s", "5", "NA", "=NA");
        expect("s", "4", "\"NA\"", "na");
        expect("s", "15", "=ORCA | NA");
        expect("s", "", "=orca", "\"); fwrite(DT, \"x\"); (\"", "`id`", "\\", "[", "# x");
    }

    @Test
    void aComparisonReadsTextsAsNumbersOrDates() {
        session.run("DT[, s := c('1,200', '950', '>1000', '2024-03-04', NA)]").close();
        expect("s", "13", ">1000");
        expect("s", "1", "> 1,000", "1000..2000");
        expect("s", "245", "!>1000");
        expect("s", "4", ">=2024-03");
        expect("s", "", "<b>");
    }

    @Test
    void numbers() {
        expect("n", "34", ">10", "> 10", ">=20", "=>20", "≥ 20", "20..", ">10.5");
        expect(
                "n",
                "23",
                "10..20",
                "20..10",
                "10 - 20",
                "10-20",
                "10 to 20",
                ">5 <1000",
                ">5, <=20",
                ">5 and <=20",
                "10,20",
                "10, 20",
                "10 or 20");
        expect("n", "4", "1,000", "1 000", "1_000", "1e3", "$1000", "=1000", "+1000");
        expect("n", "1234", "!NA", "!null");
        expect("n", "1345", "!10", "!=10");
        expect("n", "145", "!10..20");
        expect("x", "2", "-2", "−2", "<0", "-5..-1", "..0");
        expect("x", "3", "1,000.25", ">1,000");
        expect("x", "4", ".5", "50%", "0.50");
        expect("ok", "13", "true", "T", "yes");
    }

    @Test
    void datesAndTimes() {
        expect("d", "2", "2024-03-04", "2024/3/4", "20240304", "4 Mar 2024", "March 4, 2024", "=2024-03-04");
        expect("d", "23", "2024-03", "mar 2024", "2024-03-04..2024-03-13", ">2023 <2024-04");
        expect("d", "3", "13/3/2024", "3/13/2024", "13.03.2024");
        expect("d", "4", ">2024-03");
        expect("d", "1234", "2023..2024");
        expect("ts", "123", "2024-03-04", "<=2024-03-04", "<2024-03-05");
        expect("ts", "12", "9:30", "2024-03-04 09:30", "2024-03-04T14:30Z", "9:30..10:00", "9:30-10:00");
        expect("ts", "1", "=2024-03-04 09:30:00", "2024-03-04 09:30:00-05:00");
        expect("ts", "34", ">=4:00 pm", ">2024-03-04 16:00");
        expect("t", "12", "9:30");
        expect("t", "4", "23:59", ">16:00");
    }

    @Test
    void whatCannotBeReadOrIsAmbiguousIsNamed() {
        assertThatThrownBy(() -> kept("x", "1,5")).hasMessageContaining("Write 1.5 or 1|5");
        assertThatThrownBy(() -> kept("d", "3/4/2024")).hasMessageContaining("may be 2024-04-03 or 2024-03-04");
        for (String column : List.of("n", "d", "ts", "t", "ok")) {
            for (String typed : List.of("id", ">", "!", "..", "1+1", ">nrow(DT)", "2024-02-30", "25:00")) {
                assertThatThrownBy(() -> kept(column, typed), "%s in %s", typed, column)
                        .isInstanceOf(FurrowException.class)
                        .hasMessageContaining("For example");
            }
        }
    }

    @Test
    void aSearchLooksInEveryColumnThatCanHoldTheText() {
        assertThat(Stream.of("POD", "20", "2024-03-04", "(", "false", "none")
                        .map(text -> ids(FilterText.search(rows.table(), text))))
                .containsExactly("2", "3", "123", "3", "24", "");
    }

    @Test
    void aSearchFindsPerCentsBesidePlainNumbers(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("rates.csv"), "id,kg,rate\n1,1.5,7%\n2,2.5,5%\n");
        try (Snapshot rates =
                session.open(file, "DT", new Monitor("open"), Snapshot::close).snapshot()) {
            assertThat(ids(FilterText.search(rates.table(), "5%"))).isEqualTo("2");
            assertThat(ids(FilterText.search(rates.table(), "1.5"))).isEqualTo("1");
        }
    }

    @Test
    void aSearchReachesTheLastOfTwelveThousandColumns() {
        Table wide = new Table(
                IntStream.range(0, 12_000).mapToObj(column -> "c" + column).toList(),
                IntStream.range(0, 12_000)
                        .<Column>mapToObj(
                                column -> ArrayColumn.of(DataType.INTEGER, new long[] {column, 20_000 + column}))
                        .toList());
        session.bind("DT", wide);
        assertThat(ids(FilterText.search(wide, "31999"))).isEqualTo("20000");
    }

    @Test
    void aStoredConditionMayOnlyCompare() {
        assertThat(Stream.of("fwrite(DT, \"x\")", "n > 1]; x <- 1; DT[n > 1", "n > 1 # ", "(x <- 1) > 0", "n) | (n"))
                .noneMatch(condition -> Filter.of(condition).onlyCompares());
    }

    private void expect(String column, String ids, String... spellings) {
        for (String typed : spellings) {
            assertThat(kept(column, typed)).as("%s in %s", typed, column).isEqualTo(ids);
        }
    }

    private String kept(String column, String typed) {
        Table table = rows.table();
        return ids(FilterText.read(typed)
                .condition(column, table.column(table.position(column)).type()));
    }

    private String ids(String condition) {
        assertThat(Filter.of(condition).onlyCompares()).as(condition).isTrue();
        try (Snapshot kept = requireNonNull(session.run("DT[" + condition + "]").snapshot())) {
            return String.join("", kept.cells(0, 0, (int) kept.table().rows(), ZONE));
        }
    }
}
