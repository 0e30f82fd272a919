package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toUnmodifiableSet;

import furrow.engine.column.AmountStyle;
import java.util.Arrays;
import java.util.Currency;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes a cell such as {@code ($1,200.50)} or {@code 2,5 %} apart, into its number and what stands around that. */
final class AmountReader {
    private static final int LONGEST = 80;

    /** What stands around the digits, and then the same for a dash, by which accountants mean zero. */
    private static final Pattern SIGNS = Pattern.compile("[-+]?#|#-|\\(#\\)|-|\\(-\\)");

    private static final Pattern SYMBOL = Pattern.compile("[^-+()# ]+");
    private static final Pattern CURRENCY_SIGN = Pattern.compile("[A-Z]{0,3}\\p{Sc}|\\p{Sc}[A-Z]{1,3}|[円元원]");

    /** These are seldom anything but money, unlike the codes that are also words or brands, such as TOP and AMD. */
    private static final Set<String> COMMON = Set.of(
            "USD", "EUR", "GBP", "CHF", "JPY", "CNY", "RMB", "INR", "AUD", "CAD", "NZD", "SEK", "NOK", "DKK", "PLN",
            "CZK", "HUF", "BRL", "MXN", "ZAR", "KRW", "HKD", "SGD", "RUB", "kr", "kr.", "zł", "Kč", "lei", "Rs", "Rs.",
            "руб.", "грн", "лв.");

    private static final Set<String> SHORT_NAMES = Set.of("R", "RM", "Rp", "Ft", "Fr.", "Kr", "Kr.", "TL", "S/");

    /** The number with its sign, up to {@link #length}. The first byte is a space unless it is negative. */
    final byte[] number = new byte[LONGEST + 2 * Long.BYTES];

    int length;

    /** Those of the latest cells, since a column has few. */
    private final @Nullable Affixes[] recent = new Affixes[8];

    private int learned;

    /**
     * What stands around a number.
     *
     * @param template the cell, with {@link AmountStyle#DIGITS} for its digits
     * @param symbol empty for a bare number, and null if the cell is no amount
     * @param doubtful whether the symbol could as well be a word or the start of a code, as in {@code TOP 10}
     */
    @SuppressWarnings("ArrayRecordComponent") // They are compared with a cell's bytes, never with each other.
    record Affixes(
            byte[] before,
            byte[] after,
            String template,
            @Nullable String symbol,
            boolean negative,
            boolean doubtful) {
        boolean isPercent() {
            return AmountStyle.PERCENT.equals(symbol);
        }

        boolean hasDigits() {
            return template.contains(AmountStyle.DIGITS);
        }
    }

    /** Loading the currencies takes a while, so it waits for three capitals beside a number. */
    private static final class Codes {
        static final Set<String> ALL = Currency.getAvailableCurrencies().stream()
                .map(Currency::getCurrencyCode)
                .collect(toUnmodifiableSet());
    }

    /** Null if the cell is neither a number nor one with a symbol. Whether its digits make a number is not checked. */
    @Nullable
    Affixes split(byte[] text, int from, int to) {
        if (to - from > LONGEST) {
            return null;
        }
        int first = from;
        while (first < to && !isDigit(text[first])) {
            first++;
        }
        int end = to;
        while (end > first && !isDigit(text[end - 1])) {
            end--;
        }
        // The point of Rs.500 belongs to the symbol.
        if (first < to
                && first > from
                && isMark(text[first - 1])
                && (first - 1 == from || !isLetter(text[first - 2]))) {
            first--;
        }
        length = 1;
        for (int at = first; at < end; at++) {
            if (isLetter(text[at]) || text[at] == '-' || text[at] == '+') {
                return null;
            }
            number[length++] = text[at];
        }
        Affixes affixes = affixes(text, from, first, end, to);
        if (length == 1) {
            number[length++] = '0';
        }
        number[0] = (byte) (affixes.negative ? '-' : ' ');
        return affixes.symbol == null ? null : affixes;
    }

    /** Whether the cell that was just split is a plain number with one point, as a sheet's own numbers are written. */
    boolean isBareFraction(Affixes affixes) {
        int marks = 0;
        int points = 0;
        for (int at = 1; at < length; at++) {
            marks += isDigit(number[at]) ? 0 : 1;
            points += number[at] == '.' ? 1 : 0;
        }
        return "".equals(affixes.symbol()) && marks == 1 && points == 1;
    }

    /** Makes the number a hundredth. It is rounded only once, so 0.07% is the double that 0.0007 is. */
    void toFraction() {
        number[length++] = 'e';
        number[length++] = '-';
        number[length++] = '2';
    }

    private Affixes affixes(byte[] text, int from, int first, int end, int to) {
        boolean digits = first < end;
        for (Affixes known : recent) {
            if (known != null
                    && Arrays.equals(known.before, 0, known.before.length, text, from, first)
                    && Arrays.equals(known.after, 0, known.after.length, text, end, to)
                    && known.hasDigits() == digits) {
                return known;
            }
        }
        Affixes found = parse(Arrays.copyOfRange(text, from, first), digits, Arrays.copyOfRange(text, end, to));
        recent[learned++ & (recent.length - 1)] = found;
        return found;
    }

    private static Affixes parse(byte[] before, boolean digits, byte[] after) {
        String start = new String(before, UTF_8);
        String template = (start + (digits ? AmountStyle.DIGITS : "") + new String(after, UTF_8)).strip();
        String plain = template.replace('\u00A0', ' ').replace('\u202F', ' ').replace('\u2212', '-');
        Matcher words = SYMBOL.matcher(plain);
        String symbol = words.find() ? words.group() : "";
        boolean leads = !symbol.isEmpty() && words.start() < plain.indexOf('#');
        String second = !symbol.isEmpty() && words.find() ? words.group() : "";
        String signs = words.replaceAll("").replace(" ", "");
        boolean sure = !symbol.isEmpty() && CURRENCY_SIGN.matcher(symbol).matches();
        boolean percent = symbol.equals(AmountStyle.PERCENT);
        boolean known = second.isEmpty()
                ? sure || (digits && (symbol.isEmpty() || (percent && !leads) || isName(symbol)))
                : digits
                        && (sure
                                ? isName(second)
                                : isName(symbol)
                                        && CURRENCY_SIGN.matcher(second).matches());
        boolean valid =
                known && !start.contains("#") && SIGNS.matcher(signs).matches() && signs.contains("#") == digits;
        boolean lettered = valid && !sure && !percent && !symbol.isEmpty() && second.isEmpty();
        return new Affixes(
                before,
                after,
                template,
                valid ? (symbol + " " + second).strip() : null,
                digits && (signs.contains("-") || signs.contains("(")),
                lettered
                        && (!COMMON.contains(symbol)
                                || (leads && !plain.contains(" ") && !symbol.endsWith("."))
                                || plain.contains(symbol + "-")));
    }

    private static boolean isName(String symbol) {
        return COMMON.contains(symbol)
                || SHORT_NAMES.contains(symbol)
                || (symbol.length() == 3
                        && symbol.chars().allMatch(Character::isUpperCase)
                        && Codes.ALL.contains(symbol));
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }

    private static boolean isMark(byte character) {
        return character == '.' || character == ',';
    }

    private static boolean isLetter(byte character) {
        return (character | ' ') >= 'a' && (character | ' ') <= 'z';
    }
}
