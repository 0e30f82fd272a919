package furrow.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import furrow.app.welcome.Sample;
import furrow.engine.FunctionHelp;
import furrow.engine.Session;
import furrow.engine.Settings;
import furrow.engine.Snapshot;
import furrow.engine.syntax.Language;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.SqlLexer;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the manual true: its examples run, its links lead somewhere, and its reference is the registry's. */
class ManualTest {
    private static final Path ROOT = Path.of(System.getProperty("furrow.root"));
    private static final Pattern EXAMPLE = Pattern.compile("(?ms)^```(r|sql)\n(.*?)^```");
    private static final Pattern FILE_NAME =
            Pattern.compile("[\"']([\\w/*]+\\.(csv|txt|tsv|parquet|ftab|xlsx|jsonl)|eod/\\w+)[\"']");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]+)[^)]*\\)");

    @TempDir
    Path folder;

    @Test
    void everyExampleRunsOnTheSample() throws IOException {
        List<Path> sample = Sample.write(folder, new Monitor(""));
        Files.writeString(folder.resolve("zips.txt"), "zip|town\n60601|Chicago\n");
        int examples = 0;
        for (Path page : pages()) {
            try (Session session = new Session(Settings.defaults().withCacheFolder(folder.resolve("cache")))) {
                for (Path file : sample) {
                    String name = file.getFileName().toString().replace(".csv", "");
                    session.open(file, name, new Monitor(""), Snapshot::close)
                            .snapshot()
                            .close();
                }
                session.setCurrent("trades");
                for (Matcher example = EXAMPLE.matcher(Files.readString(page)); example.find(); examples++) {
                    Language language = example.group(1).equals("sql") ? Language.SQL : Language.BRACKETS;
                    UnaryOperator<String> quote = language == Language.SQL ? SqlLexer::quoteText : Lexer::quoteText;
                    String script = FILE_NAME
                            .matcher(example.group(2))
                            .replaceAll(name -> Matcher.quoteReplacement(
                                    quote.apply(folder.resolve(name.group(1)).toString())));
                    assertThatCode(() -> session.run(language, script, new Monitor(""), new Session.Listener() {})
                                    .close())
                            .as(page + "\n" + script)
                            .doesNotThrowAnyException();
                }
            }
        }
        assertThat(examples).isGreaterThanOrEqualTo(10);
    }

    @Test
    void everyLinkLeadsToAFile() throws IOException {
        for (Path page : pages()) {
            for (Matcher link = LINK.matcher(Files.readString(page).replaceAll("(?s)```.*?```|`[^`\n]*`", ""));
                    link.find(); ) {
                assertThat(page.resolveSibling(link.group(1)))
                        .as("a link in " + page)
                        .exists();
            }
        }
    }

    @Test
    void theReferenceListsEveryFunction() throws IOException {
        StringBuilder text = new StringBuilder("""
                # Functions

                Functions work on whole columns, and inside a grouped query, on each group. A missing value gives a missing
                result unless the entry says otherwise. This page is written from the function registry.
                """);
        appendTables(text, "## ", Session.functions());
        text.append("""

                ## SQL

                These have DuckDB's names and meanings. NULL gives NULL, and aggregates leave it out, unless the entry says
                otherwise. Arguments between square brackets may be left out.
                """);
        appendTables(text, "### ", withOtherNames(Session.sqlFunctions()));
        Path page = ROOT.resolve("docs/functions.md");
        if (System.getProperty("furrow.rewrite") != null) {
            Files.writeString(page, text);
        }
        assertThat(page).as("run ./check -Dfurrow.rewrite").hasContent(text.toString());
    }

    private static void appendTables(StringBuilder text, String heading, List<FunctionHelp> functions) {
        String topic = "";
        for (FunctionHelp function : functions) {
            if (!function.topic().equals(topic)) {
                topic = function.topic();
                text.append("\n").append(heading).append(topic).append("\n\n| usage | meaning |\n| --- | --- |\n");
            }
            String help = function.help().replace("*", "\\*").replace("|", "\\|");
            text.append("| `")
                    .append(function.usage().replace("|", "\\|"))
                    .append("` | ")
                    .append(help)
                    .append(" |\n");
        }
    }

    /** One entry for each function, which lists its other names. */
    private static List<FunctionHelp> withOtherNames(List<FunctionHelp> all) {
        return all.stream()
                .filter(function -> !function.help().startsWith("The same as "))
                .map(function -> {
                    String others = all.stream()
                            .filter(other -> other.help().equals("The same as " + function.name() + "."))
                            .map(other -> "`" + other.name() + "`")
                            .collect(Collectors.joining(", "));
                    String help = function.help() + (others.isEmpty() ? "" : " Also " + others + ".");
                    return new FunctionHelp(function.name(), function.usage(), help, function.topic());
                })
                .toList();
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            List<Path> pages = new ArrayList<>(
                    docs.filter(path -> path.toString().endsWith(".md")).toList());
            pages.add(ROOT.resolve("README.md"));
            return pages;
        }
    }
}
