package furrow.engine;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import furrow.engine.syntax.QueryException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The cases in the folder {@code shared} beside the checkout, in the format of {@link TextQueriesTest}. */
class ConformanceTest {
    private static final Path CASES = Sessions.ROOT.resolve("../shared/conformance");

    /** The cases that are refused rather than answered, each with a part of its message. */
    private static final Map<String, String> REFUSED = Map.of(
            "same-or-refused.test: mult applies before a not-join", "mult chooses among matches",
            "same-or-refused.test: is.na of a list tests each item as a whole", "only if each item is one value");

    @TempDir
    static Path folder;

    @TestFactory
    Stream<DynamicTest> exact() throws IOException {
        return cases("exact.test");
    }

    @TestFactory
    Stream<DynamicTest> sameOrRefused() throws IOException {
        return cases("same-or-refused.test");
    }

    @TestFactory
    Stream<DynamicTest> idioms() throws IOException {
        return cases("idioms.test");
    }

    @TestFactory
    Stream<DynamicTest> windows() throws IOException {
        return cases("windows.test");
    }

    private static Stream<DynamicTest> cases(String file) throws IOException {
        assumeTrue(Files.isDirectory(CASES), "there is no folder ../shared/conformance");
        return TextQueriesTest.read(CASES.resolve(file)).stream()
                .map(one -> DynamicTest.dynamicTest(one.title(), () -> check(one)));
    }

    private static void check(TextQueriesTest.Case one) throws IOException {
        try (Session session = Sessions.withTables(Sessions.settings(folder.resolve("cache")))) {
            session.setFolder(Files.createTempDirectory(folder, "case"));
            String refusal = REFUSED.get(one.title());
            if (refusal == null) {
                Sessions.assertSameCsv(Sessions.csv(session, one.script()), one.answer(), one.title());
            } else {
                assertThatThrownBy(() -> session.run(one.script()).close())
                        .isInstanceOf(QueryException.class)
                        .hasMessageContaining(refusal);
            }
        }
    }
}
