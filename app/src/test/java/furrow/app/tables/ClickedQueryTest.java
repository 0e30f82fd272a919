package furrow.app.tables;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.filter.Filter;
import furrow.app.filter.FilterText;
import furrow.app.grid.CellRange;
import furrow.app.grid.Sheet;
import furrow.app.grid.SortOrder;
import furrow.app.pivot.Key;
import furrow.app.pivot.Measure;
import furrow.app.pivot.Pivot;
import furrow.app.pivot.Report;
import furrow.engine.Session;
import furrow.engine.Settings;
import furrow.engine.Snapshot;
import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The queries that clicks write pick just the rows that were clicked, whatever the names and values are. */
class ClickedQueryTest {
    private static final ZoneId ZONE = ZoneId.of("America/New_York");
    private static final int ROWS = 24;
    private static final List<String> PIECES = List.of(
            "\"", "'", "`", "\\", "\n", "\r\n", "\t", " ", "|", "!", "=", "*", ",", "_", "#", "]", ")", "~", "+", ".",
            "N", "NA", "TRUE", "if", "MINUTE", "sum", "1", "東京", "Ünï", "مرحبا", "🐋", "“", "\u001b", "\u202e");

    // Each has a missing value. The timestamps lie around the hours that New York skips and repeats.
    private static final List<String> OTHER_TYPES = List.of(
            "c(NA, 0, -7, 15, 9007199254740993, 9007199254740992)",
            "c(NA, NaN, Inf, 0.1 + 0.2, 0.3, -1e-300, 1.5e300, 12345678.9)",
            "c(NA, TRUE, FALSE)",
            "as.IDate(c(NA, '2024-02-29', '2024-03-03', '2024-03-04', '1969-12-31'))",
            "as.ITime(c(NA, '00:00:00', '09:34:59.999', '09:35:00', '23:59:59'), ms = 'keep')",
            "as.POSIXct(c(NA, '2024-11-03T05:30:00Z', '2024-11-03T06:30:00Z', '2024-03-10T06:59:59.000000001Z'))",
            "c(NA, 0.001, 90, 301) * SECOND",
            "as.decimal(c(NA, '0.10', '-3.25', '12345678901234.99'), 2)");
    private static final List<List<String>> BINS = List.of(
            List.of("", "10"),
            List.of("", "0.1", "5"),
            List.of(""),
            List.of("", "week", "month", "quarter", "year", "7 days", "month as text"),
            List.of("", "5 minutes"),
            List.of("", "5 min", "1h", "day", "week", "month", "year", "year number"),
            List.of("", "5 minutes"),
            List.of("", "0.5", "10"));

    private final Random random = new Random(4);
    private Session session;
    private String variable = "";
    private Table table = new Table(List.of(), List.of());

