package furrow.engine.io.csv;

import furrow.engine.cache.Cells;
import furrow.engine.io.ImportOptions;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One way to cut a file, and how well it explains the first rows. All layouts are scored alike:
 *
 * <pre>trust × (rows that fit + ½ if the table starts on the first line or with a sure header)</pre>
 *
 * <p>Reading each line as one text scores ½, so any other layout must do better than that. Its lead then shrinks with
 * the flaws of its cells.
 */
final class Candidate {
    private static final double ONE_TEXT = 0.5;
    private static final double GOOD_START = 0.5;
    private static final double REGULAR = 0.8;
    private static final int JUDGED_COLUMNS = 200;

    /** The trust in a layout that prose could have too, and that nothing bears out. It then never beats one text. */
    private static final double UNSUPPORTED = 0.3;

    /** How much of its lead over one text a layout loses if all its rows have some flaw. */
    private static final double FLAW = 0.9;

    /** How unlikely it is that text shows the marks of a layout without having it. */
    enum Kind {
        RULED(1.2),
        LOG(1.2),
        USUAL_SEPARATOR(1),
        ONE_COLUMN(1),
        RARE_SEPARATOR(0.9),
        ALIGNED(0.72),
        SPACES(0.66);

        private final double trust;

        Kind(double trust) {
            this.trust = trust;
        }

        double mostScore() {
            return trust * (this == ONE_COLUMN ? 1 : 1 + GOOD_START);
        }
    }

    final Kind kind;
    final Sample sample;

    /** The separator, or empty. */
    private final String separator;

    private final ImportOptions options;
    private @Nullable HeaderFinder finder;

    Candidate(Kind kind, String separator, Sample sample, ImportOptions options) {
        this.kind = kind;
        this.separator = separator;
        this.sample = sample;
        this.options = options;
    }

    HeaderFinder header() {
        finder = finder == null ? new HeaderFinder(sample, options) : finder;
        return finder;
    }

    /** The argument of {@code fread} that asks for it. */
    String argument() {
        return separator.isEmpty()
                ? "layout = \"" + kind.name().toLowerCase(Locale.ROOT) + "\""
                : "sep = " + "\"" + separator.replace("\t", "\\t") + "\"";
    }

    double score() {
        if (kind == Kind.ONE_COLUMN) {

            return sample.rows() > 1 && holdsOneValueALine() && !namesSeveral() ? 2 * ONE_TEXT : ONE_TEXT;
        }
        if (sample.width == 1) {
            return kind == Kind.RULED ? kind.mostScore() : 0;
        }
        boolean started = kind == Kind.RULED || sample.tokens.cells(0) > 1 || header().hasSureHeader();
        double score =
                (isSupported(started) ? kind.trust : UNSUPPORTED) * (sample.regularity + (started ? GOOD_START : 0));
        return score <= ONE_TEXT ? score : ONE_TEXT + (score - ONE_TEXT) * soundness();
    }

    /** 1 without stray quotes, lines out of place, leftover separators and columns of nothing. */
    private double soundness() {
        double sound = 1 - FLAW * Math.min(1, (double) sample.faults() / sample.rows());
        return kind == Kind.RULED || kind == Kind.LOG
                ? sound
                : sound * (1 - FLAW * withLeftovers()) * (isHollow() ? 1 - FLAW : 1);
    }

    /** Whether something speaks for a table, where its marks alone could be those of prose, paths or times. */
    private boolean isSupported(boolean started) {
        boolean regular = sample.regularity >= REGULAR && sample.rows() > 1;
        return switch (kind) {
            case RULED, LOG, ONE_COLUMN -> true;
            // A name above lines such as "Lee, Ann" is no title.
            case USUAL_SEPARATOR ->
                started
                        || (sample.tokens.cells(header().firstRow()) > 1
                                && (header().hasValues() || header().firstRow() != 1 || !isSpacedOut()));
            case RARE_SEPARATOR ->
                regular
                        && started
                        && switch (separator) {
                            case ":" -> header().hasSureHeader() && !isSpacedOut();
                            // An IPv6 address has one too.
                            case "::" -> header().hasSureHeader() || sample.width > 2;
                            default -> sample.cutter.filled(header().firstRow()) > 1;
                        };
            case ALIGNED -> sample.regularity > ONE_TEXT && sample.faults() <= sample.rows() * (1 - REGULAR);
            case SPACES ->
                (sample.faults() == 0 && sample.quotedCells() > sample.rows() && sample.regularity > ONE_TEXT)
                        || (regular && ((isSpacedOut() && sample.regularity == 1) || header().startsLikeTable()));
        };
    }

    /** Whether the first line is such as {@code a,b}, whatever follows it. */
    private boolean namesSeveral() {
        String line = sample.tokens.rowText(0);
        return !sample.tokens.startsWithHash(0)
                && !sample.cutter.isQuoted(0, 0)
                && Candidates.USUAL.stream().anyMatch(line::contains)
                && Shape.of(line, new CellReader(options)) == Shape.WORDS;
    }

    private boolean isSpacedOut() {
        return sample.contains(sample.dialect.separator(), ' ');
    }

    /** The share of rows with a cell that another layout would cut, though it is neither quoted nor a value. */
    private double withLeftovers() {
        CellReader reader = new CellReader(options);
        int flawed = 0;

        for (int row = 0; row < sample.rows(); row++) {
            flawed += isFlawed(row, reader) ? 1 : 0;
        }
        return (double) flawed / sample.rows();
    }

    private boolean isFlawed(int row, CellReader reader) {
        for (int column = 0; column < Math.min(JUDGED_COLUMNS, sample.tokens.cells(row)); column++) {
            sample.cutter.peek(row, column);
            Cells cell = sample.cutter.cells;
            if (hasSeparator(cell.text, cell.from(0), cell.to(0))
                    && !sample.cutter.isQuoted(row, column)
                    && Shape.of(cell.text, cell.from(0), cell.to(0), reader) == Shape.WORDS) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasSeparator(byte[] text, int from, int to) {
        for (int at = from; at < to; at++) {
            boolean found = switch (text[at]) {
                case ',' -> at + 1 == to || text[at + 1] != ' ';
                case ';', '\t', '|', '~', '^', 1, 31 -> true;
                case ' ', ':' -> at + 1 < to && text[at + 1] == text[at];
                default -> false;
            };
            if (found) {
                return true;
            }
        }
        return false;
    }

    /** Whether every second column is blank, as when half of {@code ||} is taken for the separator. */
    private boolean isHollow() {
        for (int row = 0; row < sample.rows(); row++) {
            for (int column = 1; column < sample.tokens.cells(row); column += 2) {
                if (!sample.cutter.isBlank(row, column)) {
                    return false;
                }
            }
        }
        return sample.width % 2 == 1 && Candidates.RARE.contains(separator.repeat(2));
    }

    /** Commas, colons and spaces may belong to the numbers or dates of a single column. */
    boolean holdsOneValueALine() {
        CellReader reader = new CellReader(options);
        int readings = Readings.initial(ImportOptions.DETECT, null);
        for (int row = 1; row < sample.rows() && readings != Readings.TEXT; row++) {
            byte[] text = sample.splitter.window().text;
            int from = sample.tokens.rowStart(row);
            int to = sample.tokens.rowEnd(row);
            int plain = reader.read(text, from, to, readings);
            readings =
                    Readings.both(readings, plain == Readings.TEXT ? reader.amount(text, from, to, readings) : plain);
        }
        return readings != Readings.TEXT;
    }
}
