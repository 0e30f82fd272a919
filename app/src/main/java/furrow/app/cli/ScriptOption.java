package furrow.app.cli;

import static java.util.Objects.requireNonNull;

import furrow.app.text.Code;
import furrow.app.text.LanguageGuess;
import furrow.engine.StatementPlaces;
import furrow.engine.io.FileErrors;
import furrow.engine.syntax.Language;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;

/** Where {@code furrow query} finds its script. Just one of these is given. */
final class ScriptOption {
    @Option(
            names = {"-e", "--execute"},
            paramLabel = "SCRIPT",
            required = true,
            description = "A script in data.table's language.")
    private @Nullable String text;

    @Option(names = "--sql", paramLabel = "SQL", required = true, description = "SQL statements, with ; between them.")
    private @Nullable String sql;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "SCRIPT",
            required = true,
            description = "A .fq or .sql file with the script.")
    private @Nullable Path file;

    @ArgGroup(exclusive = false)
    private @Nullable SavedQuery saved;

    @Nullable
    SavedQuery saved() {
        return saved;
    }

    /** The file that holds the script, if one does. */
    @Nullable
    Path file() {
        return saved == null ? file : saved.file();
    }

    Code read() {
        if (saved != null) {
            return saved.code();
        }
        if (file == null) {
            return sql == null ? Code.brackets(requireNonNull(text)) : new Code(Language.SQL, sql);
        }
        String script = contentOf(file);
        String name = file.toString().toLowerCase(Locale.ROOT);
        return new Code(
                name.endsWith(".sql") || (!name.endsWith(".fq") && isOnly(Language.SQL, script))
                        ? Language.SQL
                        : Language.BRACKETS,
                script);
    }

    /** What to do, if the script is plainly in the other language than the one that it is given as. */
    Optional<String> mixUp(Code code) {
        if (saved != null || !isOnly(code.isSql() ? Language.BRACKETS : Language.SQL, code.text())) {
            return Optional.empty();
        }
        return Optional.of(
                code.isSql()
                        ? "this is data.table's language, not SQL. "
                                + (file == null ? "Use -e in place of --sql." : "End the file's name in .fq.")
                        : "this is SQL. "
                                + (file == null ? "Use --sql in place of -e." : "End the file's name in .sql."));
    }

    private static boolean isOnly(Language language, String script) {
        return LanguageGuess.of(script).equals(Optional.of(language))
                && StatementPlaces.of(Language.BRACKETS, script).isEmpty() == (language == Language.SQL);
    }

    private static String contentOf(Path file) {
        try {
            return Files.readString(file);
        } catch (CharacterCodingException e) {
            throw FileErrors.cannotRead(file, "it is not UTF-8 text. Save it as UTF-8.");
        } catch (IOException e) {
            throw FileErrors.failed("read " + file, e);
        }
    }
}
