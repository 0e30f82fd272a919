package furrow.app.tables;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import furrow.app.filter.Filter;
import furrow.app.grid.Outline;
import furrow.app.grid.Sheet;
import furrow.app.grid.SortOrder;
import furrow.app.pivot.Fold;
import furrow.app.pivot.Key;
import furrow.app.pivot.Measure;
import furrow.app.pivot.Pivot;
import furrow.app.pivot.Report;
import furrow.engine.Session;
import furrow.engine.Settings;
import furrow.engine.Snapshot;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A pivot's totals are the figures of their rows, wherever sorting, filtering and folding put them. */
class PivotTotalsTest {
    private static final String SALES = """
            data.table(region = c("East", "East", "East", "West", "West", "Total"), shop = c("a", "a", "b", "c", "d", "e"),
                       way = c("web", "till", "web", "web", "till", "web"), x = c(1, 3, 20, 100, 200, 7))""";
    private static final Measure SUM = new Measure("sum", "x");

    private Session session;
    private Table table = new Table(List.of(), List.of());

    @BeforeEach
    void open(@TempDir Path folder) {
        session = new Session(Settings.defaults().withCacheFolder(folder).withZone(ZoneOffset.UTC));
        bind(SALES);
    }

    @AfterEach
    void close() {
        session.close();
        assertThat(session.liveRegions()).isZero();
    }

    @Test
    void meansAndMediansAreOfTheRowsAndNotOfTheCells() {
        assertThat(lines(pivot("region shop", "", new Measure("mean", "x"), new Measure("median", "x"))
                        .withFilters(List.of(Filter.of("region != \"Total\"")))))
                .containsExactly(
                        "East|Total|8|3",
                        "East|a|2|2",
                        "East|b|20|20",
                        "West|Total|150|150",
                        "West|c|100|100",
                        "West|d|200|200",
                        "Total||64.8|20");
    }

    @Test
    void aSortByTheTotalOrdersEachLevelAndItsQueryRunsAlone() {
        RowQuery query = pivot("region shop", "way", SUM).withSort(List.of(new SortOrder("(total)", true)));
        assertThat(lines(query))
                .containsExactly(
                        "West|Total|200|100|300",
                        "West|d|200|NA|200",
                        "West|c|NA|100|100",
                        "East|Total|3|21|24",
                        "East|b|NA|20|20",
                        "East|a|3|1|4",
                        "Total|Total|NA|7|7",
                        "Total|e|NA|7|7",
                        "Total||203|128|331");
        try (Snapshot alone = run(query.script("t", table))) {
            assertThat(alone.cells(1, 0, 5, ZoneOffset.UTC)).containsExactly("d", "c", "b", "e", "a");
        }
    }

    @Test
    void totalsLeaveOutFilteredGroupsAndSharesStayThoseOfAll() {
        RowQuery query = pivot("shop", "way", new Measure("count", "", "column"), new Measure("median", "x"))
                .withShownFilters(List.of(Filter.of("shop %in% c(\"b\", \"c\")")));
        assertThat(lines(query))
                .containsExactly(
                        "b|NA|NA|0.25|20|0.16666666666666666|20",
                        "c|NA|NA|0.25|100|0.16666666666666666|100",
                        "Total|NA|NA|0.5|60|0.3333333333333333|60");
        assertThat(lines(query.withShownFilters(List.of(Filter.of("shop == \"none\"")))))
                .isEmpty();
        assertThat(lines(pivot("region shop", "way", SUM).withFilters(List.of(Filter.of("x < 0")))))
                .isEmpty();
    }

    @Test
    void oneGroupOpensAmongFoldedOnes() {
        RowQuery query = pivot("region shop", "", SUM);
        Pivot folded = query.pivot().withAllFolded(true);
        assertThat(lines(query.withPivot(folded)))
                .containsExactly("East|Total|24", "Total|Total|7", "West|Total|300", "Total||331");
        try (Sheet sheet = tabulate(query.withPivot(folded))) {
            Report report = Report.of(sheet).orElseThrow();
            Fold west = report.foldOfRow(sheet, 2).orElseThrow();
            try (Sheet opened = report.refolded(folded.turned(west), session, new Monitor("fold"))) {
                assertThat(opened.depths(0, 6)).containsExactly(-1, -1, 1, 2, 2, 0);
                assertThat(opened.leaves().rows()).isEqualTo(5);
            }
        }
    }

    @Test
    void headersStandInLevelsAndAFoldedGroupKeepsItsTotal() {
        RowQuery query = pivot("", "region way", SUM);
        try (Sheet sheet = tabulate(query)) {
            Report report = Report.of(sheet).orElseThrow();
            assertThat(report.heads().getFirst().bands())
                    .extracting(Outline.Band::label)
                    .containsExactly("Sum of x by region and way", "East");
            Pivot folded = query.pivot().turned(report.foldOfColumn(0, 1).orElseThrow());
            try (Sheet after = report.refolded(folded, session, new Monitor("fold"))) {
                assertThat(after.outline().orElseThrow().heads())
                        .filteredOn(head -> !head.folded())
                        .extracting(Outline.Head::whole)
                        .containsExactly(
                                "East / Total",
                                "Total / web",
                                "Total / Total",
                                "West / till",
                                "West / web",
                                "West / Total",
                                "Total");
            }
        }
    }

