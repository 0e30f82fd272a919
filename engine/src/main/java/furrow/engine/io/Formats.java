package furrow.engine.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import furrow.engine.cache.Binary;
import furrow.engine.cache.Cache;
import furrow.engine.cache.Stage;
import furrow.engine.disk.NativeLibraries;
import furrow.engine.error.FurrowException;
import furrow.engine.io.arrow.ArrowSource;
import furrow.engine.io.csv.CsvReader;
import furrow.engine.io.json.JsonSource;
import furrow.engine.io.parquet.ParquetSource;
import furrow.engine.io.typed.ColumnFile;
import furrow.engine.io.typed.TableChunks;
import furrow.engine.io.typed.TypedImport;
import furrow.engine.io.xlsx.XlsxSource;
import furrow.engine.task.Job;
import furrow.engine.task.Shelf;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells a file's format by its first bytes, and hands it to the reader of that format. */
final class Formats {
    private static final int HEAD_BYTES = 1 << 16;
    private static final int DEEPEST_PACKING = 3;
    private static final List<String> TYPED_OPTIONS = List.of("nrows", "colClasses", "col.names", "source.column");
    private static final List<String> SHEET_OPTIONS = List.of(
            "sheet",
            ImportOptions.FIND_SHEET,
            ImportOptions.REGIONAL_DATES,
            ImportOptions.SET_ASIDE,
            "header",
            "skip",
            "dec",
            "date.order",
            "strip.white");

    private Formats() {}

    @FunctionalInterface
    interface Reader<T> {
        T read() throws IOException;
    }

    /** The formats whose columns can be read one by one. */
    private enum Columnar {
        PARQUET("a Parquet file"),
        ARROW("an Arrow file"),
        ARROW_STREAM("an Arrow file");

        final String what;

        Columnar(String what) {
            this.what = what;
        }

        static @Nullable Columnar of(String head) {
            if (head.startsWith("PAR1")
                    && head.length() > 4
                    && head.charAt(4) < ' '
                    && !Character.isWhitespace(head.charAt(4))) {
                return PARQUET;
            }
            return head.startsWith("ARROW1\0") ? ARROW : head.startsWith("\377\377\377\377") ? ARROW_STREAM : null;
        }

        /** The table closes the source when it is freed. */
        Imported open(ImportRequest request, SourceFile source, Cache.Key key) {
            Shelf shelf = new Shelf(request.job(), source::close);
            return typed(request, what, () -> {
                ColumnFile file = this == PARQUET
                        ? new ParquetSource(source, shelf)
                        : new ArrowSource(source, this == ARROW_STREAM);
                source.opened();
                return new LazyImport(request, what, file).open(shelf, key);
            });
        }
    }

    /** Opens a Parquet or Arrow file from what it says about itself; null for any other format. */
    static @Nullable Imported openLazily(ImportRequest request, Reader<SourceFile> source, Cache.Key key)
            throws IOException {
        Columnar format = Columnar.of(head(request, Long.BYTES));
        return format == null ? null : format.open(request, source.read(), key);
    }

