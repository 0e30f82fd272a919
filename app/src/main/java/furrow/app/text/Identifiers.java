package furrow.app.text;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells numbers that name something, such as a customer or a year, from amounts. In doubt they are names. */
final class Identifiers {
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}#]+|(?<=\\p{Ll})(?=\\p{Lu}|#)");
    private static final Pattern JOINED_NAME = Pattern.compile(".{3,}(key|code|(?<!a|val|qu|flu|br)id)");
    private static final Set<String> NAMES = words("""
            id ids key code zip postal fips no nr num number # ref sku isbn ean upc phone account acct license licence \
            serial index idx year yr fy date time timestamp epoch port""");
    private static final Set<String> LEADING_NAMES = words("id zip code year");
    private static final Set<String> AMOUNTS = words("""
            n count sum total distinct sd amount size volume quantity qty units revenue sales price cost salary income \
            population""");
    private static final Set<String> AGGREGATES = words("n count sum total distinct sd");
    private static final int FIRST_YEAR = 1500;
    private static final int LAST_YEAR = 2200;
    private static final int ENOUGH_VALUES = 20;

    private Identifiers() {}

    /** Whether a column of this name, with these among its values, holds identifiers or years. */
    static boolean are(String name, List<BigDecimal> sample) {
        // The old values of a comparison must read like the new ones beside them.
        String[] words =
                BETWEEN_WORDS.split(name.endsWith(".old") ? name.substring(0, name.lastIndexOf('.')) : name, 0);
        String first = words.length == 0 ? "" : words[0].toLowerCase(Locale.ROOT);
        String last = words.length == 0 ? "" : words[words.length - 1].toLowerCase(Locale.ROOT);
        if (AMOUNTS.contains(last)) {
            return false;
        }
        boolean named = NAMES.contains(last)
                || LEADING_NAMES.contains(first)
                || JOINED_NAME.matcher(last).matches();
        // A sum or a count of identifiers is an amount, but a sales_id is not.
        return AMOUNTS.contains(first) ? named && !AGGREGATES.contains(first) : named || lookLikeNames(sample);
    }

    /** Years, codes of one length, and numbers that count the rows. */
    private static boolean lookLikeNames(List<BigDecimal> sample) {
        boolean years = !sample.isEmpty();
        boolean oneLength = sample.size() >= ENOUGH_VALUES;
        boolean counting = sample.size() > 2;
        for (int i = 0; i < sample.size() && (years || oneLength || counting); i++) {
            BigDecimal number = sample.get(i);
            if (number.scale() != 0 || number.signum() < 0) {
                return false;
            }
            years &= number.longValue() >= FIRST_YEAR && number.longValue() <= LAST_YEAR;
            oneLength &= number.precision() > 3
                    && number.precision() == sample.getFirst().precision();
            counting &= number.longValue() - sample.getFirst().longValue() == i;
        }
        return years || oneLength || counting;
    }

    private static Set<String> words(String list) {
        return Set.of(list.split(" "));
    }
}
