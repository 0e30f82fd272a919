package furrow.app.journal;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import furrow.app.text.Visible;
import furrow.engine.Keeper;
import furrow.engine.Opened;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.SourceFiles;
import furrow.engine.Statement;
import furrow.engine.Statement.Repetition;
import furrow.engine.io.ImportOptions;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Token;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One thing that was done to the variables. Paths are absolute, except in a file. An empty text means none. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "do")
@JsonSubTypes({
    @JsonSubTypes.Type(name = "open", value = Step.Source.class),
    @JsonSubTypes.Type(name = "set", value = Step.Setting.class),
    @JsonSubTypes.Type(name = "run", value = Step.Run.class),
    @JsonSubTypes.Type(name = "keep", value = Step.Kept.class),
    @JsonSubTypes.Type(name = "copy", value = Step.Copy.class)
})
public sealed interface Step {
    /** The variable that holds the last result without a name, as in R. */
    String RESULT = ".Last.value";

    List<String> makes();

    default List<String> uses() {
        return List.of();
    }

    /** The user's files that it read, each with the {@linkplain SourceFiles#versionOf version} that it had, if that is known. */
    default Map<Path, String> inputs() {
        return Map.of();
    }

    /** The files of kept rows and pasted cells without which it cannot be repeated. */
    default List<String> keptFiles() {
        return List.of();
    }

    default Step withPaths(UnaryOperator<String> change) {
        return this;
    }

    /** The same step, without its record of the files and rows that it met. It runs on any. */
    default Step bare() {
        return this;
    }

    /** Does it again, and gives it with a record of what it met now. It cannot write a file. */
    Step repeat(Session session, Monitor monitor, Session.Listener listener);

    /**
     * A file opened as a table, with {@code fread}'s arguments as its options.
     *
     * @param version that of the file whose rows the table has
     * @param kept a copy of the table, made when Furrow wrote over the file
     * @param keptFor the version that Furrow wrote. The copy stands in for the file until that changes again
     * @param followed whether its rows came by following the file, whose last line may then be unfinished
     */
    record Source(
            String table,
            String file,
            Map<String, List<String>> options,
            String version,
            String kept,
            String keptFor,
            boolean followed)
            implements Step {
        /** What the name of a file of pasted cells matches. */
        public static final String PASTED = "pasted\\.\\d{4}-\\d\\d-\\d\\d_[\\d.]+\\.txt";

        public static Source of(String table, String file, Map<String, List<String>> options) {
            return new Source(table, file, options, "", "", "", false);
        }

        @Override
        public List<String> makes() {
            return List.of(table);
        }

        @Override
        public Map<Path, String> inputs() {
            return Map.of(Path.of(file), kept.isEmpty() ? version : keptFor);
        }

        @Override
        public List<String> keptFiles() {
            return !kept.isEmpty() ? List.of(kept) : isPasted() ? List.of(file) : List.of();
        }

        @Override
        public Step withPaths(UnaryOperator<String> change) {
            return new Source(
                    table,
                    change.apply(file),
                    options,
                    version,
                    kept.isEmpty() ? "" : change.apply(kept),
                    keptFor,
                    followed);
        }

        @Override
        public Source bare() {
            return new Source(table, file, options, kept.isEmpty() ? "" : version, kept, keptFor, false);
        }

        public Source withVersion(String read) {
            return new Source(table, file, options, read, kept, keptFor, followed);
        }

        public Source asFollowed() {
            return new Source(table, file, options, version, kept, keptFor, true);
        }

        Source withKept(String copy) {
            return new Source(table, file, options, version, copy, asItIs().version, followed);
        }

        public Source withoutKept() {
            return new Source(table, file, options, version, "", "", followed);
        }

        /** The same source, with the version that its file has now. It reads the file. */
        public Source asItIs() {
            return withVersion(SourceFiles.versionOf(Path.of(file)));
        }

        @Override
        public Step repeat(Session session, Monitor monitor, Session.Listener listener) {
            Source now = withoutKept().asItIs();
            if (!kept.isEmpty() && (now.version.isEmpty() || now.version.equals(keptFor))) {
                Kept.of(table, kept).repeat(session, monitor, listener);
                return this;
            }
            Opened opened = open(session, monitor, Snapshot::close);
            opened.snapshot().close();
            listener.fileRead(Path.of(file), ImportOptions.of(options), opened.problems(), opened.problemCount());
            return now;
        }

        public Opened open(Session session, Monitor monitor, Consumer<Snapshot> preview) {
            Map<String, List<String>> arguments = new TreeMap<>(options);
            if (followed) {
                arguments.put(ImportOptions.WHOLE_LINES, List.of("TRUE"));
            }
            return session.open(Path.of(file), ImportOptions.of(arguments), table, monitor, preview)
                    .offeringParts();
        }

        /** Whether its copy stands in for a file that holds other rows. It reads the file. */
        public boolean isBehind() {
            return !kept.isEmpty()
                    && !version.equals(keptFor)
                    && asItIs().version.equals(keptFor);
        }

        /** Whether Furrow made the file, of cells from the clipboard. */
        public boolean isPasted() {
            return fileName().matches(PASTED);
        }

        public String fileName() {
            return String.valueOf(Path.of(file).getFileName());
        }
    }