    @Test
    void aStoredFoldThatDoesMoreThanCompareIsNotRun() {
        RowQuery query = pivot("region shop", "", SUM);
        assertThat(query.withPivot(query.pivot().turned(new Fold(false, 1, "nrow(fread(\"x\")) > 0")))
                        .onlyCompares())
                .isFalse();
    }

    @Test
    void tooManyColumnsAreRefusedInTheUsersTerms() {
        bind("data.table(id = 1:100001, x = 1)");
        assertThatThrownBy(() -> tabulate(pivot("", "id", SUM)))
                .hasMessageStartingWith("cannot make this pivot: this would make 100,002 columns")
                .hasMessageNotContaining("dcast");
    }

    @Test
    void everyCellIsTheFigureOfItsRows() {
        Random random = new Random(17);
        List<String> functions = List.of("sum", "mean", "median", "min", "max", "sd", "first", "last");
        for (int trial = 0; trial < 30; trial++) {
            bind("{ set.seed(" + trial + "); draw <- function(x) sample(x, 40, replace = TRUE); data.table("
                    + "total = draw(c(NA, 'NA', '', 'a')), depth = draw(c(NA, NaN, 0, -0.0, 1.5)), k1 = draw(c(TRUE, FALSE)),"
                    + " part1 = draw(1:2), x = draw(c(NA, 1:20))) }");
            List<String> names = new ArrayList<>(table.names().subList(0, 4));
            Collections.shuffle(names, random);
            int down = random.nextInt(4);
            int end = down + random.nextInt(5 - down);
            String function = functions.get(random.nextInt(functions.size()));
            String share = List.of("row", "column", "total").get(trial % 3);
            RowQuery query = pivot(
                    String.join(" ", names.subList(0, down)),
                    String.join(" ", names.subList(down, end)),
                    new Measure(function, "x"),
                    new Measure("sum", "x", share));
            boolean filtered = down > 0 && trial % 2 == 0;
            if (filtered) {
                String figure = function + "_x" + (end > down ? "_(total)" : "");
                query = query.withShownFilters(List.of(Filter.of("`" + figure + "` > 4")))
                        .withSort(List.of(new SortOrder(figure, true)));
            }
            try (Sheet sheet = tabulate(query)) {
                Report report = Report.of(sheet).orElseThrow();
                for (int draw = 0; draw < 12 && sheet.table().rows() > 0; draw++) {
                    long row = random.nextLong(sheet.table().rows());
                    int column = down + 2 * random.nextInt((sheet.table().width() - down) / 2);
                    List<String> cell = report.drill(sheet, row, column);
                    if (figure(cell, ".N") > 0) {
                        String rest = function.matches("first|last") ? ")" : ", na.rm = TRUE)";
                        expect(sheet, row, column, figure(cell, function + "(x" + rest), query);
                        List<String> ofRow = down == 0 ? List.of() : report.drill(sheet, row, 0);
                        List<String> whole = switch (share) {
                            case "row" -> ofRow;
                            case "column" -> cell.subList(ofRow.size(), cell.size());
                            default -> List.of();
                        };
                        String sum = "sum(x, na.rm = TRUE)";
                        expect(sheet, row, column + 1, figure(cell, sum) / figure(whole, sum), query);
                    }
                }
            }
        }
    }

    private void expect(Sheet sheet, long row, int column, double wanted, RowQuery query) {
        assertThat(number(sheet.snapshot().cells(column, row, 1, ZoneOffset.UTC)[0]))
                .as("row %d, column %d of %s", row, column, query)
                .isCloseTo(wanted, within(1e-9));
    }

    private double figure(List<String> conditions, String expression) {
        String rows = RowQuery.NONE
                .withFilters(conditions.stream().map(Filter::of).toList())
                .script("t", table);
        try (Snapshot answer = run(rows + "[, " + expression + "]")) {
            return number(answer.cells(0, 0, 1, ZoneOffset.UTC)[0]);
        }
    }

    private static double number(@Nullable String exact) {
        return exact == null ? Double.NaN : Double.parseDouble(exact);
    }

    private static RowQuery pivot(String rows, String columns, Measure... measures) {
        return RowQuery.NONE.withPivot(new Pivot(keys(rows), keys(columns), List.of(measures)).withTotals(true, true));
    }

    private static List<Key> keys(String names) {
        return Stream.of(names.split(" ", -1))
                .filter(name -> !name.isEmpty())
                .map(name -> new Key(name, ""))
                .toList();
    }

    private List<String> lines(RowQuery query) {
        try (Sheet sheet = tabulate(query)) {
            return LongStream.range(0, sheet.table().rows())
                    .mapToObj(row -> IntStream.range(0, sheet.table().width())
                            .mapToObj(column -> sheet.label(column, row)
                                    .orElse(Objects.toString(
                                            sheet.snapshot().cells(column, row, 1, ZoneOffset.UTC)[0], "NA")))
                            .collect(Collectors.joining("|")))
                    .toList();
        }
    }

    private Sheet tabulate(RowQuery query) {
        return query.tabulate("t", table, session, new Monitor("pivot"));
    }

    private void bind(String script) {
        try (Snapshot made = run(script)) {
            table = made.table();
            session.bind("t", table);
        }
    }

    private Snapshot run(String script) {
        return requireNonNull(session.run(script).snapshot());
    }
}
