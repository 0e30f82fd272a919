package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.column.Column;
import furrow.engine.error.FurrowException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Skipping partitions never changes an answer: a store gives the values, columns and types that its copy does. */
class SkippingTest extends InStore {
    private static final List<List<String>> KEYS = List.of(
            List.of("1", "2", "3", "10"),
            List.of("08", "09", "10", "11"),
            List.of("2024-03-04", "2024-03-05", "2024-03-06", "__HIVE_DEFAULT_PARTITION__"),
            List.of("a", "7", "a%20b", "2024-03-04"));
    private static final List<String> NUMBERS = List.of("1:3", "c(5, NA, -2)", "c(0.5, 10, 2)", "NA", "as.numeric(NA)");
    private static final List<String> ODDITIES =
            List.of("c('a', 'b', NA)", "9007199254740993", "as.decimal(1:3, 2)", "TRUE", "as.character(NA)");
    private static final List<String> TIMES =
            List.of("as.POSIXct('2024-03-04')", "as.POSIXct('2024-03-04') + 1:3 * MICROSECOND", "NA");
    private static final List<String> CONDITIONS = List.of(
            "TRUE",
            "x > 0",
            "is.na(fee)",
            "fee > 50",
            "isTRUE(x > 0)",
            "x < .N",
            "x > mean(x, na.rm = TRUE)",
            "ifelse(flag, x, 0) > 1",
            "ifelse(yes = x, no = 0, test = flag) > 1",
            "ifelse(x > 1, TRUE, NA)",
            "x %between% c(0, 2)",
            "x %between% list(0, x)",
            "x %in% x[1]",
            "!duplicated(x)",
            "is.numeric(x)",
            "class(x) == 'integer'",
            "paste(x, collapse = '') > '2'",
            "shift(x) > 0",
            "above(x)");
    private static final List<String> RESTS = List.of(
            "",
            ", .N",
            ", .(x, fee, d)",
            ", .(n = .N), by = d",
            ", .N, keyby = x",
            ", .I",
            ", lapply(.SD, class)",
            ", .SD, .SDcols = anyNA");

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 30})
    void aStoreWhoseColumnsDriftAnswersAsItsCopyDoes(int seed) {
        Random random = new Random(seed);
        run("fee <- 99; flag <- TRUE; above <- function(v) v > min(v)");
        int answered = 0;
        for (List<String> keys : KEYS) {
            use("store" + KEYS.indexOf(keys));
            List<String> written = new ArrayList<>();
            keys.forEach(key -> written.add(write(key, random)));
            run("s <- fread(store); all <- copy(s)");
            for (int k = 0; k < 40; k++) {
                String key = pick(keys, random);
                String onKey = pick(
                        List.of(
                                "paste(d) == '%s'",
                                "d == '%s'", "d != '%s'", "d %%in%% c('%s', NA)", "d > 2", "is.na(d)"),
                        random);
                String query =
                        "[" + onKey.formatted(key) + " & " + pick(CONDITIONS, random) + pick(RESTS, random) + "]";
                String expected = answer("all" + query);
                if (expected != null) {
                    answered++;
                    assertThat(answer("s" + query))
                            .as("%s on %s", query, written)
                            .isEqualTo(expected);
                }
            }
        }
        assertThat(answered).isGreaterThan(60);
    }

    private String write(String key, Random random) {
        List<String> columns = new ArrayList<>(List.of(
                "id = 1:3", "x = " + pick(random.nextInt(8) == 0 ? ODDITIES : NUMBERS, random)));
        List<String> sometimes = List.of(
                "fee = " + pick(NUMBERS, random),
                "ts = " + pick(TIMES, random),
                "d = " + (key.matches("\\d+") ? pick(List.of(key, key, "3"), random) : "'" + key + "'"));
        sometimes.stream().filter(_ -> random.nextInt(3) == 0).forEach(columns::add);
        Collections.shuffle(columns, random);
        String script = "fwrite(data.table(%s)[%s], paste0(store, '/d=%s/a.%s'))"
                .formatted(
                        String.join(", ", columns),
                        pick(List.of("0", "1", "1:3", "1:3"), random),
                        key,
                        pick(List.of("parquet", "ftab"), random));
        run(script);
        return script;
    }

    /** Null if the query fails. */
    private String answer(String query) {
        try (Result result = session.run(query)) {
            return result.snapshot().table().columns().stream()
                            .map(Column::type)
                            .map(type -> type + " " + type.places())
                            .toList()
                    + "\n" + csv(query);
        } catch (FurrowException e) {
            return null;
        }
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Test
    void partitionsAreSkippedThoughColumnsComeAndWiden() {
        run("fwrite(data.table(x = 1, code = 'a'), paste0(store, '/code=a/a.ftab'))");
        run("fwrite(data.table(x = 2.5, fee = 3, code = 'b'), paste0(store, '/code=b/a.parquet'))");
        run("fwrite(data.table(x = NA), paste0(store, '/code=c/a.parquet')); fee <- 99; s <- fread(store)");
        run("s[code == 'c' & x %between% c(1, 2)]");
        try (Snapshot whole = session.snapshot("s").orElseThrow()) {
            Column x = whole.table().column(0);
            assertThat(List.of(x.isUnread(0, 1), x.isUnread(1, 2))).containsOnly(true);
        }
        assertThat(csv("s[code == 'a', .(class(x), fee)]")).isEqualTo("V1,fee\nnumeric,");
        run("fwrite(data.table(late = 'z'), paste0(store, '/code=c/b.parquet'))");
        assertThat(csv("s[code == 'a']")).isEqualTo("x,code,fee,late\n1,a,,");
    }
}
