package furrow.engine.io.csv;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.AmountStyle;
import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.Problems;
import furrow.engine.io.csv.AmountReader.Affixes;
import furrow.engine.io.csv.AmountSurvey.Seen;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Morsels;
import furrow.engine.task.Job;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A column of texts that begins with amounts or per cents. It becomes numbers if all are such, with one symbol. */
public final class AmountColumn {
    /** Where these stand before a number, its decimal mark is nearly always a point. */
    private static final Set<String> WITH_POINT = Set.of("$", "US$", "£", "¥", "￥", "₹", "₩");

    private final Column texts;
    private final ImportOptions options;
    private final boolean sheet;
    private final AmountSurvey survey;

    /** Reads all the texts. Those of a sheet include its own numbers. */
    public AmountColumn(Column texts, boolean sheet, ImportOptions options, Job job) {
        this.sheet = sheet;
        this.texts = texts;
        this.options = options;
        AmountSurvey[] parts = new AmountSurvey[Morsels.count(job, texts.rows())];
        Morsels.forEach(job, texts.rows(), (morsel, from, to, scratch) -> {
            parts[morsel] = new AmountSurvey(options, sheet);
            Morsels.scan(job, texts, from, to, scratch, parts[morsel]::see);
        });
        survey = new AmountSurvey(options, sheet);
        List.of(parts).forEach(survey::add);
    }

    /** What the first text is that is neither missing nor a bare number. */
    public enum Start {
        SYMBOL,
        WORD,
        NOTHING_YET
    }

    public static Start startOf(Batch texts, boolean sheet, ImportOptions options) {
        AmountSurvey survey = new AmountSurvey(options, sheet);
        survey.see(0, texts);
        if (survey.spoiler != null) {
            return survey.beginsWithAmounts() ? Start.SYMBOL : Start.WORD;
        }
        return survey.first == null ? Start.NOTHING_YET : Start.SYMBOL;
    }

    /** The ways in which its numbers can be read, which are evidence of the decimal mark of other columns. */
    public int readings() {
        return survey.beginsWithAmounts() && survey.spoiler == null ? survey.readings : Readings.TEXT;
    }

    /** Whether its own numbers leave the decimal mark open. */
    public boolean restsOnOthers() {
        return Readings.has(readings(), Readings.FIRST)
                && Readings.has(readings(), Readings.SECOND)
                && !Readings.has(readings(), Readings.SAME);
    }

    /**
     * The numbers, in their style; null if the column stays text.
     *
     * @param evidence the readings of all the file's columns
     * @param problems hears why it stays text, unless it never was meant as amounts
     */
    public @Nullable Column numbers(String name, int separator, List<Integer> evidence, Problems problems) {
        Seen first = survey.first;
        if (first == null || !survey.beginsWithAmounts()) {
            return null;
        }
        boolean percent = first.symbol().equals(AmountStyle.PERCENT);
        Seen culprit = survey.other != null
                ? survey.other
                : survey.spoiler != null ? survey.spoiler : percent ? survey.bare : null;
        if (culprit != null) {
            problems.add(0, name, culprit.text(), "in row " + (culprit.row() + 1) + ", " + faultOf(culprit, first));
            return null;
        }
        int reading = settle(
                first,
                Conventions.of(
                        separator, evidence.stream().mapToInt(Integer::intValue).toArray()));
        if (reading == Readings.TEXT) {
            problems.add(0, name, first.text(), requireNonNull(Settlement.doubt(survey.readings, Readings.TEXT)));
            return null;
        }
        Seen dotted = survey.dotted;
        if (dotted != null && !Readings.has(reading, Readings.FIRST)) {
            problems.add(
                    0,
                    name,
                    dotted.text(),
                    "in row " + (dotted.row() + 1)
                            + ", this number among amounts with a decimal comma may have decimals or thousands, so the column is text");
            return null;
        }
        return DerivedColumn.of(
                DataType.DOUBLE.styled(survey.style(first.symbol(), reading)),
                (in, out) -> read(in[0].texts(), reading, out),
                texts);
    }

    private String faultOf(Seen culprit, Seen first) {
        boolean percent = first.symbol().equals(AmountStyle.PERCENT);
        if (survey.other != null) {
            boolean currencies = !percent && !culprit.symbol().equals(AmountStyle.PERCENT);
            return "there are several " + (currencies ? "currencies" : "units") + ", " + first.symbol() + " and "
                    + culprit.symbol() + ", so the column is text";
        }
        return survey.spoiler == null
                ? "a number among per cents has no %, so the column is text"
                : "this value is not " + (percent ? "a per cent" : "an amount")
                        + " that is spelled like the others and can be held exactly, so the column is text";
    }

    private int settle(Seen first, Conventions file) {
        int doubles = survey.readings & Readings.DOUBLE * Readings.BOTH;
        if (!restsOnOthers() || Integer.bitCount(doubles) == 1) {
            return Readings.preferred(doubles);
        }
        boolean undecided = file.point() == file.comma();
        // Money seldom has three decimals, so 2.500 € is not taken for two and a half as a plain 2.500 would be.
        boolean dottedMoney = !Readings.has(survey.readings, Readings.INTEGER)
                && !first.symbol().equals(AmountStyle.PERCENT);
        // Pesos are written $990 and $1.200, also beside columns with a decimal point.
        if (dottedMoney && survey.hasAmountWithoutPoint() && (file.point() || !file.comma())) {
            return Readings.TEXT;
        }
        if (undecided && first.leads() && WITH_POINT.contains(first.symbol()) && file.separator() != ';') {
            return Readings.DOUBLE;
        }
        int settled = undecided && dottedMoney ? Readings.TEXT : file.settle(survey.readings);
        return doubles
                & (settled == Readings.TEXT
                        ? 0
                        : Readings.has(settled, Readings.FIRST) ? Readings.FIRST : Readings.SECOND);
    }

    private void read(TextBuffer cells, int reading, Batch out) {
        AmountReader amounts = new AmountReader();
        CellReader numbers = new CellReader(options);
        for (int i = 0; i < out.size; i++) {
            Affixes affixes = out.isMissing(i) ? null : amounts.split(cells.bytes(), cells.start(i), cells.end(i));
            if (affixes == null) {
                out.setMissing(i);
                continue;
            }
            int own = sheet && amounts.isBareFraction(affixes) ? Readings.DOUBLE : reading;
            if (affixes.isPercent()) {
                amounts.toFraction();
            }
            var _ = numbers.read(amounts.number, 0, amounts.length, own | Readings.FORCED);
            out.values[i] = numbers.value(own);
        }
    }
}
