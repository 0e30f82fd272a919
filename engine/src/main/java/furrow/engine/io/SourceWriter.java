package furrow.engine.io;

import static java.util.Objects.requireNonNullElse;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.error.FurrowException;
import furrow.engine.io.Revision.Field;
import furrow.engine.io.csv.CsvRewriter;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.RowSet;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntBiFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Saves a table over the file that it was read from, in that file's own format. It refuses rather than lose anything. */
public final class SourceWriter {
    private static final Map<String, ExportFormat> FORMATS = Map.of(
            "Parquet", ExportFormat.PARQUET,
            "Arrow", ExportFormat.ARROW,
            "Arrow stream", ExportFormat.ARROW_STREAM,
            "JSON", ExportFormat.JSON,
            "JSON Lines", ExportFormat.JSONL,
            "Furrow table", ExportFormat.FTAB);

    private final Importer importer;
    private final Path file;
    private final ImportOptions options;
    private final Job job;

    public SourceWriter(Importer importer, Path file, ImportOptions options, Job job) {
        this.importer = importer;
        this.file = file;
        this.options = options;
        this.job = job;
    }

    /**
     * Replaces the file whole or not at all, and gives the options that read the table back from it.
     *
     * @param version the one that the file must still have
     * @param origins gives the position that a column has in an import, or -1
     */
    public ImportOptions write(Table table, String version, ToIntBiFunction<Column, Imported> origins) {
        try {
            if (!Files.isRegularFile(file) || options.sourceColumn() != null) {
                throw FurrowException.value("the table is not the rows of one file");
            }
            if (options.hasEpochs()) {
                throw FurrowException.value(
                        "its times since 1970 were read as timestamps, and would be written as such");
            }
            Runnable unchanged = () -> {
                if (!FileVersion.of(file).equals(version)) {
                    throw FurrowException.value("it has changed since the table was read from it");
                }
            };
            unchanged.run();
            if (table.width() == 0) {
                throw FurrowException.value("the table has no columns");
            }
            Imported read = importer.read(file, options, job, _ -> {});
            String packing = read.settings().get("packing");
            if (packing != null && !packing.equals("gzip")) {
                throw FurrowException.value("Furrow does not write " + packing + " files");
            }
            if (!read.settings().containsKey("format")) {
                return writeDelimited(
                        table, read, column -> origins.applyAsInt(column, read), packing != null, unchanged);
            }
            writeTyped(table, read, packing != null, unchanged);
            return options.without("col.names");
        } catch (FurrowException e) {
            throw e.category() != FurrowException.Category.VALUE
                    ? e
                    : new FurrowException(
                            FurrowException.Category.FILE,
                            "cannot save to " + file + ": " + e.getMessage()
                                    + ". Export the table to a new file instead.",
                            e);
        }
    }

    private void writeTyped(Table table, Imported read, boolean packed, Runnable unchanged) {
        ExportFormat format = FORMATS.get(read.settings().get("format"));
        if (format == null) {
            throw FurrowException.value("the workbook would lose its formats, its formulas and any other sheets");
        }
        if (read.settings().containsKey(ImportOptions.RECORDS)
                || read.settings().containsKey(ImportOptions.ORIENT)) {
            throw FurrowException.value("the document would lose its layout, and what it has besides the rows");
        }
        if (!options.without("col.names").choices().isEmpty()) {
            throw FurrowException.value("its import settings leave out rows or columns, or change their types");
        }
        for (int position = 0;
                format != ExportFormat.FTAB && position < read.table().width();
                position++) {
            String name = read.table().names().get(position);
            if (read.problems().stream().anyMatch(problem -> problem.column().equals(name))
                    || looksSpelledOut(read.table().column(position))) {
                throw FurrowException.value("`" + name + "` may hold lists, objects, bytes or values of several types,"
                        + " which would be written back as text");
            }
        }
        if (format == ExportFormat.FTAB && !packed) {
            format.rewrite(table, file, job, unchanged);
        } else {
            replace(packed, unchanged, out -> format.write(table, out, ZoneOffset.UTC, job));
        }
    }

    private boolean looksSpelledOut(Column column) {
        Kernel test = (in, out) -> {
            TextBuffer texts = in[0].texts();
            for (int i = 0; i < out.size; i++) {
                int start = (char) texts.firstBytes(i);
                int last = texts.length(i) == 0 ? 0 : texts.bytes()[texts.end(i) - 1];
                boolean nested = ((byte) start == '[' && last == ']') || ((byte) start == '{' && last == '}');
                out.values[i] = nested || start == ('x' << 8 | '0') ? 1 : 0;
            }
        };
        return column.type().isText() && new RowSet(job, DerivedColumn.of(DataType.LOGICAL, test, column)).count() > 0;
    }

