package furrow.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.column.Mark;
import furrow.engine.compare.Differences;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CompareTablesTest extends InSession {
    private static final String PRICES = """
            a <- data.table(id = c(3L, 1L, 2L, NA), price = c(1.1, NA, NaN, 4), name = c("c", "a", "b", "none"), gone = 0L)
            b <- data.table(name = c("none", "c", "", "e"), id = c(NA, 3L, 1L, 5L), price = c(4, 1.11, 7, 0))
            """;

    @Test
    void rowsComeInTheOrderOfTheirKeysWithOldAndNewValues() {
        assertThat(Sessions.csv(session, PRICES + "compareTables(a, b, by = 'id')"))
                .isEqualTo("""
                change,id,name.old,name,price.old,price
                changed,1,a,"",,7
                removed,2,,b,,NaN
                changed,3,c,c,1.1,1.11
                added,5,,e,,0""");
        assertThat(Sessions.csv(session, "compareTables(a, b, by = 'id', tolerance = 0.01, show = 'cells')"))
                .isEqualTo("""
                change,id,column,old,new
                changed,1,name,a,""
                changed,1,price,,7
                removed,2,,,
                added,5,,,""");
        assertThat(Sessions.csv(session, "compareTables(a, b, by = 'id', show = 'columns')"))
                .isEqualTo("""
                change,column,old.type,new.type,cells
                key,id,integer,integer,0
                changed,name,text,text,1
                changed,price,double,double,2
                removed,gone,integer,,0""");
    }

    @Test
    void marksTellTheCellsApartAlsoInAView() {
        try (Result result = session.run(PRICES + "compareTables(a, b, by = 'id')[order(-id)]")) {
            assertThat(result.snapshot().marks(2, 1, 1)).containsExactly(Mark.SAME);
            assertThat(result.snapshot().marks(3, 0, 4)).containsExactly(Mark.ADDED, null, Mark.REMOVED, Mark.CHANGED);
            assertThat(result.snapshot().marks(4, 0, 4))
                    .containsExactly(Mark.ADDED, Mark.REMOVED, Mark.REMOVED, Mark.REMOVED);
        }
    }

    @Test
    void rowsOfARepeatedKeyArePairedWithTheirLikeFirst() {
        String tables =
                "a <- data.table(k = c(1, 1, 1, 2), v = 1:4); b <- data.table(k = c(1, 1, 2, 2), v = c(3L, 9L, 5L, 4L))\n";
        assertThat(Sessions.csv(session, tables + "compareTables(a, b, by = 'k')"))
                .isEqualTo("change,k,v.old,v\nchanged,1,1,9\nremoved,1,,2\nadded,2,,5");
        assertThat(found("compareTables(a, b, by = 'k')").repeatedKeys()).isEqualTo(2);
        assertThat(Sessions.csv(session, "compareTables(a, b)"))
                .isEqualTo("change,k,v\nremoved,1,1\nremoved,1,2\nadded,1,9\nadded,2,5");
    }

    @Test
    void columnsOfDifferentTypesAreComparedByValueWithoutLosingADigit() {
        assertThat(Sessions.csv(session, """
                        a <- data.table(k = 1:3, x = c(1.5, 2, 7), big = c(9007199254740993, 1L, 2L), note = NA, change = 0L)
                        b <- data.table(k = c("1", "2", "3"), x = c("1.50", "ask", "007"), big = c(9007199254740992.0, 1, 2),
                                        note = c(NA, NA, "n"), change = 0)
                        compareTables(a, b, by = "k", show = "cells")
                        """)).isEqualTo("""
                .change,k,column,old,new
                changed,1,big,9007199254740993,9007199254740992
                changed,2,x,2,ask
                changed,3,x,7,007
                changed,3,note,,n""");
        assertThat(found("compareTables(a[, .(k, change)], a[, .(k, change = 0.001)], 'k', 0.01)")
                        .isEmpty())
                .isTrue();
        assertThat(found("compareTables(a[, .(k)], b[, .(k)], 'k')").isEmpty()).isFalse();
    }

    @Test
    void mistakesNameTheirCause() {
        session.run(PRICES).close();
        assertThatThrownBy(() -> session.run("compareTables(a, b, by = 'gone')"))
                .hasMessageContaining("the new table has no column `gone`");
        assertThatThrownBy(() -> session.run("compareTables(a, b, 'id', ignore = 'prize')"))
                .hasMessageContaining("`price`");
        assertThatThrownBy(() -> session.run("compareTables(a, b, 'id', -1)")).hasMessageContaining("0 or more");
        assertThatThrownBy(() -> session.run("compareTables(a, data.table(z = 1))"))
                .hasMessageContaining("no column of the same name");
    }

    @Test
    void theCountsAreThoseOfAPlainModelForAnyKeys() {
        Random random = new Random(3);
        for (int round = 0; round < 150; round++) {
            int range = List.of(2, 10, 1000).get(round % 3);
            List<List<Integer>> a =
                    rows(random, round % 7 == 0 ? 0 : 1 + random.nextInt(round < 140 ? 12 : 3000), range);
            List<List<Integer>> b =
                    rows(random, round % 11 == 0 ? 0 : 1 + random.nextInt(round < 140 ? 12 : 3000), range);
            String key = List.of("k", "k * 1000003L", "k / 2", "fifelse(k == 0, NA, k)", "paste0('a long key ', k)")
                    .get(round % 5);
            Differences found =
                    found("a <- %s; b <- %s; compareTables(a, b, by = 'k')".formatted(table(a, key), table(b, key)));

            List<List<Integer>> left = new ArrayList<>(a);
            List<List<Integer>> right = new ArrayList<>(b);
            right.removeIf(left::remove);
            long same = (long) b.size() - right.size();
            List<Integer> keys =
                    new ArrayList<>(left.stream().map(List::getFirst).toList());
            right.removeIf(row -> keys.remove(/* element */ row.getFirst()));
            assertThat(List.of(found.same(), found.added(), found.removed(), found.changed()))
                    .as("round " + round)
                    .containsExactly(same, (long) right.size(), (long) keys.size(), (long) left.size() - keys.size());
        }
    }

    private static List<List<Integer>> rows(Random random, int count, int range) {
        return Stream.generate(() -> List.of(random.nextInt(range), random.nextInt(3)))
                .limit(count)
                .toList();
    }

    private static String table(List<List<Integer>> rows, String key) {
        IntFunction<String> column =
                k -> rows.stream().map(row -> ", " + row.get(k)).collect(joining());
        return "data.table(k = c(0%s), v = c(0%s))[-1][, .(k = %s, v = c('x', 'y', NA)[v + 1])]"
                .formatted(column.apply(0), column.apply(1), key);
    }

    private Differences found(String script) {
        try (Result result = session.run(script)) {
            return Differences.of(result.snapshot().table()).orElseThrow();
        }
    }
}
