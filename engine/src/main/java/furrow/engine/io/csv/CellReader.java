package furrow.engine.io.csv;

import static furrow.engine.io.csv.Readings.BOTH;
import static furrow.engine.io.csv.Readings.CLOCK;
import static furrow.engine.io.csv.Readings.DATE;
import static furrow.engine.io.csv.Readings.DOUBLE;
import static furrow.engine.io.csv.Readings.FIRST;
import static furrow.engine.io.csv.Readings.INSTANT;
import static furrow.engine.io.csv.Readings.INTEGER;
import static furrow.engine.io.csv.Readings.LOGICAL;
import static furrow.engine.io.csv.Readings.NUMBERS;
import static furrow.engine.io.csv.Readings.SAME;
import static furrow.engine.io.csv.Readings.SECOND;
import static furrow.engine.io.csv.Readings.TEXT;
import static furrow.engine.io.csv.Readings.TIME;
import static furrow.engine.io.csv.Readings.VALUE;
import static furrow.engine.io.csv.Readings.has;
import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.io.ImportOptions;
import furrow.engine.time.Days;
import furrow.engine.time.IsoReader;
import furrow.engine.time.SpelledReader;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Finds all the {@link Readings} of one cell, and keeps its value under each. */
final class CellReader {
    private static final int MISSING = -1;
    private static final int PERHAPS_MISSING = ~Readings.SURELY_MISSING;
    private static final String[] MISSING_WORDS = {"na", "n/a", "null", "#n/a", "\\n", "<na>", "nat", "n.a.", "(null)"};
    private static final String[] PERHAPS_MISSING_WORDS = {"none", "nil", "-", "--", ".", "?"};
    private static final long NEAR_SECONDS = Long.MAX_VALUE / 1_000_000_000 - 1;

    /** The part of a second that the last time had. */
    int nanos;

    private final boolean missingWords;
    private final NumberReader point = new NumberReader('.', ',');
    private final NumberReader comma = new NumberReader(',', '.');
    private final @Nullable AmountReader amounts;
    private final IsoReader iso = new IsoReader();
    private final OrderedDates ordered;
    private final SpelledReader spelled = new SpelledReader();

    /** A logical, or the seconds of a time, under each convention. */
    private long first;

    private long second;

    CellReader(ImportOptions options) {
        missingWords = options.missingTexts() == null;
        amounts = options.stripSymbols() ? new AmountReader() : null;
        ordered = new OrderedDates(options.dayFirst() != null || options.yearFirst(), options.yearFirst());
    }

    static boolean isMissing(int readings) {
        return has(readings, Readings.NO_VALUE);
    }

    /** Whether a text is one of the usual ways to say that a value is missing. */
    static boolean isMissingWord(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return bytes.length == 0 || isAny(bytes, 0, bytes.length, MISSING_WORDS);
    }

    static boolean isNear(long seconds) {
        return Math.abs(seconds) < NEAR_SECONDS;
    }

    /** The readings of a cell. It may leave out those that are not among the wanted ones. */
    int read(byte[] text, int start, int end, int wanted) {
        int from = start;
        int to = end;
        while (from < to && text[from] == ' ') {
            from++;
        }
        while (from < to && text[to - 1] == ' ') {
            to--;
        }
        if (from == to) {
            return PERHAPS_MISSING;
        }
        int readings = has(wanted, NUMBERS) ? number(text, from, to, wanted) : TEXT;
        // Whoever asks for numbers gets those of amounts too, whatever their currencies.
        if (readings == TEXT && has(wanted, NUMBERS) && has(wanted, Readings.FORCED)) {
            readings = amount(text, from, to, wanted);
        }
        if (readings == TEXT && has(wanted, Readings.DATES)) {
            readings = date(text, from, to, has(wanted, Readings.FORCED));
        }
        if (readings == TEXT && has(wanted, TIME)) {
            readings = time(text, from, to);
        }
        return readings == TEXT ? word(text, from, to, has(wanted, Readings.FORCED)) : readings;
    }

    /** The last cell under one of its readings. Timestamps and times of day are in seconds. */
    long value(int reading) {
        NumberReader number = has(reading, FIRST) ? point : comma;
        long other = has(reading, FIRST) ? first : second;
        return switch (Readings.kinds(reading)) {
            case INTEGER -> number.integer;
            case DOUBLE -> Double.doubleToRawLongBits(number.real);
            case DATE -> other / Days.SECONDS;
            default -> other;
        };
    }

    /** The last time under one of its readings, with its fraction of a second. A date is its midnight. */
    BigDecimal seconds(int reading) {
        return BigDecimal.valueOf(has(reading, FIRST) ? first : second).add(BigDecimal.valueOf(nanos, 9));
    }

