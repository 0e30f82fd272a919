package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.profile.Span;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreTest extends InStore {
    /** Runs the manual's example as it is printed. */
    @Test
    void theEndOfDayExampleKeepsTwentyDaysOfStocksAndOptions() throws IOException, SQLException {
        String page = Files.readString(Sessions.ROOT.resolve("docs/stores.md"));
        run(page.replaceFirst("(?s).*?```r\n(.*?)```.*", "$1").replace("\"eod/", "\"" + folder + "/eod/"));
        for (String kind : List.of("stocks", "options")) {
            session.setQuoted("store", folder.resolve("eod").resolve(kind).toString());
            String expected = kind + "[ts < convertDateTime(paste0(date, 'T16:00:00 NY'))]";
            assertThat(csv("fread(store)[, .(date, sym, ts, size)]"))
                    .isEqualTo(csv(expected + "[order(date, sym, ts), .(date, sym, ts, size)]"));
            assertThat(csv("key(fread(store)[date == '2024-03-11'])")).isEqualTo("V1\nsym\nts");
            String totals = duckdb("SELECT count(DISTINCT date), count(*), sum(size) FROM '" + folder + "/eod/" + kind
                    + "/*/*.parquet'");
            assertThat(totals).startsWith("20,");
            assertThat(csv(expected + "[, .(uniqueN(date), .N, sum(size))]")).endsWith("\n" + totals);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "ftab"})
    void aFilterOpensOnlyThePartitionsThatMatch(String format) throws IOException {
        session.setQuoted("kind", format);
        run(
                "for (k in 1:4) replacePartition(data.table(x = 1:k), store, day = as.Date('2024-03-03') + k, format = kind)");
        run(
                "replacePartition(data.table(x = 7), store, day = as.Date('2024-03-05')); all <- copy(fread(store)); t <- fread(store)");
        for (String test : List.of(
                "day == '2024-03-06' & x > mean(x)",
                "day > '2024-03-06' | x == 7",
                "day == max(day)",
                "day > '2024-03-05' & x > 9:1",
                "day == '1999-01-01'")) {
            assertThat(csv("t[" + test + "]")).isEqualTo(csv("all[" + test + "]"));
        }
        assertThat(csv("t[day == '2024-03-06', .I]")).isEqualTo(csv("all[day == '2024-03-06', .I]"));
        assertThat(csv("x <- 5; t[mday(day) == x + 3]")).isEqualTo(csv("all[mday(day) == x + 3]"));
        Files.writeString(store.resolve("day=2024-03-04/data." + format), "PAR1\0 damaged");
        assertThat(csv("wanted <- '2024-03-05'; t[day == wanted]")).isEqualTo("x,day\n7,2024-03-05");
        assertThat(csv("fread(store)[mday(day) > 5 & x > 2, .N, by = day]"))
                .isEqualTo("day,N\n2024-03-06,1\n2024-03-07,2");
        assertThatThrownBy(() -> csv("t[x == 7]")).hasMessageContaining("day=2024-03-04");
    }

    @Test
    void anyTextIsAKeyAndNamesOneFolder() {
        run(
                "codes <- c('../up', 'a/b=c', 'NULL', NA, '', '42', 'é 100%'); for (k in 1:7) replacePartition(data.table(k = k), store, code = codes[k], n = k %% 2)");
        assertThat(csv("fread(store)[order(k), code]")).isEqualTo(csv("codes"));
        assertThat(
                        csv(
                                "c(fread(store)[code == '../up' & n == 1, k], fread(store)[is.na(code), k], fread(store)[code == 'NULL', k])"))
                .isEqualTo("V1\n1\n4\n3");
        assertThat(store.toFile().list()).hasSize(7);
        run(
                "store <- paste0(store, '2'); for (code in c('10', '9')) replacePartition(data.table(k = 1), store, code = code)");
        assertThat(csv("fread(store)[code < '9', code]")).isEqualTo("V1\n10");
    }

    @Test
    void aKeyHasTheSameTypeWhicheverPartitionsAreRead() throws IOException {
        for (String month : List.of("08", "09", "10")) {
            writeForeign("month=" + month, "data.table(x = 1)");
        }
        Files.writeString(store.resolve("month=09/theirs.parquet"), "PAR1\0 damaged");
        assertThat(csv("fread(store)[month == '10', .(month, class(month))]")).isEqualTo("month,V2\n10,character");
    }

    @Test
    void aKeyOfAnotherTypeInTheFilesSkipsNoMatch() throws IOException {
        writeForeign("month=08", "data.table(month = 8)");
        writeForeign("month=09", "data.table(month = 9)");
        assertThat(csv("fread(store)[paste(month) == '9']")).isEqualTo("month\n9");
    }

    @Test
    void aPartitionThatAnotherToolSpelledIsReplacedAndNotDoubled() throws IOException {
        writeForeign("sym=BRK.B", "data.table(x = 1)");
        assertThat(csv("replacePartition(data.table(x = 2), store, sym = 'BRK.B'); fread(store)"))
                .isEqualTo("x,sym\n2,BRK.B");
    }

    @Test
    void aBareExpressionMeansWhatItDoesOnATable() {
        run("for (k in 1:3) replacePartition(data.table(x = k * 5), store, k = k); t <- fread(store)");
        session.setCurrent("t");
        assertThat(csv("x %/% 2")).isEqualTo("V1\n2\n5\n7");
        assertThat(csv("x <- 0; x > 10")).isEqualTo("x,k\n15,3");
    }

    @Test
    void aDateBetweenQuotesIsADateKey() {
        run("replacePartition(data.table(x = 1), store, day = as.Date('2024-03-01'))");
        run("replacePartition(data.table(x = 2), store, day = '2024-03-02')");
        assertThat(csv("fread(store)[, day + 1]")).isEqualTo("V1\n2024-03-02\n2024-03-03");
    }

    private void writeForeign(String partition, String table) throws IOException {
        Path file = Files.createDirectories(store.resolve(partition)).resolve("theirs.parquet");
        session.setQuoted("file", file.toString());
        run("fwrite(" + table + ", file)");
    }

    @Test
    void aPreviewFollowsTheStoreAndAKeyMayHaveAnyName() {
        session.showPreviews();
        assertThat(csv("replacePartition(data.table(n = 1), store, s = 'a', x = 1); t <- fread(store)"))
                .isEqualTo("n,s,x\n1,a,1");
        assertThat(csv("replacePartition(data.table(n = 2), store, s = 'a', x = 1); t"))
                .isEqualTo("n,s,x\n2,a,1");
    }

    @Test
    void aVariableFollowsItsStoreAndWhatWasTakenFromItDoesNot() {
        run("for (d in 1:2) replacePartition(data.table(n = d), store, d = d); s <- fread(store); same <- s");
        run("day <- s[d == 2]; all <- s[]; top <- head(s, 9); once <- unique(s); held <- list(s); n <- s$n");
        assertThat(
                        csv(
                                "for (k in 7:8) { replacePartition(data.table(n = k), store, d = 2); seen <- s[d == 2, n] }; seen"))
                .isEqualTo("V1\n8");
        assertThat(csv("c(sum(same$n), day$n, sum(all$n), sum(top$n), sum(once$n), sum(held[[1]]$n), sum(n))"))
                .isEqualTo("V1\n9\n2\n3\n3\n3\n3\n3");
        assertThat(csv("f <- function(t) { replacePartition(data.table(n = 4), store, d = 3); nrow(t) }; f(s)"))
                .isEqualTo("V1\n3");
        assertThat(csv("s[, twice := 2 * n]; setkey(same, n); replacePartition(data.table(n = 0), store, d = 1); s"))
                .isEqualTo("n,d,twice\n1,1,2\n8,2,16\n4,3,8");
        assertThat(csv("same$n")).isEqualTo("V1\n1\n4\n8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "ftab"})
    void aPartitionThatAnotherProgramReplacesGivesAnEarlierResultItsOldRowsOrAnError(String format) throws IOException {
        run("for (d in 1:3) replacePartition(data.table(n = d), store, d = d, format = '" + format + "')");
        run("s <- fread(store); read <- s[d == 1]; sum(read$n); unread <- s[2:3]");
        for (String day : List.of("d=1", "d=2")) {
            Files.write(
                    store.resolve(day + "/data." + format), Files.readAllBytes(store.resolve("d=3/data." + format)));
        }
        assertThat(csv("read$n")).isEqualTo("V1\n1");
        assertThatThrownBy(() -> csv("sum(unread$n)")).hasMessageContainingAll("d=2", "has changed");
        assertThat(csv("sum(s$n)")).isEqualTo("V1\n9");
    }

    @Test
    void aStoreLetsGoOfTheDaysThatItHasReadWhenMemoryIsShort() {
        session.configure(session.settings().withMemoryBytes(16 << 20));
        run("for (d in 1:3) replacePartition(data.table(n = d * 1:9), store, d = d); s <- fread(store)");
        assertThat(csv("day <- s[d == 2]; total <- 0; for (k in 1:3) total <- total + s[d == k, sum(n)]; total"))
                .isEqualTo("V1\n270");
        try (Snapshot whole = session.snapshot("s").orElseThrow()) {
            assertThat(whole.table().column(0).isUnread(9, 18)).isTrue();
        }
        assertThat(csv("s[, m := sum(n) + sum(s$n)]; c(s$m[1], sum(day$n))")).isEqualTo("V1\n540\n90");
    }

    @Test
    void anUnreadablePartitionFailsAllThatWouldCountItsRows() throws IOException {
        run("for (d in 1:3) replacePartition(data.table(n = d), store, d = d); s <- fread(store)");
        Files.writeString(store.resolve("d=2/data.parquet"), "PAR1\0 damaged");
        session.setCurrent("s");
        for (String script : List.of(
                "s",
                "s[, .N]",
                "s[, .N, by = d]",
                "s[d > 1, .N]",
                "s[d == 3, .I]",
                "s[d == max(d)]",
                "s[3]",
                "s$d",
                "head(s)",
                "d > 1",
                "sum(n)",
                "merge(s, s)",
                "data.table(d = 1)[s, on = 'd']",
                "s[d == 3, n := 0]")) {
            assertThatThrownBy(() -> csv(script)).as(script).hasMessageContaining("d=2");
        }
        assertThat(csv("s[n > 0 & d != 2, sum(n)]")).isEqualTo("V1\n4");
        assertThat(csv("d == 3")).isEqualTo("n,d\n3,3");
        assertThat(csv("replacePartition(data.table(n = 5), store, d = 2); s[, sum(n)]"))
                .isEqualTo("V1\n9");
    }

    @Test
    void whatWouldLoseRowsIsRefused() throws IOException {
        run("replacePartition(data.table(k = 1), store, k = 1)");
        assertThatThrownBy(() -> run("replacePartition(data.table(k = 1:3), store, k = 1)"))
                .hasMessageContaining("2 rows have another `k`");
        assertThatThrownBy(() -> run("replacePartition(data.table(x = 1), store, day = 1)"))
                .hasMessageContaining("is partitioned by k");
        Files.copy(store.resolve("k=1/data.parquet"), store.resolve("k=1/more.parquet"));
        assertThatThrownBy(() -> run("replacePartition(data.table(x = 1), store, k = 1)"))
                .hasMessageContaining("Only one file");
        assertThat(csv("fread(store)")).isEqualTo("k\n1\n1");
    }

    @Test
    void sortingGivesTheSameWithAnyWorkersAndAFailureStopsNoOtherTable() throws IOException {
        String fill =
                "set.seed(1); for (k in 1:6) replacePartition(data.table(s = sample(letters, 900 * k, TRUE), x = runif(900 * k)), store, k = k, format = if (k > 3) 'ftab' else 'parquet')";
        String sorted = csv(fill + "; fread(store)[order(k, s)]");
        assertThat(csv("sortTables(store, 's'); fread(store)")).isEqualTo(sorted);
        run(fill + "; fwrite(data.table(other = 2:1), paste0(store, '/k=0/data.parquet'))");
        byte[] before = Files.readAllBytes(store.resolve("k=0/data.parquet"));
        assertThatThrownBy(() -> run("sortTables(store, by = 's', workers = 3)"))
                .hasMessageContaining("1 of 7 tables")
                .hasMessageContaining("k=0")
                .hasMessageContaining("no column named `s`");
        assertThat(store.resolve("k=0/data.parquet")).hasBinaryContent(before);
        assertThat(csv("fread(store)[k > 0, .(s, x, k)]")).isEqualTo(sorted);
        Monitor monitor = new Monitor("");
        session.run("fread(store)[k == 2][.('q')]", monitor).close();
        assertThat(monitor.profile().descendants().map(Span::note)).contains("binary search in the index");
    }

    @Test
    void aForeignFileIsNeitherMisjudgedNorDamaged() throws SQLException {
        Path file = folder.resolve("theirs.parquet");
        session.setQuoted("file", file.toString());
        duckdb("COPY (SELECT 5 - n AS n, [n] AS list FROM range(5) t(n)) TO '" + file
                + "' (KV_METADATA {'furrow.key': 'n'})");
        assertThat(csv("is.null(key(fread(file)))")).isEqualTo("V1\nTRUE");
        assertThatThrownBy(() -> run("sortTables(file, 'n')"))
                .hasMessageContaining("would turn these columns into text: list");
    }
}
