package furrow.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Lexer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CleaningPropertiesTest extends InSession {
    private static final List<String> SPELLINGS = List.of("""
            12|-7|007|1,234|1.234|2,5|2.5|1.234,50|1,234.50|(20)|20-|1 000|1e3|9007199254740993|inf|n/a|-|yes|F|x|\
            2024-03-05|05/03/2024|25.03.2024|3/25/24|5 Mar 2024|20240305|24-03-05|2024-03-05 10:30|\
            05/03/2024 10:30:00.25|2024-03-05T10:30:00Z|9:30|4:05:06 pm|23:59:59.000001""".split("\\|", -1));

    @Test
    void readAsReadsWhatAnImportOfThatTypeReads() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 120; round++) {
            String cells =
                    random.ints(5, 0, SPELLINGS.size()).mapToObj(SPELLINGS::get).collect(joining("\n", "x\n", "\n"));
            Path file = Files.writeString(folder.resolve(round + ".tsv"), cells);
            String type = pick(random, "integer", "numeric", "logical", "Date", "ITime", "POSIXct");
            String options =
                    ", dec = '" + pick(random, ".", ",") + "', date.order = '" + pick(random, "dmy", "mdy") + "')";
            String read = "fread(" + Lexer.quoteText(file.toString()) + ", sep = '\\t', header = TRUE, colClasses = '";
            assertThat(answerOrRefusal(read + "character')[, .(x = readAs(x, '" + type + "'" + options + ")]"))
                    .as(type + options + "\n" + cells)
                    .isEqualTo(answerOrRefusal(read + type + "'" + options));
        }
    }

    @Test
    void joinRowsPairsWhatTwoLoopsPair() {
        Random random = new Random(2);
        for (int round = 0; round < 40; round++) {
            session.configure(session.settings().withTuning(Sessions.TUNINGS.get(round % Sessions.TUNINGS.size())));
            List<String> own = keys(random, 1 + random.nextInt(150));
            List<String> other = keys(random, 1 + random.nextInt(round % 2 == 0 ? 4 : 40));
            List<String> pairs = new ArrayList<>(List.of("i,j"));
            for (int i = 1; i <= own.size(); i++) {
                int before = pairs.size();
                for (int j = 1; j <= other.size(); j++) {
                    if (!own.get(i - 1).equals("NA") && own.get(i - 1).equals(other.get(j - 1))) {
                        pairs.add(i + "," + j);
                    }
                }
                pairs.addAll(pairs.size() == before ? List.of(i + ",") : List.of());
            }
            String type = pick(random, "as.integer", "as.numeric", "as.character");
            session.run("x <- data.table(k = " + type + "(c(" + String.join(", ", own) + ")))[, i := .I]\n"
                            + "y <- data.table(k = as.integer(c(" + String.join(", ", other) + ")))[, j := .I]")
                    .close();
            assertThat(Sessions.csv(session, "joinRows(x, y, by = 'k')[, .(i, j)]"))
                    .isEqualTo(String.join("\n", pairs));
            assertThat(Sessions.csv(
                            session,
                            "lookUp(x, y, by = 'k', mult = 'last')[, .(i, j, n = countMatches(x, y, by = 'k'))]"))
                    .isEqualTo(Sessions.csv(
                            session, "joinRows(x, y, by = 'k')[, .(j = last(j), n = sum(!is.na(j))), by = i]"));
        }
    }

    @Test
    void aColumnWithItsTablesNameIsNoPosition() {
        session.run("sales <- data.table(sales = 1:3)").close();
        try (Result result = session.run("sales <- sales[sales > 1]")) {
            assertThat(requireNonNull(result.statement()).repetition()).isEqualTo(Statement.Repetition.SOUND);
        }
    }

    private String answerOrRefusal(String script) {
        try {
            return Sessions.csv(session, script);
        } catch (FurrowException refusal) {
            assertThat(refusal.category()).as(refusal.getMessage()).isEqualTo(FurrowException.Category.VALUE);
            return "refused";
        }
    }

    private static List<String> keys(Random random, int count) {
        return IntStream.range(0, count)
                .mapToObj(_ -> random.nextInt(8) == 0 ? "NA" : Integer.toString(random.nextInt(20)))
                .toList();
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
