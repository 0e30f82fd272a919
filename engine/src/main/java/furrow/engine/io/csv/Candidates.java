package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.io.ImportOptions;
import furrow.engine.io.ImportRequest;
import furrow.engine.io.Problems;
import furrow.engine.io.csv.Candidate.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tries the layouts that the settings allow on the first rows of a source, and keeps the one that explains them best. */
final class Candidates {
    /** On a tie the earlier wins: a comma is the likeliest to be part of a value. */
    static final List<String> USUAL = List.of("\t", ";", "|", ",");

    static final List<String> RARE =
            List.of("|~|", "~|~", "|^|", "^|^", "||", "::", "~~", "^^", "@@", "~", "^", "¦", "§", "\001", "\037", ":");
    private static final int HEAD_BYTES = 1 << 18;
    private static final int MOST_LINES = 128;
    private static final int LINES_BYTES = 1 << 16;

    /** Lines that are all this long and equally long may be records of fixed widths. */
    private static final int SHORTEST_RECORD = 12;

    private final ImportRequest request;
    private final ImportOptions options;
    private final Source source;
    private final @Nullable String separator;
    private final String head;
    private final List<String> lines = new ArrayList<>();
    private final List<Candidate> tried = new ArrayList<>();
    private @Nullable Candidate best;
    private double bestScore;

    /** The separator is null unless the settings or the file state one. */
    Candidates(ImportRequest request, Source source, @Nullable String separator) {
        this.request = request;
        this.options = request.options();
        this.source = source;
        this.separator = separator;
        byte[] bytes = source.read(source.start(), HEAD_BYTES);
        head = new String(bytes, ISO_8859_1);
        if (separator == null && !"delimited".equals(options.layout())) {
            String start = new String(bytes, 0, Math.min(bytes.length, LINES_BYTES), UTF_8);
            Iterator<String> all = start.lines().iterator();
            while (all.hasNext() && lines.size() < MOST_LINES) {
                lines.add(all.next());
            }
            if (bytes.length > LINES_BYTES && !all.hasNext()) {
                lines.removeLast();
            }
        }
    }

    /** Null if the layout that the settings name is not there. */
    @Nullable
    Candidate best() {
        String layout = options.layout();
        if (!options.widths().isEmpty()) {
            return cutBy(Kind.ALIGNED, new FixedWidths(options.widths()));
        }
        if (separator != null) {
            return separatedBy(separator.isEmpty() ? Kind.ONE_COLUMN : Kind.USUAL_SEPARATOR, separator);
        }
        for (Kind kind : Kind.values()) {
            // A layout that could not win is not tried, which spares a clean file nearly all of them.
            if ((layout == null || layout.equals(layoutOf(kind))) && kind.mostScore() > bestScore) {
                tryAll(kind);
            }
        }
        return best;
    }

    /** Says what else a file of one column could be, unless it is plainly just that. */
    void reportOthers(long line, Problems problems) {
        if (best == null || best.kind != Kind.ONE_COLUMN || options.layout() != null || best.holdsOneValueALine()) {
            return;
        }
        List<String> others = new ArrayList<>();
        tried.stream()
                .filter(other -> other.sample.width > (other.sample.dialect.separator() == ':' ? 2 : 1)
                        && other.sample.regularity > 0.5)
                .sorted(Comparator.comparingDouble(other -> -other.sample.regularity))
                .forEach(other -> others.add(other.argument() + " would make " + other.sample.width));
        List<String> filled = lines.stream().filter(text -> !text.isBlank()).toList();
        int length = filled.isEmpty() ? 0 : filled.getFirst().length();
        if (length >= SHORTEST_RECORD
                && filled.size() > 2
                && filled.stream().allMatch(text -> text.length() == length)) {
            others.add("its lines all have " + length + " characters, which widths = can cut");
        }
        if (others.isEmpty()
                && 2
                                * filled.stream()
                                        .filter(text -> text.split("\\W+", -1).length > 3)
                                        .count()
                        > filled.size()) {
            others.add("sep = or widths = can cut it, if it has more");
        }
        if (!others.isEmpty()) {
            problems.add(
                    line,
                    "",
                    best.sample.tokens.rowText(0),
                    "the file was read as one column; " + String.join("; ", others));
        }
    }