    /** A value typed into the list of variables: a number, a logical, or a text with or without its quotes. It never runs. */
    record Setting(String variable, String value) implements Step {
        @Override
        public List<String> makes() {
            return List.of(variable);
        }

        @Override
        public Step repeat(Session session, Monitor monitor, Session.Listener listener) {
            List<Token> tokens = Lexer.tokens(value);
            if (tokens.size() == 2 && tokens.getFirst().kind() == Token.Kind.STRING) {
                session.setQuoted(variable, tokens.getFirst().value());
            } else {
                session.setText(variable, value);
            }
            return this;
        }

        /** Whether a variable that is described like this would stay the same if it were typed in again. */
        public static boolean isLiteral(String description) {
            return description.matches("(?s)\".*\"|TRUE|FALSE|-?[\\d.]+(e[-+]?\\d+)?");
        }
    }

    /**
     * A value that no step can make again, as a {@link Keeper.Copy}.
     *
     * @param lines the statement that last changed it, for people to read
     * @param from the variables that it was made from, and no longer follows
     */
    record Kept(String variable, List<String> files, String form, List<String> lines, List<String> from)
            implements Step {
        static Kept of(String table, String file) {
            return new Kept(table, List.of(file), "", List.of(), List.of());
        }

        @Override
        public List<String> makes() {
            return List.of(variable);
        }

        @Override
        public List<String> keptFiles() {
            return files;
        }

        @Override
        public Step withPaths(UnaryOperator<String> change) {
            return new Kept(variable, files.stream().map(change).toList(), form, lines, from);
        }

        @Override
        public Step repeat(Session session, Monitor monitor, Session.Listener listener) {
            session.keeper()
                    .restore(
                            variable,
                            new Keeper.Copy(form, files.stream().map(Path::of).toList()),
                            monitor);
            return this;
        }
    }

    /** Sets a value aside, or takes it back, where two values of one variable are needed. It copies no row. */
    record Copy(String variable, String from) implements Step {
        @Override
        public List<String> makes() {
            return List.of(variable);
        }

        @Override
        public List<String> uses() {
            return List.of(from);
        }

        @Override
        public Step repeat(Session session, Monitor monitor, Session.Listener listener) {
            session.adopt(variable, session, from);
            return this;
        }
    }

