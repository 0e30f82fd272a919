package furrow.engine.io.csv;

import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The words by which reports mark the lines that are not their data. */
public final class ReportWords {
    private static final int LONGEST_LABEL = 60;

    private static final Set<String> TOTALS = words("total totals sum summe gesamt gesamtsumme gesamtergebnis insgesamt"
            + " totale totaal totalt totaux suma summa somme soma razem yhteensä итого всего 合計 総計 合计 总计 합계");

    /** These name a total only where its figures bear that out. */
    private static final Set<String> PERHAPS_TOTALS = words("all overall subtotal");

    private static final Set<String> UNITS =
            words("unit units einheit unité m km cm mm um nm ft mi kg g mg t lb lbs s ms us"
                    + " ns sec seconds min minutes h hr hours days years l ml v mv kv a ma w kw mw wh kwh mwh j kj n kn pa hpa kpa"
                    + " mpa bar mbar psi hz khz mhz rpm db k c f deg degc degf degrees rad ppm ppb mph kph knots meters metres"
                    + " percent pct pcs count utc eur usd gbp chf jpy kb mb gb bytes");

    private static final Set<String> TYPES = words("varchar string text boolean bool int integer bigint double float"
            + " decimal numeric date time timestamp datetime uuid blob json struct map enum list hugeint interval int8 int16 int32 int64 int128"
            + " uint8 uint16 uint32 uint64 str i32 i64 u32 f32 f64");

    private static final Set<String> STAND_INS = words("tbd tbc tba pending unknown absent missing none blank"
            + " nd bdl lod loq error failed cancelled free notset notavailable");

    private ReportWords() {}

    /** Most files have no line that is worth compiling these for. */
    private static final class Patterns {
        static final Pattern REMARK = Pattern.compile("(?isu)"
                + "\\(?(\\d[\\d,.]*|no) (rows?|records?|lines?|entries|zeilen?|lignes?|filas?)\\b.*"
                + "|\\[\\d+ rows x \\d+ columns]|empty set\\b.*"
                + "|\\W*(end|eof|ende|trailer)\\W*\\d*|\\W*end of (the )?(report|file|data|list|statement|export|table)\\b.*"
                + "|(data )?(sources?|notes?|footnotes?|quelle|fuente|hinweis|disclaimer|copyright|completion time) ?:.*"
                + "|(report |file |data )?(generated|created|exported|printed|downloaded|extracted|retrieved|updated"
                + "|last updated|erstellt)( (on|at|by|from|am)\\b|:| \\d).*"
                + "|(total |number of )?(rows|records|lines|(row|record|line) count) ?[:=]? ?\\d+"
                + "|(©|\\(c\\) |copyright [©(\\d]|\\*{1,2} |\\*{3}|-{3}|={3}|\\w+(>|=[#>])( |$)).*");
        static final Pattern BRACKETED = Pattern.compile("\\[.{1,20}]|\\(.{1,20}\\)|<.{1,20}>");
        static final Pattern WITH_SIGN = Pattern.compile("[^#]{0,12}[%‰°²³µμΩ€$£]\\S{0,8}|degrees?_\\w+");
    }

    /** Whether a cell may be the label of a total. */
    public static boolean mayBeTotal(String label) {
        return hasWord(label, TOTALS) || hasWord(label, PERHAPS_TOTALS);
    }

    /** Whether a cell says that its row is a total, and nothing else. */
    public static boolean isTotal(String label) {
        return TOTALS.contains(
                lower(label).replace(":", "").replace("grand ", "").strip());
    }

    /** Whether a line is a count of rows, an end mark, a prompt, or a note on where the table came from. */
    public static boolean isRemark(String line) {
        return Patterns.REMARK.matcher(line).matches();
    }

    /** Whether a cell is what data has in place of a value, such as {@code pending} or {@code <0.1}. */
    static boolean standsForValue(String cell) {
        return cell.matches("[<>≤≥~]=? ?[-.]?\\d.*")
                || STAND_INS.contains(lower(cell).replaceAll("[ .<()]", ""));
    }

    static boolean isUnit(String cell) {
        return isMarkedUnit(cell)
                || Patterns.WITH_SIGN.matcher(cell).matches()
                || Arrays.stream(lower(cell).split("[/*·^ ]+|(?<=\\p{L})-?[123]", -1))
                        .allMatch(part -> part.isEmpty() || UNITS.contains(part));
    }

    /** Whether a cell is a unit or a type even above a column of text, where {@code m} or {@code A} is a value. */
    static boolean isMarkedUnit(String cell) {
        return isType(cell)
                || lower(cell).matches("units?|einheit|unité")
                || Patterns.BRACKETED.matcher(cell).matches();
    }

    static boolean isType(String cell) {
        return TYPES.contains(lower(cell).replaceFirst("[(\\[].*| with time zone", ""));
    }

    private static boolean hasWord(String label, Set<String> words) {
        if (label.length() > LONGEST_LABEL) {
            return false;
        }
        String text = lower(label);
        for (int from = 0, to = 0; to <= text.length(); to++) {
            if (to == text.length() || !Character.isLetter(text.charAt(to))) {
                if (words.contains(text.substring(from, to))) {
                    return true;
                }
                from = to + 1;
            }
        }
        return false;
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    private static Set<String> words(String list) {
        return Set.of(list.split(" ", -1));
    }
}
