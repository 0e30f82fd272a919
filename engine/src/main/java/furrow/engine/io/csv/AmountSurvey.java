package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.column.AmountStyle;
import furrow.engine.column.Batch;
import furrow.engine.column.TextBuffer;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.csv.AmountReader.Affixes;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a stretch of a column's texts shows about being amounts. Those of neighbouring stretches can be joined. */
final class AmountSurvey {
    private static final Pattern GROUP = Pattern.compile("\\d(\\D+)\\d");

    /** The ways in which all the numbers can be read. */
    int readings;

    /** The first cell with a symbol. */
    @Nullable
    Seen first;

    /** The first cell with another symbol. */
    @Nullable
    Seen other;

    /** The first cell that is a number other than zero, and has no symbol. */
    @Nullable
    Seen bare;

    /** The first cell that is no number, at which the survey ends. */
    @Nullable
    Seen spoiler;

    /** The first number of a sheet that, had it been typed as text, could have a point between its thousands. */
    @Nullable
    Seen dotted;

    private final boolean sheet;
    private final CellReader cells;
    private final AmountReader amounts = new AmountReader();
    private @Nullable Affixes positive;
    private @Nullable Affixes negative;
    private boolean sure;

    /** The number with the most digits before its last mark, which has groups if any has. */
    private byte[] widest = new byte[0];

    private int widestLead = -1;

    /** The fewest digits after a point, and after a comma. */
    private final int[] places = {Integer.MAX_VALUE, Integer.MAX_VALUE};

    /** A cell, with its row counted from 0. */
    record Seen(long row, String text, String symbol, boolean leads) {}

    /** The numbers among a sheet's texts have been written with a point, whatever mark those texts have. */
    AmountSurvey(ImportOptions options, boolean sheet) {
        this.sheet = sheet;
        cells = new CellReader(options);
        int initial = Readings.initial(options, null) & (Readings.NUMBERS | Readings.FACTS);
        // Beside a symbol, digits with commas or points are neither a list nor an address.
        readings = (initial | Readings.MARK_KNOWN) & ~Readings.MAYBE_LISTS;
    }

    void see(long from, Batch batch) {
        TextBuffer texts = batch.texts();
        for (int i = 0; i < batch.size && spoiler == null; i++) {
            if (!batch.isMissing(i) && !see(from + i, texts, i)) {
                spoiler = new Seen(from + i, texts.string(i), "", false);
            }
        }
    }

    /** Takes in the stretch that follows. */
    void add(AmountSurvey next) {
        if (spoiler != null) {
            return;
        }
        spoiler = next.spoiler;
        readings = Readings.both(readings, next.readings);
        if (readings == Readings.TEXT && spoiler == null) {
            spoiler = next.first == null ? next.bare : next.first;
        }
        noteSymbol(next.first);
        noteSymbol(next.other);
        bare = bare == null ? next.bare : bare;
        dotted = dotted == null ? next.dotted : dotted;
        notePositive(next.positive);
        negative = negative == null ? next.negative : negative;
        sure |= next.sure;
        if (next.widestLead > widestLead) {
            widest = next.widest;
            widestLead = next.widestLead;
        }
        Arrays.setAll(places, k -> Math.min(places[k], next.places[k]));
    }

    /** Whether the texts begin as amounts do, rather than as codes or words. */
    boolean beginsWithAmounts() {
        return first != null && sure;
    }

    /** Whether some amount has no point, which one with a fixed three decimals would. */
    boolean hasAmountWithoutPoint() {
        return places[0] == 0;
    }

    /** The style of the cells, if they are read in this way. */
    AmountStyle style(String symbol, int reading) {
        boolean point = Readings.has(reading, Readings.FIRST);
        String mark = point ? "." : ",";
        String whole = new String(widest, UTF_8).split(Pattern.quote(mark), -1)[0];
        Matcher grouped = GROUP.matcher(whole);
        String group = grouped.find() ? grouped.group(1) : "";
        String above = positive != null
                ? positive.template()
                : negative != null
                        ? negative.template().replaceAll("[-\u2212()]", "").strip()
                        : symbol + AmountStyle.DIGITS;
        int least = places[point ? 0 : 1];
        return new AmountStyle(
                symbol,
                above,
                negative == null ? "-" + above.replace("+", "") : negative.template(),
                mark,
                group,
                whole.matches(".*,\\d\\d,.*"),
                least == Integer.MAX_VALUE ? 0 : least);
    }

