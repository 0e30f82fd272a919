package furrow.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.io.Problem;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The fields and items of nested columns. */
class NestedColumnsTest extends JsonFixture {
    private static final Path SAMPLES = Sessions.ROOT.resolve("engine/src/test/samples");

    @BeforeEach
    void openOrders() {
        open(write("orders.jsonl", """
                {'id': 1, 'user': {'age': 30, 'home': {'city': 'Oslo'}}, 'items': [{'sku': 'a', 'qty': 1}, {'sku': 'b', 'qty': 2}]}
                {'id': 2, 'user': null, 'items': []}
                {'id': 3, 'user': {'home': {'city': 'Rome'}, 'age': 41}, 'items': [{'sku': 'a', 'qty': 4}]}
                """));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '~', textBlock = """
            DT[user.age > 35, .(id, user.home.city)] => id,user.home.city | 3,Rome
            DT[, .(s = sum(user.age)), keyby = user.home.city][2:3] => user.home.city,s | Oslo,30 | Rome,41
            DT[, .N, by = 'user.home.city'] => user.home.city,N | Oslo,1 | ,1 | Rome,1
            DT[order(-user.age), id] => V1 | 3 | 1 | 2
            DT[, .(user.home, first = items.1.sku)] => user.home,first | {'city':'Oslo'},a | , | {'city':'Rome'},a
            DT[, .(n = field(user, 'age') + 1)] => n | 31 |  | 42
            DT[, older := user.age + 1][, .(id, older)] => id,older | 1,31 | 2, | 3,42
            DT[is.na(user.age), user.age := 0L][, .(id, user.age)] => id,user.age | 1,30 | 2,0 | 3,41
            DT[id == 1, user.age := 0.5, by = id][, .(id, user.age)] => id,user.age | 1,0.5 | 2, | 3,41
            DT[data.table(id = 2L, a = 9L), user.age := a, on = 'id'][, .(id, user.age)] => id,user.age | 1,30 | 2,9 | 3,41
            DT[, c('user.age', 'user.n') := 7L]; sql('select user.age, "user.age" as c, user.n from DT limit 1') => age,c,n | 30,7,7
            fwrite(DT, 'out.json'); fread('out.json')[, .(user.age, items.1.qty)] => user.age,items.1.qty | 30,1 | , | 41,4
            DT$user.age[3] + 0 => V1 | 41
            user.age <- 7; DT[1, .(v = user.age)] => v | 7
            copy(DT)[3, user.age] => V1 | 41
            rbind(DT, DT)[, .(s = sum(user.age, na.rm = TRUE))] => s | 142
            unique(DT[, .(user)])[, .(s = sum(user.age, na.rm = TRUE))] => s | 71
            merge(data.table(id = 3:4), DT, by = 'id')[, .(user.age)] => user.age | 41
            DT[data.table(id = 3:4), .(user.age), on = 'id'][1] => user.age | 41
            data.table(id = 3)[DT, .(id, a = i.user.age), on = 'id'] => id,a | 1,30 | 2, | 3,41
            DT[, .(u = shift(user))][, .(id = .I, u.age)] => id,u.age | 1, | 2,30 | 3,
            fwrite(DT, 'kept.ftab'); fread('kept.ftab')[3, .(user.age, items.1.qty)] => user.age,items.1.qty | 41,4
            expand(DT, 'user')[, !'items'] => id,user.age,user.home.city | 1,30,Oslo | 2,, | 3,41,Rome
            expand(unnest(DT, 'items'), 'items')[, !'user'] => id,items.sku,items.qty | 1,a,1 | 1,b,2 | 2,, | 3,a,4
            DT[, .(h = user.home)][3, .(h.city)] => h.city | Rome
            DT[, .(u = first(user)), by = id][3, .(u.age)] => u.age | 41
            DT[, .(u = last(user))][, .(u.age)] => u.age | 41
            DT[, .N, keyby = user][!is.na(user), .(user.age)] => user.age | 30 | 41
            DT[, .(u = fifelse(id > 1, user, NA))][3, .(u.age)] => u.age | 41
            sql("select max(u.age) as m from (select user as u from DT union all select user from DT)") => m | 41
            sql('select "items.1.qty" as q from DT where id = 3') => q | 4
            replacePartition(DT, 's', day = 1L); replacePartition(DT, 's', day = 2L); fread('s')[, .(n = .N, c = uniqueN(user))] => n,c | 6,3
            unnest(DT[0], 'items')[, .(items.qty)] => items.qty
            sql("select id, user.age from DT where user.home.city = 'Rome'") => id,age | 3,41
            sql("select sum(o.USER.Age) as s from DT o") => s | 71
            sql("select user.home.city as c, count(*) as n from DT group by user.home.city order by c") => c,n | Oslo,1 | Rome,1 | ,1
            sql("select u.age + 1 as n from (select user as u from DT) order by u.age desc limit 1") => n | 42
            sql("select id from DT a where exists (from DT b where b.user.age > a.user.age)") => id | 1
            E <- expand(DT); sql("select sum(user.age) as s from E") => s | 71
            """)
    void aFieldIsATypedColumn(String script, String table) {
        assertThat(answer(script).replace("| ' |", "|  |")).isEqualTo(table);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '~', textBlock = """
            DT[, user.agee] => Did you mean `user.age`?
            sql("select user.agee from DT") => age
            DT[, field(user, 'agee')] => no field `agee`
            setkey(DT, user.age) => expand(x, "user")
            expand(DT, 'items') => unnest
            unnest(DT, 'user') => expand
            DT[, items.sku] => `items` holds lists
            sql("select items.sku from DT") => `items` holds lists
            """)
    void aMistakeIsNamed(String script, String message) {
        assertThatThrownBy(() -> answer(script)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"pyarrow-nested.parquet", "pyarrow-nested.arrow"})
    void aFileThatDeclaresTypesGivesThemToItsFields(String sample) {
        open(SAMPLES.resolve(sample));
        assertThat(
                        answer(
                                "DT[, .(a = user.age + 1, d = user.since + 1, h = hour(user.seen), p = user.paid * 2, s = user.share, t = user.at)]"))
                .isEqualTo("a,d,h,p,s,t | 31,2024-01-03,3,3.00,0.1,09:30:00 | ,,,,, | 42,,,,NaN,");
        assertThat(answer("DT[1, .(t = user.seen, s = as.numeric(user.took))]"))
                .isEqualTo("t,s | 2024-01-02T03:04:05.000678Z," + (sample.endsWith("arrow") ? "1.5" : "1500"));
        assertThat(answer("DT[3, .(n = nchar(user.home.city))]")).isEqualTo("n | 10");
        assertThat(answer("DT[, .(id, x = counts.x, wide.n, m = wide.m + 1)]"))
                .isEqualTo("id,x,wide.n,m | 1,1,18446744073709551615,6 | 2,3,1,7 | 3,,,");
        assertThat(answer("unnest(DT, 'items')[, .(s = sum(items.qty)), by = items.sku]"))
                .isEqualTo("items.sku,s | a,5 | b,2 | ,");
        assertThat(answer("sql('select sum(user.paid) as s from DT')")).isEqualTo("s | 1.50");
    }

