package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.column.Mark;
import furrow.engine.edit.Edits;
import furrow.engine.syntax.Lexer;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SetCellsTest extends InSession {
    private static final String TYPES = """
            t <- data.table(whole = 1L, real = 0.5, money = as.decimal(1, 2), day = as.IDate("2024-01-01"),
                            flag = TRUE, clock = as.ITime("10:00"), moment = as.POSIXct("2024-01-01 10:00:00"), word = "a")
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            whole  | 9223372036854775807       | 9223372036854775807
            whole  | 1,234                     | 1234
            whole  | 1e3                       | 1000
            whole  | NA                        | ''
            real   | 0.30000000000000004       | 0.30000000000000004
            real   | 9007199254740994          | 9007199254740994
            real   | 1.234                     | 1.234
            real   | 1,5                       | 1.5
            real   | -Inf                      | -Inf
            money  | 12345678901234567.89      | 12345678901234567.89
            day    | 25.3.2024                 | 2024-03-25
            flag   | no                        | FALSE
            flag   | 1                         | TRUE
            clock  | 1:20 PM                   | 13:20:00
            moment | 2024-03-07T10:00:00+01:00 | 2024-03-07T09:00:00Z
            word   | 007                       | 007
            """)
    void aTextIsReadAsTheColumnsType(String column, String typed, String exact) {
        String edit = "setcells(t, 1, '%s', '%s'); t$%1$s".formatted(column, typed);
        assertThat(Sessions.csv(session, TYPES + edit)).isEqualTo("V1\n" + exact);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            whole | abc                    | `whole` holds whole numbers, and "abc" is not one
            whole | 1.234                  | would be rounded
            whole | 007                    | would lose its leading zeros
            whole | 9223372036854775808    | is beyond their range
            whole | -                      | is not one
            real  | 1,234                  | could be 1234 or 1.234
            real  | 9007199254740993       | would be rounded to 9007199254740992
            real  | 1e999                  | would be rounded to Inf
            money | 1.005                  | holds numbers with 2 places
            day   | 3/4/2024               | could be 2024-04-03 or 2024-03-04
            day   | 2024-02-30             | Write one as 2024-03-07
            day   | 2024-02-03 10:00       | is not one
            flag  | maybe                  | Write TRUE or FALSE
            clock | 10:00:00.5             | holds times to the second
            """)
    void aValueThatDoesNotFitIsExplainedAndChangesNothing(String column, String typed, String reason) {
        String before = Sessions.csv(session, TYPES + "t");
        assertThatThrownBy(
                        () -> session.run("setcells(t, 1, c('word', '%s'), list('b', '%s'))".formatted(column, typed)))
                .hasMessageContaining(reason);
        assertThat(Sessions.csv(session, "t")).isEqualTo(before);
    }

    @Test
    void aColumnThatAFileLeftEmptyTakesText() throws IOException {
        Sessions.open(session, Files.writeString(folder.resolve("t.csv"), "id,note\n1,\n2,\n"), "t");
        try (Snapshot before = session.snapshot("t").orElseThrow();
                Result after = session.run("setcells(t, 2, 'note', 'call back')")) {
            assertThat(Edits.areSameRows(before.table(), after.snapshot().table()))
                    .isTrue();
        }
        assertThat(Sessions.csv(session, "t[note == 'call back']")).isEqualTo("id,note\n2,call back");
    }

    @Test
    void anEditIsByPositionAndEndsAKeyOnItsColumn() {
        session.run("t <- data.table(k = 1:3, v = 4:6, key = 'k')").close();
        try (Result result = session.run("setcells(t, 1, 'k', 9)")) {
            assertThat(result.statement().repetition()).isEqualTo(Statement.Repetition.BY_POSITION);
            assertThat(result.snapshot().table().key()).isEmpty();
        }
        assertThatThrownBy(() -> session.run("setcells(t, 4, 'k', 9)")).hasMessageContaining("there is no row 4");
    }

    @Test
    void marksFollowTheirCellsThroughSortsAndFurtherEdits() {
        try (Result result = session.run(
                "t <- data.table(v = 1:4); setcells(t, 1, 'v', 9); setorder(t, v); setcells(t, 2, 'v', NA); t[-1]")) {
            assertThat(result.snapshot().marks(0, 0, 3)).containsExactly(Mark.EDITED, null, Mark.EDITED);
        }
    }

    /** Each format stores text in its own way: a dictionary, an entry for each row, or pieces. */
    @ParameterizedTest
    @ValueSource(strings = {"csv", "parquet"})
    void queriesSeeAPatchAsTheySeeAnUpdate(String format) {
        String file = Lexer.quoteText(folder.resolve("t." + format).toString());
        session.run("""
                        n <- 70000; k <- 1:n
                        fwrite(data.table(id = k, x = k / 4, few = paste0("g", k %%%% 7), many = paste0("text ", k)), %s)
                        patched <- fread(%1$s); updated <- fread(%1$s)
                        """.formatted(file)).close();
        Random random = new Random(5);
        List<List<String>> choices = List.of(
                List.of("id", "-5L", "900000L"),
                List.of("x", "-0.5", "1e9"),
                List.of("few", "'g3'", "'new'"),
                List.of("many", "'text 5'", "'new'"));
        for (int edit = 0; edit < 24; edit++) {
            List<String> choice = choices.get(edit % 4);
            String value = edit % 3 == 0 ? "NA" : choice.get(edit % 3);
            String rows = "c(%d, %d)".formatted(1 + random.nextInt(70_000), 1 + random.nextInt(10));
            session.run("setcells(patched, %s, '%s', %s); updated[%1$s, %2$s := %3$s]"
                            .formatted(rows, choice.getFirst(), value))
                    .close();
        }
        for (String query : List.of(
                "@[id < 0 | id > 80000 | is.na(id)]",
                "@[x >= 1e9 | x < 0]",
                "@[few == 'new' | many == 'new' | many == 'text 5']",
                "@[few %in% c('g3', 'new'), .N]",
                "@[, .(.N, sum(x, na.rm = TRUE)), keyby = few]",
                "@[, .N, by = many][N > 1]",
                "head(@[order(many, id)], 20)",
                "tail(rbind(@, @)[order(few, x)], 20)",
                "merge(@, data.table(few = c('new', 'g9')), by = 'few')",
                "{fwrite(@, paste0(%s, '.ftab')); head(fread(paste0(%1$s, '.ftab')), 10)}".formatted(file))) {
            assertThat(Sessions.csv(session, query.replace("@", "patched")))
                    .as(query)
                    .isEqualTo(Sessions.csv(session, query.replace("@", "updated")));
        }
    }
}
