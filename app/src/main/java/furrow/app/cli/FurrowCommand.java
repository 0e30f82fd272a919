package furrow.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.app.text.Failures;
import furrow.app.text.Version;
import furrow.app.workspace.FaultLog;
import furrow.app.workspace.Home;
import furrow.engine.io.FileErrors;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;

/** The {@code furrow} command: opens the window, unless a subcommand is named. */
@Command(
        name = "furrow",
        description = "Explore very large tables. With no command, opens the files in a window.",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        scope = CommandLine.ScopeType.INHERIT)
public final class FurrowCommand implements Runnable {
    private final Consumer<List<Path>> window;

    @Parameters(paramLabel = "FILE", description = "The files, or the workspace, to open.")
    private List<Path> files = new ArrayList<>();

    private FurrowCommand(Consumer<List<Path>> window) {
        this.window = window;
    }

    /** Runs a command line, and gives its exit status: 0, 1 for a failed script or file, or 2 for wrong usage. {@code diff} has its own. */
    public static int run(Terminal terminal, Consumer<List<Path>> window, String... arguments) {
        CommandLine line = new CommandLine(new FurrowCommand(window))
                .addSubcommand(new QueryCommand(terminal))
                .addSubcommand(new DiffCommand(terminal))
                .addSubcommand(new SchemaCommand(terminal))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(new PrintWriter(terminal.out(), true, UTF_8))
                .setErr(terminal.err())
                .setParameterExceptionHandler((failure, given) -> {
                    String command = failure.getCommandLine().getCommandSpec().qualifiedName();
                    terminal.err().println("furrow: " + UsageErrors.message(failure, given));
                    terminal.err().println("Try `" + command + " --help`.");
                    return CommandLine.ExitCode.USAGE;
                })
                .setExecutionExceptionHandler((failure, _, parsed) -> fail(terminal, failure, parsed));
        String version = Version.text();
        line.getCommandSpec().version(version);
        line.getSubcommands()
                .values()
                .forEach(command -> command.getCommandSpec().version(version));
        try {
            return line.execute(arguments);
        } catch (Error e) {
            return fail(terminal, e, line.getParseResult());
        }
    }

    @Override
    public void run() {
        window.accept(files);
    }

    private static int fail(Terminal terminal, Throwable failure, @Nullable ParseResult parsed) {
        if (isClosedPipe(failure)) {
            return CommandLine.ExitCode.OK;
        }
        Throwable told = failure instanceof IOException io ? FileErrors.failed("write the output", io) : failure;
        terminal.err().println("furrow: " + Failures.message(told));
        if (Failures.isBug(told)) {
            try (Home home = Home.ofUser()) {
                terminal.err()
                        .println(FaultLog.write(home, told)
                                .map(log -> "The details are in " + log)
                                .orElseGet(() -> FaultLog.details(told)));
            }
        }
        return parsed == null
                ? CommandLine.ExitCode.SOFTWARE
                : parsed.asCommandLineList().getLast().getCommandSpec().exitCodeOnExecutionException();
    }

    /** A reader such as {@code head} that has seen enough is not a failure. */
    static boolean isClosedPipe(@Nullable Throwable failure) {
        return failure != null
                && ((failure instanceof IOException && "Broken pipe".equals(failure.getMessage()))
                        || isClosedPipe(failure.getCause()));
    }
}
