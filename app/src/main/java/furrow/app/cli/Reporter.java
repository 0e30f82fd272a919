package furrow.app.cli;

import furrow.app.journal.Replay;
import furrow.app.text.ProblemText;
import furrow.app.text.Visible;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.io.FileErrors;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.Problem;
import java.io.Console;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells the terminal what happens while a script runs, and asks it for passwords. */
final class Reporter implements Session.Listener, Replay.Observer {
    private static final int MOST_PROBLEMS = 5;

    private final Terminal terminal;
    private final Printer printer;
    private final boolean timing;

    Reporter(Terminal terminal, Printer printer, boolean timing) {
        this.terminal = terminal;
        this.printer = printer;
        this.timing = timing;
    }

    void warn(List<Problem> problems, long count) {
        ProblemText.lines(problems.stream().limit(MOST_PROBLEMS).toList(), count)
                .forEach(line -> terminal.err().println("furrow: warning: " + line));
    }

    @Override
    public void printed(Snapshot snapshot) {
        try (snapshot) {
            printer.print(snapshot);
        } catch (IOException e) {
            throw FileErrors.failed("write the output", e);
        }
    }

    @Override
    public void fileRead(Path file, ImportOptions options, List<Problem> problems, long problemCount) {
        warn(problems, problemCount);
    }

    @Override
    @SuppressWarnings("SystemConsoleNull") // Java 25 gives null again without a terminal.
    public @Nullable String password(String url, String user) {
        Console console = System.console();
        char[] typed = console == null
                ? null
                : console.readPassword("Password of %s at %s: ", Visible.of(user), Visible.of(url));
        return typed == null ? null : new String(typed);
    }

    @Override
    public void statementDone(int line, long nanos, long rows) {
        if (timing) {
            String millis = BigDecimal.valueOf(nanos / 1000, 3).toPlainString();
            terminal.err().println("time\t" + line + "\t" + millis + "\t" + rows);
        }
    }
}
