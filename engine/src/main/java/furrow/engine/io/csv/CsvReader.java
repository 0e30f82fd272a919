package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.cache.Stage;
import furrow.engine.error.FurrowException;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.ImportRequest;
import furrow.engine.io.Problems;
import furrow.engine.io.Staged;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one file of delimited text into staged columns. */
public final class CsvReader {
    private final ImportRequest request;
    private final Stage stage;
    private final Job job;
    private long previewedRows;

    public CsvReader(ImportRequest request, Stage stage) {
        this.request = request;
        this.stage = stage;
        this.job = request.job();
    }

    public Staged read() throws IOException {
        Decoding decoding = new Decoding(request);
        Charset stated = decoding.stated();
        Charset given = request.options().encoding();
        Staged staged = read(decoding, stated);
        if (staged.settings().containsKey(Staged.CONVERTED) && Conventions.restOnOthers(staged.evidence())) {
            return new CsvReader(request.convertingAll(), stage).read();
        }
        if (given != null && stated != null && !stated.name().startsWith(given.name())) {
            staged.problems()
                    .add(
                            1,
                            "",
                            "",
                            "a byte-order mark shows that the text is " + stated + ", so it was not read as " + given);
        }
        return staged;
    }

    private Staged read(Decoding decoding, @Nullable Charset stated) throws IOException {
        if (stated != null && !stated.equals(UTF_8)) {
            return readAs(decoding, stated);
        }
        try {
            return parse(decoding.raw(), UTF_8);
        } catch (Decoding.NotUtf8 e) {
            if (stated != null) {
                throw decoding.invalid(UTF_8);
            }
        }
        Charset guess = decoding.guess();
        Staged staged = readAs(decoding, guess);
        staged.problems()
                .add(1, "", "", "the text is not UTF-8 and was read as " + guess + "; encoding = chooses another");
        return staged;
    }

    private Staged readAs(Decoding decoding, Charset charset) throws IOException {
        try (FileChannel utf8 = request.cache().scratch()) {
            try (Job.Step step = job.step("decode")) {
                step.note(charset.name());
                decoding.transcode(charset, utf8, () -> previewStart(utf8));
            }
            return parse(new Source(utf8, 0, utf8.size()), charset);
        }
    }

    /** Shows the first rows while the rest of the file is still being decoded. */
    private void previewStart(FileChannel utf8) {
        try {
            Source start = new Source(utf8, 0, utf8.size());
            Layout layout = new Sniffer(request, start).sniff(request.newProblems());
            // The last row is cut off, so the first chunk must end well before it.
            if (layout.start() + 32L * layout.rowBytes() < start.end()) {
                new ParallelParse(
                                request, start, layout, Ending.none(start), stage, request.newProblems(), this::preview)
                        .parseFirstRows();
            }
        } catch (FurrowException | Decoding.NotUtf8 e) {
            // A real fault shows again when the whole text is parsed.
            job.monitor().checkCancelled();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Staged parse(Source whole, Charset charset) {
        Source source = whole.trimmed();
        Problems problems = request.newProblems();
        Map<String, String> settings = new LinkedHashMap<>();
        Layout layout;
        try (Job.Step step = job.step("sniff")) {
            layout = layoutOf(request, whole, problems);
            layout.dialect().describe(settings);
            settings.put("header", layout.header() ? "yes" : "no");
            settings.put("lines skipped", Long.toString(layout.headerLine() - 1));
            settings.put("encoding", charset.name());
            step.note(
                    settings.containsKey(Staged.SEPARATOR)
                            ? "separator: " + settings.get(Staged.SEPARATOR)
                            : "layout: " + settings.get(ImportOptions.LAYOUT));
        }
        try (Job.Step step = job.step("parse")) {
            // In a table of one column, the empty lines at the end are missing values too.
            Source rows = layout.width() == 1 ? whole.withoutEndMark() : source;
            Ending ending = Ending.of(request, rows, layout);
            if (ending.lines() > 0) {
                settings.put(Staged.ENDING, Integer.toString(ending.lines()));
            }
            // Any column may show that a row is a total.
            ImportRequest own = ending.total() == null ? request : request.convertingAll();
            Staged staged = new ParallelParse(
                            own, rows, layout.repeating(ending.marks()), ending, stage, problems, this::preview)
                    .parseAll(settings);
            step.rows(0, staged.columns().getFirst().rows());
            return staged;
        }
    }

    static Layout layoutOf(ImportRequest request, Source whole, Problems problems) {
        Source source = whole.trimmed();
        Layout layout = new Sniffer(request, source).sniff(problems);
        return layout.width() == 1 && layout.start() == source.end()
                ? layout.startingAt(whole.withoutEndMark().afterLineEnd(source.end()))
                : layout;
    }

    private void preview(Table table) {
        if (table.rows() > previewedRows) {
            previewedRows = table.rows();
            request.preview().accept(table);
        }
    }
}
