package furrow.app.shell;

import furrow.app.actions.Action;
import furrow.app.actions.Palette;
import furrow.app.database.ConnectSheet;
import furrow.app.database.PasswordSheet;
import furrow.app.database.PreviewBar;
import furrow.app.text.Code;
import furrow.app.text.Visible;
import furrow.engine.Connection;
import furrow.engine.Variable;
import furrow.engine.syntax.Lexer;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.beans.InvalidationListener;
import javafx.beans.Observable;

/** The actions that reach a database. Like clicks, they write a statement into the editor and run it. */
record DatabaseActions(MainWindow window, Workbench bench, Overlay overlay) {
    void install() {
        window.actions()
                .add(
                        "open.database",
                        "Connect to a Database…",
                        Action.Menu.FILE,
                        "Alt+Shift+D",
                        () -> overlay.show(new ConnectSheet(freeName("db"), this::run, overlay::close)));
        window.actions()
                .add(
                        "open.tables",
                        "Open a Database's Table…",
                        Action.Menu.FILE,
                        "Alt+Shift+B",
                        this::newestDatabase,
                        this::browse);
        window.tabs().onPane(pane -> pane.addBar(new PreviewBar(pane.table())));
        bench.scripts().setPasswordPrompt((url, user) -> {
            CompletableFuture<Optional<String>> answer = new CompletableFuture<>();
            bench.activities()
                    .window()
                    .execute(() -> overlay.show(new PasswordSheet(url, user, answer, overlay::close)));
            return answer;
        });
    }

    /** Connects to a SQLite file, and lists its tables. Several files take turns, since one script runs at a time. */
    void openSqlite(Path file, String address) {
        whenNoScriptRuns(() -> {
            String variable =
                    freeName(String.valueOf(file.getFileName()).replaceFirst("(?s)(?<=.)\\.[^.]*$", "") + "_db");
            run(variable + " <- dbConnect(" + Lexer.quoteText(address) + ")");
            whenNoScriptRuns(() -> bench.session().database(variable).ifPresent(_ -> browse(variable)));
        });
    }

    private void whenNoScriptRuns(Runnable task) {
        if (bench.scripts().running().get()) {
            bench.scripts().running().addListener(new InvalidationListener() {
                @Override
                public void invalidated(Observable running) {
                    running.removeListener(this);
                    bench.activities().window().execute(() -> whenNoScriptRuns(task));
                }
            });
        } else {
            task.run();
        }
    }

    private Optional<String> newestDatabase() {
        return bench.tables().variables().reversed().stream()
                .filter(variable -> bench.session().database(variable.name()).isPresent())
                .map(Variable::name)
                .findFirst();
    }

    private void browse(String variable) {
        Connection database = bench.session().database(variable).orElseThrow();
        bench.activities()
                .start(
                        "List the tables of " + variable,
                        database::tables,
                        tables -> overlay.show(Palette.of(
                                "Open a table of " + variable,
                                tables.stream()
                                        .map(table -> new Palette.Choice(
                                                Visible.of(table),
                                                database.runsQueries() ? "remote" : "fetches all rows",
                                                () -> open(database, table)))
                                        .toList(),
                                overlay::close)),
                        bench.notices()::report);
    }

    private void open(Connection database, String table) {
        run(freeName(Connection.ownNameOf(table)) + " <- " + database.opening(table));
    }

    private String freeName(String wanted) {
        return bench.tables().freeName(Path.of(wanted.replaceAll("[^\\p{L}\\p{N}]", "_")));
    }

    private void run(String statement) {
        window.writeQuery();
        bench.editor().append(Code.brackets(statement));
        int start = bench.editor().text().get().lastIndexOf(statement);
        bench.scripts().run(start, start + statement.length());
    }
}
