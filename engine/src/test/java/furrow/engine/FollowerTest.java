package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.io.ImportOptions;
import furrow.engine.io.Problem;
import furrow.engine.profile.Span;
import furrow.engine.syntax.Lexer;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A followed table is what a fresh import would give. The files are long enough for new lines to be read on their own. */
class FollowerTest {
    private static final String WIDE = "x".repeat(2000);

    @TempDir
    Path folder;

    private Session session;
    private Path file;
    private Follower follower;

    @BeforeEach
    void open() {
        session = new Session(
                Sessions.settings(folder.resolve("cache")).withThreads(2).withTuning(Sessions.TUNINGS.get(1)));
        file = folder.resolve("log.txt");
    }

    @AfterEach
    void leaveNoMemory() {
        follower.close();
        session.close();
        assertThat(session.liveRegions()).isZero();
    }

    @Test
    void linesThatAreCutAnywhereGiveTheRowsOfAFreshImport() throws IOException {
        Random random = new Random(1);
        follow("id,sym,px,size,memo\n" + ticks(random, 0, 10_000), Map.of());
        for (int round = 0; round < 6; round++) {
            String lines = ticks(random, 10_000 + 300 * round, 300);
            int cut = random.nextInt(lines.length());
            assertThat(rowsParsedFor(lines.substring(0, cut))).isLessThan(10_000);
            assertThat(rowsParsedFor(lines.substring(cut))).isLessThan(10_000);
            expectFresh(
                    "[9900:.N]",
                    "[order(-px, id)][1:300]",
                    "[size > 4000 & sym != 'S1', id]",
                    "[, .(sum(px * size), uniqueN(id)), by = sym]");
        }
    }

    @Test
    void laterLinesChangeHowTheEarlierOnesAreRead() throws IOException {
        for (List<String> cells : List.of(
                List.of("-", "1.5"),
                List.of("\"\"", "2024-03-07"),
                List.of("1.234", "1,5"),
                List.of("03/04/2024", "25/04/2024"),
                List.of("1.50", "x"),
                List.of("$1.50", "€2"),
                List.of("$1.50", "($2.00)"),
                List.of("7", "$2"),
                List.of("2.500 €", "1,50 €"),
                List.of("5%", "7"),
                List.of("1", "1.5"))) {
            follow("v;pad\n" + (cells.getFirst() + ";" + WIDE + "\n").repeat(40), Map.of());
            rowsParsedFor(cells.getLast() + ";y\n");
            expectFresh("[, .(v, class(v))]");
        }
    }

    @Test
    void rareValuesNeedNoSecondReading() throws IOException {
        String usual = "1,-," + WIDE + "\n";
        follow("n,rare,pad\n" + usual.repeat(100) + "1,2.5,x\n", Map.of());
        assertThat(rowsParsedFor(usual)).isLessThan(100);
        expectFresh("[, rare]");
    }

    @Test
    void jsonTextsKeepTheirDigitsAlsoAfterLinesThatLackThem() throws IOException {
        follow(
                ("{\"code\": 1, \"pad\": \"" + WIDE + "\"}\n").repeat(40) + "{\"code\": \"x\", \"rare\": \"y\"}\n",
                Map.of());
        rowsParsedFor("{\"pad\": \"y\"}\n");
        rowsParsedFor("{\"code\": 1.50}\n");
        assertThat(Sessions.csv(session, "log[41:.N, code]")).isEqualTo("V1\nx\n\n1.50");
    }

    @Test
    void anOpenQuoteHoldsBackOnlyItsOwnRowsAndSaysSo() throws IOException {
        follow("n,memo\n0,5\" disk\n" + ("1," + WIDE + "\n").repeat(40) + "2,\"a\nb", Map.of());
        assertThat(Sessions.csv(session, "nrow(log)")).endsWith("\n41");
        rowsParsedFor("\"\n3,x\n4,\"open\n");
        assertThat(Sessions.csv(session, "log[42:.N, n]")).isEqualTo("V1\n2\n3");
        rowsParsedFor("");
        assertThat(follower.problems()).noneMatch(problem -> problem.reason().contains("still open"));
        rowsParsedFor("5,x\n");
        assertThat(follower.problems())
                .anyMatch(problem -> problem.line() == 46 && problem.reason().contains("still open"));
        rowsParsedFor("\"\n");
        assertThat(follower.problems()).noneMatch(problem -> problem.reason().contains("still open"));
        expectFresh("[42:.N]");
    }

