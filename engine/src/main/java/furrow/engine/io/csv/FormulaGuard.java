package furrow.engine.io.csv;

import furrow.engine.api.Api;
import furrow.engine.simd.Words;
import java.util.concurrent.atomic.LongAdder;

/**
 * Puts an apostrophe before each text that a spreadsheet would run as a formula, and counts them. Any number of threads
 * may use one.
 */
@Api
public final class FormulaGuard {
    /** With their full-width and small forms, which spreadsheets for East Asia take for the same. */
    private static final String SIGNS = "=+-@\uFF1D\uFF0B\uFF0D\uFF20\uFE66\uFE62\uFE63\uFE6B";

    private final LongAdder guarded = new LongAdder();

    /** The text as a spreadsheet should get it. */
    public String guard(String text) {
        if (!text.startsWith("\t") && !text.startsWith("\r") && !startsWithSign(text)) {
            return text;
        }
        guarded.increment();
        return "'" + text;
    }

    /** How many texts got an apostrophe. */
    public long count() {
        return guarded.sum();
    }

    /** Whether a formula would start if the text were cut at one of these characters. Quotes around it prevent that. */
    public static boolean hasFormulaAfter(String separators, String text) {
        boolean atStart = false;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (atStart && SIGNS.indexOf(c) >= 0) {
                return true;
            }
            atStart = separators.indexOf(c) >= 0 || (atStart && (c == '"' || isBlank(c)));
        }
        return false;
    }

    /** A look at UTF-8 text that clears most texts without decoding them. */
    static boolean isHarmless(byte[] text, int from, int to) {
        return from == to
                || (text[from] > ' '
                        && text[from] != 0x7F
                        && SIGNS.indexOf(text[from]) < 0
                        && Words.findControlOr(text, from, to, ',', ';') >= to);
    }

    private static boolean startsWithSign(String text) {
        int at = 0;
        while (at < text.length() && isBlank(text.charAt(at))) {
            at++;
        }
        return at < text.length() && SIGNS.indexOf(text.charAt(at)) >= 0;
    }

    /** What a spreadsheet may trim, or a reader may not see. */
    private static boolean isBlank(char c) {
        return Character.isISOControl(c) || Character.isSpaceChar(c) || Character.getType(c) == Character.FORMAT;
    }
}