    @Test
    void aLateValueSettlesTheTypeOfAFieldAndCostsNoDigit() {
        String early = IntStream.range(0, 70_000)
                .mapToObj(i -> "{'u': {'a': %d, 'b': %d, 'c': 1.50, 'pad': '%s'}}\n".formatted(i, i, "x".repeat(20)))
                .collect(joining());
        assertThat(open(write(
                        "late.jsonl",
                        early + "{'u': {'a': 0.5, 'b': 123456789012345678901, 'c': 'none', 'd': true}}\n")))
                .extracting(Problem::column)
                .containsExactly("u.b", "u.c");
        for (String table : new String[] {"DT", "copy(DT)"}) {
            assertThat(answer(table + "[c(2, .N), .(a = u.a * 2, u.b, u.c, u.d)]"))
                    .isEqualTo("a,u.b,u.c,u.d | 2,1,1.50, | 1,123456789012345678901,none,TRUE");
        }
    }

    @Test
    void theSavedSampleKeepsItsFields() {
        open(SAMPLES.resolve("version-3.ftab"));
        assertThat(answer("DT[, .(a = user.age + 1, p = user.paid * 2, items.1.qty, counts.x)]"))
                .isEqualTo("a,p,items.1.qty,counts.x | 31,3.00,1,1 | ,,,3 | 42,,4,");
    }

