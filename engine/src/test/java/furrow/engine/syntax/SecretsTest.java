package furrow.engine.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.Mistyped;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here is run, so no address is ever called. */
class SecretsTest {
    private static final List<String> MISTYPED = Mistyped.scripts(5432);

    @Test
    void noPasswordIsLeftAndTheStatementsAroundItAre() {
        String before = "t[url == \"jdbc:x://127.0.0.1?token=1\"]\n";
        String after = "\nt[, sum(size), by = .(sym)]";
        assertThat(MISTYPED).allSatisfy(script -> {
            assertThat(Secrets.hide(script)).doesNotContainIgnoringCase(Mistyped.MARK);
            assertThat(Secrets.hide(before + script + after))
                    .doesNotContainIgnoringCase(Mistyped.MARK)
                    .startsWith(before)
                    .endsWith(after);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            dbConnect(url, user = "u", password = "p'1"); f("x") | dbConnect(url, user = "u", password = ""); f("x")
            dbConnect(url, password = 'cut sho | dbConnect(url, password =
            dbConnect("jdbc:a://u:p/1@127.0.0.1/d") | dbConnect("jdbc:a://u:@127.0.0.1/d")
            dbConnect('jdbc:b;pwd={p;3};user=u') | dbConnect('jdbc:b;pwd=;user=u')
            p <- "1"; q <- "2"; dbConnect(url, q, p) | p <- ""; q <- "2"; dbConnect(url, q, p)
            jdbc:oracle:thin:u/p1@127.0.0.1:1521/d | jdbc:oracle:thin:u/@127.0.0.1:1521/d
            "jdbc:db2://127.0.0.1/d:password=p1" | "jdbc:db2://127.0.0.1/d:password="
            """)
    void onlyThePasswordGoes(String typed, String stored) {
        assertThat(Secrets.hide(typed)).isEqualToIgnoringWhitespace(stored);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "t[url == \"jdbc:x://127.0.0.1?token=1\"]",
                "t[2, url := \"jdbc:x://me:pw@127.0.0.1\"]",
                "t[url %in% c('jdbc:x://127.0.0.1?password=1', 'b')]",
                "note <- \"see dbConnect(x, password = 'a')\"",
                "note <- \"see jdbc:x://127.0.0.1?password=1\"",
                "link <- \"https://me:pw@127.0.0.1/?token=1\"",
                "password <- \"a\"; users[password == \"b\"]",
                "data.table(url = \"jdbc:x://127.0.0.1?password=1\", password = \"a\")",
                "t[, .(n = grepl(\"jdbc:x;password=\", url), m = sub(\"jdbc:a://u:p@\", \"b\", url))]",
                "connect <- function(a, b, c) paste(a, b, c); connect(\"x\", \"y\", \"z\")",
                "connect(\"x\", \"y\", \"z\"); convert(\"x\", \"y\", \"z\")",
                "dbGetQuery(db, \"SELECT * FROM users WHERE password='a' AND site = 'jdbc:x?pwd=1'\")",
                "dbConnect(url, \"me\", \"PATH\")",
                "dbConnect(url, password.env = \"PGPASSWORD\", driver = \"lib/me@firm/a.jar\")",
                "dbConnect(url, \"me\", NULL, \"a.jar\")",
                "dbConnect(url, password.env = paste0(stage, \"_PASSWORD\"))",
                "dbConnect(if (a == 1) b else c, user = \"me\", password.env = name)",
                "dbConnect(if (a) b else c, password.env = if (a) \"A\" else \"B\")",
                "login <- fread(\"login.csv\"); dbConnect(login$url, login$user, login$name)",
                "dbConnect(\"jdbc:sqlserver://127.0.0.1:1433;user=me@firm\", user = \"me@firm\")",
                "dbConnect(\"jdbc:postgresql://127.0.0.1:5432/a?user=me@firm&sslpasswordcallback=b\")",
                "dbConnect(\"jdbc:postgresql://[::1]:5432,127.0.0.1:5433/a?user=me@firm\")",
                "dbConnect(\"jdbc:sqlite:C:/me@firm/token=1/a.db\")",
                "dbConnect(\"jdbc:oracle:thin:@//127.0.0.1:1521/a\", \"me\")",
                "dbConnect(\"jdbc:sqlite:a.db)\nt[1]",
                "dbConnect(url, user = \"me\"\nt[1]"
            })
    void allElseStaysAsItIs(String script) {
        assertThat(Secrets.hide(script)).isEqualTo(script);
    }

    @Test
    void aStatementIsHiddenByWhatALaterOneDoesWithIt() {
        Place first = Parser.parse("word <- 'zq7'; dbConnect(url, 'me', word)")
                .getFirst()
                .place();
        assertThat(first.withoutSecrets()).isEqualTo("word <- ''");
        assertThat(first.summary()).isEqualTo("word <- '…'");
    }

    @Test
    void anyOneSlipOfTheHandOutsideThePasswordLeavesItHidden() {
        String start = "db <- dbConnect(\"jdbc:postgresql://127.0.0.1/a\", user = \"me\", password = ";
        List<String> leaks = new ArrayList<>();
        for (int at = 0; at < start.length(); at++) {
            for (String slip : List.of("", "\"", "'", " ", "x")) {
                String script =
                        start.substring(0, at) + slip + start.substring(slip.isEmpty() ? at + 1 : at) + "\"zq7\")";
                if (Secrets.hide(script).contains("zq7")) {
                    leaks.add(script);
                }
            }
        }
        assertThat(leaks).isEmpty();
    }

    @Test
    void anyTextCanBeSearched() {
        Random random = new Random(13);
        for (int round = 0; round < 3000; round++) {
            String one = MISTYPED.get(random.nextInt(MISTYPED.size()));
            String other = MISTYPED.get(random.nextInt(MISTYPED.size()));
            String script =
                    one.substring(0, random.nextInt(one.length())) + other.substring(random.nextInt(other.length()));
            assertThat(Secrets.hide(script).length()).isLessThanOrEqualTo(script.length());
        }
    }
}
