package furrow.app.cli;

import furrow.app.journal.ChangedFiles;
import furrow.app.journal.Journal;
import furrow.app.journal.Replay;
import furrow.app.journal.Step;
import furrow.app.text.Code;
import furrow.app.text.Visible;
import furrow.app.workspace.Home;
import furrow.app.workspace.KeptFiles;
import furrow.app.workspace.Workspace;
import furrow.engine.Session;
import furrow.engine.Variable;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Spelling;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A named query of a workspace, with the tables and variables that it needs. */
final class SavedQuery {
    @Option(
            names = {"-w", "--workspace"},
            paramLabel = "WORKSPACE",
            required = true,
            description = "A saved workspace.")
    private Path file = Path.of("");

    @Option(
            names = "--name",
            paramLabel = "QUERY",
            required = true,
            description = "The workspace's query to run, or else its table to write.")
    private String name = "";

    private final KeptFiles kept = new KeptFiles(Home.ofUser());
    private final List<Step.Source> edited = new ArrayList<>();
    private @Nullable Workspace workspace;

    Code code() {
        List<Workspace.Query> queries = workspace().queries();
        return queries.stream()
                .filter(query -> query.name().equals(name))
                .findFirst()
                .map(Workspace.Query::code)
                .or(() -> Optional.of(Code.brackets(Lexer.quoteName(name)))
                        .filter(_ -> workspace().variables().contains(name)))
                .orElseThrow(() ->
                        FurrowException.name(file + " has no query named " + Spelling.quote(name) + ". It has: "
                                + queries.stream()
                                        .map(query -> Spelling.quote(query.name()))
                                        .collect(Collectors.joining(", "))));
    }

    ZoneId zone() {
        return ZoneId.of(workspace().zone());
    }

    Path file() {
        return file;
    }

    /** The words of the query, and of the steps that it needs. */
    Set<String> names() {
        return Replay.namedBy(
                code().inBrackets() + "\n" + Lexer.quoteName(workspace().current()),
                workspace().steps());
    }

    /** Binds the workspace's own value of a variable, if it has one, so that a given text can take its type. */
    void lend(String variable, Session session, Monitor monitor) {
        try (Session scratch = session.scratch()) {
            List<String> wanted = workspace().variables().contains(variable) ? List.of(variable) : List.of();
            new Replay(scratch, monitor, new Replay.Observer() {})
                    .run(Journal.needed(workspace().steps(), wanted), wanted);
            session.adopt(variable, scratch, variable);
        }
    }

    /** Makes what the query needs. The variables that the command line has bound take the place of the workspace's. */
    void prepare(Session session, Monitor monitor, Replay.Observer reads, Terminal terminal) {
        Workspace stored = workspace();
        Set<String> given = session.variables().stream().map(Variable::name).collect(Collectors.toSet());
        Set<String> wanted = new HashSet<>(names());
        wanted.retainAll(stored.variables());
        wanted.removeAll(given);
        if (!given.contains("DT")) {
            session.setCurrent(stored.current());
        }
        session.setFolder(file.resolveSibling(""));
        List<Step> steps = Journal.needed(stored.steps(), wanted);
        List<Step> repeated =
                steps.stream().filter(step -> !given.containsAll(step.makes())).toList();
        Replay replay = new Replay(session, monitor, reads)
                .given(given)
                .adjusting(step -> requireUnaffected(step, given))
                .wary(ChangedFiles.of(repeated, kept))
                .run(steps, wanted);
        for (Step step : repeated) {
            if (step instanceof Step.Source source
                    && repeated.stream()
                            .anyMatch(edit -> edit.uses().contains(source.table())
                                    && edit.makes().contains(source.table()))) {
                edited.add(source.asItIs());
            }
            if (step instanceof Step.Source source && source.isBehind()) {
                terminal.err()
                        .println("furrow: warning: " + Visible.of(source.table())
                                + " has the rows from before Furrow wrote over " + Visible.of(source.fileName())
                                + ". Reload it in the window, and save.");
            }
        }
        replay.skipWarnings(false)
                .forEach(warning -> terminal.err().println("furrow: warning: " + Visible.of(warning)));
        for (Replay.Loss loss : replay.losses()) {
            terminal.err().println("furrow: warning: " + Visible.of(loss.variable()) + " is missing: " + loss.reason());
        }
    }

    /** If the query has written over a file that the workspace edits, the next run must not edit it again. */
    void noteRewrites() {
        for (Step.Source source : edited) {
            String now = source.asItIs().version();
            if (!now.isEmpty() && !now.equals(source.version())) {
                kept.noteRewritten(now);
            }
        }
    }

    /** A kept value cannot follow what the command line gives. */
    private static Step requireUnaffected(Step step, Set<String> given) {
        if (step instanceof Step.Kept kept) {
            for (String used : kept.from()) {
                if (given.contains(used)) {
                    throw FurrowException.value(
                            Spelling.quote(kept.variable()) + " was kept as the workspace's own " + Spelling.quote(used)
                                    + " made it, and cannot be made from the given one. Make it in the query.");
                }
            }
        }
        return step;
    }

    private Workspace workspace() {
        if (workspace == null) {
            workspace = kept.read(file);
        }
        return workspace;
    }
}
