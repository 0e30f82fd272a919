package furrow.app.tables;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.app.filter.Filter;
import furrow.app.filter.FilterText;
import furrow.app.grid.SortOrder;
import furrow.app.pivot.Key;
import furrow.app.pivot.Measure;
import furrow.app.pivot.Pivot;
import furrow.app.pivot.PivotQuery;
import furrow.app.text.Code;
import furrow.app.text.QueryText;
import furrow.engine.Result;
import furrow.engine.Session;
import furrow.engine.Settings;
import furrow.engine.Snapshot;
import furrow.engine.SqlForm;
import furrow.engine.syntax.Language;
import furrow.engine.syntax.Lexer;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The SQL under the grid gives the rows in the grid. */
class SqlFormTest {
    private static final ZoneId ZONE = ZoneId.of("America/New_York");
    private static final int ROWS = 40;

    private record Kind(String name, String values, List<String> filters, List<String> bins, List<String> measures) {}

    private static final List<String> FIGURES =
            List.of("sum", "mean", "median", "min", "max", "sd", "first", "last", "distinct");
    private static final List<String> ENDS = List.of("min", "max", "first", "last", "distinct");
    private static final List<Kind> KINDS = List.of(
            new Kind(
                    "order",
                    "c(NA, 0, -7, 15, 15, 120)",
                    List.of(">0", "-7..15", "15|NA", "0|15", "NA"),
                    List.of("", "10"),
                    FIGURES),
            new Kind(
                    "unit price",
                    "c(NA, NaN, 0.25, 0.5, -1.5, 1024.75)",
                    List.of(">0.3", "<=0.5", "=NaN", "=NA", "NA", "0.25|NaN", "<Inf"),
                    List.of("", "5", "0.5"),
                    FIGURES),
            new Kind(
                    "ratio",
                    "c(0.1 + 0.2, 0.3, 0.7, 1e300)",
                    List.of("0.30000000000000004", ">0.3", "0.3|1e300"),
                    List.of(""),
                    ENDS),
            new Kind(
                    "ok",
                    "c(NA, TRUE, FALSE)",
                    List.of("true", "false|NA"),
                    List.of(""),
                    List.of("sum", "mean", "distinct")),
            new Kind(
                    "date",
                    "as.IDate(c(NA, '2024-02-29', '2024-03-03', '2024-03-04', '1969-12-31'))",
                    List.of("2024-03", ">2024-03-03", "2024-02-29|1969-12-31"),
                    List.of("", "week", "month", "year", "7 days"),
                    ENDS),
            new Kind(
                    "at",
                    "as.ITime(c(NA, '00:00:00', '09:34:59.999', '09:35:00'), ms = 'keep')",
                    List.of("9:34", ">9:35", "=09:34:59.999|00:00:00"),
                    List.of(""),
                    ENDS),
            new Kind(
                    "ts",
                    "as.POSIXct(c(NA, '2024-11-03T05:30:00Z', '2024-11-03T06:32:00Z', '2024-03-10T06:59:59.000000001Z'))",
                    List.of(
                            "2024-11-03",
                            "1:30..1:31",
                            ">1:30",
                            "=2024-03-10 01:59:59.000000001-05:00|2024-11-03 01:32:00-05:00"),
                    List.of("", "5 min", "1h", "day", "week", "month", "year"),
                    ENDS),
            new Kind("wait", "c(NA, 0.001, 90, 301) * SECOND", List.of(">90", "0.001|301"), List.of(""), ENDS),
            new Kind(
                    "cost",
                    "as.decimal(c(NA, '0.10', '-3.25', '12345678901234.99'), 2)",
                    List.of("<0.1", "12345678901234.99|0.1"),
                    List.of("", "0.5", "10"),
                    List.of("sum", "min", "distinct")),
            new Kind(
                    "it's \"text\"",
                    "c(NA, '', 'NA', '50%', 'a_b', 'axb', \"O'Neil\", 'a\\\\b', 'two\\nlines', 'ÜBER')",
                    List.of("%", "a_", "o'n", "\\", "a*b", "*es", "über|NA", "=axb|50%", "\"two\\nlines\"", "\"\""),
                    List.of(""),
                    ENDS));

    private final Random random = new Random(8);
    private Session session;
    private Table table;

