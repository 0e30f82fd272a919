package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Token;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever is typed, the outcome is an answer or a message with a place: never a crash or a leak. */
class MutatedQueriesTest {
    private static final List<String> ODD = List.of(
            "NA",
            "NULL",
            "0",
            "-1",
            "0.5",
            "\"\"",
            "Inf",
            "NaN",
            "TRUE",
            "c()",
            ".SD",
            ".N",
            "sym",
            "ts",
            "date",
            "price",
            "syms",
            "syms[0]",
            "sum",
            ",",
            "(",
            "]",
            "MINUTE",
            "9223372036854775807",
            "c(1, 2)",
            ".()");

    @TempDir
    Path cache;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("furrow.seeds", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void neverCrash(int seed) throws IOException {
        Random random = new Random(seed);
        List<String> scripts = TextQueriesTest.all().stream()
                .map(TextQueriesTest.Case::script)
                .filter(script -> !script.matches("(?s).*f(read|write).*"))
                .toList();
        List<String> crashes = new ArrayList<>();
        Session session = Sessions.withTables(Sessions.settings(cache));
        try (session) {
            session.run("saved <- list(trades, quotes, syms)").close();
            for (int round = 0; round < 1500; round++) {
                String script = mutate(scripts.get(random.nextInt(scripts.size())), random);
                try {
                    Monitor monitor = new Monitor("");
                    // A mutation may ask for an honestly endless loop.
                    CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS).execute(monitor::cancel);
                    show(session.run(script, monitor));
                } catch (FurrowException e) {
                    assertThat(e instanceof QueryException || e.category() == FurrowException.Category.CANCELLED)
                            .as(script)
                            .isTrue();
                } catch (RuntimeException e) {
                    crashes.add(script + "\n" + e + " at "
                            + Stream.of(e.getStackTrace())
                                    .filter(frame -> frame.getClassName().startsWith("furrow"))
                                    .limit(3)
                                    .toList());
                }
                session.variables().stream()
                        .map(Variable::name)
                        .filter(name -> !name.equals("saved"))
                        .forEach(session::remove);
                session.run("trades <- saved[[1]]; quotes <- saved[[2]]; syms <- saved[[3]]")
                        .close();
            }
        }
        assertThat(crashes).isEmpty();
        assertThat(session.liveRegions()).isZero();
    }

    private static void show(Result result) {
        try (result) {
            for (int column = 0;
                    result.snapshot() != null
                            && column < result.snapshot().table().width();
                    column++) {
                result.snapshot()
                        .cells(
                                column,
                                0,
                                (int) Math.min(100, result.snapshot().table().rows()),
                                ZoneOffset.UTC);
            }
        }
    }

    private static String mutate(String script, Random random) {
        List<Token> tokens = Lexer.tokens(script).stream()
                .filter(token -> token.kind() != Token.Kind.COMMENT)
                .toList();
        List<String> words = new ArrayList<>(
                tokens.stream().map(token -> token.place().text()).toList());
        for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
            int at = random.nextInt(words.size());
            for (int tries = 0; tries < 3 && tokens.get(at).kind().compareTo(Token.Kind.OPERATOR) > 0; tries++) {
                at = random.nextInt(words.size());
            }
            boolean called = at + 1 < tokens.size() && tokens.get(at + 1).is("(");
            FunctionHelp function =
                    Session.functions().get(random.nextInt(Session.functions().size()));
            String name = function.name().matches("fread|fwrite") ? "c" : Lexer.quoteName(function.name());
            words.set(at, called ? name : random.nextInt(8) == 0 ? "" : ODD.get(random.nextInt(ODD.size())));
        }
        return String.join(" ", words);
    }
}
