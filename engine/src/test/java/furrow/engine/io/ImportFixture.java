package furrow.engine.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.column.Column;
import furrow.engine.column.ValueText;
import furrow.engine.io.csv.CsvWriter;
import furrow.engine.memory.Memory;
import furrow.engine.profile.Span;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.task.Monitor;
import furrow.engine.task.Tuning;
import furrow.engine.task.Workers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Imports real files through a real cache, and checks that every test gives its memory back. */
abstract class ImportFixture {
    @TempDir
    Path folder;

    Memory memory;
    ImportSizes sizes = ImportSizes.DEFAULT;
    int threads = 2;
    Consumer<Table> preview = _ -> {};
    volatile Monitor monitor;

    /** An import, copied to the heap. */
    record Result(
            List<String> names,
            List<String> types,
            List<List<String>> columns,
            String csv,
            Map<String, String> settings,
            List<Problem> problems,
            long problemCount) {}

    @BeforeEach
    void openMemory() {
        memory = new Memory(64 << 20, folder.resolve("spill"));
    }

    @AfterEach
    void nothingLeaks() {
        assertThat(memory.liveRegions()).isZero();
        memory.close();
    }

    void useChunksOf(int bytes) {
        sizes = new ImportSizes(bytes, sizes.dictionaryBytes(), sizes.cacheBytes(), 0);
    }

    Path file(String text) {
        return file(text.getBytes(UTF_8));
    }

    Path file(byte[] bytes) {
        try {
            return Files.write(Files.createTempFile(folder, "data", ".csv"), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Takes options as names and values in turn; a bar parts the elements of a vector. */
    Result read(String text, String... options) {
        return read(file(text), options);
    }

    Result read(Path file, String... options) {
        Map<String, List<String>> arguments = new HashMap<>();
        for (int i = 0; i < options.length; i += 2) {
            arguments.put(options[i], List.of(options[i + 1].split("\\|", -1)));
        }
        return with(file, ImportOptions.of(arguments), ImportFixture::copy);
    }

    <T> T with(Path file, ImportOptions options, BiFunction<Imported, Job, T> use) {
        Monitor own = new Monitor("test");
        monitor = own;
        try (Workers workers = new Workers(threads);
                Job job = new Job(workers, memory, Tuning.DEFAULT, own)) {
            return use.apply(new Importer(folder.resolve("cache"), sizes).read(file, options, job, preview), job);
        }
    }

    /** Whether the last read parsed its file. */
    boolean parsed() {
        return monitor.profile().descendants().map(Span::name).anyMatch("parse"::equals);
    }

    List<Path> cached(String suffix) throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("cache/tables"))) {
            return files.filter(file -> file.toString().endsWith(suffix)).toList();
        }
    }

    /** Makes the next read parse again. */
    void emptyCache() throws IOException {
        for (Path file : cached("")) {
            Files.delete(file);
        }
    }

    static List<String> texts(Column column) {
        return Arrays.asList(ValueText.of(column, 0, (int) column.rows(), ZoneOffset.UTC));
    }

    private static Result copy(Imported imported, Job job) {
        Table table = imported.table();
        ByteArrayOutputStream csv = new ByteArrayOutputStream();
        try {
            CsvWriter.write(table, ',', csv, job);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Result(
                table.names(),
                table.columns().stream().map(column -> column.type().toString()).toList(),
                table.columns().stream().map(ImportFixture::texts).toList(),
                csv.toString(UTF_8),
                imported.settings(),
                imported.problems(),
                imported.problemCount());
    }
}
