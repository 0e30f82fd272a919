package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.cache.Cells;
import furrow.engine.io.EmptyFile;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.ImportRequest;
import furrow.engine.io.Problems;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the dialect of a file by trying each likely one on its first rows. */
final class Sniffer {
    /** On a tie the earlier wins: a comma is the likeliest to be part of a value. */
    private static final int[] SEPARATORS = {'\t', ';', '|', ','};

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
        Integer separator = options.separator();
        Integer declared = declaredSeparator();
        if (declared != null) {
            skipLines(1);
            separator = separator == null ? declared : separator;
        }
        if (source.start() == source.end() || (head.length() < HEAD_BYTES && head.isBlank())) {
            throw new EmptyFile(
                    request.file(), line == 1 ? "it is empty" : "it is empty after the lines that are skipped");
        }
        Sample sample = separator != null ? withBestQuotes(separator) : withBestSeparator();
        if (sample.rows() == 0) {
            sample.splitter.require(sample.outcome, line);
        }
        return new HeaderFinder(sample, options).layout(line, problems);
    }

    /** Where a source goes on after so many lines. */
    static long afterLines(ImportRequest request, Source source, long count) {
        Sniffer sniffer = new Sniffer(request, source);
        sniffer.skipLines(count);
        return sniffer.source.start();
    }

    /** Spreadsheets honour a first line such as {@code sep=;}. */
    private @Nullable Integer declaredSeparator() {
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
                ? Integer.valueOf(separator)
                : null;
    }

    private void skipLines(long count) {
        Dialect lines = new Dialect(ImportOptions.NONE, ImportOptions.NONE, false, false);
        for (long left = count; left > 0 && source.start() < source.end(); ) {
            Window window = new Window(source, lines);
            Splitter splitter = new Splitter(request, source, window, new Tokenizer(window, lines, 0, false));
            Tokenizer tokens = splitter.tokens();
            splitter.require(splitter.split(source.start(), source.start() + HEAD_BYTES, 1 << 12, left), line);
            int skipped = (int) Math.min(left, tokens.rows);
            int next = skipped < tokens.rows ? tokens.marks[tokens.rowMarks[skipped]] + 1 : tokens.end;
            source = new Source(source.channel(), Math.min(source.end(), source.start() + next), source.end());
            left -= skipped;
            line += skipped;
        }
    }

    private Sample withBestSeparator() {
        Sample best = null;
        for (int separator : SEPARATORS) {
            if (head.indexOf(separator) >= 0 && !Integer.valueOf(separator).equals(options.quote())) {
                Sample sample = withBestQuotes(separator);
                if (sample.outcome == Tokenizer.Outcome.TOO_MANY_COLUMNS) {
                    sample.splitter.require(sample.outcome, line);
                }
                boolean better = best == null
                        || (score(sample) > score(best) && !(separator == ',' && areDecimalCommas(sample, best)));
                best = sample.width > 1 && better ? sample : best;
            }
        }
        boolean headed = best != null && best.tokens.cells(0) > 1;
        if (best != null && headed && best.regularity >= 0.5) {
            return best;
        }
        Sample lines = withBestQuotes(ImportOptions.NONE);
        if (!headed && holdsOneValueALine(lines)) {
            return lines;
        }
        if (best != null && best.regularity > 0.5 && new HeaderFinder(best, options).looksLikeTable()) {
            return best;
        }
        Sample spaced = withBestQuotes(' ');
        boolean regular = spaced.width > 1 && spaced.rows() > 1 && spaced.regularity >= 0.8;
        boolean aligned = spaced.contains(' ', ' ') && spaced.regularity == 1;
        boolean quoted = spaced.faults() == 0 && spaced.quotedCells() > spaced.rows() && spaced.regularity > 0.5;
        if (quoted || (regular && (aligned || new HeaderFinder(spaced, options).hasOwnHeader()))) {
            return spaced;
        }
        return best != null && headed ? best : lines;
    }

    /** One decimal comma on every line is more regular than the real separator, if that has a title or short rows. */
    private boolean areDecimalCommas(Sample commas, Sample other) {
        int all = 0;
        int inNumbers = 0;
        for (int at = head.indexOf(',', 1); at > 0 && at + 1 < head.length(); at = head.indexOf(',', at + 1)) {
            all++;
            inNumbers += Character.isDigit(head.charAt(at - 1)) && Character.isDigit(head.charAt(at + 1)) ? 1 : 0;
        }
        return 4 * inNumbers >= 3 * all
                && other.regularity > 0.5
                && (other.width > commas.width || firstFullRow(other) < firstFullRow(commas));
    }

    private static int firstFullRow(Sample sample) {
        int row = 0;
        while (row < sample.rows() && sample.tokens.cells(row) < sample.width) {
            row++;
        }
        return row;
    }

    /** A separator that is also on the first line, and never upsets the quotes, is the likelier one. */
    private static double score(Sample sample) {
        double faults = (double) sample.faults() / Math.max(1, sample.rows());
        return sample.regularity - faults / 2 + (sample.tokens.cells(0) > 1 ? 0.3 : 0);
    }

    private Sample withBestQuotes(int separator) {
        Integer given = options.quote();
        int quote = given == null ? '"' : given;
        Sample best = sample(separator, quote, false);
        if (best.faults() > 0 && best.contains('\\', quote)) {
            Sample escaped = sample(separator, quote, true);
            best = escaped.faults() < best.faults() && escaped.regularity >= best.regularity ? escaped : best;
        }
        boolean apostrophes = given == null && separator != '\'' && head.indexOf('\'') >= 0;
        if (apostrophes && (best.contains(separator, '\'') || best.contains('\n', '\'')) && best.quotedCells() == 0) {
            Sample single = sample(separator, '\'', false);
            boolean clean = single.faults() == 0 && single.quotedCells() >= single.rows();
            boolean better = single.regularity > best.regularity && single.quotedCells() > 0;
            best = better || (clean && single.regularity == best.regularity) ? single : best;
        }
        return best;
    }

    /** Commas and spaces may belong to the numbers or dates of a single column. */
    private static boolean holdsOneValueALine(Sample lines) {
        CellReader reader = new CellReader(ImportOptions.DETECT);
        int readings = Readings.initial(ImportOptions.DETECT, null);
        for (int row = 1; row < lines.rows(); row++) {
            byte[] text = lines.tokens.rowText(row).getBytes(UTF_8);
            byte[] padded = Arrays.copyOf(text, text.length + Cells.PADDING);
            readings = Readings.both(readings, reader.read(padded, 0, text.length, readings));
        }
        return readings != Readings.TEXT;
    }

    private Sample sample(int separator, int quote, boolean backslash) {
        return new Sample(request, source, new Dialect(separator, quote, backslash, options.stripWhite()));
    }
}
