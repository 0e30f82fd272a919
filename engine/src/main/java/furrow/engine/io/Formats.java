package furrow.engine.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import furrow.engine.disk.NativeLibraries;
import furrow.engine.error.FurrowException;
import furrow.engine.io.arrow.ArrowSource;
import furrow.engine.io.csv.CsvReader;
import furrow.engine.io.json.JsonSource;
import furrow.engine.io.parquet.ParquetSource;
import furrow.engine.io.xlsx.XlsxOutput;
import furrow.engine.io.xlsx.XlsxSource;
import furrow.engine.store.Binary;
import furrow.engine.store.Stage;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Tells a file's format by its first bytes, and hands it to the reader of that format. */
final class Formats {
    private static final int HEAD_BYTES = 1 << 16;
    private static final int DEEPEST_PACKING = 3;
    private static final List<String> TYPED_OPTIONS = List.of("nrows", "colClasses", "col.names", "source.column");
    private static final List<String> SHEET_OPTIONS =
            List.of("sheet", "header", "skip", "dec", "date.order", "strip.white");

    private Formats() {}

    @FunctionalInterface
    private interface Reader {
        Staged read() throws IOException;
    }

    static Staged read(ImportRequest request, Stage stage) throws IOException {
        return read(request, stage, String.valueOf(request.file().getFileName()), 0);
    }

    private static Staged read(ImportRequest request, Stage stage, String name, int depth) throws IOException {
        String head = new String(
                Binary.read(request.channel(), 0, (int)
                        Math.min(HEAD_BYTES, request.channel().size())),
                ISO_8859_1);
        if (head.startsWith("PAR1")
                && head.length() > 4
                && head.charAt(4) < ' '
                && !Character.isWhitespace(head.charAt(4))) {
            return typed(request, "a Parquet file", () -> ParquetSource.read(request, stage));
        }
        if (head.startsWith("ARROW1\0") || head.startsWith("\377\377\377\377")) {
            return typed(request, "an Arrow file", () -> ArrowSource.read(request, stage, !head.startsWith("ARROW1")));
        }
        if (head.startsWith("\320\317\021\340")) {
            throw FileErrors.cannotRead(
                    request.file(),
                    "it is an old .xls workbook, or one with a password. Save it as .xlsx without one.");
        }
        String packing = Unpacking.packingOf(head);
        if (packing != null && depth < DEEPEST_PACKING) {
            return guarded(
                    request,
                    "a " + packing + " file",
                    () -> packing.equals("zip") && Zips.isWorkbook(request.channel())
                            ? workbook(request, stage)
                            : unpack(request, stage, name, packing, depth));
        }
        // Only text that starts like JSON is worth loading a regular expression for.
        boolean json = name.toLowerCase(Locale.ROOT).endsWith(".json")
                || name.toLowerCase(Locale.ROOT).endsWith(".jsonl")
                || (head.lastIndexOf('{', 64) >= 0
                        && head.matches("(?s)(\357\273\277)?\\s*(\\[\\s*)?\\{\\s*(\"[^\"]*\"\\s*:|}).*"));
        if (json && !head.isBlank() && request.options().separator() == null) {
            return typed(request, "JSON", () -> JsonSource.read(request, stage, head));
        }
        if (request.options().choosesPart()) {
            request.options().only(List.of("sheet")).requireOnly(List.of(), "delimited text");
        }
        return new CsvReader(request, stage).read();
    }

    /** Whether a file that starts so is text in which a byte 10 ends a line. */
    static boolean isMadeOfLines(String head) {
        return head.indexOf(0) < 0 && Unpacking.packingOf(head) == null && !head.matches("(?s)\\s*\\[\\s*\\{.*");
    }

    private static Staged workbook(ImportRequest request, Stage stage) {
        request.options()
                .requireOnly(
                        Stream.concat(TYPED_OPTIONS.stream(), SHEET_OPTIONS.stream())
                                .toList(),
                        "a workbook");
        return guarded(request, "a workbook", () -> {
            Set<String> unaddressed = Zips.checkWorkbook(request);
            if (unaddressed.isEmpty()) {
                return XlsxSource.read(request, stage, Zips.isMadeBy(request.channel(), XlsxOutput.MAKER));
            }
            try (FileChannel copy = request.cache().scratch()) {
                Zips.copyAddressed(request, unaddressed, copy);
                return XlsxSource.read(request.reading(copy, request.options()), stage, false);
            }
        });
    }

    private static Staged unpack(ImportRequest request, Stage stage, String name, String packing, int depth)
            throws IOException {
        try (FileChannel content = request.cache().scratch()) {
            Map<String, String> settings = new LinkedHashMap<>(Map.of("packing", packing));
            Unpacking.Content inner = new Unpacking(request, content).unpack(packing, name);
            Staged staged = read(request.reading(content, inner.options()), stage, inner.name(), depth + 1);
            settings.putAll(staged.settings());
            return new Staged(staged.names(), staged.columns(), settings, staged.problems(), staged.evidence());
        }
    }

    private static Staged typed(ImportRequest request, String what, Reader reader) {
        request.options().requireOnly(TYPED_OPTIONS, what);
        return guarded(request, what, reader);
    }

    /** Libraries report damage by any exception that the bytes happen to cause, or by trying to allocate too much. */
    private static Staged guarded(ImportRequest request, String what, Reader reader) {
        NativeLibraries.confine();
        try {
            return reader.read();
        } catch (FurrowException e) {
            throw e;
        } catch (Malformed e) {
            throw FileErrors.cannotRead(request.file(), String.valueOf(e.getMessage()));
        } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError e) {
            request.job().monitor().checkCancelled();
            Throwable root = e;
            while (root.getCause() != null) {
                root = root.getCause();
            }
            String detail = Objects.requireNonNullElse(
                    root.getMessage(),
                    root instanceof EOFException
                            ? "it ends too soon"
                            : root.getClass().getSimpleName());
            String cause = root instanceof OutOfMemoryError
                    ? "a part of it is damaged, or too large for Java's heap"
                    : "it is damaged or cut short";
            throw new FurrowException(
                    FurrowException.Category.FILE,
                    "cannot read " + request.file() + " as " + what + ": " + cause + " ("
                            + detail.lines().findFirst().orElse("") + ")",
                    e);
        }
    }
}