    @BeforeEach
    void open(@TempDir Path folder) {
        session = new Session(Settings.defaults().withCacheFolder(folder).withZone(ZONE));
        String columns = KINDS.stream()
                .map(kind ->
                        Lexer.quoteName(kind.name()) + " = sample(" + kind.values() + ", " + ROWS + ", replace = TRUE)")
                .collect(Collectors.joining(", "));
        try (Result made = session.run("set.seed(2); t <- data.table(id = 1:" + ROWS + ", " + columns + ")")) {
            table = requireNonNull(made.snapshot()).table();
        }
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void everyFilterAndItsNegationKeepTheSameRowsInTheSameOrder() {
        for (Kind kind : KINDS) {
            for (String typed : kind.filters()) {
                for (String sign : List.of("", "!")) {
                    assertSame(RowQuery.NONE
                            .withFilters(List.of(filter(kind, sign + typed)))
                            .withSort(List.of(sortOf(table), sortOf(table))));
                }
            }
        }
        for (String sought : List.of("15", "a", "2024-03-04", "true")) {
            assertSame(RowQuery.NONE.withFilters(List.of(new Filter("", sought, FilterText.search(table, sought)))));
        }
    }

    @Test
    void aSearchOfThousandsOfColumnsStillRuns() {
        Table wide = new Table(
                IntStream.range(0, 2000).mapToObj(at -> "c" + at).toList(), Collections.nCopies(2000, table.column(0)));
        session.bind("wide", wide);

        try (Snapshot found =
                answer(new Code(Language.SQL, sqlOf("wide[" + FilterText.search(wide, "7") + "]", "c9")))) {
            assertThat(cells(found, 0)).containsExactly("7");
        }
    }

    @Test
    void groupsAndPivotsHaveTheSameCells() {
        for (int trial = 0; trial < 60; trial++) {
            List<Key> keys = random.ints(0, KINDS.size())
                    .distinct()
                    .limit(random.nextInt(4))
                    .mapToObj(KINDS::get)
                    .map(kind -> new Key(kind.name(), oneOf(kind.bins())))
                    .toList();
            int down = random.nextBoolean() ? keys.size() : random.nextInt(keys.size() + 1);
            Kind measured = oneOf(KINDS);
            Kind filtered = oneOf(KINDS);
            List<Measure> measures = Stream.of(
                            new Measure(oneOf(measured.measures()), measured.name()),
                            new Measure("count", "", oneOf(List.of("", "", "row", "column", "total"))))
                    .skip(random.nextInt(4) / 3)
                    .toList();
            RowQuery query = RowQuery.NONE
                    .withFilters(
                            random.nextBoolean() ? List.of() : List.of(filter(filtered, oneOf(filtered.filters()))))
                    .withPivot(new Pivot(keys.subList(0, down), keys.subList(down, keys.size()), measures)
                            .withTotals(true, random.nextBoolean()));
            try (Snapshot groups = answer(Code.brackets(query.script("t", table)))) {
                String last = groups.table().names().getLast();
                if (random.nextBoolean()
                        && groups.table()
                                .column(groups.table().width() - 1)
                                .type()
                                .isQuantity()) {
                    query = query.withShownFilters(List.of(Filter.of(QueryText.name(last) + " > 1")));
                }
                boolean byTotal = down < keys.size() && measures.size() == 1;
                SortOrder key = byTotal ? new SortOrder(PivotQuery.TOTAL, true) : sortOf(groups.table());
                assertSame(random.nextBoolean() ? query : query.withSort(List.of(key)));
            }
        }
    }

    @Test
    void theSqlIsWhatAPersonWouldWrite() {
        session.run("sales <- data.table(shop = c('a', 'b'), side = c('buy', 'sell'), n = 1:2)")
                .close();

        assertThat(sqlOf("sales[n > 1 & (shop %ilike% 'a' | shop %in% c('b', 'c'))][order(-n)]", "side", "n"))
                .isEqualTo("""
                SELECT * EXCLUDE (shop)
                FROM sales
                WHERE n > 1 AND (shop ILIKE '%a%' OR shop IN ('b', 'c'))
                ORDER BY n DESC""");
        assertThat(sqlOf("sales[n > 1, .(total = sum(n, na.rm = TRUE), .N), keyby = .(shop)][order(-total)]"))
                .isEqualTo("""
                SELECT shop, sum(n) AS total, count(*) AS N
                FROM sales
                WHERE n > 1
                GROUP BY shop
                ORDER BY total DESC, shop""");
        assertThatThrownBy(() -> sqlOf("sales[readAs(shop, 'numeric') > 1]"))
                .hasMessage("SQL has no form for readAs(shop, 'numeric')");
    }

    private void assertSame(RowQuery query) {
        String script = query.script("t", table);
        try (Snapshot expected = answer(Code.brackets(script))) {
            List<String> shown = new ArrayList<>(expected.table().names());
            if (shown.size() > 1 && random.nextInt(3) == 0) {
                Collections.swap(shown, 0, random.nextInt(2));
                shown.remove(random.nextInt(shown.size()));
            }
            String sql = sqlOf(script, shown.toArray(String[]::new));
            try (Snapshot actual = answer(new Code(Language.SQL, sql))) {
                assertThat(actual.table().names())
                        .as(sql)
                        .isEqualTo(shown.stream()
                                .map(name -> name.isEmpty() ? "(empty)" : name)
                                .toList());
                for (String column : shown) {
                    assertThat(cells(actual, shown.indexOf(column)))
                            .as("%s of%n%s%n%s", column, script, sql)
                            .isEqualTo(cells(expected, expected.table().position(column)));
                }
            }
        }
    }

    private String sqlOf(String script, String... shown) {
        return SqlForm.of(script, List.of(shown), session, new Monitor("SQL"));
    }

    private Snapshot answer(Code code) {
        return requireNonNull(session.run(code.language(), code.text(), new Monitor("test"), new Session.Listener() {})
                .snapshot());
    }

    private static List<@Nullable String> cells(Snapshot answer, int column) {
        return Arrays.asList(answer.cells(column, 0, (int) answer.table().rows(), ZONE));
    }

    private Filter filter(Kind kind, String typed) {
        return new Filter(
                kind.name(),
                typed,
                FilterText.read(typed)
                        .condition(
                                kind.name(),
                                table.column(table.position(kind.name())).type()));
    }

    private SortOrder sortOf(Table rows) {
        return new SortOrder(oneOf(rows.names()), random.nextBoolean());
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
