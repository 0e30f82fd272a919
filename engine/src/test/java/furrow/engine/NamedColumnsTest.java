package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.error.FurrowException;
import furrow.engine.exec.NamedColumns;
import furrow.engine.io.Staged;
import furrow.engine.profile.Span;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file that is opened for one script gives that script what a full import would, for less work. */
class NamedColumnsTest extends InSession {
    private static final String TABLE = "id,sym,price,size\n1,A,1.5,10\n2,B,2.5,\n,,,40\n3,A,,30\n";
    private static final String ALL = "all";

    private Monitor monitor;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            DT[, .(total = sum(size)), by = sym]                          | 2, 4
            DT[, .N]                                                      | ""
            nrow(DT[price > 2])                                           | 3
            DT[price > 1][order(-id)][, .(sym)]                           | 1, 2, 3
            head(DT[, .N, keyby = 'sym, id'][order(-N)], 2)               | 1, 2
            DT[, .N, by = price > 2][, lapply(.SD, max)]                  | 3
            DT[, lapply(.SD, max), .SDcols = c('id', 'size')]             | 1, 4
            DT[1:2, c('size', 'id')]                                      | 1, 4
            DT$sym                                                        | 2
            mean(price, na.rm = TRUE)                                     | 3
            DT[id > 1, size := 0]; DT[, value := price * 2]; DT[, .(value)] | 1, 3, 4
            big <- DT[size > 10]; x <- big[, .N, by = sym]; x             | 2, 4
            f <- function(k) DT[id == k, sym]; f(2)                       | 1, 2
            DT[, sum(prize)]                                              | ""
            DT[, sum(size), by = symb]                                    | 4
            DT[, sum(sym)]                                                | 2
            DT[, ID]                                                      | ""
            """)
    void convertsOnlyWhatIsNamed(String script, String columns) throws IOException {
        assertThat(compare(TABLE, script)).isEqualTo(columns);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DT",
                "DT[id == 1]",
                "x <- DT[id == 1]",
                "x <- DT[id == 1]; x",
                "DT[, id := 0]",
                "price > 2",
                "price <- 5; price > 2",
                "xor(id == 1, id == 2)",
                "DT$id > 1",
                "DT[, 2]",
                "DT[, id:price]",
                "DT[, !'id']",
                "DT[, -c(1, 2)]",
                "DT[, (2)]",
                "DT[[2]]",
                "DT[, paste0('s', 'ym')]",
                "k <- 2; DT[, ..k]",
                "k <- 2; DT[, k, with = FALSE]",
                "DT[, get(paste0('s', 'ym'))]",
                "DT[, .N, by = id:price]",
                "DT[, .N, by = paste0('s', 'ym')]",
                "DT[, .N, by = ifelse(T, paste0('s', 'ym'), 'id')]",
                "k <- paste0('s', 'ym'); DT[, .N, by = k]",
                "f <- function(k) DT[, .N, by = c(k)]; f(paste0('s', 'ym'))",
                "DT[, .SD[1], by = sym]",
                "DT[, lapply(.SD, max), .SDcols = is.numeric]",
                "DT[, (paste0('si', 'ze')) := 1]; DT[, .N]",
                "DT[data.table(sym = 'A'), .N, on = .NATURAL]",
                "data.table(x = 1)[, uniqueN(..DT)]",
                "uniqueN(DT)",
                "DT[, sum(size"
            })
    void anyDoubtConvertsAll(String script) throws IOException {
        assertThat(compare(TABLE, script)).isEqualTo(ALL);
    }

    @Test
    void anotherColumnStillDecidesTheDecimalMark() throws IOException {
        assertThat(compare("a;b;c\n1.234;2,5;x\n5.678;3,25;y\n", "DT[, .(a)]")).isEqualTo(ALL);
        assertThat(Sessions.csv(session, "DT$a")).isEqualTo("V1\n1234\n5678");
        assertThat(compare("a;b;c\n1.234;2.5;x\n5.678;3.25;y\n", "DT[, .(a)]")).isEqualTo(ALL);
        assertThat(Sessions.csv(session, "DT$a")).isEqualTo("V1\n1.234\n5.678");
    }

    @Test
    void otherColumnsStillDecideTheHeaderAndTheRows() throws IOException {
        assertThat(compare("x,1\ny,2\n,3\n,\nz,4,5\n", "DT[, .(V1, V3)]")).isEqualTo("1, 3");
    }

    @Test
    void anImportThatHasTheColumnsIsUsedAgain() throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), TABLE);
        List<String> scripts = List.of(
                "DT[sym == 'A', sum(id)]",
                "DT[sym == 'B', .N]",
                "DT[, max(size)]",
                "DT",
                "DT[, min(price)]",
                "DT[, max(size)]");
        assertThat(scripts.stream().map(script -> {
                    openFor(session, script, file, "DT");
                    session.run(script).close();
                    return monitor.profile().descendants().map(Span::name).anyMatch("parse"::equals);
                }))
                .containsExactly(true, false, true, true, false, false);
    }

    /** An unconverted column fails when it is read, so this finds what the engine reads though no script names it. */
    @Test
    void everyQueryCaseHasItsAnswer() throws IOException {
        Set<String> tables = Set.of("trades", "quotes", "syms");
        int narrowed = 0;
        for (TextQueriesTest.Case one : TextQueriesTest.all()) {
            if (one.script().contains("trades") && NamedColumns.in(one.script(), "trades", true, tables) != null) {
                Session own = new Session(Sessions.settings(folder.resolve("cache")));
                own.cache().clear();
                own.setCurrent("trades");
                for (String name : tables) {
                    if (one.script().contains(name)) {
                        openFor(own, one.script(), Sessions.QUERIES.resolve("data/" + name + ".csv"), name);
                    }
                }
                TextQueriesTest.check(one, own);
                narrowed++;
            }
        }
        assertThat(narrowed).isGreaterThan(100);
    }

    /** Checks the answer or the error against those of a full import, and gives the converted columns. */
    private String compare(String text, String script) throws IOException {
        Path file = Files.writeString(Files.createTempFile(folder, "t", ".csv"), text);
        String converted = openFor(session, script, file, "DT");
        String outcome = outcome(session, script);
        try (Session full = new Session(Sessions.settings(folder.resolve("full")))) {
            Sessions.open(full, file, "DT");
            assertThat(outcome).isEqualTo(outcome(full, script));
        }
        return converted;
    }

    private String openFor(Session in, String script, Path file, String name) {
        monitor = new Monitor("open");
        Opened opened = in.openFor(script, Set.of("trades", "quotes", "syms"), file, name, monitor);
        opened.snapshot().close();
        return opened.settings().getOrDefault(Staged.CONVERTED, ALL);
    }

    private static String outcome(Session in, String script) {
        try {
            return Sessions.csv(in, script);
        } catch (FurrowException e) {
            return e.getMessage();
        }
    }
}