    private ImportOptions writeDelimited(
            Table table, Imported read, ToIntFunction<Column> origins, boolean packed, Runnable unchanged) {
        if (read.evidence().separator() == Evidence.LINES) {
            throw FurrowException.value("Furrow writes text with a separator of one character, and not this layout");
        }
        ColumnSelection selection = options.selection();
        Imported whole = selection == null
                ? read
                : importer.read(file, options.beforeSelecting().convertingAll(), job, _ -> {});
        List<Integer> places =
                selection == null ? whole.table().otherPositions(List.of()) : selection.positionsIn(whole.table());
        Descent descent = new Descent(table, read.table(), origins);
        List<Field> fields = descent.fields(places, whole.table().width());
        boolean partial = places.size() < whole.table().width();
        Column rows = descent.rows(partial);
        if (rows == null) {
            throw FurrowException.value(
                    "the import left columns out, and the steps no longer show which row of the file each row is");
        }
        Revision revision = new Revision(whole, rows, fields);
        replace(packed, unchanged, out -> {
            try (FileChannel channel = FileChannel.open(file);
                    FileChannel content = importer.cache().scratch()) {
                ImportRequest request = new ImportRequest(
                        file,
                        channel,
                        selection == null ? options : options.beforeSelecting(),
                        importer.sizes(),
                        importer.cache(),
                        job,
                        _ -> {});
                if (packed) {
                    new Unpacking(request, content).unpack(Packing.GZIP, "");
                }
                CsvRewriter.write(packed ? request.reading(content, request.options()) : request, revision, out);
            }
        });
        ImportOptions after = optionsAfter(table, whole, fields);
        ImportOptions laidOut = revision.keepsColumns() ? after : withLayout(after, whole, fields.size());
        try {
            return withAllRows(laidOut, table.rows());
        } catch (FurrowException _) {
            // The file is saved, even if it is now empty or reading it was cancelled.
            return laidOut;
        }
    }

    /** A row that was added or changed may now look like a total or a footer, and a footer like a row. */
    private ImportOptions withAllRows(ImportOptions after, long rows) {
        if (!after.setsAside() || rowsUnder(after) == rows) {
            return after;
        }
        ImportOptions keeping = after.with(ImportOptions.SET_ASIDE, List.of("FALSE"));
        List<String> count = List.of(Long.toString(rows));
        return rowsUnder(after) > rows
                ? after.with("nrows", count)
                : rowsUnder(keeping) == rows ? keeping : keeping.with("nrows", count);
    }

    private long rowsUnder(ImportOptions chosen) {
        ImportOptions all = chosen.selection() == null ? chosen : chosen.beforeSelecting();
        return importer.read(file, all.converting(List.of()), job, _ -> {})
                .table()
                .rows();
    }

    /** The options that name rows or columns must follow them. */
    private ImportOptions optionsAfter(Table table, Imported whole, List<Field> fields) {
        ImportOptions after = options.without(ColumnSelection.SELECT)
                .without(ColumnSelection.DROP)
                .without("colClasses");
        boolean selects = options.selection() != null;
        List<String> numbers = new ArrayList<>();
        List<String> classes = new ArrayList<>();
        for (int position = 0; position < table.width(); position++) {
            int at = positionOf(position, fields);
            int place = fields.get(at).place();
            numbers.add(Integer.toString(at + 1));
            String old = place < 0 ? "" : whole.table().names().get(place);
            DataType type = table.column(position).type();
            if (place >= 0
                    && options.asked(old, place) != null
                    && whole.table().column(place).type().kind() == type.kind()) {
                String name = !selects
                        ? table.names().get(position)
                        : whole.evidence().header()
                                ? requireNonNullElse(fields.get(at).name(), old)
                                : "V" + (at + 1);
                classes.add(name + "=" + (type.isTimestamp() ? "timestamp" : type));
            }
        }
        boolean named = options.columnNames() != null || !whole.evidence().header();
        after = selects ? after.with(ColumnSelection.SELECT, numbers) : after;
        after = classes.isEmpty() ? after : after.with("colClasses", classes);
        after = named ? after.with("col.names", table.names()) : after;
        return whole.table().rows() < options.mostRows()
                ? after.without("nrows")
                : after.with("nrows", List.of(Long.toString(table.rows())));
    }

    /** With other columns, a file could be taken to have another separator or header. */
    private static ImportOptions withLayout(ImportOptions after, Imported whole, int width) {
        int old = whole.evidence().separator();
        String separator = old != ImportOptions.NONE
                ? Character.toString(old)
                : width > 1 ? String.valueOf(Revision.NEW_SEPARATOR) : "";
        String skipped = whole.settings().getOrDefault("lines skipped", "0");
        ImportOptions fixed = after.with("sep", List.of(separator))
                .with("header", List.of(whole.evidence().header() ? "TRUE" : "FALSE"));
        return skipped.equals("0") ? fixed : fixed.with("skip", List.of(skipped));
    }

    private static int positionOf(int position, List<Field> fields) {
        return IntStream.range(0, fields.size())
                .filter(at -> fields.get(at).position() == position)
                .findFirst()
                .orElseThrow();
    }

    private void replace(boolean packed, Runnable unchanged, AtomicFile.Content content) {
        AtomicFile.write(file, out -> {
            (packed ? ExportFormat.compressed(content) : content).writeTo(out);
            unchanged.run();
        });
    }
}
