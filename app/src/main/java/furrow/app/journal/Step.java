package furrow.app.journal;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import furrow.engine.Opened;
import furrow.engine.Result;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.Statement;
import furrow.engine.error.FurrowException;
import furrow.engine.io.ImportOptions;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Secrets;
import furrow.engine.syntax.Token;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One thing that was done to the variables. Paths are absolute, except in a file. An empty text means none. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "do")
@JsonSubTypes({
    @JsonSubTypes.Type(name = "open", value = Step.Source.class),
    @JsonSubTypes.Type(name = "set", value = Step.Setting.class),
    @JsonSubTypes.Type(name = "run", value = Step.Run.class)
})
public sealed interface Step {
    /** The variable that holds the last result without a name, as in R. */
    String RESULT = ".Last.value";

    List<String> makes();

    default List<String> uses() {
        return List.of();
    }

    default Step withPaths(UnaryOperator<String> change) {
        return this;
    }

    /** Does it again. It cannot write a file. */
    void repeat(Session session, Monitor monitor);

    /** A file opened as a table, with {@code fread}'s arguments as its options. */
    record Source(String table, String file, Map<String, List<String>> options) implements Step {
        @Override
        public List<String> makes() {
            return List.of(table);
        }

        @Override
        public Step withPaths(UnaryOperator<String> change) {
            return new Source(table, change.apply(file), options);
        }

        @Override
        public void repeat(Session session, Monitor monitor) {
            open(session, monitor, Snapshot::close).snapshot().close();
        }

        public Opened open(Session session, Monitor monitor, Consumer<Snapshot> preview) {
            return session.open(Path.of(file), ImportOptions.of(options), table, monitor, preview);
        }

        public String fileName() {
            return String.valueOf(Path.of(file).getFileName());
        }
    }

    /** A value typed into the list of variables: a number, a logical, or a text with or without its quotes. It never runs. */
    record Setting(String variable, String value) implements Step {
        public Setting {
            value = Secrets.hide(value);
        }

        @Override
        public List<String> makes() {
            return List.of(variable);
        }

        @Override
        public void repeat(Session session, Monitor monitor) {
            List<Token> tokens = Lexer.tokens(value);
            if (tokens.size() == 2 && tokens.getFirst().kind() == Token.Kind.STRING) {
                session.setQuoted(variable, tokens.getFirst().value());
            } else {
                session.setText(variable, value);
            }
        }

        /** Whether a variable that is described like this would stay the same if it were typed in again. */
        public static boolean isLiteral(String description) {
            return description.matches("(?s)\".*\"|TRUE|FALSE|-?[\\d.]+(e[-+]?\\d+)?");
        }
    }

    /** A {@link Statement}, in the form in which it is stored. */
    record Run(
            List<String> lines,
            String on,
            List<String> uses,
            List<String> makes,
            String seed,
            String folder,
            boolean unrepeatable)
            implements Step {
        public Run {
            if (!seed.isEmpty()) {
                seed = Long.toString(Long.parseLong(seed));
            }
        }

        public static Run of(Statement statement) {
            return new Run(
                    List.of(statement.text().split("\n", -1)),
                    statement.uses().contains(statement.current()) ? statement.current() : "",
                    statement.uses(),
                    statement.makes(),
                    Objects.toString(statement.seed(), ""),
                    Objects.toString(statement.folder(), ""),
                    !statement.finished());
        }

        /** The same statement, whose value was shown as the result. */
        public Run asResult() {
            return new Run(
                    lines,
                    on,
                    uses,
                    Stream.concat(makes.stream(), Stream.of(RESULT)).distinct().toList(),
                    seed,
                    folder,
                    unrepeatable);
        }

        public String text() {
            return String.join("\n", lines);
        }

        @Override
        public Step withPaths(UnaryOperator<String> change) {
            return new Run(lines, on, uses, makes, seed, folder.isEmpty() ? "" : change.apply(folder), unrepeatable);
        }

        @Override
        public void repeat(Session session, Monitor monitor) {
            if (unrepeatable) {
                throw FurrowException.value(
                        "its query was interrupted, or its input has changed since. Run the query again.");
            }
            Statement statement = new Statement(
                    text(),
                    on,
                    uses,
                    makes,
                    seed.isEmpty() ? null : Long.valueOf(seed),
                    folder.isEmpty() ? null : Path.of(folder),
                    true);
            try (Result result = session.repeat(statement, monitor)) {
                if (makes.contains(RESULT) && result.snapshot() != null) {
                    session.bind(RESULT, result.snapshot().table());
                }
            }
        }
    }
}
