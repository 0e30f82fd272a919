package furrow.engine.io;

import furrow.engine.api.Api;
import furrow.engine.disk.NativeLibraries;
import furrow.engine.error.FurrowException;
import furrow.engine.io.arrow.ArrowOutput;
import furrow.engine.io.csv.CsvWriter;
import furrow.engine.io.csv.FormulaGuard;
import furrow.engine.io.json.JsonOutput;
import furrow.engine.io.parquet.ParquetOutput;
import furrow.engine.io.xlsx.SheetLook;
import furrow.engine.io.xlsx.XlsxOutput;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** The formats that a table can be written in. They hold its values, not their display. */
@Api
public enum ExportFormat {
    CSV("csv", "txt", ""),
    TSV("tsv", "tab"),
    PARQUET("parquet", "pq"),
    ARROW("arrow", "feather"),
    ARROW_STREAM("arrows"),
    JSONL("jsonl", "ndjson"),
    JSON("json"),
    XLSX("xlsx"),
    FTAB("ftab");

    private static final int BUFFER = 1 << 16;

    @SuppressWarnings("ImmutableEnumChecker") // List.of makes it immutable.
    private final List<String> extensions;

    ExportFormat(String... extensions) {
        this.extensions = List.of(extensions);
    }

    /** The format that a file's name asks for. A name that promises something else is refused, not filled with CSV. */
    public static ExportFormat of(Path file) {
        String name =
                String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
        String extension = name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
        return Stream.of(values())
                .filter(format -> format.extensions.contains(extension))
                .findFirst()
                .orElseThrow(() -> FurrowException.value(
                        "cannot tell which format to write to " + file + ". End its name in one of: "
                                + Stream.of(values())
                                        .map(format -> "." + format.extension())
                                        .collect(Collectors.joining(" "))));
    }

    public String extension() {
        return extensions.getFirst();
    }

    /** Whether it is plain text, in which a spreadsheet cannot tell a text from a formula. */
    public boolean isDelimited() {
        return this == CSV || this == TSV;
    }

    /** Writes a file that is meant for programs, and so does not depend on a session's zone. */
    public void write(Table table, Path file, Job job) {
        write(table, file, ZoneOffset.UTC, job);
    }

    /**
     * Writes a file, which keeps its old content unless all of the new is written. A name in .gz compresses it.
     *
     * @param zone whose clock shows instants in a workbook, which has no zones
     */
    public void write(Table table, Path file, ZoneId zone, Job job) {
        if (isDelimited()) {
            writeDelimited(table, separator(), file, job);
        } else if (this != FTAB) {
            write(file, out -> write(table, out, zone, job));
        } else if (isCompressed(file)) {
            throw FurrowException.value("an .ftab file is opened without unpacking, so it cannot be compressed");
        } else {
            requireColumns(table);
            AtomicFile.writeChannel(file, channel -> SavedTable.write(table, channel, job));
        }
    }

    /** Writes an .ftab file again, unless a check fails that runs just before the old content goes. */
    public void rewrite(Table table, Path file, Job job, Runnable check) {
        AtomicFile.writeChannel(file, channel -> {
            SavedTable.write(table, channel, job);
            check.run();
        });
    }

    /** Writes delimited text with any separator. */
    public static void writeDelimited(Table table, char separator, Path file, Job job) {
        write(file, out -> CsvWriter.writeFile(table, separator, null, out, job));
    }

    /** Writes a {@linkplain #isDelimited delimited} file in which a spreadsheet finds no formula. */
    public void writeGuarded(Table table, Path file, FormulaGuard guard, Job job) {
        write(file, out -> CsvWriter.writeFile(table, separator(), guard, out, job));
    }

    /** Writes a workbook that is laid out for people to read. */
    public static void writeWorkbook(Table table, SheetLook look, Path file, ZoneId zone, Job job) {
        write(file, out -> XLSX.write(table, () -> look, out, zone, job));
    }

    /** Throws unless the format can hold a table of this size, under a header of so many rows. */
    public void requireRoom(long rows, int columns, int headerRows) {
        if (this == XLSX) {
            XlsxOutput.requireRoom(rows, columns, headerRows);
        }
    }

    /** Writes to a stream, which is flushed and left open. */
    public void write(Table table, OutputStream stream, ZoneId zone, Job job) throws IOException {
        write(table, () -> XlsxOutput.plainLook(table), stream, zone, job);
    }

    private void write(Table table, Supplier<SheetLook> look, OutputStream stream, ZoneId zone, Job job)
            throws IOException {
        if (isDelimited()) {
            CsvWriter.write(table, separator(), stream, job);
            return;
        }
        requireColumns(table);
        if (new HashSet<>(table.names()).size() < table.width() && this != XLSX) {
            throw FurrowException.name(
                    "two columns have one name, and a reader of ." + extension() + " would drop one. Rename it.");
        }
        if (this == PARQUET) {
            NativeLibraries.confine();
        }
        try (Job.Step step = job.step("write " + extension())) {
            OutputStream out = new BufferedOutputStream(stream, BUFFER);
            switch (this) {
                case PARQUET -> ParquetOutput.write(table, out, job);
                case ARROW, ARROW_STREAM -> ArrowOutput.write(table, out, job, this == ARROW_STREAM);
                case JSONL, JSON -> JsonOutput.write(table, out, job, this == JSON);
                case XLSX -> XlsxOutput.write(table, look.get(), out, zone, job);
                default -> throw FurrowException.value("an .ftab table can only be written to a file");
            }
            out.flush();
            step.rows(table.rows(), table.rows());
        } catch (ArithmeticException e) {
            throw new FurrowException(
                    FurrowException.Category.LIMIT,
                    "a date or a time is too far away for ." + extension() + ". Write .ftab or CSV.",
                    e);
        }
    }

    private static void write(Path file, AtomicFile.Content content) {
        AtomicFile.write(file, isCompressed(file) ? compressed(content) : content);
    }

    static AtomicFile.Content compressed(AtomicFile.Content content) {
        return out -> {
            GZIPOutputStream packed = new GZIPOutputStream(out, BUFFER);
            content.writeTo(packed);
            packed.finish();
        };
    }

    private char separator() {
        return this == CSV ? ',' : '\t';
    }

    private static boolean isCompressed(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    private void requireColumns(Table table) {
        if (table.width() == 0) {
            throw FurrowException.value("a table without columns cannot be written as ." + extension());
        }
    }
}