    private boolean see(long row, TextBuffer texts, int i) {
        Affixes affixes = amounts.split(texts.bytes(), texts.start(i), texts.end(i));
        String symbol = affixes == null ? null : affixes.symbol();
        if (affixes == null || symbol == null) {
            return CellReader.isMissing(cells.read(texts.bytes(), texts.start(i), texts.end(i), Readings.TEXT));
        }
        if (sheet && amounts.isBareFraction(affixes)) {
            int own = cells.read(
                    amounts.number, 0, amounts.length, Readings.NUMBERS | (Readings.VALUE & ~Readings.FORCED));
            bare = bare == null ? seen(row, texts, i, affixes) : bare;
            dotted = dotted == null && Readings.has(own, Readings.SECOND) ? seen(row, texts, i, affixes) : dotted;
            return Readings.has(own, Readings.DOUBLE);
        }
        int cell = cells.read(amounts.number, 0, amounts.length, readings);
        // Every amount becomes a double, so a whole number that only an integer holds is none.
        int shared = Readings.both(readings, cell);
        if (!Readings.has(shared, Readings.DOUBLE * Readings.BOTH)) {
            noteSymbol(symbol.isEmpty() || first != null ? null : seen(row, texts, i, affixes));
            sure |= !symbol.isEmpty() && !affixes.doubtful();
            return false;
        }
        readings = shared;
        if (symbol.isEmpty()) {
            if (bare == null && cells.value(Readings.preferred(cell & Readings.DOUBLE * Readings.BOTH)) << 1 != 0) {
                bare = seen(row, texts, i, affixes);
            }
            return true;
        }
        if (first == null || (other == null && !first.symbol.equals(symbol))) {
            noteSymbol(seen(row, texts, i, affixes));
        }
        sure |= !affixes.doubtful();
        if (affixes.hasDigits()) {
            noteSpelling(affixes);
        }
        return true;
    }

    private static Seen seen(long row, TextBuffer texts, int i, Affixes affixes) {
        String symbol = String.valueOf(affixes.symbol());
        return new Seen(row, texts.string(i), symbol, !affixes.template().endsWith(symbol));
    }

    private void noteSymbol(@Nullable Seen cell) {
        if (first == null) {
            first = cell;
        } else if (other == null && cell != null && !cell.symbol.equals(first.symbol)) {
            other = cell;
        }
    }

    /** A plus is shown only if every number has one. */
    private void notePositive(@Nullable Affixes affixes) {
        if (positive == null
                || (affixes != null
                        && positive.template().contains("+")
                        && !affixes.template().contains("+"))) {
            positive = affixes;
        }
    }

    private void noteSpelling(Affixes affixes) {
        if (!affixes.negative()) {
            notePositive(affixes);
        } else if (negative == null) {
            negative = affixes;
        }
        int end = amounts.length;
        int last = end - 1;
        while (last > 0 && amounts.number[last] >= '0') {
            last--;
        }
        int after = end - 1 - last;
        byte mark = amounts.number[last];
        places[0] = Math.min(places[0], mark == '.' ? after : 0);
        places[1] = Math.min(places[1], mark == ',' ? after : 0);
        // Cents or thousands make money of a doubtful symbol, but R10.13 is as likely a diagnosis or a release.
        boolean coded = mark == '.' && last <= 3 && affixes.template().equals("R" + AmountStyle.DIGITS);
        sure |= last > 0 && (after == 2 || after == 3) && !coded;
        int lead = last > 0 && after == 3 ? end : last;
        if (lead > widestLead) {
            widestLead = lead;
            widest = Arrays.copyOfRange(amounts.number, 1, end);
        }
    }
}
