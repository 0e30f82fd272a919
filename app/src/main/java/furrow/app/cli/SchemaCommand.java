package furrow.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import furrow.app.text.Figures;
import furrow.app.text.ProblemText;
import furrow.app.text.Visible;
import furrow.engine.Opened;
import furrow.engine.Session;
import furrow.engine.Settings;
import furrow.engine.Snapshot;
import furrow.engine.column.Column;
import furrow.engine.column.Shape;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code furrow schema}: says what a file holds and how it was read. */
@Command(name = "schema", description = "Show a file's size, columns, types, detected settings and problems.")
final class SchemaCommand implements Callable<Integer> {
    private static final int MOST_PADDING = 40;

    private final Terminal terminal;

    @Parameters(paramLabel = "FILE", description = "The file to describe.")
    private Path file = Path.of("");

    @Mixin
    private ReadOptions reading = new ReadOptions();

    SchemaCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        StringBuilder text = new StringBuilder();
        try (Session session = new Session(Settings.defaults())) {
            Opened opened = session.open(file, reading.options(), "DT", new Monitor("schema"), Snapshot::close);
            try (Snapshot snapshot = opened.snapshot()) {
                Table table = snapshot.table();
                text.append(Visible.of(file.toString()) + ": " + Figures.size(table.rows(), table.width()) + "\n");
                section(
                        text,
                        "Columns",
                        pairs(
                                table.names(),
                                table.columns().stream().map(Column::type).toList()));
                List<String> fields = fields(table);
                if (!fields.isEmpty()) {
                    section(text, "Fields", fields);
                }
                Map<String, String> settings = opened.settings();
                section(text, "Settings", pairs(List.copyOf(settings.keySet()), List.copyOf(settings.values())));
                section(text, "Problems", ProblemText.lines(opened.problems(), opened.problemCount()));
            }
        }
        terminal.out().write(text.toString().getBytes(UTF_8));
        terminal.out().flush();
        return 0;
    }

    private static List<String> fields(Table table) {
        Map<String, Object> types = new LinkedHashMap<>();
        for (int k = 0; k < table.width(); k++) {
            Shape column = Shape.of(table.column(k).type());
            for (List<String> keys : column.paths(List.of()).toList()) {
                Shape field = requireNonNull(column.under(keys));
                types.put(
                        table.names().get(k) + "." + String.join(".", keys),
                        field.items() != null ? "list" : field.isNested() ? "object" : field.type());
            }
        }
        return pairs(List.copyOf(types.keySet()), List.copyOf(types.values()));
    }

    private static List<String> pairs(List<String> names, List<?> values) {
        List<String> shown = names.stream().map(Visible::of).toList();
        int width = Math.min(
                MOST_PADDING, shown.stream().mapToInt(Visible::width).max().orElse(0));
        return IntStream.range(0, shown.size())
                .mapToObj(i -> shown.get(i)
                        + " ".repeat(2 + Math.max(0, width - Visible.width(shown.get(i))))
                        + Visible.of(values.get(i).toString()))
                .toList();
    }

    private static void section(StringBuilder text, String title, List<String> lines) {
        text.append('\n').append(title).append('\n');
        (lines.isEmpty() ? List.of("none") : lines)
                .forEach(line -> text.append("  ").append(line).append('\n'));
    }
}
