package furrow.app.cli;

import furrow.app.journal.Journal;
import furrow.app.journal.Replay;
import furrow.app.text.Visible;
import furrow.app.workspace.Workspace;
import furrow.app.workspace.WorkspaceFile;
import furrow.engine.Session;
import furrow.engine.Variable;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Spelling;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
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

    @Option(names = "--name", paramLabel = "QUERY", required = true, description = "The workspace's query to run.")
    private String name = "";

    private @Nullable Workspace workspace;

    String text() {
        List<Workspace.Query> queries = workspace().queries();
        return queries.stream()
                .filter(query -> query.name().equals(name))
                .findFirst()
                .orElseThrow(() ->
                        FurrowException.name(file + " has no query named " + Spelling.quote(name) + ". It has: "
                                + queries.stream()
                                        .map(query -> Spelling.quote(query.name()))
                                        .collect(Collectors.joining(", "))))
                .text();
    }

    ZoneId zone() {
        return ZoneId.of(workspace().zone());
    }

    /** Makes what the query needs. The variables that the command line has bound take the place of the workspace's. */
    void prepare(Session session, Monitor monitor, Terminal terminal) {
        Workspace stored = workspace();
        Set<String> given = session.variables().stream().map(Variable::name).collect(Collectors.toSet());
        Set<String> wanted = new HashSet<>(Replay.namedBy(text(), stored.steps()));
        wanted.add(stored.current());
        wanted.retainAll(stored.variables());
        wanted.removeAll(given);
        if (!given.contains("DT")) {
            session.setCurrent(stored.current());
        }
        for (Replay.Loss loss : Replay.run(session, Journal.needed(stored.steps(), wanted), wanted, given, monitor)) {
            terminal.err().println("furrow: warning: " + Visible.of(loss.variable()) + " is missing: " + loss.reason());
        }
    }

    private Workspace workspace() {
        if (workspace == null) {
            workspace = WorkspaceFile.read(file);
        }
        return workspace;
    }
}