    /**
     * A {@link Statement}, in the form in which it is stored.
     *
     * @param words what it does, if an action wrote it
     * @param moment what it took for the present, if it asked
     * @param reads the version of each file that it read, by the name that it used. A store has none
     * @param digests if a script edits by position, the digest of each table that it made
     * @param spares copies of those tables, for when it cannot be repeated
     * @param rows if an action edits by position, the numbers of those rows, as an expression
     * @param witness the number of all rows, and a digest of those rows, as they were before
     * @param skipped why it left its table as it was, if it did. It is tried again whenever the table is made
     * @param aliases for each variable that has been renamed since, the name by which the text knows it
     * @param options the arguments of {@code fread} for each file that it reads, unless it gives its own
     */
    record Run(
            String words,
            List<String> lines,
            String on,
            List<String> uses,
            List<String> makes,
            String seed,
            String moment,
            String folder,
            boolean unrepeatable,
            Map<String, String> reads,
            Map<String, String> digests,
            Map<String, String> spares,
            String rows,
            String witness,
            String skipped,
            Map<String, String> aliases,
            Map<String, List<String>> options)
            implements Step {
        private static final int LONGEST_QUOTE = 60;

        public Run {
            if (!seed.isEmpty()) {
                seed = Long.toString(Long.parseLong(seed));
            }
            if (!moment.isEmpty()) {
                moment = Instant.parse(moment).toString();
            }
        }

        /** A statement that has just ended in a session. It reads files and rows. */
        static Run of(Statement statement, Session session, Monitor monitor) {
            Path start = Objects.requireNonNullElse(statement.folder(), Path.of(""));
            RunFields run = new RunFields();
            statement.stores().forEach(store -> run.reads.put(store.toString(), ""));
            statement
                    .reads()
                    .forEach(file -> run.reads.put(file.toString(), SourceFiles.versionOf(start.resolve(file))));
            if (statement.repetition() == Repetition.BY_POSITION) {
                statement
                        .makes()
                        .forEach(name -> session.keeper()
                                .digest(name, monitor)
                                .ifPresent(digest -> run.digests.put(name, digest)));
            }
            run.setText(statement.text());
            run.on = statement.uses().contains(statement.current()) ? statement.current() : "";
            run.uses = statement.uses();
            run.makes = statement.makes();
            run.seed = Objects.toString(statement.seed(), "");
            run.moment = Objects.toString(statement.moment(), "");
            run.folder = Objects.toString(statement.folder(), "");
            run.unrepeatable =
                    statement.repetition() == Repetition.UNFINISHED || statement.repetition() == Repetition.SECRET;
            return run.toRun();
        }

        /** Says that variables have values that the journal does not know. */
        public static Run unknown(List<String> lines, List<String> makes) {
            RunFields run = new RunFields();
            run.lines = lines;
            run.makes = makes;
            run.unrepeatable = true;
            return run.toRun();
        }

        /** A copy with some other fields. */
        Run with(Consumer<RunFields> change) {
            RunFields run = new RunFields(this);
            change.accept(run);
            return run.toRun();
        }

        /** The same statement, whose value was shown as the result. */
        Run asResult() {
            return with(run -> run.makes =
                    Stream.concat(makes.stream(), Stream.of(RESULT)).distinct().toList());
        }

        Run withSpares(Map<String, String> copies) {
            return with(run -> run.spares = copies);
        }

        public boolean isByPosition() {
            return !rows.isEmpty() || !digests.isEmpty();
        }

        /** The same step, to be run on whatever rows stand at its positions. */
        public Run unguarded() {
            return with(run -> {
                run.witness = "";
                run.digests.clear();
                run.skipped = "";
            });
        }

        /** The same step, which needs the same records at its positions, but lets the table have any number of rows. */
        public Run ofAnyLength() {
            String loose = Repeater.withoutLength(witness);
            return loose.equals(witness) ? this : with(run -> run.witness = loose);
        }

        /** The same step, which takes the present for what it is when it runs. */
        public Run asOfNow() {
            return with(run -> run.moment = "");
        }

        /** Whether it only changes one variable, which could stay as it was. */
        public boolean canBeSkipped() {
            return makes.size() == 1 && uses.containsAll(makes);
        }

        public Run skippedFor(String reason) {
            return with(run -> run.skipped = reason);
        }

        /** Whether it was skipped although it could run. */
        public boolean metOtherRows() {
            return skipped.equals(Repeater.OTHER_ROWS);
        }

        public Optional<String> skipWarning() {
            return Optional.of(skipped)
                    .filter(reason -> !reason.isEmpty())
                    .map(reason -> makes.getFirst() + " skips the step " + quoted() + ": " + reason);
        }

        /** How a message names it. */
        String quoted() {
            return words.isEmpty()
                    ? "`" + Visible.cut(text().replaceAll("\\s+", " "), LONGEST_QUOTE) + "`"
                    : "\"" + Visible.cut(words, LONGEST_QUOTE) + "\"";
        }

        /** Whether it has given other tables than it once gave, when it edited by position. */
        boolean differsFrom(Run earlier) {
            return digests.entrySet().stream()
                    .anyMatch(made ->
                            !made.getValue().equals(earlier.digests.getOrDefault(made.getKey(), made.getValue())));
        }

        public String text() {
            return String.join("\n", lines);
        }

        @Override
        public Map<Path, String> inputs() {
            Map<Path, String> files = new TreeMap<>();
            reads.forEach(
                    (name, version) -> files.put(Path.of(folder).resolve(name).normalize(), version));
            return files;
        }

        @Override
        public Step withPaths(UnaryOperator<String> change) {
            return with(run -> {
                run.spares.replaceAll((_, file) -> change.apply(file));
                run.folder = folder.isEmpty() ? "" : change.apply(folder);
            });
        }

        @Override
        public Step bare() {
            return with(run -> Stream.of(run.reads, run.digests, run.spares).forEach(Map::clear));
        }

        @Override
        public Step repeat(Session session, Monitor monitor, Session.Listener listener) {
            return new Repeater(session, monitor, listener).repeat(this);
        }
    }
}
