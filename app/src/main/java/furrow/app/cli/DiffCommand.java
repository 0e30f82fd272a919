package furrow.app.cli;

import static java.util.Objects.requireNonNull;

import furrow.app.text.CompareCall;
import furrow.app.text.DifferenceText;
import furrow.engine.Opened;
import furrow.engine.Result;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.SourceFiles;
import furrow.engine.compare.Differences;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.QueryException;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code furrow diff}: prints how two tables differ, with the exit statuses of {@code diff}. */
@Command(
        name = "diff",
        description = "Compare two tables by key. Exits with 0 if they are the same, 1 if not, and 2 on trouble.",
        exitCodeOnExecutionException = 2,
        sortOptions = false,
        sortSynopsis = false)
final class DiffCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            index = "0",
            paramLabel = "OLD",
            description = "A file, a folder, a quoted pattern, or - for standard input.")
    private Path old = Path.of("");

    @Parameters(index = "1", paramLabel = "NEW", description = "The later version, in any format.")
    private Path now = Path.of("");

    @Option(
            names = {"-k", "--key"},
            paramLabel = "COLUMNS",
            description = "The columns by which rows match, with commas between. Default: all.")
    private List<String> keys = new ArrayList<>();

    @Option(names = "--ignore", paramLabel = "COLUMNS", description = "Columns that are not compared.")
    private List<String> ignored = new ArrayList<>();

    @Option(
            names = "--tolerance",
            paramLabel = "N",
            description = "How far apart two numbers may be and still be the same.")
    private String tolerance = "";

    @Option(
            names = "--show",
            paramLabel = "WHAT",
            description = "rows that differ, each of their changed cells, or counts for the columns. Default: rows.")
    private Show show = Show.ROWS;

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Mixin
    private EngineOptions engine = new EngineOptions();

    private enum Show {
        ROWS,
        CELLS,
        COLUMNS
    }

    DiffCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        double allowed = CompareCall.tolerance(tolerance);
        if (output.replaces(old) || output.replaces(now)) {
            throw FurrowException.value("-o would write over " + output.file() + ", which is being compared");
        }
        if (old.equals(SourceFiles.STANDARD_INPUT) && now.equals(old)) {
            throw FurrowException.value("only one of the two tables can come from standard input");
        }
        Monitor monitor = new Monitor("diff");
        try (Session session = new Session(engine.settings())) {
            Printer printer = output.printer(session, monitor, terminal);
            Reporter reporter = new Reporter(terminal, printer, false);
            Set<String> names = new HashSet<>(open(session, old, "old", monitor, reporter));
            names.addAll(open(session, now, "new", monitor, reporter));
            CompareCall call = new CompareCall(
                    columns(keys, names),
                    columns(ignored, names),
                    allowed,
                    show.name().toLowerCase(Locale.ROOT),
                    output.isAligned(terminal));
            try (Result result = session.runReadOnly(call.on("old", "new"), monitor)) {
                return report(requireNonNull(result.snapshot()), printer);
            } catch (QueryException placed) {
                // The user has not written the call, so a place in it would say nothing.
                throw new FurrowException(placed.category(), placed.reason(), placed);
            }
        }
    }

    private static List<String> open(Session session, Path file, String name, Monitor monitor, Reporter reporter) {
        Opened opened = session.open(file, name, monitor, Snapshot::close);
        try (Snapshot snapshot = opened.snapshot()) {
            reporter.warn(opened.problems(), opened.problemCount());
            return snapshot.table().names();
        }
    }

    /** A comma parts two names, unless it is in a column's own. */
    private static List<String> columns(List<String> given, Set<String> names) {
        return given.stream()
                .flatMap(list -> names.contains(list)
                        ? Stream.of(list)
                        : Stream.of(list.split(",", -1)).map(name -> names.contains(name) ? name : name.strip()))
                .toList();
    }

    private int report(Snapshot result, Printer printer) throws IOException {
        Differences found = Differences.of(result.table()).orElseThrow();
        try {
            if (result.table().rows() > 0 || output.areGiven()) {
                output.write(result, printer);
            }
        } catch (IOException | RuntimeException failure) {
            if (!FurrowCommand.isClosedPipe(failure)) {
                throw failure;
            }
        }
        if (!found.isEmpty() || terminal.interactive().getAsBoolean()) {
            terminal.err().println(DifferenceText.rows(found));
        }
        DifferenceText.cells(found).ifPresent(terminal.err()::println);
        DifferenceText.cautions(found).forEach(terminal.err()::println);
        return found.isEmpty() ? 0 : 1;
    }
}
