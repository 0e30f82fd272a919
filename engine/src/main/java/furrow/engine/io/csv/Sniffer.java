package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import furrow.engine.io.EmptyFile;
import furrow.engine.io.FileErrors;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.ImportRequest;
import furrow.engine.io.Problems;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds where the table of a file starts, and how it is cut. */
final class Sniffer {
    private static final int HEAD_BYTES = 1 << 18;

    private final ImportRequest request;
    private final ImportOptions options;
    private Source source;
    private long line = 1;
    private String head = "";

    Sniffer(ImportRequest request, Source source) {
        this.request = request;
        this.options = request.options();
        this.source = source;
    }

    Layout sniff(Problems problems) {
        Long skip = options.skip();
        skipLines(skip == null ? 0 : skip);
        head = new String(source.read(source.start(), HEAD_BYTES), ISO_8859_1);
        if (head.startsWith("```") && skip == null) {
            // A table copied from Markdown; the tokenizer skips the closing fence.
            skipLines(1);
        }
        String separator = options.separator();
        String declared = declaredSeparator();
        if (declared != null) {
            skipLines(1);
            separator = separator == null ? declared : separator;
        }
        if (source.start() == source.end() || (head.length() < HEAD_BYTES && head.isBlank())) {
            throw new EmptyFile(
                    request.file(), line == 1 ? "it is empty" : "it is empty after the lines that are skipped");
        }
        Candidates candidates = new Candidates(request, source, separator);
        Candidate best = candidates.best();
        if (best == null) {
            throw FileErrors.cannotRead(
                    request.file(),
                    "its first lines do not have the layout \"" + options.layout()
                            + "\". Leave that out, or give skip, sep or widths.");
        }
        if (best.sample.rows() == 0 || best.sample.outcome == Tokenizer.Outcome.TOO_MANY_COLUMNS) {
            best.sample.splitter.require(best.sample.outcome, line);
        }
        if (best.sample.rows() == 0) {
            throw FileErrors.cannotRead(request.file(), "it has only ruled lines");
        }
        boolean searches = skip == null && options.widths().isEmpty() && !"delimited".equals(options.layout());
        Preamble preamble = searches ? Preamble.of(request, source, separator, best) : null;
        if (preamble == null) {
            candidates.reportOthers(line, problems);
            return best.header().layout(line, false, problems);
        }
        problems.add(
                line,
                "",
                best.sample.tokens.rowText(0),
                String.format(
                        Locale.ROOT,
                        "the lines from here to %,d are above the table and were skipped; skip = 0 keeps them",
                        line + preamble.lines() - 1));
        return preamble.table().header().layout(line + preamble.lines(), preamble.comments(), problems);
    }

    /** Where a source goes on after so many lines. */
    static long afterLines(ImportRequest request, Source source, long count) {
        Sniffer sniffer = new Sniffer(request, source);
        sniffer.skipLines(count);
        return sniffer.source.start();
    }

    /** Spreadsheets honour a first line such as {@code sep=;}. */
    private @Nullable String declaredSeparator() {
        int at = head.startsWith("\"") ? 1 : 0;
        if (!head.regionMatches(true, at, "sep=", 0, 4) || head.length() < at + 5) {
            return null;
        }
        char separator = head.charAt(at + 4);
        return separator == '\t'
                        || (separator >= ' '
                                && separator < 127
                                && !Character.isLetterOrDigit(separator)
                                && separator != '"')
                ? String.valueOf(separator)
                : null;
    }

    private void skipLines(long count) {

        for (long left = count; left > 0 && source.start() < source.end(); ) {
            Window window = new Window(source, Dialect.LINES);
            Splitter splitter = new Splitter(request, source, window, Tokenizer.ofAllLines(window, Dialect.LINES));
            Tokenizer tokens = splitter.tokens();
            splitter.require(splitter.split(source.start(), source.start() + HEAD_BYTES, 1 << 12, left), line);
            int skipped = (int) Math.min(left, tokens.rows);
            int next = skipped < tokens.rows ? tokens.rowStart(skipped) : tokens.end;
            source = new Source(source.channel(), Math.min(source.end(), source.start() + next), source.end());
            left -= skipped;
            line += skipped;
        }
    }
}
