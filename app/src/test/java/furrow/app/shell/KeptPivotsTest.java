package furrow.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.exporter.ExportModel;
import furrow.app.grid.GridModel;
import furrow.app.pivot.Key;
import furrow.app.pivot.Measure;
import furrow.app.pivot.Pivot;
import furrow.app.tables.OpenTable;
import furrow.app.text.NumberStyle;
import furrow.engine.io.ExportFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.junit.jupiter.api.Test;

/** What workspaces and exported files keep of pivots and of formats. */
class KeptPivotsTest extends BenchFixture {
    private static final String SALES = """
            day,region,revenue
            2024-01-05,East,1000.125
            2024-02-06,West,20
            2024-04-07,East,3000000.5
            """;
    private static final Pivot BY_QUARTER = new Pivot(
                    List.of(new Key("day", "quarter")),
                    List.of(new Key("region", "")),
                    List.of(new Measure("sum", "revenue")))
            .withTotals(true, true);

    @Test
    void aPivotOfVersionTwoKeepsItsTextMonthsAndWhatWasAskedOfThem() {
        write("sales.csv", SALES);
        Path file = write("old.furrow", """
                {"furrow-workspace": 2, "zone": "Z", "variables": ["sales"], "selectedTab": "sales",
                 "steps": [{"do": "open", "table": "sales", "file": "sales.csv"}],
                 "tabs": [{"table": "sales", "chart": {}, "view": {"columns": {}, "groupColumns": {"hidden": ["2024-02"]},
                   "rows": {
                     "pivot": {"rows": [{"column": "day", "bin": "year"}], "columns": [{"column": "day", "bin": "month"}]},
                     "groupFilters": [{"column": "day_year", "typed": "2024", "condition": "day_year == 2024"}],
                     "sort": [{"column": "2024-04"}]}}}]}""");
        perform(() -> new Restorer(bench).restore(bench.keptFiles().read(file), () -> {}));
        await(() -> tab().shown().get().pivot().groups());
        assertThat(notices()).isEmpty();
        assertThat(grid().sheet().orElseThrow().table().names())
                .containsExactly("day_year", "2024-01", "2024-02", "2024-04");
        assertThat(List.of(grid().rows(), grid().columns())).containsExactly(1L, 3);
    }

    @Test
    void namedPivotsKeepTheirOwnLayoutsAndFollowARenamedColumn() {
        open("sales.csv", SALES);
        perform(() -> tab().pivots().change(BY_QUARTER));
        grid().arrange(grid().arrangement().withHidden(List.of("West"), true));
        perform(() -> {
            tab().pivots().rename("Quarters");
            tab().pivots().startAnother();
        });
        perform(() -> tab().pivots().change(BY_QUARTER.withTotals(false, false)));
        perform(() -> tab().pivots().rename("Quarters"));
        assertThat(notices()).contains("has a pivot named Quarters");
        perform(() -> tab().pivots().show(""));
        apply("sales", "setnames(sales, 'region', 'area')");
        await(() -> tab().source().orElseThrow().position("area") >= 0);
        reopen();
        await(() -> tab().source().isPresent());

        perform(() -> tab().pivots().show("Quarters"));
        assertThat(tab().query().get()).contains("~ area");
        assertThat(List.of(grid().label(1), grid().label(2))).containsExactly("East", "Total");
        perform(() -> tab().pivots().delete("Quarters"));
        assertThat(tab().state().pivots())
                .extracting(kept -> kept.rows().pivot().name())
                .containsExactly("Pivot 1");
    }

    @Test
    void aWorkbookHasTheReportAsItIsShownAndOtherFormatsItsData() throws IOException {
        open("sales.csv", SALES);
        grid().arrange(grid().arrangement().withFormat(List.of("revenue"), NumberStyle.EUROS, 0));
        perform(() -> tab().pivots().change(BY_QUARTER));
        perform(() -> exporter().write(folder.resolve("report"), ExportFormat.XLSX));
        perform(() -> exporter().write(folder.resolve("report"), ExportFormat.CSV));

        assertThat(folder.resolve("report.csv"))
                .hasContent("day_quarter,East,West\n2024-01-01,1000.125,20\n2024-04-01,3000000.5,\n");
        assertThat(bench.notices().status().get()).contains("without the totals");
        Path book = folder.resolve("report.xlsx");
        try (ReadableWorkbook read = new ReadableWorkbook(book.toFile(), new ReadingOptions(true, false))) {
            List<Row> rows = read.getFirstSheet().read();
            assertThat(rows.getFirst().getCellText(1)).isEqualTo("Sum of revenue by region");
            assertThat(rows.get(1)).extracting(Cell::getText).containsExactly("day (quarter)", "East", "West", "Total");
            assertThat(rows.get(3).getCell(0).asDate()).isEqualTo("2024-04-01T00:00:00");
            assertThat(rows.get(3).getCell(0).getDataFormatString()).isEqualTo("yyyy \"Q2\"");
            assertThat(rows.getLast())
                    .extracting(Cell::getText)
                    .containsExactly("Total", "3001000.625", "20.0", "3001020.625");
            assertThat(rows.getLast().getCell(3).getDataFormatString()).isEqualTo("\"€\"#,##0.00");
        }
        try (ZipFile zip = new ZipFile(book.toFile());
                InputStream sheet = zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml"))) {
            assertThat(new String(sheet.readAllBytes(), StandardCharsets.UTF_8))
                    .containsPattern("<col min=\"2\" max=\"2\" width=\"" + ("€3,001,000.63".length() + 2));
        }
    }

    @Test
    void tooManyRowsForAWorkbookAreRefusedBeforeANameIsAskedFor() {
        execute("1:1048576");
        exporter()
                .choices(_ -> {
                    throw new AssertionError("asked for a name");
                })
                .stream()
                .filter(choice -> choice.title().startsWith("Excel"))
                .forEach(choice -> choice.run().run());
        assertThat(notices()).contains("1,048,575 rows", "1,048,576");
    }

    private ExportModel exporter() {
        return new ExportModel(tab(), false, bench.session(), bench.activities(), bench.notices());
    }

    private OpenTable tab() {
        return bench.tables().selected().get().orElseThrow();
    }

    private GridModel grid() {
        return tab().grid();
    }
}