    /** The value of {@code layout} that allows a kind; empty if only detection or {@code sep} does. */
    private static String layoutOf(Kind kind) {
        return switch (kind) {
            case USUAL_SEPARATOR, ONE_COLUMN, SPACES -> "delimited";
            case RULED -> "ruled";
            case LOG -> "log";
            case ALIGNED -> "aligned";
            case RARE_SEPARATOR -> "";
        };
    }

    private void tryAll(Kind kind) {
        switch (kind) {
            case RULED -> tryCutter(kind, RuledTable.of(lines));
            case LOG -> {
                tryCutter(kind, AccessLog.of(lines));
                tryCutter(kind, ExtendedLog.of(lines));
                tryCutter(kind, ErrorLog.of(lines));
            }
            case USUAL_SEPARATOR -> {
                for (String usual : USUAL) {
                    if (head.contains(usual) && !isQuote(usual) && kind.mostScore() > bestScore) {
                        consider(separatedBy(kind, usual));
                    }
                }
            }
            case ONE_COLUMN -> consider(separatedBy(kind, ""));
            case RARE_SEPARATOR -> {
                for (String rare : RARE) {
                    if (2 * lines.stream().filter(line -> line.contains(rare)).count() > lines.size()
                            && !isQuote(rare)) {
                        consider(separatedBy(kind, rare));
                    }
                }
            }
            case ALIGNED -> tryCutter(kind, ColumnFinder.of(lines, laterLines(), options.layout() != null));
            case SPACES -> consider(separatedBy(kind, " "));
        }
    }

    /** The whole lines that follow {@link #lines} within its bytes. */
    private Stream<String> laterLines() {
        int end = head.length() <= LINES_BYTES ? head.length() : head.lastIndexOf('\n', LINES_BYTES - 1) + 1;
        return new String(head.substring(0, end).getBytes(ISO_8859_1), UTF_8)
                .lines()
                .skip(lines.size());
    }

    private boolean isQuote(String mark) {
        return Integer.valueOf(mark.charAt(0)).equals(options.quote());
    }

    private void tryCutter(Kind kind, @Nullable LineCutter cutter) {
        if (cutter != null) {
            consider(cutBy(kind, cutter));
        }
    }

    private void consider(Candidate candidate) {
        Sample sample = candidate.sample;
        if (sample.outcome == Tokenizer.Outcome.TOO_MANY_COLUMNS && candidate.kind == Kind.USUAL_SEPARATOR) {
            // It is refused for that, rather than read as something else.
            best = candidate;
            bestScore = Double.MAX_VALUE;
            return;
        }
        tried.add(candidate);
        double score = candidate.score();
        if (best == null || score > bestScore) {
            best = candidate;
            bestScore = score;
        }
    }

    private Candidate cutBy(Kind kind, LineCutter cutter) {
        return new Candidate(kind, "", new Sample(request, source, Dialect.of(cutter, true)), options);
    }

    private Candidate separatedBy(Kind kind, String mark) {
        int quote = Objects.requireNonNullElse(options.quote(), (int) '"');
        Sample sample = mark.getBytes(UTF_8).length > 1
                ? new Sample(request, source, Dialect.of(new LongSeparator(mark, quote), options.stripWhite()))
                : withBestQuotes(mark.isEmpty() ? ImportOptions.NONE : mark.charAt(0), quote);
        return new Candidate(kind, mark, sample, options);
    }

    private Sample withBestQuotes(int mark, int quote) {
        Sample chosen = sample(mark, quote, false);
        if (chosen.faults() > 0 && chosen.contains('\\', quote)) {
            Sample escaped = sample(mark, quote, true);
            chosen = escaped.faults() < chosen.faults() && escaped.regularity >= chosen.regularity ? escaped : chosen;
        }
        boolean apostrophes = options.quote() == null && mark != '\'' && head.indexOf('\'') >= 0;
        if (apostrophes && (chosen.contains(mark, '\'') || chosen.contains('\n', '\'')) && chosen.quotedCells() == 0) {
            Sample single = sample(mark, '\'', false);
            boolean clean = single.faults() == 0 && single.quotedCells() >= single.rows();
            boolean better = single.regularity > chosen.regularity && single.quotedCells() > 0;
            chosen = better || (clean && single.regularity == chosen.regularity) ? single : chosen;
        }
        return chosen;
    }

    private Sample sample(int mark, int quote, boolean backslash) {
        return new Sample(request, source, new Dialect(mark, quote, backslash, options.stripWhite()));
    }
}