    @Test
    void aLogThatIsRotatedOrEmptiedIsWaitedFor() throws IOException {
        follow("n\n1\n", Map.of());
        Files.move(file, folder.resolve("log.1"));
        assertThat(follower.poll(new Monitor(""))).isFalse();
        assertThat(follower.problems())
                .singleElement()
                .extracting(Problem::reason)
                .asString()
                .contains("is gone");
        Files.createFile(file);
        assertThat(follower.poll(new Monitor(""))).isFalse();
        assertThat(Sessions.csv(session, "log")).isEqualTo("n\n1");
        rowsParsedFor("n\n2\n3\n");
        assertThat(Sessions.csv(session, "log")).isEqualTo("n\n2\n3");
        assertThat(follower.problems()).isEmpty();
    }

    @Test
    void onlyTheCountsThatAreLostAreProblems() throws IOException {
        follow(
                "t;pad\n" + ("1700000000,123456789;" + WIDE + "\n").repeat(40) + "N/A;x\n",
                Map.of("colClasses", List.of("t=epoch.s")));
        rowsParsedFor("-0.000000001;x\nsoon;x\n");
        assertThat(Sessions.csv(session, "log[40:.N, t]"))
                .isEqualTo("V1\n2023-11-14T22:13:20.123456789Z\n\n1969-12-31T23:59:59.999999999Z\n");
        assertThat(follower.problems())
                .extracting(Problem::reason)
                .containsExactly("1 value is no time in seconds since 1970, and became missing");
    }

    @Test
    void totalsFootersAndRepeatedHeadersAreJudgedAsInAFreshImport() throws IOException {
        String rows = "a,1,2\n".repeat(20_000);
        follow("k,n,m\n,kg,s\n" + rows, Map.of());
        assertThat(rowsParsedFor("k,n,m\nb,1,2\n")).isLessThan(20_000);
        for (String lines : List.of("Total,20001,40002\n", "c,1,2\n", "Source: us\n", "d,1,2\n")) {
            rowsParsedFor(lines);
            expectFresh("[, .(.N, sum(n, na.rm = TRUE))]", "[19999:.N]");
        }
        String entry = "192.0.2.1 - - [14/Jan/2025:10:00:05 +0100] \"GET / HTTP/1.1\" 200 7\n";
        follow(entry.repeat(3000), Map.of());
        assertThat(rowsParsedFor(entry.replace("200 7", "404 9"))).isLessThan(3000);
        expectFresh("[2999:.N]");
    }

    @Test
    void newLinesOfJsonAddToTheFieldsAndWidenThem() throws IOException {
        String event = "{\"data\": [{\"n\": 1}], \"user\": {\"age\": 30}}\n";
        follow(event.repeat(3), Map.of());
        rowsParsedFor(event.replace("30", "41"));
        assertThat(Sessions.csv(session, "log[, .(s = sum(user.age))]")).isEqualTo("s\n131");
        rowsParsedFor(event.replace("30", "0.5, \"city\": \"Oslo\""));
        assertThat(Sessions.csv(session, "log[4:5, .(user.age, user.city)]"))
                .isEqualTo("user.age,user.city\n41,\n0.5,Oslo");
    }

    @Test
    void aFirstLineOfJsonIsOneRowThoughItHoldsRecords() throws IOException {
        String event = "{\"id\": 7, \"data\": [{\"n\": 1}, {\"n\": 2}]}\n";
        follow(event, Map.of());
        rowsParsedFor(event);
        assertThat(Sessions.csv(session, "log[, .(id)]")).isEqualTo("id\n7\n7");
    }

    private static String ticks(Random random, int first, int count) {
        return IntStream.range(first, first + count)
                .mapToObj(row -> (row % 11 == 0 ? "" : "order " + row) + ","
                        + (row % 9 == 0 ? "" : "S" + random.nextInt(1 + row / 200)) + "," + random.nextInt(99) + ".5,"
                        + (row % 7 == 0 ? "" : random.nextInt(1 + row)) + (row % 2 == 0 ? ",\"two\nlines\"\n" : ",\n"))
                .collect(Collectors.joining());
    }

    private void follow(String text, Map<String, List<String>> options) throws IOException {
        if (follower != null) {
            follower.close();
        }
        Files.writeString(file, text);
        follower = session.follow(file, ImportOptions.of(options), "log");
        assertThat(follower.poll(new Monitor(""))).isTrue();
    }

    /** Appends a text, and has it read. */
    private long rowsParsedFor(String text) throws IOException {
        Files.writeString(file, text, StandardOpenOption.APPEND);
        Monitor monitor = new Monitor("");
        var _ = follower.poll(monitor);
        return monitor.profile()
                .descendants()
                .filter(span -> span.name().equals("parse"))
                .mapToLong(Span::rowsOut)
                .sum();
    }

    private void expectFresh(String... queries) {
        session.run("fresh <- fread(" + Lexer.quoteText(file.toString()) + ")").close();
        for (String query : queries) {
            assertThat(Sessions.csv(session, "log" + query)).isEqualTo(Sessions.csv(session, "fresh" + query));
        }
    }
}