    @BeforeEach
    void open(@TempDir Path folder) {
        session = new Session(Settings.defaults().withCacheFolder(folder).withZone(ZONE));
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void tickedValuesKeepOrDropJustTheirRowsAndASortLosesNone() {
        for (int trial = 0; trial < 40; trial++) {
            makeTable();
            for (int position = 1; position < table.width(); position++) {
                String name = table.names().get(position);
                DataType type = table.column(position).type();
                List<@Nullable String> cells = cells(RowQuery.NONE, position);
                List<@Nullable String> ticked = new ArrayList<>();
                random.ints(1 + random.nextInt(3), 0, ROWS).forEach(row -> ticked.add(cells.get(row)));
                boolean drop = random.nextBoolean();
                String typed = new FilterText(
                                drop,
                                true,
                                ticked.stream()
                                        .map(value -> FilterText.term(type, value))
                                        .toList())
                        .typed();
                RowQuery query = RowQuery.NONE
                        .withFilters(List.of(
                                new Filter(name, typed, FilterText.read(typed).condition(name, type))))
                        .withSort(List.of(new SortOrder(name, drop)));

                assertThat(typed).as("a text field drops control characters").doesNotContainPattern("\\p{Cntrl}");
                assertThat(cells(query, 0))
                        .as(query.script(variable, table))
                        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, ROWS)
                                .filter(row -> ticked.contains(cells.get(row)) != drop)
                                .mapToObj(row -> Long.toString(1L << row))
                                .toList());
            }
        }
    }

    @Test
    void everyCellOfAPivotLeadsToJustItsRows() {
        for (int trial = 0; trial < 80; trial++) {
            makeTable();
            List<Key> keys = random.ints(1, table.width())
                    .distinct()
                    .limit(1 + random.nextInt(3))
                    .mapToObj(this::key)
                    .toList();
            int down = random.nextInt(keys.size() + 1);
            // Each row's id is a bit of its own, so their sum names the rows of a cell.
            List<Measure> measures = List.of(new Measure("sum", table.names().getFirst()), Measure.COUNT);
            RowQuery query =
                    RowQuery.NONE.withPivot(new Pivot(keys.subList(0, down), keys.subList(down, keys.size()), measures)
                            .withTotals(trial % 2 == 0, trial % 4 == 0));
            String script = query.script(variable, table);
            long seen = 0;
            try (Sheet sheet = query.tabulate(variable, table, session, new Monitor("pivot"));
                    Snapshot shownQuery = run(script)) {
                Report report = Report.of(sheet).orElseThrow();
                assertThat(shownQuery.table().rows())
                        .as(script)
                        .isEqualTo(sheet.leaves().rows());
                for (int row = 0; row < sheet.table().rows(); row++) {
                    for (int column = down; column < sheet.table().width(); column += 2) {
                        String sum = sheet.snapshot().cells(column, row, 1, ZONE)[0];
                        boolean total = report.isTotal(sheet.depths(row, 1)[0])
                                || report.heads().get(column).total();
                        if ((sum != null && !total) || random.nextInt(sum == null ? 20 : 4) == 0) {
                            List<String> conditions = report.drill(sheet, row, column + random.nextInt(2));
                            long rows =
                                    cells(
                                                    RowQuery.NONE.withFilters(conditions.stream()
                                                            .map(Filter::of)
                                                            .toList()),
                                                    0)
                                            .stream()
                                            .mapToLong(id -> Long.parseLong(requireNonNull(id)))
                                            .sum();
                            assertThat(rows)
                                    .as("%s in %s", conditions, script)
                                    .isEqualTo(Long.parseLong(Objects.toString(sum, "0")));
                            seen += total ? 0 : rows;
                        }
                    }
                }
            }
            assertThat(seen).as(script).isEqualTo((1L << ROWS) - 1);
        }
    }

    @Test
    void aColumnCanBeBothKeyAndMeasure() {
        bind("t", "data.table(size = c(5, 5, 7, NA), HOUR = as.ITime(c('09:10', '09:50', '10:00', NA)))");
        List<Measure> measures = Stream.of("sum", "mean", "median", "min", "max", "first", "last", "distinct")
                .map(function -> new Measure(function, "size"))
                .toList();
        RowQuery query = RowQuery.NONE.withPivot(
                new Pivot(List.of(new Key("size", ""), new Key("HOUR", "1 hour")), List.of(), measures));
        assertThat(IntStream.range(0, 10)
                        .mapToObj(position -> cells(query, position).get(1)))
                .containsExactly("5", "09:00:00", "10", "5", "5", "5", "5", "5", "5", "1");
    }

    @Test
    void totalsAreExactBeyond64BitsAndLeaveOutWhatIsMissing() {
        bind(
                "t",
                "data.table(n = c(9223372036854775807, 9223372036854775806, NA, -1), x = c(0.1, 0.2, NA, Inf), s = 'a')");
        Totals totals = new Totals(session, table, new Monitor("totals"));
        CellRange three = new CellRange(0, 3, 0, 0);
        assertThat(totals.describe(three, List.of(0)))
                .startsWith("Sum 18,446,744,073,709,551,613 · Mean ≈9,223,372,03")
                .endsWith("Count 2");
        assertThat(totals.describe(three, List.of(1, 2))).isEqualTo("Sum 0.3 · Mean 0.15 · Count 5");
        assertThat(totals.describe(new CellRange(2, 4, 0, 0), List.of(0))).isEqualTo("Sum -1 · Mean -1 · Count 1");
        assertThat(totals.describe(new CellRange(0, 4, 0, 0), List.of(1))).isEqualTo("Sum Inf · Count 3");
    }

    private Key key(int position) {
        List<String> bins = position <= BINS.size() ? BINS.get(position - 1) : List.of("");
        return new Key(table.names().get(position), bins.get(random.nextInt(bins.size())));
    }

    /** A column of ids, one of each other type, and three of texts, all with awkward names. */
    private void makeTable() {
        List<Column> columns = new ArrayList<>();
        columns.add(ArrayColumn.of(
                DataType.INTEGER,
                LongStream.range(0, ROWS).map(row -> 1L << row).toArray()));
        bind(
                "others",
                OTHER_TYPES.stream()
                        .map(values -> "sample(" + values + ", " + ROWS + ", replace = TRUE)")
                        .collect(Collectors.joining(
                                ", ", "{ set.seed(" + random.nextInt(1000) + "); data.table(", ") }")));
        columns.addAll(table.columns());
        for (int column = 0; column < 3; column++) {
            List<@Nullable String> texts = Arrays.asList(null, "", "NA", awkward(), awkward(), awkward(), awkward());
            List<@Nullable String> cells = new ArrayList<>();
            random.ints(ROWS, 0, texts.size()).forEach(choice -> cells.add(texts.get(choice)));
            columns.add(ArrayColumn.ofTexts(cells));
        }
        Set<String> names = new LinkedHashSet<>();
        while (names.size() < columns.size()) {
            names.add(awkward());
        }
        session.remove(variable);
        variable = "t" + awkward();
        table = new Table(List.copyOf(names), columns);
        session.bind(variable, table);
    }

    private String awkward() {
        return random.ints(1 + random.nextInt(3), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
    }

    private void bind(String name, String script) {
        try (Snapshot made = run(script)) {
            table = made.table();
            session.bind(name, table);
        }
        variable = name.equals("t") ? name : variable;
    }

    private List<@Nullable String> cells(RowQuery query, int position) {
        assertThat(query.onlyCompares())
                .as("a workspace can bring back %s", query)
                .isTrue();
        try (Snapshot answer = run(query.script(variable, table))) {
            return Arrays.asList(answer.cells(position, 0, (int) answer.table().rows(), ZONE));
        }
    }

    private Snapshot run(String script) {
        return requireNonNull(session.run(script).snapshot());
    }
}