    /** Whether a file starts as Parquet or Arrow does. */
    static boolean isColumnar(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return Columnar.of(new String(in.readNBytes(Long.BYTES), ISO_8859_1)) != null;
        } catch (IOException e) {
            // It is then listed among the files that were skipped.
            return false;
        }
    }

    private static String head(ImportRequest request, int most) throws IOException {
        return new String(
                Binary.read(request.channel(), 0, (int)
                        Math.min(most, request.channel().size())),
                ISO_8859_1);
    }

    /** Content that was packed or came through a pipe lies in a scratch file, which goes when the import ends. */
    private static Staged readAtOnce(ImportRequest request, Stage stage, Columnar format) throws IOException {
        SourceFile source = SourceFile.borrowing(request);
        Cache.Key key =
                new Cache.Key("unpacked " + request.file(), UUID.randomUUID().toString());
        Imported lazy = format.open(request, source, key);
        Problems problems = request.newProblems();
        lazy.problems().forEach(one -> problems.add(one.line(), one.column(), one.text(), one.reason()));
        TypedImport typed = new TypedImport(request.job(), stage, ImportOptions.DETECT, request.preview());
        Staged staged = typed.read(TableChunks.of(lazy.table(), typed.fields()), lazy.settings(), problems);
        lazy.table().regions(request.job()::free);
        return staged;
    }

    static Staged read(ImportRequest request, Stage stage) throws IOException {
        return read(request, stage, String.valueOf(request.file().getFileName()), 0);
    }

    private static Staged read(ImportRequest request, Stage stage, String name, int depth) throws IOException {
        String head = head(request, HEAD_BYTES);
        Columnar columnar = Columnar.of(head);
        if (columnar != null) {
            return readAtOnce(request, stage, columnar);
        }
        OtherFormats.refuse(request.file(), head);
        if (head.length() < Long.BYTES && head.strip().equals("[]")) {
            throw new EmptyFile(request.file(), "it is an empty list");
        }
        Packing packing = Packing.of(head);
        if (packing != null && depth < DEEPEST_PACKING) {
            return guarded(
                    request,
                    (packing == Packing.XZ || packing == Packing.LZ4 ? "an " : "a ") + packing + " file",
                    () -> packing == Packing.ZIP && Zips.isWorkbook(request.channel())
                            ? workbook(request, stage)
                            : unpack(request, stage, name, packing, depth));
        }

        String lowerName = name.toLowerCase(Locale.ROOT);
        boolean lined = lowerName.endsWith(".jsonl") || lowerName.endsWith(".ndjson");
        // Only text that starts like JSON is worth loading a regular expression for.
        boolean json = lowerName.endsWith(".json")
                || lowerName.endsWith(".jsonl")
                || (head.lastIndexOf('{', 64) >= 0
                        && head.matches("(?s)(\357\273\277)?\\s*(\\[\\s*)?\\{\\s*(\"[^\"]*\"\\s*:|}).*"));
        if (json && !head.isBlank() && request.options().separator() == null) {
            request.options()
                    .requireOnly(
                            Stream.concat(TYPED_OPTIONS.stream(), JsonSource.OPTIONS.stream())
                                    .toList(),
                            "JSON");
            return guarded(request, "JSON", () -> JsonSource.read(request, stage, head, lined));
        }
        request.options()
                .only(List.of(ImportOptions.RECORDS, ImportOptions.ORIENT))
                .requireOnly(List.of(), "delimited text");
        if (request.options().choosesPart()) {
            request.options().only(List.of("sheet")).requireOnly(List.of(), "delimited text");
        }
        return new CsvReader(request, stage).read();
    }

    /** Whether a file that starts so is text in which a byte 10 ends a line. */
    static boolean isMadeOfLines(String head) {
        return head.indexOf(0) < 0 && Packing.of(head) == null && !head.matches("(?s)\\s*\\[\\s*\\{.*");
    }

    private static Staged workbook(ImportRequest request, Stage stage) {
        request.options()
                .requireOnly(
                        Stream.concat(TYPED_OPTIONS.stream(), SHEET_OPTIONS.stream())
                                .toList(),
                        "a workbook");
        return guarded(request, "a workbook", () -> XlsxSource.read(request, stage));
    }

    private static Staged unpack(ImportRequest request, Stage stage, String name, Packing packing, int depth)
            throws IOException {
        try (FileChannel content = request.cache().scratch()) {
            Map<String, String> settings = new LinkedHashMap<>(Map.of("packing", packing.toString()));
            Unpacking.Content inner = new Unpacking(request, content).unpack(packing, name);
            Staged staged = read(request.reading(content, inner.options()), stage, inner.name(), depth + 1);
            settings.putAll(staged.settings());
            settings.putAll(inner.settings());
            return new Staged(staged.names(), staged.columns(), settings, staged.problems(), staged.evidence());
        }
    }

    private static <T> T typed(ImportRequest request, String what, Reader<T> reader) {
        request.options().requireOnly(TYPED_OPTIONS, what);
        return guarded(request, what, reader);
    }

    private static <T> T guarded(ImportRequest request, String what, Reader<T> reader) {
        return guarded(request.file(), request.job(), what, reader);
    }

    /** Libraries report damage by any exception that the bytes happen to cause, or by trying to allocate too much. */
    static <T> T guarded(Path file, Job job, String what, Reader<T> reader) {
        NativeLibraries.confine();
        try {
            return reader.read();
        } catch (FurrowException e) {
            throw e;
        } catch (Malformed e) {
            throw FileErrors.cannotRead(file, String.valueOf(e.getMessage()));
        } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError e) {
            job.monitor().checkCancelled();
            Throwable root = e;
            while (root.getCause() != null) {
                root = root.getCause();
                if (root instanceof FurrowException own) {
                    throw own;
                }
            }
            String detail = Objects.requireNonNullElse(
                    root.getMessage(),
                    root instanceof EOFException
                            ? "it ends too soon"
                            : root.getClass().getSimpleName());
            String cause = switch (root) {
                case OutOfMemoryError _ -> "a part of it is damaged, or too large for Java's heap";
                case IOException _ -> "it is damaged or cut short";
                // A library that meets what it does not know fails in just these ways too.
                default -> "it is damaged or cut short, or uses a feature that Furrow does not read";
            };
            throw new FurrowException(
                    FurrowException.Category.FILE,
                    "cannot read " + file + " as " + what + ": " + cause + " ("
                            + detail.lines().findFirst().orElse("") + ")",
                    e);
        }
    }
}
