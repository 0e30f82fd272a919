package furrow.app.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.app.journal.Step;
import furrow.app.text.Failures;
import furrow.app.text.TextRows;
import furrow.app.text.Visible;
import furrow.engine.Opened;
import furrow.engine.Session;
import furrow.engine.Settings;
import furrow.engine.Snapshot;
import furrow.engine.SourceFiles;
import furrow.engine.error.FurrowException;
import furrow.engine.io.FileErrors;
import furrow.engine.io.ImportOptions;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The first rows of a source under some settings, beside its first lines.
 *
 * @param found what was detected in the file, or in the first file of a folder
 * @param failure why there are no rows, or empty
 */
record Preview(Family family, Map<String, String> found, List<String> lines, Rows rows, String failure) {
    static final int MOST_ROWS = 200;

    private static final int RAW_BYTES = 1 << 18;
    private static final int LONGEST_LINE = 500;

    /** What a reading gave, and how many problems it met. */
    record Rows(TextRows first, long problems) {
        static final Rows NONE = new Rows(TextRows.NONE, 0);
    }

    static Preview empty(Family family) {
        return new Preview(family, Map.of(), List.of(), Rows.NONE, "");
    }

    /** The columns that come from the file, and so can be given a type. */
    static List<String> ownColumns(List<String> names, Map<String, List<String>> options) {
        List<String> added = options.getOrDefault(Setting.SOURCE_COLUMN.argument, List.of());
        return names.stream().filter(name -> !added.contains(name)).toList();
    }

    /** Reads in a session of its own, which binds no variable of the user's. What cannot be found stays as before. */
    Preview next(Step.Source source, Classes classes, Settings settings, Monitor monitor) {
        Path path = Path.of(source.file());
        Map<String, List<String>> options = new HashMap<>(source.options());
        Family nowFamily = family;
        Map<String, String> nowFound = found;
        List<String> nowLines = lines;
        Rows nowRows = rows;
        try (Session scratch = new Session(settings)) {
            Path first = SourceFiles.firstOf(path);
            nowFamily = found.isEmpty() && !first.equals(path) ? Family.ofName(first.toString()) : family;
            if (nowFamily != Family.SAVED) {
                options.put("nrows", List.of(Integer.toString(MOST_ROWS)));
            }
            try {
                Map<String, List<String>> plain = new HashMap<>(options);
                plain.remove(Setting.SOURCE_COLUMN.argument);
                nowFound = read(scratch, first, plain, monitor).found();
                nowFamily = Family.of(nowFound);
            } finally {
                nowLines = nowFamily.isText() ? firstLines(first, nowFound, options) : List.of();
            }
            nowRows = read(scratch, path, options, monitor).rows();
            List<String> asked = classes.entries(ownColumns(nowRows.first().names(), options));
            if (!asked.isEmpty()) {
                options.put(Classes.ARGUMENT, asked);
                nowRows = read(scratch, path, options, monitor).rows();
            }
            return new Preview(nowFamily, nowFound, nowLines, nowRows, "");
        } catch (IOException | FurrowException e) {
            String cause = Failures.message(e instanceof IOException io ? FileErrors.failed("read " + path, io) : e);
            return new Preview(
                    nowFamily,
                    nowFound,
                    nowLines,
                    new Rows(
                            new TextRows(
                                    nowRows.first().names(), nowRows.first().types(), List.of()),
                            0),
                    cause);
        }
    }

    private record Reading(Map<String, String> found, Rows rows) {}

    private static Reading read(Session scratch, Path file, Map<String, List<String>> options, Monitor monitor) {
        Opened opened = scratch.open(file, ImportOptions.of(options), "preview", monitor, Snapshot::close);
        try (Snapshot _ = opened.snapshot()) {
            return new Reading(
                    opened.settings(),
                    new Rows(
                            TextRows.of(
                                    opened.snapshot(),
                                    MOST_ROWS,
                                    scratch.settings().zone()),
                            opened.problemCount()));
        }
    }

    private static List<String> firstLines(Path file, Map<String, String> found, Map<String, List<String>> options)
            throws IOException {
        if (!Files.isRegularFile(file)) {
            return List.of();
        }
        Charset chosen = ImportOptions.of(options).encoding();
        Charset charset = Charset.forName(found.getOrDefault("encoding", (chosen == null ? UTF_8 : chosen).name()));
        return new String(SourceFiles.startOf(file, RAW_BYTES), charset)
                .replaceFirst("^\uFEFF", "")
                .lines()
                .limit(MOST_ROWS)
                .map(line -> Visible.of(Visible.cut(line, LONGEST_LINE)))
                .toList();
    }
}