    private int number(byte[] text, int from, int to, int wanted) {
        boolean forced = has(wanted, Readings.FORCED);
        int withPoint = has(wanted, NUMBERS & FIRST) ? point.read(text, from, to, forced) : 0;
        int withComma = has(wanted, NUMBERS & SECOND) ? comma.read(text, from, to, forced) : 0;
        if ((withPoint | withComma) == 0) {
            return TEXT;
        }
        boolean same = withPoint == withComma && point.real == comma.real;
        return withPoint | withComma << 8 | (same ? VALUE : VALUE & ~SAME);
    }

    /** The readings of the number in a cell with a currency or a per cent sign. */
    int amount(byte[] text, int from, int to, int wanted) {
        AmountReader.Affixes affixes = amounts == null ? null : amounts.split(text, from, to);
        if (amounts == null || affixes == null || "".equals(affixes.symbol())) {
            return TEXT;
        }
        if (affixes.isPercent()) {
            amounts.toFraction();
        }
        return number(amounts.number, affixes.negative() ? 0 : 1, amounts.length, wanted);
    }

    private int date(byte[] text, int from, int to, boolean forced) {
        IsoReader.Form form = iso.read(text, from, to);
        if (form != IsoReader.Form.INVALID) {
            first = iso.seconds();
            second = first;
            return kinds(form) * BOTH | facts(iso.nanos());
        }
        boolean respelled = ordered.respell(text, from, to, forced);
        form = respelled ? spelled.read(ordered.text, 0, ordered.length) : spelled.read(text, from, to);
        long withDayFirst = spelled.dayFirst();
        long withMonthFirst = respelled && ordered.turned ? withDayFirst : spelled.monthFirst();
        boolean dayFirst = withDayFirst != SpelledReader.NO_DAY;
        boolean monthFirst = withMonthFirst != SpelledReader.NO_DAY;
        if (form == IsoReader.Form.INVALID || !(dayFirst || monthFirst)) {
            return TEXT;
        }
        first = (dayFirst ? withDayFirst : withMonthFirst) * Days.SECONDS + spelled.seconds();
        second = monthFirst ? withMonthFirst * Days.SECONDS + spelled.seconds() : first;
        int untrue = (withDayFirst == withMonthFirst ? 0 : SAME) | (spelled.hadShortYear() ? Readings.FULL_YEARS : 0);
        return (dayFirst ? kinds(form) : 0) | (monthFirst ? kinds(form) << 8 : 0) | (facts(spelled.nanos()) & ~untrue);
    }

    private int time(byte[] text, int from, int to) {
        if (!spelled.readTime(text, from, to)) {
            return TEXT;
        }
        first = spelled.seconds();
        second = first;
        return TIME | facts(spelled.nanos());
    }

    private static int kinds(IsoReader.Form form) {
        return form == IsoReader.Form.DATE ? DATE | CLOCK : form == IsoReader.Form.CLOCK ? CLOCK : INSTANT;
    }

    private int facts(int fraction) {
        nanos = fraction;
        int untrue = (fraction == 0 ? 0 : Readings.WHOLE_SECONDS)
                | (fraction % 1_000_000 == 0 ? 0 : Readings.WHOLE_MILLISECONDS)
                | (fraction % 1_000 == 0 ? 0 : Readings.WHOLE_MICROSECONDS)
                | (isNear(first) && isNear(second) ? 0 : Readings.NEAR);
        return VALUE & ~untrue;
    }

    private int word(byte[] text, int from, int to, boolean forced) {
        boolean yes = is("true", text, from, to) || (forced && isAny(text, from, to, "t", "1", "y", "yes"));
        if (yes || is("false", text, from, to) || (forced && isAny(text, from, to, "f", "0", "n", "no"))) {
            first = yes ? 1 : 0;
            return LOGICAL | VALUE;
        }
        if (missingWords && isAny(text, from, to, MISSING_WORDS)) {
            return MISSING;
        }
        int unsigned = text[from] == '-' || text[from] == '+' ? from + 1 : from;
        boolean infinite = is("inf", text, unsigned, to) || is("infinity", text, unsigned, to);
        if (infinite || is("nan", text, unsigned, to)) {
            double infinity = text[from] == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
            point.real = infinite ? infinity : Double.NaN;
            comma.real = point.real;
            return DOUBLE * BOTH | VALUE;
        }
        return missingWords && isAny(text, from, to, PERHAPS_MISSING_WORDS) ? PERHAPS_MISSING : TEXT;
    }

    private static boolean isAny(byte[] text, int from, int to, String... words) {
        for (String word : words) {
            if (is(word, text, from, to)) {
                return true;
            }
        }
        return false;
    }

    private static boolean is(String word, byte[] text, int from, int to) {
        boolean same = to - from == word.length();
        for (int at = from; same && at < to; at++) {
            same = (text[at] >= 'A' && text[at] <= 'Z' ? text[at] | 0x20 : text[at]) == word.charAt(at - from);
        }
        return same;
    }
}
