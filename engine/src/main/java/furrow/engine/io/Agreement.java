package furrow.engine.io;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import furrow.engine.error.FurrowException;
import furrow.engine.io.csv.SharedReadings;
import furrow.engine.io.csv.SpelledValues;
import furrow.engine.kernel.Columns;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Brings the files of a set to the one reading that their rows would get in one file. Each is first read alone, which
 * the cache keeps, and only those that the others overrule are read again.
 */
final class Agreement {
    private static final String TRIED_ROWS = "100";

    private final ImportOptions given;
    private final Job job;
    private final List<Part> parts = new ArrayList<>();

    private final class Part {
        final Path file;
        final int files;
        final Function<ImportOptions, Imported> reader;
        ImportOptions options = given;
        Imported read;

        Part(List<Path> files, Imported read, Function<ImportOptions, Imported> reader) {
            this.file = files.getFirst();
            this.files = files.size();
            this.read = read;
            this.reader = reader;
        }

        void readAgain(ImportOptions other) {
            options = other;
            read = reader.apply(other);
        }

        boolean isJson() {
            return read.settings().getOrDefault("format", "").startsWith("JSON");
        }

        int separator() {
            return read.evidence().separator();
        }

        boolean header() {
            return read.evidence().header();
        }

        List<String> firstRow() {
            return read.evidence().firstRow();
        }
    }

    Agreement(ImportOptions given, Job job) {
        this.given = given;
        this.job = job;
    }

    /** Takes a file, or several that begin with the same header, as read alone and with a way to read it again. */
    void add(List<Path> files, Imported alone, Function<ImportOptions, Imported> reader) {
        parts.add(new Part(files, alone, reader));
    }

    /** The files in the order in which they were added. */
    List<Imported> settle(Problems problems) {
        List<Part> guessed =
                parts.stream().filter(part -> !part.read.evidence().isEmpty()).toList();
        agreeOnSeparator(guessed.stream()
                .filter(part -> part.separator() != Evidence.SHEET && part.separator() != Evidence.LINES)
                .toList());
        if (given.header() == null && guessed.size() > 1) {
            agreeOnHeader(guessed, problems);
        }
        agreeOnRecords(problems);
        agreeOnValues(problems);
        parts.forEach(part -> given.requireClasses(part.file, part.read));
        return parts.stream().map(part -> part.read).toList();
    }

    /** If one separator gives all files the same columns, the others were only characters in their cells. */
    private void agreeOnSeparator(List<Part> texts) {
        Map<Integer, Long> rows = new LinkedHashMap<>();
        texts.forEach(part -> rows.merge(part.separator(), part.read.table().rows(), Long::sum));
        Comparator<Part> likelier = Comparator.<Part, Boolean>comparing(part -> part.separator() == ImportOptions.NONE)
                .thenComparingLong(part -> -rows.getOrDefault(part.separator(), 0L));
        Set<Integer> tried = new HashSet<>();
        for (Part model : texts.stream().sorted(likelier).toList()) {
            if (!tried.add(model.separator())) {
                continue;
            }
            ImportOptions options = given.with(
                    "sep",
                    List.of(model.separator() == ImportOptions.NONE ? "" : Character.toString(model.separator())));
            List<Part> others = texts.stream()
                    .filter(part -> part.separator() != model.separator())
                    .toList();
            if (others.stream().allMatch(part -> splitsLike(model, part, options))) {
                others.forEach(part -> part.readAgain(options));
                return;
            }
        }
    }

    private boolean splitsLike(Part model, Part part, ImportOptions options) {
        try {
            Imported tried = part.reader.apply(options.with("nrows", List.of(TRIED_ROWS)));
            List<String> row = tried.evidence().firstRow();
            boolean named = row.size() == 1 || (model.header() && part.header());
            return row.size() == model.firstRow().size()
                    && linesSkipped(tried) <= linesSkipped(part.read)
                    && (!named || resembles(row, model.firstRow()));
        } catch (FurrowException e) {
            // The file can be read with its own separator, so this is not it.
            job.monitor().checkCancelled();
            return false;
        }
    }

    private static long linesSkipped(Imported text) {
        return Long.parseLong(text.settings().getOrDefault("lines skipped", "0"));
    }