    @Test
    void shortDecimalsAreTheNearestDoubles() {
        List<String> numbers = new Random(1)
                .longs(2000)
                .mapToObj(bits -> BigDecimal.valueOf(
                                bits % 1_000_000_000_000_000L >> (bits & 31), 1 + Math.floorMod(bits >> 8, 14))
                        .toPlainString())
                .toList();
        open(write(
                "short.jsonl",
                numbers.stream().map("{'v': {'x': %s}}\n"::formatted).collect(joining())));
        assertThat(Sessions.csv(session, "DT[, .(x = v.x + 0)]").lines().skip(1).map(Double::valueOf))
                .containsExactlyElementsOf(numbers.stream().map(Double::valueOf).toList());
    }

    @Test
    void valuesOfSeveralSortsAreAllKept() {
        open(write("mixed.jsonl", "{'v': {'a': 1}}\n{'v': [2, 3]}\n{'v': 'plain'}\n{'v': 4}\n"));
        assertThat(answer("expand(DT)")).isEqualTo("v,v.a | {'a':1},1 | [2,3], | plain, | 4,");
        assertThat(answer("unnest(DT, 'v')")).isEqualTo("v | {'a':1} | 2 | 3 | plain | 4");
    }

    @Test
    void sqlUnitesTheFieldsOfValuesThatItMixes() {
        write("more.jsonl", "{'id': 2, 'user': {'age': 0.5, 'vip': true}}\n");
        assertThat(answer("""
                sql("select sum(user.age) as s, count(user.vip) as v, count(user.home.city) as c
                     from (select user from DT union all select user from 'more.jsonl')")""")).isEqualTo("s,v,c | 71.5,1,2");
        assertThat(answer("""
                sql("select id, u.age, u.vip from (select id, coalesce(a.user, b.user) as u
                     from DT a left join 'more.jsonl' b using (id)) order by id")""")).isEqualTo("id,age,vip | 1,30, | 2,0.5,TRUE | 3,41,");
    }

    @Test
    void jsonOutputQuotesOnlyWhatIsNoObjectOrList() {
        open(write(
                "mixed.jsonl",
                "{'v': {'a': 1.50}}\n{'v': [2]}\n{'v': '[warn] x'}\n{'v': '[1] [2]'}\n{'v': '[\\n]'}\n{'v': null}\n"));
        answer("fwrite(DT, 'out.jsonl'); DT[, v := trimws(v)]; fwrite(DT[2], 'text.jsonl'); 1");
        assertThat(folder.resolve("out.jsonl")).hasContent("""
                {"v":{"a":1.50}}
                {"v":[2]}
                {"v":"[warn] x"}
                {"v":"[1] [2]"}
                {"v":"[\\n]"}
                {"v":null}
                """);
        assertThat(folder.resolve("text.jsonl")).hasContent("{\"v\":\"[2]\"}");
    }

    @Test
    void jsonOutputHasNoBareNaN() {
        open(write("python.jsonl", "{'v': {'a': NaN, 'b': [1e999, -Infinity, 2.5]}}\n"));
        answer("fwrite(DT, 'out.jsonl'); 1");
        assertThat(folder.resolve("out.jsonl"))
                .hasContent("{'v':{'a':'NaN','b':[1e999,'-Infinity',2.5]}}".replace('\'', '"'));
    }

    @Test
    void equalValuesAreEqualTextsHoweverTheyWereWritten() {
        open(write("spaced.json", "[{'v': { 'a b' : [1.0, 'é, /'] }}, {'v':{'a b':[1.0,'\\u00e9, \\/']}}]"));
        assertThat(answer("DT[, .N, by = v]")).isEqualTo("v,N | {'a b':[1.0,'é, /']},2");
    }

    @Test
    void aChangedValueGivesItsNewFields() {
        assertThat(answer("DT[id == 1, user := '{\"age\":7}'][, .(id, user.age)]"))
                .isEqualTo("id,user.age | 1,7 | 2, | 3,41");
        assertThat(answer("setcells(DT, 3, 'user', '{\"age\":8}'); DT[3, .(user.age)]"))
                .isEqualTo("user.age | 8");
        assertThatThrownBy(() -> answer("DT[id == 1, user := '{\"age\":7.5}'][, sum(user.age)]"))
                .hasMessageContaining("does not hold its value 7.5");
    }
}
