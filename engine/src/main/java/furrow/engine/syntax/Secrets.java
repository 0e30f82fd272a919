package furrow.engine.syntax;

import furrow.engine.api.Api;
import furrow.engine.error.Addresses;
import java.util.BitSet;
import java.util.Locale;
import java.util.stream.Stream;

/** Keeps the passwords that were typed into a script's connections out of whatever is stored or reported. */
@Api
public final class Secrets {
    /** Every statement of a script asks about the same text. */
    private static volatile Found latest = new Found("", new BitSet());

    private record Found(String script, BitSet positions) {}

    private Secrets() {}

    /** The script without its passwords. One that has none is returned as it is. */
    public static String hide(String script) {
        return hide(script, 0, script.length(), "");
    }

    /** A stretch of a script, with a mark for each password. What is one may show only in the rest of the script. */
    static String hide(String script, int from, int to, String mark) {
        Found found = latest;
        if (!found.script.equals(script)) {
            found = new Found(script, mayHaveOne(script) ? find(script) : new BitSet());
            latest = found;
        }
        return found.positions.isEmpty()
                ? script.substring(from, to)
                : Addresses.without(found.positions, script, from, to, mark);
    }

    /** The text may be in either language, or in the one that it is not run in. */
    private static BitSet find(String script) {
        BitSet positions = Credentials.in(script);
        if (Stream.of("'", "--", "/*").anyMatch(script::contains)) {
            positions.or(SqlCredentials.in(script));
        }
        return positions;
    }

    private static boolean mayHaveOne(String script) {
        return Stream.of("con", "db", "@", "pas", "pw", "secret", "token", "identified")
                .anyMatch(script.toLowerCase(Locale.ROOT)::contains);
    }
}