    private void agreeOnHeader(List<Part> guessed, Problems problems) {
        Map<List<String>, Long> repeats =
                guessed.stream().collect(groupingBy(Part::firstRow, summingLong(part -> part.files)));
        Set<List<String>> headers = new HashSet<>();
        guessed.stream().filter(Part::header).forEach(part -> headers.add(part.firstRow()));
        Part first = guessed.getFirst();
        if (headers.isEmpty() && repeats.size() == 1 && couldBeNames(first.firstRow())) {
            headers.add(first.firstRow());
            problems.add(
                    0,
                    "",
                    String.join(", ", first.firstRow()),
                    "every file starts with this row, so it was taken for the header; header = FALSE keeps it");
        }
        Optional<Part> named = guessed.stream()
                .filter(part -> headers.contains(part.firstRow())
                        && (part.equals(first)
                                || repeats.getOrDefault(part.firstRow(), 0L) > 1
                                || namesValues(part.firstRow(), part.read.table())
                                || guessed.stream()
                                        .anyMatch(other ->
                                                !other.equals(part) && resembles(other.firstRow(), part.firstRow()))))
                .findFirst();
        List<String> names = named.map(Part::firstRow).orElse(List.of());
        int width = named.orElse(first).firstRow().size();
        Table model = named.orElse(first).read.table();
        for (Part part : guessed) {
            List<String> row = part.firstRow();
            boolean header = resembles(row, names)
                    || (headers.contains(row)
                            && (repeats.getOrDefault(row, 0L) > 1
                                    || row.size() != width
                                    || namesValues(row, part.read.table())
                                    || namesValues(row, model)));
            // The later pieces of a file that was cut up have no names of their own.
            boolean unnamed = !header && row.size() == names.size() && given.columnNames() == null;
            if (part.header() && !header) {
                problems.add(
                        0,
                        "",
                        String.join(", ", row),
                        "this first row of " + part.file.getFileName() + " is unlike the header of the other files and"
                                + " was kept as a row; header = TRUE takes it for the file's own header");
            }
            if (unnamed || header != part.header()) {
                ImportOptions options = part.options.with("header", List.of(header ? "TRUE" : "FALSE"));
                part.readAgain(unnamed ? options.with("col.names", names) : options);
            }
        }
    }

    private static boolean couldBeNames(List<String> row) {
        return new HashSet<>(row).size() == row.size() && row.stream().anyMatch(SpelledValues::isWords);
    }

    /** Whether a row has a word where a table has a column of values. */
    private boolean namesValues(List<String> row, Table table) {
        return IntStream.range(0, row.size())
                .anyMatch(k -> !table.column(k).type().isText()
                        && !Columns.bounds(job, table.column(k)).isEmpty()
                        && SpelledValues.isWords(row.get(k)));
    }

    /** Headers that differ, as {@code name,2023} and {@code name,2024} do, still share a word, or all but their first cell. */
    private static boolean resembles(List<String> row, List<String> names) {
        if (row.equals(names)) {
            return true;
        }
        Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        known.addAll(names);
        return row.stream().anyMatch(cell -> known.contains(cell) && SpelledValues.isWords(cell))
                || (row.size() > 2
                        && row.size() == names.size()
                        && couldBeNames(row)
                        && row.subList(1, row.size()).equals(names.subList(1, row.size())));
    }

    /** Documents that have their records in different places are each one row, as they would be in one file. */
    private void agreeOnRecords(Problems problems) {
        Set<String> paths = new TreeSet<>();
        for (Part part : parts) {
            if (part.isJson()) {
                paths.add(part.read.settings().getOrDefault(ImportOptions.RECORDS, ImportOptions.WHOLE_DOCUMENT));
            }
        }
        if (paths.size() > 1) {
            ImportOptions whole = given.with(ImportOptions.RECORDS, List.of(ImportOptions.WHOLE_DOCUMENT));
            parts.stream()
                    .filter(part -> part.read.settings().containsKey(ImportOptions.RECORDS))
                    .forEach(part -> part.readAgain(whole));
            problems.add(
                    0,
                    "",
                    String.join(", ", paths),
                    "the files have their rows in different places, so each document is one row. Choose one place with records = \"…\"");
        }
    }

    private void agreeOnValues(Problems problems) {
        SharedReadings shared =
                new SharedReadings(parts.stream().map(part -> part.read).toList());
        for (Part part : parts) {
            List<Integer> agreed = shared.agreed(part.read);
            if (agreed != null) {
                part.readAgain(part.options.agreeingOn(agreed));
            } else if (part.isJson() && given.columnNames() == null) {
                List<String> narrow = shared.lackingText(part.read.table());
                if (!narrow.isEmpty()) {
                    part.readAgain(part.options.withText(narrow));
                }
            }
        }
        shared.report(problems);
    }
}
