package furrow.app.cli;

import furrow.app.text.ChromeTrace;
import furrow.app.text.Code;
import furrow.app.text.TableNames;
import furrow.app.text.Visible;
import furrow.app.text.Words;
import furrow.engine.Opened;
import furrow.engine.Result;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.error.FurrowException;
import furrow.engine.io.ImportOptions;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Spelling;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code furrow query}: runs a script and prints its last value. */
@Command(
        name = "query",
        description = "Run a script and print its last value.",
        sortOptions = false,
        sortSynopsis = false)
final class QueryCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description =
                    "The table that DT and bare conditions refer to: a file, a folder, a quoted pattern, or - for standard input.")
    private @Nullable Path file;

    @Option(
            names = {"-t", "--table"},
            paramLabel = "NAME=PATH",
            description = "Open a file as the table NAME.")
    private Map<String, Path> tables = new LinkedHashMap<>();

    @ArgGroup(multiplicity = "1")
    private ScriptOption script = new ScriptOption();

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Give a variable a number, a logical or a text.")
    private Map<String, String> variables = new LinkedHashMap<>();

    @Mixin
    private ReadOptions reading = new ReadOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Mixin
    private EngineOptions engine = new EngineOptions();

    @Option(names = "--time", description = "Write each statement's line, milliseconds and rows to standard error.")
    private boolean time;

    @Option(
            names = "--profile",
            paramLabel = "TRACE.json",
            description = "Write what each call cost, as a Chrome trace.")
    private @Nullable Path profile;

    QueryCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        Code code = script.read();
        script.mixUp(code).ifPresent(advice -> {
            throw FurrowException.value(advice);
        });
        requireUsed(code);
        if (file == null && reading.areGiven()) {
            throw new ParameterException(command.commandLine(), "--read is for FILE. Read other tables with fread.");
        }
        requireHarmless();
        Monitor monitor = new Monitor("query", profile == null ? Monitor.Detail.STEPS : Monitor.Detail.TRACE);
        SavedQuery saved = script.saved();
        try (Session session = new Session(engine.settings(saved == null ? ZoneId.systemDefault() : saved.zone()))) {
            Printer printer = output.printer(session, monitor, terminal);
            Reporter reporter = new Reporter(terminal, printer, time);
            if (file != null) {
                String name = nameOf(file, code);
                session.setCurrent(name);
                open(session, code, name, file, reading.options(), monitor, reporter);
            }
            tables.forEach((name, path) -> {
                open(session, code, name, path, ImportOptions.DETECT, monitor, reporter);
                session.markGiven(name);
            });
            variables.forEach((name, value) -> {
                if (saved != null) {
                    saved.lend(name, session, monitor);
                }
                session.give(name, value);
            });
            if (saved != null) {
                saved.prepare(session, monitor, reporter, terminal);
            }
            try (Result result =
                    whole(session.run(code.language(), code.text(), monitor, reporter), session, monitor)) {
                Snapshot value = result.snapshot();
                if (value != null) {
                    output.write(value, printer);
                } else if (output.file() != null) {
                    throw FurrowException.value(
                            "the script's last statement has no value to write to " + output.file());
                }
            }
        } finally {
            if (saved != null) {
                saved.noteRewrites();
            }
            monitor.losses().messages().forEach(line -> terminal.err().println("furrow: warning: " + Visible.of(line)));
        }
        if (profile != null) {
            ChromeTrace.write(monitor, profile);
        }
        return 0;
    }

    /** SQL also knows the file by its own name. In other scripts that name stays free for their variables. */
    private String nameOf(Path path, Code code) {
        return code.isSql() && script.saved() == null
                ? TableNames.of(path, name -> others().stream().anyMatch(name::equalsIgnoreCase))
                : "DT";
    }

    private Set<String> others() {
        Set<String> others = new HashSet<>(variables.keySet());
        others.addAll(tables.keySet());
        return others;
    }

    /** A misspelt name would leave the script with its default. */
    private void requireUsed(Code code) {
        SavedQuery saved = script.saved();
        Set<String> names = variables.isEmpty()
                ? Set.of()
                : saved == null ? Words.namesIn(code.inBrackets(), variables.keySet()) : saved.names();
        for (String name : variables.keySet()) {
            if (!names.contains(name)) {
                throw new ParameterException(
                        command.commandLine(),
                        "--set gives " + Spelling.quote(name) + ", which the query does not use."
                                + Spelling.suggest(name, names.stream().sorted().toList()));
            }
        }
    }

    /** {@code --profile in.csv} looks like a switch before the input. */
    private void requireHarmless() {
        if (profile != null && (output.replaces(profile) || !ChromeTrace.mayReplace(profile))) {
            throw new ParameterException(
                    command.commandLine(),
                    "--profile would write over " + profile
                            + ", which is not a trace. Name a file for it, as in --profile trace.json");
        }
        if (output.replaces(script.file())) {
            throw new ParameterException(
                    command.commandLine(), "-o would write over " + output.file() + ", which holds the query");
        }
    }

    /** Assigning a remote table reads nothing, but as the last statement it is printed like any other. */
    private static Result whole(Result result, Session session, Monitor monitor) {
        String variable = result.variable();
        return result.snapshot() == null && variable != null ? session.run(Lexer.quoteName(variable), monitor) : result;
    }

    /** The steps of a saved query may use columns that its own text does not. */
    private void open(
            Session session,
            Code code,
            String name,
            Path path,
            ImportOptions options,
            Monitor monitor,
            Reporter reporter) {
        Opened opened = script.saved() == null
                ? session.openFor(code.language(), code.text(), others(), path, options, name, monitor)
                : session.open(path, options, name, monitor, Snapshot::close);
        opened.snapshot().close();
        reporter.warn(opened.problems(), opened.problemCount());
    }
}
